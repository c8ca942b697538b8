/* A picture as a few regions: the basins of its edges, merged where their borders are weak. */
#pragma once

#include "grid.h"

#define INK_MAX_ZONES 8

/* Row after row, as large as `edges`. */
typedef struct
{
  const InkGrid *edges;
  /* L*a*b*. */
  const InkColor *colors;
  /* Regions of different zones merge only if one of them is too small. */
  const guint8 *zones;
  /* May be NULL. Regions that hold cells of different owners do not merge either; 0 is nobody. */
  const guint8 *owners;
} InkTerrain;

typedef struct
{
  /* For each zone: how strong a border has to be, and how many cells a region has at least. */
  float weakest[INK_MAX_ZONES], smallest[INK_MAX_ZONES];
  /* What a difference of 1 between two regions' colours adds to their border's strength. */
  float for_color;
  /* A region that is narrower on average counts as too small. */
  float narrowest;
} InkMerging;

typedef struct
{
  guint32 *of_cell;
  /* Numbers are below this, but not all are used. */
  guint32 count;
} InkRegions;

/* `of_cell` is for g_free(). It means nothing if the job has stopped. */
InkRegions ink_regions_find (InkJob *job, InkTerrain terrain, const InkMerging *merging);
/* The same where `edges` is 0 but on thin walls, and borders run only there. It has no zones, and
 * its colours are at half the size. */
InkRegions ink_regions_behind_walls (InkJob *job, InkTerrain terrain, const InkMerging *merging);

typedef struct
{
  guint32 one, other;
  /* `strength` is a sum along it. */
  float length, strength, cost;
} InkRegionBorder;

typedef INK_LIST (InkRegionBorder) InkRegionBorders;

/* One for each pair of neighbours, with no cost. Its strength sums the grid's steps from `one` into
 * `other`, so that a pattern cancels out. Its `at` is for g_free(). */
InkRegionBorders ink_regions_steps (InkJob *job, const InkGrid *grid, const guint32 *of_cell);
/* The cheapest first. */
void ink_region_borders_sort (const InkRegionBorders *borders);
