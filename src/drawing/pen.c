#include "pen.h"

#include <math.h>

/* A hard line's side often runs through pixel centres; this settles which of them it holds. */
#define HARD_NUDGE (1 / 64.0f)

/* floorf() is a library call on baseline x86. A capsule lies near its anchor pixel. */
static inline int
round_down (float value)
{
  return (int)(value + 4096) - 4096;
}

void
ink_pen_capsule (const InkPlane *coverage, int x, int y, InkCapsule capsule, gboolean antialias)
{
  if (!antialias)
    {
      capsule.x -= HARD_NUDGE;
      capsule.y -= HARD_NUDGE;
      capsule.radius = MAX (capsule.radius, 0.5f);
      capsule.end_radius = MAX (capsule.end_radius, 0.5f);
    }

  /* A little more than is inked: the kernel's spare lanes must find nothing outside this box. */
  float reach = MAX (capsule.radius, capsule.end_radius) + 0.51f;
  int left = round_down (capsule.x + MIN (capsule.dx, 0) - reach) + 1,
      right = round_down (capsule.x + MAX (capsule.dx, 0) + reach);
  int top = round_down (capsule.y + MIN (capsule.dy, 0) - reach) + 1,
      bottom = round_down (capsule.y + MAX (capsule.dy, 0) + reach);
  InkRect box = ink_rect_intersect (
      (InkRect){ x + left, y + top, right - left + 1, bottom - top + 1 }, coverage->rect);

  if (!ink_rect_is_empty (box))
    ink_kernels ()->capsule (&capsule, box.x - x, box.y - y, ink_plane_at (coverage, box.x, box.y),
                             coverage->stride, box.height, box.width);
}

void
ink_pen_harden (const InkPlane *coverage)
{
  for (gssize i = 0; i < coverage->stride * coverage->rect.height; i++)
    coverage->data[i] = coverage->data[i] >= 0.5f ? 1.0f : 0.0f;
}

/* A thin smooth line's joins fit into 4×4 pixels, and are drawn many at a time. */
#define WIDEST_DASH 2
#define DASH_BATCH 64

typedef struct
{
  const InkLineMap *map;
  InkNib nib;
  InkPlane coverage;
  gboolean is_thin;
  int waiting;
  InkDash dashes[DASH_BATCH + 3 * INK_STRETCH];
} Joiner;

static void
draw_waiting (Joiner *self)
{
  ink_kernels ()->dashes (self->dashes, self->waiting, self->nib.width / 2, self->coverage.stride);
  self->waiting = 0;
}

/* Joins each pixel of a stretch whose bit is set to the one (dx, dy) from it. */
static inline void
draw_joins (Joiner *self, InkRect stretch, guint64 bits, int dx, int dy)
{
  for (; bits; bits &= bits - 1)
    {
      int x = stretch.x + __builtin_ctzll (bits) - 1, left = MIN (dx, 0) - 1;
      gssize index = ink_framed_index (self->map->stride, x, stretch.y);
      InkCapsule join = { .radius = self->nib.width / 2, .end_radius = self->nib.width / 2 };

      ink_line_map_offset (self->map, index, &join.x, &join.y);
      ink_line_map_offset (self->map, index + dy * self->map->stride + dx, &join.dx, &join.dy);
      join.dx += (float)dx - join.x;
      join.dy += (float)dy - join.y;
      if (self->is_thin)
        self->dashes[self->waiting++] =
            (InkDash){ join.x,  join.y, join.dx,
                       join.dy, left,   ink_plane_at (&self->coverage, x + left, stretch.y - 1) };
      else
        ink_pen_capsule (&self->coverage, x, stretch.y, join, self->nib.antialias);
    }
}

/* Each pixel is joined to its links to the right and below; the others join it in their turn. */
static void
draw_stretch (Joiner *self, InkRect stretch, const guint64 rows[3])
{
  guint64 own = rows[1] & ink_stretch_mask (stretch.width), right = rows[1] >> 1,
          left = rows[1] << 1, below = rows[2], other_rows = rows[0] | below;

  draw_joins (self, stretch, own & right, 1, 0);
  draw_joins (self, stretch, own & below, 0, 1);
  draw_joins (self, stretch, own & below >> 1 & ~(right | below), 1, 1);
  draw_joins (self, stretch, own & below << 1 & ~(left | below), -1, 1);
  draw_joins (self, stretch, own & ~(left | right | other_rows | other_rows << 1 | other_rows >> 1),
              0, 0);
  if (self->waiting >= DASH_BATCH)
    draw_waiting (self);
}

/* The rows lie too far apart for the processor to foresee, and waiting for each costs more than
 * drawing it. */
static inline __attribute__ ((always_inline)) void
prefetch (const InkLineMap *map, InkRect rect)
{
  for (int y = rect.y; y < ink_rect_bottom (rect); y++)
    for (int x = 0; x < rect.width + 63; x += 64)
      {
        gssize index = ink_framed_index (map->stride, rect.x + MIN (x, rect.width), y);

        __builtin_prefetch (map->weight + index);
        __builtin_prefetch ((map->offset ? map->offset : map->weight) + index);
      }
}

static InkPlane
bare_pixels (const InkLineMap *map, InkRect tile, InkScratch *scratch)
{
  InkPlane coverage = ink_plane_new (scratch, tile);

  prefetch (map, tile);

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      const guint8 *restrict in = map->weight + ink_framed_index (map->stride, tile.x, y);
      float *out = ink_plane_at (&coverage, tile.x, y);

      for (int i = 0; i < tile.width; i++)
        out[i] = in[i] ? 1.0f : 0.0f;
    }
  return coverage;
}

InkPlane
ink_pen_draw_map (const InkLineMap *map, const InkNib *nib, InkRect tile, InkScratch *scratch)
{
  if (ink_draws_bare_pixels (nib))
    return bare_pixels (map, tile, scratch);

  /* A join lies within a pixel and a half of its first pixel's centre. */
  int reach = (int)ceilf (nib->width / 2) + 2;
  Joiner joiner = { .map = map,
                    .nib = *nib,
                    .is_thin = nib->antialias && nib->width <= WIDEST_DASH };
  /* Dashes are not cut to the tile. */
  int spill = joiner.is_thin ? reach + 2 : 0;
  InkRect near = ink_rect_intersect (ink_rect_grow (tile, reach, reach),
                                     (InkRect){ 0, 0, map->width, map->height });

  prefetch (map, near);
  joiner.coverage = ink_plane_new_filled (scratch, ink_rect_grow (tile, spill, spill), 0);
  for (int x = near.x; x < ink_rect_right (near); x += INK_STRETCH)
    {
      int count = MIN (ink_rect_right (near) - x, INK_STRETCH);
      guint64 rows[3] = { 0 };

      for (int y = near.y - 2; y < ink_rect_bottom (near); y++)
        {
          rows[0] = rows[1];
          rows[1] = rows[2];
          rows[2] = ink_line_map_bits (map, ink_framed_index (map->stride, x, y + 1), count);
          if (y >= near.y && rows[1])
            draw_stretch (&joiner, (InkRect){ x, y, count, 1 }, rows);
        }
    }
  draw_waiting (&joiner);
  if (!nib->antialias)
    ink_pen_harden (&joiner.coverage);
  return ink_plane_part (&joiner.coverage, tile);
}
