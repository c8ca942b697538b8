ops_sources = files('aux-inputs.c', 'buffer-source.c', 'module.c', 'operation.c', 'operations.c', 'shared-properties.c',
                    'values.c')
foreach name, unused : filters
  ops_sources += files(name + '.c')
endforeach

# The plug-in finds the module through GEGL, and shares only this and the headers with it.
headers = filter.partial_dependency(includes: true, compile_args: true)
ops = declare_dependency(
  link_with: static_library('property', 'migration.c', 'property.c', dependencies: [headers, gegl]),
  include_directories: '.',
  dependencies: [headers, image, drawing, gegl],
)

module = shared_module('inkfacet-ops', ops_sources,
  name_prefix: '',
  c_args: '-DINKFACET_LOCALEDIR="@0@"'.format(plug_in_dir / 'locale'),
  dependencies: [filter, ops, gmodule],
  install: true,
  install_dir: module_dir,
)
