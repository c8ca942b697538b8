image_sources = files(
  'bands.c',
  'bilateral-blur.c',
  'blur.c',
  'clusters.c',
  'grid-specks.c',
  'grid.c',
  'lab.c',
  'noise.c',
  'palette.c',
  'quantile.c',
  'reduced.c',
  'response.c',
  'sites.c',
  'source.c',
  'tensor.c',
)

image = declare_dependency(
  link_with: static_library('image', image_sources, dependencies: [kernel, geometry]),
  include_directories: '.',
  dependencies: [kernel, geometry],
)
