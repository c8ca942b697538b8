networks = meson.project_source_root() / get_option('networks')
if not import('fs').is_file(networks / 'selfie_segmentation.tflite')
  error('The networks are not in ' + networks + '. Run tools/networks, or name their folder with -Dnetworks.')
endif

network_sources = files('attention.c', 'network.c')
foreach name, model : {
  'subject': 'selfie_segmentation',
  'face_finder': 'face_detection_full_range',
  'face_mesh': 'face_landmark_with_attention',
}
  network_sources += custom_target(output: name + '.c', input: networks / model + '.tflite',
    command: [find_program('python3'), files('../../tools/network-tables.py'), name, '@INPUT@', '@OUTPUT@'])
endforeach

network = declare_dependency(
  link_with: static_library('network', network_sources, dependencies: kernel),
  include_directories: '.',
  dependencies: kernel,
)

meson.add_dist_script(find_program('sh'), '-c', 'cp -R "$0" "$MESON_DIST_ROOT/networks"', networks)
