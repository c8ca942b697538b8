#include "fillets.h"

#include "portable.h"
#include "tensor.h"

/* A face is calm where it turns by less than this share of the fillet's rate. */
#define CALM 0.27f
/* The middle of a fillet that is seen aslant turns by at least this share of its mean rate. */
#define SLOWEST 0.55f
/* Antialiasing and the steps of a walk add this much to a width. */
#define BLUR 3
/* On a ball, the normal turns as fast along any line as across it. */
#define ROUNDEST 0.62f
/* How far beyond its own pixel a ridge is still marked, so that rough normals leave no gaps. */
#define OVERLAP 0.15f
/* The share of the turn at each end that does not place the ridge. */
#define TAIL 0.2f
/* An edge that turns so fast is none of a bevel's. */
#define SHARP_RATE 0.4f
/* In degrees, from one pixel to the next. */
#define SHARP_ANGLE 55.0f
/* In place of flags: what looks like a crease here is only a part of a fillet. */
#define BESIDE_RIDGE 128
#define MAX_STEPS ((int)INK_WIDEST_FILLET + 8)
/* A fillet up to so many times too wide is faint, so that its line does not break up at the limit.
 */
#define LEEWAY 1.3f
#define NEAR_RIDGE 2.0f

static inline InkColor
normal_at (const InkPixels *normals, gssize i)
{
  return (InkColor){ normals->plane[0].data[i], normals->plane[1].data[i],
                     normals->plane[2].data[i], 0 };
}

static inline float
distance (InkColor one, InkColor other)
{
  return sqrtf (ink_color_squared (one - other));
}

InkColor
ink_cut_sample (const InkCut *cut, float along)
{
  InkVec at = ink_plus (cut->from, ink_times (cut->way, along));
  float left = floorf (at.x), top = floorf (at.y);
  const InkPlane *plane = cut->normals->plane;
  gssize i = ink_plane_at (plane, cut->x + (int)left, cut->y + (int)top) - plane->data;
  InkColor upper = normal_at (cut->normals, i), lower = normal_at (cut->normals, i + plane->stride);

  upper += (normal_at (cut->normals, i + 1) - upper) * (at.x - left);
  lower += (normal_at (cut->normals, i + plane->stride + 1) - lower) * (at.x - left);
  return upper + (lower - upper) * (at.y - top);
}

/* A flag stands for the pixel's lower right corner. */
static gboolean
meets_silhouette (const InkCut *cut, float along, const InkLineMap *flags)
{
  for (int half = 0; half < 2; half++)
    {
      InkVec at = ink_plus (
          cut->from, ink_times (cut->way, along - 0.5f * (float)half * copysignf (1, along)));
      int x = cut->x + (int)floorf (at.x), y = cut->y + (int)floorf (at.y);

      if (x < 0 || y < 0 || x >= flags->width || y >= flags->height)
        return TRUE;

      /* Paint may change on a fillet. */
      int flag = flags->weight[ink_framed_index (flags->stride, x, y)];
      if (flag & INK_IS_SILHOUETTE && flag & (INK_BY_DEPTH | INK_BY_NORMAL))
        return TRUE;
    }
  return FALSE;
}

/* One side of a fillet: the turn after each step, up to the face. */
typedef struct
{
  float turn[MAX_STEPS];
  int steps;
  InkColor face;
} Side;

/* A bevel of flat strips is calm on each of them, so a face has to stay calm for `patience` steps.
 */
static gboolean
walk (const InkCut *cut, float sign, float rate, int patience, int reach, const InkLineMap *flags,
      Side *side)
{
  InkColor last = side->face = ink_cut_sample (cut, 0);

  side->steps = 0;
  side->turn[0] = 0;
  for (int k = 1; k <= side->steps + patience; k++)
    {
      if (k > reach)
        return FALSE;
      if (meets_silhouette (cut, sign * (float)k, flags))
        return k > side->steps + 1 + (side->steps > 2);

      InkColor next = ink_cut_sample (cut, sign * (float)k);
      float change = distance (next, last);
      if (isnan (change))
        return FALSE;
      side->turn[k] = side->turn[k - 1] + change;
      if (change > CALM * rate)
        {
          side->steps = k;
          side->face = next;
        }
      last = next;
    }
  return TRUE;
}

/* Half the distance over which a fillet's rate is taken, which has to span a bevel's strip. */
static int
span_of (InkDetection detection)
{
  return 1 + (int)(detection.fillet_width / 14);
}

float
ink_cut_find_ridge (const InkCut *cut, InkDetection detection, const InkLineMap *flags,
                    gboolean *is_faint)
{
  int span = span_of (detection), reach = ink_fillet_reach (detection) - 4;
  float rate = MAX (distance (ink_cut_sample (cut, 1), ink_cut_sample (cut, -1)) / 2,
                    distance (ink_cut_sample (cut, (float)span), ink_cut_sample (cut, (float)-span))
                        / (float)(2 * span));
  Side sides[2];

  for (int s = 0; s < 2; s++)
    if (!walk (cut, s ? 1 : -1, rate, rate > SHARP_RATE ? 2 : 1 + 2 * span, reach, flags,
               &sides[s]))
      return NAN;

  float before = sides[0].turn[sides[0].steps], after = sides[1].turn[sides[1].steps];
  float angle =
      2 * ink_asin (MIN (distance (sides[0].face, sides[1].face) / 2, 1.0f)) * 180 / (float)G_PI;
  float width = (float)(sides[0].steps + sides[1].steps) - BLUR;
  if (width > LEEWAY * detection.fillet_width
      || !(angle > INK_FAINT_SHARE * detection.crease_angle))
    return NAN;
  *is_faint = angle <= detection.crease_angle || width > detection.fillet_width;

  /* The mean place of the turn's middle part. Its very middle may be anywhere on a flat strip. */
  float low = TAIL * (before + after), high = (1 - TAIL) * (before + after), sum = 0;
  for (int k = -sides[0].steps; k < sides[1].steps; k++)
    {
      float from = before + (k < 0 ? -sides[0].turn[-k] : sides[1].turn[k]),
            to = before + (k < 0 ? -sides[0].turn[-k - 1] : sides[1].turn[k + 1]),
            first = MAX (from, low), last = MIN (to, high);

      if (last > first)
        sum += (last - first) * ((float)k + ((first + last) / 2 - from) / (to - from));
    }
  return sum / (high - low);
}

typedef struct
{
  const InkPasses *passes;
  InkDetection detection;
  const InkLineMap *flags;
  InkLineMap *ridges;
} Search;

/* The way in which the normal turns most; or none, where it turns every way. */
static InkVec
way_across (const InkPixels *normals, gssize at, int span)
{
  gssize down = normals->plane[0].stride;
  float xx = 0, yy = 0, xy = 0;

  for (gssize i = at - span * down; i <= at + span * down; i += span * down)
    for (gssize k = i - span; k <= i + span; k += span)
      {
        InkColor across = normal_at (normals, k + span) - normal_at (normals, k - span),
                 below =
                     normal_at (normals, k + span * down) - normal_at (normals, k - span * down),
                 product = across * below;

        xx += ink_color_squared (across);
        yy += ink_color_squared (below);
        xy += product[0] + product[1] + product[2];
      }

  float spread = ink_length ((InkVec){ xx - yy, 2 * xy });
  return xx + yy - spread < ROUNDEST * ROUNDEST * (xx + yy + spread)
             ? ink_half_angle (xx - yy, 2 * xy)
             : (InkVec){ 0, 0 };
}

static gboolean
is_by_sharp_edge (const Search *self, const InkPixels *normals, gssize at)
{
  gssize down = normals->plane[0].stride;
  float least = 2
                * ink_sin (MAX (self->detection.crease_angle, SHARP_ANGLE)
                           * (self->passes->normal.is_antialiased ? 0.75f : 1) * (float)G_PI / 360);

  for (gssize row = at - 2 * down; row <= at + 2 * down; row += down)
    for (gssize i = row - 2; i <= row + 2; i++)
      if (MAX (distance (normal_at (normals, i), normal_at (normals, i + 1)),
               distance (normal_at (normals, i), normal_at (normals, i + down)))
          > least)
        return TRUE;
  return FALSE;
}

/* The flags for a pixel. */
static guint8
find_ridge (const Search *self, const InkPixels *normals, int x, int y)
{
  gssize at = ink_plane_at (normals->plane, x, y) - normals->plane[0].data;
  InkCut cut = {
    normals, x, y, { 0.5f, 0.5f }, way_across (normals, at, span_of (self->detection))
  };
  float steeper = MAX (fabsf (cut.way.x), fabsf (cut.way.y));
  gboolean is_faint = FALSE;

  /* Without antialiasing, a sharp edge is known for one, and has its line. */
  if (!self->passes->normal.is_antialiased && is_by_sharp_edge (self, normals, at))
    return 0;

  float away = steeper > 0
                   ? fabsf (ink_cut_find_ridge (&cut, self->detection, self->flags, &is_faint))
                   : NAN;

  if (away < (0.5f + OVERLAP) * steeper)
    return INK_IS_FILLET | (is_faint ? INK_IS_FAINT : INK_BY_NORMAL);
  return away > 1.2f && !is_by_sharp_edge (self, normals, at) ? BESIDE_RIDGE : 0;
}

static void
search_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Search *self = data;
  int reach = ink_fillet_reach (self->detection), span = span_of (self->detection);
  InkPixels normals = ink_normals_read (&self->passes->normal, self->passes->area,
                                        ink_rect_grow (tile, reach, reach), scratch);
  gssize down = span * normals.plane[0].stride;
  float least = 2 * (float)span * SLOWEST * self->detection.crease_angle * (float)G_PI / 180
                / (self->detection.fillet_width + BLUR);
  float *restrict turns = ink_scratch_row (scratch, tile.width);

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      memset (turns, 0, sizeof (float) * tile.width);
      for (int c = 0; c < 3; c++)
        {
          const float *at = ink_plane_at (&normals.plane[c], tile.x, y);

          for (int i = 0; i < tile.width; i++)
            turns[i] += (at[i + span] - at[i - span]) * (at[i + span] - at[i - span])
                        + (at[i + down] - at[i - down]) * (at[i + down] - at[i - down]);
        }
      for (int i = 0; i < tile.width; i++)
        if (turns[i] > least * least)
          self->ridges->weight[ink_framed_index (self->ridges->stride, tile.x + i, y)] =
              find_ridge (self, &normals, tile.x + i, y);
    }
}

/* Ridges are rare. One cut through a block tells which of its pixels are near one. */
static void
search_block (const Search *self, const InkPixels *normals, InkRect block, InkRect tile)
{
  int x = block.x + block.width / 2, y = block.y + block.height / 2;
  gssize at = ink_plane_at (normals->plane, x, y) - normals->plane[0].data;
  InkCut cut = {
    normals, x, y, { 0.5f, 0.5f }, way_across (normals, at, span_of (self->detection))
  };
  gboolean is_faint;
  float ridge = ink_length (cut.way) > 0
                    ? ink_cut_find_ridge (&cut, self->detection, self->flags, &is_faint)
                    : NAN;
  InkRect part = ink_rect_intersect (block, tile);

  for (int v = part.y; v < ink_rect_bottom (part) && !isnan (ridge); v++)
    for (int u = part.x; u < ink_rect_right (part); u++)
      if (fabsf (ink_dot (cut.way, (InkVec){ (float)(u - x), (float)(v - y) }) - ridge)
          < NEAR_RIDGE)
        self->ridges->weight[ink_framed_index (self->ridges->stride, u, v)] =
            find_ridge (self, normals, u, v);
}

static void
search_tile_by_blocks (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Search *self = data;
  int side = 1 + span_of (self->detection), reach = ink_fillet_reach (self->detection) + side;
  InkPixels normals = ink_normals_read (&self->passes->normal, self->passes->area,
                                        ink_rect_grow (tile, reach, reach), scratch);

  for (int y = (int)ink_floor_div (tile.y, side) * side; y < ink_rect_bottom (tile); y += side)
    for (int x = (int)ink_floor_div (tile.x, side) * side; x < ink_rect_right (tile); x += side)
      search_block (self, &normals, (InkRect){ x, y, side, side }, tile);
}

static void
add_narrow (const InkLineMap *ridges, InkLineMap *flags)
{
  INK_EACH_LINE_PIXEL (x, y, ridges)
    {
      guint8 *flag = flags->weight + ink_framed_index (flags->stride, x, y),
             found = ridges->weight[flag - flags->weight];

      if (*flag & INK_IS_SILHOUETTE)
        *flag |= found & INK_IS_FILLET;
      else
        *flag = found == BESIDE_RIDGE ? 0 : *flag | found;
    }
}

static gboolean
has_crease_near (const InkLineMap *flags, int x, int y)
{
  for (int v = MAX (y - 2, 0); v <= MIN (y + 2, flags->height - 1); v++)
    for (int u = MAX (x - 2, 0); u <= MIN (x + 2, flags->width - 1); u++)
      if ((flags->weight[ink_framed_index (flags->stride, u, v)] & (INK_BY_NORMAL | INK_IS_WIDE))
          == INK_BY_NORMAL)
        return TRUE;
  return FALSE;
}

static void
add_wide (const InkLineMap *ridges, InkLineMap *flags)
{
  INK_EACH_LINE_PIXEL (x, y, ridges)
    {
      guint8 *flag = flags->weight + ink_framed_index (flags->stride, x, y),
             found = ridges->weight[flag - flags->weight];

      if (found != BESIDE_RIDGE && !(*flag & INK_IS_SILHOUETTE) && !has_crease_near (flags, x, y))
        *flag = found | INK_IS_WIDE;
    }
}

void
ink_fillets_detect (InkJob *job, const InkPasses *passes, InkDetection detection, InkLineMap *flags)
{
  detection.fillet_width = MIN (detection.fillet_width, INK_WIDEST_FILLET);
  for (int is_wide = FALSE; is_wide <= (detection.fillet_width > INK_NARROW_FILLET); is_wide++)
    {
      Search search = { passes, is_wide ? detection : ink_narrow_fillets (detection), flags,
                        ink_line_map_new (job, flags->width, flags->height) };

      if (ink_job_for_tiles (job, passes->area, ink_fillet_reach (search.detection),
                             is_wide ? search_tile_by_blocks : search_tile, &search))
        (is_wide ? add_wide : add_narrow) (search.ridges, flags);
      g_clear_pointer (&search.ridges, ink_line_map_free);
    }
}
