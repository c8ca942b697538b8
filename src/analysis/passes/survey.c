/* Guessing how passes are encoded, and refusing those that a wrong export has ruined. */
#include "pass.h"
#include "portable.h"
#include "quantile.h"
#include "sample.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Fewer are a few flat faces. */
#define FEWEST_LEVELS 32

#define EACH_SAMPLE(sample, samples)                                                               \
  for (const InkPassSample *sample = (samples)->list.at;                                           \
       sample < (samples)->list.at + (samples)->list.count; sample++)

typedef struct
{
  gsize usable, far, at_zero, at_one, negative, above_one, near_zero;
  /* Where a surface meets the value 1: gradually, or with a jump. */
  gsize runs_into_one, jumps_to_one;
  /* Positive if the values rise towards the top of the picture. */
  double rise;
} DepthCounts;

static gboolean
is_surface (float value)
{
  return !isnan (value) && !ink_is_infinitely_far (value) && value != 0 && value != 1;
}

static DepthCounts
count_depths (const InkPassSamples *samples, int c)
{
  DepthCounts counts = { 0 };

  EACH_SAMPLE (sample, samples)
    {
      float value = sample->here[c];

      counts.far += ink_is_infinitely_far (value);
      counts.at_zero += value == 0;
      counts.at_one += value == 1;
      for (int i = 0; i < 2; i++)
        {
          float other = i ? sample->right[c] : sample->below[c], lower = MIN (value, other);

          if (MAX (value, other) == 1 && is_surface (lower))
            *(lower > 0.95f ? &counts.runs_into_one : &counts.jumps_to_one) += 1;
        }
      if (!is_surface (value))
        continue;
      counts.usable++;
      counts.negative += value < 0;
      counts.above_one += value > 1;
      counts.near_zero += value < 0.1f;
      if (is_surface (sample->below[c]))
        counts.rise += (value > sample->below[c]) - (value < sample->below[c]);
    }
  return counts;
}

static InkDepthEncoding
guess_depth_encoding (const DepthCounts *counts, gsize total)
{
  if (counts->above_one || counts->negative || counts->far > total / 200)
    return INK_DEPTH_DISTANCE;
  /* The background is far; and failing a clear one, so is the top of a floor. */
  if ((counts->at_zero > total / 200) != (counts->at_one > total / 200)
      && (counts->at_one > counts->at_zero || counts->near_zero < counts->usable / 2))
    return counts->at_zero > counts->at_one ? INK_DEPTH_NEAR_WHITE : INK_DEPTH_NEAR_BLACK;
  return counts->rise < 0 ? INK_DEPTH_NEAR_WHITE : INK_DEPTH_NEAR_BLACK;
}

static gboolean
lies_on_steps (const InkPassSamples *samples, int c, InkPassCurve curve, float steps, float slack)
{
  EACH_SAMPLE (sample, samples)
    if (is_surface (sample->here[c]))
      {
        float scaled = ink_pass_undo_curve (sample->here[c], curve) * steps;

        if (fabsf (scaled - rintf (scaled)) > slack || scaled > steps)
          return FALSE;
      }
  return TRUE;
}

static int
ascending (const void *one, const void *other)
{
  return (*(const float *)one > *(const float *)other)
         - (*(const float *)one < *(const float *)other);
}

/* An 8-bit pass that was stretched or bent has lost its round numbers. It still has few values,
 * with terraces from each to the next. Returns the height of the higher ones, or 0. */
static float
terrace_height (InkJob *job, const InkPassSamples *samples, int c)
{
  g_autofree float *heights = ink_job_new (job, float, samples->list.count);
  float levels[256];
  gsize count = 0, terraces = 0, changes = 0;

  EACH_SAMPLE (sample, samples)
    if (is_surface (sample->here[c])
        && !bsearch (&sample->here[c], levels, count, sizeof *levels, ascending))
      {
        if (count == G_N_ELEMENTS (levels))
          return 0;
        levels[count++] = sample->here[c];
        ink_sort (levels, count, sizeof *levels, ascending);
      }
  EACH_SAMPLE (sample, samples)
    if (heights && is_surface (sample->here[c]) && sample->here[c] != sample->below[c])
      {
        const float *level = bsearch (&sample->here[c], levels, count, sizeof *levels, ascending),
                    *other = bsearch (&sample->below[c], levels, count, sizeof *levels, ascending);

        changes++;
        if (other && ABS (other - level) == 1)
          heights[terraces++] = fabsf (*other - *level);
      }
  return count >= FEWEST_LEVELS && terraces > changes / 5 ? ink_quantile (heights, terraces, 0.97)
                                                          : 0;
}

/* From the values, not the format: an 8-bit pass is often a layer in a float image. */
static void
find_steps (InkJob *job, InkDepthPass *pass, const InkPassSamples *samples)
{
  int c = pass->channel;
  guint32 low_bits = 0;

  if (lies_on_steps (samples, c, INK_CURVE_NONE, 255, 0.01f))
    pass->step = 1 / 255.0f;
  else if (lies_on_steps (samples, c, INK_CURVE_WAS_LINEARIZED, 255, 0.01f))
    {
      pass->step = 1 / 255.0f;
      pass->curve = INK_CURVE_WAS_LINEARIZED;
    }
  else if (lies_on_steps (samples, c, INK_CURVE_NONE, 65535, 0.02f))
    pass->step = 1 / 65535.0f;
  if (pass->step < 1 / 255.0f)
    pass->step = fmaxf (pass->step, terrace_height (job, samples, c));

  EACH_SAMPLE (sample, samples)
    if (is_surface (sample->here[c]))
      {
        guint32 bits;

        memcpy (&bits, &sample->here[c], sizeof bits);
        low_bits |= bits & 0x1fff;
      }
  /* Half floats have 13 bits less. A renderer's floats are off by a few in the last. */
  pass->relative_step = low_bits ? 0x1p-21f : 0x1p-10f;
}

static void
measure_scene (InkJob *job, InkDepthPass *pass, const InkPassSamples *samples, InkRect area)
{
  g_autofree float *depths = ink_job_new (job, float, samples->list.count),
                   *slopes = ink_job_new (job, float, samples->list.count);
  gsize depth_count = 0, slope_count = 0;
  int c = pass->channel;

  if (!depths || !slopes)
    return;
  EACH_SAMPLE (sample, samples)
    if (is_surface (sample->here[c]))
      {
        float value = ink_pass_undo_curve (sample->here[c], pass->curve);
        float slope = ink_hypot (ink_pass_undo_curve (sample->right[c], pass->curve) - value,
                                 ink_pass_undo_curve (sample->below[c], pass->curve) - value);

        depths[depth_count++] = pass->sign * value;
        if (slope > 0 && is_surface (sample->right[c]) && is_surface (sample->below[c]))
          slopes[slope_count++] =
              slope / (INK_SAMPLE_REACH * ink_depth_scale (pass, pass->sign * value));
      }
  pass->near = ink_quantile (depths, depth_count, 0.02);
  pass->far = ink_quantile (depths, depth_count, 0.98);

  /* An ordinary lens sees about its distance across the picture. A long one, or an orthographic
   * camera far away, shows itself by gentler slopes. */
  float by_lens =
      (pass->encoding == INK_DEPTH_DISTANCE || pass->encoding == INK_DEPTH_INVERSE ? 1.0f : 2.0f)
      / (float)MAX (area.width, area.height);
  float by_slopes =
      slope_count > depth_count / 4 ? ink_quantile (slopes, slope_count, 0.6) : by_lens;
  pass->pixel_size = CLAMP (by_slopes, by_lens / 1000, by_lens);
}

static float
length_of (const float stored[3], InkNormalEncoding encoding, InkPassCurve curve)
{
  float squares = 0;

  for (int c = 0; c < 3; c++)
    {
      float value = ink_pass_undo_curve (stored[c], curve);

      value = encoding == INK_NORMAL_UNSIGNED ? 2 * value - 1 : value;
      squares += value * value;
    }
  return sqrtf (squares);
}

/* Black, or the grey of a zero vector, is the background in any reading. */
static gboolean
is_grey (const float *rgb)
{
  return !(fabsf (rgb[0] - rgb[1]) + fabsf (rgb[1] - rgb[2]) > 0.01f);
}

/* Then a small object may lie between the samples. */
static gboolean
is_ground (const InkPassSamples *samples)
{
  EACH_SAMPLE (sample, samples)
    if (sample->here[0] != samples->list.at->here[0])
      return FALSE;
  return TRUE;
}

/* Takes the reading under which the most normals have length 1. */
static void
survey_normals (InkJob *job, InkNormalPass *pass, const InkPassSamples *samples)
{
  InkNormalEncoding given = pass->encoding;
  gsize surfaces = 0, negative = 0, cut = 0, tinted = 0;
  double best = -1;

  EACH_SAMPLE (sample, samples)
    {
      const float *n = sample->here;
      float min = MIN (MIN (n[0], n[1]), pass->lacks_z ? 0.5f : n[2]);

      surfaces += !is_grey (n);
      tinted += n[0] != n[1] || n[1] != n[2];
      negative += min < -0.01f && isfinite (min);
      cut += !is_grey (n) && min == 0 && length_of (n, INK_NORMAL_SIGNED, INK_CURVE_NONE) < 0.9f;
    }
  if (!tinted && (pass->source->data_channels < 3 || !is_ground (samples)))
    ink_job_fail (
        job, G_IO_ERROR_INVALID_DATA,
        _ ("The normal pass is grey: it has only one of its three directions. GIMP opens a "
           "file of X, Y and Z so. Open it with File > Open Render Passes."));
  if (!given)
    pass->encoding = negative ? INK_NORMAL_SIGNED : INK_NORMAL_UNSIGNED;
  if (pass->lacks_z)
    return;

  for (InkPassCurve curve = INK_CURVE_NONE; curve <= INK_CURVE_WAS_ENCODED; curve++)
    for (InkNormalEncoding encoding = INK_NORMAL_UNSIGNED; encoding >= INK_NORMAL_SIGNED;
         encoding--)
      {
        double unit = 0;

        if (given ? encoding != given : negative && encoding == INK_NORMAL_UNSIGNED)
          continue;
        EACH_SAMPLE (sample, samples)
          unit += !is_grey (sample->here)
                  && fabsf (length_of (sample->here, encoding, curve) - 1) < 0.03f;
        if (best < 0 || unit > best + 0.02 * (double)surfaces)
          {
            best = unit;
            pass->encoding = encoding;
            pass->curve = curve;
          }
      }
  if (!given && !negative && cut > surfaces / 20 && best < 0.95 * (double)surfaces)
    ink_job_fail (job, G_IO_ERROR_INVALID_DATA,
                  _ ("The normal pass is clamped: its negative values are lost. Export it as float "
                     "OpenEXR, or map it to 0–1 first."));
}

/* The share of the surfaces in the normal pass whose depth is exactly 1. */
static double
share_clamped (const InkPassSamples *depths, int c, const InkPassSamples *normals)
{
  double surfaces = 1, clamped = 0;

  for (gsize i = 0; i < normals->list.count; i++)
    if (!is_grey (normals->list.at[i].here))
      {
        surfaces++;
        clamped += depths->list.at[i].here[c] == 1;
      }
  return clamped / surfaces;
}

static void
survey_depth (InkJob *job, InkPasses *passes, const InkPassSamples *samples,
              const InkPassSamples *normals)
{
  InkDepthPass *pass = &passes->depth;
  DepthCounts counts = count_depths (samples, pass->channel);
  gsize total = samples->list.count;

  if (!pass->encoding && !counts.above_one && !counts.near_zero && counts.usable
      && 4 * counts.runs_into_one >= counts.jumps_to_one
      && (counts.at_one > total * 9 / 10 || share_clamped (samples, pass->channel, normals) > 0.6))
    ink_job_fail (job, G_IO_ERROR_INVALID_DATA,
                  _ ("The depth pass is clamped: most of the scene is cut off at 1. Export it as "
                     "float OpenEXR and open it in a float image, or normalize it first."));
  if (!pass->encoding)
    pass->encoding = guess_depth_encoding (&counts, total);

  gboolean near_is_high =
      pass->encoding == INK_DEPTH_NEAR_WHITE || pass->encoding == INK_DEPTH_INVERSE;
  gboolean looks_down_z =
      pass->encoding == INK_DEPTH_DISTANCE && counts.negative > counts.usable / 2;
  pass->sign = near_is_high || looks_down_z ? -1 : 1;
  /* A surface that runs into 0 or 1 has no silhouette there. One that jumps is found as a break. */
  pass->zero_is_far = pass->encoding == INK_DEPTH_DISTANCE || (!near_is_high && !counts.near_zero);
  pass->nearest = 0.1f;
  find_steps (job, pass, samples);
  measure_scene (job, pass, samples, passes->area);
}

static InkPassSamples
sample_pass (InkJob *job, const InkSource *source, InkRect area, const char *if_flat)
{
  InkPassSamples samples =
      source ? ink_pass_samples_new (job, source, area) : (InkPassSamples){ 0 };

  if (ink_pass_is_flat (&samples))
    ink_job_fail (job, G_IO_ERROR_INVALID_DATA, "%s", if_flat);
  return samples;
}

void
ink_passes_survey (InkJob *job, InkPasses *passes)
{
  g_auto (InkPassSamples) depths = sample_pass (
      job, passes->depth.source, passes->area,
      _ ("The depth pass is flat: every pixel is the same, as when PNG cuts distances off at 1. "
         "Export it as float OpenEXR and open it in a float image, or normalize it first."));
  g_auto (InkPassSamples) normals =
      sample_pass (job, passes->normal.source, passes->area,
                   _ ("The normal pass is flat: every pixel is the same. Turn the normal pass on "
                      "in the renderer, and export it as float OpenEXR."));
  passes->is_cryptomatte = !ink_job_stopped (job) && ink_is_cryptomatte (passes->id, passes->area);
  G_GNUC_UNUSED g_auto (InkPassSamples) ids =
      sample_pass (job, passes->is_cryptomatte ? NULL : passes->id, passes->area,
                   _ ("The ID pass is flat: every pixel is the same. Give the objects different "
                      "pass indices, and export it as float OpenEXR."));

  if (passes->normal.source && !ink_job_stopped (job))
    survey_normals (job, &passes->normal, &normals);
  if (passes->depth.source && !ink_job_stopped (job))
    survey_depth (job, passes, &depths, &normals);
  ink_passes_survey_edges (job, passes);
  /* Mist grows with the square of the distance, so a near scene has tiny values. */
  if (passes->depth.spread && passes->depth.encoding == INK_DEPTH_NEAR_BLACK)
    {
      passes->depth.nearest = CLAMP (passes->depth.near / 2, 1e-4f, 0.1f);
      measure_scene (job, &passes->depth, &depths, passes->area);
    }
}
