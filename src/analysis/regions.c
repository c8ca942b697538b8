#include "regions.h"

#include "portable.h"

/* The threshold rises over so many rounds, so that the weakest borders go first. */
#define RISING_ROUNDS 14
#define MAX_ROUNDS 60
/* Until a region has so many times the least size, its borders count for less. */
#define GROWN 3.0f

typedef struct
{
  InkColor sum;
  float cells, perimeter;
  guint32 parent;
  guint8 zone, owner;
  /* The last rounds in which it changed, and in which its cheapest border came up. */
  int merged_in, chose_in;
} Region;

typedef struct
{
  InkJob *job;
  const InkMerging *merging;
  Region *regions;
  InkRegionBorders borders;
} Merger;

/* From the cell that each cell runs to, to its basin's number. Returns how many there are. */
static guint32
number_basins (guint32 *basin, guint32 size)
{
  guint32 count = 0;

  /* A number, unlike a cell, has its top bit set. */
  for (guint32 i = 0; i < size; i++)
    {
      guint32 end = i;

      while (basin[end] < size && basin[end] != end)
        end = basin[end];
      basin[end] = basin[end] == end ? 1u << 31 | count++ : basin[end];
      for (guint32 at = i, next; basin[at] < size; at = next)
        {
          next = basin[at];
          basin[at] = basin[end];
        }
    }
  for (guint32 i = 0; i < size; i++)
    basin[i] &= ~(1u << 31);
  return count;
}

/* Each cell runs down to its lowest neighbour of the same zone. Of equal ones, to the first. */
static guint32
find_basins (InkJob *job, InkTerrain terrain, guint32 *basin)
{
  const InkGrid *edges = terrain.edges;
  guint32 width = edges->width, size = (guint32)ink_grid_cells (job, edges);

  for (guint32 i = 0; i < size; i++)
    {
      guint32 x = i % width, around[4] = { i >= width ? i - width : i, i - (x > 0),
                                           i + (x + 1 < width), i + width < size ? i + width : i };

      basin[i] = i;
      for (int k = 0; k < 4; k++)
        if (terrain.zones[around[k]] == terrain.zones[i]
            && (edges->at[around[k]] < edges->at[basin[i]]
                || (edges->at[around[k]] == edges->at[basin[i]] && around[k] < basin[i])))
          basin[i] = around[k];
    }
  return number_basins (basin, size);
}

static guint32
first_in_room (guint32 *basin, guint32 cell)
{
  while (basin[cell] != cell)
    cell = basin[cell] = basin[basin[cell]];
  return cell;
}

/* Cells at 0 that touch are one basin. A wall's cell goes with one of those beside it, if any. */
static guint32
find_rooms (InkJob *job, const InkGrid *walls, guint32 *basin)
{
  guint32 width = walls->width, size = (guint32)ink_grid_cells (job, walls);

  for (guint32 i = 0; i < size; i++)
    {
      guint32 x = i % width, around[4] = { i - (x > 0), i >= width ? i - width : i,
                                           i + (x + 1 < width), i + width < size ? i + width : i };

      basin[i] = i;
      for (int k = 0; k < 4 && basin[i] == i; k++)
        if (walls->at[around[k]] == 0 && (k < 2 || walls->at[i] > 0))
          basin[i] = around[k];
      if (walls->at[i] == 0 && walls->at[around[1]] == 0)
        {
          guint32 own = first_in_room (basin, i), above = first_in_room (basin, around[1]);

          basin[MAX (own, above)] = MIN (own, above);
        }
    }
  return number_basins (basin, size);
}

static guint32
root_of (Region *regions, guint32 number)
{
  while (regions[number].parent != number)
    number = regions[number].parent = regions[regions[number].parent].parent;
  return number;
}

static int
by_regions (const void *one, const void *other)
{
  const InkRegionBorder *a = one, *b = other;

  return a->one != b->one ? (a->one > b->one) - (a->one < b->one)
                          : (a->other > b->other) - (a->other < b->other);
}

static int
by_cost (const void *one, const void *other)
{
  const InkRegionBorder *a = one, *b = other;

  return (a->cost > b->cost) - (a->cost < b->cost);
}

void
ink_region_borders_sort (const InkRegionBorders *borders)
{
  if (borders->count)
    ink_sort (borders->at, borders->count, sizeof *borders->at, by_cost);
}

/* Leaves one border for each pair of neighbours. */
static void
join_borders (InkRegionBorders *list)
{
  InkRegionBorder *borders = list->at;
  gsize count = list->count;

  list->count = 0;
  if (count)
    ink_sort (borders, count, sizeof *borders, by_regions);
  for (gsize i = 0; i < count; i++)
    if (list->count && !by_regions (&borders[list->count - 1], &borders[i]))
      {
        borders[list->count - 1].length += borders[i].length;
        borders[list->count - 1].strength += borders[i].strength;
      }
    else
      borders[list->count++] = borders[i];
}

static void
renumber_borders (Merger *self)
{
  InkRegionBorder *borders = self->borders.at;
  gsize count = 0;

  for (gsize i = 0; i < self->borders.count; i++)
    {
      guint32 one = root_of (self->regions, borders[i].one),
              other = root_of (self->regions, borders[i].other);

      if (one != other)
        borders[count++] = (InkRegionBorder){ MIN (one, other), MAX (one, other), borders[i].length,
                                              borders[i].strength, 0 };
    }
  self->borders.count = count;
  join_borders (&self->borders);
}

static void
measure_perimeters (const Merger *self)
{
  const InkRegionBorder *borders = self->borders.at;

  for (gsize i = 0; i < self->borders.count; i++)
    self->regions[borders[i].one].perimeter = self->regions[borders[i].other].perimeter = 0;
  for (gsize i = 0; i < self->borders.count; i++)
    {
      self->regions[borders[i].one].perimeter += borders[i].length;
      self->regions[borders[i].other].perimeter += borders[i].length;
    }
}

/* Below 1, it is too small or too narrow. */
static float
size_of (const Merger *self, const Region *region)
{
  float size = region->cells / self->merging->smallest[region->zone];

  if (self->merging->narrowest == 0)
    return size;

  float width = 2 * region->cells / region->perimeter / self->merging->narrowest;
  return MIN (size, width * width);
}

static gboolean
are_strangers (const Region *one, const Region *other)
{
  return one->owner && other->owner && one->owner != other->owner;
}

/* Below 1, the border is to go. */
static float
cost_of (const Merger *self, const InkRegionBorder *border)
{
  const Region *one = &self->regions[border->one], *other = &self->regions[border->other],
               *small = one->cells < other->cells ? one : other;
  float size = size_of (self, small),
        strength =
            (border->strength / border->length
             + self->merging->for_color
                   * sqrtf (ink_color_squared (one->sum / one->cells - other->sum / other->cells)))
            / self->merging->weakest[small->zone];

  if (one->zone != other->zone || are_strangers (one, other))
    return size >= 0.5f ? INFINITY
           : self->merging->narrowest == 0
               ? 0.995f
               : 0.999f - 0.005f / (1 + border->strength / border->length);
  strength *= sqrtf (MIN (size / GROWN, 1.0f));
  return size < 1 ? strength / (1 + strength) : strength;
}

/* Returns whether any went. A region that has changed waits, unless it only swallows a crumb. */
static gboolean
merge_round (Merger *self, int round)
{
  float threshold = MIN ((float)round / RISING_ROUNDS, 1.0f);
  gboolean has_merged = FALSE;

  renumber_borders (self);
  measure_perimeters (self);
  for (gsize i = 0; i < self->borders.count; i++)
    self->borders.at[i].cost = cost_of (self, &self->borders.at[i]);
  ink_region_borders_sort (&self->borders);
  for (gsize i = 0;
       i < self->borders.count && self->borders.at[i].cost < threshold * sqrtf (threshold); i++)
    {
      Region *large = &self->regions[self->borders.at[i].one],
             *small = &self->regions[self->borders.at[i].other];

      if (small->cells > large->cells)
        {
          small = large;
          large = &self->regions[self->borders.at[i].other];
        }
      /* A crumb whose likest neighbour is busy must not cross an edge to the next. */
      gboolean has_chosen = small->chose_in == round;

      small->chose_in = large->chose_in = round;
      if (has_chosen || large->parent != large - self->regions
          || (large->merged_in == round && small->cells > large->cells / 8)
          /* It may have got an owner in this round. */
          || (large->merged_in == round && are_strangers (large, small)))
        continue;
      large->owner = large->owner || large->zone != small->zone ? large->owner : small->owner;
      large->sum += small->sum;
      large->cells += small->cells;
      small->parent = large->parent;
      small->merged_in = large->merged_in = round;
      has_merged = TRUE;
    }
  return has_merged;
}

static InkRegionBorders
list_borders (InkJob *job, const InkGrid *grid, const guint32 *of_cell, gboolean wants_steps)
{
  InkRegionBorders borders = { 0 };
  gsize width = grid->width;

  INK_EACH_CELL (i, job, grid)
    for (int k = 0; k < 2; k++)
      {
        gsize before = k ? (i >= width ? i - width : i) : i - (i % width > 0),
              one = of_cell[i] < of_cell[before] ? i : before, other = i + before - one;

        if (of_cell[one] != of_cell[other])
          (void)ink_list_push (job, &borders,
                               (InkRegionBorder){ of_cell[one], of_cell[other], 1,
                                                  wants_steps
                                                      ? grid->at[other] - grid->at[one]
                                                      : MAX (grid->at[one], grid->at[other]),
                                                  0 });
      }
  return borders;
}

InkRegionBorders
ink_regions_steps (InkJob *job, const InkGrid *grid, const guint32 *of_cell)
{
  InkRegionBorders borders = list_borders (job, grid, of_cell, TRUE);

  join_borders (&borders);
  return borders;
}

/* `of_cell` is changed and returned. There is a colour for each `coarseness` cells each way. */
static InkRegions
merge_basins (InkJob *job, InkTerrain terrain, const InkMerging *merging, InkRegions basins,
              int coarseness)
{
  guint32 *basin = basins.of_cell;
  g_autofree Region *regions = ink_job_new (job, Region, basins.count);
  Merger self = { job, merging, regions, list_borders (job, terrain.edges, basin, FALSE) };
  int width = terrain.edges->width, color_width = (width + coarseness - 1) / coarseness;

  for (int y = 0; y < terrain.edges->height && !ink_job_stopped (job); y++)
    for (int x = 0; x < width; x++)
      {
        gsize i = (gsize)y * width + x;
        Region *region = &regions[basin[i]];

        region->sum += terrain.colors[y / coarseness * color_width + x / coarseness];
        region->cells++;
        region->parent = basin[i];
        region->zone = terrain.zones ? terrain.zones[i] : 0;
        region->owner = MAX (region->owner, terrain.owners ? terrain.owners[i] : 0);
      }
  for (int round = 1; round < MAX_ROUNDS && !ink_job_stopped (job)
                      && (merge_round (&self, round) || round < RISING_ROUNDS);
       round++)
    ;
  INK_EACH_CELL (i, job, terrain.edges)
    basin[i] = root_of (regions, basin[i]);
  g_free (self.borders.at);
  return basins;
}

InkRegions
ink_regions_find (InkJob *job, InkTerrain terrain, const InkMerging *merging)
{
  guint32 *basin = ink_job_new (job, guint32, ink_grid_cells (job, terrain.edges));

  return merge_basins (job, terrain, merging,
                       (InkRegions){ basin, find_basins (job, terrain, basin) }, 1);
}

InkRegions
ink_regions_behind_walls (InkJob *job, InkTerrain terrain, const InkMerging *merging)
{
  guint32 *basin = ink_job_new (job, guint32, ink_grid_cells (job, terrain.edges));

  return merge_basins (job, terrain, merging,
                       (InkRegions){ basin, find_rooms (job, terrain.edges, basin) }, 2);
}
