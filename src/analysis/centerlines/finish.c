/* From pixels to a drawn line: each stroke is centred on its ink, measured and smoothed. */
#include "steps.h"

#include "corners.h"
#include "lines/linker.h"
#include "portable.h"
#include "straighten.h"

#define STROKES_PER_TASK 256
/* `smoothness` means the same as for contours where a stroke is this wide. */
#define USUAL_WIDTH 4.0f
/* A shorter side may be a letter's bowl. */
#define SHORTEST_STRAIGHT 24
#define CONFIDENCE 2.5f
/* A confident stroke is straightened only where it is this straight, and does not bulge. */
#define SLACK 0.68f

typedef struct
{
  InkStrokes *strokes;
  const InkLineMap *darkness;
  float smoothness;
  InkVec *spare;
  /* For each point, or NULL. */
  const float *slack;
} Finishing;

/* The smoothing against grain widens a thin line, and a stain would widen any beyond its depth. */
static float
true_width (float measured, float depth)
{
  return CLAMP (measured - 0.45f * ink_exp (1.6f * (2.55f - measured)), 0.7f, 2 * depth + 1.5f);
}

/* Returns the mean width. A point whose sides are not both found keeps its place, and gets a width
 * from its neighbours. */
static float
centre (InkVec *point, float *weight, InkSpan line, const InkLineMap *darkness)
{
  float sum = 0, known = 0, deepest = 1;

  for (int i = 0, n = line.count; i < n; i++)
    {
      InkVec way = ink_unit (ink_minus (point[line.closed ? (i + 3) % n : MIN (i + 3, n - 1)],
                                        point[line.closed ? (i + 3 * n - 3) % n : MAX (i - 3, 0)]));
      InkVec aside = { -way.y, way.x };
      int max = weight[i] > 0 ? 3 + (int)(1.3f * weight[i]) : 0;
      float left = ink_darkness_reach (darkness, point[i], aside, max),
            right = ink_darkness_reach (darkness, point[i], ink_times (aside, -1), max);

      deepest = MAX (deepest, weight[i]);
      weight[i] = fabsf (left - right) < 3 ? true_width (left + right, weight[i]) : 0;
      if (weight[i] > 0)
        {
          point[i] = ink_plus (point[i], ink_times (aside, (left - right) / 2));
          sum += weight[i];
          known++;
        }
    }

  float mean = known > 0 ? sum / known : 2 * deepest - 1, last = mean;
  for (int i = 0; i < line.count; i++)
    weight[i] = last = weight[i] > 0 ? weight[i] : last;
  return mean;
}

static void
finish_some (int task, InkScratch *scratch, gpointer data)
{
  const Finishing *self = data;
  InkStrokes *strokes = self->strokes;
  gsize first = (gsize)task * STROKES_PER_TASK;

  for (gsize i = first; i < MIN (first + STROKES_PER_TASK, strokes->set.lines.count); i++)
    {
      InkSpan line = strokes->set.lines.at[i];
      InkVec *point = strokes->set.points.at + line.first;
      float *weight = strokes->weight.at + line.first;
      guint8 *is_corner = strokes->is_corner + line.first;

      if (line.count == 1)
        {
          *weight = true_width (ink_dot_width (self->darkness, point, (int)*weight), *weight);
          continue;
        }

      float width = centre (point, weight, line, self->darkness),
            reach = self->smoothness * CLAMP (width / USUAL_WIDTH, 0.6f, 3.0f);
      ink_line_find_corners (point, line, (int)CLAMP (width, 4.0f, 40.0f), is_corner);
      ink_line_sharpen_corners (point, line, is_corner, (int)(width / 2) + 2);
      /* Thinning bends a wide, slanted stroke farther from its corner. */
      if (width > 1.5f * USUAL_WIDTH)
        ink_line_sharpen_corners (point, line, is_corner, (int)(1.25f * width) + 2);
      ink_line_smooth (point, line, is_corner, (int)(40 * reach * reach + 0.5f),
                       self->spare + line.first);
      ink_line_straighten (point, line, is_corner, SHORTEST_STRAIGHT, self->slack);
      if (self->slack)
        ink_line_smooth (point, line, is_corner, 12, self->spare + line.first);
    }
}

void
ink_finish_strokes (InkJob *job, const InkScan *scan, InkStrokes *strokes, const InkIndices *dots,
                    float smoothness, gboolean is_confident)
{
  for (gsize i = 0; i < dots->count; i++)
    ink_strokes_add_dot (job, strokes, ink_line_map_place (scan->skeleton, dots->at[i]),
                         scan->skeleton->weight[dots->at[i]]);

  g_autofree InkVec *spare = ink_job_new (job, InkVec, strokes->set.points.count);
  g_autofree float *slack =
      is_confident ? ink_job_new (job, float, strokes->set.points.count) : NULL;
  for (gsize i = 0; slack && i < strokes->set.points.count; i++)
    slack[i] = SLACK;
  strokes->is_corner = ink_job_new (job, guint8, strokes->set.points.count);
  if (!ink_job_for_each (job, (int)(strokes->set.lines.count / STROKES_PER_TASK) + 1, finish_some,
                         &(Finishing){ strokes, scan->darkness,
                                       smoothness * (is_confident ? CONFIDENCE : 1), spare,
                                       slack }))
    return;
  ink_strokes_rejoin (strokes);
  ink_strokes_even_weights (strokes);
}
