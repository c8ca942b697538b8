/* Simplify the picture, choose its colours, label its cells, and trace their borders. */
#include "canvas.h"

#include "artwork/artwork.h"
#include "emphasis.h"
#include "flow.h"
#include "lab.h"
#include "portable.h"
#include "subject/faces.h"

/* At the usual smoothing, the copy has so many cells, and lengths are as this folder gives them. */
#define USUAL_SMOOTHING 8.0f
#define USUAL_CELLS 600000.0f
#define MAX_CELLS 2000000.0f
/* The size of an eye, what lengths are multiplied by on skin, and how much darker a dark mark gets.
 */
#define FEATURE_SIZE 6.0f
#define ON_SKIN 0.7f
#define DEEPENING 0.15f
#define DEEPENING_ON_SKIN 0.7f

InkWorkingSize
ink_flat_color_size (const InkFlatColorSettings *settings)
{
  float cells = USUAL_CELLS * USUAL_SMOOTHING / MAX ((float)settings->smoothing, 1.0f);

  return (InkWorkingSize){ .automatic_pixels = CLAMP (cells, USUAL_CELLS, MAX_CELLS),
                           .may_enlarge = TRUE,
                           .by_lines = TRUE };
}

static InkFlowSettings
flow_settings (const InkFlatColorSettings *settings)
{
  return (InkFlowSettings){ ink_flat_color_size (settings), 1, .spread = 3 };
}

typedef struct
{
  InkCanvas *canvas;
  const InkSource *picture;
  const InkExposure *exposure;
} Reading;

static void
read_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Reading *self = data;
  InkColor *first = self->canvas->photo + (gsize)tile.y * self->picture->width + tile.x;

  ink_source_copy (self->picture, tile, scratch, (float *)first, (gssize)4 * self->picture->width);
  for (int y = 0; y < tile.height; y++)
    for (InkColor *at = first + (gsize)y * self->picture->width, *end = at + tile.width; at < end;
         at++)
      {
        float alpha = (*at)[3];

        *at = ink_lab_from_rgb (ink_exposure_of (self->exposure, *at));
        (*at)[3] = alpha;
      }
}

/* What is less than half as opaque as the picture gets belongs to no area. */
static void
mark_clear (const InkCanvas *self)
{
  float most = 1e-3f;

  INK_EACH_CELL (i, self->job, &self->unit)
    most = MAX (most, MIN (self->photo[i][3], 1.0f));
  INK_EACH_CELL (i, self->job, &self->unit)
    self->photo[i][3] = self->photo[i][3] < most / 2 ? INK_CLEAR : 0;
}

/* From 0 to 1. Skin of any shade has about one hue, at 50°. */
static float
has_skin_hue (InkColor lab)
{
  float along = 0.64f * lab[1] + 0.77f * lab[2], off = fabsf (0.77f * lab[1] - 0.64f * lab[2]),
        share =
            MIN (MIN ((along - 11) / 7, (58 - along) / 10), 2.2f - 3.5f * off / MAX (along, 1.0f));

  return lab[3] ? 0 : CLAMP (share, 0.0f, 1.0f) * ink_ramp (lab[0], 15, 25);
}

/* Where no face is known, a profile or a muzzle is told by its hue. */
static void
find_skin (const InkRun *run, InkCanvas *self)
{
  self->skin = ink_grid_like (self->job, &self->unit);
  INK_EACH_CELL (i, self->job, &self->skin)
    self->skin.at[i] = run->sight.faces ? ink_skin_at (&run->sight, ink_canvas_place (self, i))
                                        : has_skin_hue (self->photo[i]);
  if (!run->sight.faces)
    return;

  /* Off the face, where it is told by colour alone, its border would be speckled. */
  g_auto (InkGrid) smooth = ink_grid_blur (self->job, &self->skin, FEATURE_SIZE * self->scale);
  INK_EACH_CELL (i, self->job, &self->skin)
    if (ink_faces_at (run->sight.faces, &run->sight.faces->ovals, ink_canvas_place (self, i))
        < 0.5f)
      self->skin.at[i] = smooth.at[i];
}

/* A face is known by a few small, dark marks. On skin they are deepened, and lengths are shorter.
 */
static void
deepen_marks (const InkCanvas *self)
{
  InkJob *job = self->job;
  int radius = 1 + (int)(FEATURE_SIZE * self->scale);
  g_auto (InkGrid) light = ink_grid_like (job, &self->unit);

  INK_EACH_CELL (i, job, &light)
    light.at[i] = self->photo[i][3] ? 0 : self->photo[i][0];

  g_auto (InkGrid) lightest = ink_grid_dilate (job, &light, radius),
                   around = ink_grid_erode (job, &lightest, radius),
                   near_skin = ink_grid_blur (job, &self->skin, FEATURE_SIZE * self->scale);
  INK_EACH_CELL (i, job, &light)
    {
      float on_skin = MIN (2 * near_skin.at[i], 1.0f);

      self->unit.at[i] *= 1 - (1 - ON_SKIN) * on_skin;
      self->simple[i] = self->photo[i];
      self->simple[i][0] -= (DEEPENING + DEEPENING_ON_SKIN * on_skin)
                            * CLAMP (around.at[i] - light.at[i] - 5, 0.0f, 14.0f);
    }
}

static void
set_units (const InkRun *run, const InkCanvas *self)
{
  const InkFlatColorSettings *settings = run->params;
  const InkEmphasis *emphasis = ink_get_emphasis (run, INK_NO_SETTINGS);
  float unit = self->scale * ((float)settings->smoothing + 1) / (USUAL_SMOOTHING + 1);

  INK_EACH_CELL (i, self->job, &self->unit)
    self->unit.at[i] =
        !ink_emphasis_is_even (emphasis)
            ? unit
                  * ink_exp2 (-5
                              * ink_extra_detail (emphasis, settings->mask_strength,
                                                  ink_times (ink_grid_middle (&self->unit, i),
                                                             self->out->labels.scale)))
            : unit;
}

/* Where the photo is as like one area's colour as the other's. */
static float
place_border (gsize cell, gsize neighbour, gconstpointer data)
{
  const InkCanvas *self = data;
  const guint8 *label = self->out->labels.at;
  const gsize cells[2] = { cell, neighbour };
  float lead[2];

  if (label[cell] == INK_NO_AREA || label[neighbour] == INK_NO_AREA)
    return 0.5f;
  for (int k = 0; k < 2; k++)
    lead[k] = ink_color_squared (self->photo[cells[k]] - self->out->palette.lab[label[cells[!k]]])
              - ink_color_squared (self->photo[cells[k]] - self->out->palette.lab[label[cells[k]]]);
  return lead[0] > 0 && lead[1] > 0 ? lead[0] / (lead[0] + lead[1]) : 0.5f;
}

/* A logo keeps its corners and its thin lines, if it is to keep its own colours too. A look at the
 * small copy spares a photo the one at full size. */
static gboolean
trace_flat_art (const InkRun *run, const InkSource *copy, InkFlatColor *out)
{
  const InkFlatColorSettings *settings = run->params;
  const InkPaletteSettings *palette = &settings->palette;

  return settings->keeps_flat_art && !palette->given.count && !palette->pinned.count
         && !run->sight.faces
         && (copy->width >= run->input->width || ink_flat_art_colors (run->job, copy).count)
         && ink_trace_if_flat (run->job, run->input, palette->colors, out);
}

static void
paint_photo (const InkRun *run, InkCanvas *self)
{
  const InkFlatColorSettings *settings = run->params;

  self->simple = ink_job_new (run->job, InkColor, ink_grid_cells (run->job, &self->unit));
  mark_clear (self);
  set_units (run, self);
  find_skin (run, self);
  deepen_marks (self);
  ink_canvas_simplify (self, ink_get_flow (run, flow_settings (settings)));
  if (run->sight.calms)
    ink_canvas_calm_background (self);
  if (run->sight.faces)
    ink_canvas_paint_faces (self,
                            settings->palette.colors ? settings->palette.colors : INK_MAX_COLORS);
  ink_canvas_choose_colors (self, &settings->palette);
  ink_canvas_label (self);
  self->out->areas = ink_areas_trace (run->job, &self->out->labels,
                                      (InkBorderFinish){ place_border, self, .smoothing = 8 });
}

static gpointer
flatten (const InkRun *run)
{
  InkJob *job = run->job;
  const InkFlatColorSettings *settings = run->params;
  InkWorkingSize size = ink_flat_color_size (settings);
  const InkSource *picture = ink_working_source (run, size);
  InkFlatColor *out = g_new0 (InkFlatColor, 1);
  InkCanvas canvas = { .job = job,
                       .out = out,
                       .photo =
                           ink_job_new (job, InkColor, (gsize)picture->width * picture->height),
                       .unit = ink_grid_new (job, picture->width, picture->height),
                       .scale =
                           sqrtf ((float)picture->width * (float)picture->height / USUAL_CELLS),
                       .sight = run->sight };

  out->labels =
      (InkLabels){ NULL, picture->width, picture->height, ink_get_working_copy (run, size)->scale,
                   ink_source_rect (run->input) };
  ink_job_for_tiles (job, ink_source_rect (picture), 0, read_tile,
                     &(Reading){ &canvas, picture, ink_get_lift (run, settings->lift) });
  if (!trace_flat_art (run, picture, out))
    paint_photo (run, &canvas);
  ink_palette_order (&out->palette, out->order);
  out->layers = out->palette.count;
  g_free (canvas.photo);
  g_free (canvas.simple);
  ink_grid_clear (&canvas.unit);
  ink_grid_clear (&canvas.skin);
  out->scan = ink_areas_scan (job, &out->areas, run->input->height);
  return out;
}

static void
list_needs (gconstpointer data, InkNeeds *needs)
{
  const InkFlatColorSettings *settings = data;

  ink_need_lift (needs, settings->lift);
  ink_need_working_copy (needs, ink_flat_color_size (settings));
  ink_need_flow (needs, flow_settings (settings));
  ink_need_emphasis (needs, INK_NO_SETTINGS);
}

void
ink_flat_color_free (gpointer data)
{
  InkFlatColor *flat = data;

  g_free (flat->labels.at);
  ink_areas_clear (&flat->areas);
  ink_area_scan_clear (&flat->scan);
  g_free (flat);
}

const InkAnalysis ink_flat_color_analysis = {
  .name = "flat color", .list_needs = list_needs, .run = flatten, .free = ink_flat_color_free
};
