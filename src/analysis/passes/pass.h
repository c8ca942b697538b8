/* Render passes as the detectors want them, whatever their encoding. */
#pragma once

#include "job.h"
#include "source.h"

typedef enum
{
  INK_DEPTH_AUTO,
  INK_DEPTH_DISTANCE,
  INK_DEPTH_NEAR_BLACK,
  INK_DEPTH_NEAR_WHITE,
  INK_DEPTH_INVERSE,
  INK_DEPTH_LOGARITHMIC,
} InkDepthEncoding;

typedef enum
{
  INK_NORMAL_AUTO,
  INK_NORMAL_SIGNED,
  INK_NORMAL_UNSIGNED,
} InkNormalEncoding;

/* GIMP applies a tone curve to a pass that is opened into an image of another precision. */
typedef enum
{
  INK_CURVE_NONE,
  INK_CURVE_WAS_LINEARIZED,
  INK_CURVE_WAS_ENCODED,
} InkPassCurve;

/* The depth of the background. A missing pixel is NaN. */
#define INK_FAR 1e30f
#define INK_MAX_SPREAD 8

typedef struct
{
  const InkSource *source;
  int channel;
  InkDepthEncoding encoding;
  InkPassCurve curve;
  gboolean zero_is_far;
  /* A break is spread over so many more steps each way: 1 as in mist, more if it was blurred. */
  int spread;
  /* Depth is sign · value, which grows with distance. */
  float sign;
  /* The steps that the pass was stored in: the larger of these, the second times the depth. */
  float step, relative_step;
  /* What a surface that leans by 45° gains in one pixel is pixel_size · ink_depth_scale(). */
  float pixel_size;
  /* A normalised pass does not say how far its 0 is from the camera. This is taken for that. */
  float nearest;
  /* Most of the scene lies between these. */
  float near, far;
} InkDepthPass;

typedef struct
{
  const InkSource *source;
  InkNormalEncoding encoding;
  InkPassCurve curve;
  gboolean lacks_z, is_antialiased;
  /* They are then read as they are, and a pixel on an edge is the mean of its sides. */
  gboolean keeps_length;
} InkNormalPass;

/* A pass is absent if its source is NULL. All of them cover `area`. */
typedef struct
{
  InkRect area;
  InkDepthPass depth;
  InkNormalPass normal;
  const InkSource *id;
  /* Its channels are an ID and its coverage, and the next ID and its. */
  gboolean is_cryptomatte;
} InkPasses;

/* Fills in what is not known from a sample of the pixels. A flat or clamped pass fails the job. */
void ink_passes_survey (InkJob *job, InkPasses *passes);

/* The part of that which looks at their edges. */
void ink_passes_survey_edges (InkJob *job, InkPasses *passes);
gboolean ink_is_cryptomatte (const InkSource *source, InkRect area);

float ink_pass_undo_curve (float value, InkPassCurve curve);
/* Whether a stored depth says that nothing was hit. */
static inline gboolean
ink_is_infinitely_far (float value)
{
  return (__builtin_fabsf (value) >= 1e9f) | (value == 65504);
}

/* Outside `area` and where they are missing, the planes hold NaN. */
InkPlane ink_depth_read (const InkDepthPass *pass, InkRect area, InkRect rect, InkScratch *scratch);
/* Unit vectors, and (0, 0, 0) for the background. */
InkPixels ink_normals_read (const InkNormalPass *pass, InkRect area, InkRect rect,
                            InkScratch *scratch);

/* How much the depth changes there when the distance doubles, roughly. */
static inline float
ink_depth_scale (const InkDepthPass *pass, float depth)
{
  /* Without branches, so that loops over pixels become vectors. */
  float is_white = pass->encoding == INK_DEPTH_NEAR_WHITE,
        is_normalised = is_white + (pass->encoding == INK_DEPTH_NEAR_BLACK),
        scale = is_normalised * pass->nearest + __builtin_fabsf (is_white + depth);

  return pass->encoding == INK_DEPTH_LOGARITHMIC ? 0.25f : scale;
}

static inline float
ink_depth_step (const InkDepthPass *pass, float depth)
{
  return MAX (pass->step, pass->relative_step * __builtin_fabsf (depth));
}

/* The least step that is a break there. `pixels` is its size as if seen from the side. */
static inline float
ink_depth_min_break (const InkDepthPass *pass, float pixels, float nearer)
{
  return pixels * pass->pixel_size * ink_depth_scale (pass, nearer)
         + 1.6f * ink_depth_step (pass, nearer);
}

/* How much more the depth changes from `spread` steps before at[0] to as many after at[next] than
 * the slopes on both sides explain. 0 unless the step between those two stands out most. */
static inline float
ink_depth_spread_break (const float *at, gssize next, int spread)
{
  const float *first = at - spread * next, *last = at + (spread + 1) * next;
  float before = first[0] - first[-next], after = last[next] - last[0], jump = *last - *first,
        steps = (float)(2 * spread + 1), way = jump > steps / 2 * (before + after) ? 1.0f : -1.0f,
        step = way * (at[next] - at[0]);

  for (gssize k = next; k <= spread * next; k += next)
    if (!(step > way * (at[next - k] - at[-k]) && step >= way * (at[next + k] - at[k])))
      return 0;
  return way * jump - steps * MAX (way * before, way * after);
}
