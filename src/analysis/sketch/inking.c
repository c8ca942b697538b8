#include "artist.h"

#include "grid-specks.h"
#include "line-strokes.h"
#include "portable.h"
#include "shapes.h"
#include "stencil.h"

/* The contrast that a line needs on a clean, calm ground at the middle `detail`. */
#define CALM_THRESHOLD 0.04f
#define AGAINST_NOISE 2
#define AGAINST_TEXTURE 5
/* In octaves, over the whole of each setting. */
#define DETAIL_RANGE 4
#define TEXTURE_RANGE 5
/* In the contours' pixels. A longer one would be an invented line. */
#define MAX_BRIDGE 5

/* In the canvas's cells. A crayon needs more room than a pen leaves. */
#define SMALLEST_MARK 130
#define SMALLEST_HOLE 40
#define SMALLEST_PAGE_MARK 450
/* Without a figure, a loose stroke is seldom more than a ripple or a blade of grass. */
#define SMALLEST_SCENE_MARK 1300
#define SMALLEST_PAGE_AREA 500
/* Its areas are large enough already. Between lines that meet at a slant, a blot would stand out.
 */
#define SMALLEST_RULED_AREA 120
/* In this texture, small marks are litter even on a scene's motif. */
#define LITTER 0.033f
/* How much more contrast a line needs on a cheek, and among strands. */
#define AGAINST_CHEEKS 1.5f
#define AGAINST_HAIR 0.8f
/* How much less it needs on a hand, and on an animal's face on a colouring page. */
#define FOR_FINGERS 0.45f
#define FOR_MUZZLE 0.5f

static const InkShapeFinish finish = {
  .min_area = 6, .min_hole = 3, .tolerance = 0.3f, .smoothing = 5
};

static InkLineStrokeSettings
outline_settings (const InkInkingSettings *settings)
{
  return (InkLineStrokeSettings){ .lines = { .contours.octaves = ink_log2 (settings->cues.size),
                                             .detail = 0.3f + 0.3f * settings->detail
                                                       + 0.2f * MIN (settings->outlines, 0.5f),
                                             .min_length = 20,
                                             .close_gaps = settings->close_gaps,
                                             .max_bridge = MAX_BRIDGE,
                                             .in_map_pixels = TRUE,
                                             .mask_strength = 0.3f * settings->mask_strength },
                                  .nib.width = 1,
                                  .smoothness = 0.7f,
                                  .pressure = 1 };
}

static void
find_thresholds (int y, InkScratch *scratch, gpointer data)
{
  const InkArtist *self = data;
  const InkInkingSettings *settings = self->settings;
  const InkPhotoCues *cues = self->cues;
  float against_texture = AGAINST_TEXTURE * ink_exp2 (TEXTURE_RANGE * (0.5f - settings->texture)),
        last_detail = NAN, for_detail = 1;

  INK_EACH_CELL_OF_ROW (i, &self->threshold, y)
    {
      InkVec at = ink_grid_middle (&self->threshold, i);
      float detail = settings->detail
                     + ink_extra_detail (self->emphasis, settings->mask_strength,
                                         ink_times (at, cues->scale)),
            interest = ink_figure_interest (self->figure, i),
            on_limb = ink_figure_on_limb (self->figure, i);

      /* It is the same over wide areas, and a power is slow. */
      if (detail != last_detail)
        for_detail = ink_exp2 (DETAIL_RANGE * (0.5f - detail));
      last_detail = detail;

      float threshold =
          (CALM_THRESHOLD + AGAINST_NOISE * cues->noise + against_texture * cues->texture.at[i])
          * for_detail;
      if (ink_artist_knows_figure (self))
        threshold *= 1 - FOR_FINGERS * on_limb
                     + AGAINST_CHEEKS * self->figure->skin.at[i] * (1 - on_limb)
                           * ink_ramp (detail, settings->detail + 0.1f, settings->detail - 0.05f)
                     + AGAINST_HAIR * self->figure->hair.at[i] * (float)(settings->strands > 0);

      self->threshold.at[i] =
          threshold
          * ((settings->closed_only ? 1 - FOR_MUZZLE * ink_figure_on_head (self->figure, at) : 1)
             / (interest * interest));
    }
}

/* Gravel, leaves and blurred lights would litter the page with blots. */
static void
sweep_scene (const InkArtist *self)
{
  g_auto (InkGrid) spared = ink_grid_like (self->job, &self->delicate);

  INK_EACH_CELL (i, self->job, &spared)
    {
      float interest = ink_figure_interest (self->figure, i);

      spared.at[i] = self->delicate.at[i] > 0 || ink_artist_boldness (self, i) > 0.5f
                     || (self->cues->focus.at[i] > 0.9f
                         && self->cues->texture.at[i] < LITTER * ink_ramp (interest, 0.62f, 1.27f));
    }
  ink_grid_drop_specks (self->job, &self->canvas, SMALLEST_SCENE_MARK, SMALLEST_HOLE, &spared);
}

/* `layer` may be the canvas itself, or have no cells. */
static void
lay (const InkArtist *self, const InkGrid *layer, InkPlateKind kind)
{
  float *canvas = self->canvas.at;
  guint8 *restrict plates = self->plates;
  const float *depths = layer->at;

  INK_EACH_CELL (i, self->job, layer)
    {
      plates[i] |= depths[i] > INK_NEAR_INK ? 1 << kind : 0;
      canvas[i] = MAX (canvas[i], depths[i]);
    }
}

static void
draw_in_ink (InkArtist *self, const InkStrokes *outlines)
{
  if (outlines)
    ink_artist_draw_outlines (self, outlines);

  g_auto (InkGrid) masses = ink_artist_find_masses (self);
  ink_artist_draw_lines (self);
  ink_artist_open_folds (self, &masses);
  /* What the canvas has by now is strokes. */
  lay (self, &self->canvas, INK_PLATE_LINES);
  lay (self, &masses, INK_PLATE_BLACKS);
  if (self->figure->interest.at)
    sweep_scene (self);
  lay (self, &self->underdrawing->hatching, INK_PLATE_HATCHING);
  ink_grid_drop_specks (self->job, &self->canvas, SMALLEST_MARK, SMALLEST_HOLE, &self->delicate);
}

static void
draw_page (InkArtist *self, const InkStrokes *outlines)
{
  ink_artist_draw_areas (self, outlines);
  ink_artist_draw_animals (self);
  ink_artist_draw_faces (self);
  ink_artist_draw_animal_spots (self);
  if (outlines)
    ink_artist_draw_outlines (self, outlines);
  ink_artist_draw_lines (self);
  ink_artist_draw_locks (self);
  ink_artist_draw_curls (self);
  lay (self, &self->canvas, INK_PLATE_LINES);
  ink_grid_drop_specks (self->job, &self->canvas,
                        ink_artist_knows_figure (self) ? SMALLEST_PAGE_MARK : SMALLEST_SCENE_MARK,
                        SMALLEST_PAGE_AREA, &self->delicate);
}

static void
draw_ruled_page (InkArtist *self, const InkStrokes *outlines)
{
  ink_artist_draw_areas (self, outlines);
  ink_artist_draw_faces (self);
  lay (self, &self->canvas, INK_PLATE_LINES);
  ink_grid_drop_specks (self->job, &self->canvas, SMALLEST_PAGE_MARK, SMALLEST_RULED_AREA,
                        &self->delicate);
}

static gpointer
ink (const InkRun *run)
{
  InkJob *job = run->job;
  const InkInkingSettings *settings = run->params;
  InkInking *inking = g_new0 (InkInking, 1);
  const InkUnderdrawing *underdrawing =
      ink_get_underdrawing (run, ink_underdrawing_settings (settings));
  const InkStrokes *outlines =
      settings->outlines > 0 ? ink_get_line_strokes (run, outline_settings (settings))->strokes
                             : NULL;
  InkArtist artist = ink_artist_new (run);

  artist.underdrawing = underdrawing;
  if (settings->closed_only && ink_get_rulings (run, ink_figure_settings (settings))->edges.at)
    artist.rulings = ink_get_rulings (run, ink_figure_settings (settings));
  artist.emphasis = ink_get_emphasis (run, INK_NO_SETTINGS);
  if (!artist.rulings)
    ink_job_for_each (job, artist.threshold.height, find_thresholds, &artist);
  artist.reserved = ink_grid_copy (job, &underdrawing->reserved);
  artist.delicate = ink_grid_copy (job, &underdrawing->delicate);
  artist.framed = underdrawing->framed;
  artist.canvas = ink_grid_copy (job, &underdrawing->canvas);
  artist.plates = inking->plates = ink_job_new (job, guint8, ink_grid_cells (job, &artist.canvas));
  inking->canvas = (InkGrid){ .width = artist.canvas.width, .height = artist.canvas.height };
  inking->scale = artist.cues->scale / INK_CANVAS_FINENESS;
  if (artist.rulings)
    draw_ruled_page (&artist, outlines);
  else
    (settings->closed_only ? draw_page : draw_in_ink) (&artist, outlines);
  if (settings->bridge_width > 0)
    ink_stencil_tie (
        job, &artist.canvas,
        (InkStencil){ settings->bridge_width / inking->scale, .spared = &artist.delicate });
  ink_shapes_trace (job,
                    &(InkShapeField){ artist.canvas.at, artist.canvas.width, artist.canvas.height,
                                      inking->scale, ink_source_rect (run->input) },
                    finish, &inking->loops);
  ink_grid_clear (&artist.threshold);
  ink_grid_clear (&artist.taken);
  ink_grid_clear (&artist.reserved);
  ink_grid_clear (&artist.delicate);
  ink_grid_clear (&artist.canvas);

  inking->coverage = ink_shapes_cover (job, &inking->loops, run->input->width, run->input->height);
  return inking;
}

static void
list_needs (gconstpointer data, InkNeeds *needs)
{
  const InkInkingSettings *settings = data;

  ink_need_artist (needs, settings);
  ink_need_underdrawing (needs, ink_underdrawing_settings (settings));
  ink_need_emphasis (needs, INK_NO_SETTINGS);
  if (settings->closed_only)
    ink_need_rulings (needs, ink_figure_settings (settings));
  if (settings->outlines > 0)
    ink_need_line_strokes (needs, outline_settings (settings));
}

static void
free_inking (gpointer data)
{
  InkInking *inking = data;

  ink_curves_clear (&inking->loops);
  g_free (inking->coverage.at);
  g_free (inking->plates);
  g_free (inking);
}

const InkAnalysis ink_inking_analysis = {
  .name = "inking", .list_needs = list_needs, .run = ink, .free = free_inking
};
