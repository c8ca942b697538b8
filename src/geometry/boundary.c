#include "boundary.h"

#include <string.h>

/* On a pixel whose left side has been walked. */
#define WALKED 2

static gboolean
is_inside (const InkMask *mask, int x, int y)
{
  return x >= 0 && y >= 0 && x < mask->width && y < mask->height
         && mask->at[(gsize)y * mask->width + x];
}

/* Walks between the pixels with the area on the right, starting up the left side of (x, y). */
static gint64
walk (InkJob *job, InkMask *mask, int x, int y, InkPoints *corners)
{
  const InkPoint start = { x, y + 1 };
  InkPoint at = start, way = { 0, -1 };
  gint64 area = 0;

  corners->count = 0;
  do
    {
      if (way.y < 0)
        mask->at[(gsize)(at.y - 1) * mask->width + at.x] |= WALKED;
      area += (gint64)at.x * way.y;
      at = (InkPoint){ at.x + way.x, at.y + way.y };

      gboolean ahead_left =
          is_inside (mask, at.x - (way.x + way.y < 0), at.y - (way.y - way.x < 0));
      gboolean ahead_right =
          is_inside (mask, at.x - (way.x - way.y < 0), at.y - (way.y + way.x < 0));
      if (ahead_left || !ahead_right)
        {
          way = ahead_left ? (InkPoint){ way.y, -way.x } : (InkPoint){ -way.y, way.x };
          if (!ink_list_push (job, corners, at))
            break;
        }
    }
  while (!ink_same_point (at, start) || way.y >= 0);
  return area;
}

void
ink_mask_trace (InkJob *job, InkMask *mask, InkBoundaryFunc func, gpointer data)
{
  InkPoints corners = { 0 };

  for (int y = 0; y < mask->height && !ink_job_stopped (job); y++)
    {
      guint8 *row = mask->at + (gsize)y * mask->width, *end = row + mask->width;

      for (guint8 *at = row; at && (at = memchr (at, 1, end - at)); at = memchr (at, 0, end - at))
        if (at == row || !at[-1])
          {
            gint64 area = walk (job, mask, (int)(at - row), y, &corners);

            if (ink_job_stopped (job))
              break;
            func (corners.at, (int)corners.count, area, data);
          }
    }
  g_free (corners.at);
}
