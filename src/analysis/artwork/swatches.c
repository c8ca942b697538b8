/* Which colours flat art has. Broad areas show theirs. A thin shape's colour is what the edges
 * lead to, if no mixture of the others explains it. */
#include "steps.h"

#include "portable.h"
#include "quantile.h"

#include <string.h>

#define AREA_SAMPLES 60000
#define EDGE_ROWS 400
#define MAX_SECTIONS 6000
/* The differences below are in steps of 1/255. Within two pixels, an area varies by no more than
 * the first; an edge by more than the second. */
#define EVEN 12
#define EDGE 32
/* Without ringing, colours that are nearer than this are one; and a sample this near is its own. */
#define SAME 7.0f
#define EXACT 3.5f
/* A thin shape's colour is so far from all mixtures, in so many sections. */
#define UNEXPLAINED 22.0f
#define FEWEST_SECTIONS 8
/* Art has no more colours, and no larger share of areas that are none of them. */
#define MOST_COLORS 40
#define MOST_STRAY 0.14f
#define MOST_STRAY_OFF_GROUND 0.35f
#define LEAST_EVEN 0.3f
#define SHADE 22.0f
#define PHOTO_RINGING 20.0f
/* An edge is loose if both its sides miss their colours' lightness by so much. Art has no larger
 * share of those, even as a coarse JPEG. */
#define LOOSE 12.0f
#define MOST_LOOSE 0.23f

#define BINS (1 << 15)

/* Samples of nearly one colour. Those of quite even places count for more in its value. */
typedef struct
{
  InkColor sum;
  float weight, count;
} Bin;

typedef struct
{
  InkJob *job;
  const InkRaster *raster;
  InkSwatches out;
  /* Of all places that are near no edge; the weight is 0 where they are not even. */
  INK_LIST (InkSample) samples;
  int stride;
  float places, clear_places;
  INK_LIST (InkCrossSection) sections;
  /* How much the colour still changes just past the sections' ends. */
  INK_LIST (float) ripples;
} Survey;

static int
largest_step (InkPacked one, InkPacked other)
{
  int most = 0;

  for (int shift = 0; one != other && shift < 32; shift += 8)
    most = MAX (most, ABS ((int)(one >> shift & 255) - (int)(other >> shift & 255)));
  return most;
}

static void
sample_area (Survey *self, int x, int y)
{
  static const int around[8][2] = { { -2, 0 }, { -1, -1 }, { 1, -1 }, { 2, 0 },
                                    { 0, -2 }, { -1, 1 },  { 1, 1 },  { 0, 2 } };
  InkPacked own = ink_raster_at (self->raster, x, y);
  InkColor sum = ink_unpack (own);
  int spread = 0;

  for (int k = 0; k < 8; k++)
    {
      InkPacked other = ink_raster_at (self->raster, x + around[k][0], y + around[k][1]);

      spread = MAX (spread, largest_step (own, other));
      sum += ink_unpack (other);
    }
  self->places++;
  if (sum[3] < 9 * 128)
    self->clear_places++;
  else if (spread < EDGE || self->out.is_photo)
    (void)ink_list_push (self->job, &self->samples,
                         (InkSample){ sum * (255 / sum[3]), !spread          ? 30.0f
                                                            : spread <= EVEN ? 1.0f
                                                                             : 0.0f });
}

static void
sample_areas (Survey *self)
{
  const InkRaster *raster = self->raster;

  self->samples.count = 0;
  self->places = self->clear_places = 0;
  self->stride = 1 + (int)sqrt ((double)raster->width * raster->height / AREA_SAMPLES);
  for (int y = 0, row = 0; y < raster->height; y += self->stride, row++)
    for (int x = row * 5 % MIN (self->stride, raster->width); x < raster->width; x += self->stride)
      sample_area (self, x, y);
}

static void
sample_edge (Survey *self, int x, int y)
{
  InkCrossSection section = ink_raster_cross (self->raster, x, y);

  (void)ink_list_push (self->job, &self->sections, section);
  for (int side = 0, sign = 1; side < 2; side++, sign = -1)
    {
      int dx = sign * section.dx, dy = sign * section.dy, past = section.steps[side] + 1;
      float ripple = ink_color_distance (
          ink_raster_color (self->raster, x + past * dx, y + past * dy),
          ink_raster_color (self->raster, x + (past + 1) * dx, y + (past + 1) * dy));

      /* More is the next edge. */
      (void)(ripple < EDGE && ink_list_push (self->job, &self->ripples, ripple));
    }
}

static void
sample_edges (Survey *self)
{
  const InkRaster *raster = self->raster;
  INK_LIST (guint32) edges = { 0 };
  int stride = 1 + raster->height / EDGE_ROWS;

  for (int y = 0; y < raster->height; y++)
    {
      const InkPacked *row = raster->at + (gsize)y * raster->width,
                      *above = y ? row - raster->width : row;

      /* A level line may lie between the rows, but a column meets it. */
      for (int x = 1; y % stride == 0 && x < raster->width; x++)
        if (row[x] != row[x - 1] && largest_step (row[x], row[x - 1]) > EDGE)
          (void)ink_list_push (self->job, &edges, (guint32)(row + x - raster->at));
      for (int x = 0; x < raster->width; x += stride > 1 ? 4 * stride : 1)
        if (row[x] != above[x] && largest_step (row[x], above[x]) > EDGE)
          (void)ink_list_push (self->job, &edges, (guint32)(row + x - raster->at));
    }
  for (gsize k = 0, count = MIN (edges.count, MAX_SECTIONS); k < count; k++)
    {
      guint32 i = edges.at[(guint64)k * edges.count / count];

      sample_edge (self, (int)(i % raster->width), (int)(i / raster->width));
    }
  g_free (edges.at);
}

static float
distance_to (const InkSwatches *swatches, InkColor color)
{
  return swatches->count
             ? ink_color_distance (
                   color,
                   swatches->color[ink_clusters_nearest (swatches->color, swatches->count, color)])
             : INFINITY;
}

static void
add_swatch (InkSwatches *swatches, InkColor rgba, float area)
{
  for (int c = 0; c < 4; c++)
    swatches->rgba[swatches->count][c] = roundf (CLAMP (rgba[c], 0.0f, 255.0f));
  swatches->color[swatches->count] = ink_ycc (swatches->rgba[swatches->count]);
  swatches->area[swatches->count++] = area;
}

static int
by_count (const void *one, const void *other)
{
  const Bin *a = one, *b = other;

  return (a->count < b->count) - (a->count > b->count);
}

static void
start_swatches (Survey *self)
{
  self->out.count = 0;
  if (self->clear_places)
    add_swatch (&self->out, (InkColor){ 0 },
                self->clear_places * (float)(self->stride * self->stride));
}

/* The commonest colours first; each takes those that are near. */
static void
find_broad (Survey *self)
{
  g_autofree Bin *bins = g_new0 (Bin, BINS);
  Bin groups[INK_MAX_COLORS] = { 0 };
  InkColor seeds[INK_MAX_COLORS];
  int used = 0, count = 0;

  for (gsize i = 0; i < self->samples.count; i++)
    {
      InkSample sample = self->samples.at[i];
      int index = 0;

      for (int c = 0; c < 3; c++)
        index = index << 5 | MIN ((int)sample.color[c], 255) >> 3;
      bins[index].sum += sample.color * sample.weight;
      bins[index].weight += sample.weight;
      bins[index].count += sample.weight > 0;
    }
  for (int i = 0; i < BINS; i++)
    if (bins[i].count)
      bins[used++] = bins[i];
  ink_sort (bins, used, sizeof *bins, by_count);
  for (const Bin *bin = bins; bin < bins + used; bin++)
    {
      InkColor color = ink_ycc (bin->sum / bin->weight);
      int nearest = count ? ink_clusters_nearest (seeds, count, color) : 0;

      if (count && ink_color_distance (color, seeds[nearest]) < SAME)
        groups[nearest] =
            (Bin){ groups[nearest].sum + bin->sum, groups[nearest].weight + bin->weight,
                   groups[nearest].count + bin->count };
      else if (count < INK_MAX_COLORS - 1)
        {
          seeds[count] = color;
          groups[count++] = *bin;
        }
    }
  ink_sort (groups, count, sizeof *groups, by_count);
  start_swatches (self);
  for (int k = 0; k < count; k++)
    add_swatch (&self->out, groups[k].sum / groups[k].weight,
                groups[k].count * (float)(self->stride * self->stride));
}

static float
off_mixtures (const InkSwatches *swatches, InkColor color)
{
  float least = INFINITY;

  for (int a = 0; a < swatches->count; a++)
    for (int b = 0; b <= a; b++)
      least = MIN (least, ink_off_mixture (color, swatches->color[a], swatches->color[b],
                                           ink_swatches_bleeding (swatches)));
  return least;
}

/* A colour that has little of the picture may be a larger one with JPEG's tint, or a blurred edge.
 */
static void
drop_echoes (Survey *self)
{
  InkSwatches all = self->out, *kept = &self->out;
  float edge_pixels = (float)self->sections.count;

  kept->count = 0;
  for (int k = 0; k < all.count; k++)
    {
      int nearest = kept->count ? ink_clusters_nearest (kept->color, kept->count, all.color[k]) : 0;
      float samples = all.area[k] / (float)(self->stride * self->stride);
      gboolean is_tint = distance_to (kept, all.color[k]) < SAME + 1.5f * all.ringing
                         && all.area[k] < 0.15f * kept->area[nearest],
               is_mixed = samples < 3 + all.ringing * (2 + edge_pixels / 1000)
                          && off_mixtures (kept, all.color[k]) < SAME + all.ringing;

      if (!kept->count || !(is_tint || is_mixed))
        add_swatch (kept, all.rgba[k], all.area[k]);
    }
}

static InkColor
to_rgba (InkColor ycc)
{
  float red = ycc[0] + ycc[2] / 0.713f, blue = ycc[0] + ycc[1] / 0.564f;

  return (InkColor){ red, (ycc[0] - 0.299f * red - 0.114f * blue) / 0.587f, blue, ycc[3] }
         * (255 / MAX (ycc[3], 1.0f));
}

typedef struct
{
  InkColor color, ground;
} Stray;

/* Whether both are the same colour, more or less mixed with the ground. */
static gboolean
is_in_line (Stray one, InkColor other)
{
  InkColor a = one.color - one.ground, b = other - one.ground;
  float dot = ink_color_dot (a, b);

  return dot > 0 && dot * dot > 0.985f * ink_color_squared (a) * ink_color_squared (b);
}

/* Returns whether it has found one. */
static gboolean
find_thin (Survey *self, Stray *strays, float *depths)
{
  InkSwatches *out = &self->out;
  gsize count = 0, most = 0, members = 0;
  Stray best = { 0 };
  InkColor sum = { 0 };

  for (gsize i = 0; i < 2 * self->sections.count; i++)
    {
      const InkColor *ends = self->sections.at[i / 2].ends;
      float threshold = UNEXPLAINED + 2 * out->ringing;

      if (distance_to (out, ends[i % 2]) > threshold && off_mixtures (out, ends[i % 2]) > threshold
          && ends[i % 2][3] > 64)
        strays[count++] =
            (Stray){ ends[i % 2],
                     out->count
                         ? out->color[ink_clusters_nearest (out->color, out->count, ends[!(i % 2)])]
                         : ends[!(i % 2)] };
    }
  for (gsize i = 0; i < count; i += 1 + count / 64)
    {
      gsize votes = 0;

      for (gsize k = 0; k < count; k++)
        votes += is_in_line (strays[i], strays[k].color);
      best = votes > most ? strays[i] : best;
      most = MAX (most, votes);
    }
  if ((float)most < FEWEST_SECTIONS + (float)self->sections.count * out->ringing / 500)
    return FALSE;
  for (gsize k = 0; k < count; k++)
    if (is_in_line (best, strays[k].color))
      depths[members++] = ink_color_distance (strays[k].color, best.ground);

  /* The purest are those farthest from the ground. */
  float depth = ink_quantile (depths, members, 0.85f);
  members = 0;
  for (gsize k = 0; k < count; k++)
    if (is_in_line (best, strays[k].color)
        && ink_color_distance (strays[k].color, best.ground) >= depth)
      {
        sum += strays[k].color;
        members++;
      }
  add_swatch (out, to_rgba (sum / (float)members), (float)most);
  return TRUE;
}

static void
measure_edge_width (Survey *self)
{
  g_autofree float *widths = g_new (float, MAX_SECTIONS);
  gsize count = 0, hard = 0;

  for (gsize i = 0; i < self->sections.count; i++)
    {
      InkCrossSection *section = &self->sections.at[i];
      float share = ink_share_of (section->own, section->ends[0], section->ends[1]);

      hard += share < 0.1f || share > 0.9f;
      if (!section->dx != !section->dy)
        widths[count++] = ink_color_distance (section->ends[0], section->ends[1]) / section->slope;
    }
  self->out.edge_width =
      (float)hard > 0.93f * (float)self->sections.count ? 0 : ink_quantile (widths, count, 0.5f);
}

/* A gradient has been cut into colours that each have others close by. */
static gboolean
is_shade (const InkSwatches *swatches, int index)
{
  int near = 0;

  for (int k = 0; k < swatches->count; k++)
    near += k != index && ink_color_distance (swatches->color[k], swatches->color[index]) < SHADE;
  return near > 1;
}

/* The ground may be most of the picture, so the rest is also judged by itself. */
static gboolean
is_photo (const Survey *self)
{
  const InkSwatches *out = &self->out;
  float places = (self->places - self->clear_places) / 4, strays = 0, on_ground = 0, even = 0;
  int ground = self->clear_places > 0;
  gboolean is_graded[INK_MAX_COLORS];

  for (int k = 0; k < out->count; k++)
    is_graded[k] = is_shade (out, k);
  for (gsize i = 0; out->count && i < self->samples.count; i += 4)
    {
      InkColor color = ink_ycc (self->samples.at[i].color);
      int nearest = ink_clusters_nearest (out->color, out->count, color);

      if (ink_color_distance (color, out->color[nearest]) > EXACT + MIN (out->ringing, 8.0f) / 2
          || (is_graded[nearest] && nearest != ground))
        strays++;
      else
        on_ground += nearest == ground;
      even += self->samples.at[i].weight > 0;
    }
  return out->count > MOST_COLORS
         || even < LEAST_EVEN * places * (1 - self->clear_places / self->places)
         || strays > MOST_STRAY * places
         || strays > MOST_STRAY_OFF_GROUND * (places - on_ground) + 0.01f * places;
}

/* Fur or a pattern on a plain ground is all edges, and has no areas to give it away. */
static gboolean
is_textured (const Survey *self)
{
  const InkSwatches *out = &self->out;
  float loose = 0;

  for (gsize i = 0; i < self->sections.count; i++)
    {
      float miss = INFINITY;

      for (int side = 0; side < 2; side++)
        {
          InkColor end = self->sections.at[i].ends[side],
                   own = out->color[ink_clusters_nearest (out->color, out->count, end)];

          miss = MIN (miss, fabsf (end[0] - own[0]));
        }
      loose += miss > LOOSE;
    }
  return loose > MOST_LOOSE * (float)self->sections.count;
}

static void
cluster_photo (Survey *self, int colors)
{
  InkColor means[INK_MAX_COLORS];
  gsize count = 0;

  self->out.is_photo = TRUE;
  self->out.ringing = PHOTO_RINGING;
  sample_areas (self);
  for (gsize i = 0; i < self->samples.count; i += 1 + self->samples.count / 6000)
    self->samples.at[count++] = (InkSample){ ink_ycc (self->samples.at[i].color), 1 };
  start_swatches (self);
  colors =
      count ? ink_clusters_find (self->samples.at, count, MIN (colors, INK_MAX_COLORS - 1), means)
            : 0;
  for (int k = 0; k < colors; k++)
    add_swatch (&self->out, to_rgba (means[k]), 1);
}

InkSwatches
ink_swatches_find (InkJob *job, const InkRaster *raster, int photo_colors)
{
  Survey self = { .job = job, .raster = raster };
  g_autofree Stray *strays = g_new (Stray, (gsize)2 * MAX_SECTIONS);
  g_autofree float *depths = g_new (float, (gsize)2 * MAX_SECTIONS);

  if (ink_job_stopped (job))
    return self.out;
  sample_areas (&self);
  sample_edges (&self);
  find_broad (&self);
  self.out.ringing = MIN (ink_quantile (self.ripples.at, self.ripples.count, 0.7f), PHOTO_RINGING);
  measure_edge_width (&self);
  drop_echoes (&self);
  if (!is_photo (&self))
    while (self.out.count <= MOST_COLORS && !ink_job_stopped (job)
           && find_thin (&self, strays, depths))
      ;
  if (is_photo (&self) || !self.out.count || is_textured (&self))
    cluster_photo (&self, photo_colors);
  g_free (self.samples.at);
  g_free (self.sections.at);
  g_free (self.ripples.at);
  return self.out;
}
