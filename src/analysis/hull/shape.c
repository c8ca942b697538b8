#include "shape.h"

#include "edges/hysteresis.h"
#include "ground.h"
#include "quantile.h"
#include "subject/subject.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define EDGE_SIGMA 2
/* A shape with longer outlines is made coarser: each point costs the hull over a hundred bytes. */
#define MAX_POINTS 600000

/* What a pixel is known to be, before it is known which of the two counts. */
enum
{
  IS_VISIBLE = 1,
  STANDS_OUT = 2
};

typedef struct
{
  const InkShapeSettings *settings;
  const InkSource *picture;
  InkMask mask;
  float ground[3];
  gssize hidden;
} Marking;

static float
luminance (const float rgb[3])
{
  return rgb[0] * ink_luma[0] + rgb[1] * ink_luma[1] + rgb[2] * ink_luma[2];
}

/* The median colour of the picture's border. */
static void
find_ground (Marking *self)
{
  enum
  {
    PER_SIDE = 32
  };
  g_autoptr (InkScratch) scratch = ink_scratch_new ();
  int right = self->mask.width - 1, bottom = self->mask.height - 1;
  float values[3][4 * PER_SIDE], rgba[4];

  for (int i = 0; i < 4 * PER_SIDE; i++)
    {
      int along = i / 4;
      InkRect at = i & 1 ? (InkRect){ i & 2 ? right : 0, bottom * along / (PER_SIDE - 1), 1, 1 }
                         : (InkRect){ right * along / (PER_SIDE - 1), i & 2 ? bottom : 0, 1, 1 };

      ink_scratch_reset (scratch);
      InkPixels pixel = ink_source_read (self->picture, at, scratch);
      ink_pixels_write (&pixel, at, rgba);
      for (int c = 0; c < 3; c++)
        values[c][i] = rgba[c] + 1 - rgba[3];
    }
  for (int c = 0; c < 3; c++)
    self->ground[c] = ink_quantile (values[c], G_N_ELEMENTS (values[c]), 0.5);
}

/* A few stray pixels do not count. */
static gboolean
is_opaque_so_far (Marking *self)
{
  return (gsize)g_atomic_pointer_get (&self->hidden)
         <= (gsize)self->mask.width * self->mask.height / 1000;
}

/* Once a picture has shown transparency, its colours no longer matter. */
static void
mark_by_alpha_bytes (Marking *self, InkRect tile, InkScratch *scratch)
{
  guint32 *pixels = ink_scratch_take (scratch, sizeof (guint32) * tile.width * tile.height),
          min = 1;

  while ((float)min / 255.0f < self->settings->threshold)
    min++;
  self->picture->fetch (self->picture, tile, INK_FETCH_BYTES, pixels);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++, pixels += tile.width)
    {
      guint8 *restrict out = self->mask.at + (gsize)y * self->mask.width + tile.x;

      for (int i = 0; i < tile.width; i++)
        out[i] = GUINT32_FROM_LE (pixels[i]) >> 24 >= min ? IS_VISIBLE : 0;
    }
}

static void
mark_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  Marking *self = data;
  const InkShapeSettings settings = *self->settings;

  if (settings.source == INK_POINTS_ALPHA && self->picture->bytes == 4 && !is_opaque_so_far (self))
    {
      mark_by_alpha_bytes (self, tile, scratch);
      return;
    }
  InkPixels pixels = ink_source_read (self->picture, tile, scratch);
  const float ground[3] = { self->ground[0], self->ground[1], self->ground[2] };
  float min_alpha = settings.source == INK_POINTS_ALPHA ? MAX (settings.threshold, 1e-3f) : 0.5f;
  gboolean ground_is_light =
      settings.source != INK_POINTS_SELECTION && luminance (ground) >= settings.threshold;
  gssize hidden = 0;

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      const float *r = ink_plane_at (&pixels.plane[0], tile.x, y),
                  *g = ink_plane_at (&pixels.plane[1], tile.x, y);
      const float *b = ink_plane_at (&pixels.plane[2], tile.x, y),
                  *a = ink_plane_at (&pixels.plane[3], tile.x, y);
      guint8 *restrict out = self->mask.at + (gsize)y * self->mask.width + tile.x;

      for (int i = 0; i < tile.width; i++)
        {
          float dr = r[i] - ground[0] * a[i], dg = g[i] - ground[1] * a[i],
                db = b[i] - ground[2] * a[i];
          int differs =
              dr * dr + dg * dg + db * db > 3 * settings.color_tolerance * settings.color_tolerance;
          int is_light = luminance ((float[]){ r[i], g[i], b[i] }) >= settings.threshold * a[i],
              is_visible = a[i] >= min_alpha;

          out[i] = is_visible
                   * (IS_VISIBLE
                      + STANDS_OUT
                            * (settings.source == INK_POINTS_ALPHA ? differs
                                                                   : is_light != ground_is_light));
          hidden += !is_visible;
        }
    }
  g_atomic_pointer_add (&self->hidden, hidden);
}

static void
keep_bit (InkMask mask, guint8 bit)
{
  guint8 *at = mask.at;

  for (gsize i = 0, size = (gsize)mask.width * mask.height; i < size; i++)
    at[i] = (at[i] & bit) != 0;
}

/* Returns whether the picture is opaque. Without a ground, the border's colour is that. */
static gboolean
mark_pixels (InkJob *job, const InkShapeSettings *settings, const InkSource *picture,
             const InkGround *ground, InkMask mask)
{
  Marking marking = { settings, picture, mask, { 0 }, 0 };

  if (ground)
    memcpy (marking.ground, ground->color, sizeof marking.ground);
  else
    find_ground (&marking);
  if (!ink_job_for_tiles (job, ink_source_rect (picture), 0, mark_tile, &marking))
    return FALSE;

  gboolean is_opaque = is_opaque_so_far (&marking);
  keep_bit (mask, settings->source == INK_POINTS_ALPHA && !is_opaque ? IS_VISIBLE : STANDS_OUT);
  return is_opaque;
}

static void
mark_edges (const InkRun *run, InkMask mask)
{
  InkRidges *ridges = ink_ridges_find (run->job, run->input, EDGE_SIGMA);
  InkLineMap *edges = ink_job_stopped (run->job)
                          ? NULL
                          : ink_hysteresis_for_detail (
                                run->job, ridges, ((const InkShapeSettings *)run->params)->detail);

  for (int y = 0; edges && y < mask.height; y++)
    for (int x = 0; x < mask.width; x++)
      mask.at[(gsize)y * mask.width + x] =
          edges->weight[ink_framed_index (edges->stride, x, y)] != 0;
  g_clear_pointer (&edges, ink_line_map_free);
  g_clear_pointer (&ridges, ink_ridges_free);
}

static void
mark_subject (const InkRun *run, InkShape *shape)
{
  InkShapeSettings settings = *(const InkShapeSettings *)run->params;
  InkSureness sureness = run->sight.subject ? run->sight.subject->sureness : INK_SUBJECT_NONE;
  InkGround ground = ink_ground_find (run->job, run->input);

  settings.source = INK_POINTS_ALPHA;

  gboolean is_opaque = mark_pixels (run->job, &settings, run->input, &ground, shape->mask);
  shape->is_subject = sureness == INK_SUBJECT_GIVEN
                      || (is_opaque && !run->points && !ground.is_flat_art
                          && (!ground.is_found || sureness == INK_SUBJECT_SURE));
  shape->picture_is_opaque = is_opaque && !shape->is_subject;
  if (shape->is_subject && sureness && !ink_job_stopped (run->job))
    {
      ink_subject_fill (run, shape->mask.at);
      for (gsize i = 0; i < (gsize)shape->mask.width * shape->mask.height; i++)
        shape->mask.at[i] >>= 7;
    }
  else if (shape->is_subject && !sureness)
    ink_job_fail (run->job, G_IO_ERROR_NOT_FOUND,
                  _ ("This picture has no transparency, no plain ground, and no person or animal "
                     "to go around. Select the subject, and take the points from the selection."));
}

static gsize
outline_length (InkMask mask)
{
  gsize size = (gsize)mask.width * mask.height, length = 0;

  for (gsize row = mask.width; row < size; row += mask.width)
    {
      guint32 in_row = 0;

      for (gsize i = row; i < row + mask.width; i++)
        in_row += (mask.at[i] ^ mask.at[i - 1]) + (mask.at[i] ^ mask.at[i - mask.width]);
      length += in_row;
    }
  return length;
}

/* In place. A coarse pixel is set if any of its four is. */
static InkMask
halve (InkMask mask)
{
  InkMask half = { mask.at, (mask.width + 1) / 2, (mask.height + 1) / 2 };

  for (int y = 0; y < half.height; y++)
    {
      const guint8 *upper = mask.at + (gsize)2 * y * mask.width,
                   *lower = upper + (2 * y + 1 < mask.height ? mask.width : 0);

      for (int x = 0; x < half.width; x++)
        {
          int left = 2 * x, right = MIN (left + 1, mask.width - 1);

          half.at[(gsize)y * half.width + x] =
              upper[left] | upper[right] | lower[left] | lower[right];
        }
    }
  return half;
}

static gpointer
find_shape (const InkRun *run)
{
  const InkShapeSettings *settings = run->params;
  InkShape *shape = g_new0 (InkShape, 1);

  shape->factor = 1;
  shape->mask =
      (InkMask){ ink_job_new (run->job, guint8, (gsize)run->input->width * run->input->height),
                 run->input->width, run->input->height };
  if (settings->source == INK_POINTS_SELECTION && !run->aux[INK_AUX_MASK] && !run->points)
    ink_job_fail (run->job, G_IO_ERROR_INVALID_ARGUMENT,
                  _ ("The points are to come from the selection, but there is none."));
  if (ink_job_stopped (run->job))
    return shape;

  if (settings->source == INK_POINTS_SUBJECT)
    mark_subject (run, shape);
  else
    shape->picture_is_opaque = mark_pixels (run->job, settings, run->input, NULL, shape->mask);
  if (settings->source == INK_POINTS_EDGES)
    mark_edges (run, shape->mask);
  if (settings->source == INK_POINTS_SELECTION && run->aux[INK_AUX_MASK])
    mark_pixels (run->job, settings, run->aux[INK_AUX_MASK], NULL, shape->mask);
  for (; !ink_job_stopped (run->job) && outline_length (shape->mask) > MAX_POINTS;
       shape->factor *= 2)
    shape->mask = halve (shape->mask);
  return shape;
}

static void
free_shape (gpointer shape)
{
  g_free (((InkShape *)shape)->mask.at);
  g_free (shape);
}

const InkAnalysis ink_shape_analysis = { .name = "shape", .run = find_shape, .free = free_shape };

gboolean
ink_shape_holds (InkPoint place, gconstpointer data)
{
  const InkShape *shape = data;
  int x = place.x / (shape->factor * INK_HULL_UNIT), y = place.y / (shape->factor * INK_HULL_UNIT);

  return place.x >= 0 && place.y >= 0 && x < shape->mask.width && y < shape->mask.height
         && shape->mask.at[(gsize)y * shape->mask.width + x];
}

typedef struct
{
  InkJob *job;
  int factor;
  float min_size;
  gboolean with_holes;
  InkPoints points;
} Collecting;

static int
span_of (const InkPoint *corners, int count)
{
  InkPoint min = corners[0], max = corners[0];

  for (int i = 0; i < count; i++)
    {
      min = (InkPoint){ MIN (min.x, corners[i].x), MIN (min.y, corners[i].y) };
      max = (InkPoint){ MAX (max.x, corners[i].x), MAX (max.y, corners[i].y) };
    }
  return MAX (max.x - min.x, max.y - min.y);
}

/* The middle of each pixel's side, which is where the true outline runs; and real corners. */
static void
collect (const InkPoint *corners, int count, gint64 area, gpointer data)
{
  Collecting *self = data;
  int half = self->factor * INK_HULL_UNIT / 2;

  if ((area < 0 && !self->with_holes)
      || (float)(span_of (corners, count) * self->factor) < self->min_size)
    return;
  for (int i = 0; i < count; i++)
    {
      InkPoint at = corners[i], next = corners[(i + 1) % count];
      int length = ABS (next.x - at.x) + ABS (next.y - at.y), dx = CLAMP (next.x - at.x, -1, 1),
          dy = CLAMP (next.y - at.y, -1, 1);

      if (self->factor > 1 || count == 4
          || (length > 2 && ink_distance_squared (at, corners[(i + count - 1) % count]) > 4))
        (void)ink_list_push (self->job, &self->points,
                             (InkPoint){ 2 * at.x * half, 2 * at.y * half });
      for (int k = 1; k < 2 * length; k += 2)
        (void)ink_list_push (self->job, &self->points,
                             (InkPoint){ (2 * at.x + k * dx) * half, (2 * at.y + k * dy) * half });
    }
}

InkPoints
ink_shape_points (InkJob *job, const InkShape *shape, float min_size, gboolean with_holes)
{
  Collecting collecting = { job, shape->factor, min_size, with_holes, { 0 } };
  InkMask mask = shape->mask;

  keep_bit (mask, 1);
  ink_mask_trace (job, &mask, collect, &collecting);
  return collecting.points;
}
