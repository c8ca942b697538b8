#include "gaps.h"

#include "polyline.h"
#include "portable.h"
#include "thinning.h"

#define LONGEST_WALK 256
/* An end's direction is taken over this many pixels. */
#define TRAIL 6
/* The cosine of the widest turn that a bridge may make. */
#define WIDEST_TURN 0.45f
#define WARY_TURN 0.9f
#define WIDEST_SWERVE 1.5f
#define PALEST_BRIDGE 0.8f
#define DARKER_END 1.3f
#define WARY_LENGTHS 5
/* Costs, in pixels of a straight bridge. */
#define FAINT_PIXEL_COST 0.25f
#define TURN_COST 4.0f
#define END_DISCOUNT 0.5f

typedef struct
{
  int x, y;
} Pixel;

typedef struct
{
  Pixel to;
  int walked;
  float cost;
  const InkGaps *gaps;
} Bridge;

static gssize
index_of (const InkLineMap *map, Pixel pixel)
{
  return ink_framed_index (map->stride, pixel.x, pixel.y);
}

static InkVec
way_between (Pixel from, Pixel to)
{
  return (InkVec){ (float)(to.x - from.x), (float)(to.y - from.y) };
}

static Pixel
neighbour (Pixel pixel, int k)
{
  return (Pixel){ pixel.x + ink_around_x[k], pixel.y + ink_around_y[k] };
}

static gboolean
is_on_border (const InkLineMap *map, Pixel pixel)
{
  return pixel.x == 0 || pixel.y == 0 || pixel.x == map->width - 1 || pixel.y == map->height - 1;
}

static gboolean
is_loose (const InkLineMap *map, Pixel pixel)
{
  gssize index = index_of (map, pixel);

  return map->weight[index] && __builtin_popcount (ink_line_map_links (map, index)) == 1
         && !is_on_border (map, pixel);
}

/* Fills path[0 … TRAIL] with the pixels that lead up to an end. Returns its line's length, up to
 * `max`. A line that reaches a junction counts as long, or to the wary as twice its length. */
static int
trace_back (const InkLineMap *map, Pixel end, int max, gboolean is_wary, Pixel *path)
{
  guint came_from = 0, links = 0;
  int length = 0;

  for (int i = 0; i <= MAX (TRAIL, MIN (length, max)); i++)
    {
      links = ink_line_map_links (map, index_of (map, end)) & ~came_from;
      if (i <= TRAIL)
        path[TRAIL - i] = end;
      if (__builtin_popcount (links) == 1)
        {
          end = neighbour (end, __builtin_ctz (links));
          came_from = 1u << (__builtin_ctz (links) ^ 4);
          length++;
        }
    }
  return !links ? length : is_wary ? MIN (2 * length, max) : max;
}

static Pixel
pixel_between (Pixel from, Pixel to, int step, int steps)
{
  InkVec at = ink_times (way_between (from, to), (float)step / (float)MAX (steps, 1));

  return (Pixel){ from.x + (int)lrintf (at.x), from.y + (int)lrintf (at.y) };
}

static gboolean
stays_dark (const InkLineMap *darkness, Pixel from, Pixel to)
{
  int steps = MAX (ABS (to.x - from.x), ABS (to.y - from.y));

  for (int i = 1; i <= steps; i++)
    if ((float)darkness->weight[index_of (darkness, pixel_between (from, to, i, steps))]
        < PALEST_BRIDGE * (float)darkness->weight[index_of (darkness, from)])
      return FALSE;
  return (float)darkness->weight[index_of (darkness, to)]
         > DARKER_END * (float)darkness->weight[index_of (darkness, from)];
}

static void
consider (const InkLineMap *map, Pixel from, InkVec way, Pixel to, float reach, int walked,
          Bridge *best)
{
  InkVec span = way_between (from, to);
  float length = ink_length (span), straightness = ink_dot (span, way) / MAX (length, 1e-3f);

  /* The longer a bridge, the straighter it has to go on. */
  if (length > reach || straightness < (best->gaps->is_wary ? WARY_TURN : WIDEST_TURN)
      || (length * (1 - straightness) > WIDEST_SWERVE && !is_loose (map, to)))
    return;

  float cost =
      length * (1 + TURN_COST * (1 - straightness)) * (is_loose (map, to) ? END_DISCOUNT : 1)
      + FAINT_PIXEL_COST * (float)walked;
  if (cost < best->cost && (!best->gaps->darkness || stays_dark (best->gaps->darkness, from, to)))
    *best = (Bridge){ to, walked, cost, best->gaps };
}

static void
look_ahead (const InkLineMap *map, Pixel from, InkVec way, float reach, int walked, Bridge *best)
{
  int radius = (int)MIN (reach, best->cost / END_DISCOUNT);
  InkRect near =
      ink_rect_intersect (ink_rect_grow ((InkRect){ from.x, from.y, 1, 1 }, radius, radius),
                          (InkRect){ 0, 0, map->width, map->height });
  float to_border = MIN (
      (way.x > 0 ? (float)(map->width - 1 - from.x) : (float)from.x) / (fabsf (way.x) + 1e-6f),
      (way.y > 0 ? (float)(map->height - 1 - from.y) : (float)from.y) / (fabsf (way.y) + 1e-6f));

  for (int y = near.y; y < ink_rect_bottom (near); y++)
    for (int x = near.x;
         (x = ink_line_map_next (map, x, ink_rect_right (near), y)) < ink_rect_right (near); x++)
      consider (map, from, way, (Pixel){ x, y }, reach, walked, best);
  if (to_border <= reach)
    consider (map, from, way,
              (Pixel){ (int)((float)from.x + 0.5f + way.x * to_border),
                       (int)((float)from.y + 0.5f + way.y * to_border) },
              reach, walked, best);
}

/* The faint pixel that goes most nearly straight on; FALSE if there is none. */
static gboolean
step_along (const InkLineMap *map, const InkLineMap *faint, Pixel from, InkVec way, Pixel *next)
{
  float best = WIDEST_TURN;

  for (int k = 0; faint && k < 8; k++)
    {
      Pixel to = neighbour (from, k);
      float straightness = ink_dot (ink_unit (way_between (from, to)), way);

      if (faint->weight[index_of (map, to)] && !map->weight[index_of (map, to)]
          && straightness > best)
        {
          best = straightness;
          *next = to;
        }
    }
  return best > WIDEST_TURN;
}

static void
draw_straight (InkLineMap *map, Pixel from, Pixel to, guint8 weight)
{
  int steps = MAX (ABS (to.x - from.x), ABS (to.y - from.y));

  for (int i = 0; i <= steps; i++)
    {
      guint8 *pixel = map->weight + index_of (map, pixel_between (from, to, i, steps));

      *pixel = *pixel ? *pixel : weight;
    }
}

static void
close_gap (InkLineMap *map, const InkGaps *gaps, Pixel end, float length)
{
  Pixel trail[TRAIL + LONGEST_WALK + 2], *path = trail + TRAIL;
  Bridge best = { .cost = INFINITY, .gaps = gaps };

  /* A short stub says little about where a line would go. */
  int share = gaps->is_wary ? WARY_LENGTHS : 1,
      behind = trace_back (map, end, share * ((int)length + 1), gaps->is_wary, trail) / share;
  float boldest = (float)(gaps->is_wary ? behind : MAX (behind, TRAIL));
  length = gaps->is_wary ? MIN (length, 2 * boldest) : length;
  boldest = MIN (boldest, gaps->max_bridge + 1);
  for (int walked = 0, goes_on = TRUE; goes_on; walked++)
    {
      InkVec way = ink_unit (way_between (path[walked - TRAIL], path[walked]));

      goes_on = (float)walked < MIN (length - 1, LONGEST_WALK)
                && step_along (map, gaps->faint, path[walked], way, &path[walked + 1]);
      if (walked && is_on_border (map, path[walked])
          && FAINT_PIXEL_COST * (float)walked < best.cost)
        best = (Bridge){ path[walked], walked, FAINT_PIXEL_COST * (float)walked, gaps };
      /* The far side of the gap is one pixel beyond its length. */
      if (!goes_on || walked % 3 == 0)
        look_ahead (map, path[walked], way, MIN (length + 1 - (float)walked, boldest), walked,
                    &best);
    }
  if (gaps->is_wary && is_on_border (map, best.to))
    return;
  for (int i = 0; isfinite (best.cost) && i <= best.walked; i++)
    draw_straight (map, path[i], i < best.walked ? path[i] : best.to,
                   map->weight[index_of (map, end)]);
}

void
ink_close_gaps (InkJob *job, InkLineMap *map, InkGaps gaps)
{
  float length = gaps.length;

  if (length < 1)
    return;
  /* Short gaps first, so that no long bridge takes an end that has a near partner. */
  for (int halvings = MIN ((int)ink_log2 (MAX (length / 3, 1)), 3); halvings >= 0; halvings--)
    INK_EACH_LINE_PIXEL (x, y, map)
      if (is_loose (map, (Pixel){ x, y }) && !ink_job_stopped (job))
        close_gap (map, &gaps, (Pixel){ x, y }, ldexpf (length, -halvings));
  ink_line_map_fill_pinholes (map);
  ink_line_map_thin (job, map);
}

void
ink_drop_loose_lines (InkLineMap *map)
{
  INK_EACH_LINE_PIXEL (x, y, map)
    for (Pixel at = { x, y };;)
      {
        guint links = ink_line_map_links (map, index_of (map, at));

        if (links && (links & (links - 1) || is_on_border (map, at)))
          break;
        map->weight[index_of (map, at)] = 0;
        if (!links)
          break;
        at = neighbour (at, __builtin_ctz (links));
      }
}
