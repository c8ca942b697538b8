dialog_sources = files(
  'controls.c',
  'dialog.c',
  'form.c',
  'preview.c',
  'renderer.c',
  'visibility.c',
)
dialog = declare_dependency(
  link_with: static_library('dialog', dialog_sources, dependencies: [engine, gimpui]),
  include_directories: '.',
)
