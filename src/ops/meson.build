ops_sources = files(
  'bilateral.c',
  'buffer-source.c',
  'canny.c',
  'color-distort.c',
  'comic.c',
  'gradient.c',
  'groups.c',
  'hatch.c',
  'hull.c',
  'intersection.c',
  'line-art.c',
  'low-poly.c',
  'module.c',
  'operation.c',
  'operations.c',
  'outline.c',
  'pass-edges.c',
  'pass-groups.c',
  'property.c',
  'sides.c',
  'sigmoid.c',
  'sobel.c',
  'toon.c',
)

module = shared_module('inkfacet-ops', ops_sources,
  name_prefix: '',
  c_args: '-DINKFACET_LOCALEDIR="@0@"'.format(plug_in_dir / 'locale'),
  dependencies: [filter, gegl, gmodule],
  install: true,
  install_dir: module_dir,
)

# The plug-in finds the module through GEGL, and shares only control.h with it.
ops = declare_dependency(include_directories: '.', dependencies: [geometry, gegl])
