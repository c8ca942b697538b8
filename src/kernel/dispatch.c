#include "tables.h"

int
ink_kernel_tables (const InkKernels *tables[INK_MAX_KERNEL_TABLES])
{
  int count = 0;

  tables[count++] = &ink_kernels_plain;
  tables[count++] = &ink_kernels_baseline;
#ifdef __x86_64__
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma"))
    tables[count++] = &ink_kernels_avx2;
  if (__builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512bw"))
    tables[count++] = &ink_kernels_avx512;
#endif
  return count;
}

static gpointer
choose (gpointer unused)
{
  const InkKernels *tables[INK_MAX_KERNEL_TABLES];
  int count = ink_kernel_tables (tables);
  const char *wanted = g_getenv ("INKFACET_ISA");

  for (int i = 0; wanted && i < count; i++)
    if (g_str_equal (wanted, tables[i]->name))
      return (gpointer)tables[i];
  if (wanted)
    g_message ("INKFACET_ISA=%s does not run here; using %s", wanted, tables[count - 1]->name);
  return (gpointer)tables[count - 1];
}

const InkKernels *
ink_kernels (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, choose, NULL);
}
