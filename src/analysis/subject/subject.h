/* What a picture shows: the people and animals in front, as against its background. */
#pragma once

#include "analysis.h"
#include "grid.h"
#include "reduced.h"

typedef enum
{
  INK_SUBJECT_NONE,
  INK_SUBJECT_DOUBTFUL,
  /* The picture's colours or a wider look bear it out, which is enough if the user asks for it. */
  INK_SUBJECT_PLAUSIBLE,
  /* Sure, if it has a face. */
  INK_SUBJECT_LIKELY,
  INK_SUBJECT_SURE,
  /* The user has said what it is: by the layer's transparency, or by a mask. */
  INK_SUBJECT_CUT_OUT,
  INK_SUBJECT_GIVEN,
} InkSureness;

struct InkSubject
{
  InkSureness sureness;
  /* The picture is about something else: it is a walker in a landscape, or a rock at its side. */
  gboolean is_incidental;
  /* From 0 to 1. Each cell is `scale` pixels wide. */
  InkGrid mask;
  float scale;
  /* For a found one: at each place, how the mask follows from a pixel's colour. */
  InkReduced *fit;
};

INK_DECLARE_ANALYSIS (subject, InkSubject, InkNoSettings)

static inline float
ink_subject_at (const InkSubject *subject, InkVec at)
{
  return ink_grid_sample (&subject->mask, ink_times (at, 1 / subject->scale));
}

/* How much of each of a rectangle's pixels is the subject's, row after row. `given` is the user's
 * mask. All is the subject's where there is none, or where the layer is cut out already. */
const float *ink_subject_cover (const InkSubject *subject, const InkSource *given, InkRect rect,
                                const InkColor *pixels, InkScratch *scratch);
/* The same for the whole of the run's input and its subject, as a byte for each pixel. */
void ink_subject_fill (const InkRun *run, guint8 *cover);
