/* From borders to pixels: exact along a row, and by a few lines across it. */
#include "areas.h"

#include "portable.h"

#include <string.h>

/* Odd, so that one runs through the pixels' middles. */
#define LINES_PER_ROW 5
#define FLATNESS 0.05f

/* The first line that is not above y. */
static int
line_from (float y, int lines)
{
  return (int)CLAMP (ceil ((double)y * LINES_PER_ROW - 0.5), 0, lines);
}

/* Without `at`, it counts each line's crossings. With it, it fills each line from its end. */
static void
cross (const InkAreas *areas, const InkPolylines *flat, int lines, InkAreaScan *scan)
{
  for (gsize i = 0; i < flat->lines.count; i++)
    {
      InkSpan path = flat->lines.at[i];
      InkBorder border = areas->borders.at[i];

      for (int k = 0; k < ink_span_sides (path); k++)
        {
          InkVec from = flat->points.at[path.first + k],
                 to = flat->points.at[path.first + (k + 1) % path.count];
          gboolean falls = to.y > from.y;

          for (int line = line_from (MIN (from.y, to.y), lines),
                   end = line_from (MAX (from.y, to.y), lines);
               line < end; line++)
            if (!scan->at)
              scan->first[line]++;
            else
              scan->at[--scan->first[line]] = (InkAreaCrossing){
                from.x
                    + (to.x - from.x)
                          * (float)(((line + 0.5) / LINES_PER_ROW - from.y) / (to.y - from.y)),
                falls ? border.right : border.left, falls ? border.left : border.right
              };
        }
    }
}

static int
by_x (const void *one, const void *other)
{
  const InkAreaCrossing *a = one, *b = other;

  return a->x != b->x ? (a->x > b->x) - (a->x < b->x)
                      : (a->after - b->after) * 256 + a->before - b->before;
}

/* Smoothed borders may overlap a little. Counting how often each area has been entered keeps the
 * fault from running on along the line. */
static void
settle_row (int y, InkScratch *scratch, gpointer data)
{
  const InkAreaScan *scan = data;
  int entered[INK_NO_AREA + 1] = { [INK_NO_AREA] = 1 };

  for (int line = y * LINES_PER_ROW; line < (y + 1) * LINES_PER_ROW; line++)
    {
      InkAreaCrossing *at = scan->at + scan->first[line], *end = scan->at + scan->first[line + 1];

      ink_sort (at, end - at, sizeof *at, by_x);
      for (; at < end; at++)
        {
          entered[at->before]--;
          if (++entered[at->after] <= 0)
            for (at->after = 0; entered[at->after] <= 0;)
              at->after++;
        }
    }
}

InkAreaScan
ink_areas_scan (InkJob *job, const InkAreas *areas, int height)
{
  int lines = height * LINES_PER_ROW;
  g_auto (InkPolylines) flat = ink_curves_flatten (job, &areas->curves, FLATNESS);
  InkAreaScan scan = { .first = ink_job_new (job, gsize, lines + 1) };

  if (ink_job_stopped (job))
    return scan;
  cross (areas, &flat, lines, &scan);
  for (int line = 0; line < lines; line++)
    scan.first[line + 1] += scan.first[line];
  scan.at = ink_job_new (job, InkAreaCrossing, scan.first[lines] + 1);
  if (scan.at)
    cross (areas, &flat, lines, &scan);
  ink_job_for_each (job, height, settle_row, &scan);
  return scan;
}

void
ink_area_scan_clear (InkAreaScan *scan)
{
  g_free (scan->at);
  g_free (scan->first);
}

/* A stretch of a line with one label. */
typedef struct
{
  const InkAreaCrossing *next, *end;
  float from, to;
  guint8 label;
} Stretch;

/* An empty one that ends at x. */
static Stretch
start_at (const InkAreaScan *scan, int line, int x)
{
  const InkAreaCrossing *first = scan->at + scan->first[line],
                        *end = scan->at + scan->first[line + 1], *next = first;

  for (const InkAreaCrossing *high = end; next < high;)
    if (next[(high - next) / 2].x <= (float)x)
      next += (high - next) / 2 + 1;
    else
      high = next + (high - next) / 2;
  return (Stretch){ next, end, 0, (float)x, next > first ? next[-1].after : INK_NO_AREA };
}

static gboolean
reach (Stretch *self, int right)
{
  self->from = self->to;
  self->to = self->next < self->end ? MIN (self->next->x, (float)right) : (float)right;
  return self->from < (float)right;
}

static void
pass_crossing (Stretch *self)
{
  if (self->next < self->end)
    self->label = self->next++->after;
}

/* Both rows start at x = left. */
static void
blend (const Stretch *stretch, const InkColor *colors, const guint8 *middles, int left,
       InkColor *out)
{
  guint64 own = stretch->label * G_GUINT64_CONSTANT (0x0101010101010101);

  for (int x = (int)stretch->from, end = (int)ceilf (stretch->to); x < end; x++)
    /* Most of a stretch lies on its own area. */
    if (x + 8 <= end && !memcmp (middles + x - left, &own, sizeof own))
      x += 7;
    else if (middles[x - left] != stretch->label)
      out[x - left] +=
          (colors[stretch->label] - colors[middles[x - left]])
          * ((MIN (stretch->to, (float)x + 1) - MAX (stretch->from, (float)x)) / LINES_PER_ROW);
}

void
ink_area_scan_paint (const InkAreaScan *scan, const InkColor *colors, gboolean is_smooth,
                     InkRect rect, InkScratch *scratch, InkColor *out)
{
  guint8 *middles = ink_scratch_take (scratch, rect.width);
  int right = ink_rect_right (rect);

  for (int y = rect.y; y < ink_rect_bottom (rect); y++, out += rect.width)
    {
      for (Stretch each = start_at (scan, y * LINES_PER_ROW + LINES_PER_ROW / 2, rect.x);
           reach (&each, right); pass_crossing (&each))
        for (int x = (int)ceilf (each.from - 0.5f), end = (int)ceilf (each.to - 0.5f); x < end; x++)
          {
            middles[x - rect.x] = each.label;
            out[x - rect.x] = colors[each.label];
          }
      for (int k = 0; is_smooth && k < LINES_PER_ROW; k++)
        for (Stretch each = start_at (scan, y * LINES_PER_ROW + k, rect.x); reach (&each, right);
             pass_crossing (&each))
          blend (&each, colors, middles, rect.x, out);
    }
}
