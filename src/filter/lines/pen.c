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

/* Joins a line pixel to its neighbours to the right and below; the others join it in their turn. */
static void
draw_joins (const InkLineMap *map, const InkStyle *style, int x, int y, const InkPlane *coverage)
{
  gssize index = ink_framed_index (map->stride, x, y);
  guint around = ink_line_map_links (map, index);
  InkCapsule join = { .radius = style->width / 2, .end_radius = style->width / 2 };
  ink_line_map_offset (map, index, &join.x, &join.y);
  if (!around)
    ink_pen_capsule (coverage, x, y, join, style->antialias);

  for (guint ahead = around & 15; ahead; ahead &= ahead - 1)
    {
      int k = __builtin_ctz (ahead);
      gssize other = index + ink_line_map_step (map, k);

      ink_line_map_offset (map, other, &join.dx, &join.dy);
      join.dx += (float)ink_around_x[k] - join.x;
      join.dy += (float)ink_around_y[k] - join.y;

      ink_pen_capsule (coverage, x, y, join, style->antialias);
    }
}

InkPlane
ink_pen_draw_map (const InkLineMap *map, const InkStyle *style, InkRect tile, InkScratch *scratch)
{
  InkPlane coverage = ink_plane_new_filled (scratch, tile, 0);
  gboolean bare_pixels = ink_draws_bare_pixels (style);
  int reach = bare_pixels ? 0 : (int)ceilf (style->width / 2) + 2;
  InkRect near = ink_rect_intersect (ink_rect_grow (tile, reach, reach),
                                     (InkRect){ 0, 0, map->width, map->height });
  int end = ink_rect_right (near);

  for (int y = near.y; y < ink_rect_bottom (near); y++)
    for (int x = near.x; (x = ink_line_map_next (map, x, end, y)) < end; x++)
      if (bare_pixels)
        *ink_plane_at (&coverage, x, y) = 1;
      else
        draw_joins (map, style, x, y, &coverage);
  if (!style->antialias && !bare_pixels)
    ink_pen_harden (&coverage);
  return coverage;
}
