#include "facets.h"

#include "lab.h"
#include "mesh/survey.h"
#include "scan.h"

#define BIN_SIZE 128
/* Threads add to a triangle in any order, so its sums are whole numbers. */
#define FIXED_ONE 1048576.0
#define FITTING_PASSES 4

enum
{
  PRESENT = 4,
  OPAQUE,
  ALL,
  TALLIES
};

/* R, G, B and A of the pixels that are not empty, and three counts. */
typedef struct
{
  guint64 sum[TALLIES];
  InkColor middle;
} Tally;

typedef struct
{
  const InkRun *run;
  InkFacets *facets;
  Tally *tallies;
  const InkPixels *pixels;
} Measuring;

static InkRect
triangle_box (int triangle, gconstpointer mesh)
{
  InkPoint p[3];

  ink_facet_corners (mesh, triangle, p);
  int left = MIN (MIN (p[0].x, p[1].x), p[2].x) / INK_SUBPIXELS,
      right = MAX (MAX (p[0].x, p[1].x), p[2].x) / INK_SUBPIXELS;
  int top = MIN (MIN (p[0].y, p[1].y), p[2].y) / INK_SUBPIXELS,
      bottom = MAX (MAX (p[0].y, p[1].y), p[2].y) / INK_SUBPIXELS;
  return (InkRect){ left, top, right - left + 1, bottom - top + 1 };
}

static InkColor
pixel_at (const InkPixels *pixels, int x, int y)
{
  gssize i = ink_plane_at (pixels->plane, x, y) - pixels->plane[0].data;

  return (InkColor){ pixels->plane[0].data[i], pixels->plane[1].data[i], pixels->plane[2].data[i],
                     pixels->plane[3].data[i] };
}

static void
add_run (const InkPixels *pixels, int left, int right, int y, double sum[TALLIES])
{
  InkColor color = { 0 };
  int present = 0, opaque = 0;

  for (int x = left; x < right; x++)
    {
      InkColor pixel = pixel_at (pixels, x, y);

      if (pixel[3] >= INK_MIN_ALPHA)
        {
          color += pixel;
          present++;
          opaque += pixel[3] > 0.99f;
        }
    }
  for (int c = 0; c < 4; c++)
    sum[c] += color[c];
  sum[PRESENT] += present;
  sum[OPAQUE] += opaque;
  sum[ALL] += MAX (right - left, 0);
}

static void
measure_cell (InkRect part, const int *triangles, int count, gpointer data)
{
  const Measuring *self = data;

  for (int i = 0; i < count; i++)
    {
      Tally *tally = &self->tallies[triangles[i]];
      InkRect box = ink_rect_intersect (triangle_box (triangles[i], self->facets->mesh), part);
      double sum[TALLIES] = { 0 };
      InkPoint p[3];

      ink_facet_corners (self->facets->mesh, triangles[i], p);
      InkTriangleScan scan = ink_triangle_scan (p, box.y, INK_SUBPIXELS, INK_SUBPIXELS);
      for (int y = box.y, left, right; y < ink_rect_bottom (box); y++)
        if (ink_triangle_scan_next (&scan, &left, &right))
          add_run (self->pixels, MAX (left, box.x), MIN (right, ink_rect_right (box)), y, sum);
      for (int k = 0; k < TALLIES; k++)
        __atomic_fetch_add (&tally->sum[k], (guint64)llround (sum[k] * FIXED_ONE),
                            __ATOMIC_RELAXED);

      InkRect middle = { (p[0].x + p[1].x + p[2].x) / (3 * INK_SUBPIXELS),
                         (p[0].y + p[1].y + p[2].y) / (3 * INK_SUBPIXELS), 1, 1 };
      if (!ink_rect_is_empty (ink_rect_intersect (middle, part)))
        tally->middle = pixel_at (self->pixels, middle.x, middle.y);
    }
}

static void
measure_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  Measuring own = *(const Measuring *)data;
  InkPixels pixels = ink_source_read (own.run->input, tile, scratch);

  own.pixels = &pixels;
  ink_bins_visit (&own.facets->bins, tile, measure_cell, &own);
}

static InkColor
color_of (const Tally *tally)
{
  const guint64 *sum = tally->sum;
  InkColor color = { 0 };

  /* A triangle too small to hold a pixel's centre. */
  if (!sum[ALL])
    return tally->middle[3] >= INK_MIN_ALPHA ? tally->middle : color;
  if (2 * sum[PRESENT] < sum[ALL])
    return color;
  /* An opaque shape's soft rim does not make its facets translucent. */
  double total = (double)(4 * sum[OPAQUE] >= sum[PRESENT] ? sum[3] : sum[PRESENT]);
  for (int c = 0; c < 4; c++)
    color[c] = (float)((double)(gint64)sum[c] / total);
  return color;
}

/* Moves a vertex's colour so that each triangle's corners average to its own colour, without
 * leaving the range of those. The first pass starts from their mean. */
static void
fit_vertex (InkFacets *facets, int vertex, gboolean is_first)
{
  const InkMesh *mesh = facets->mesh;
  InkColor change = { 0 }, min = change + INFINITY, max = -min;
  float total = 0;

  INK_EACH_SPOKE (spoke, mesh, vertex)
    {
      InkColor wanted = facets->of_triangle[spoke / 3];
      float area = sqrtf ((float)ink_orientation (mesh->point[vertex], ink_mesh_end (mesh, spoke),
                                                  ink_mesh_apex (mesh, spoke)));

      if (wanted[3] == 0)
        continue;
      for (int c = 0; c < 4; c++)
        {
          min[c] = MIN (min[c], wanted[c]);
          max[c] = MAX (max[c], wanted[c]);
        }
      for (int i = 0; i < 3 && !is_first; i++)
        wanted -= facets->of_vertex[mesh->origin[spoke / 3 * 3 + i]] / 3;
      change += wanted * area;
      total += area;
    }
  for (int c = 0; total > 0 && c < 4; c++)
    facets->of_vertex[vertex][c] =
        CLAMP (facets->of_vertex[vertex][c] + change[c] / total, min[c], max[c]);
}

/* A small triangle counts for more than its area: the mesh is fine where the picture matters. */
static void
keep_to_palette (InkJob *job, const InkPaletteSettings *settings, const Tally *tallies,
                 InkFacets *facets)
{
  int triangles = facets->mesh->edges / 3;
  g_autofree InkSample *samples = ink_job_new (job, InkSample, triangles);
  gsize count = 0;

  for (int t = 0; samples && t < triangles; t++)
    if (facets->of_triangle[t][3] > 0)
      samples[count++] =
          (InkSample){ ink_lab_from_rgb (facets->of_triangle[t] / facets->of_triangle[t][3]),
                       sqrtf (1 + (float)((double)tallies[t].sum[ALL] / FIXED_ONE)) };
  facets->palette = ink_palette_choose (job, settings, NULL, samples, count);
  for (InkColor *color = facets->of_triangle;
       facets->palette.count && color < facets->of_triangle + triangles; color++)
    if ((*color)[3] > 0)
      *color = facets->palette.rgb[ink_palette_match (&facets->palette, *color / (*color)[3])]
               * (*color)[3];
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_mesh (needs, ((const InkFacetSettings *)settings)->mesh);
}

static gpointer
color_facets (const InkRun *run)
{
  const InkFacetSettings *settings = run->params;
  const InkMesh *mesh = ink_get_mesh (run, settings->mesh);
  int triangles = mesh->edges / 3;
  InkFacets *facets = g_new (InkFacets, 1);
  g_autofree Tally *tallies = ink_job_new (run->job, Tally, triangles);
  Measuring measuring = { run, facets, tallies, NULL };

  *facets = (InkFacets){ mesh,
                         ink_bins_new (run->job, ink_source_rect (run->input), BIN_SIZE, triangles,
                                       triangle_box, mesh),
                         ink_job_new (run->job, InkColor, triangles),
                         ink_job_new (run->job, InkColor, mesh->vertices),
                         { 0 } };
  if (!ink_job_for_tiles (run->job, ink_source_rect (run->input), 0, measure_tile, &measuring))
    return facets;
  for (int t = 0; t < triangles; t++)
    facets->of_triangle[t] = color_of (&tallies[t]);
  if (ink_palette_is_wanted (&settings->palette))
    keep_to_palette (run->job, &settings->palette, tallies, facets);
  for (int pass = 0; pass < FITTING_PASSES; pass++)
    for (int vertex = 0; vertex < mesh->vertices; vertex++)
      fit_vertex (facets, vertex, pass == 0);
  return facets;
}

static void
free_facets (gpointer data)
{
  InkFacets *facets = data;

  ink_bins_clear (&facets->bins);
  g_free (facets->of_triangle);
  g_free (facets->of_vertex);
  g_free (facets);
}

const InkAnalysis ink_facets_analysis = {
  .name = "facets", .list_needs = list_needs, .run = color_facets, .free = free_facets
};
