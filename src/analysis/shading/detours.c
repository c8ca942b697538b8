/* A single line has to get to the eyes and the mouth. It goes there as a draughtsman's would: along
 * the ink that is there, the jaw, and the sides of the nose. */
#include "sheet.h"

#include "corners.h"
#include "subject/faces.h"

/* The map has so many cells a side, and shows so many times the face. */
#define SIDE 72
#define VIEW 1.5f
#define SWEEPS 6
/* In pen widths. A shorter way over bare skin is not seen. */
#define LONGEST_CROSSING 7
/* The share from which a place is not bare, and what a step costs more on one that is. */
#define INKED 0.2f
#define FOR_BARE 40

typedef struct
{
  const InkSheet *sheet;
  /* In pen widths. */
  InkVec corner;
  float cell;
  InkGrid toll, cost;
} Map;

static float
pixels_per_width (const InkSheet *sheet)
{
  return sheet->cells * sheet->separation->scale;
}

static float
bareness (const InkSheet *sheet, InkVec at)
{
  return ink_faces_at (sheet->faces, &sheet->faces->ovals, ink_times (at, pixels_per_width (sheet)))
         * ink_ramp (ink_sheet_coverage (sheet, at), INKED, 0);
}

static gboolean
crosses_skin (const InkSheet *sheet, InkVec from, InkVec to)
{
  float bare = 0;

  for (int i = 0, steps = (int)ink_distance (from, to); i < steps && steps > LONGEST_CROSSING; i++)
    bare += bareness (sheet, ink_lerp (from, to, (float)i / (float)steps));
  return bare > LONGEST_CROSSING;
}

static InkVec
on_map (const Map *self, InkVec at)
{
  return ink_times (ink_minus (at, self->corner), 1 / self->cell);
}

static InkVec
on_sheet (const Map *self, gsize cell)
{
  InkVec at = ink_plus (self->corner, ink_times (ink_grid_middle (&self->toll, cell), self->cell));

  return (InkVec){ CLAMP (at.x, 0.0f, self->sheet->size.x),
                   CLAMP (at.y, 0.0f, self->sheet->size.y) };
}

static void
set_tolls (const Map *self, const InkFace *face)
{
  /* By landmarks: each side of the nose from the brow, the folds from there to the mouth's corners
   * and on to the jaw, and the temples. */
  static const guint16 ways[][6] = {
    { 55, 193, 122, 174, 198, 49 }, { 285, 417, 351, 399, 420, 279 },
    { 49, 129, 203, 206, 216, 61 }, { 279, 358, 423, 426, 436, 291 },
    { 33, 130, 226, 124, 70, 21 },  { 263, 359, 446, 353, 300, 251 },
    { 93, 132, 58, 136, 149, 152 }, { 323, 361, 288, 365, 378, 152 },
  };
  float per_pixel = 1 / pixels_per_width (self->sheet);

  for (gsize k = 0; k < G_N_ELEMENTS (ways); k++)
    for (gsize i = 0; i + 1 < G_N_ELEMENTS (ways[k]); i++)
      ink_grid_stamp (&self->toll, on_map (self, ink_times (face->points[ways[k][i]], per_pixel)),
                      on_map (self, ink_times (face->points[ways[k][i + 1]], per_pixel)), 0.75f, 0);
  INK_EACH_CELL (i, self->sheet->job, &self->toll)
    self->toll.at[i] =
        1 + (self->toll.at[i] > 0 ? 3 : FOR_BARE) * bareness (self->sheet, on_sheet (self, i));
}

/* The neighbour through which the goal is cheapest to reach. */
static gsize
cheapest_step (const Map *self, gsize cell, float *cost)
{
  int x = (int)(cell % SIDE), y = (int)(cell / SIDE);
  gsize best = cell;

  *cost = INFINITY;
  for (int v = MAX (y - 1, 0); v <= MIN (y + 1, SIDE - 1); v++)
    for (int u = MAX (x - 1, 0); u <= MIN (x + 1, SIDE - 1); u++)
      {
        gsize other = (gsize)v * SIDE + u;
        float through = self->cost.at[other] + self->toll.at[cell] * (u != x && v != y ? 1.41f : 1);

        best = other != cell && through < *cost ? other : best;
        *cost = other != cell ? MIN (*cost, through) : *cost;
      }
  return best;
}

static void
spread_costs (const Map *self, gsize goal)
{
  INK_EACH_CELL (i, self->sheet->job, &self->cost)
    self->cost.at[i] = i == goal ? 0 : INFINITY;
  for (int sweep = 0; sweep < SWEEPS; sweep++)
    INK_EACH_CELL (i, self->sheet->job, &self->cost)
      {
        gsize cell = sweep % 2 ? SIDE * SIDE - 1 - i : i;

        if (cell != goal)
          cheapest_step (self, cell, &self->cost.at[cell]);
      }
}

void
ink_sheet_detour (const InkSheet *sheet, InkVec from, InkVec to, InkVecs *points)
{
  if (!sheet->faces || !crosses_skin (sheet, from, to))
    return;

  InkJob *job = sheet->job;
  float per_pixel = 1 / pixels_per_width (sheet), cost;
  const InkFace *face =
      ink_nearest_face (sheet->faces, ink_times (ink_lerp (from, to, 0.5f), 1 / per_pixel));
  float side = VIEW * face->size * per_pixel;
  g_auto (InkGrid) toll = ink_grid_new (job, SIDE, SIDE), costs = ink_grid_like (job, &toll);
  g_autofree InkVec *spare = ink_job_new (job, InkVec, (gsize)SIDE * SIDE);
  g_autofree guint8 *is_corner = ink_job_new (job, guint8, (gsize)SIDE * SIDE);
  Map map = { sheet,
              ink_minus (ink_times (face->centre, per_pixel), (InkVec){ side / 2, side / 2 }),
              side / SIDE, toll, costs };
  gsize first = points->count, goal = ink_grid_index (&toll, on_map (&map, to));

  if (ink_job_stopped (job))
    return;
  set_tolls (&map, face);
  spread_costs (&map, goal);
  for (gsize cell = ink_grid_index (&toll, on_map (&map, from));
       cell != goal && !ink_job_stopped (job); cell = cheapest_step (&map, cell, &cost))
    (void)ink_list_push (job, points, on_sheet (&map, cell));

  int count = (int)(points->count - first);
  if (count < 3 || ink_job_stopped (job))
    return;
  is_corner[0] = is_corner[count - 1] = TRUE;
  ink_line_smooth (points->at + first, (InkSpan){ .count = count }, is_corner, 8, spare);
}
