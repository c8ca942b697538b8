project('inkfacet', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.1',
  default_options: ['c_std=gnu11', 'warning_level=2', 'optimization=3', 'debug=true'],
)

cc = meson.get_compiler('c')

# Fused multiply-add rounds differently, so lines and meshes would differ between processors.
add_project_arguments(
  '-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math', '-fvisibility=hidden',
  '-Wno-unused-parameter', '-Wshadow', '-Wmissing-prototypes', '-Wvla',
  '-DINKFACET_VERSION="@0@"'.format(meson.project_version()),
  '-DGETTEXT_PACKAGE="inkfacet"', '-DG_LOG_DOMAIN="Inkfacet"',
  language: 'c',
)

# GIMP for Windows comes without GCC's library.
if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
  add_project_link_arguments('-static-libgcc', language: 'c')
endif

libm = cc.find_library('m', required: false)
intl = dependency('intl')
gio = dependency('gio-2.0', version: '>= 2.76', include_type: 'system')
gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')
gegl = dependency('gegl-0.4', version: '>= 0.4.50', include_type: 'system')
gimp = dependency('gimp-3.0', include_type: 'system')
gimpui = dependency('gimpui-3.0', include_type: 'system')

module_dir = get_option('module-dir')
if module_dir == ''
  module_dir = get_option('libdir') / 'gegl-0.4'
endif
plug_in_dir = get_option('plug-in-dir')
if plug_in_dir == ''
  plug_in_dir = get_option('libdir') / 'gimp/3.0/plug-ins'
endif
# GIMP wants a plug-in, and its catalogues, in a folder of the plug-in's name.
plug_in_dir = get_option('prefix') / plug_in_dir / 'inkfacet'

if get_option('private-module')
  module_dir = plug_in_dir / 'private'
endif

subdir('src/base')
subdir('src/kernel')
subdir('src/geometry')
subdir('src/image')
subdir('src/drawing')
subdir('src/network')
subdir('src/analysis')
subdir('src/filter')
subdir('src/ops')
subdir('plug-in')
subdir('po')
subdir('data')
subdir('tests')

python = import('python').find_installation('python3', modules: 'markdown', required: get_option('manual'))
if python.found()
  # Always made, as it has no list of the pages and pictures.
  custom_target('manual', output: 'manual', command: [python, files('tools/manual.py'), '@OUTPUT@'],
                build_always_stale: true, install: true, install_dir: plug_in_dir)
endif
