/* A stroke has paper on both sides, at about its own width from its middle, and it goes on. Grain
 * has ink around it, and ends at once. */
#include "cleaning.h"

#include "portable.h"

/* Each level of the pyramid is looked at with two reaches. */
#define STEPS 14
#define SAMPLES 300000.0
#define FAINTEST 12
/* Finer strokes count if they have this share of the evidence for the main ones. */
#define MINOR_SHARE 0.05
#define FINER_SHARE 0.2
#define GRAINY 0.0004

static InkLineMap *
halve (InkJob *job, const InkLineMap *map)
{
  InkLineMap *half = ink_line_map_new (job, MAX (map->width / 2, 1), MAX (map->height / 2, 1));

  for (int y = 0; half && y < half->height; y++)
    {
      const guint8 *upper = map->weight + ink_framed_index (map->stride, 0, 2 * y),
                   *lower = upper + map->stride;
      guint8 *restrict out = half->weight + ink_framed_index (half->stride, 0, y);

      for (gssize x = 0; x < half->width; x++)
        out[x] =
            (guint8)((upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + 2) / 4);
    }
  return half;
}

/* Sums over the picture, in the map's pixels. Relief is that of the pits in the ink, as a clean
 * stroke has none. */
typedef struct
{
  double strokes, relief, ink;
} Evidence;

static Evidence
weigh (const InkLineMap *map, int reach)
{
  int spacing = (1 + (int)sqrt ((double)map->width * map->height / SAMPLES)) | 1, rim = 3 * reach;
  Evidence sum = { 0 };

  for (int y = rim; y < map->height - rim; y += spacing)
    for (int x = rim + y / spacing % spacing; x < map->width - rim; x += spacing)
      {
        const guint8 *at = map->weight + ink_framed_index (map->stride, x, y);
        int stroke = 0, relief = 0;

        for (int way = 0; way < 4 && *at >= FAINTEST; way++)
          {
            gssize steps = way % 2 ? (reach + 2) / 2 : reach,
                   across = steps * ink_line_map_step (map, way),
                   along = steps * ink_line_map_step (map, way + 2);
            int side = MAX (at[across], at[-across]);

            stroke = MAX (stroke, MIN (*at, MIN (at[along], at[-along])) - 2 * side);
            relief = MAX (relief, MIN (MIN (at[across], at[-across]) - *at, *at));
          }
        sum.strokes += (double)stroke * stroke * stroke * spacing * spacing / reach;
        sum.relief += relief * relief;
        sum.ink += *at * *at;
      }
  return sum;
}

static float
reach_of (int step)
{
  return (float)((2 + step % 2) << step / 2);
}

/* The reach that has a share of the evidence below it, smoothly between the steps. */
static float
reach_below (const double *evidence, double share)
{
  double rest = 0;
  int step = 0;

  for (int k = 0; k < STEPS; k++)
    rest += share * evidence[k];
  for (; step < STEPS - 1 && rest > evidence[step]; step++)
    rest -= evidence[step];
  return reach_of (step) * ink_exp2 ((float)(rest / (evidence[step] + 1e-9) - 0.5) / 2);
}

/* A fine pen beside a broad one has a peak of its own, however little was written with it. */
static float
finest_peak (const double *evidence)
{
  double most = 0;

  for (int step = 0; step < STEPS; step++)
    most = MAX (most, evidence[step]);
  for (int step = 0; step + 3 < STEPS; step++)
    if (evidence[step] > MINOR_SHARE * most && evidence[step] > evidence[step + 1]
        && evidence[step] > 2 * MIN (evidence[step + 2], evidence[step + 3]))
      return reach_of (step);
  return INFINITY;
}

InkStrokeWidths
ink_measure_strokes (InkJob *job, const InkLineMap *darkness)
{
  double evidence[STEPS] = { 0 };
  Evidence fine = { 0 };
  InkLineMap *level = NULL;

  for (int step = 0; step < STEPS && !ink_job_stopped (job); step++)
    {
      Evidence sum = weigh (level ? level : darkness, 2 + step % 2);

      evidence[step] = sum.strokes * (1 << step / 2);
      fine = step ? fine : sum;
      if (step % 2)
        {
          InkLineMap *half = halve (job, level ? level : darkness);

          g_clear_pointer (&level, ink_line_map_free);
          level = half;
        }
    }
  g_clear_pointer (&level, ink_line_map_free);
  return (InkStrokeWidths){ MIN (reach_below (evidence, FINER_SHARE), finest_peak (evidence)),
                            reach_below (evidence, 0.5), reach_below (evidence, 0.8),
                            fine.relief > GRAINY * fine.ink };
}
