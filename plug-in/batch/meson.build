batch = declare_dependency(
  link_with: static_library('batch', 'batch.c', 'plan.c', 'serve.c', dependencies: [engine, exr]),
)

batch_command = executable('inkfacet-batch', 'command.c',
  c_args: '-DINKFACET_LOCALEDIR="@0@"'.format(plug_in_dir / 'locale'),
  dependencies: gio,
  install: true,
)
