/* Some of GEGL's own modules leak when they are loaded. */
#pragma once

#include <gegl.h>

/* These exist only under the leak sanitizer. */
__attribute__ ((weak)) void __lsan_disable (void); // NOLINT(bugprone-reserved-identifier)
__attribute__ ((weak)) void __lsan_enable (void);  // NOLINT(bugprone-reserved-identifier)

static inline void
start_gegl (void)
{
  if (__lsan_disable)
    __lsan_disable ();
  gegl_init (NULL, NULL);
  gegl_has_operation ("gegl:nop");
  if (__lsan_enable)
    __lsan_enable ();
}
