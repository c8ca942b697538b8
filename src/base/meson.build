base = declare_dependency(
  link_with: static_library('base', 'job.c', 'plane.c', dependencies: [gio, libm, intl]),
  include_directories: '.',
  dependencies: [gio, libm, intl],
)
