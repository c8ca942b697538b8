#include "detect.h"

#include "depth-normals.h"

#include <math.h>

/* The tests look at two pixels before a pair and two after it. */
#define HALO 3
/* Three steps gather more error than one. */
#define SPREAD_MARGIN 1.3f
#define ROUGHNESS 0.6f
#define ROD 12
/* In pixels. An antialiased render takes its depth anywhere in a pixel, so smaller steps come and
 * go. They are drawn as creases. */
#define SHALLOWEST_SILHOUETTE 2.0f

typedef struct
{
  const InkPasses *passes;
  InkDetection detection;
  /* Faint creases are looked for only in antialiased normals, and not on fillets. */
  float crease_cosine, faint_cosine;
  InkPassLines *lines;
} Detector;

static inline float
min_break (const Detector *self, float nearer)
{
  return ink_depth_min_break (&self->passes->depth, self->detection.min_step, nearer);
}

/* Whether a step is like the one before or after it. */
static inline int
is_even (const Detector *self, const float *at, gssize next)
{
  float step = at[next] - at[0], before = at[0] - at[-next], after = at[2 * next] - at[next];
  float min = min_break (self, MIN (at[0], at[next]));

  return (fabsf (step) <= INK_FAR / 2)
         & ((fabsf (step - before) <= min) | (fabsf (step - after) <= min));
}

/* On a smooth surface, however steep and however encoded, each step in depth lies between the
 * steps before and after it. So it does at a crease. At a break it does not:
 *
 *      ·  ·  ·               ·  ·  ·
 *   ·            crease                   break
 *  ·                    ·  ·
 */
static inline gboolean
is_break (const Detector *self, const float *at, gssize next)
{
  float step = at[next] - at[0], before = at[0] - at[-next], after = at[2 * next] - at[next];
  float nearer = MIN (at[0], at[next]), rounding = ink_depth_step (&self->passes->depth, nearer);

  if (fabsf (step) > INK_FAR / 2)
    return TRUE;
  if (is_even (self, at, next) || isnan (step))
    return FALSE;

  /* fminf() and fmaxf() pass over a missing side. Beside another break only one side predicts
   * the step, and is off by as much as the surface bends. */
  float excess = MAX (step - fmaxf (before, after), fminf (before, after) - step);
  float bend = fminf (fabsf (before - (at[-next] - at[-2 * next])),
                      fabsf (at[3 * next] - at[2 * next] - after));
  return excess > min_break (self, nearer) + 3 * fmaxf (bend - rounding, 0);
}

static inline float
normals_dot (const InkPixels *normals, gssize a, gssize b)
{
  const float *x = normals->plane[0].data, *y = normals->plane[1].data, *z = normals->plane[2].data;

  return x[a] * x[b] + y[a] * y[b] + z[a] * z[b];
}

/* A third of an angle has at most a ninth of its 1 − cos. */
static inline float
calm_cosine (const Detector *self)
{
  return 1 - (1 - self->faint_cosine) / 9;
}

static inline int
classify_normals (const Detector *self, const InkPixels *normals, gssize at, gssize next)
{
  float own = normals_dot (normals, at, at + next);

  if (!(own < calm_cosine (self)))
    return 0;

  int surfaces =
      (normals_dot (normals, at, at) > 0) + (normals_dot (normals, at + next, at + next) > 0);
  if (surfaces < 2)
    return surfaces ? INK_BY_NORMAL | INK_IS_SILHOUETTE : 0;
  if (own < self->crease_cosine)
    return INK_BY_NORMAL;
  /* Antialiasing spreads a crease over three steps; the sharpest of them gets the line. */
  if (!(own < normals_dot (normals, at - next, at)
        && own <= normals_dot (normals, at + next, at + 2 * next)))
    return 0;

  float whole = normals_dot (normals, at - next, at + 2 * next);
  return whole < self->crease_cosine  ? INK_BY_NORMAL
         : whole < self->faint_cosine ? INK_IS_FAINT
                                      : 0;
}

static guint8 *
flags_row (const Detector *self, int x, int y)
{
  return self->lines->flags->weight + ink_framed_index (self->lines->flags->stride, x, y);
}

static inline gboolean
breaks (const Detector *self, const float *at, gssize down)
{
  return is_break (self, at, 1) || is_break (self, at, down);
}

static void
mark_breaks (const Detector *self, const InkPlane *depth, InkRect tile, InkScratch *scratch)
{
  Detector strict = *self;

  strict.detection.min_step = MAX (strict.detection.min_step, SHALLOWEST_SILHOUETTE);

  /* Most pixels are passed over, several at a time. */
  int *restrict are_even = ink_scratch_take (scratch, sizeof (int) * tile.width);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      const float *at = ink_plane_at (depth, tile.x, y);
      guint8 *flags = flags_row (self, tile.x, y);

      for (int i = 0; i < tile.width; i++)
        are_even[i] = is_even (self, at + i, 1) & is_even (self, at + i, depth->stride);
      for (int i = 0; i < tile.width; i++)
        if (!are_even[i] && breaks (self, at + i, depth->stride))
          flags[i] |=
              INK_BY_DEPTH
              | (!self->passes->normal.is_antialiased || breaks (&strict, at + i, depth->stride)
                     ? INK_IS_SILHOUETTE
                     : 0);
    }
}

/* Its steepest step may be anywhere, but the place half way up runs smoothly along the edge. */
static gboolean
is_blurred_break (const Detector *self, const float *at, gssize next, gssize aside, float roughness)
{
  gssize reach = self->passes->depth.spread * next;
  float jump = at[reach + next] - at[-reach], way = jump > 0 ? 1.0f : -1.0f,
        step = way * (at[next] - at[0]),
        slope = MAX (way * (at[-reach] - at[-reach - next]),
                     way * (at[reach + 2 * next] - at[reach + next]));

  /* Along an edge its foot rises and falls too, and a cubic leaves a ripple beside it. */
  if (!(way * (2 * at[0] - at[-reach] - at[reach]) <= 0
        && way * (2 * at[next] - at[next - reach] - at[next + reach]) > 0)
      || way * jump < 0.6f * fabsf (at[reach / next * aside] - at[-reach / next * aside]))
    return FALSE;
  for (gssize k = -reach; k <= reach; k += next)
    if (fabsf (at[k + next] - at[k]) > 2 * step)
      return FALSE;
  return way * jump - (float)(2 * self->passes->depth.spread + 1) * slope
         > SPREAD_MARGIN * min_break (self, MIN (at[-reach], at[reach + next])) + roughness;
}

/* A pixel's samples land anywhere in it, so a slope is as rough as it is steep in any direction. */
static inline gboolean
is_spread_break (const Detector *self, const float *at, gssize next, gssize aside)
{
  int spread = self->passes->depth.spread;
  const float *first = at - spread * next, *last = at + (spread + 1) * next;
  float slope = MIN (fabsf (first[0] - first[-next]), fabsf (last[next] - last[0]))
                + MIN (fabsf (first[aside] - first[0]), fabsf (last[aside] - last[0]));
  float step = fabsf (at[next] - at[0]);

  if (spread > 1)
    return step > INK_FAR / 2 || is_blurred_break (self, at, next, aside, ROUGHNESS * slope);
  /* Across a thin rod, the depth is back before three steps are over. */
  if (step > ROD * min_break (self, MIN (at[0], at[next])) && step > fabsf (at[0] - at[-next])
      && step >= fabsf (at[2 * next] - at[next])
      && (at[2 * next] - at[-next]) / (at[next] - at[0]) < 0.8f)
    return TRUE;
  return step > INK_FAR / 2
         || ink_depth_spread_break (at, next, spread)
                > SPREAD_MARGIN * min_break (self, MIN (*first, *last)) + ROUGHNESS * slope;
}

static void
mark_spread_breaks (const Detector *self, const InkPlane *depth, InkRect tile)
{
  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      const float *at = ink_plane_at (depth, tile.x, y);
      guint8 *flags = flags_row (self, tile.x, y);

      for (int i = 0; i < tile.width; i++)
        if (is_spread_break (self, at + i, 1, depth->stride)
            || is_spread_break (self, at + i, depth->stride, 1))
          flags[i] |= INK_BY_DEPTH | INK_IS_SILHOUETTE;
    }
}

static void
mark_creases (const Detector *self, const InkPixels *normals, InkRect tile, gboolean are_from_depth,
              InkScratch *scratch)
{
  /* Most pixels are passed over, several at a time. */
  int *restrict turns = ink_scratch_take (scratch, sizeof (int) * tile.width);
  float calm = calm_cosine (self);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      gssize at = ink_plane_at (normals->plane, tile.x, y) - normals->plane[0].data;
      guint8 *flags = flags_row (self, tile.x, y);

      for (int i = 0; i < tile.width; i++)
        turns[i] = (normals_dot (normals, at + i, at + i + 1) < calm)
                   + (normals_dot (normals, at + i, at + i + normals->plane[0].stride) < calm);
      for (int i = 0; i < tile.width; i++)
        {
          if (!turns[i])
            continue;

          int found = classify_normals (self, normals, at + i, 1)
                      | classify_normals (self, normals, at + i, normals->plane[0].stride);

          flags[i] |= are_from_depth && found ? INK_BY_DEPTH : found;
        }
    }
}

/* The one that covers most of the pixel. What no object covers is the background's, 0. */
static inline float
cryptomatte_id (const float *ranks)
{
  return ranks[1] >= 1 - ranks[1] - ranks[3] ? ranks[0] : 0;
}

static inline gboolean
ids_differ (const Detector *self, const InkData *ids, const float *a, const float *b)
{
  if (self->passes->is_cryptomatte)
    return islessgreater (cryptomatte_id (a), cryptomatte_id (b));

  gboolean a_is_clear = ink_data_channel (ids, a, 3) == 0,
           b_is_clear = ink_data_channel (ids, b, 3) == 0;

  if (a_is_clear || b_is_clear)
    return a_is_clear != b_is_clear;
  for (int c = 0; c < ids->channels; c++)
    if (a[c] != b[c] && isfinite (a[c]) && isfinite (b[c]))
      return TRUE;
  return FALSE;
}

static void
mark_ids (const Detector *self, InkRect tile, InkScratch *scratch)
{
  InkRect rect = ink_rect_intersect ((InkRect){ tile.x, tile.y, tile.width + 1, tile.height + 1 },
                                     self->passes->area);
  InkData ids = ink_source_read_data (self->passes->id, rect, scratch);

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x; x < ink_rect_right (tile); x++)
      {
        const float *here = ink_data_at (&ids, x, y);

        if ((x + 1 < ink_rect_right (rect) && ids_differ (self, &ids, here, here + ids.channels))
            || (y + 1 < ink_rect_bottom (rect)
                && ids_differ (self, &ids, here, ink_data_at (&ids, x, y + 1))))
          *flags_row (self, x, y) |= INK_BY_ID | INK_IS_SILHOUETTE;
      }
}

/* A line belongs to the nearer of the surfaces that it parts. */
static void
note_farness (const Detector *self, const InkPlane *depth, InkRect tile)
{
  const InkDepthPass *pass = &self->passes->depth;
  const InkLineMap *map = self->lines->flags;
  float near_scale = ink_depth_scale (pass, pass->near);

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x;
         (x = ink_line_map_next (map, x, ink_rect_right (tile), y)) < ink_rect_right (tile); x++)
      {
        const float *at = ink_plane_at (depth, x, y);
        float nearest = fminf (fminf (at[0], fminf (at[1], at[depth->stride])), pass->far);
        /* Relative to distance, so that a far horizon does not make all else near. */
        float share = (nearest - pass->near) / (pass->far - pass->near)
                      * (near_scale + ink_depth_scale (pass, pass->far))
                      / (near_scale + ink_depth_scale (pass, nearest));

        self->lines->farness[ink_framed_index (map->stride, x, y)] =
            share > 0 ? (guint8)(255 * MIN (share, 1.0f)) : 0;
      }
}

static int
halo_of (const InkPasses *passes)
{
  return MAX (HALO, passes->depth.spread + 2);
}

static void
detect_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Detector *self = data;
  const InkPasses *passes = self->passes;
  InkRect around = ink_rect_grow (tile, halo_of (passes), halo_of (passes));

  if (passes->id)
    mark_ids (self, tile, scratch);
  if (passes->normal.source)
    {
      InkPixels normals = ink_normals_read (&passes->normal, passes->area, around, scratch);

      mark_creases (self, &normals, tile, FALSE, scratch);
    }
  if (passes->depth.source)
    {
      int more = passes->normal.source ? 0 : INK_DEPTH_NORMALS_HALO;
      InkPlane depth = ink_depth_read (&passes->depth, passes->area,
                                       ink_rect_grow (around, more, more), scratch);

      if (passes->depth.spread)
        mark_spread_breaks (self, &depth, tile);
      else
        mark_breaks (self, &depth, tile, scratch);
      if (more)
        {
          InkPixels normals = ink_normals_from_depth (&passes->depth, &depth, around, scratch);

          mark_creases (self, &normals, tile, TRUE, scratch);
        }
      note_farness (self, &depth, tile);
    }
}

/* The shoulders of a blurred break look like two creases. */
static void
drop_shoulders (const InkLineMap *map, int reach)
{
  INK_EACH_LINE_PIXEL (x, y, map)
    if (map->weight[ink_framed_index (map->stride, x, y)] & INK_IS_SILHOUETTE)
      for (int v = MAX (y - reach, 0); v <= MIN (y + reach, map->height - 1); v++)
        for (int u = MAX (x - reach, 0); u <= MIN (x + reach, map->width - 1); u++)
          {
            guint8 *flag = map->weight + ink_framed_index (map->stride, u, v);

            *flag = *flag & INK_IS_SILHOUETTE ? *flag : 0;
          }
}

void
ink_passes_detect (InkJob *job, const InkPasses *passes, InkDetection detection,
                   InkPassLines *lines)
{
  double angle = detection.crease_angle * G_PI / 180;
  Detector detector = { passes, detection, (float)cos (angle),
                        (float)cos (passes->normal.is_antialiased && detection.fillet_width == 0
                                        ? INK_FAINT_SHARE * angle
                                        : angle),
                        lines };

  if (ink_job_for_tiles (job, passes->area, halo_of (passes), detect_tile, &detector)
      && passes->depth.spread > 1)
    drop_shoulders (lines->flags, passes->depth.spread + 2);
}
