filter_sources = files(
  'bilateral.c',
  'blur.c',
  'canny.c',
  'gradient.c',
  'hysteresis.c',
  'line-map.c',
  'pen.c',
  'response.c',
  'ridges.c',
  'sigmoid.c',
  'sobel.c',
  'source.c',
  'style.c',
  'tensor.c',
  'thresholds.c',
)

filter = declare_dependency(
  link_with: static_library('filter', filter_sources, dependencies: [kernel]),
  include_directories: '.',
  dependencies: [kernel],
)
