/* The core of the sheet is where a disc as wide as a bridge fits. Its pieces are tied by the
 * cheapest tree of straight bridges, and what no such disc reaches is cut away. */
#include "stencil.h"

#include "axis.h"
#include "grid-specks.h"
#include "portable.h"
#include "sites.h"

/* In cells. A narrower bridge would not survive tracing. */
#define NARROWEST 2.5f
/* In squares of a bridge's width: a smaller island goes, and a larger one gets two bridges. */
#define SMALLEST_ISLAND 1.6f
#define SHAKY_ISLAND 14.0f
/* Islands go if their bridges would have more than this share of their area. */
#define DEAREST_BRIDGE 0.4f
/* How much cheaper a bridge is that leaves a long island at its tip; and how much dearer each cell
 * of it that is to be spared. */
#define ALONG_FORM 0.4f
#define TRESPASS 12.0f

typedef struct
{
  InkMoments sums;
  InkAxis axis;
  /* Its area once it is grown back from the core. */
  float area;
  guint32 parent;
  /* Its bridges that do not hold others, and their indices joined by exclusive or. In the end that
   * is the one that it hangs on. */
  int bridges;
  gsize bridge;
  /* Its area and that of its bridge, with the islands that hang on it. */
  float load, span;
  /* From 1 up, outer islands later than inner ones. */
  int turn;
  gboolean is_dropped, is_steady;
} Island;

typedef struct
{
  guint32 ends[2];
  float cost;
  gboolean is_built;
} Bridge;

typedef struct
{
  InkJob *job;
  const InkGrid *cut;
  InkStencil stencil;
  /* For each cell: the nearest site; and, in the core, its island from 1 up. */
  guint32 *nearest, *island_at;
  INK_LIST (Island) islands;
  INK_LIST (Bridge) bridges;
} Tying;

static InkVec
place_of (const Tying *self, gsize cell)
{
  return ink_grid_middle (self->cut, cell);
}

static Island *
island_of (const Tying *self, guint32 cell)
{
  return &self->islands.at[self->island_at[cell] - 1];
}

/* The frame's core is the picture's rim, as the sheet goes on outside. */
static float
depth_in_picture (const InkGrid *grid, InkVec at)
{
  return MIN (MIN (at.x, (float)grid->width - at.x), MIN (at.y, (float)grid->height - at.y));
}

/* A cut cell's edge lies as far from its middle as its value says. */
static void
find_core (Tying *self)
{
  const InkGrid *cut = self->cut;
  float radius = self->stencil.width / 2;

  INK_EACH_CELL (i, self->job, cut)
    {
      cut->at[i] = MIN (cut->at[i],
                        depth_in_picture (cut, place_of (self, i)) - self->stencil.width - 0.25f);
      self->nearest[i] = cut->at[i] > 0 ? (guint32)i : INK_NO_SITE;
    }
  ink_find_nearest_sites (self->job, self->nearest, cut->width, cut->height);
  INK_EACH_CELL (i, self->job, cut)
    self->island_at[i] =
        cut->at[i] <= 0
                && (self->nearest[i] == INK_NO_SITE
                    || ink_distance (place_of (self, i), place_of (self, self->nearest[i]))
                               - MIN (cut->at[self->nearest[i]], 0.5f)
                           >= radius)
            ? G_MAXUINT32
            : 0;
}

/* Pieces that touch at a corner are one. `nearest` serves as the queue. */
static void
flood_island (Tying *self, guint32 start)
{
  int width = self->cut->width, height = self->cut->height;
  guint32 *queue = self->nearest, number = (guint32)self->islands.count + 1;
  Island island = { .parent = number - 1 };
  gsize count = 1;

  self->island_at[queue[0] = start] = number;
  for (gsize k = 0; k < count; k++)
    {
      int x = (int)(queue[k] % width), y = (int)(queue[k] / width);

      ink_moments_add (&island.sums, place_of (self, queue[k]));
      for (int v = MAX (y - 1, 0); v <= MIN (y + 1, height - 1); v++)
        for (int u = MAX (x - 1, 0); u <= MIN (x + 1, width - 1); u++)
          if (self->island_at[(gsize)v * width + u] == G_MAXUINT32)
            self->island_at[queue[count++] = (guint32)v * width + u] = number;
    }

  float radius = self->stencil.width / 2;
  island.axis = ink_moments_axis (island.sums);
  island.area = (float)count + 7 * radius * (sqrtf (island.axis.along) + sqrtf (island.axis.across))
                + (float)G_PI * radius * radius;
  island.is_dropped = number > 1 && island.area < SMALLEST_ISLAND * 4 * radius * radius;
  (void)ink_list_push (self->job, &self->islands, island);
}

static void
find_nearest_core (const Tying *self)
{
  INK_EACH_CELL (i, self->job, self->cut)
    self->nearest[i] =
        self->island_at[i] && !island_of (self, (guint32)i)->is_dropped ? (guint32)i : INK_NO_SITE;
  ink_find_nearest_sites (self->job, self->nearest, self->cut->width, self->cut->height);
}

static float
trespass (const Tying *self, InkVec from, InkVec to)
{
  const InkGrid *spared = self->stencil.spared;
  InkVec way = ink_unit (ink_minus (to, from)),
         aside = ink_times ((InkVec){ -way.y, way.x }, self->stencil.width / 2);
  int cells = 0;

  for (int step = 0, steps = (int)ink_distance (from, to); spared && step < steps; step += 2)
    for (int side = -1; side <= 1; side++)
      cells += spared->at[ink_grid_index (
                   spared, ink_times (ink_plus (ink_plus (from, ink_times (way, (float)step)),
                                                ink_times (aside, (float)side)),
                                      (float)spared->width / (float)self->cut->width))]
               > 0;
  return TRESPASS * (float)cells * 2 / 3;
}

static void
propose (Tying *self, guint32 one, guint32 other)
{
  if (self->island_at[one] == self->island_at[other])
    return;

  gboolean is_one_smaller =
      self->island_at[other] == 1
      || (self->island_at[one] != 1 && island_of (self, one)->area < island_of (self, other)->area);
  Bridge bridge = { .ends = { is_one_smaller ? one : other, is_one_smaller ? other : one } };
  InkVec from = place_of (self, bridge.ends[0]), to = place_of (self, bridge.ends[1]);
  InkAxis form = island_of (self, bridge.ends[0])->axis;
  float length = ink_distance (from, to),
        /* A round island is tied at its top and bottom, as an O is. */
      elongation = 1 - sqrtf ((form.across + 1) / (form.along + 1)),
        along = fabsf (ink_dot (ink_unit (ink_minus (to, from)),
                                elongation > 0.1f ? form.way : (InkVec){ 0, 1 })),
        /* Of bridges that are alike, the one in line with the island's middle. */
      askew = fabsf (ink_cross (ink_unit (ink_minus (to, from)), ink_minus (from, form.centre)))
              / (sqrtf (form.along) + 1);

  bridge.cost =
      length * (1 - ALONG_FORM * along * along * along + 0.05f * askew) + trespass (self, from, to);
  (void)ink_list_push (self->job, &self->bridges, bridge);
}

static int
by_cost (const void *one, const void *other)
{
  const Bridge *a = one, *b = other;

  return (a->cost > b->cost) - (a->cost < b->cost);
}

static Island *
root_of (const Tying *self, Island *island)
{
  while (island != &self->islands.at[island->parent])
    island = &self->islands.at[island->parent = self->islands.at[island->parent].parent];
  return island;
}

static float
length_of (const Tying *self, const Bridge *bridge)
{
  return ink_distance (place_of (self, bridge->ends[0]), place_of (self, bridge->ends[1]));
}

static void
count_bridge (const Tying *self, guint32 cell, gsize index, int change)
{
  island_of (self, cell)->bridges += change;
  island_of (self, cell)->bridge ^= index;
}

static void
build_tree (Tying *self)
{
  for (gsize i = 0; i < self->bridges.count; i++)
    {
      Bridge *bridge = &self->bridges.at[i];
      Island *one = root_of (self, island_of (self, bridge->ends[0])),
             *other = root_of (self, island_of (self, bridge->ends[1]));

      bridge->is_built = one != other;
      one->parent = other->parent;
      for (int k = 0; k < 2 && bridge->is_built; k++)
        count_bridge (self, bridge->ends[k], i, 1);
    }
}

/* From the tree's leaves to the frame. What is too far out for its size falls off. */
static void
weigh_islands (Tying *self)
{
  float width = self->stencil.width;
  int turn = 0;

  for (gsize k = 1; k < self->islands.count; k++)
    for (Island *island = &self->islands.at[k], *next;
         island != self->islands.at && island->bridges == 1 && !island->turn; island = next)
      {
        Bridge *bridge = &self->bridges.at[island->bridge];
        guint32 landing = bridge->ends[island_of (self, bridge->ends[0]) == island];

        next = island_of (self, landing);
        island->turn = ++turn;
        island->load += island->area;
        island->span += (length_of (self, bridge) - width) * width;
        island->is_dropped = island->span > DEAREST_BRIDGE * island->load;
        bridge->is_built = !island->is_dropped;
        if (island->is_dropped)
          island->load = island->span = 0;
        next->load += island->load;
        next->span += island->span;
        count_bridge (self, landing, island->bridge, -1);
      }
  self->islands.at->turn = turn + 1;
}

/* A large load would swing on one bridge. The second is on the island's other side. */
static void
steady_islands (Tying *self)
{
  float width = self->stencil.width;

  for (Bridge *bridge = self->bridges.at; bridge < self->bridges.at + self->bridges.count; bridge++)
    {
      int inner = island_of (self, bridge->ends[1])->turn < island_of (self, bridge->ends[0])->turn;
      Island *island = island_of (self, bridge->ends[inner]);

      if (bridge->is_built || island->is_steady || island->load < SHAKY_ISLAND * width * width
          || island_of (self, bridge->ends[!inner])->is_dropped)
        continue;

      const Bridge *first = &self->bridges.at[island->bridge];
      guint32 foot = first->ends[island_of (self, first->ends[0]) != island];
      bridge->is_built = island->is_steady =
          bridge->cost < 2 * first->cost + width
          && ink_dot (
                 ink_unit (ink_minus (place_of (self, foot), island->axis.centre)),
                 ink_unit (ink_minus (place_of (self, bridge->ends[inner]), island->axis.centre)))
                 < -0.7f;
    }
}

static void
cut_anew (const Tying *self)
{
  const InkGrid *cut = self->cut;
  float width = self->stencil.width,
        /* The core's cells have their middles up to one cell inside its edge. */
      reach = (self->stencil.keeps_corners ? 0.72f : 0.5f) * width + 1;

  /* For the stamps, the sheet is above 0. */
  INK_EACH_CELL (i, self->job, cut)
    cut->at[i] = MIN (-cut->at[i],
                      reach - ink_distance (place_of (self, i), place_of (self, self->nearest[i])));
  for (gsize i = 0; i < self->bridges.count && !ink_job_stopped (self->job); i++)
    if (self->bridges.at[i].is_built)
      ink_grid_stamp (cut, place_of (self, self->bridges.at[i].ends[0]),
                      place_of (self, self->bridges.at[i].ends[1]), width / 2, 1);
  INK_EACH_CELL (i, self->job, cut)
    cut->at[i] = -cut->at[i];
  /* What a core reaches across a thin cut is smaller than the frame. */
  ink_grid_drop_specks (self->job, cut, MIN (width * width / 2, 12.0f),
                        width * (float)(cut->width + cut->height), NULL);
}

void
ink_stencil_tie (InkJob *job, const InkGrid *cut, InkStencil stencil)
{
  gsize cells = ink_grid_cells (job, cut), width = cut->width;
  g_autofree guint32 *nearest = ink_job_new (job, guint32, cells),
                     *island_at = ink_job_new (job, guint32, cells);
  Tying self = { job, cut, stencil, .nearest = nearest, .island_at = island_at };

  self.stencil.width = MAX (stencil.width, NARROWEST);
  if (2 * self.stencil.width + 1 >= (float)MIN (cut->width, cut->height))
    {
      /* The frame leaves no room for a cut. */
      INK_EACH_CELL (i, job, cut)
        cut->at[i] = -1;
      return;
    }
  find_core (&self);
  /* The first island is the frame. */
  INK_EACH_CELL (i, job, cut)
    if (island_at[i] == G_MAXUINT32 && !ink_job_stopped (job))
      flood_island (&self, (guint32)i);
  find_nearest_core (&self);
  INK_EACH_CELL (i, job, cut)
    {
      propose (&self, nearest[i], nearest[i - (i % width > 0)]);
      propose (&self, nearest[i], nearest[i >= width ? i - width : i]);
    }
  if (self.bridges.count && !ink_job_stopped (job))
    {
      ink_sort (self.bridges.at, self.bridges.count, sizeof (Bridge), by_cost);
      build_tree (&self);
      weigh_islands (&self);
      steady_islands (&self);
      find_nearest_core (&self);
    }
  cut_anew (&self);
  g_free (self.islands.at);
  g_free (self.bridges.at);
}
