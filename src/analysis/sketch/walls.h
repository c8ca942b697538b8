/* Lines that are laid one by one, and then run on until they meet, so that they part a page into
 * areas. Lengths are cells. */
#pragma once

#include "grid.h"

typedef struct
{
  /* Where it is, and where it would run on to. */
  InkVec at, way;
  gboolean has_met;
} InkWallEnd;

typedef struct
{
  /* As in an InkRuling. */
  float strength;
  gboolean is_firm;
  /* No later wall runs beside it within this. */
  float room;
  /* It is laid whole, even beside another. */
  gboolean insists;
} InkWallKind;

typedef struct
{
  /* Of `points`. From there it runs straight to its ends. */
  InkSpan span;
  InkWallEnd ends[2];
  InkWallKind kind;
} InkWall;

typedef struct
{
  InkJob *job;
  /* For each cell, 1 more than the number of the wall there; or 0. */
  InkGrid owners;
  /* For each cell, a bit for each direction in which a wall would double another. */
  guint8 *crowded;
  InkVecs points;
  INK_LIST (InkWall) list;
} InkWalls;

InkWalls ink_walls_new (InkJob *job, const InkGrid *like);
void ink_walls_clear (InkWalls *walls);

/* Lays the stretches of a line that double no wall, if they have `shortest` points. Those are
 * about a cell apart. */
void ink_walls_lay (InkWalls *walls, const InkVec *point, InkSpan line, InkWallKind kind,
                    int shortest);
/* Runs all ends on, the longer walls faster and farther. */
void ink_walls_extend (InkWalls *walls);
/* Sets `path` to a wall from end to end, with points at most a cell apart. Returns where its
 * `span` begins in that. */
gsize ink_wall_path (const InkWalls *walls, const InkWall *wall, InkVecs *path);
/* Adds such points from `from` on, and stops short of `to`. */
void ink_walls_add_straight (InkJob *job, InkVecs *path, InkVec from, InkVec to);

/* No later wall is laid there, unless it insists. */
static inline void
ink_walls_keep_off (const InkWalls *walls, gsize cell)
{
  walls->crowded[cell] = G_MAXUINT8;
}
