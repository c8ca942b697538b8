/* An ink drawing of a photo. Its pixels are painted from the shapes that it traces. */
#include "sketch.h"

#include "hash.h"

/* Pencil strokes run up to the right. Their length and their width are in cells. */
#define GRAIN_LENGTH 14.0f
#define GRAIN_WIDTH 0.8f
/* The light from which the paper stays white, and that at which the lead is darkest. */
#define PAPER_LIGHT 0.3f
#define LEAD_LIGHT (-1.2f)

/* A pencil shades by itself, and a stencil or a colouring page has no fine lines. */
static InkInkingSettings
inking_settings (const InkSketchParams *params)
{
  InkInkingSettings settings = params->inking;

  settings.hatches = !params->is_over_tones && !settings.closed_only && params->shading == 0
                     && settings.strands > 0 && settings.blacks > 0;
  return settings;
}

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  const InkSketchParams *params = run->params;

  ink_need_inking (needs, inking_settings (params));
  ink_need_figure (needs, ink_figure_settings (&params->inking));
  ink_need_photo_cues (needs, params->inking.cues);
}

/* From 0 to 1, in streaks. */
static float
grain (InkVec at)
{
  float across = (0.8f * at.x + 0.6f * at.y) / GRAIN_WIDTH, streak = floorf (across), sum = 0;

  for (int side = 0; side < 2; side++)
    {
      guint32 seed = (guint32)streak + side;
      float along = (0.6f * at.x - 0.8f * at.y) / GRAIN_LENGTH + ink_random (seed, 0),
            knot = floorf (along), from = ink_random (seed, (guint32)(int)knot),
            to = ink_random (seed, (guint32)(int)knot + 1);

      sum +=
          (side ? across - streak : 1 - (across - streak)) * (from + (along - knot) * (to - from));
    }
  return sum;
}

static float
shadow_at (const InkPhotoCues *cues, InkVec at)
{
  return 0.62f * ink_ramp (ink_grid_sample (&cues->light, at), PAPER_LIGHT, LEAD_LIGHT)
         + 0.4f * MAX (ink_grid_sample (&cues->hollow, at) - 0.03f, 0.0f);
}

/* A figure has its own tones, so that a dark arm is no blank paper. Its hollows model it, and so
 * does the shadow that was lifted from a face for the lines' sake. */
static float
modelling_at (const InkPhotoCues *cues, const InkFigure *figure, const InkFaces *faces, InkVec at)
{
  float fill = ink_faces_fill_at (faces, ink_times (at, cues->scale)),
        dark = ink_ramp (ink_grid_sample (&figure->tone, at) / (1 + fill), 0.86f, 0),
        skin = ink_grid_sample (&figure->skin, at);

  return dark * (0.25f + 0.5f * dark) * (1 - 0.25f * skin)
         + (0.45f + 0.3f * skin) * MAX (ink_grid_sample (&cues->hollow, at) - 0.01f, 0.0f);
}

/* The ink becomes lead, which is lighter on a light ground, and the shadows are shaded. */
static void
shade (const InkPhotoCues *cues, const InkFigure *figure, const InkFaces *faces, float amount,
       gboolean has_lead, const InkPlane *coverage)
{
  InkRect tile = coverage->rect;

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x; x < ink_rect_right (tile); x++)
      {
        InkVec at = ink_times ((InkVec){ (float)x + 0.5f, (float)y + 0.5f }, 1 / cues->scale);
        float *ink = ink_plane_at (coverage, x, y),
              body = figure->body.at ? ink_grid_sample (&figure->body, at) : 0,
              depth = (body < 1 ? (1 - body) * shadow_at (cues, at) : 0)
                      + (body > 0 ? body * modelling_at (cues, figure, faces, at) : 0),
              lead = has_lead && depth > 0 ? MIN (depth, 0.8f) : 0;

        if (lead > 0)
          lead += (1.5f - (body > 0 ? 0.7f * ink_grid_sample (&figure->skin, at) : 0)) * lead
                  * (1 - lead) * (grain (at) - 0.5f);
        *ink = amount * lead + (1 - amount * lead) * *ink * (1 - 0.5f * amount);
      }
}

/* Ink belongs to the uppermost plate that is near. Where it hides the others, they go on. */
static void
keep_plate (const InkInking *inking, InkPlateKind kind, gboolean is_opaque,
            const InkPlane *coverage)
{
  InkRect tile = coverage->rect;

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x; x < ink_rect_right (tile); x++)
      {
        float *ink = ink_plane_at (coverage, x, y);
        guint near = inking->plates[ink_grid_index (
            &inking->canvas,
            ink_times ((InkVec){ (float)x + 0.5f, (float)y + 0.5f }, 1 / inking->scale))];

        /* What has none is a hole that was filled. */
        near = near ? near : 1u << INK_PLATE_BLACKS;
        if (near >> kind != 1 && !(near >> kind & 1 && is_opaque && *ink >= 1))
          *ink = 0;
      }
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkSketchParams *params = run->params;
  const InkInking *inking = ink_get_inking (run, inking_settings (params));
  InkPlane coverage = ink_coverage_read (&inking->coverage, tile, scratch);

  if (!params->style.nib.antialias)
    ink_pen_harden (&coverage);
  if (run->plate.kind != INK_PLATE_ALL)
    keep_plate (inking, run->plate.kind, params->shading == 0 && params->style.ink[3] == 1,
                &coverage);
  if (params->shading > 0)
    shade (ink_get_photo_cues (run, params->inking.cues),
           ink_get_figure (run, ink_figure_settings (&params->inking)), run->sight.faces,
           params->shading, ink_plate_has (run->plate, INK_PLATE_SHADING), &coverage);
  ink_style_paint (&params->style, run, &coverage, NULL, scratch, out);
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  const InkSketchParams *params = run->params;

  ink_drawing_add_ink (run->job, drawing, "ink", params->style.ink,
                       &ink_get_inking (run, inking_settings (params))->loops,
                       ink_source_rect (run->input));
}

static void
list_plates (const InkRun *run, InkPlates *plates)
{
  const InkSketchParams *params = run->params;

  ink_style_list_paper (run, plates);
  if (params->shading > 0)
    ink_plates_add (plates, INK_PLATE_SHADING);
  if (inking_settings (params).hatches
      && ink_get_figure (run, ink_figure_settings (&params->inking))->tone.at)
    ink_plates_add (plates, INK_PLATE_HATCHING);
  ink_plates_add (plates, INK_PLATE_BLACKS);
  ink_plates_add (plates, INK_PLATE_LINES);
}

const InkFilter ink_sketch = {
  .params_size = sizeof (InkSketchParams),
  .attend = ink_attend_with_ink,
  .list_analyses = list_analyses,
  .makes_alpha = ink_style_makes_alpha,
  .is_grey = ink_style_is_grey,
  .draw = draw,
  .list_plates = list_plates,
  .trace = trace,
};
