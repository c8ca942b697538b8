#include "washes.h"

#include "grid.h"
#include "noise.h"
#include "subject/faces.h"
#include "subject/subject.h"

/* The lightest share of the picture is bare paper, as is all that is as light as this. */
#define BARE_SHARE 0.15f
#define DARKEST_PAPER 0.68f
#define LIGHTEST_PAPER 0.9f
#define FLOW_SIGMA 4.0f
#define RIM_SIGMA 2.3f
/* Skin and a calm background are painted wet in wet, with so much less of a rim. */
#define WET 0.8f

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
          self->pigment[INK_NEARBY_TONE].at[i] = ink_wash_tone (own);
          self->pigment[INK_BORDER].at[i] =
              (x > 0 && label[-1] != *label) || (x + 1 < labels->width && label[1] != *label)
              || (y > 0 && label[-labels->width] != *label)
              || (y + 1 < labels->height && label[labels->width] != *label);
        }
      lay_deposits (settings->seed, (InkRect){ tile.x, y, tile.width, 1 },
                    ink_grid_row (&self->pigment[INK_DEPOSIT], y) + tile.x);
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

/* A whole face counts, so that its lips and eyes are no paler than its cheeks. */
static void
mark_skin (const InkRun *run, const InkLabels *labels, InkReduced *pigment)
{
  const InkFaces *faces = run->sight.faces;
  g_auto (InkGrid) skin = ink_grid_new (run->job, labels->width, labels->height);

  INK_EACH_CELL (i, run->job, &skin)
    {
      InkVec at = ink_times (ink_grid_middle (&skin, i), labels->scale);

      skin.at[i] = MAX (ink_faces_at (faces, &faces->ovals, at), ink_skin_at (&run->sight, at));
    }

  g_auto (InkGrid) soft = ink_grid_blur (run->job, &skin, FLOW_SIGMA);
  INK_EACH_CELL (i, run->job, &soft)
    {
      pigment->pixels[4 * i + INK_ON_SKIN] = soft.at[i];
      pigment->pixels[4 * i + INK_BORDER] *= 1 - WET * soft.at[i];
    }
}

static void
wet_background (const InkRun *run, const InkLabels *labels, InkReduced *pigment)
{
  const InkGrid cells = { .at = pigment->pixels, .width = labels->width, .height = labels->height };

  INK_EACH_CELL (i, run->job, &cells)
    pigment->pixels[4 * i + INK_BORDER] *=
        1
        - WET
              * (1
                 - ink_subject_at (run->sight.subject,
                                   ink_times (ink_grid_middle (&cells, i), labels->scale)));
}

static gpointer
mix_washes (const InkRun *run)
{
  const InkWashSettings *settings = run->params;
  Mixing self = { .run = run, .flat = ink_get_flat_color (run, settings->flat) };
  InkRect cells = { 0, 0, self.flat->labels.width, self.flat->labels.height };
  InkWashes *washes = g_new0 (InkWashes, 1);

  for (int c = 0; c < 3; c++)
    {
      self.flow[c] = ink_grid_new (run->job, cells.width, cells.height);
      self.pigment[c] = ink_grid_new (run->job, cells.width, cells.height);
    }
  ink_job_for_tiles (run->job, cells, 0, mix_tile, &self);

  float light = ink_grid_quantile (run->job, &self.pigment[INK_NEARBY_TONE], NULL, 1 - BARE_SHARE);
  washes->paper = CLAMP (light - 0.02f, DARKEST_PAPER, LIGHTEST_PAPER);
  washes->flow = interleaved (&self, self.flow, (float[]){ FLOW_SIGMA, FLOW_SIGMA, FLOW_SIGMA });
  washes->pigment = interleaved (&self, self.pigment, (float[]){ RIM_SIGMA, RIM_SIGMA, 0 });
  if (run->sight.calms && washes->pigment)
    wet_background (run, &self.flat->labels, washes->pigment);
  if (run->sight.faces && washes->pigment)
    mark_skin (run, &self.flat->labels, washes->pigment);
  return washes;
}

static void
list_needs (gconstpointer data, InkNeeds *needs)
{
  const InkWashSettings *settings = data;

  ink_need_flat_color (needs, settings->flat);
  ink_need_lift (needs, settings->flat.lift);
  ink_need_working_copy (needs, ink_flat_color_size (&settings->flat));
}

static void
free_washes (gpointer data)
{
  InkWashes *washes = data;

  g_clear_pointer (&washes->flow, ink_reduced_free);
  g_clear_pointer (&washes->pigment, ink_reduced_free);
  g_free (washes);
}

const InkAnalysis ink_washes_analysis = {
  .name = "washes", .list_needs = list_needs, .run = mix_washes, .free = free_washes
};
