foreach name : ['kernels', 'mesh']
  test(name, executable('test-' + name, 'unit' / name + '.c', dependencies: filter),
       suite: 'unit', protocol: 'tap', timeout: 300)
endforeach

probe = shared_module('probe', 'unit/probe.c', name_prefix: '', dependencies: [filter, gmodule])

# For tests/bench.
shared_module('inside', 'bench/inside.c', name_prefix: '', objects: module.extract_all_objects(recursive: false),
              dependencies: [filter, engine, dialog, gimpui, gmodule], build_by_default: get_option('host-tests'))

in_profile = find_program('../tools/in-profile')
build_root = meson.project_build_root()

test('stress', in_profile,
  args: [build_root, executable('test-stress', 'unit/stress.c', dependencies: ops)],
  env: {'INKFACET_PROFILE': build_root / 'profile-stress'},
  depends: [module, plug_in], suite: 'unit', protocol: 'tap', timeout: 2400,
)

if get_option('host-tests')
  gimp_python = meson.project_source_root() / 'tools/gimp-python'
  pytest = meson.current_source_dir() / 'support/run_pytest.py'
  ops_env = {}
  if get_option('b_sanitize') != 'none'
    # Python is not built with the sanitizers, and never frees all that it holds.
    asan = run_command(cc.cmd_array(), '-print-file-name=libasan.so', check: true).stdout().strip()
    ops_env = {'LD_PRELOAD': asan, 'ASAN_OPTIONS': 'detect_leaks=0:allocator_may_return_null=1'}
  endif

  foreach suite, how : {
    'ops': [['python3'], ops_env],
    'install': [['python3'], {}],
    'gimp': [[gimp_python], {}],
    'dialog': [[meson.current_source_dir() / 'support/on-desktop', gimp_python], {}],
  }
    test(suite, in_profile,
      args: [build_root, how[0], pytest, meson.current_source_dir() / suite],
      env: how[1] + {'INKFACET_PROFILE': build_root / 'profile-' + suite},
      depends: [module, plug_in, probe, batch_command], suite: suite, timeout: 2400,
    )
  endforeach
endif
