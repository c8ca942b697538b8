batch_contents = declare_dependency(sources: files('contents.c'), include_directories: '..', dependencies: gio)
batch = declare_dependency(
  link_with: static_library('batch', 'batch.c', 'load.c', 'mark.c', 'place.c', 'plan.c', 'save.c', 'sequence.c', 'serve.c',
                            dependencies: [batch_contents, engine, exr]),
)

batch_command = executable('inkfacet-batch', 'command.c', 'worker-pool.c', 'gimp-process.c', 'mark.c', 'plan.c',
  c_args: '-DINKFACET_LOCALEDIR="@0@"'.format(plug_in_dir / 'locale'),
  dependencies: [base.partial_dependency(includes: true), gio, intl],
  install: true,
)
