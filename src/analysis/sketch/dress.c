/* Hair, fur and leaves have strands that keep their darkness, and a dark garment is black as a
 * whole. */
#include "artist.h"

/* Tones. Hair is paper from the first, and black from the second. */
#define PALEST_HAIR 0.86f
#define BLACK_HAIR 0.07f
/* How much darker pale fur is taken to be. */
#define FOR_PALE_FUR 0.14f
/* The cover of white hair, at the middle `strands`; of hair's rim; and of stubble. */
#define WHITE_HAIR 0.12f
#define RIM 0.25f
#define STUBBLE 0.24f
/* A texture. A smoother white coat has no strands. */
#define SHORT_COAT 0.003f
#define BUTTON 0.52f
/* In cells. So much of black cloth stays whole along its edge. */
#define HEM 4

static float
cover_of (const InkArtist *self, float tone)
{
  float dark = ink_ramp (tone, PALEST_HAIR, BLACK_HAIR);

  return dark * (0.45f + 0.55f * dark * dark)
         * (0.3f + 0.7f * ink_ramp (self->settings->blacks, 0, 0.4f)
            + 0.4f * ink_ramp (self->settings->blacks, 0.5f, 1))
         * 2 * self->settings->strands;
}

/* `strands` may have no cells. */
static InkGrid
find_solid_ink (const InkArtist *self, const InkGrid *strands)
{
  const InkFigure *figure = self->figure;
  const InkGrid calm = self->groundwork->calm_tone;
  g_auto (InkGrid) black = ink_grid_like (self->job, &calm);

  INK_EACH_CELL (i, self->job, &black)
    black.at[i] = self->reserved.at[i] > 0 && self->delicate.at[i] > 0 ? 0
                  : figure->hair.at[i] <= 0.5f ? (float)ink_artist_is_black_cloth (self, i)
                  : strands->at
                      ? ink_ramp (cover_of (self, calm.at[i]), 0.7f, 0.9f)
                      : ink_ramp (calm.at[i] - 0.6f * self->settings->blacks, 0.05f, -0.05f);

  InkGrid field = ink_grid_blur (self->job, &black, 1.6f);
  INK_EACH_CELL (i, self->job, &field)
    {
      /* Glints stay open in black hair, and in cloth what is as light as a button. */
      float solid =
          figure->hair.at[i] <= 0.5f ? BUTTON - MIN (figure->tone.at[i], calm.at[i] + 0.05f)
          : strands->at              ? (strands->at[i] - 1) / INK_MASS_STEEPNESS
                                     : 0.16f + 0.6f * MIN (self->cues->valley.at[i], 0.0f)
                              - 1.2f * MAX (figure->tone.at[i] - calm.at[i] - 0.03f, 0.0f);

      field.at[i] = MIN (0.5f * (field.at[i] - 0.5f), MIN (solid, 0.16f));
    }
  return field;
}

static InkGrid
find_black_cloth (const InkArtist *self)
{
  g_auto (InkGrid) black = ink_grid_like (self->job, &self->figure->edges);

  INK_EACH_CELL (i, self->job, &black)
    black.at[i] = (float)ink_artist_is_black_cloth (
        self, ink_grid_index (&self->figure->tone, ink_figure_place (self->figure, i)));

  g_auto (InkGrid) core = ink_grid_erode (self->job, &black, HEM / 2);
  return ink_grid_blur (self->job, &core, 0.9f);
}

/* Hair keeps away from the features, but a moustache has to fit between two. */
static gboolean
may_grow_at (const InkArtist *self, gsize cell)
{
  return self->delicate.at[cell] <= 0
         || (self->reserved.at[cell] <= 0 && self->figure->stubble.at[cell] > 0.5f);
}

/* The share of the paper that strands cover there. */
static float
cover_at (const InkArtist *self, gsize cell)
{
  const InkFigure *figure = self->figure;
  float tone = ink_artist_grain (self)->tone.at[cell],
        least = self->sight.faces || self->cues->texture.at[cell] > SHORT_COAT
                    ? 2 * WHITE_HAIR * self->settings->strands
                    : 0;

  if (!ink_artist_knows_figure (self))
    return cover_of (self, tone);
  /* A white coat shows its form only by faint shadows. */
  if (!self->sight.faces)
    tone -= FOR_PALE_FUR * ink_ramp (tone, 0.45f, 0.75f);
  least = MAX (least, MAX (RIM * ink_ramp (figure->body.at[cell], 1, 0.8f),
                           STUBBLE * figure->stubble.at[cell]));
  return MAX (cover_of (self, tone), least);
}

/* The level of the ripples that has about that share of them under it. */
static float
level_for (float cover)
{
  float excess = cover - 0.5f;

  return excess * (3 + excess * excess);
}

typedef struct
{
  const InkArtist *artist;
  InkGrid depths;
} Cutting;

static void
cut_row (int y, InkScratch *scratch, gpointer data)
{
  const Cutting *self = data;
  const InkGrain *grain = ink_artist_grain (self->artist);

  INK_EACH_CELL_OF_ROW (i, &self->depths, y)
    {
      float presence = ink_ramp (grain->hair.at[i], 0.08f, 0.7f),
            cover = presence > 0 && may_grow_at (self->artist, i)
                        ? presence * cover_at (self->artist, i)
                        : 0;

      self->depths.at[i] =
          cover > 0
              ? 2 * (level_for (cover) - CLAMP (grain->ripples.at[i], level_for (0), level_for (1)))
              : -2;
    }
}

static gpointer
dress (const InkRun *run)
{
  InkDress *self = g_new0 (InkDress, 1);
  InkArtist artist = ink_artist_new (run);

  if (!ink_artist_grain (&artist))
    return self;
  artist.groundwork = ink_get_groundwork (run, ink_groundwork_settings (artist.settings));
  artist.underdrawing = ink_get_underdrawing (run, ink_underdrawing_settings (artist.settings));
  artist.reserved = artist.underdrawing->reserved;
  artist.delicate = artist.underdrawing->delicate;

  Cutting cutting = { .artist = &artist };
  if (artist.settings->strands > 0)
    {
      cutting.depths = ink_grid_like (run->job, &artist.reserved);
      ink_job_for_each (run->job, cutting.depths.height, cut_row, &cutting);
      self->strands = ink_grid_double (run->job, &cutting.depths);
    }
  if (ink_artist_knows_figure (&artist))
    {
      self->solid = find_solid_ink (&artist, &cutting.depths);
      self->black_cloth = find_black_cloth (&artist);
    }
  ink_grid_clear (&cutting.depths);
  return self;
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_artist (needs, settings);
  ink_need_groundwork (needs, ink_groundwork_settings (settings));
  ink_need_underdrawing (needs, ink_underdrawing_settings (settings));
}

static void
free_dress (gpointer data)
{
  InkDress *self = data;

  ink_grid_clear (&self->strands);
  ink_grid_clear (&self->solid);
  ink_grid_clear (&self->black_cloth);
  g_free (self);
}

const InkAnalysis ink_dress_analysis = {
  .name = "dress", .list_needs = list_needs, .run = dress, .free = free_dress
};

void
ink_artist_open_folds (const InkArtist *self, const InkGrid *masses)
{
  const InkGrid *cloth = &self->dress->black_cloth;

  for (int y = 0; y < masses->height && ink_grid_cells (self->job, cloth); y++)
    {
      const float *is_near = ink_grid_row (cloth, y / (2 * INK_CANVAS_FINENESS));
      float *strokes = ink_grid_row (&self->canvas, y), *solid = ink_grid_row (masses, y);

      for (int x = 0; x < masses->width; x++)
        if (is_near[x / (2 * INK_CANVAS_FINENESS)] > 0 && strokes[x] > -INK_STAMP_RIM)
          {
            InkVec at = ink_times ((InkVec){ (float)x + 0.5f, (float)y + 0.5f },
                                   0.5f / INK_CANVAS_FINENESS);
            float depth = 6 * (ink_grid_sample (cloth, at) - 0.5f);

            solid[x] = MIN (solid[x], -MIN (strokes[x], depth));
            strokes[x] = MIN (strokes[x], -depth);
          }
    }
}
