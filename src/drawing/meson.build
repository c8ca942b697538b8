drawing_sources = files(
  'areas-junctions.c',
  'areas-loops.c',
  'areas-paint.c',
  'areas-trace.c',
  'drawing.c',
  'line-map.c',
  'page.c',
  'pen-order.c',
  'pen.c',
  'shapes-cover.c',
  'shapes-trace.c',
  'stroke-pen.c',
  'strokes.c',
  'svg.c',
)

drawing = declare_dependency(
  link_with: static_library('drawing', drawing_sources, dependencies: [kernel, geometry]),
  include_directories: '.',
  dependencies: [kernel, geometry],
)
