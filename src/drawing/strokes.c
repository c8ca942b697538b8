#include "strokes.h"

#include "corners.h"
#include "fit.h"

#include "straighten.h"

#define CORNER_REACH 4

void
ink_strokes_free (gpointer data)
{
  InkStrokes *strokes = data;

  ink_polylines_clear (&strokes->set);
  g_free (strokes->weight.at);
  g_free (strokes->joints.at);
  g_free (strokes->is_corner);
  g_free (strokes->loose.at);
  g_free (strokes);
}

void
ink_strokes_rejoin (InkStrokes *strokes)
{
  for (gsize i = 0; i < strokes->joints.count; i++)
    strokes->set.points.at[strokes->joints.at[i].end] =
        strokes->set.points.at[strokes->joints.at[i].host];
}

void
ink_strokes_smooth (InkJob *job, InkStrokes *strokes, int passes, gboolean has_stairs)
{
  InkPolylines *set = &strokes->set;
  int longest = 0;

  for (gsize i = 0; i < set->lines.count; i++)
    longest = MAX (longest, set->lines.at[i].count);

  g_autofree InkVec *spare = ink_job_new (job, InkVec, longest);
  strokes->is_corner = ink_job_new (job, guint8, set->points.count);
  for (gsize i = 0; i < set->lines.count; i++)
    {
      InkSpan line = set->lines.at[i];

      if (ink_job_stopped (job))
        return;
      ink_line_find_corners (set->points.at + line.first, line, CORNER_REACH + passes / 16,
                             strokes->is_corner + line.first);
      if (has_stairs)
        ink_line_straighten (set->points.at + line.first, line, strokes->is_corner + line.first, 0,
                             NULL);
      ink_line_smooth (set->points.at + line.first, line, strokes->is_corner + line.first, passes,
                       spare);
    }
  ink_strokes_rejoin (strokes);
}

void
ink_strokes_even_weights (InkStrokes *strokes)
{
  for (gsize i = 0; i < strokes->set.lines.count; i++)
    {
      InkSpan line = strokes->set.lines.at[i];
      float *weight = strokes->weight.at + line.first;

      /* A junction has the weight of the heaviest line there, which is not this one's. */
      if (line.count > 2 && !line.closed)
        {
          weight[0] = weight[1];
          weight[line.count - 1] = weight[line.count - 2];
        }
      for (int k = 1; k < line.count; k++)
        weight[k] += 0.65f * (weight[k - 1] - weight[k]);
      for (int k = line.count - 1; k-- > 0;)
        weight[k] += 0.65f * (weight[k + 1] - weight[k]);
    }
}

void
ink_strokes_scale (InkStrokes *strokes, float factor)
{
  for (gsize i = 0; i < strokes->set.points.count; i++)
    strokes->set.points.at[i] = ink_times (strokes->set.points.at[i], factor);
}

void
ink_strokes_taper (InkStrokes *strokes, float length)
{
  for (gsize i = 0; length > 0 && i < strokes->set.lines.count; i++)
    {
      InkSpan line = strokes->set.lines.at[i];
      float reach = MIN (length, 0.4f * (float)line.count);

      for (int end = 0; end < 2; end++)
        for (int k = 0; strokes->loose.at[i] >> end & 1 && (float)k < reach; k++)
          {
            float rest = 1 - (float)k / reach;

            strokes->weight.at[line.first + (end ? line.count - 1 - k : k)] *=
                1 - 0.85f * rest * rest;
          }
    }
}

void
ink_strokes_add_dot (InkJob *job, InkStrokes *strokes, InkVec at, float weight)
{
  if (ink_list_push (job, &strokes->set.points, at) && ink_list_push (job, &strokes->weight, weight)
      && ink_list_push (job, &strokes->loose, 0))
    ink_polylines_end (job, &strokes->set, strokes->set.points.count - 1, FALSE);
}

InkStrokes *
ink_strokes_pick (InkJob *job, const InkStrokes *strokes, const guint8 *kinds, int kind)
{
  InkStrokes *picked = g_new0 (InkStrokes, 1);

  picked->is_corner = ink_job_new (job, guint8, strokes->set.points.count);
  for (gsize i = 0; i < strokes->set.lines.count && !ink_job_stopped (job); i++)
    if (kinds[i] == kind)
      {
        InkSpan line = strokes->set.lines.at[i];
        gsize first = picked->set.points.count;

        for (gsize k = line.first; k < line.first + line.count; k++)
          {
            picked->is_corner[first + k - line.first] = strokes->is_corner[k];
            (void)ink_list_push (job, &picked->set.points, strokes->set.points.at[k]);
            (void)ink_list_push (job, &picked->weight, strokes->weight.at[k]);
          }
        ink_polylines_end (job, &picked->set, first, line.closed);
      }
  return picked;
}

static void
trace (InkJob *job, const InkStrokes *strokes, InkPen pen, float tolerance, gboolean has_widths,
       InkDrawing *drawing)
{
  InkLayer *layer = ink_drawing_add_layer (job, drawing, "lines", pen);

  if (!layer)
    return;
  ink_fit_curves (job, &strokes->set, strokes->is_corner, tolerance, &layer->strokes);
  for (gsize i = 0; has_widths && i < layer->strokes.paths.count; i++)
    {
      InkSpan line = strokes->set.lines.at[i];

      for (int k = 0; k < line.count; k++)
        layer->strokes.paths.at[i].width += strokes->weight.at[line.first + k] / (float)line.count;
    }
}

void
ink_strokes_trace (InkJob *job, const InkStrokes *strokes, InkPen pen, float tolerance,
                   InkDrawing *drawing)
{
  trace (job, strokes, pen, tolerance, FALSE, drawing);
}

void
ink_strokes_trace_widths (InkJob *job, const InkStrokes *strokes, InkPen pen, float tolerance,
                          InkDrawing *drawing)
{
  trace (job, strokes, pen, tolerance, TRUE, drawing);
}
