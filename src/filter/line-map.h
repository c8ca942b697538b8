/* Lines one pixel wide, kept for a whole picture in a byte a pixel. */
#pragma once

#include "job.h"

typedef struct
{
  int width, height;
  /* An empty frame of one pixel surrounds the picture, so every pixel has eight neighbours. */
  gssize stride;
  /* 0 where there is no line; else the line's width there, in 255ths of the style's. */
  guint8 *weight;
  /* Where the line runs within each pixel, as the ridge kernel writes it. Borrowed; may be NULL. */
  const guint8 *offset;
} InkLineMap;

#define INK_FULL_WEIGHT 255

InkLineMap *ink_line_map_new (InkJob *job, int width, int height);
void ink_line_map_free (gpointer map);

static inline gssize
ink_framed_index (gssize stride, int x, int y)
{
  return (y + 1) * stride + x + 1;
}

static inline gsize
ink_framed_size (int width, int height)
{
  return (gsize)(width + 2) * (height + 2);
}

/* The first line pixel of row `y` in [x, end), or `end`. */
int ink_line_map_next (const InkLineMap *map, int x, int end, int y);
/* The line's position relative to the centre of the pixel at `index`. */
void ink_line_map_offset (const InkLineMap *map, gssize index, float *dx, float *dy);

/* The eight neighbours, clockwise from the right one; the even ones share a side. */
extern const int ink_around_x[8], ink_around_y[8];
/* Bit k says whether neighbour k is a line pixel. */
guint ink_line_map_around (const InkLineMap *map, gssize index);
/* Whether the lines around a pixel stay as connected, and the areas as apart, without it. */
gboolean ink_is_simple (guint around);

/* Takes the corners out of stairs, so that a line is one pixel wide on a slope too. */
void ink_line_map_thin_stairs (InkLineMap *map);
