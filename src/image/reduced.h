/* A smaller copy of a picture, for analysis at a bounded size. */
#pragma once

#include "job.h"
#include "source.h"

typedef struct
{
  InkSource source;
  /* Each of its pixels is the mean of a square this many pixels wide. */
  double factor;
  /* RGBA weighted by alpha. */
  float *pixels;
  gboolean is_opaque;
} InkReduced;

/* The least factor that leaves at most that many pixels. */
int ink_reduction_for (const InkSource *source, double max_pixels);
InkReduced *ink_reduced_new (InkJob *job, const InkSource *source, double factor);
/* With about that many pixels, unless it has fewer. */
InkReduced *ink_reduced_to (InkJob *job, const InkSource *source, double pixels);
/* For a small picture: the same with a factor of 1/2 to 1, by a cubic or by lines. */
InkReduced *ink_enlarged_new (InkJob *job, const InkSource *source, double factor,
                              gboolean by_lines);
/* Of the same size as those, for the caller to fill. */
InkReduced *ink_reduced_new_empty (InkJob *job, const InkSource *source, double factor);
void ink_reduced_free (gpointer reduced);
/* Its values at `count` pixels of the picture itself, from (x, y) on. The border repeats. */
void ink_reduced_sample_row (const InkReduced *reduced, int x, int y, int count, InkColor *out);

static inline float *
ink_reduced_at (const InkReduced *reduced, int x, int y)
{
  return reduced->pixels + ((gsize)y * reduced->source.width + x) * 4;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkReduced, ink_reduced_free)
