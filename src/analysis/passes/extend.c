#include "extend.h"

#include "fillets.h"
#include "tidy.h"

/* Enough to cross a rim. */
#define SHORTEST_REACH 6.0f
#define REACH_SHARE 0.3f
/* A wide fillet is lost farther from its corner. */
#define WIDE_REACH 1.5f
/* An end's way is taken between the pixels that lie so far back. */
#define NEAR_END 2
#define FAR_END 10

typedef struct
{
  InkVec at, way;
  guint8 weight;
  float reach;
  /* Where it is to go, and how far that is. */
  InkVec goal;
  float distance;
} End;

typedef INK_LIST (End) Ends;

static InkVec
middle_of (const InkLineMap *map, gssize index)
{
  gssize row = index / map->stride;

  return (InkVec){ (float)(index % map->stride) - 0.5f, (float)row - 0.5f };
}

/* For a pixel with one neighbour. Its reach is a share of its line's length. */
static End
end_at (const InkLineMap *flags, const InkLineMap *map, gssize first, float widest)
{
  gssize at = first, near = first, far = first;
  guint back = 0, onward;
  int length = 0;
  float fillet_width = MIN (widest, INK_NARROW_FILLET),
        share = map->weight[first] < INK_SILHOUETTE_BIT ? 0.6f : 0;

  while ((float)length * REACH_SHARE < SHORTEST_REACH + share * fillet_width
         && __builtin_popcount (onward = ink_line_map_links (map, at) & ~back) == 1)
    {
      at += ink_line_map_step (map, __builtin_ctz (onward));
      back = 1u << (__builtin_ctz (onward) + 4) % 8;
      fillet_width =
          flags->weight[at] & INK_IS_WIDE ? MIN (widest, INK_WIDEST_FILLET) : fillet_width;
      near = ++length == NEAR_END ? at : near;
      far = (float)length <= MAX (FAR_END, fillet_width / 4) ? at : far;
    }
  return (End){ .at = middle_of (map, first),
                .way = ink_unit (ink_minus (middle_of (map, near), middle_of (map, far))),
                .weight = map->weight[first],
                .reach = length < FAR_END
                             ? 0
                             : (float)length * REACH_SHARE
                                   * (fillet_width > INK_NARROW_FILLET ? WIDE_REACH : 1),
                .distance = INFINITY };
}

static guint8 *
pixel_at (const InkLineMap *map, InkVec at)
{
  return at.x >= 0 && at.y >= 0 && at.x < (float)map->width && at.y < (float)map->height
             ? map->weight + ink_framed_index (map->stride, (int)at.x, (int)at.y)
             : NULL;
}

static void
look_for_line (const InkLineMap *map, End *end, float reach)
{
  for (int k = 4; (float)k / 2 < reach && end->distance == INFINITY; k++)
    for (int side = -1; side <= 1; side++)
      {
        InkVec at = ink_plus (ink_plus (end->at, ink_times (end->way, (float)k / 2)),
                              ink_times ((InkVec){ -end->way.y, end->way.x }, 0.4f * (float)side));

        if (pixel_at (map, at) && *pixel_at (map, at))
          {
            end->goal = at;
            end->distance = (float)k / 2;
          }
      }
}

/* Where three fillets meet, their lines all stop short of the corner. */
static void
look_for_ends (const Ends *ends, gsize index, float reach)
{
  End *end = &ends->at[index];
  InkVec sum = { 0, 0 };
  float count = 0;
  gsize k = index;

  while (k > 0 && end->at.y - ends->at[k - 1].at.y < 2 * reach)
    k--;
  for (; k < ends->count && ends->at[k].at.y - end->at.y < 2 * reach; k++)
    {
      const End *other = &ends->at[k];
      InkVec gap = ink_minus (other->at, end->at);
      float sine = ink_cross (end->way, other->way), own = ink_cross (gap, other->way) / sine,
            others = ink_cross (gap, end->way) / sine;

      /* Ends that face each other meet half way. */
      if (fabsf (sine) < 0.35f)
        own = others =
            ink_dot (end->way, other->way) < 0 && fabsf (ink_cross (gap, end->way)) < 2.5f
                ? ink_dot (gap, end->way) / 2
                : NAN;
      if (k != index && MIN (own, others) > -2 && MAX (own, others) < MIN (reach, end->distance))
        {
          sum =
              ink_plus (sum, ink_lerp (ink_plus (end->at, ink_times (end->way, own)),
                                       ink_plus (other->at, ink_times (other->way, others)), 0.5f));
          count++;
        }
    }
  if (count > 0)
    {
      end->goal = ink_times (sum, 1 / count);
      end->distance = ink_distance (end->at, end->goal);
    }
}

void
ink_pass_map_extend (InkJob *job, const InkLineMap *flags, InkLineMap *map, float fillet_width)
{
  Ends ends = { 0 };

  INK_EACH_LINE_PIXEL (x, y, map)
    {
      End end = end_at (flags, map, ink_framed_index (map->stride, x, y), fillet_width);

      if (end.reach > 0)
        (void)ink_list_push (job, &ends, end);
    }
  for (gsize i = 0; i < ends.count && !ink_job_stopped (job); i++)
    {
      look_for_line (map, &ends.at[i], ends.at[i].reach);
      look_for_ends (&ends, i, ends.at[i].reach);
    }
  for (const End *end = ends.at; end && end < ends.at + ends.count; end++)
    for (int k = 0, steps = end->distance < INFINITY ? (int)(2 * end->distance) + 1 : -1;
         k <= steps; k++)
      {
        guint8 *pixel = pixel_at (map, ink_lerp (end->at, end->goal, (float)k / (float)steps));

        if (pixel && !*pixel)
          *pixel = end->weight;
      }
  g_free (ends.at);
}
