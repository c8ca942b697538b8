/* Sorting an OpenEXR part's channels into passes, by their names. */
#pragma once

#include <gegl.h>

#define INK_NO_CHANNEL (-1)

typedef struct
{
  char *name;
  /* The file's channel for each of R, G, B and A. A pass of one value has it in all three colours.
   */
  int channel[4];
  /* How likely this is the picture itself: 0 for data, up to 2. */
  int beauty;
  /* Linear floats, placed within the display window. */
  GeglBuffer *pixels;
} InkExrPass;

void ink_exr_pass_free (gpointer pass);

/* Whether a pass or a file of that name holds numbers that are no colours. */
gboolean ink_exr_names_data (const char *name);

/* Appends InkExrPass without pixels. Every channel lands in exactly one. `part` may be NULL. */
void ink_exr_sort_channels (const char *part, const char *const *names, int count,
                            GPtrArray *passes);
