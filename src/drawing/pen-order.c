#include "pen-order.h"

#include "bins.h"
#include "nearest.h"
#include "portable.h"
#include "tour.h"

#define FLATNESS 0.2f
#define MEETING 0.01f

typedef struct
{
  int stroke;
  gboolean is_reversed;
  double turn, size;
  InkRect box;
} Visit;

static InkVec
end_point (const InkCurves *curves, int end)
{
  InkSpan stroke = curves->paths.at[end / 2];

  return curves->anchors.at[stroke.first + (end % 2 && !stroke.closed ? stroke.count - 1 : 0)].at;
}

static int
by_size (const void *one, const void *other)
{
  const Visit *a = one, *b = other;

  return a->size != b->size ? (a->size > b->size) - (a->size < b->size) : a->stroke - b->stroke;
}

static int
by_turn (const void *one, const void *other)
{
  const Visit *a = one, *b = other;

  return a->turn != b->turn ? (a->turn > b->turn) - (a->turn < b->turn) : by_size (a, b);
}

typedef struct
{
  const InkPolylines *flat;
  Visit *visits, *outer;
} Nesting;

static InkRect
corner_of (int index, gconstpointer data)
{
  InkRect box = ((const Nesting *)data)->visits[index].box;

  return (InkRect){ box.x, box.y, 1, 1 };
}

static gboolean
surrounds (const InkPolylines *flat, InkSpan loop, InkVec at)
{
  const InkVec *point = flat->points.at + loop.first;
  gboolean is_inside = FALSE;

  for (int i = 0, k = loop.count - 1; i < loop.count; k = i++)
    if ((point[i].y > at.y) != (point[k].y > at.y))
      is_inside ^=
          at.x < point[i].x
                     + (at.y - point[i].y) * (point[k].x - point[i].x) / (point[k].y - point[i].y);
  return is_inside;
}

static void
wait_for_inner (InkRect part, const int *indices, int count, gpointer data)
{
  const Nesting *self = data;

  for (int i = count; i-- > 0;)
    {
      const Visit *inner = &self->visits[indices[i]];
      InkSpan line = self->flat->lines.at[inner->stroke];

      if (inner < self->outer && inner->turn > self->outer->turn
          && surrounds (self->flat, self->flat->lines.at[self->outer->stroke],
                        self->flat->points.at[line.first + line.count / 2]))
        self->outer->turn = inner->turn;
    }
}

static void
put_inner_first (InkJob *job, const InkCurves *curves, Visit *visits, int count)
{
  g_auto (InkPolylines) flat = ink_curves_flatten (job, curves, FLATNESS);
  Nesting nesting = { &flat, visits, NULL };

  if (ink_job_stopped (job))
    return;
  for (int i = 0; i < count; i++)
    {
      InkSpan line = flat.lines.at[visits[i].stroke];

      visits[i].box = ink_polylines_box (
          &(InkPolylines){ .points = { flat.points.at + line.first, line.count, 0 } }, 1);
      visits[i].size = (double)visits[i].box.width * visits[i].box.height;
    }
  ink_sort (visits, count, sizeof *visits, by_size);

  InkRect area = ink_polylines_box (&flat, 1);
  g_auto (InkBins) bins =
      ink_bins_new (job, area, 1 + (int)sqrt (4.0 * area.width * area.height / count), count,
                    corner_of, &nesting);
  for (nesting.outer = visits; nesting.outer < visits + count && !ink_job_stopped (job);
       nesting.outer++)
    if (curves->paths.at[nesting.outer->stroke].closed)
      ink_bins_visit (&bins, nesting.outer->box, wait_for_inner, &nesting);
  ink_sort (visits, count, sizeof *visits, by_turn);
}

static void
append (InkJob *job, InkCurves *ordered, const InkCurves *curves, Visit visit)
{
  InkSpan stroke = curves->paths.at[visit.stroke],
          *last = ordered->paths.count ? &ordered->paths.at[ordered->paths.count - 1] : NULL;
  gboolean joins = last && !last->closed && !stroke.closed && last->width == stroke.width
                   && ink_distance (ordered->anchors.at[ordered->anchors.count - 1].at,
                                    end_point (curves, 2 * visit.stroke + visit.is_reversed))
                          < MEETING;
  gsize first = ordered->anchors.count;

  for (int i = 0; i < stroke.count; i++)
    {
      InkAnchor anchor =
          curves->anchors.at[stroke.first + (visit.is_reversed ? stroke.count - 1 - i : i)];

      anchor = visit.is_reversed ? (InkAnchor){ anchor.after, anchor.at, anchor.before } : anchor;
      if (joins && i == 0)
        ordered->anchors.at[first - 1].after = ink_distance (anchor.at, anchor.after) > 0
                                                   ? anchor.after
                                                   : ordered->anchors.at[first - 1].at;
      else
        (void)ink_list_push (job, &ordered->anchors, anchor);
    }
  stroke.first = first;
  if (joins)
    last->count += stroke.count - 1;
  else
    (void)ink_list_push (job, &ordered->paths, stroke);
}

static void
order_strokes (InkJob *job, InkCurves *curves)
{
  int count = (int)curves->paths.count;
  g_autofree InkVec *ends = ink_job_new (job, InkVec, 2 * (gsize)count);
  g_autofree Visit *visits = ink_job_new (job, Visit, count);
  InkCurves ordered = { 0 };
  gboolean has_loops = FALSE;

  for (int end = 0; ends && end < 2 * count; end++)
    ends[end] = end_point (curves, end);

  g_autofree int *order = ink_tour_new (job, ends, count);
  if (ink_job_stopped (job))
    return;
  for (int i = 0; i < count; i++)
    {
      int end = order[2 * (gsize)i];
      gboolean is_closed = curves->paths.at[end / 2].closed;

      visits[i] = (Visit){ .stroke = end / 2, .is_reversed = end % 2 && !is_closed, .turn = i };
      has_loops |= is_closed;
    }
  if (has_loops)
    put_inner_first (job, curves, visits, count);
  for (int i = 0; i < count && !ink_job_stopped (job); i++)
    append (job, &ordered, curves, visits[i]);
  ink_curves_clear (curves);
  *curves = ordered;
}

void
ink_drawing_order (InkJob *job, InkDrawing *drawing)
{
  for (gsize i = 0; i < drawing->count; i++)
    order_strokes (job, &drawing->at[i].strokes);
}

InkEffort
ink_drawing_effort (InkJob *job, const InkDrawing *drawing)
{
  InkEffort effort = { 0 };

  for (const InkLayer *layer = drawing->at; layer < drawing->at + drawing->count; layer++)
    {
      g_auto (InkPolylines) flat = ink_curves_flatten (job, &layer->strokes, FLATNESS);

      for (gsize i = 0; layer->pen.width > 0 && !layer->is_for_print && i < flat.lines.count; i++)
        {
          InkSpan line = flat.lines.at[i];

          effort.strokes++;
          for (int k = 0; k < ink_span_sides (line); k++)
            effort.drawn += ink_distance (flat.points.at[line.first + k],
                                          flat.points.at[line.first + (k + 1) % line.count]);
          if (i)
            effort.travel += ink_distance (end_point (&layer->strokes, 2 * (int)i - 1),
                                           end_point (&layer->strokes, 2 * (int)i));
        }
    }
  return effort;
}
