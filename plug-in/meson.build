# Everything but the dialog, which is the only part that sees GTK.
engine_sources = files(
  'arguments.c',
  'call-text.c',
  'catalogue.c',
  'checks.c',
  'condition.c',
  'graph.c',
  'growth.c',
  'guess.c',
  'last-inputs.c',
  'masks.c',
  'merge.c',
  'module-loader.c',
  'presets.c',
  'results.c',
  'run.c',
  'scene.c',
  'setting-text.c',
  'vectors.c',
)
presets = import('gnome').compile_resources('preset-data', '../data/presets.gresource.xml',
  source_dir: '../data', c_name: 'ink_presets')
engine = declare_dependency(
  link_with: static_library('engine', engine_sources, presets, dependencies: [ops, gimp]),
  include_directories: '.',
  dependencies: [ops, gimp],
)

subdir('dialog')
subdir('exr')
subdir('batch')

plug_in = executable('inkfacet', 'main.c', 'procedure.c', 'batch-procedure.c',
  openexr.found() ? 'open-passes-procedure.c' : [],
  dependencies: [engine, dialog, exr, batch],
  win_subsystem: 'windows',
  install: true,
  install_dir: plug_in_dir,
)
