#include "survey.h"

#include "boundary.h"
#include "emphasis.h"
#include "portable.h"
#include "simplify.h"
#include "subject/faces.h"
#include "subject/subject.h"

/* What a pixel counts for where the detail mask is black, at its full strength. */
#define UNMASKED_WEIGHT 0.04f
/* In octaves: for a `detail` of 1, and for a face. */
#define FOR_DETAIL 8
#define FOR_FACE 2.4f
#define SUBJECT_STEP 0.16f
#define FEATURE_STEP 0.08f
/* Stairs with longer runs than this are corners of the shape. */
#define LONGEST_STAIR 2

typedef struct
{
  const InkRun *run;
  InkMask mask;
  InkPolylines *outline;
} Tracing;

static void
mark_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Tracing *self = data;
  InkPixels pixels = ink_source_read (self->run->input, tile, scratch);

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      const float *alpha = ink_plane_at (&pixels.plane[3], tile.x, y);
      guint8 *out = self->mask.at + (gsize)y * self->mask.width + tile.x;

      for (int i = 0; i < tile.width; i++)
        out[i] = alpha[i] >= INK_MIN_ALPHA;
    }
}

/* Stairs become slopes through the middles of their runs. */
static void
add_loop (const InkPoint *corners, int count, gint64 area, gpointer data)
{
  const Tracing *self = data;
  InkJob *job = self->run->job;
  gsize first = self->outline->points.count;

  if (ABS (area) < 4)
    return;
  for (int i = 0; i < count; i++)
    {
      InkPoint before = corners[(i + count - 1) % count], at = corners[i],
               after = corners[(i + 1) % count];
      gboolean is_corner = MIN (ink_distance_squared (before, at), ink_distance_squared (at, after))
                           > LONGEST_STAIR * LONGEST_STAIR;
      InkVec here = { (float)at.x, (float)at.y };

      if (is_corner)
        (void)ink_list_push (job, &self->outline->points, here);
      (void)ink_list_push (job, &self->outline->points,
                           ink_lerp (here, (InkVec){ (float)after.x, (float)after.y }, 0.5f));
    }
  ink_polylines_end (job, self->outline, first, TRUE);
}

static void
trace_silhouette (const InkRun *run, InkSurvey *survey)
{
  g_autofree guint8 *marks = ink_job_new (run->job, guint8, (gsize)survey->width * survey->height);
  Tracing tracing = { run, { marks, survey->width, survey->height }, &survey->silhouette };

  if (ink_job_for_tiles (run->job, ink_source_rect (run->input), 0, mark_tile, &tracing))
    ink_mask_trace (run->job, &tracing.mask, add_loop, &tracing);
  survey->rank = ink_polylines_rank (run->job, &survey->silhouette);
}

/* At most 1, as a mask's weights are. */
static float
interest_at (const InkRun *run, const InkEmphasis *emphasis, InkVec at)
{
  const InkFaces *faces = run->sight.faces;
  float octaves = FOR_DETAIL * ink_bias_at (emphasis, at)
                  + (faces ? FOR_FACE * (ink_faces_at (faces, &faces->ovals, at) - 1.7f) : 0);

  return ink_exp2 (MIN (octaves, 0.0f));
}

/* The mesh follows changes of colour. So its copy of the picture gets a step of green at each
 * outline that it is to follow, however faint that is in the photo. */
static void
mark_outlines (const InkRun *run, InkReduced *picture, float factor)
{
  static const InkFacePart parts[] = { INK_FACE_EYE,      INK_FACE_EYE + 1, INK_FACE_BROW,
                                       INK_FACE_BROW + 1, INK_FACE_LIPS,    INK_FACE_MOUTH };
  const InkGrid cells = { .at = picture->pixels,
                          .width = picture->source.width,
                          .height = picture->source.height };
  const InkFaces *faces = run->sight.faces;

  if (run->sight.calms)
    INK_EACH_CELL (i, run->job, &cells)
      picture->pixels[4 * i + 1] +=
          SUBJECT_STEP * picture->pixels[4 * i + 3]
          * ink_subject_at (run->sight.subject, ink_times (ink_grid_middle (&cells, i), factor));
  for (gsize k = 0; faces && k < faces->list.count && !ink_job_stopped (run->job); k++)
    {
      InkFaceOutline jaw = ink_face_outline (&faces->list.at[k], INK_FACE_JAW, 1 / factor);
      InkVec ears = ink_lerp (jaw.at[0], jaw.at[jaw.count - 1], 0.5f),
             down = ink_minus (jaw.at[jaw.count / 2], ears);

      /* It fades towards the ears, where there is no outline. */
      INK_EACH_CELL_NEAR (i, at, &jaw, 0, &cells)
        if (ink_outline_depth (&jaw, at) > 0)
          picture->pixels[4 * i + 1] +=
              FEATURE_STEP * ink_dot (ink_minus (at, ears), down) / ink_dot (down, down);
      for (gsize n = 0; n < G_N_ELEMENTS (parts); n++)
        {
          InkFaceOutline outline = ink_face_outline (&faces->list.at[k], parts[n], 1 / factor);

          INK_EACH_CELL_NEAR (i, at, &outline, 0, &cells)
            picture->pixels[4 * i + 1] -= ink_outline_depth (&outline, at) > 0 ? FEATURE_STEP : 0;
        }
    }
}

static gpointer
survey_picture (const InkRun *run)
{
  InkSurvey *survey = g_new0 (InkSurvey, 1);
  int factor = ink_reduction_for (run->input, INK_EMPHASIS_PIXELS);
  const InkEmphasis *emphasis = ink_get_emphasis (run, INK_NO_SETTINGS);
  const InkGrid *mask = &emphasis->mask;
  float strength = ((const InkSurveySettings *)run->params)->mask_strength;

  survey->width = run->input->width;
  survey->height = run->input->height;
  survey->picture = ink_reduced_new (run->job, run->input, factor);
  if (!survey->picture)
    return survey;

  gsize count = (gsize)survey->picture->source.width * survey->picture->source.height;
  survey->weight = ink_job_new (run->job, float, count);
  for (gsize i = 0; survey->weight && i < count; i++)
    {
      float alpha = survey->picture->pixels[4 * i + 3], wanted = 1;

      if (mask->at)
        wanted = ink_pow (MAX (strength < 0 ? 1 - mask->at[i] : mask->at[i], UNMASKED_WEIGHT),
                          fabsf (strength));
      if (emphasis->bias.at)
        wanted *= interest_at (
            run, emphasis,
            ink_times (ink_grid_middle (&(InkGrid){ .width = survey->picture->source.width }, i),
                       (float)factor));
      survey->weight[i] = alpha < INK_MIN_ALPHA ? 0 : alpha * wanted;
    }
  mark_outlines (run, survey->picture, (float)factor);
  if (!survey->picture->is_opaque)
    trace_silhouette (run, survey);
  return survey;
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_emphasis (needs, INK_NO_SETTINGS);
}

static void
free_survey (gpointer data)
{
  InkSurvey *survey = data;

  g_clear_pointer (&survey->picture, ink_reduced_free);
  g_free (survey->weight);
  ink_polylines_clear (&survey->silhouette);
  g_free (survey->rank);
  g_free (survey);
}

const InkAnalysis ink_survey_analysis = {
  .name = "mesh survey", .list_needs = list_needs, .run = survey_picture, .free = free_survey
};
