#include "quick-end.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static gboolean is_prepared;

void
ink_prepare_quick_end (void)
{
  is_prepared = TRUE;
#ifdef __GLIBC__
  malloc_trim (0);
#endif
}

void
ink_end_if_prepared (void)
{
  if (is_prepared)
    _Exit (fflush (NULL) ? EXIT_FAILURE : EXIT_SUCCESS);
}
