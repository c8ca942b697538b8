#include "drawing.h"

void
ink_drawing_clear (InkDrawing *drawing)
{
  g_free (drawing->anchors.at);
  g_free (drawing->strokes.at);
  g_free (drawing->faces.at);
  *drawing = (InkDrawing){ 0 };
}

void
ink_drawing_add_corner (InkJob *job, InkDrawing *drawing, InkVec at)
{
  (void)ink_list_push (job, &drawing->anchors, (InkAnchor){ at, at, at });
}

void
ink_drawing_end_stroke (InkJob *job, InkDrawing *drawing, gsize first, gboolean closed)
{
  if (drawing->anchors.count > first)
    (void)ink_list_push (job, &drawing->strokes,
                         (InkSpan){ first, (int)(drawing->anchors.count - first), closed });
}

void
ink_drawing_move (InkDrawing *drawing, InkVec by)
{
  for (gsize i = 0; i < drawing->anchors.count; i++)
    {
      InkAnchor *anchor = &drawing->anchors.at[i];

      *anchor = (InkAnchor){ ink_plus (anchor->before, by), ink_plus (anchor->at, by),
                             ink_plus (anchor->after, by) };
    }
  for (gsize i = 0; i < drawing->faces.count; i++)
    for (int k = 0; k < 3; k++)
      drawing->faces.at[i].corner[k] = ink_plus (drawing->faces.at[i].corner[k], by);
}

void
ink_drawing_curve (const InkDrawing *drawing, InkSpan stroke, int side, InkVec curve[4])
{
  const InkAnchor *from = &drawing->anchors.at[stroke.first + side],
                  *to = &drawing->anchors.at[stroke.first + (side + 1) % stroke.count];

  curve[0] = from->at;
  curve[1] = from->after;
  curve[2] = to->before;
  curve[3] = to->at;
}

/* De Casteljau's steps, each at its own t. The curve from a to b has the control points
 * (a, a, a), (a, a, b), (a, b, b) and (b, b, b). */
static InkVec
blossom (const InkVec curve[4], float r, float s, float t)
{
  InkVec a = ink_between (curve[0], curve[1], r), b = ink_between (curve[1], curve[2], r),
         c = ink_between (curve[2], curve[3], r);

  return ink_between (ink_between (a, b, s), ink_between (b, c, s), t);
}

InkVec
ink_curve_at (const InkVec curve[4], float t)
{
  return blossom (curve, t, t, t);
}

typedef struct
{
  InkJob *job;
  InkDrawing *kept;
  InkInsideFunc is_inside;
  gpointer data;
  gsize first;
  gboolean was_cut;
} Clip;

static void
keep_part (Clip *clip, const InkVec curve[4], float from, float to)
{
  InkDrawing *kept = clip->kept;
  InkVec end = ink_curve_at (curve, to);

  if (kept->anchors.count == clip->first)
    ink_drawing_add_corner (clip->job, kept, ink_curve_at (curve, from));
  if (ink_list_push (clip->job, &kept->anchors,
                     (InkAnchor){ blossom (curve, from, to, to), end, end })
      && kept->anchors.count > 1)
    kept->anchors.at[kept->anchors.count - 2].after = blossom (curve, from, from, to);
}

static void
clip_curve (Clip *clip, const InkVec curve[4])
{
  int steps = 1
              + (int)(2
                      * (ink_apart (curve[0], curve[1]) + ink_apart (curve[1], curve[2])
                         + ink_apart (curve[2], curve[3])));
  int entered = 0;

  for (int i = 0; i <= steps; i++)
    if (i == steps
        || !clip->is_inside (ink_curve_at (curve, ((float)i + 0.5f) / (float)steps), clip->data))
      {
        if (i > entered)
          keep_part (clip, curve, (float)entered / (float)steps, (float)i / (float)steps);
        if (i == steps)
          break;
        ink_drawing_end_stroke (clip->job, clip->kept, clip->first, FALSE);
        clip->first = clip->kept->anchors.count;
        clip->was_cut = TRUE;
        entered = i + 1;
      }
}

void
ink_drawing_clip (InkJob *job, InkDrawing *drawing, InkInsideFunc is_inside, gpointer data)
{
  InkDrawing kept = { 0 };
  gsize faces = 0;

  for (gsize i = 0; i < drawing->strokes.count && !ink_job_stopped (job); i++)
    {
      InkSpan stroke = drawing->strokes.at[i];
      Clip clip = { job, &kept, is_inside, data, kept.anchors.count, FALSE };
      InkVec curve[4];

      for (int side = 0; side < ink_span_sides (stroke); side++)
        {
          ink_drawing_curve (drawing, stroke, side, curve);
          clip_curve (&clip, curve);
        }
      gboolean closed = stroke.closed && !clip.was_cut && kept.anchors.count > clip.first + 1;
      if (closed)
        kept.anchors.at[clip.first].before = kept.anchors.at[--kept.anchors.count].before;
      ink_drawing_end_stroke (job, &kept, clip.first, closed);
    }
  for (gsize i = 0; i < drawing->faces.count; i++)
    {
      const InkVec *corner = drawing->faces.at[i].corner;

      if (is_inside (ink_times (ink_plus (ink_plus (corner[0], corner[1]), corner[2]), 1 / 3.0f),
                     data))
        drawing->faces.at[faces++] = drawing->faces.at[i];
    }
  drawing->faces.count = faces;
  g_free (drawing->anchors.at);
  g_free (drawing->strokes.at);
  drawing->anchors = kept.anchors;
  drawing->strokes = kept.strokes;
}
