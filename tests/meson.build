support = include_directories('support')
ops_objects = declare_dependency(objects: module.extract_all_objects(recursive: false), dependencies: [filter, ops, gmodule])

foreach name : ['cache', 'catalogue', 'drawing', 'kernels', 'mesh', 'min-cut', 'specks']
  test(name, executable('test-' + name, 'unit' / name + '.c', dependencies: ops_objects, include_directories: support),
       suite: 'unit', protocol: 'tap', timeout: 300)
endforeach
test('threads',
  executable('test-threads', 'unit/threads.c', 'support/bare.c', dependencies: [ops_objects, dependency('threads')],
             include_directories: support),
  suite: 'unit', protocol: 'tap', timeout: 600,
)

executable('fingerprints', 'windows/fingerprints.c', dependencies: ops, include_directories: support)

subdir('fuzz')

in_profile = find_program('../tools/in-profile')
build_root = meson.project_build_root()

test('stress', in_profile,
  args: [build_root, executable('test-stress', 'unit/stress.c', dependencies: ops, include_directories: support)],
  env: {'INKFACET_PROFILE': build_root / 'profile-stress'},
  depends: [module, plug_in], suite: 'unit', protocol: 'tap', timeout: 2400,
)

if get_option('host-tests')
  probe = shared_module('probe', 'unit/probe.c', name_prefix: '', dependencies: [filter, gmodule])
  faults = shared_module('faults', 'support/faults.c', name_prefix: '', dependencies: dependency('dl'))
  shared_module('inside', 'bench/inside.c', 'support/bare.c', name_prefix: '', include_directories: support,
                dependencies: [ops_objects, engine, dialog, gimpui])

  gimp_python = meson.project_source_root() / 'tools/gimp-python'
  pytest = meson.current_source_dir() / 'support/run_pytest.py'
  on_desktop = meson.current_source_dir() / 'support/on-desktop'
  ops_env = {}
  if get_option('b_sanitize') != 'none'
    # Python is not built with the sanitizers, and never frees all that it holds.
    asan = run_command(cc.cmd_array(), '-print-file-name=libasan.so', check: true).stdout().strip()
    ops_env = {'LD_PRELOAD': asan, 'ASAN_OPTIONS': 'detect_leaks=0:allocator_may_return_null=1',
               'PYTEST_ADDOPTS': '-m "not score and not again"'}
  endif
  with_faults = {'LD_PRELOAD': faults.full_path()}
  # Freed memory is overwritten at once, so that reading it crashes.
  strict_allocator = {'MALLOC_PERTURB_': '165', 'GLIBC_TUNABLES': 'glibc.malloc.tcache_count=0'}

  # The longest first, and the operations' in two halves, so that all processors stay busy.
  foreach name, how : {
    'gimp': [[gimp_python], with_faults + {'INKFACET_GIMP': 'gimp-console -i -d'}, 'gimp', []],
    'install': [['python3'], {}, 'install', []],
    'ops': [['python3'], ops_env, 'ops', ['-k', 'not (sketch or comic or shading or heads)']],
    'ops-pens': [['python3'], ops_env, 'ops', ['-k', 'sketch or comic or shading or heads']],
    'dialog': [[on_desktop, gimp_python], with_faults + strict_allocator, 'dialog', []],
    'archive': [[meson.current_source_dir() / 'archive/unpacked', on_desktop, gimp_python], {}, 'archive', []],
  }
    suite = how[2]
    test(name, in_profile,
      args: [build_root, how[0], pytest, meson.current_source_dir() / suite, how[3]],
      env: how[1] + {'INKFACET_PROFILE': build_root / 'profile-' + name},
      depends: [module, plug_in, probe, faults, batch_command], suite: suite, timeout: 3000, priority: 1,
    )
  endforeach
endif

# These start GIMP anew for nearly every test.
add_test_setup('usual', exclude_suites: ['install', 'archive'], is_default: true)
add_test_setup('everything')
