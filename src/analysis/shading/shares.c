#include "shares.h"

#include "emphasis.h"
#include "exposure.h"
#include "flow.h"
#include "lab.h"
#include "portable.h"
#include "subject/faces.h"

#define SAMPLES 6000
/* Strokes blur a picture, so it is sharpened first. */
#define SHARPENING 1.3f
#define FOR_COLOR 0.5f
#define ROUNDS 8
/* On skin, a shade fainter than this would be a few stray strokes. */
#define FAINTEST_ON_SKIN 0.16f
#define IN_IRIS 0.4f
#define GLINT 0.75f

static const InkWorkingSize size = { .automatic_pixels = 500000 };
/* Far more than for colour, or faces would drown in ink. */
static const InkExposureSettings for_pens = { .lift = 0.78f, .is_for_ink = TRUE };

static InkFlowSettings
flow_settings (void)
{
  return (InkFlowSettings){ size, 2.5f, 10, .is_for_strokes = TRUE };
}

typedef struct
{
  const InkSource *picture;
  /* On white paper. */
  InkGrid color[3];
  InkShares *out;
} Separating;

static float
luma (InkColor color)
{
  return color[0] * ink_luma[0] + color[1] * ink_luma[1] + color[2] * ink_luma[2];
}

static InkColor
color_at (const Separating *self, gsize i)
{
  return (InkColor){ self->color[0].at[i], self->color[1].at[i], self->color[2].at[i], 0 };
}

static void
read_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Separating *self = data;
  InkPixels pixels = ink_source_read (self->picture, tile, scratch);

  for (int c = 0; c < 3; c++)
    for (int y = tile.y; y < ink_rect_bottom (tile); y++)
      for (int x = tile.x; x < ink_rect_right (tile); x++)
        {
          float value =
              *ink_plane_at (&pixels.plane[c], x, y) + 1 - *ink_plane_at (&pixels.plane[3], x, y);

          ink_grid_row (&self->color[c], y)[x] = CLAMP (value, 0.0f, 1.0f);
        }
}

static InkGrid
tone_of (InkJob *job, const Separating *self, float sigma)
{
  g_auto (InkGrid) tone = ink_grid_like (job, &self->color[0]);

  INK_EACH_CELL (i, job, &tone)
    tone.at[i] = luma (color_at (self, i));
  return ink_grid_blur (job, &tone, sigma);
}

static void
prepare (const InkRun *run, const Separating *self)
{
  InkJob *job = run->job;
  const InkShareSettings *settings = run->params;
  const InkEmphasis *emphasis = ink_get_emphasis (run, INK_NO_SETTINGS);
  const InkExposure *exposure = settings->exposes ? ink_get_exposure (run, for_pens) : NULL;

  for (int c = 0; c < 3; c++)
    INK_EACH_CELL (i, job, &self->color[c])
      self->color[c].at[i] = ink_exposure_of_tone (exposure, self->color[c].at[i]);

  g_auto (InkGrid) fine = tone_of (job, self, 1), coarse = tone_of (job, self, 7);
  INK_EACH_CELL (i, job, &fine)
    {
      float extra = 2
                    * ink_extra_detail (emphasis, settings->mask_strength,
                                        ink_times (ink_grid_middle (&fine, i), self->out->scale)),
            shift = fine.at[i] - luma (color_at (self, i))
                    + SHARPENING * (1 + extra) * (fine.at[i] - coarse.at[i]);

      for (int c = 0; c < 3; c++)
        self->color[c].at[i] =
            1 - (1 - CLAMP (self->color[c].at[i] + shift, 0.0f, 1.0f)) * (1 + MIN (extra, 0.0f));
    }
}

static void
clean_skin (InkJob *job, const InkFaces *faces, const Separating *self)
{
  INK_EACH_CELL (i, job, &self->color[0])
    {
      InkVec at = ink_times (ink_grid_middle (&self->color[0], i), self->out->scale);
      float cheek = ink_faces_at (faces, &faces->ovals, at)
                    * (1 - ink_faces_at (faces, &faces->features, at)),
            kept = 1
                   - cheek
                         * ink_ramp (1 - luma (color_at (self, i)), 2 * FAINTEST_ON_SKIN,
                                     0.7f * FAINTEST_ON_SKIN);

      for (int c = 0; c < 3; c++)
        self->color[c].at[i] = 1 - (1 - self->color[c].at[i]) * kept;
    }
}

static void
darken_iris (const Separating *self, const InkFace *face, int side)
{
  InkFaceOutline eye = ink_face_outline (face, INK_FACE_EYE + side, 1 / self->out->scale),
                 iris = ink_face_outline (face, INK_FACE_IRIS + side, 1 / self->out->scale);

  INK_EACH_CELL_NEAR (i, at, &eye, 0, &self->color[0])
    if (ink_iris_depth (&iris, at) > 0 && ink_outline_depth (&eye, at) > 0
        && luma (color_at (self, i)) < GLINT)
      for (int c = 0; c < 3; c++)
        self->color[c].at[i] *= IN_IRIS;
}

static void
find_form (const InkRun *run, const Separating *self)
{
  const InkVec *across = ink_get_flow (run, flow_settings ());
  InkGrid *form = self->out->form;

  for (int k = 0; k < 2; k++)
    form[k] = ink_grid_like (run->job, &self->color[0]);
  INK_EACH_CELL (i, run->job, &form[0])
    {
      form[0].at[i] = across[i].y * across[i].y - across[i].x * across[i].x;
      form[1].at[i] = -2 * across[i].x * across[i].y;
    }
}

/* Black, and the purest forms of the hues that the picture has most of. */
static void
pick_colors (InkJob *job, const Separating *self, int wanted)
{
  g_autofree InkSample *samples = g_new0 (InkSample, SAMPLES);
  InkShares *out = self->out;
  gsize cells = ink_grid_cells (job, &self->color[0]);

  for (gsize i = 0; cells && i < SAMPLES; i++)
    {
      InkColor color = color_at (self, i * 7919 % SAMPLES * cells / SAMPLES);
      float min = MIN (MIN (color[0], color[1]), color[2]),
            chroma = MAX (MAX (color[0], color[1]), color[2]) - min;

      if (chroma > 0.04f)
        samples[i] = (InkSample){ (color - min) / chroma * (InkColor){ 1, 1, 1, 0 }, chroma };
    }
  out->pens = 1 + ink_clusters_find (samples, SAMPLES, wanted - 1, out->colors + 1);
  out->colors[0] = (InkColor){ 0 };
  for (int k = 1; k < out->pens; k++)
    out->colors[k] = 0.08f + 0.74f * out->colors[k];
}

/* A short palette is the pens. Of a long one, those are taken that are most like the picked ones.
 */
static void
take_given (InkJob *job, const InkShareSettings *settings, InkShares *out)
{
  InkPaletteSettings wanted = { .colors = INK_MAX_PENS, .given = settings->given };
  InkSample picked[INK_MAX_PENS];

  for (int k = 0; k < out->pens; k++)
    picked[k] = (InkSample){ ink_lab_from_rgb (out->colors[k]), 1 };

  InkPalette palette = ink_palette_choose (job, &wanted, NULL, picked, out->pens);
  out->pens = palette.count;
  for (int k = 0; k < out->pens; k++)
    out->colors[k] = palette.rgb[k];
}

/* Lightness counts for more than colour. */
static float
product (InkColor a, InkColor b)
{
  InkColor hues = (a - luma (a)) * (b - luma (b));

  return luma (a) * luma (b) + FOR_COLOR * luma (hues);
}

/* Each pen covers its share of what lies below, so the result is linear in any one share. */
static void
separate_row (int y, InkScratch *scratch, gpointer data)
{
  const Separating *self = data;
  const InkShares *out = self->out;

  for (gsize i = (gsize)y * self->color[0].width, end = i + self->color[0].width; i < end; i++)
    for (int round = 0; round < (out->pens > 1 ? ROUNDS : 1); round++)
      {
        InkColor below = { 1, 1, 1, 1 };

        for (int k = 0; k < out->pens; k++)
          {
            InkColor without = below, change = out->colors[k] - below;

            for (int j = k + 1; j < out->pens; j++)
              {
                without += out->shares[j].at[i] * (out->colors[j] - without);
                change *= 1 - out->shares[j].at[i];
              }

            float share = out->pens > 1 ? product (color_at (self, i) - without, change)
                                              / (product (change, change) + 0.004f)
                                        : 1 - luma (color_at (self, i));
            out->shares[k].at[i] = CLAMP (share, 0.0f, 1.0f);
            below += out->shares[k].at[i] * (out->colors[k] - below);
          }
      }
}

static int
lightest_first (const void *one, const void *other)
{
  float a = luma (*(const InkColor *)one), b = luma (*(const InkColor *)other);

  return (a < b) - (a > b);
}

static gpointer
separate (const InkRun *run)
{
  InkJob *job = run->job;
  const InkShareSettings *settings = run->params;
  InkShares *out = g_new0 (InkShares, 1);
  Separating self = { .picture = ink_working_source (run, size), .out = out };

  out->scale = ink_get_working_copy (run, size)->scale;
  for (int c = 0; c < 3; c++)
    self.color[c] = ink_grid_new (job, self.picture->width, self.picture->height);
  ink_job_for_tiles (job, ink_source_rect (self.picture), 0, read_tile, &self);
  prepare (run, &self);
  if (run->sight.faces && settings->exposes)
    clean_skin (job, run->sight.faces, &self);
  for (gsize k = 0;
       run->sight.faces && k < 2 * run->sight.faces->list.count && !ink_job_stopped (job); k++)
    darken_iris (&self, &run->sight.faces->list.at[k / 2], (int)(k % 2));
  find_form (run, &self);
  out->pens = settings->pens;
  if (out->pens > 1)
    pick_colors (job, &self, settings->pens);
  if (settings->given.count)
    take_given (job, settings, out);
  ink_sort (out->colors, out->pens, sizeof *out->colors, lightest_first);
  for (int k = 0; k < out->pens; k++)
    {
      out->colors[k][3] = 1;
      out->shares[k] = ink_grid_like (job, &self.color[0]);
    }
  ink_job_for_each (job, self.picture->height, separate_row, &self);
  for (int c = 0; c < 3; c++)
    ink_grid_clear (&self.color[c]);
  return out;
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_working_copy (needs, size);
  ink_need_flow (needs, flow_settings ());
  if (((const InkShareSettings *)settings)->exposes)
    ink_need_exposure (needs, for_pens);
  ink_need_emphasis (needs, INK_NO_SETTINGS);
}

static void
free_shares (gpointer data)
{
  InkShares *shares = data;

  for (int k = 0; k < INK_MAX_PENS; k++)
    ink_grid_clear (&shares->shares[k]);
  ink_grid_clear (&shares->form[0]);
  ink_grid_clear (&shares->form[1]);
  g_free (shares);
}

const InkAnalysis ink_shares_analysis = {
  .name = "shares", .list_needs = list_needs, .run = separate, .free = free_shares
};
