#include "color-classes.h"

#include "clusters.h"
#include "hash.h"

#include <math.h>

#define SAMPLES 6000

typedef struct
{
  InkColor mean[INK_MAX_COLOR_CLASSES];
  int count;
} Means;

typedef struct
{
  const InkColor *tones;
  Means means;
  guint8 *color;
  int width;
} Naming;

static void
name_row (int y, InkScratch *scratch, gpointer data)
{
  const Naming *self = data;

  for (gsize i = (gsize)y * self->width; i < (gsize)(y + 1) * self->width; i++)
    self->color[i] = ink_clusters_nearest (self->means.mean, self->means.count, self->tones[i]);
}

void
ink_color_classes_init (InkJob *job, InkColorClasses *classes, const InkColor *tones, int width,
                        int height, int colors, int reach)
{
  gsize size = (gsize)width * height;
  g_autofree InkSample *samples = g_new (InkSample, SAMPLES);
  double pairs[INK_MAX_COLOR_CLASSES][INK_MAX_COLOR_CLASSES] = { 0 },
         alone[INK_MAX_COLOR_CLASSES] = { 0 }, total = 0;

  for (int i = 0; i < SAMPLES; i++)
    samples[i] =
        (InkSample){ tones[(gsize)((i + (double)ink_random (0, i)) / SAMPLES * (double)size)], 1 };

  Naming naming = { tones, .color = ink_job_new (job, guint8, size), .width = width };
  naming.means.count = ink_clusters_split (samples, SAMPLES, colors, naming.means.mean);

  const guint8 *color = classes->color = naming.color;
  if (!ink_job_for_each (job, height, name_row, &naming))
    return;

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++, color++)
      {
        pairs[*color][color[MIN (reach, width - 1 - x)]]++;
        pairs[*color][color[(gsize)MIN (reach, height - 1 - y) * width]]++;
      }
  /* A few pairs of every kind are assumed, so that a rare colour proves little. */
  double assumed = 4e-5 * (double)size;
  for (int a = 0; a < naming.means.count; a++)
    for (int b = 0; b < naming.means.count; b++)
      {
        alone[a] += pairs[a][b] + pairs[b][a] + assumed;
        total += pairs[a][b] + pairs[b][a] + assumed;
      }
  for (int a = 0; a < naming.means.count; a++)
    for (int b = 0; b < naming.means.count; b++)
      classes->affinity[a][b] =
          (float)log ((pairs[a][b] + pairs[b][a] + assumed) * total / (alone[a] * alone[b]));
}
