#include "curves.h"

void
ink_curves_clear (InkCurves *curves)
{
  g_free (curves->anchors.at);
  g_free (curves->paths.at);
  *curves = (InkCurves){ 0 };
}

void
ink_curves_append (InkJob *job, InkCurves *curves, const InkCurves *more)
{
  gsize before = curves->anchors.count;

  for (gsize i = 0; i < more->anchors.count; i++)
    if (!ink_list_push (job, &curves->anchors, more->anchors.at[i]))
      return;
  for (gsize i = 0; i < more->paths.count; i++)
    {
      InkSpan path = more->paths.at[i];

      path.first += before;
      (void)ink_list_push (job, &curves->paths, path);
    }
}

void
ink_curves_add_corner (InkJob *job, InkCurves *curves, InkVec at)
{
  (void)ink_list_push (job, &curves->anchors, (InkAnchor){ at, at, at });
}

void
ink_curves_end (InkJob *job, InkCurves *curves, gsize first, gboolean closed)
{
  if (curves->anchors.count > first)
    (void)ink_list_push (job, &curves->paths,
                         (InkSpan){ first, (int)(curves->anchors.count - first), closed, 0 });
}

void
ink_curves_move (InkCurves *curves, InkVec by)
{
  for (gsize i = 0; i < curves->anchors.count; i++)
    {
      InkAnchor *anchor = &curves->anchors.at[i];

      *anchor = (InkAnchor){ ink_plus (anchor->before, by), ink_plus (anchor->at, by),
                             ink_plus (anchor->after, by) };
    }
}

void
ink_curves_scale (InkCurves *curves, float factor)
{
  for (gsize i = 0; i < curves->anchors.count; i++)
    {
      InkAnchor *anchor = &curves->anchors.at[i];

      *anchor = (InkAnchor){ ink_times (anchor->before, factor), ink_times (anchor->at, factor),
                             ink_times (anchor->after, factor) };
    }
}

void
ink_curves_side (const InkCurves *curves, InkSpan path, int side, InkVec curve[4])
{
  const InkAnchor *from = &curves->anchors.at[path.first + side],
                  *to = &curves->anchors.at[path.first + (side + 1) % path.count];

  curve[0] = from->at;
  curve[1] = from->after;
  curve[2] = to->before;
  curve[3] = to->at;
}

InkPolylines
ink_curves_flatten (InkJob *job, const InkCurves *curves, float tolerance)
{
  InkPolylines flat = { 0 };

  for (gsize i = 0; i < curves->paths.count && !ink_job_stopped (job); i++)
    {
      InkSpan path = curves->paths.at[i];
      gsize first = flat.points.count;
      InkVec c[4];

      for (int side = 0; side < ink_span_sides (path); side++)
        {
          ink_curves_side (curves, path, side, c);
          /* Wang's bound, from the control points' second differences. */
          float bend = MAX (ink_distance (ink_plus (c[0], c[2]), ink_times (c[1], 2)),
                            ink_distance (ink_plus (c[1], c[3]), ink_times (c[2], 2)));
          int steps = ink_curve_is_straight (c) ? 1 : 1 + (int)sqrtf (0.75f * bend / tolerance);

          for (int k = 0; k < steps; k++)
            (void)ink_list_push (job, &flat.points, ink_curve_at (c, (float)k / (float)steps));
        }
      if (!path.closed)
        (void)ink_list_push (job, &flat.points, curves->anchors.at[path.first + path.count - 1].at);
      ink_polylines_end (job, &flat, first, path.closed);
    }
  return flat;
}

typedef struct
{
  InkJob *job;
  InkCurves *kept;
  InkInsideFunc is_inside;
  gpointer data;
  gsize first;
  gboolean was_cut;
} Clip;

static void
keep_part (Clip *clip, const InkVec curve[4], float from, float to)
{
  InkCurves *kept = clip->kept;
  InkVec end = ink_curve_at (curve, to);

  if (kept->anchors.count == clip->first)
    ink_curves_add_corner (clip->job, kept, ink_curve_at (curve, from));
  if (ink_list_push (clip->job, &kept->anchors,
                     (InkAnchor){ ink_curve_blossom (curve, from, to, to), end, end })
      && kept->anchors.count > 1)
    kept->anchors.at[kept->anchors.count - 2].after = ink_curve_blossom (curve, from, from, to);
}

static void
clip_curve (Clip *clip, const InkVec curve[4])
{
  int steps = 1
              + (int)(2
                      * (ink_distance (curve[0], curve[1]) + ink_distance (curve[1], curve[2])
                         + ink_distance (curve[2], curve[3])));
  int entered = 0;

  for (int i = 0; i <= steps; i++)
    if (i == steps
        || !clip->is_inside (ink_curve_at (curve, ((float)i + 0.5f) / (float)steps), clip->data))
      {
        if (i > entered)
          keep_part (clip, curve, (float)entered / (float)steps, (float)i / (float)steps);
        if (i == steps)
          break;
        ink_curves_end (clip->job, clip->kept, clip->first, FALSE);
        clip->first = clip->kept->anchors.count;
        clip->was_cut = TRUE;
        entered = i + 1;
      }
}

void
ink_curves_clip (InkJob *job, InkCurves *curves, InkInsideFunc is_inside, gpointer data)
{
  InkCurves kept = { 0 };

  for (gsize i = 0; i < curves->paths.count && !ink_job_stopped (job); i++)
    {
      InkSpan path = curves->paths.at[i];
      Clip clip = { job, &kept, is_inside, data, kept.anchors.count, FALSE };
      gsize first_piece = kept.paths.count;
      InkVec curve[4];

      for (int side = 0; side < ink_span_sides (path); side++)
        {
          ink_curves_side (curves, path, side, curve);
          clip_curve (&clip, curve);
        }
      if (!ink_span_sides (path) && is_inside (curves->anchors.at[path.first].at, data))
        ink_curves_add_corner (job, &kept, curves->anchors.at[path.first].at);

      gboolean closed = path.closed && !clip.was_cut && kept.anchors.count > clip.first + 1;
      if (closed)
        kept.anchors.at[clip.first].before = kept.anchors.at[--kept.anchors.count].before;
      ink_curves_end (job, &kept, clip.first, closed);
      for (gsize k = first_piece; k < kept.paths.count; k++)
        kept.paths.at[k].width = path.width;
    }
  ink_curves_clear (curves);
  *curves = kept;
}
