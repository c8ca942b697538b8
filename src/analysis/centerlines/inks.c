/* Which ink each stroke is in. A thin stroke is paler than its ink, so strokes are compared mostly
 * by the hue of what they take from the paper. */
#include "steps.h"

#include "clusters.h"

#define PROBES 7
#define FOR_DEPTH 0.3f

typedef struct
{
  const InkSource *picture;
  const InkStrokes *strokes;
  InkSample *hues;
  InkColor *colors;
} Probing;

static InkColor
color_at (const InkSource *picture, InkVec at, InkScratch *scratch, InkColor *on_white)
{
  InkRect pixel = { CLAMP ((int)at.x, 0, picture->width - 1),
                    CLAMP ((int)at.y, 0, picture->height - 1), 1, 1 };
  float rgba[4];

  ink_source_copy (picture, pixel, scratch, rgba, 4);
  ink_scratch_reset (scratch);

  InkColor color = { rgba[0], rgba[1], rgba[2], 1 };
  *on_white = 1 + (color - 1) * rgba[3];
  return color;
}

/* The probe that is most like the others does not lie on a crossing. */
static void
probe_stroke (int index, InkScratch *scratch, gpointer data)
{
  const Probing *self = data;
  InkSpan line = self->strokes->set.lines.at[index];
  const InkVec *point = self->strokes->set.points.at + line.first;
  int count = MIN (line.count / 4 + 1, PROBES);
  InkColor colors[PROBES], hues[PROBES], ink, paper;
  float least = INFINITY;

  for (int k = 0; k < count; k++)
    {
      int i = (int)((gint64)line.count * (2 * k + 1) / (2 * (gint64)count));
      InkVec way = line.count > 1 ? ink_unit (ink_minus (point[MIN (i + 2, line.count - 1)],
                                                         point[MAX (i - 2, 0)]))
                                  : (InkVec){ 1, 0 },
             aside = ink_times ((InkVec){ -way.y, way.x },
                                (k % 2 ? 1.0f : -1.0f)
                                    * (self->strokes->weight.at[line.first + i] / 2 + 2));

      colors[k] = color_at (self->picture, point[i], scratch, &ink);
      color_at (self->picture, ink_plus (point[i], aside), scratch, &paper);

      float depth = sqrtf (ink_color_squared (paper - ink));
      hues[k] = (paper - ink) / (depth + 0.02f);
      hues[k][3] = FOR_DEPTH * depth;
    }
  for (int k = 0; k < count; k++)
    {
      float unlikeness = -hues[k][3];

      for (int j = 0; j < count; j++)
        unlikeness += sqrtf (ink_color_squared (hues[k] - hues[j]));
      if (unlikeness < least)
        {
          least = unlikeness;
          self->hues[index] = (InkSample){ hues[k], (float)line.count };
          self->colors[index] = colors[k];
        }
    }
}

static float
lightness (InkColor color)
{
  return color[0] * ink_luma[0] + color[1] * ink_luma[1] + color[2] * ink_luma[2];
}

guint8 *
ink_sort_by_ink (const InkRun *run, const InkStrokes *strokes, int wanted, InkCenterlines *lines)
{
  gsize count = strokes->set.lines.count;
  g_autofree InkSample *hues = ink_job_new (run->job, InkSample, count);
  g_autofree InkColor *colors = ink_job_new (run->job, InkColor, count);
  guint8 *inks = ink_job_new (run->job, guint8, count), rank[INK_MAX_INKS] = { 0 };
  InkColor means[INK_MAX_INKS] = { 0 }, sums[INK_MAX_INKS] = { 0 };

  if (!ink_job_for_each (run->job, (int)count, probe_stroke,
                         &(Probing){ run->input, strokes, hues, colors }))
    return inks;
  lines->inks = MAX (ink_clusters_find (hues, count, wanted, means), 1);
  for (gsize i = 0; i < count; i++)
    {
      inks[i] = (guint8)ink_clusters_nearest (means, lines->inks, hues[i].color);
      sums[inks[i]] += colors[i] * hues[i].weight;
    }
  for (int k = 0; k < lines->inks; k++)
    {
      sums[k] /= sums[k][3] + 1e-20f;
      for (int j = 0; j < k; j++)
        rank[lightness (sums[j]) < lightness (sums[k]) ? j : k]++;
    }
  for (int k = 0; k < lines->inks; k++)
    lines->colors[rank[k]] = sums[k];
  for (gsize i = 0; i < count; i++)
    inks[i] = rank[inks[i]];
  return inks;
}
