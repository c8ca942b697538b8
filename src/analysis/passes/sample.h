/* A sample of a pass's pixels, each with its right and lower neighbour. */
#pragma once

#include "job.h"
#include "source.h"

/* How far away the neighbours are. Over this, even an 8-bit pass has a slope. */
#define INK_SAMPLE_REACH 4

typedef struct
{
  float here[4], right[4], below[4];
  float height;
} InkPassSample;

typedef struct
{
  INK_LIST (InkPassSample) list;
  /* Whether every pixel of the pass, sampled or not, is the same in each channel. */
  gboolean is_flat[4];
} InkPassSamples;

/* Samples of one area lie at the same places in any pass. Transparent pixels have colour 0. */
InkPassSamples ink_pass_samples_new (InkJob *job, const InkSource *source, InkRect area);

static inline void
ink_pass_samples_clear (InkPassSamples *samples)
{
  g_free (samples->list.at);
}

static inline gboolean
ink_pass_is_flat (const InkPassSamples *samples)
{
  return samples->is_flat[0] && samples->is_flat[1] && samples->is_flat[2] && samples->is_flat[3];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkPassSamples, ink_pass_samples_clear)
