/* Rectangles of whole pixels. */
#pragma once

#include <glib.h>

typedef struct
{
  int x, y, width, height;
} InkRect;

static inline int
ink_rect_right (InkRect rect)
{
  return rect.x + rect.width;
}

static inline int
ink_rect_bottom (InkRect rect)
{
  return rect.y + rect.height;
}

static inline gboolean
ink_rect_is_empty (InkRect rect)
{
  return rect.width <= 0 || rect.height <= 0;
}

static inline InkRect
ink_rect_grow (InkRect rect, int across, int down)
{
  return (InkRect){ rect.x - across, rect.y - down, rect.width + 2 * across,
                    rect.height + 2 * down };
}

static inline InkRect
ink_rect_intersect (InkRect a, InkRect b)
{
  int x = MAX (a.x, b.x), y = MAX (a.y, b.y);
  int right = MIN (ink_rect_right (a), ink_rect_right (b));
  int bottom = MIN (ink_rect_bottom (a), ink_rect_bottom (b));

  return (InkRect){ x, y, MAX (right - x, 0), MAX (bottom - y, 0) };
}

/* The columns and rows that `rect` meets, of square cells that cover `area` from its corner. */
static inline InkRect
ink_rect_cells (InkRect rect, InkRect area, int size)
{
  rect = ink_rect_intersect (rect, area);
  if (ink_rect_is_empty (rect))
    return (InkRect){ 0 };

  int x = rect.x - area.x, y = rect.y - area.y;
  return (InkRect){ x / size, y / size, (x + rect.width - 1) / size - x / size + 1,
                    (y + rect.height - 1) / size - y / size + 1 };
}

/* Division that rounds down for negative numbers too. The divisor is positive. */
static inline gint64
ink_floor_div (gint64 number, gint64 divisor)
{
  return number / divisor - (number % divisor < 0);
}
