#include "tidy.h"

#include "lines/specks.h"
#include "lines/thinning.h"
#include "polyline.h"

#include <stdlib.h>

#define RIM 2
#define INLAND 2
/* A speck of a silhouette has no rim: it is part of some crease. */
#define SHORTEST_WITH_RIM 30
/* Enough to cross a rim. */
#define SHORTEST_REACH 6.0f
#define REACH_SHARE 0.3f
#define WIDEST_SLIT 2
/* An end's way is taken between the pixels that lie so far back. */
#define NEAR_END 2
#define FAR_END 10

static gboolean
is_on_rim (const InkLineMap *map, int x, int y)
{
  for (int v = MAX (y - RIM, 0); v <= MIN (y + RIM, map->height - 1); v++)
    for (int u = MAX (x - RIM, 0); u <= MIN (x + RIM, map->width - 1); u++)
      if (map->weight[ink_framed_index (map->stride, u, v)] >= INK_SILHOUETTE_BIT
          && abs (u - x) + abs (v - y) < 2 * RIM)
        return TRUE;
  return FALSE;
}

/* Whether a crease goes on from there, about straight, until it is well away from the rim. */
static gboolean
runs_inland (const InkLineMap *map, const InkLineMap *silhouettes, int x, int y)
{
  for (int way = 0; way < 8; way++)
    for (int step = 0, u = x, v = y, inland = 0; step < RIM + INLAND + 1; step++)
      {
        int turn = 0;
        guint8 next = 0;

        for (int k = 0; k < 3 && !(next && next < INK_SILHOUETTE_BIT); k++)
          {
            turn = (way + (k == 2 ? 7 : k)) % 8;
            next =
                map->weight[ink_framed_index (map->stride, u, v) + ink_line_map_step (map, turn)];
          }
        if (!next || next >= INK_SILHOUETTE_BIT)
          break;
        u += ink_around_x[turn];
        v += ink_around_y[turn];
        if ((inland += !is_on_rim (silhouettes, u, v)) == INLAND)
          return TRUE;
      }
  return FALSE;
}

static void
find_slit (InkJob *job, const InkLineMap *map, gssize at, gssize next, int room, InkIndices *slits)
{
  int gap = 0;

  while (gap <= WIDEST_SLIT && gap < room && !map->weight[at + (gap + 1) * next])
    gap++;
  for (int k = 1;
       gap <= WIDEST_SLIT && gap < room && k <= gap
       && MIN (map->weight[at], map->weight[at + (gap + 1) * next]) >= INK_SILHOUETTE_BIT;
       k++)
    {
      (void)ink_list_push (job, slits, (guint32)(at + k * next));
      (void)ink_list_push (job, slits, map->weight[at]);
    }
}

void
ink_pass_map_tidy (InkJob *job, const InkFoundLines *found, InkLineMap *map)
{
  /* First the pixels of rims; then those of slits, each followed by its weight. */
  InkIndices slits = { 0 };
  InkLineMap *silhouettes = ink_line_map_new (job, map->width, map->height);

  if (!silhouettes)
    return;
  INK_EACH_LINE_PIXEL (x, y, map)
    silhouettes->weight[ink_framed_index (map->stride, x, y)] =
        map->weight[ink_framed_index (map->stride, x, y)] & INK_SILHOUETTE_BIT;
  ink_line_map_drop_specks (job, silhouettes, SHORTEST_WITH_RIM);
  INK_EACH_LINE_PIXEL (x, y, map)
    {
      guint8 *at = map->weight + ink_framed_index (map->stride, x, y);
      gboolean is_step =
          found->normal_encoding && found->lines.flags->weight[at - map->weight] & INK_BY_DEPTH;

      if (*at < INK_SILHOUETTE_BIT && !is_step && is_on_rim (silhouettes, x, y)
          && !runs_inland (map, silhouettes, x, y))
        (void)ink_list_push (job, &slits, (guint32)(at - map->weight));
    }
  for (; slits.count; slits.count--)
    map->weight[slits.at[slits.count - 1]] = 0;
  ink_line_map_free (silhouettes);
  INK_EACH_LINE_PIXEL (x, y, map)
    {
      find_slit (job, map, ink_framed_index (map->stride, x, y), 1, map->width - 1 - x, &slits);
      find_slit (job, map, ink_framed_index (map->stride, x, y), map->stride, map->height - 1 - y,
                 &slits);
    }
  for (gsize i = 0; i + 1 < slits.count; i += 2)
    map->weight[slits.at[i]] = (guint8)slits.at[i + 1];
  g_free (slits.at);
  ink_line_map_fill_pinholes (map);
}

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
end_at (const InkLineMap *map, gssize first, float fillet_width)
{
  gssize at = first, near = first, far = first;
  guint back = 0, onward;
  int length = 0;
  float most = SHORTEST_REACH + (map->weight[first] < INK_SILHOUETTE_BIT ? 0.6f * fillet_width : 0);

  while ((float)length * REACH_SHARE < most
         && __builtin_popcount (onward = ink_line_map_links (map, at) & ~back) == 1)
    {
      at += ink_line_map_step (map, __builtin_ctz (onward));
      back = 1u << (__builtin_ctz (onward) + 4) % 8;
      near = ++length == NEAR_END ? at : near;
      far = length <= FAR_END ? at : far;
    }
  return (End){ .at = middle_of (map, first),
                .way = ink_unit (ink_minus (middle_of (map, near), middle_of (map, far))),
                .weight = map->weight[first],
                .reach = length < FAR_END ? 0 : (float)length * REACH_SHARE,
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
ink_pass_map_extend (InkJob *job, InkLineMap *map, float fillet_width)
{
  Ends ends = { 0 };

  INK_EACH_LINE_PIXEL (x, y, map)
    {
      End end = end_at (map, ink_framed_index (map->stride, x, y), fillet_width);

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
