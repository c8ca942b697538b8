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
/* Behind a figure, it is a lamp or a leaf that floats on the paper. */
#define SMALLEST_BACKGROUND_MARK 4500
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
/* The same in cloth between these tones, whose folds and seams are faint and are all that it has.
 */
#define FOR_WHITE_CLOTH 0.65f
#define PALE_CLOTH 0.55f
#define WHITE_CLOTH 0.9f
/* A texture, in which faint lines are no folds. */
#define KNITTED 0.012f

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
  const InkFigure *figure = self->figure;
  const InkPhotoCues *cues = self->cues;
  int width = self->threshold.width;
  const float *texture = ink_grid_row (&cues->texture, y);
  float *restrict thresholds = ink_grid_row (&self->threshold, y);
  float *restrict extra = ink_scratch_row (scratch, width);
  float against_texture = AGAINST_TEXTURE * ink_exp2 (TEXTURE_RANGE * (0.5f - settings->texture)),
        least = CALM_THRESHOLD + AGAINST_NOISE * cues->noise, last_extra = NAN, for_detail = 1;

  for (int x = 0; x < width; x++)
    {
      extra[x] =
          ink_extra_detail (self->emphasis, settings->mask_strength,
                            ink_times ((InkVec){ (float)x + 0.5f, (float)y + 0.5f }, cues->scale));
      /* It is the same over wide areas, and a power is slow. */
      if (extra[x] != last_extra)
        for_detail = ink_exp2 (DETAIL_RANGE * (0.5f - settings->detail - extra[x]));
      last_extra = extra[x];
      thresholds[x] = (least + against_texture * texture[x]) * for_detail;
    }
  if (ink_artist_knows_figure (self))
    {
      const float *skin = ink_grid_row (&figure->skin, y), *hair = ink_grid_row (&figure->hair, y),
                  *body = ink_grid_row (&figure->body, y), *tone = ink_grid_row (&figure->tone, y),
                  *limbs = figure->limbs.at ? ink_grid_row (&figure->limbs, y) : NULL;
      float against_hair = settings->strands > 0 ? AGAINST_HAIR : 0;

      for (int x = 0; x < width; x++)
        {
          float on_limb = limbs ? limbs[x] : 0;

          thresholds[x] *=
              1 - FOR_FINGERS * on_limb
              + AGAINST_CHEEKS * skin[x] * (1 - on_limb) * ink_ramp (extra[x], 0.1f, -0.05f)
              + against_hair * hair[x];
          if (self->sight.faces)
            thresholds[x] *= 1
                             - FOR_WHITE_CLOTH * ink_ramp (tone[x], PALE_CLOTH, WHITE_CLOTH)
                                   * ink_ramp (skin[x] + hair[x] - body[x], -0.5f, -0.9f)
                                   * ink_ramp (texture[x], KNITTED, 0.25f * KNITTED);
        }
    }
  for (int x = 0; x < width && self->scenery; x++)
    thresholds[x] *= 1 + AGAINST_HAIR * ink_artist_overgrowth (self, (gsize)y * width + x);
  for (int x = 0; x < width && figure->interest.at; x++)
    {
      float interest = ink_grid_row (&figure->interest, y)[x];

      thresholds[x] /= interest * interest;
    }
  for (int x = 0; x < width && settings->closed_only && figure->head.size > 0; x++)
    thresholds[x] *=
        1 - FOR_MUZZLE * ink_figure_on_head (figure, (InkVec){ (float)x + 0.5f, (float)y + 0.5f });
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

/* Bare paper was asked for. What stays is large, or joins the figure and so may be part of it. */
static void
sweep_background (const InkArtist *self)
{
  if (!self->sight.only_calms || !ink_artist_knows_figure (self))
    return;

  g_auto (InkGrid) spared = ink_grid_like (self->job, &self->figure->body);
  INK_EACH_CELL (i, self->job, &spared)
    spared.at[i] = self->figure->body.at[i] > 0.1f || self->delicate.at[i] > 0;
  ink_grid_drop_specks (self->job, &self->canvas, SMALLEST_BACKGROUND_MARK, 0, &spared);
}

typedef struct
{
  const InkArtist *artist;
  const InkGrid *layer;
  InkPlateKind kind;
} Laying;

static void
lay_row (int y, InkScratch *scratch, gpointer data)
{
  const Laying *self = data;
  const InkArtist *artist = self->artist;
  int width = self->layer->width;
  guint8 plate = (guint8)(1 << self->kind);
  float *canvas = ink_grid_row (&artist->canvas, y);
  guint8 *restrict plates = artist->plates + (gsize)y * width;
  const float *depths = ink_grid_row (self->layer, y);
  gsize first = (gsize)(y / INK_CANVAS_FINENESS) * artist->threshold.width;

  if (self->kind == INK_PLATE_HATCHING && ink_artist_knows_figure (artist))
    {
      float *shown = ink_scratch_row (scratch, width);

      for (int x = 0; x < width; x++)
        shown[x] = depths[x] > -INK_STAMP_RIM
                           && !ink_artist_is_black_cloth (artist, first + x / INK_CANVAS_FINENESS)
                       ? depths[x]
                       : -G_MAXFLOAT;
      depths = shown;
    }
  for (int x = 0; x < width; x++)
    plates[x] |= depths[x] > INK_NEAR_INK ? plate : 0;
  for (int x = 0; x < width && depths != canvas; x++)
    canvas[x] = MAX (canvas[x], depths[x]);
}

/* `layer` may be the canvas itself, or have no cells. */
static void
lay (const InkArtist *self, const InkGrid *layer, InkPlateKind kind)
{
  if (layer->at)
    ink_job_for_each (self->job, layer->height, lay_row, &(Laying){ self, layer, kind });
}

static void
draw_in_ink (InkArtist *self, const InkStrokes *outlines)
{
  if (outlines)
    ink_artist_draw_outlines (self, outlines);
  if (outlines && self->groundwork->hems)
    ink_artist_draw_hems (self, self->groundwork->hems);

  g_auto (InkGrid) masses = ink_artist_find_masses (self);
  ink_artist_draw_lines (self);
  ink_artist_open_folds (self, &masses);
  /* What the canvas has by now is strokes. */
  lay (self, &self->canvas, INK_PLATE_LINES);
  lay (self, &masses, INK_PLATE_BLACKS);
  if (self->figure->interest.at)
    sweep_scene (self);
  sweep_background (self);
  lay (self, &self->dress->strands, INK_PLATE_LINES);
  lay (self, &self->groundwork->hatching, INK_PLATE_HATCHING);
  ink_artist_draw_animals (self);
  ink_grid_drop_specks (self->job, &self->canvas, SMALLEST_MARK, SMALLEST_HOLE, &self->delicate);
}

static void
draw_page (InkArtist *self, const InkStrokes *outlines)
{
  ink_artist_draw_areas (self, outlines);
  ink_artist_draw_animals (self);
  ink_artist_draw_faces (self);
  if (outlines)
    ink_artist_draw_outlines (self, outlines);
  ink_artist_draw_lines (self);
  ink_artist_draw_locks (self);
  ink_artist_draw_curls (self);
  lay (self, &self->canvas, INK_PLATE_LINES);
  sweep_background (self);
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
  const InkStrokes *outlines =
      settings->outlines > 0 ? ink_get_line_strokes (run, outline_settings (settings))->strokes
                             : NULL;
  InkArtist artist = ink_artist_new (run);

  /* A colouring page starts with its areas, which depend on the detail. */
  ink_artist_take_paper (&artist,
                         settings->closed_only
                             ? NULL
                             : ink_get_underdrawing (run, ink_underdrawing_settings (settings)));
  if (settings->closed_only)
    artist.zones = ink_get_zones (run, ink_zone_settings (settings));
  else
    {
      artist.groundwork = ink_get_groundwork (run, ink_groundwork_settings (settings));
      artist.dress = ink_get_dress (run, ink_dress_settings (settings));
    }
  artist.emphasis = ink_get_emphasis (run, INK_NO_SETTINGS);
  if (!artist.rulings)
    ink_job_for_each (job, artist.threshold.height, find_thresholds, &artist);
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
  if (!artist.underdrawing)
    ink_grid_clear (&artist.framed);

  inking->coverage = ink_shapes_cover (job, &inking->loops, run->input->width, run->input->height);
  return inking;
}

static void
list_needs (gconstpointer data, InkNeeds *needs)
{
  const InkInkingSettings *settings = data;

  ink_need_artist (needs, settings);
  ink_need_emphasis (needs, INK_NO_SETTINGS);
  if (settings->closed_only)
    ink_need_zones (needs, ink_zone_settings (settings));
  else
    {
      ink_need_groundwork (needs, ink_groundwork_settings (settings));
      ink_need_underdrawing (needs, ink_underdrawing_settings (settings));
      ink_need_dress (needs, ink_dress_settings (settings));
    }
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
