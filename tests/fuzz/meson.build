fuzz_targets = {
  'mesh': [filter], 'hull': [filter], 'offset': [filter], 'tracer': [filter], 'fit': [filter],
  'settings': [engine, ops_objects], 'contents': [batch_contents],
}
if openexr.found()
  fuzz_targets += {'exr-channels': [exr_reader], 'exr-file': [exr_reader]}
endif

foreach name, needs : fuzz_targets
  if get_option('fuzz')
    executable(name, name + '.c', dependencies: needs, include_directories: support, link_args: '-fsanitize=fuzzer')
  else
    test('fuzz-' + name, executable(name, name + '.c', 'replay.c', dependencies: needs, include_directories: support),
         args: meson.current_source_dir() / 'inputs' / name, suite: 'unit', protocol: 'tap', timeout: 300)
  endif
endforeach
