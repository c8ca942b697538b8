geometry_sources = files(
  'bins.c',
  'boundary.c',
  'drawing.c',
  'mesh-fill.c',
  'mesh-sides.c',
  'mesh.c',
  'simplify.c',
  'svg.c',
)

geometry = declare_dependency(
  link_with: static_library('geometry', geometry_sources, dependencies: base),
  include_directories: '.',
  dependencies: base,
)
