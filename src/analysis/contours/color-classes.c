#include "color-classes.h"

#include "hash.h"

#include <math.h>

#define SAMPLES 6000
#define REFINEMENTS 2

typedef struct
{
  InkColor mean[INK_MAX_COLORS];
  int count;
} Means;

static int
nearest (const Means *means, InkColor tone)
{
  float min = INFINITY;
  int found = 0;

  for (int k = 0; k < means->count; k++)
    {
      float distance = ink_color_squared (tone - means->mean[k]);

      found = distance < min ? k : found;
      min = MIN (min, distance);
    }
  return found;
}

/* One round of k-means. `scatter` receives each colour's squared errors, channel by channel. */
static void
refine (Means *means, const InkColor *samples, InkColor scatter[INK_MAX_COLORS],
        float members[INK_MAX_COLORS])
{
  InkColor shift[INK_MAX_COLORS] = { 0 };

  for (int k = 0; k < means->count; k++)
    {
      scatter[k] = (InkColor){ 0 };
      members[k] = 1e-6f;
    }
  for (int i = 0; i < SAMPLES; i++)
    {
      int k = nearest (means, samples[i]);
      InkColor miss = samples[i] - means->mean[k];

      shift[k] += miss;
      scatter[k] += miss * miss;
      members[k]++;
    }
  for (int k = 0; k < means->count; k++)
    means->mean[k] += shift[k] / members[k];
}

/* Splits the most scattered colour until there are enough. No chance is involved, so a similar
 * picture gets a similar palette. */
static Means
find_means (const InkColor *samples, int colors)
{
  Means means = { .count = 1 };
  InkColor scatter[INK_MAX_COLORS];
  float members[INK_MAX_COLORS];

  for (;;)
    {
      int worst = 0, axis = 0;

      for (int i = 0; i < REFINEMENTS; i++)
        refine (&means, samples, scatter, members);
      for (int k = 0; k < means.count; k++)
        for (int c = 0; c < 4; c++)
          if (scatter[k][c] > scatter[worst][axis])
            {
              worst = k;
              axis = c;
            }
      float spread = sqrtf (scatter[worst][axis] / members[worst]);
      if (means.count == colors || spread < 1e-3f)
        return means;
      InkColor apart = { 0 };

      apart[axis] = spread / 2;
      means.mean[means.count++] = means.mean[worst] + apart;
      means.mean[worst] -= apart;
    }
}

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
    self->color[i] = nearest (&self->means, self->tones[i]);
}

void
ink_color_classes_init (InkJob *job, InkColorClasses *classes, const InkColor *tones, int width,
                        int height, int colors, int reach)
{
  gsize size = (gsize)width * height;
  g_autofree InkColor *samples = g_new (InkColor, SAMPLES);
  double pairs[INK_MAX_COLORS][INK_MAX_COLORS] = { 0 }, alone[INK_MAX_COLORS] = { 0 }, total = 0;

  for (int i = 0; i < SAMPLES; i++)
    samples[i] = tones[(gsize)((i + (double)ink_random (0, i)) / SAMPLES * (double)size)];

  Naming naming = { tones, find_means (samples, colors), ink_job_new (job, guint8, size), width };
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
