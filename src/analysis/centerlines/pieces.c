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

typedef struct
{
  guint32 pixel;
  guint8 weight;
} Taken;
typedef INK_LIST (Taken) Piece;

/* Moves the piece around a pixel from the map to the list. */
static void
take_piece (InkJob *job, InkLineMap *map, gssize start, Piece *piece)
{
  piece->count = 0;
  (void)ink_list_push (job, piece, (Taken){ (guint32)start, map->weight[start] });
  map->weight[start] = 0;
  for (gsize i = 0; i < piece->count; i++)
    for (guint around = ink_line_map_around (map, piece->at[i].pixel); around; around &= around - 1)
      {
        gssize other = piece->at[i].pixel + ink_line_map_step (map, __builtin_ctz (around));

        (void)ink_list_push (job, piece, (Taken){ (guint32)other, map->weight[other] });
        map->weight[other] = 0;
      }
}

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
  Piece piece = { 0 };

  if (open && chosen)
    {
      INK_EACH_LINE_PIXEL (x, y, skeleton)
        {
          gssize i = ink_framed_index (skeleton->stride, x, y);
          float detail = settings->detail
                         + ink_extra_detail (emphasis, settings->mask_strength,
                                             (InkVec){ (float)x, (float)y }),
                bar = INK_SURE_MERIT * ink_exp2 (DETAIL_RANGE * (0.5f - detail)),
                merit = scan->merit->weight[i];

          open->weight[i] = merit >= bar ? SURE : merit >= FAINT_TO_SURE * bar;
        }
      INK_EACH_LINE_PIXEL (x, y, open)
        if (open->weight[ink_framed_index (open->stride, x, y)] == SURE)
          {
            take_piece (run->job, open, ink_framed_index (open->stride, x, y), &piece);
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

static gboolean
is_dot (const InkLineMap *map, const Piece *piece, Taken *deepest)
{
  InkVec min = { INFINITY, INFINITY }, max = { 0, 0 };

  *deepest = piece->at[0];
  for (gsize i = 0; i < piece->count; i++)
    {
      InkVec at = ink_line_map_place (map, piece->at[i].pixel);

      min = (InkVec){ MIN (min.x, at.x), MIN (min.y, at.y) };
      max = (InkVec){ MAX (max.x, at.x), MAX (max.y, at.y) };
      *deepest = piece->at[i].weight > deepest->weight ? piece->at[i] : *deepest;
    }
  return MAX (max.x - min.x, max.y - min.y) <= 1.4f * (float)deepest->weight;
}

void
ink_take_dots (InkJob *job, const InkScan *scan, InkLineMap *map, float min_length,
               InkIndices *dots)
{
  float smallest_dot = DOT_SHARE * min_length * MIN (scan->stroke_width, WIDEST_DOTTED_STROKE);
  Piece piece = { 0 }, kept = { 0 };
  Taken deepest;

  shave (job, scan, map);
  INK_EACH_LINE_PIXEL (x, y, map)
    {
      take_piece (job, map, ink_framed_index (map->stride, x, y), &piece);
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
