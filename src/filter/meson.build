# Each filter's sources here. Its operation is src/ops/NAME.c.
filters = {
  'bilateral': ['bilateral.c'],
  'canny': ['canny.c'],
  'color-distort': ['color-distort.c'],
  'comic': ['comic.c', 'watercolor.c'],
  'gradient': ['gradient.c'],
  'hatch': ['hatch.c'],
  'hull': ['hull/cut.c', 'hull/hull-filter.c', 'hull/shading.c'],
  'intersection': ['intersection.c'],
  'line-art': ['line-art.c'],
  'low-poly': ['low-poly/low-poly.c', 'low-poly/paint.c', 'low-poly/trace.c'],
  'outline': ['outline.c'],
  'pass-edges': [],
  'pen-shading': ['pen-shading.c'],
  'sigmoid': ['sigmoid.c'],
  'sketch': ['sketch.c'],
  'sobel': ['sobel.c'],
  'subject': ['cut-out.c'],
  'toon': ['toon.c'],
  'trace': ['trace.c'],
}

filter_sources = files('flat-paint.c', 'layering.c', 'stage.c', 'style.c')
foreach name, sources : filters
  filter_sources += files(sources)
endforeach

filter = declare_dependency(
  link_with: static_library('filter', filter_sources, dependencies: analysis),
  include_directories: '.',
  dependencies: analysis,
)
