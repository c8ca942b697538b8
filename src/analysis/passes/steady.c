#include "steady.h"

#include "lines/linking.h"

/* A line with less is no line. Between the others, it grows to its full weight. */
#define LEAST_SURENESS 0.2f
#define UNSEEN 0.3f
#define CERTAIN 0.95f
/* Of a pixel that tidying has added. */
#define ADDED 0.85f
/* In points, each way. */
#define REACH 22
#define WEIGHT_REACH 12
#define DASH 45.0f

static float
sureness_at (const InkLineMap *flags, InkVec point)
{
  gssize at = ink_framed_index (flags->stride, (int)point.x, (int)point.y);

  if (!flags->weight[at])
    return ADDED;
  return flags->weight[at] & (INK_BY_DEPTH | INK_BY_NORMAL | INK_BY_ID) ? 1 : 0;
}

float *
ink_pass_strokes_sureness (InkJob *job, const InkLineMap *flags, const InkStrokes *strokes)
{
  float *sureness = ink_job_new (job, float, strokes->set.points.count);

  for (gsize i = 0; sureness && i < strokes->set.points.count; i++)
    sureness[i] = sureness_at (flags, strokes->set.points.at[i]);
  return sureness;
}

void
ink_pass_map_judge (InkJob *job, const InkLineMap *flags, InkLineMap *map)
{
  g_autoptr (InkStrokes) strokes =
      ink_strokes_link (job, map, (InkLinking){ .whisker = 0, .crossing = 1 });

  for (gsize i = 0; i < strokes->set.lines.count && !ink_job_stopped (job); i++)
    {
      InkSpan line = strokes->set.lines.at[i];
      const InkVec *point = strokes->set.points.at + line.first;
      /* The junctions at its ends belong to others too. */
      int first = !line.closed && !(strokes->loose.at[i] & 1),
          end = line.count - (!line.closed && !(strokes->loose.at[i] & 2));
      float sum = 0;

      for (int k = first; k < end; k++)
        sum += sureness_at (flags, point[k]);
      for (int k = first; sum < LEAST_SURENESS * (float)(end - first) && k < end; k++)
        if (sureness_at (flags, point[k]) < 1)
          map->weight[ink_framed_index (map->stride, (int)point[k].x, (int)point[k].y)] = 0;
    }
}

/* Beyond each end lie zeros, which count for `outside`. */
static float
mean_around (const float *values, InkSpan line, const float outside[2], int reach, int i)
{
  float sum = 0, total = 0;

  for (int k = i - reach; k <= i + reach; k++)
    {
      float weight = (float)(reach + 1 - ABS (k - i));
      gboolean is_on_line = line.closed || (k >= 0 && k < line.count);

      sum += is_on_line ? weight * values[(k + REACH * line.count) % line.count] : 0;
      total += is_on_line ? weight : weight * outside[k > 0];
    }
  return sum / total;
}

void
ink_pass_strokes_steady (InkJob *job, const float *sureness, InkStrokes *strokes, guint8 *kinds)
{
  g_autofree float *weight = ink_job_new (job, float, strokes->weight.count);

  for (gsize i = 0; i < strokes->set.lines.count && !ink_job_stopped (job); i++)
    {
      InkSpan line = strokes->set.lines.at[i];
      guint8 loose = strokes->loose.at[i];
      /* Whether a dash touches another line is chance, so it fades at that end too. */
      float doubt = 0;
      for (int k = 0; k < line.count; k++)
        doubt += sureness[line.first + k] == 0;

      float is_dash = (loose ? 1 : MIN (doubt / 3, 1.0f))
                      * CLAMP (2 - (float)line.count / DASH, 0.0f, 1.0f),
            outside[2] = { loose & 1 ? 1 : is_dash, loose & 2 ? 1 : is_dash };

      memcpy (weight, strokes->weight.at + line.first, sizeof *weight * line.count);
      for (int k = 0; k < line.count; k++)
        {
          float presence = (mean_around (sureness + line.first, line, outside, REACH, k) - UNSEEN)
                           / (CERTAIN - UNSEEN);

          strokes->weight.at[line.first + k] =
              mean_around (weight, line, (float[]){ 0, 0 }, WEIGHT_REACH, k)
              * CLAMP (presence, 0.0f, 1.0f);
          kinds[line.first + k] = presence < 0.25f ? INK_LINE_FADED : kinds[line.first + k];
        }
    }
}
