/* Artwork may run over most of its border. So each colour there is also judged by its area, by the
 * corners, and by being the white of paper. */
#include "ground.h"

#define SIDE 48
#define SAMPLES (SIDE * SIDE)
/* Squared distances: of one colour, and of one ground with its grain and shade. */
#define SAME_COLOR 0.002f
#define SAME_GROUND 0.02f
#define FLAT_COLORS 12
#define FLAT_SHARE 0.8f
#define ALL_ROUND 0.8f
#define FOR_PAPER 4

typedef struct
{
  const InkSource *picture;
  InkColor *samples;
} Sampling;

static void
sample_row (int row, InkScratch *scratch, gpointer data)
{
  const Sampling *self = data;
  int width = self->picture->width;
  InkColor *pixels = ink_scratch_take (scratch, sizeof (InkColor) * width);

  ink_source_copy (self->picture,
                   (InkRect){ 0, (self->picture->height - 1) * row / (SIDE - 1), width, 1 },
                   scratch, (float *)pixels, (gssize)4 * width);
  for (int column = 0; column < SIDE; column++)
    self->samples[row * SIDE + column] = pixels[(width - 1) * column / (SIDE - 1)];
}

/* 0 inside, 1 on a side and 2 in a corner. */
static int
sides_at (int index)
{
  return (index % SIDE % (SIDE - 1) == 0) + (index / SIDE % (SIDE - 1) == 0);
}

static gboolean
is_flat_art (const InkColor *samples)
{
  gboolean is_taken[SAMPLES] = { 0 };
  int flat = 0;

  for (int round = 0; round < FLAT_COLORS; round++)
    {
      int best = 0, most = 0;

      for (int i = round; i < SAMPLES; i += 23)
        {
          int count = 0;

          for (int k = 0; k < SAMPLES && !is_taken[i]; k++)
            count += !is_taken[k] && ink_color_squared (samples[k] - samples[i]) < SAME_COLOR;
          best = count > most ? i : best;
          most = MAX (most, count);
        }
      for (int k = 0; most && k < SAMPLES; k++)
        is_taken[k] |= ink_color_squared (samples[k] - samples[best]) < SAME_COLOR;
      flat += most;
    }
  return (float)flat > FLAT_SHARE * SAMPLES;
}

InkGround
ink_ground_find (InkJob *job, const InkSource *picture)
{
  g_autofree InkColor *samples = ink_job_new (job, InkColor, SAMPLES);
  InkGround ground = { .is_found = FALSE };
  float best = 0;

  if (!ink_job_for_each (job, SIDE, sample_row, &(Sampling){ picture, samples }))
    return ground;
  ground.is_flat_art = is_flat_art (samples);
  for (int i = 0; i < SAMPLES; i++)
    {
      float counts[3] = { 0 };
      InkColor sum = { 0 };

      for (int k = 0; k < SAMPLES && sides_at (i); k++)
        if (ink_color_squared (samples[k] - samples[i]) < SAME_GROUND)
          {
            counts[sides_at (k)]++;
            sum += samples[k];
          }

      float count = counts[0] + counts[1] + counts[2], border = counts[1] / (4 * (SIDE - 2)),
            score = (count / SAMPLES + 0.15f) * (border + 0.1f * counts[2])
                    * (MIN (MIN (sum[0], sum[1]), sum[2]) > 0.9f * count ? FOR_PAPER : 1);
      if (score <= best)
        continue;
      best = score;
      ground.is_found = ground.is_flat_art || border > ALL_ROUND;
      for (int c = 0; c < 3; c++)
        ground.color[c] = sum[c] / count;
    }
  return ground;
}
