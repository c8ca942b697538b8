dialog_sources = files(
  'batch-dialog.c',
  'controls.c',
  'dialog.c',
  'form.c',
  'help.c',
  'histogram-view.c',
  'histogram.c',
  'layer-choice.c',
  'open-choice.c',
  'palette-choice.c',
  'preset-choice.c',
  'preview.c',
  'renderer.c',
  'save-choice.c',
)
dialog = declare_dependency(
  link_with: static_library('dialog', dialog_sources, dependencies: [engine, gimpui]),
)
