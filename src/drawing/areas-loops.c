/* Joining borders into the loops around some labels. Neighbours get the very same curves. */
#include "areas.h"

#include "portable.h"

/* A border, walked so that they are on the right. */
typedef struct
{
  guint32 start, end;
  gsize border;
  gboolean is_reversed, is_used;
} Leg;

typedef INK_LIST (Leg) Legs;

static int
by_start (const void *one, const void *other)
{
  const Leg *a = one, *b = other;

  return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                              : (a->border > b->border) - (a->border < b->border);
}

/* As many legs leave a junction as come to it. */
static Leg *
leaving (const Legs *legs, guint32 junction)
{
  gsize low = 0;

  for (gsize high = legs->count; low < high;)
    if (legs->at[(low + high) / 2].start < junction)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  while (legs->at[low].is_used)
    low++;
  return &legs->at[low];
}

/* Its first anchor is the last one of the loop so far, if that began before `first`. */
static void
add_leg (InkJob *job, const InkCurves *curves, Leg *leg, gsize first, InkCurves *loops)
{
  InkSpan path = curves->paths.at[leg->border];

  leg->is_used = TRUE;
  for (int i = 0; i < path.count; i++)
    {
      InkAnchor anchor =
          curves->anchors.at[path.first + (leg->is_reversed ? path.count - 1 - i : i)];

      if (leg->is_reversed)
        anchor = (InkAnchor){ anchor.after, anchor.at, anchor.before };
      if (i == 0 && loops->anchors.count > first)
        loops->anchors.at[loops->anchors.count - 1].after = anchor.after;
      else
        (void)ink_list_push (job, &loops->anchors, anchor);
    }
}

void
ink_areas_add_loops (InkJob *job, const InkAreas *areas, guint64 labels, InkCurves *loops)
{
  Legs legs = { 0 };

  for (gsize i = 0; i < areas->borders.count; i++)
    {
      InkBorder border = areas->borders.at[i];
      gboolean has_right = border.right != INK_NO_AREA && labels >> border.right & 1,
               has_left = border.left != INK_NO_AREA && labels >> border.left & 1;

      if (has_right && !has_left)
        (void)ink_list_push (job, &legs, (Leg){ border.start, border.end, i, FALSE, FALSE });
      else if (has_left && !has_right)
        (void)ink_list_push (job, &legs, (Leg){ border.end, border.start, i, TRUE, FALSE });
    }
  if (legs.count)
    ink_sort (legs.at, legs.count, sizeof *legs.at, by_start);
  for (gsize i = 0; i < legs.count && !ink_job_stopped (job); i++)
    {
      gsize first = loops->anchors.count;
      Leg *leg = &legs.at[i];

      if (leg->is_used)
        continue;
      add_leg (job, &areas->curves, leg, first, loops);
      while (leg->end != legs.at[i].start)
        add_leg (job, &areas->curves, leg = leaving (&legs, leg->end), first, loops);
      if (!areas->curves.paths.at[leg->border].closed && loops->anchors.count > first + 1)
        loops->anchors.at[first].before = loops->anchors.at[--loops->anchors.count].before;
      ink_curves_end (job, loops, first, TRUE);
    }
  g_free (legs.at);
}
