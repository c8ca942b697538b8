/* What the C library does differently from system to system, though lines depend on it.
 *
 * The last bit of expf() and its kind varies, and can tip a threshold. A double that is rounded to
 * a float is the same everywhere, but for one value in 2^28.
 */
#pragma once

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#define INK_ROUNDED(name)                                                                          \
  static inline float ink_##name (float x) { return (float)name (x); }
#define INK_ROUNDED_2(name)                                                                        \
  static inline float ink_##name (float x, float y) { return (float)name (x, y); }

// NOLINTBEGIN(performance-type-promotion-in-math-fn)
INK_ROUNDED (acos)
INK_ROUNDED (asin)
INK_ROUNDED (cbrt)
INK_ROUNDED (cos)
INK_ROUNDED (exp)
INK_ROUNDED (exp2)
INK_ROUNDED (expm1)
INK_ROUNDED (log)
INK_ROUNDED (log2)
INK_ROUNDED (sin)
INK_ROUNDED_2 (atan2)
INK_ROUNDED_2 (hypot)
INK_ROUNDED_2 (pow)
// NOLINTEND(performance-type-promotion-in-math-fn)

/* Equal items keep their order. glibc's qsort() merges as GLib does, but survives a lack of memory.
 */
static inline void
ink_sort (gpointer items, gsize count, gsize size, GCompareFunc compare)
{
  /* An empty list has no address. */
  if (!items)
    return;
#ifdef __GLIBC__
  qsort (items, count, size, compare);
#else
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  g_qsort_with_data (items, (int)count, size, (GCompareDataFunc)(void (*) (void))compare, NULL);
  G_GNUC_END_IGNORE_DEPRECATIONS
#endif
}
