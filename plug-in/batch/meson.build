batch = declare_dependency(
  link_with: static_library('batch', 'batch.c', 'contents.c', 'load.c', 'mark.c', 'plan.c', 'save.c', 'sequence.c', 'serve.c',
                            dependencies: [engine, exr]),
)

batch_command = executable('inkfacet-batch', 'command.c', 'crew.c', 'gimp-process.c', 'mark.c', 'plan.c',
  c_args: '-DINKFACET_LOCALEDIR="@0@"'.format(plug_in_dir / 'locale'),
  dependencies: [base.partial_dependency(includes: true), gio, intl],
  install: true,
)
