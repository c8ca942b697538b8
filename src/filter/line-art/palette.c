#include "palette.h"

#include "hash.h"

#include <math.h>

#define SAMPLES 6000
#define REFINEMENTS 2

typedef struct
{
  InkTone mean[INK_MOST_COLORS];
  int count;
} Means;

static int
nearest (const Means *means, InkTone tone)
{
  float least = INFINITY;
  int found = 0;

  for (int k = 0; k < means->count; k++)
    {
      float distance = ink_tone_squared (tone - means->mean[k]);

      found = distance < least ? k : found;
      least = MIN (least, distance);
    }
  return found;
}

/* One round of k-means. `scatter` receives each colour's squared errors, channel by channel. */
static void
refine (Means *means, const InkTone *samples, InkTone scatter[INK_MOST_COLORS],
        float members[INK_MOST_COLORS])
{
  InkTone shift[INK_MOST_COLORS] = { 0 };

  for (int k = 0; k < means->count; k++)
    {
      scatter[k] = (InkTone){ 0 };
      members[k] = 1e-6f;
    }
  for (int i = 0; i < SAMPLES; i++)
    {
      int k = nearest (means, samples[i]);
      InkTone miss = samples[i] - means->mean[k];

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
find_means (const InkTone *samples, int colors)
{
  Means means = { .count = 1 };
  InkTone scatter[INK_MOST_COLORS];
  float members[INK_MOST_COLORS];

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
      InkTone apart = { 0 };

      apart[axis] = spread / 2;
      means.mean[means.count++] = means.mean[worst] + apart;
      means.mean[worst] -= apart;
    }
}

typedef struct
{
  const InkTone *tones;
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
ink_palette_init (InkJob *job, InkPalette *palette, const InkTone *tones, int width, int height,
                  int colors, int reach)
{
  gsize size = (gsize)width * height;
  g_autofree InkTone *samples = g_new (InkTone, SAMPLES);
  double pairs[INK_MOST_COLORS][INK_MOST_COLORS] = { 0 }, alone[INK_MOST_COLORS] = { 0 }, total = 0;

  for (int i = 0; i < SAMPLES; i++)
    samples[i] = tones[(gsize)((i + (double)ink_random (0, i)) / SAMPLES * (double)size)];

  Naming naming = { tones, find_means (samples, colors), ink_job_new (job, guint8, size), width };
  const guint8 *color = palette->color = naming.color;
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
      palette->affinity[a][b] =
          (float)log ((pairs[a][b] + pairs[b][a] + assumed) * total / (alone[a] * alone[b]));
}
