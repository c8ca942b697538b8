dialog_sources = files(
  'batch-dialog.c',
  'batch-progress.c',
  'controls.c',
  'dialog.c',
  'form.c',
  'help.c',
  'histogram-view.c',
  'histogram.c',
  'layer-choice.c',
  'module-offer.c',
  'open-choice.c',
  'palette-choice.c',
  'preset-choice.c',
  'preview.c',
  'questions.c',
  'renderer.c',
  'save-choice.c',
  'swatches.c',
  'thumbnails.c',
)
dialog = declare_dependency(
  link_with: static_library('dialog', dialog_sources, dependencies: [engine, gimpui]),
)
