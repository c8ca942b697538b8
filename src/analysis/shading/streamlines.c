/* Evenly spaced strokes along the form, after Jobard and Lefer (1997): each one starts at the right
 * distance beside an earlier one, and ends where it comes too close to another. Darker tones get
 * further coats across the first. */
#include "sheet.h"

#include "hash.h"
#include "portable.h"

#include <string.h>

#define CELLS_PER_WIDTH 2
#define STEP 0.5f
#define STEPS_PER_POINT 4
#define MAX_STEPS 56
#define SHORTEST_POINTS 3
/* As coverage of the spacing. */
#define ROOM_TO_START 0.72f
#define ROOM_TO_GO_ON 0.5f
/* The strokes leave gaps, so they start closer than their mean spacing. */
#define PACKING 0.99f
#define COATS 4

typedef struct
{
  const InkSheet *sheet;
  InkPolylines *lines;
  /* The share that earlier coats cover, the most that this one adds, and its turn from the form. */
  float covered, most;
  InkVec turn;
  guint8 *marks;
  int columns, rows;
} Coat;

/* Infinite where this coat has no work. */
static float
spacing_at (const Coat *self, InkVec at)
{
  float share = (ink_sheet_coverage (self->sheet, at) - self->covered) / (1 - self->covered);

  return share > INK_LEAST_COVERAGE && !ink_sheet_has_wall (self->sheet, at)
             ? PACKING / MIN (share, self->most)
             : INFINITY;
}

static InkVec
way_at (const Coat *self, InkVec at, InkVec before)
{
  InkVec cell = ink_times (at, self->sheet->cells),
         twice = ink_unit ((InkVec){ ink_grid_sample (&self->sheet->separation->form[0], cell),
                                     ink_grid_sample (&self->sheet->separation->form[1], cell) }),
         form = ink_unit (twice.x > 0 ? (InkVec){ 1 + twice.x, twice.y }
                                      : (InkVec){ twice.y, 1 - twice.x }),
         way = ink_turned (form, self->turn);

  return ink_times (way, ink_dot (way, before) < 0 ? -1 : 1);
}

static guint8 *
mark_at (const Coat *self, InkVec at)
{
  return self->marks
         + (gsize)CLAMP ((int)(CELLS_PER_WIDTH * at.y), 0, self->rows - 1) * self->columns
         + CLAMP ((int)(CELLS_PER_WIDTH * at.x), 0, self->columns - 1);
}

static gboolean
has_room (const Coat *self, InkVec at, InkVec way, float share)
{
  float room = share * spacing_at (self, at);

  for (int i = 0; isfinite (room) && 0.33f * (float)i <= room - 0.2f; i++)
    {
      InkVec aside = ink_times ((InkVec){ -way.y, way.x }, 0.33f * (float)i);

      if (*mark_at (self, ink_plus (at, aside)) || *mark_at (self, ink_minus (at, aside)))
        return FALSE;
    }
  return isfinite (room);
}

static void
try_stroke (const Coat *self, InkVec seed)
{
  InkVec path[2 * MAX_STEPS + 1], start = way_at (self, seed, (InkVec){ 1, 0 });
  InkPolylines *lines = self->lines;
  gsize first = lines->points.count;
  int end[2];

  if (!has_room (self, seed, start, ROOM_TO_START))
    return;
  path[MAX_STEPS] = seed;
  for (int side = 0; side < 2; side++)
    {
      int sign = side ? 1 : -1,
          steps =
              (int)(MAX_STEPS
                    * (0.35f
                       + 0.65f
                             * ink_random (self->sheet->seed + side, (guint32)lines->lines.count)));
      InkVec way = ink_times (start, (float)sign);

      for (end[side] = MAX_STEPS; steps-- > 0; end[side] += sign)
        {
          InkVec next = ink_plus (path[end[side]], ink_times (way, STEP)),
                 onward = way_at (self, next, way);

          if (ink_dot (onward, way) < 0.99f || !has_room (self, next, onward, ROOM_TO_GO_ON))
            break;
          path[end[side] + sign] = next;
          way = onward;
        }
    }
  if (end[1] - end[0] < (SHORTEST_POINTS - 1) * STEPS_PER_POINT)
    return;
  for (int i = end[0]; i <= end[1]; i++)
    {
      *mark_at (self, path[i]) =
          *mark_at (self, (InkVec){ path[i].x, path[MAX (i - 1, end[0])].y }) = TRUE;
      if ((i - end[0]) % STEPS_PER_POINT == 0 || i == end[1])
        (void)ink_list_push (self->sheet->job, &lines->points, path[i]);
    }
  ink_polylines_end (self->sheet->job, lines, first, FALSE);
}

static void
try_beside (const Coat *self, InkSpan stroke)
{
  for (int k = 0; k < 2 * stroke.count; k++)
    {
      InkVec at = self->lines->points.at[stroke.first + (k / 2 + stroke.count / 2) % stroke.count],
             way = way_at (self, at, (InkVec){ 1, 0 });
      float spacing = spacing_at (self, at);

      if (isfinite (spacing))
        try_stroke (
            self, ink_plus (at, ink_times ((InkVec){ -way.y, way.x }, k % 2 ? spacing : -spacing)));
    }
}

void
ink_sheet_flow (const InkSheet *sheet, InkPolylines *lines)
{
  static const float turns[COATS] = { 0, 0.6f, -0.6f, 1.4f },
                     most[COATS] = { 0.5f, 0.5f, 0.55f, 0.8f };
  Coat coat = { sheet, lines, .columns = (int)(CELLS_PER_WIDTH * sheet->size.x) + 1,
                .rows = (int)(CELLS_PER_WIDTH * sheet->size.y) + 1 };
  g_autofree guint8 *marks = coat.marks =
      ink_job_new (sheet->job, guint8, (gsize)coat.columns * coat.rows);

  for (int i = 0; marks && i < COATS; i++)
    {
      float turn = turns[i] + 0.25f * (float)(sheet->separation->pens - 1 - sheet->pen);
      gsize next = lines->lines.count;

      coat.turn = (InkVec){ ink_cos (turn), ink_sin (turn) };
      coat.most = most[i];
      memset (marks, 0, (gsize)coat.columns * coat.rows);
      for (int y = 0; (float)y < sheet->size.y && !ink_job_stopped (sheet->job); y += 3)
        for (int x = 0; (float)x < sheet->size.x; x += 3)
          for (try_stroke (&coat, (InkVec){ (float)x + 0.5f, (float)y + 0.5f });
               next < lines->lines.count; next++)
            try_beside (&coat, lines->lines.at[next]);
      coat.covered += (1 - coat.covered) * coat.most;
    }
}
