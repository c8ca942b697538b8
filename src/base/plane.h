/* Float planes, and the scratch memory that a tile's planes live in. */
#pragma once

#include "color.h"
#include "rect.h"

/* Every row has this many spare floats after it, so that vector kernels need no tail loop. */
#define INK_ROW_SLACK 16

typedef struct
{
  float *data;
  gssize stride;
  InkRect rect;
} InkPlane;

/* One thread's memory, reused from tile to tile. Its size follows the tile and the filter's
 * bounded parameters, never the picture. */
typedef struct InkScratch InkScratch;

InkScratch *ink_scratch_new (void);
void ink_scratch_free (InkScratch *scratch);
/* Takes back everything that was handed out. */
void ink_scratch_reset (InkScratch *scratch);
/* Runs work that takes scratch memory. Where that cannot be had, the work is left at once, so that
 * kernels need no checks. Returns the bytes that were lacking, or 0. */
gsize ink_scratch_guard (void (*work) (gpointer data), gpointer data);
/* Uninitialised, aligned memory with slack after it. Only under a guard. */
gpointer ink_scratch_take (InkScratch *scratch, gsize bytes);
float *ink_scratch_row (InkScratch *scratch, int width);

InkPlane ink_plane_new (InkScratch *scratch, InkRect rect);
InkPlane ink_plane_new_filled (InkScratch *scratch, InkRect rect, float value);
/* Repeats the outermost pixels of `known` over the rest of the plane. */
void ink_plane_extend (const InkPlane *plane, InkRect known);

static inline float *
ink_plane_at (const InkPlane *plane, int x, int y)
{
  return plane->data + (y - plane->rect.y) * plane->stride + (x - plane->rect.x);
}

/* A view of some of a plane's pixels. */
static inline InkPlane
ink_plane_part (const InkPlane *plane, InkRect rect)
{
  return (InkPlane){ ink_plane_at (plane, rect.x, rect.y), plane->stride, rect };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkScratch, ink_scratch_free)
