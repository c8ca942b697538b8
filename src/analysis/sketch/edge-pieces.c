/* Edges end where noise or a crossing breaks them, and run on around corners. Pieces do neither. */
#include "rulings.h"

#include "portable.h"

/* In points. */
#define SHORTEST_PIECE 6
#define JOINING_ROUNDS 4
/* A gap may be so wide, and a share of the shorter piece more; but never wider than the last. */
#define USUAL_GAP 4
#define GAP_SHARE 0.6f
#define WIDEST_GAP 30
/* A bend across a wider one would be a guess. */
#define WIDEST_BENT_GAP 8

typedef struct
{
  InkVec at, way;
  guint32 piece;
  gboolean is_last;
} End;

typedef struct
{
  const End *one, *other;
  float width;
} Gap;

static int
farthest_from_chord (const InkVec *point, int count)
{
  int farthest = count / 2;
  float most = 0;

  for (int i = 3; i < count - 3; i++)
    {
      float distance = ink_length (ink_from_segment (point[i], point[0], point[count - 1]));

      farthest = distance > most ? i : farthest;
      most = MAX (most, distance);
    }
  return farthest;
}

/* What fits no arc is halved, and its second half waits at the end of the list. */
static void
cut_edges (InkJob *job, InkEdgePieces *self, const InkPolylines *edges)
{
  InkPolylines copy = ink_polylines_copy (job, edges);

  self->points = copy.points;
  for (gsize k = 0; k < copy.lines.count && !ink_job_stopped (job); k++)
    for (InkSpan span = copy.lines.at[k]; span.count >= SHORTEST_PIECE;)
      {
        InkArc arc;

        if (ink_arc_fit (self->points.at + span.first, span.count, &arc))
          {
            (void)ink_list_push (job, &self->list, (InkEdgePiece){ span, arc });
            break;
          }

        int cut = farthest_from_chord (self->points.at + span.first, span.count);
        (void)ink_list_push (job, &copy.lines,
                             (InkSpan){ .first = span.first + cut, .count = span.count - cut });
        span.count = cut;
      }
  g_free (copy.lines.at);
}

static End
end_of (const InkEdgePieces *self, guint32 piece, gboolean is_last)
{
  const InkArc *arc = &self->list.at[piece].arc;
  InkVec at = ink_arc_point (arc, is_last ? arc->to : arc->from),
         before = ink_arc_point (arc, is_last ? arc->to - 1 : arc->from + 1);

  return (End){ at, ink_unit (ink_minus (at, before)), piece, is_last };
}

/* Few ends are level with each other that way, however long or tall the picture is. */
static float
along_diagonal (const End *end)
{
  return (end->at.x + end->at.y) / (float)G_SQRT2;
}

static int
by_diagonal (const void *one, const void *other)
{
  return (along_diagonal (one) > along_diagonal (other))
         - (along_diagonal (one) < along_diagonal (other));
}

static int
narrowest_first (const void *one, const void *other)
{
  const Gap *a = one, *b = other;

  return (a->width > b->width) - (a->width < b->width);
}

static gboolean
face_each_other (const InkEdgePieces *self, const End *one, const End *other)
{
  InkVec gap = ink_minus (other->at, one->at);

  if (fabsf (gap.y) > WIDEST_GAP || ink_dot (one->way, other->way) > -0.9f
      || one->piece == other->piece)
    return FALSE;

  int shorter = MIN (self->list.at[one->piece].span.count, self->list.at[other->piece].span.count);
  return ink_dot (gap, one->way) > -3
         && fabsf (ink_cross (gap, ink_minus (one->way, other->way))) / 2
                < 1.6f + 0.06f * ink_length (gap)
         && ink_length (gap) < MIN (USUAL_GAP + GAP_SHARE * (float)shorter, WIDEST_GAP);
}

/* The joined piece goes to the end of the list, and its parts are left without points. */
static void
try_to_join (InkJob *job, InkEdgePieces *self, const Gap *gap)
{
  InkSpan one = self->list.at[gap->one->piece].span, other = self->list.at[gap->other->piece].span;
  InkEdgePiece joined = { .span = { .first = self->points.count,
                                    .count = one.count + other.count } };

  if (!one.count || !other.count)
    return;
  for (int i = 0; i < one.count; i++)
    (void)ink_list_push (job, &self->points,
                         self->points.at[one.first + (gap->one->is_last ? i : one.count - 1 - i)]);
  for (int i = 0; i < other.count; i++)
    (void)ink_list_push (
        job, &self->points,
        self->points.at[other.first + (gap->other->is_last ? other.count - 1 - i : i)]);
  if (!ink_job_stopped (job)
      && ink_arc_fit (self->points.at + joined.span.first, joined.span.count, &joined.arc)
      && (joined.arc.is_straight || gap->width < WIDEST_BENT_GAP)
      && ink_list_push (job, &self->list, joined))
    self->list.at[gap->one->piece].span.count = self->list.at[gap->other->piece].span.count = 0;
  else
    self->points.count = joined.span.first;
}

static void
join_pieces (InkJob *job, InkEdgePieces *self)
{
  gsize count = 2 * self->list.count, kept = 0;
  g_autofree End *ends = ink_job_new (job, End, count);
  INK_LIST (Gap) gaps = { 0 };

  if (!count || ink_job_stopped (job))
    return;
  for (gsize i = 0; i < count; i++)
    ends[i] = end_of (self, (guint32)(i / 2), i % 2 != 0);
  ink_sort (ends, count, sizeof *ends, by_diagonal);
  for (const End *one = ends; one < ends + count; one++)
    for (const End *other = one + 1;
         other < ends + count && along_diagonal (other) < along_diagonal (one) + WIDEST_GAP;
         other++)
      if (face_each_other (self, one, other))
        (void)ink_list_push (job, &gaps, (Gap){ one, other, ink_distance (one->at, other->at) });
  if (gaps.count)
    ink_sort (gaps.at, gaps.count, sizeof *gaps.at, narrowest_first);
  for (gsize k = 0; k < gaps.count && !ink_job_stopped (job); k++)
    try_to_join (job, self, &gaps.at[k]);
  g_free (gaps.at);
  for (gsize k = 0; k < self->list.count; k++)
    if (self->list.at[k].span.count)
      self->list.at[kept++] = self->list.at[k];
  self->list.count = kept;
}

InkEdgePieces
ink_edge_pieces_find (InkJob *job, const InkPolylines *edges)
{
  InkEdgePieces self = { 0 };

  cut_edges (job, &self, edges);
  for (int round = 0; round < JOINING_ROUNDS; round++)
    join_pieces (job, &self);
  return self;
}
