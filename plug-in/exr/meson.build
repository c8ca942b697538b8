# OpenEXR.pc names the C++ libraries too; the linker drops them.
openexr = dependency('OpenEXR', version: '>= 3.1', required: get_option('openexr'), include_type: 'system')
exr = []
if openexr.found()
  exr_reader = declare_dependency(sources: files('passes.c', 'reader.c'), include_directories: '..',
                                  dependencies: [base.partial_dependency(includes: true), openexr, gegl, gio])
  exr = declare_dependency(
    link_with: static_library('exr', 'color.c', 'import.c', dependencies: [exr_reader, gimp]),
    compile_args: '-DINKFACET_HAS_OPENEXR',
  )
endif
