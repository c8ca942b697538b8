#include "refine.h"

#include "bins.h"
#include "blur.h"
#include "corners.h"

#define TILE 256
/* In the copy's pixels; a search is cut off at so many of the picture's. */
#define SEARCH 1.3f
#define MAX_SEARCH 40
/* In points. */
#define ROUNDED 3

typedef struct
{
  const InkSource *picture;
  InkVec *points, *across;
  InkBins bins;
  InkBlur blur;
  int reach;
} Refining;

static InkRect
pixel_of (int index, gconstpointer data)
{
  const Refining *self = data;
  InkVec at = self->points[index];

  return (InkRect){ CLAMP ((int)at.x, 0, self->picture->width - 1),
                    CLAMP ((int)at.y, 0, self->picture->height - 1), 1, 1 };
}

static InkColor
color_at (const InkPixels *pixels, InkVec at)
{
  InkRect rect = pixels->plane[0].rect;
  float x = CLAMP (at.x - 0.5f, (float)rect.x, (float)ink_rect_right (rect) - 1.01f),
        y = CLAMP (at.y - 0.5f, (float)rect.y, (float)ink_rect_bottom (rect) - 1.01f),
        u = x - floorf (x), v = y - floorf (y);
  InkColor color;

  for (int c = 0; c < 4; c++)
    {
      const float *upper = ink_plane_at (&pixels->plane[c], (int)floorf (x), (int)floorf (y)),
                  *lower = upper + pixels->plane[c].stride;

      color[c] = (1 - v) * (upper[0] + u * (upper[1] - upper[0]))
                 + v * (lower[0] + u * (lower[1] - lower[0]));
    }
  return color;
}

/* How far along `across` the steepest step is; 0 if it is not within reach. */
static float
find_step (const InkPixels *pixels, InkVec at, InkVec across, int reach)
{
  float step[2 * MAX_SEARCH + 1] = { 0 };
  int best = reach;

  for (int i = 0; i <= 2 * reach; i++)
    step[i] = sqrtf (ink_color_squared (
        color_at (pixels, ink_plus (at, ink_times (across, (float)(i - reach + 1))))
        - color_at (pixels, ink_plus (at, ink_times (across, (float)(i - reach - 1))))));
  for (int i = 0; i <= 2 * reach; i++)
    best = step[i] > step[best] ? i : best;
  if (best == 0 || best == 2 * reach)
    return 0;
  return (float)(best - reach)
         + (step[best + 1] - step[best - 1])
               / (2 * (2 * step[best] - step[best + 1] - step[best - 1]) + 1e-6f);
}

static void
refine_tile (int cell, InkScratch *scratch, gpointer data)
{
  const Refining *self = data;
  const InkBins *bins = &self->bins;
  InkRect around = ink_rect_grow (
      (InkRect){ cell % bins->columns * TILE, cell / bins->columns * TILE, TILE, TILE },
      self->reach + 3, self->reach + 3);

  if (bins->start[cell] == bins->start[cell + 1])
    return;

  InkPixels pixels = ink_source_read (
      self->picture, ink_rect_grow (around, self->blur.radius, self->blur.radius), scratch);
  pixels = ink_blur_with_alpha (&self->blur, &pixels, around, scratch);
  for (gsize k = bins->start[cell]; k < bins->start[cell + 1]; k++)
    {
      int i = bins->shapes[k];

      self->points[i] =
          ink_plus (self->points[i],
                    ink_times (self->across[i],
                               find_step (&pixels, self->points[i], self->across[i], self->reach)));
    }
}

void
ink_refine_strokes (InkJob *job, const InkSource *picture, InkStrokes *strokes, float scale)
{
  InkPolylines *set = &strokes->set;
  g_autofree InkVec *across = ink_job_new (job, InkVec, set->points.count);
  Refining refining = { picture, set->points.at, across,
                        .blur = ink_blur_new (CLAMP (scale / 4, 0.7f, 8.0f)),
                        .reach = MIN ((int)(SEARCH * scale) + 2, MAX_SEARCH) };

  for (gsize k = 0; k < set->lines.count && !ink_job_stopped (job); k++)
    for (int i = 0, n = set->lines.at[k].count; i < n; i++)
      {
        InkSpan line = set->lines.at[k];
        const InkVec *point = set->points.at + line.first;
        InkVec way = ink_unit (ink_minus (point[line.closed ? (i + 1) % n : MIN (i + 1, n - 1)],
                                          point[line.closed ? (i + n - 1) % n : MAX (i - 1, 0)]));

        across[line.first + i] = (InkVec){ -way.y, way.x };
      }
  refining.bins = ink_bins_new (job, ink_source_rect (picture), TILE, (int)set->points.count,
                                pixel_of, &refining);
  ink_job_for_each (job, refining.bins.columns * ((picture->height - 1) / TILE + 1), refine_tile,
                    &refining);
  ink_bins_clear (&refining.bins);
  for (gsize k = 0; k < set->lines.count && !ink_job_stopped (job); k++)
    {
      InkSpan line = set->lines.at[k];

      ink_line_sharpen_corners (set->points.at + line.first, line, strokes->is_corner + line.first,
                                ROUNDED);
      ink_line_smooth (set->points.at + line.first, line, strokes->is_corner + line.first, 2,
                       across);
    }
  if (!ink_job_stopped (job))
    ink_strokes_rejoin (strokes);
}
