/* Reading every pass of an OpenEXR file. */
#pragma once

#include "passes.h"

typedef struct
{
  /* Of InkExrPass. */
  GPtrArray *passes;
  /* The display window. */
  GeglRectangle window;
  /* x and y of red, green, blue and white; all 0 if the file does not say. */
  double chromaticities[8];
} InkExrFile;

gboolean ink_exr_read (const char *path, InkExrFile *file, GError **error);

static inline void
ink_exr_file_clear (InkExrFile *file)
{
  g_clear_pointer (&file->passes, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkExrFile, ink_exr_file_clear)
