# Everything but the dialog, which is the only part that sees GTK.
engine_sources = files(
  'catalogue.c',
  'module-copy.c',
  'module-loader.c',
  'run/caution.c',
  'run/checks.c',
  'run/copies.c',
  'run/effort.c',
  'run/graph.c',
  'run/growth.c',
  'run/live-layers.c',
  'run/masks.c',
  'run/merge.c',
  'run/new-layers.c',
  'run/pieces.c',
  'run/results.c',
  'run/run.c',
  'run/scene.c',
  'run/vectors.c',
  'settings/arguments.c',
  'settings/call-text.c',
  'settings/condition.c',
  'settings/guess.c',
  'settings/last-inputs.c',
  'settings/lengths.c',
  'settings/names.c',
  'settings/own-presets.c',
  'settings/paper.c',
  'settings/preset-file.c',
  'settings/presets.c',
  'settings/saved-settings.c',
  'settings/setting-list.c',
  'settings/setting-text.c',
)
presets = import('gnome').compile_resources('preset-data', '../data/presets.gresource.xml',
  source_dir: '../data', c_name: 'ink_presets')
engine = declare_dependency(
  link_with: static_library('engine', engine_sources, presets, dependencies: [ops, gimp, gmodule],
    c_args: '-DINKFACET_MODULE="@0@"'.format(import('fs').name(module.full_path()))),
  include_directories: '.',
  dependencies: [ops, gimp, gmodule],
)

subdir('dialog')
subdir('exr')
subdir('batch')

plug_in = executable('inkfacet', 'main.c', 'procedure.c', 'gallery-procedure.c', 'batch/batch-procedure.c',
  openexr.found() ? 'exr/open-passes-procedure.c' : [],
  dependencies: [engine, dialog, exr, batch],
  win_subsystem: 'windows',
  install: true,
  install_dir: plug_in_dir,
)
