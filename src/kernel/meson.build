# One vector source, built once for each instruction set: name -> [lanes, flags].
isas = {'baseline': [4, []]}
if host_machine.cpu_family() == 'x86_64'
  # MinGW's GCC does not align the stack for wide vectors.
  wide = host_machine.system() == 'windows' and cc.get_id() == 'gcc' ? '-Wa,-muse-unaligned-vector-move' : []
  isas += {'avx2': [8, ['-mavx2', '-mfma', wide]], 'avx512': [16, ['-mavx512f', '-mavx512bw', wide]]}
endif

vector_kernels = []
foreach isa, build : isas
  vector_kernels += static_library('kernel-' + isa, 'vector.c',
    c_args: ['-DINK_ISA=' + isa, '-DINK_LANES=@0@'.format(build[0]), build[1]],
    dependencies: base,
  )
endforeach

kernel = declare_dependency(
  link_with: static_library('kernel', 'dispatch.c', 'plain.c', link_with: vector_kernels, dependencies: base),
  include_directories: '.',
  dependencies: base,
)
