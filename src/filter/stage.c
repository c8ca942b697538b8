#include "stage.h"

#include "style.h"
#include "subject/backdrop.h"
#include "subject/faces.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Shares of the largest face's size. A face above the first is never removed, and one above the
 * second never calmed. */
#define MINOR_FACE 0.5f
#define EQUAL_FACE 0.75f

struct InkStage
{
  const InkFilter *filter;
  InkAttention attention;
  /* What the layer shows; and the filter's analyses of what it is then given. */
  InkCache *sight, *cache;
  InkTreatedPicture treated;
};

InkStage *
ink_stage_new (const InkFilter *filter)
{
  return g_memdup2 (&(InkStage){ filter, .sight = ink_cache_new (), .cache = ink_cache_new () },
                    sizeof (InkStage));
}

void
ink_stage_free (InkStage *self)
{
  ink_cache_free (self->cache);
  ink_cache_free (self->sight);
  g_free (self);
}

void
ink_stage_forget (InkStage *self)
{
  ink_cache_forget (self->cache);
  ink_cache_forget (self->sight);
}

static InkAttention
completed (const InkStage *self, const InkRun *run, InkAttention asked)
{
  if (self->filter->attend)
    self->filter->attend (run->params, &asked);
  /* A render has no need of guesses. */
  if (ink_run_has_passes (run) && asked.background == INK_BACKGROUND_AUTO)
    asked.background = INK_BACKGROUND_KEEP;
  return asked;
}

static gboolean
needs_subject (const InkAttention *attention)
{
  return attention->background != INK_BACKGROUND_KEEP || attention->faces
         || attention->reads_subject || attention->shows_subject;
}

static void
list_sight (const InkRun *run, InkNeeds *needs)
{
  const InkAttention *attention = run->params;

  if (needs_subject (attention))
    ink_need_subject (needs, INK_NO_SETTINGS);
  if (attention->faces)
    ink_need_faces (needs, INK_NO_SETTINGS);
  if (attention->background != INK_BACKGROUND_KEEP && attention->blurring > 0)
    ink_need_backdrop (needs, INK_NO_SETTINGS);
}

gboolean
ink_stage_is_analysed (const InkStage *self, const InkRun *run, InkAttention asked)
{
  InkAttention attention = completed (self, run, asked);

  return ink_lists_any (list_sight, &(InkRun){ .params = &attention })
         || ink_lists_any (self->filter->list_analyses, run);
}

static gboolean
is_same (const InkAttention *a, const InkAttention *b)
{
  return a->background == b->background && a->faces == b->faces
         && a->reads_subject == b->reads_subject && a->shows_subject == b->shows_subject
         && a->fading == b->fading && a->blurring == b->blurring;
}

gboolean
ink_stage_select (InkStage *self, const InkRun *run, InkAttention asked)
{
  InkAttention attention = completed (self, run, asked);

  if (!is_same (&attention, &self->attention))
    ink_cache_forget (self->cache);
  self->attention = attention;

  gboolean has_sight =
      ink_cache_select (self->sight, list_sight, &(InkRun){ .params = &attention });
  return ink_cache_select (self->cache,
                           attention.shows_subject ? NULL : self->filter->list_analyses, run)
         && has_sight;
}

/* All clear ones that are larger than a share of the largest. */
static gboolean
holds_faces (const InkSubject *subject, const InkFaces *faces, float share)
{
  for (const InkFace *face = faces->list.at; face < faces->list.at + faces->list.count; face++)
    if (!face->is_vague && face->size > share * faces->list.at->size
        && ink_subject_at (subject, face->centre) < 0.5f)
      return FALSE;
  return TRUE;
}

/* Faces inside a mask confirm it, and one outside shows that it has missed somebody. */
static gboolean
is_sure (const InkSubject *subject, const InkFaces *faces, gboolean is_asked_for)
{
  /* A mask that the colours have settled on a person has often dropped their dog or their friend.
   */
  InkSureness enough = faces          ? INK_SUBJECT_LIKELY
                       : is_asked_for ? INK_SUBJECT_PLAUSIBLE
                                      : INK_SUBJECT_SURE;

  if (!subject || !faces || subject->sureness > INK_SUBJECT_SURE)
    return subject && subject->sureness >= enough;
  return subject->sureness >= enough && holds_faces (subject, faces, MINOR_FACE);
}

static InkSight
sight_of (const InkStage *self, const InkRun *run)
{
  const InkAttention *attention = &self->attention;
  const InkSubject *subject =
      needs_subject (attention) ? ink_get_subject (run, INK_NO_SETTINGS) : NULL;
  const InkFaces *faces = attention->faces ? ink_get_faces (run, INK_NO_SETTINGS) : NULL;
  InkSight sight = { subject && subject->sureness ? subject : NULL,
                     faces && faces->list.count ? faces : NULL, attention->faces,
                     .photo = run->input, .gain = faces ? faces->gain : 1 };

  if (attention->reads_subject)
    return sight;
  if (subject && subject->is_incidental)
    sight.subject = NULL;

  gboolean is_asked_for = attention->background >= INK_BACKGROUND_CALM;
  if (!subject || !is_sure (sight.subject, sight.faces, is_asked_for))
    {
      /* A vague mask around people will do for calming, which loses nothing of what it missed. */
      sight.calms = is_asked_for && sight.subject && sight.faces
                    && holds_faces (subject, sight.faces, EQUAL_FACE);
      sight.subject = sight.calms ? subject : NULL;
      sight.only_calms = sight.calms && attention->background == INK_BACKGROUND_REMOVE;
      sight.is_unparted = is_asked_for && !sight.calms;
    }
  else if (attention->background != INK_BACKGROUND_KEEP && subject->sureness != INK_SUBJECT_CUT_OUT)
    *(attention->background == INK_BACKGROUND_REMOVE ? &sight.removes : &sight.calms) = TRUE;
  sight.fades = sight.calms && attention->fading > 0;
  return sight;
}

void
ink_stage_fill (InkStage *self, InkRun *run)
{
  run->cache = self->sight;
  if (run->input && !ink_cache_fill (self->sight, run))
    return;
  run->sight = sight_of (self, run);
  if (run->input && !self->attention.shows_subject
      && (run->sight.removes
          || (run->sight.calms && self->attention.fading + self->attention.blurring > 0)))
    {
      self->treated = ink_treated_picture (run, self->attention.fading, self->attention.blurring);
      run->input = &self->treated.source;
    }
  run->cache = self->cache;
  if (run->input)
    ink_cache_fill (self->cache, run);
}

/* The background is tinted as GIMP's Quick Mask does it. */
static void
show_subject (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  ink_source_copy (run->input, tile, scratch, out, (gssize)4 * tile.width);

  const float *cover = run->sight.subject
                           ? ink_subject_cover (run->sight.subject, run->aux[INK_AUX_SUBJECT], tile,
                                                (InkColor *)out, scratch)
                           : NULL;
  for (gsize i = 0; i < (gsize)tile.width * tile.height; i++)
    ink_lay_over (out + 4 * i, (InkColor){ 1, 0, 0, 1 }, 0.5f * (1 - (cover ? cover[i] : 0)));
}

/* In the place of a removed background. */
static gboolean
lays_paper (const InkStage *self, const InkRun *run)
{
  return run->sight.removes
         && !(self->filter->makes_alpha && self->filter->makes_alpha (run->params));
}

InkPlates
ink_stage_plates (const InkStage *self, const InkRun *run)
{
  InkPlates plates = { 0 };

  self->filter->list_plates (run, &plates);
  if (!lays_paper (self, run) || plates.at->kind == INK_PLATE_PAPER)
    return plates;
  /* Its number tells it from a filter's own paper. */
  plates.count = 0;
  ink_plates_add_color (&plates, INK_PLATE_PAPER, 0, (InkColor){ 1, 1, 1, 1 });
  self->filter->list_plates (run, &plates);
  return plates;
}

void
ink_stage_draw (const InkStage *self, const InkRun *run, InkRect tile, InkScratch *scratch,
                float *out)
{
  const InkFilter *filter = self->filter;

  if (run->plate.kind == INK_PLATE_PAPER && run->plate.number)
    memset (out, 0, sizeof (InkColor) * tile.width * tile.height);
  else
    (self->attention.shows_subject ? show_subject : filter->draw) (run, tile, scratch, out);
  if (!lays_paper (self, run) || run->draws_grey || !ink_plate_has (run->plate, INK_PLATE_PAPER))
    return;
  for (InkColor *pixel = (InkColor *)out, *end = pixel + (gsize)tile.width * tile.height;
       pixel < end; pixel++)
    {
      *pixel = (*pixel)[3] > 0 ? 1 + (*pixel - 1) * (*pixel)[3] : (InkColor){ 1, 1, 1, 1 };
      (*pixel)[3] = 1;
    }
}

const char *
ink_stage_remark (const InkStage *self, const InkRun *run)
{
  if (self->filter->remark)
    return self->filter->remark (run);
  if (run->sight.only_calms)
    return _ ("The people do not stand out clearly, so the background is only calmed. Select them "
              "to remove it.");
  return self->attention.background >= INK_BACKGROUND_CALM && !run->sight.subject
             ? _ ("No person or animal stands out clearly, so the background is kept. Select the "
                  "subject to say what it is.")
             : NULL;
}
