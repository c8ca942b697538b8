/* Weighted Voronoi stipples, after Secord (2002), and a tour through them. */
#include "sheet.h"

#include "hash.h"
#include "lifts.h"
#include "mesh.h"
#include "portable.h"
#include "tour.h"

/* No cell of this size needs more than one point. */
#define CELL 0.7f
#define RELAXATIONS 5
/* Mesh coordinates in a pen's width. */
#define UNIT 64.0f
#define FRAME_CORNERS 4

/* The points in a square of the pen's width that cover so much of it. */
typedef float (*Density) (float share);

/* Dots begin to overlap where they cover about two thirds. */
static float
density_of_dots (float share)
{
  float crowding = MAX (share - 0.62f, 0.0f);

  return (share + 2.1f * crowding * crowding) * 4 / (float)G_PI;
}

/* A tour through n even points in an area A is about 1.1 √(nA) long, and overlaps in the darks. */
static float
density_of_tour (float share)
{
  float length = 1.1f * share + 0.15f * ink_pow (share, 10);

  return length * length / (1.08f * 1.08f);
}

/* Floyd and Steinberg's error diffusion gives each part its number of points. */
static void
scatter (const InkSheet *sheet, Density density, InkPoints *points)
{
  int columns = (int)(sheet->size.x / CELL) + 1, rows = (int)(sheet->size.y / CELL) + 1;
  g_autofree float *errors = ink_job_new (sheet->job, float, 2 * ((gsize)columns + 2));

  for (int y = 0; errors && y < rows && !ink_job_stopped (sheet->job); y++)
    {
      float *here = errors + 1 + (y % 2 ? columns + 2 : 0),
            *below = errors + 1 + (y % 2 ? 0 : columns + 2);

      for (int i = 0, sign = y % 2 ? -1 : 1; i < columns; i++)
        {
          int x = y % 2 ? columns - 1 - i : i;
          guint32 seed = ink_hash (sheet->seed, y);
          InkVec at = { ((float)x + 0.5f) * CELL, ((float)y + 0.5f) * CELL };
          float wanted = density (ink_sheet_coverage (sheet, at)) * CELL * CELL,
                error = here[x] + wanted;

          /* A low threshold where few are wanted keeps the first of them from coming late. */
          if (wanted > 0
              && error > MIN (0.5f, 0.05f + 2 * wanted) * (0.7f + 0.6f * ink_random (seed, x)))
            error -= (float)ink_list_push (
                sheet->job, points,
                (InkPoint){ (int)(UNIT * (at.x + 0.3f * (ink_random (seed + 1, x) - 0.5f))),
                            (int)(UNIT * (at.y + 0.3f * (ink_random (seed + 2, x) - 0.5f))) });
          here[x] = 0;
          here[x + sign] += error * 7 / 16;
          below[x - sign] += error * 3 / 16;
          below[x] += error * 5 / 16;
          below[x + sign] += error / 16;
        }
    }
}

static InkVec
in_widths (InkPoint point)
{
  return (InkVec){ (float)point.x / UNIT, (float)point.y / UNIT };
}

/* From an edge's start to its triangle's circumcentre. */
static InkVec
to_cell_corner (const InkMesh *mesh, int edge)
{
  InkVec a = in_widths (ink_mesh_start (mesh, edge)),
         b = ink_minus (in_widths (ink_mesh_end (mesh, edge)), a),
         c = ink_minus (in_widths (ink_mesh_apex (mesh, edge)), a);

  return ink_times ((InkVec){ c.y * ink_dot (b, b) - b.y * ink_dot (c, c),
                              b.x * ink_dot (c, c) - c.x * ink_dot (b, b) },
                    0.5f / MAX (ink_cross (b, c), 1e-5f));
}

typedef struct
{
  const InkSheet *sheet;
  Density density;
  const InkMesh *mesh;
  InkPoint *moved;
} Relaxing;

/* Lloyd's step. With the square of the density for a weight, that density stays. */
static InkPoint
centroid (const Relaxing *self, int vertex)
{
  const InkMesh *mesh = self->mesh;
  InkVec at = in_widths (mesh->point[vertex]), sum = { 0, 0 };
  float total = 0, reach = 1
                           / sqrtf (self->density (
                               MAX (ink_sheet_coverage (self->sheet, at), INK_LEAST_COVERAGE)));

  INK_EACH_SPOKE (spoke, mesh, vertex)
    {
      InkVec one = to_cell_corner (mesh, spoke),
             other = to_cell_corner (mesh, mesh->twin[ink_previous (spoke)]);

      one = ink_times (one, MIN (reach / ink_length (one), 1.0f));
      other = ink_times (other, MIN (reach / ink_length (other), 1.0f));

      InkVec middle = ink_times (ink_plus (one, other), 1 / 3.0f);
      float density = self->density (ink_sheet_coverage (self->sheet, ink_plus (at, middle))),
            weight = fabsf (ink_cross (one, other)) * density * density;
      sum = ink_plus (sum, ink_times (middle, weight));
      total += weight;
    }
  at = ink_plus (at, ink_times (sum, 1.4f / (total + 1e-12f)));
  return (InkPoint){ (int)(UNIT * CLAMP (at.x, 0.0f, self->sheet->size.x)),
                     (int)(UNIT * CLAMP (at.y, 0.0f, self->sheet->size.y)) };
}

static void
relax_some (int task, InkScratch *scratch, gpointer data)
{
  const Relaxing *self = data;

  for (int i = 1024 * task; i < MIN (1024 * (task + 1), self->mesh->vertices - FRAME_CORNERS); i++)
    self->moved[i] = centroid (self, i + FRAME_CORNERS);
}

static InkPoints
place (const InkSheet *sheet, Density density)
{
  int edge = (int)(4 * UNIT), right = (int)(UNIT * sheet->size.x) + edge,
      bottom = (int)(UNIT * sheet->size.y) + edge;
  const InkPoint frame[FRAME_CORNERS] = {
    { -edge, -edge }, { right, -edge }, { right, bottom }, { -edge, bottom }
  };
  InkPoints points = { 0 };

  scatter (sheet, density, &points);
  for (int round = 0; round < RELAXATIONS && !ink_job_stopped (sheet->job); round++)
    {
      g_autoptr (InkMesh) mesh =
          ink_mesh_new (sheet->job, frame, FRAME_CORNERS, (int)points.count + FRAME_CORNERS);

      if (!mesh)
        break;
      ink_mesh_insert_all (sheet->job, mesh, points.at, points.count);
      points.count = mesh->vertices - FRAME_CORNERS;
      ink_job_for_each (sheet->job, (int)points.count / 1024 + 1, relax_some,
                        &(Relaxing){ sheet, density, mesh, points.at });
    }
  return points;
}

float
ink_sheet_count_dots (const InkSheet *sheet)
{
  const InkGrid *coverage = &sheet->separation->coverage[sheet->pen];
  double sum = 0;

  INK_EACH_CELL (i, sheet->job, coverage)
    sum += coverage->at[i] > INK_LEAST_COVERAGE ? density_of_dots (coverage->at[i]) : 0;
  return (float)sum / (sheet->cells * sheet->cells);
}

/* Larger dots are placed as a wider pen's would be. */
void
ink_sheet_stipple (const InkSheet *sheet, InkPolylines *lines)
{
  InkSheet coarse = *sheet;

  coarse.size = ink_times (sheet->size, 1 / sheet->dot);
  coarse.cells *= sheet->dot;

  InkPoints points = place (&coarse, density_of_dots);
  float rim = MIN (0.53f * (sheet->dot - 1), MIN (sheet->size.x, sheet->size.y) / 2);
  for (gsize i = 0; i < points.count && !ink_job_stopped (sheet->job); i++)
    {
      InkVec at = ink_times (in_widths (points.at[i]), sheet->dot);

      /* The pen stays on the sheet. */
      ink_strokes_add_spiral (sheet->job,
                              (InkVec){ CLAMP (at.x, rim, sheet->size.x - rim),
                                        CLAMP (at.y, rim, sheet->size.y - rim) },
                              MIN (sheet->dot, 1 + rim / 0.53f),
                              ink_random (sheet->seed, (guint32)i), lines);
    }
  g_free (points.at);
}

void
ink_sheet_tour (const InkSheet *sheet, InkPolylines *lines)
{
  InkPoints points = place (sheet, density_of_tour);
  g_autofree InkVec *ends = ink_job_new (sheet->job, InkVec, 2 * points.count);
  gsize first = lines->points.count;

  /* Off the mesh's lattice, no three points are in line. */
  for (gsize i = 0; ends && i < points.count; i++)
    ends[2 * i] = ends[2 * i + 1] =
        ink_plus (in_widths (points.at[i]),
                  (InkVec){ ink_random (1, (guint32)i) / UNIT, ink_random (2, (guint32)i) / UNIT });

  g_autofree int *order = ink_tour_new (sheet->job, ends, (int)points.count);
  ink_tour_untangle (sheet->job, ends, (int)points.count, order);
  for (gsize i = 0; ends && i < points.count && !ink_job_stopped (sheet->job); i++)
    {
      if (i > 0)
        ink_sheet_detour (sheet, ends[order[2 * i - 2]], ends[order[2 * i]], &lines->points);
      (void)ink_list_push (sheet->job, &lines->points, ends[order[2 * i]]);
    }
  ink_polylines_end (sheet->job, lines, first, FALSE);
  g_free (points.at);
}
