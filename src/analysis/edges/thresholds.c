#include "thresholds.h"

#include "portable.h"

#include <math.h>

#define BIN_SHIFT 3
#define BINS (1 << (16 - BIN_SHIFT))
#define MAX_SAMPLES (1 << 19)
/* The steps of an 8-bit ramp are no edges. */
#define FAINTEST_LINE (3 / 255.0f)

static float
quantile (const guint32 count[BINS], double share)
{
  gsize total = 0, below = 0;
  int bin = 0;

  for (int i = 0; i < BINS; i++)
    total += count[i];
  for (; bin < BINS - 1 && (double)(below + count[bin]) < share * (double)total; bin++)
    below += count[bin];
  return ink_strength_decode (bin << BIN_SHIFT);
}

float
ink_threshold_for_detail (const InkRidges *ridges, float detail)
{
  g_autofree guint32 *all = g_new0 (guint32, 2 * BINS);
  const guint32 *crests = all + BINS;
  gsize size = ink_framed_size (ridges->width, ridges->height);
  gsize step = size / MAX_SAMPLES + 1;
  /* Rounding leaves crests in flat areas; they say nothing about contrast. */
  guint16 flat = ink_strength_encode (1e-4f);

  /* A sample from each run of `step` pixels, at a place that no regular pattern follows. */
  for (gsize run = 0; (run + 1) * step <= size; run++)
    {
      gsize i = run * step + (gsize)((guint64)(guint32)(run * 2654435769u) * step >> 32);
      guint16 code = ridges->strength[i];
      guint32 is_crest = (ridges->offset[i] != 0) & (code > flat);

      all[is_crest * BINS + (code >> BIN_SHIFT)]++;
    }
  for (int bin = 0; bin < BINS; bin++)
    all[bin] += crests[bin];

  /* A high quantile of the crests is the picture's contrast, whatever a small bright patch does.
   * The median of all pixels is its grain, which a subject on a wide plain ground must clear. */
  float middle = MAX (0.58f * quantile (crests, 0.95), 4.0f * quantile (all, 0.5));
  float strongest = MAX (0.9f * quantile (crests, 0.999), FAINTEST_LINE);

  middle = CLAMP (middle, FAINTEST_LINE, strongest);
  if (detail < 0.5f)
    return middle * ink_pow (strongest / middle, 1 - 2 * detail);
  return MAX (middle * ink_exp2 (4 * (0.5f - detail)), FAINTEST_LINE);
}
