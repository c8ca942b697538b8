/* A wash is its area's colour, thinned, with some of the photo's own flowing through it. Where it
 * ends against a lighter one, its pigment gathers as it dries. Lengths are the labels' cells. */
#include "watercolor.h"

#include "flat-paint.h"
#include "grid.h"
#include "noise.h"

/* The lightest share of the picture is bare paper, as is all that is as light as this. */
#define BARE_SHARE 0.15f
#define DARKEST_PAPER 0.68f
#define LIGHTEST_PAPER 0.9f
/* How much of the light the blackest wash takes, and how much purer hues get. */
#define DEEPEST 0.74f
#define PURITY 0.88f
#define THINNING 0.16f
#define FLOW 0.75f
#define FLOW_SIGMA 4.0f
#define RIM 1.5f
#define RIM_SIGMA 2.3f

enum
{
  /* The tone of the areas around. */
  NEARBY_TONE,
  /* About 1 on a border. */
  BORDER,
  /* How much more pigment lies here than elsewhere. */
  DEPOSIT,
};

typedef struct
{
  /* What the photo's colour has beyond its area's; and the channels above. */
  InkReduced *flow, *pigment;
  float paper;
} Washes;

INK_DECLARE_ANALYSIS (washes, Washes, InkWashSettings)

static inline float
tone_of (InkColor color)
{
  return 0.3f * color[0] + 0.55f * color[1] + 0.15f * color[2];
}

typedef struct
{
  const InkRun *run;
  const InkFlatColor *flat;
  InkGrid flow[3], pigment[3];
} Mixing;

static void
lay_deposits (int seed, InkRect row, float *deposit)
{
  /* Puddles, and then the paper's grain. */
  static const struct
  {
    int size;
    float amount;
  } octaves[] = { { 90, 0.2f }, { 31, 0.13f }, { 11, 0.06f }, { 4, 0.06f }, { 2, 0.09f } };

  for (guint32 k = 0; k < G_N_ELEMENTS (octaves); k++)
    ink_noise_add (seed * 8u + k, octaves[k].size, octaves[k].amount, row, deposit);
}

static void
mix_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Mixing *self = data;
  const InkWashSettings *settings = self->run->params;
  const InkLabels *labels = &self->flat->labels;
  const InkExposure *exposure = ink_get_lift (self->run, settings->flat.lift);
  InkColor *photo = ink_scratch_take (scratch, sizeof (InkColor) * tile.width * tile.height);

  ink_source_copy (ink_working_source (self->run, ink_flat_color_size (&settings->flat)), tile,
                   scratch, (float *)photo, (gssize)4 * tile.width);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      for (int x = tile.x; x < ink_rect_right (tile); x++, photo++)
        {
          gsize i = (gsize)y * labels->width + x;
          const guint8 *label = labels->at + i;
          gboolean is_clear = *label == INK_NO_AREA;
          InkColor own = is_clear ? (InkColor){ 1, 1, 1, 1 } : self->flat->palette.rgb[*label],
                   beyond = ink_exposure_of (exposure, *photo) - own;

          for (int c = 0; c < 3 && !is_clear; c++)
            self->flow[c].at[i] = CLAMP (beyond[c], -0.2f, 0.2f);
          self->pigment[NEARBY_TONE].at[i] = tone_of (own);
          self->pigment[BORDER].at[i] =
              (x > 0 && label[-1] != *label) || (x + 1 < labels->width && label[1] != *label)
              || (y > 0 && label[-labels->width] != *label)
              || (y + 1 < labels->height && label[labels->width] != *label);
        }
      lay_deposits (settings->seed, (InkRect){ tile.x, y, tile.width, 1 },
                    ink_grid_row (&self->pigment[DEPOSIT], y) + tile.x);
    }
}

/* Uses the grids up. */
static InkReduced *
interleaved (const Mixing *self, InkGrid grids[3], const float sigmas[3])
{
  InkJob *job = self->run->job;
  const InkWashSettings *settings = self->run->params;
  double scale = ink_working_scale (ink_flat_color_size (&settings->flat), self->run->input->width,
                                    self->run->input->height);
  InkReduced *out = ink_reduced_new_empty (job, self->run->input, scale);

  for (int c = 0; c < 3; c++)
    {
      g_auto (InkGrid) smooth = ink_grid_blur (job, &grids[c], sigmas[c]);

      INK_EACH_CELL (i, job, &smooth)
        out->pixels[4 * i + c] = smooth.at[i];
      ink_grid_clear (&grids[c]);
    }
  return out;
}

static gpointer
mix_washes (const InkRun *run)
{
  const InkWashSettings *settings = run->params;
  Mixing self = { .run = run, .flat = ink_get_flat_color (run, settings->flat) };
  InkRect cells = { 0, 0, self.flat->labels.width, self.flat->labels.height };
  Washes *washes = g_new0 (Washes, 1);

  for (int c = 0; c < 3; c++)
    {
      self.flow[c] = ink_grid_new (run->job, cells.width, cells.height);
      self.pigment[c] = ink_grid_new (run->job, cells.width, cells.height);
    }
  ink_job_for_tiles (run->job, cells, 0, mix_tile, &self);

  float light = ink_grid_quantile (run->job, &self.pigment[NEARBY_TONE], NULL, 1 - BARE_SHARE);
  washes->paper = CLAMP (light - 0.02f, DARKEST_PAPER, LIGHTEST_PAPER);
  washes->flow = interleaved (&self, self.flow, (float[]){ FLOW_SIGMA, FLOW_SIGMA, FLOW_SIGMA });
  washes->pigment = interleaved (&self, self.pigment, (float[]){ RIM_SIGMA, RIM_SIGMA, 0 });
  return washes;
}

static void
list_needs (gconstpointer data, InkNeeds *needs)
{
  const InkWashSettings *settings = data;

  ink_flat_list_analyses (&settings->flat, needs);
  ink_need_working_copy (needs, ink_flat_color_size (&settings->flat));
}

static void
free_washes (gpointer data)
{
  Washes *washes = data;

  g_clear_pointer (&washes->flow, ink_reduced_free);
  g_clear_pointer (&washes->pigment, ink_reduced_free);
  g_free (washes);
}

const InkAnalysis ink_washes_analysis = {
  .name = "washes", .list_needs = list_needs, .run = mix_washes, .free = free_washes
};

void
ink_watercolor_list_analyses (const InkWashSettings *settings, InkNeeds *needs)
{
  ink_flat_list_analyses (&settings->flat, needs);
  ink_need_washes (needs, *settings);
}

static inline InkColor
wash (InkColor area, InkColor flow, InkColor pigment, float paper)
{
  InkColor color = area + flow * FLOW;
  float tone = tone_of (color),
        is_darker = CLAMP (0.35f + 40 * (pigment[NEARBY_TONE] - tone_of (area)), 0.0f, 1.0f),
        density = 1 + pigment[DEPOSIT]
                  + RIM * is_darker * pigment[BORDER] * MAX (0.8f + 4 * pigment[DEPOSIT], 0.0f),
        /* A wash thins out as it nears the paper. */
      load = CLAMP ((paper - tone) * (1 / THINNING), 0.0f, 1.0f),
        hue_load = CLAMP ((paper + THINNING / 2 - tone) * (2 / THINNING), 0.0f, 1.0f);
  /* Painters mix their darks from blue, and use no black. */
  InkColor hue = (tone - color) * ((PURITY + MAX (0.55f - tone, 0.0f)) * hue_load)
                 + (InkColor){ 0.06f, 0.03f, -0.2f, 0 } * MAX (0.25f - tone, 0.0f);

  /* What the pigment takes of the light. It can give none. */
  color =
      hue + MAX ((1 - tone) * (DEEPEST - 0.25f * tone) * load, -MIN (MIN (hue[0], hue[1]), hue[2]));
  for (int c = 0; c < 3; c++)
    {
      float taken = CLAMP (color[c], 0.0f, 1.0f);

      /* Bousseau's model: more pigment deepens a colour, and keeps white and black. */
      color[c] = MAX ((1 - taken) * (1 - taken * (density - 1)), 0.0f);
    }
  color[3] = area[3];
  return color;
}

void
ink_watercolor_paint (const InkRun *run, const InkWashSettings *settings, InkRect tile,
                      InkScratch *scratch, InkColor *out)
{
  const Washes *washes = ink_get_washes (run, *settings);
  InkColor *flow = ink_scratch_take (scratch, sizeof (InkColor) * tile.width),
           *pigment = ink_scratch_take (scratch, sizeof (InkColor) * tile.width);

  ink_flat_paint (run, &settings->flat, 0.01f, tile, scratch, out);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++, out += tile.width)
    {
      ink_reduced_sample_row (washes->flow, tile.x, y, tile.width, flow);
      ink_reduced_sample_row (washes->pigment, tile.x, y, tile.width, pigment);
      for (int i = 0; i < tile.width; i++)
        out[i] = wash (out[i], flow[i], pigment[i], washes->paper);
    }
}
