#include "subject.h"

#include "disguise.h"
#include "looks.h"
#include "matte.h"
#include "portable.h"
#include "settle.h"
#include "sideways.h"

#include <string.h>

#define WORKING_PIXELS 350000
/* The network needs no brighter highlights. More would overexpose a photo that is only flat. */
#define LIGHT_ENOUGH 0.7f
/* With so much of it clear, a layer is a cut-out. */
#define CUT_OUT_SHARE 0.02
/* Doubts. */
#define SURE_DOUBT 0.4
#define LIKELY_DOUBT 0.6
#define MOST_DOUBT 0.9
/* Up to the first, a mask is worth a closer look, and up to the second, the colours' verdict. That
 * may leave the third. */
#define HOPELESS_DOUBT 2.5
#define UNSETTLED_DOUBT 1.2
#define SETTLED_DOUBT 0.42
/* Of a subject that is only found from farther off; the share is of the picture's upper half. */
#define CLOSE_UP_DOUBT 0.24
#define CLOSE_UP_SHARE 0.4f
/* The picture's middle is a bell of this spread, against its sides. A subject covers at least that
 * share of it. */
#define MIDDLE_SPREAD 0.15f
#define LEAST_PROMINENCE 0.1f

/* A doubtful mask that the colours bear out is replaced by their verdict. */
static InkSureness
judge (InkJob *job, const InkReduced *picture, const InkGrid *mask)
{
  double doubt = ink_mask_doubt (job, mask);

  if (doubt <= LIKELY_DOUBT)
    return doubt <= SURE_DOUBT ? INK_SUBJECT_SURE : INK_SUBJECT_LIKELY;
  if (doubt > UNSETTLED_DOUBT)
    return INK_SUBJECT_NONE;

  g_auto (InkGrid) settled = ink_mask_settle (job, picture, mask);
  if (ink_mask_doubt (job, &settled) > SETTLED_DOUBT)
    return doubt > MOST_DOUBT ? INK_SUBJECT_NONE : INK_SUBJECT_DOUBTFUL;
  INK_EACH_CELL (i, job, mask)
    mask->at[i] = settled.at[i];
  return INK_SUBJECT_PLAUSIBLE;
}

/* The network misses an animal's head that fills the picture. Given room above and beside it, it
 * may be quite sure of one. Returns whether that has replaced the mask. */
static gboolean
step_back (InkJob *job, const InkReduced *picture, const InkGrid *mask)
{
  int width = picture->source.width, height = picture->source.height, left = width / 4,
      top = height / 3;
  g_autoptr (InkReduced) framed = ink_reduced_new_empty (
      job, &(InkSource){ .width = width + 2 * left, .height = height + top }, 1);

  if (!framed)
    return FALSE;
  for (int y = 0; y < framed->source.height; y++)
    for (int x = 0; x < framed->source.width; x++)
      memcpy (ink_reduced_at (framed, x, y),
              ink_reduced_at (picture, CLAMP (x - left, 0, width - 1), MAX (y - top, 0)),
              sizeof (InkColor));

  g_auto (InkPyramid) pyramid = ink_pyramid_new (job, &framed->source, WORKING_PIXELS);
  g_auto (InkGrid) whole = ink_grid_new (job, framed->source.width, framed->source.height),
                   seen = ink_grid_like (job, mask);
  float area = 0, shrink = (float)width / (float)mask->width;

  ink_look_at_whole (job, &pyramid, &whole);
  INK_EACH_CELL (i, job, &seen)
    {
      seen.at[i] =
          ink_grid_sample (&whole, ink_plus (ink_times (ink_grid_middle (&seen, i), shrink),
                                             (InkVec){ (float)left, (float)top }));
      area += (float)(seen.at[i] > 0.5f && 2 * ink_grid_middle (&seen, i).y < (float)seen.height);
    }
  if (ink_mask_doubt (job, &seen) > CLOSE_UP_DOUBT
      || area < CLOSE_UP_SHARE * (float)ink_grid_cells (job, mask) / 2)
    return FALSE;
  INK_EACH_CELL (i, job, mask)
    mask->at[i] = seen.at[i];
  return TRUE;
}

/* It is an animal, a thing, a person from behind, or only the blur behind something sharp. */
static InkSureness
review_faceless (InkJob *job, const InkPyramid *pyramid, InkSureness sureness, const InkGrid *mask)
{
  if (sureness < INK_SUBJECT_SURE && ink_mask_is_bokeh (job, pyramid->levels[0], mask))
    return INK_SUBJECT_NONE;
  ink_mask_correct_sideways (job, pyramid, sureness, mask);
  return sureness;
}

static gboolean
is_prominent (InkJob *job, const InkGrid *mask)
{
  float balance = 0;

  INK_EACH_CELL (i, job, mask)
    {
      InkVec at = ink_grid_middle (mask, i),
             away = { at.x / (float)mask->width - 0.5f, at.y / (float)mask->height - 0.5f };

      balance += ((float)(mask->at[i] > 0.5f) - LEAST_PROMINENCE)
                 * ink_exp (-ink_dot (away, away) / (2 * MIDDLE_SPREAD * MIDDLE_SPREAD));
    }
  return balance > 0;
}

static float
whiteness (const float *weighted)
{
  float white = weighted[0] * ink_luma[0] + weighted[1] * ink_luma[1] + weighted[2] * ink_luma[2];

  return CLAMP (white, 0.0f, 1.0f);
}

static gpointer
find_subject (const InkRun *run)
{
  InkJob *job = run->job;
  const InkSource *given = run->aux[INK_AUX_SUBJECT];
  g_auto (InkPyramid) pyramid = ink_pyramid_new (job, given ? given : run->input, WORKING_PIXELS);
  const InkReduced *picture = pyramid.levels[0];
  double clear = 0;

  if (ink_job_stopped (job))
    return NULL;

  InkSubject *subject = g_new0 (InkSubject, 1);
  const InkGrid *mask = &subject->mask;
  subject->scale = pyramid.scale;
  subject->mask = ink_grid_new (job, picture->source.width, picture->source.height);
  INK_EACH_CELL (i, job, mask)
    {
      mask->at[i] =
          given ? whiteness (picture->pixels + 4 * i) : MIN (picture->pixels[4 * i + 3], 1.0f);
      clear += mask->at[i] < 0.5f;
    }
  subject->sureness = given ? INK_SUBJECT_GIVEN : INK_SUBJECT_CUT_OUT;
  if (given || clear > CUT_OUT_SHARE * (double)ink_grid_cells (job, mask))
    return subject;

  float gain = ink_pyramid_push (job, &pyramid, LIGHT_ENOUGH);
  ink_look_at_whole (job, &pyramid, mask);
  if (ink_mask_doubt (job, mask) < HOPELESS_DOUBT)
    ink_look_closer (job, &pyramid, mask);
  subject->sureness =
      ink_mask_doubt (job, mask) > LIKELY_DOUBT && ink_mask_find_pets (job, picture, mask)
          ? INK_SUBJECT_PLAUSIBLE
          : judge (job, picture, mask);
  if (subject->sureness < INK_SUBJECT_PLAUSIBLE && !ink_job_stopped (job)
      && step_back (job, pyramid.levels[1], mask))
    subject->sureness = INK_SUBJECT_PLAUSIBLE;
  if (subject->sureness >= INK_SUBJECT_LIKELY)
    ink_mask_drop_bokeh (job, picture, mask);

  InkPeople people = subject->sureness ? ink_look_at_heads (job, &pyramid, mask) : INK_NOBODY;
  /* The network is as unsure of shoes, hats and bags as of scraps. */
  if (subject->sureness >= INK_SUBJECT_LIKELY && people != INK_PEOPLE_FAR)
    ink_mask_trim (job, picture, mask);
  if (subject->sureness && people == INK_NOBODY)
    subject->sureness = review_faceless (job, &pyramid, subject->sureness, mask);
  if (!subject->sureness)
    return subject;
  subject->fit = ink_matte (job, picture, gain, mask);
  subject->is_incidental = people != INK_PEOPLE_CLOSE && !is_prominent (job, mask);
  return subject;
}

static void
free_subject (gpointer data)
{
  InkSubject *subject = data;

  ink_grid_clear (&subject->mask);
  g_clear_pointer (&subject->fit, ink_reduced_free);
  g_free (subject);
}

const InkAnalysis ink_subject_analysis = { .name = "subject",
                                           .run = find_subject,
                                           .free = free_subject };

const float *
ink_subject_cover (const InkSubject *subject, const InkSource *given, InkRect rect,
                   const InkColor *pixels, InkScratch *scratch)
{
  gsize count = (gsize)rect.width * rect.height;
  float *cover = ink_scratch_take (scratch, sizeof (float) * count);
  InkColor *others =
      ink_scratch_take (scratch, sizeof (InkColor) * (given ? count : (gsize)rect.width));

  if (given)
    ink_source_copy (given, rect, scratch, (float *)others, (gssize)4 * rect.width);
  for (gsize y = 0, i = 0; y < (gsize)rect.height; y++)
    {
      if (subject->fit)
        ink_reduced_sample_row (subject->fit, rect.x, rect.y + (int)y, rect.width, others);
      for (int x = 0; x < rect.width; x++, i++)
        cover[i] = subject->fit ? ink_matte_value (others[x], pixels[i])
                   : given      ? whiteness ((float *)&others[i]) * others[i][3]
                                : 1;
    }
  return cover;
}

typedef struct
{
  const InkRun *run;
  guint8 *cover;
} Covering;

static void
cover_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Covering *self = data;
  const InkRun *run = self->run;
  InkColor *pixels = ink_scratch_take (scratch, sizeof (InkColor) * tile.width * tile.height);

  ink_source_copy (run->input, tile, scratch, (float *)pixels, (gssize)4 * tile.width);

  const float *cover =
      ink_subject_cover (run->sight.subject, run->aux[INK_AUX_SUBJECT], tile, pixels, scratch);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x; x < ink_rect_right (tile); x++)
      self->cover[(gsize)y * run->input->width + x] = (guint8)(*cover++ * 255 + 0.5f);
}

void
ink_subject_fill (const InkRun *run, guint8 *cover)
{
  ink_job_for_tiles (run->job, ink_source_rect (run->input), 0, cover_tile,
                     &(Covering){ run, cover });
}
