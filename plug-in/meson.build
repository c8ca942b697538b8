# Everything but the dialog, which is the only part that sees GTK.
engine_sources = files(
  'arguments.c',
  'catalogue.c',
  'checks.c',
  'graph.c',
  'growth.c',
  'module-loader.c',
  'results.c',
  'run.c',
  'scene.c',
  'vectors.c',
)
engine = declare_dependency(
  link_with: static_library('engine', engine_sources, dependencies: [ops, gimp, gmodule]),
  include_directories: '.',
  dependencies: [ops, gimp],
)

subdir('dialog')
subdir('exr')

plug_in = executable('inkfacet', 'main.c', 'procedure.c',
  openexr.found() ? 'open-passes-procedure.c' : [],
  dependencies: [engine, dialog, exr],
  win_subsystem: 'windows',
  install: true,
  install_dir: plug_in_dir,
)
