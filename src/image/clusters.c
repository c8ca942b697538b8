#include "clusters.h"

#include <math.h>

#define MAX_MEANS 64
#define CANDIDATES 48
#define MAX_JUDGES 1500
#define ROUNDS 12

typedef struct
{
  InkColor errors[MAX_MEANS];
  float weight[MAX_MEANS];
} Scatter;

static float
distance_to (const InkColor *means, int count, InkColor color)
{
  return count ? ink_color_squared (color - means[ink_clusters_nearest (means, count, color)])
               : 1e6f;
}

int
ink_clusters_nearest (const InkColor *means, int count, InkColor color)
{
  float min = INFINITY;
  int found = 0;

  for (int k = 0; k < count; k++)
    {
      float distance = ink_color_squared (color - means[k]);

      found = distance < min ? k : found;
      min = MIN (min, distance);
    }
  return found;
}

typedef int Indices __attribute__ ((vector_size (16)));

/* Four samples, a channel to each vector. Past the end, the last one repeats without weight. */
typedef struct
{
  InkColor channel[4], weight;
} Quartet;

static inline Quartet
quartet_at (const InkSample *samples, gsize count, gsize first, gsize stride)
{
  Quartet four;

  for (gsize lane = 0, i = first; lane < 4; lane++, i += stride)
    {
      for (int c = 0; c < 4; c++)
        four.channel[c][lane] = samples[MIN (i, count - 1)].color[c];
      four.weight[lane] = i < count ? samples[i].weight : 0;
    }
  return four;
}

static inline InkColor
squared_distances (const Quartet *four, InkColor color)
{
  InkColor sum = { 0 };

  for (int c = 0; c < 4; c++)
    sum += (four->channel[c] - color[c]) * (four->channel[c] - color[c]);
  return sum;
}

static inline Indices
nearest_of_four (const Quartet *four, const InkColor *means, int count)
{
  InkColor least = { INFINITY, INFINITY, INFINITY, INFINITY };
  Indices found = { 0 };

  for (int k = 0; k < count; k++)
    {
      InkColor distances = squared_distances (four, means[k]);
      Indices is_nearer = distances < least;

      found ^= (found ^ k) & is_nearer;
      for (int lane = 0; lane < 4; lane++)
        least[lane] = MIN (distances[lane], least[lane]);
    }
  return found;
}

/* One round, in which the first `fixed` means stay. Returns the samples' weighted squared errors
 * and their weight, for each mean. */
static Scatter
settle (const InkSample *samples, gsize count, gsize stride, InkColor *means, int fixed, int found)
{
  InkColor shift[MAX_MEANS] = { 0 };
  Scatter scatter = { 0 };

  for (gsize i = 0; i < count;)
    {
      Quartet four = quartet_at (samples, count, i, stride);
      Indices nearest = nearest_of_four (&four, means, found);

      for (int lane = 0; lane < 4 && i < count; lane++, i += stride)
        {
          int k = nearest[lane];
          InkColor miss = samples[i].color - means[k];

          shift[k] += miss * samples[i].weight;
          scatter.errors[k] += miss * miss * samples[i].weight;
          scatter.weight[k] += samples[i].weight;
        }
    }
  for (int k = fixed; k < found; k++)
    means[k] += shift[k] / (scatter.weight[k] += 1e-20f);
  return scatter;
}

/* Of some samples that are badly served, the one that would lower the error most. FALSE if none. */
static gboolean
add_mean (const InkSample *samples, gsize count, gsize stride, InkColor *means, int found)
{
  Quartet judges[MAX_JUDGES / 4 + 1];
  float errors[MAX_JUDGES + 4] = { 0 }, best = 0;
  gsize quartets = 0;
  double total = 0, passed = 0, next = 0;

  for (gsize i = 0; i < count; i += 4 * stride)
    judges[quartets++] = quartet_at (samples, count, i, stride);
  for (gsize i = 0; i < count; i += stride)
    total +=
        samples[i].weight * (errors[i / stride] = distance_to (means, found, samples[i].color));
  for (gsize i = 0; i < count; i += stride)
    if ((passed += samples[i].weight * errors[i / stride]) > next && errors[i / stride] > 1e-6f)
      {
        InkColor gains = { 0 };

        next = passed + total / CANDIDATES;
        for (gsize k = 0; k < quartets; k++)
          {
            InkColor lower =
                (InkColor){ errors[4 * k], errors[4 * k + 1], errors[4 * k + 2], errors[4 * k + 3] }
                - squared_distances (&judges[k], samples[i].color);

            gains += judges[k].weight * (InkColor)((Indices)lower & (lower > 0));
          }

        float gain = gains[0] + gains[1] + gains[2] + gains[3];
        means[found] = gain > best ? samples[i].color : means[found];
        best = MAX (best, gain);
      }
  return best > 0;
}

int
ink_clusters_add (const InkSample *samples, gsize count, int fixed, int wanted, InkColor *means)
{
  gsize stride = count / MAX_JUDGES + 1;
  int found = fixed;

  while (found < MIN (wanted, MAX_MEANS) && add_mean (samples, count, stride, means, found))
    settle (samples, count, stride, means, fixed, ++found);
  for (int round = 0; found && round < ROUNDS; round++)
    settle (samples, count, 1, means, fixed, found);
  return found;
}

int
ink_clusters_split (const InkSample *samples, gsize count, int wanted, InkColor *means)
{
  means[0] = (InkColor){ 0 };
  for (int found = 1;; found++)
    {
      settle (samples, count, 1, means, 0, found);

      Scatter scatter = settle (samples, count, 1, means, 0, found);
      int worst = 0, axis = 0;
      for (int k = 0; k < found; k++)
        for (int c = 0; c < 4; c++)
          if (scatter.errors[k][c] > scatter.errors[worst][axis])
            {
              worst = k;
              axis = c;
            }

      InkColor apart = { 0 };
      apart[axis] = sqrtf (scatter.errors[worst][axis] / scatter.weight[worst]) / 2;
      if (found == MIN (wanted, MAX_MEANS) || apart[axis] < 5e-4f)
        return found;
      means[found] = means[worst] + apart;
      means[worst] -= apart;
    }
}
