geometry_sources = files(
  'arcs.c',
  'bins.c',
  'boundary.c',
  'convex.c',
  'corners.c',
  'curves.c',
  'fit.c',
  'hull.c',
  'mesh-fill.c',
  'mesh-sides.c',
  'mesh.c',
  'nearest.c',
  'offset.c',
  'sides.c',
  'simplify.c',
  'straighten.c',
  'tour.c',
  'winding.c',
)

geometry = declare_dependency(
  link_with: static_library('geometry', geometry_sources, dependencies: base),
  include_directories: '.',
  dependencies: base,
)
