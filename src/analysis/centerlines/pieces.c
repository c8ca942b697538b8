/* Decisions about whole connected pieces of a skeleton. */
#include "steps.h"

#include "emphasis.h"
#include "lines/linker.h"
#include "lines/thinning.h"
#include "portable.h"

/* In octaves. */
#define DETAIL_RANGE 4
#define FAINT_TO_SURE 0.42f
/* A dot of this share of the stroke width stays, for each pixel of the shortest line. */
#define DOT_SHARE 0.11f
#define WIDEST_DOTTED_STROKE 4.5f

#define PRONG_RADII 1.6f
#define FAINT_TIP (0.7f * INK_SURE_MERIT)
#define MAX_LOOK 40
/* A spur is shorter than so many stroke widths, and has less than that share of its stroke's
 * darkness. */
#define SPUR_WIDTHS 3.5f
#define PALE_SPUR 0.62f
#define SPUR_ROUNDS 3
/* A shorter one goes however dark it is, and a much paler one may be longer. */
#define GHOST 0.2f
#define GHOST_WIDTHS 14
#define TICK_WIDTHS 1.6f
#define CROSS_TICK_WIDTHS 5.5f

InkLineMap *
ink_choose_strokes (const InkRun *run, const InkScan *scan, const InkLineSettings *settings)
{
  enum
  {
    FAINT = 1,
    SURE
  };
  const InkLineMap *skeleton = scan->skeleton;
  const InkEmphasis *emphasis = ink_get_emphasis (run, INK_NO_SETTINGS);
  InkLineMap *open = ink_line_map_new (run->job, skeleton->width, skeleton->height),
             *chosen = ink_line_map_new (run->job, skeleton->width, skeleton->height);
  InkPiece piece = { 0 };

  if (open && chosen)
    {
      INK_EACH_LINE_PIXEL (x, y, skeleton)
        {
          gssize i = ink_framed_index (skeleton->stride, x, y);
          float detail =
                    settings->detail
                    + ink_extra_detail (emphasis, settings->mask_strength,
                                        ink_times ((InkVec){ (float)x, (float)y }, scan->scale)),
                threshold = INK_SURE_MERIT * ink_exp2 (DETAIL_RANGE * (0.5f - detail)),
                merit = scan->merit->weight[i];

          open->weight[i] = merit >= threshold ? SURE : merit >= FAINT_TO_SURE * threshold;
        }
      INK_EACH_LINE_PIXEL (x, y, open)
        if (open->weight[ink_framed_index (open->stride, x, y)] == SURE)
          {
            ink_take_piece (run->job, open, ink_framed_index (open->stride, x, y), &piece);
            for (gsize i = 0; i < piece.count; i++)
              chosen->weight[piece.at[i].pixel] = skeleton->weight[piece.at[i].pixel];
          }
    }
  g_clear_pointer (&open, ink_line_map_free);
  g_free (piece.at);
  return chosen;
}

/* That of the widest stroke just outside a junction. */
static float
radius_near (const InkLinker *linker, const int *ends, int count)
{
  float radius = 0;

  for (int k = 0; k < count; k++)
    for (int step = 0; (float)step <= radius + 2; step++)
      radius = MAX (radius, ink_radius_at (linker->map, ink_linker_pixel (linker, ends[k],
                                                                          MIN (step, MAX_LOOK))));
  return radius;
}

/* A dead end that hardly leaves the stroke that it sits on is a bump or a corner of that. A faint
 * one has to go farther. */
static gboolean
is_whisker (const InkLinker *linker, const InkScan *scan, int end, float reach)
{
  guint32 tip = ink_linker_pixel (linker, end ^ 1, 0);

  return ink_linker_degree (linker, end ^ 1) == 1
         && (float)ink_linker_length (linker, end) + ink_radius_at (linker->map, tip)
                < reach + (scan->merit->weight[tip] < FAINT_TIP ? 3 : 1.2f);
}

/* A square end thins to two prongs that run into its corners. Serifs stand farther apart. */
static gboolean
is_fork (const InkLinker *linker, const InkScan *scan, const int ends[3], float radius)
{
  InkVec tips[3];
  int prongs = 0;

  for (int k = 0; k < 3; k++)
    if (is_whisker (linker, scan, ends[k], PRONG_RADII * radius))
      tips[prongs++] = ink_linker_place (linker, ends[k] ^ 1, 0);
  return prongs == 2 && ink_distance (tips[0], tips[1]) < 2 * radius + 1;
}

static void
shave (InkJob *job, const InkScan *scan, InkLineMap *map)
{
  InkLinker linker = ink_linker_new (job, map);

  if (!ink_job_stopped (job))
    ink_linker_gather (&linker);
  for (gsize i = 0; i < linker.graph.nodes.count && !ink_job_stopped (job); i++)
    {
      int ends[INK_MAX_ENDS], count = ink_linker_ends_at (&linker, &linker.nodes[i], ends),
                              whiskers = 0;

      if (count < 3)
        continue;

      float radius = radius_near (&linker, ends, count),
            reach = count == 3 && is_fork (&linker, scan, ends, radius)
                        ? PRONG_RADII * radius
                        : ink_radius_at (map, linker.graph.nodes.at[i]);
      for (int k = 0; k < count; k++)
        if (is_whisker (&linker, scan, ends[k], reach))
          ends[whiskers++] = ends[k];
      for (int k = 0; whiskers < count && k < whiskers; k++)
        for (int step = 1; step <= ink_linker_length (&linker, ends[k]); step++)
          map->weight[ink_linker_pixel (&linker, ends[k], step)] = 0;
    }
  ink_linker_clear (&linker);
  ink_line_map_thin (job, map);
}

/* Of the half of an arm that is away from its junction, or of as much as a spur could have. */
static float
darkness_along (const InkLinker *linker, const InkScan *scan, int end)
{
  int last = MIN (ink_linker_length (linker, end), (int)(SPUR_WIDTHS * scan->stroke_width)),
      first = (last + 1) / 2;
  float sum = 0;

  for (int step = first; step <= last; step++)
    sum += scan->darkness->weight[ink_linker_pixel (linker, end, step)];
  return sum / (float)(last - first + 1);
}

/* The other two of three arms go straight on. Between two that do not, it is a corner's point. */
static gboolean
is_on_a_side (const InkLinker *linker, const int ends[3], int own)
{
  InkVec at = ink_linker_place (linker, ends[own], 0), ways[2];

  for (int k = 0; k < 2; k++)
    ways[k] = ink_unit (ink_minus (ink_linker_place (linker, ends[(own + 1 + k) % 3], 10), at));
  return ink_dot (ways[0], ways[1]) < -0.5f;
}

/* The same at the arm's other end. */
static gboolean
ends_on_a_side (const InkLinker *linker, int end)
{
  int ends[INK_MAX_ENDS], own = 0;

  if (ink_linker_ends_at (linker, &linker->nodes[linker->ends[end ^ 1].node], ends) != 3)
    return FALSE;
  while (own < 2 && ends[own] != (end ^ 1))
    own++;
  return is_on_a_side (linker, ends, own);
}

/* It is faint and short, and lies between two strokes that pass by. */
static gboolean
is_cross_tick (const InkLinker *linker, const InkScan *scan, const int ends[3], int own)
{
  int length = ink_linker_length (linker, ends[own]);

  return (float)length < CROSS_TICK_WIDTHS * scan->stroke_width
         && scan->merit->weight[ink_linker_pixel (linker, ends[own], length / 2)] < INK_SURE_MERIT
         && is_on_a_side (linker, ends, own) && ends_on_a_side (linker, ends[own]);
}

static void
take_spurs_at (const InkLinker *linker, const InkScan *scan, InkLineMap *map, const InkNode *node)
{
  int ends[INK_MAX_ENDS], count = ink_linker_ends_at (linker, node, ends);
  float darkest = 0;

  for (int k = 0; k < count; k++)
    darkest = MAX (darkest, darkness_along (linker, scan, ends[k]));
  for (int k = 0; k < count && count > 2; k++)
    {
      float share = darkness_along (linker, scan, ends[k]) / (darkest + 1),
            longest = share < GHOST                                  ? GHOST_WIDTHS
                      : share < PALE_SPUR                            ? SPUR_WIDTHS
                      : count == 3 && is_on_a_side (linker, ends, k) ? TICK_WIDTHS
                                                                     : 0;
      int length = ink_linker_length (linker, ends[k]);
      gboolean is_loose = ink_linker_degree (linker, ends[k] ^ 1) == 1,
               goes = is_loose ? (float)length < longest * scan->stroke_width
                               : share < PALE_SPUR && count == 3
                                     && is_cross_tick (linker, scan, ends, k);

      for (int step = 1; goes && step < length + is_loose; step++)
        map->weight[ink_linker_pixel (linker, ends[k], step)] = 0;
    }
}

void
ink_take_spurs (InkJob *job, const InkScan *scan, InkLineMap *map)
{
  for (int round = 0; round < SPUR_ROUNDS; round++)
    {
      InkLinker linker = ink_linker_new (job, map);

      if (!ink_job_stopped (job))
        ink_linker_gather (&linker);
      for (gsize i = 0; i < linker.graph.nodes.count && !ink_job_stopped (job); i++)
        take_spurs_at (&linker, scan, map, &linker.nodes[i]);
      ink_linker_clear (&linker);
      ink_line_map_thin (job, map);
    }
}

static gboolean
is_dot (const InkLineMap *map, const InkPiece *piece, InkTaken *deepest)
{
  InkVec extent = ink_piece_extent (map, piece);

  *deepest = piece->at[0];
  for (gsize i = 0; i < piece->count; i++)
    *deepest = piece->at[i].weight > deepest->weight ? piece->at[i] : *deepest;
  return MAX (extent.x, extent.y) <= 1.4f * (float)deepest->weight;
}

void
ink_take_dots (InkJob *job, const InkScan *scan, InkLineMap *map, float min_length,
               InkIndices *dots)
{
  float smallest_dot = DOT_SHARE * min_length * MIN (scan->stroke_width, WIDEST_DOTTED_STROKE);
  InkPiece piece = { 0 }, kept = { 0 };
  InkTaken deepest;

  shave (job, scan, map);
  INK_EACH_LINE_PIXEL (x, y, map)
    {
      ink_take_piece (job, map, ink_framed_index (map->stride, x, y), &piece);
      if (!piece.count)
        break;

      gboolean is_round = is_dot (map, &piece, &deepest);
      InkVec at = ink_line_map_place (map, deepest.pixel);
      float width = 2 * (float)deepest.weight - 1;
      if (is_round
          && MAX (width, ink_dot_width (scan->darkness, &at, deepest.weight)) >= smallest_dot)
        (void)ink_list_push (job, dots, deepest.pixel);
      for (gsize i = 0; !is_round && (float)piece.count + width >= min_length && i < piece.count;
           i++)
        (void)ink_list_push (job, &kept, piece.at[i]);
    }
  for (gsize i = 0; i < kept.count; i++)
    map->weight[kept.at[i].pixel] = kept.at[i].weight;
  g_free (piece.at);
  g_free (kept.at);
}
