#include "separation.h"

#include "artwork/artwork.h"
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
/* Against that, what it counts to miss a full colour's hue. */
#define FOR_HUE 4.0f
/* A pen is grey or black if its channels differ by less. */
#define NEUTRAL 0.12f
#define ROUNDS 12
/* On skin, a shade fainter than this would be a few stray strokes. */
#define FAINTEST_ON_SKIN 0.16f
#define IN_IRIS 0.4f
#define GLINT 0.75f
#define RINGING 0.12f
/* Skin needs some depth to show a colour. */
#define LIFT_OF_SKIN 0.45f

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
  InkSeparation *out;
} Separating;

static float
luma (InkColor color)
{
  return color[0] * ink_luma[0] + color[1] * ink_luma[1] + color[2] * ink_luma[2];
}

static float
brightest (InkColor color)
{
  return MAX (MAX (color[0], color[1]), color[2]);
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

static gboolean
mixes_any_hue (const InkSeparationSettings *settings)
{
  return MAX (settings->pens, settings->given.count) > 2;
}

static gboolean
lightens (const InkSeparationSettings *settings)
{
  return settings->exposes && (!mixes_any_hue (settings) || settings->color_lift > 0);
}

/* Noise would break up a tone that lies just between two kinds of hatching. */
static void
even_out (InkJob *job, const InkPalette *own, const Separating *self)
{
  INK_EACH_CELL (i, job, &self->color[0])
    {
      InkColor color = color_at (self, i) + (InkColor){ 0, 0, 0, 1 },
               nearest = own->rgb[ink_clusters_nearest (own->rgb, own->count, color)];

      for (int c = 0; c < 3 && ink_color_squared (color - nearest) < RINGING * RINGING; c++)
        self->color[c].at[i] = nearest[c];
    }
}

/* Lightened channel by channel, a colour fades. Pens that can show it keep it. */
static void
lighten (const InkRun *run, const Separating *self)
{
  const InkSeparationSettings *settings = run->params;
  const InkExposure *exposure = ink_get_exposure (run, for_pens);

  INK_EACH_CELL (i, run->job, &self->color[0])
    {
      InkColor color = color_at (self, i), light = { 0 };

      for (int c = 0; c < 3; c++)
        light[c] = ink_exposure_of_tone (exposure, color[c]);
      if (mixes_any_hue (settings))
        light =
            color
            + luma (light - color) * settings->color_lift * (run->sight.faces ? LIFT_OF_SKIN : 1);
      for (int c = 0; c < 3; c++)
        self->color[c].at[i] = MIN (light[c], 1.0f);
    }
}

/* Flat art is to be filled evenly, in its own tones. */
static void
prepare (const InkRun *run, const Separating *self)
{
  InkJob *job = run->job;
  const InkSeparationSettings *settings = run->params;
  const InkEmphasis *emphasis = ink_get_emphasis (run, INK_NO_SETTINGS);
  InkPalette own = settings->keeps_flat_art && !run->sight.faces
                       ? ink_flat_art_colors (job, self->picture)
                       : (InkPalette){ 0 };
  gboolean is_flat = own.count > 0;

  if (is_flat)
    even_out (job, &own, self);
  else if (lightens (settings))
    lighten (run, self);

  g_auto (InkGrid) fine = tone_of (job, self, 1), coarse = tone_of (job, self, 7);
  INK_EACH_CELL (i, job, &fine)
    {
      float extra = 2
                    * ink_extra_detail (emphasis, settings->mask_strength,
                                        ink_times (ink_grid_middle (&fine, i), self->out->scale)),
            shift = is_flat ? 0
                            : fine.at[i] - luma (color_at (self, i))
                                  + SHARPENING * (1 + extra) * (fine.at[i] - coarse.at[i]);

      for (int c = 0; c < 3; c++)
        self->color[c].at[i] =
            1 - (1 - CLAMP (self->color[c].at[i] + shift, 0.0f, 1.0f)) * (1 + MIN (extra, 0.0f));
    }
}

/* Coloured pens keep its hue, and lose only its grey. */
static void
clean_skin (InkJob *job, const InkFaces *faces, const Separating *self, gboolean keeps_hue)
{
  INK_EACH_CELL (i, job, &self->color[0])
    {
      InkVec at = ink_times (ink_grid_middle (&self->color[0], i), self->out->scale);
      InkColor color = color_at (self, i);
      float cheek = ink_faces_at (faces, &faces->ovals, at)
                    * (1 - ink_faces_at (faces, &faces->features, at)),
            grey = 1 - (keeps_hue ? brightest (color) : luma (color)),
            cleaned = cheek * ink_ramp (grey, 2 * FAINTEST_ON_SKIN, 0.7f * FAINTEST_ON_SKIN);

      for (int c = 0; c < 3; c++)
        self->color[c].at[i] +=
            cleaned * (keeps_hue ? grey * color[c] / MAX (1 - grey, 0.1f) : 1 - color[c]);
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
  InkSeparation *out = self->out;
  gsize cells = ink_grid_cells (job, &self->color[0]);

  for (gsize i = 0; cells && i < SAMPLES; i++)
    {
      InkColor color = color_at (self, i * 7919 % SAMPLES * cells / SAMPLES);
      float min = MIN (MIN (color[0], color[1]), color[2]), chroma = brightest (color) - min;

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
take_given (InkJob *job, const InkSeparationSettings *settings, InkSeparation *out)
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

/* How a miss is weighed. */
typedef struct
{
  /* Each channel's difference from grey, beside 1 for lightness. */
  InkColor for_color;
  /* At right angles to grey and to the colour that is wanted: a turn of its hue. */
  InkColor aside;
} Weights;

static float
product (InkColor a, InkColor b, Weights weights)
{
  return luma (a) * luma (b) + ink_color_dot ((a - luma (a)) * weights.for_color, b - luma (b))
         + ink_color_dot (a, weights.aside) * ink_color_dot (b, weights.aside);
}

/* Inks multiply, so the result is linear in any one share. Black has the first turn, and takes all
 * of a colour's grey; the others then add only what it cannot. */
static void
separate_cell (const InkSeparation *out, InkColor wanted, float *coverage)
{
  InkColor aside = { wanted[1] - wanted[2], wanted[2] - wanted[0], wanted[0] - wanted[1], 0 },
           darkest = out->colors[out->pens - 1];
  float chroma = sqrtf (ink_color_squared (aside));

  /* Two pens have too few hues to aim at one, and keep to the tones. */
  Weights weights = { .for_color = out->pens > 2
                                       ? (InkColor){ 1, 1, 1, 0 } * FOR_COLOR
                                       : (InkColor){ ink_luma[0], ink_luma[1], ink_luma[2], 0 }
                                             * FOR_COLOR };
  aside *= out->pens > 2 ? sqrtf (FOR_HUE * MIN (2 * chroma, 1.0f)) / (chroma + 1e-6f) : 0;
  if (brightest (darkest) + brightest (-darkest) < NEUTRAL)
    coverage[out->pens - 1] =
        MIN ((1 - brightest (wanted)) / MAX (1 - luma (darkest), 0.01f), 1.0f);
  for (int turn = 0; turn < ROUNDS * out->pens; turn++)
    {
      int k = turn % out->pens;
      InkColor without = { 1, 1, 1, 0 };

      /* The hue counts more and more. From the start, it would hold each pen back. */
      weights.aside =
          aside * ink_ramp ((float)(turn - k) / (float)out->pens, ROUNDS / 3.0f, ROUNDS - 3);
      for (int j = 0; j < out->pens; j++)
        without *= j == k ? (InkColor){ 1, 1, 1, 1 } : 1 - coverage[j] * (1 - out->colors[j]);

      InkColor change = without * (out->colors[k] - 1);
      float share = (product (wanted - without, change, weights) + 0.001f * coverage[k])
                    / (product (change, change, weights) + 0.001f);
      coverage[k] = CLAMP (share, 0.0f, 1.0f);
    }
}

static void
separate_row (int y, InkScratch *scratch, gpointer data)
{
  const Separating *self = data;
  const InkSeparation *out = self->out;

  for (gsize i = (gsize)y * self->color[0].width, end = i + self->color[0].width; i < end; i++)
    {
      float coverage[INK_MAX_PENS] = { out->pens > 1 ? 0 : 1 - luma (color_at (self, i)) };

      if (out->pens > 1)
        separate_cell (out, color_at (self, i), coverage);
      for (int k = 0; k < out->pens; k++)
        out->coverage[k].at[i] = coverage[k];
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
  const InkSeparationSettings *settings = run->params;
  InkSeparation *out = g_new0 (InkSeparation, 1);
  Separating self = { .picture = ink_working_source (run, size), .out = out };

  out->scale = ink_get_working_copy (run, size)->scale;
  for (int c = 0; c < 3; c++)
    self.color[c] = ink_grid_new (job, self.picture->width, self.picture->height);
  ink_job_for_tiles (job, ink_source_rect (self.picture), 0, read_tile, &self);
  prepare (run, &self);
  if (run->sight.faces && settings->exposes)
    clean_skin (job, run->sight.faces, &self, mixes_any_hue (settings));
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
      out->coverage[k] = ink_grid_like (job, &self.color[0]);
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
  if (lightens (settings))
    ink_need_exposure (needs, for_pens);
  ink_need_emphasis (needs, INK_NO_SETTINGS);
}

static void
free_separation (gpointer data)
{
  InkSeparation *separation = data;

  for (int k = 0; k < INK_MAX_PENS; k++)
    ink_grid_clear (&separation->coverage[k]);
  ink_grid_clear (&separation->form[0]);
  ink_grid_clear (&separation->form[1]);
  g_free (separation);
}

const InkAnalysis ink_separation_analysis = {
  .name = "separation", .list_needs = list_needs, .run = separate, .free = free_separation
};
