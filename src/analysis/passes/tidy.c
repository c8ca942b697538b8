#include "tidy.h"

#include "lines/specks.h"
#include "lines/thinning.h"
#include "polyline.h"

#include <stdlib.h>

#define RIM 2
#define INLAND 2
/* A speck of a silhouette has no rim: it is part of some crease. */
#define SHORTEST_WITH_RIM 30
#define WIDEST_SLIT 2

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
  InkIndices rims = { 0 };
  /* Each pixel is followed by its weight. */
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
        (void)ink_list_push (job, &rims, (guint32)(at - map->weight));
    }
  for (gsize i = 0; i < rims.count; i++)
    map->weight[rims.at[i]] = 0;
  g_free (rims.at);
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
