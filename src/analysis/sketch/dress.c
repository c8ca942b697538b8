/* What each part of a figure gets. Hair has strands that keep its darkness, and a dark garment is
 * black as a whole. */
#include "artist.h"

#include "hash.h"

/* Tones. Hair is paper from the first, and black from the second. */
#define PALEST_HAIR 0.86f
#define BLACK_HAIR 0.07f
/* How much a strand's place stands out from the hair around it. */
#define FOR_LOCKS 1.4f
/* How much darker pale fur is taken to be. */
#define FOR_PALE_FUR 0.14f
/* How much of its width a strand keeps from step to step: in fur or curls, and in sleek hair. */
#define QUICK_PEN 0.55f
#define SLOW_PEN 0.82f
/* These few are drawn even in white hair. The second is in points. */
#define BOLD_STRAND 1.3f
#define LONG_STRAND 24
/* A texture. A smoother coat has none. */
#define SHORT_COAT 0.003f
#define BUTTON 0.52f
/* In cells. So much of black cloth stays whole along its edge. */
#define HEM 4
#define TUFT 13.0f
#define WIDEST_STRAND (0.7f * INK_STRAND_SPACING)
#define BANDS 6
/* How much a silhouette swells in the shade, at full pressure. */
#define FOR_SHADE 0.35f

static const InkVec to_light = { -0.7f, -0.7f };

static float
cover_of (const InkArtist *self, float tone)
{
  float dark = ink_ramp (tone, PALEST_HAIR, BLACK_HAIR);

  return dark * (0.45f + 0.55f * dark * dark)
         * (0.3f + 0.7f * ink_ramp (self->settings->blacks, 0, 0.4f)
            + 0.4f * ink_ramp (self->settings->blacks, 0.5f, 1))
         * 2 * self->settings->strands;
}

static gboolean
is_in_tuft (InkVec at)
{
  return ink_random ((guint32)((at.x + 0.5f * at.y) / TUFT), (guint32)((at.y + 0.3f * at.x) / TUFT))
         < 0.82f;
}

void
ink_artist_draw_silhouette (InkArtist *self)
{
  const InkFigure *figure = self->figure;

  if (!self->sight.subject || self->settings->outlines == 0)
    return;

  g_auto (InkGrid) soft = ink_grid_blur (self->job, &figure->body,
                                         self->sight.faces
                                             ? CLAMP (ink_artist_face_size (self) / 60, 2.5f, 5.5f)
                                             : 2.5f),
                   slope = ink_grid_slope (self->job, &soft),
                   hair = ink_grid_blur (self->job, &figure->hair, 3);
  float radius = self->settings->weight * (0.5f + 1.5f * self->settings->outlines);
  INK_EACH_CELL (i, self->job, &soft)
    {
      if (fabsf (soft.at[i] - 0.5f) >= 5 * (slope.at[i] + 0.02f))
        continue;

      float on_hair = self->settings->strands > 0
                          ? ink_ramp (hair.at[i] / (soft.at[i] + 0.01f), 0.3f, 0.6f)
                          : 0;
      InkVec at = ink_grid_middle (&soft, i);
      gsize up = ink_grid_index (&soft, (InkVec){ at.x, at.y - 1 }),
            left = ink_grid_index (&soft, (InkVec){ at.x - 1, at.y });

      self->reserved.at[i] = 1;
      /* Hair has a thin and broken rim. */
      for (int k = 0; k < 2 && (on_hair < 1 || is_in_tuft (at)); k++)
        {
          gsize other = k ? up : left;

          if ((soft.at[i] > 0.5f) != (soft.at[other] > 0.5f))
            {
              InkVec edge = ink_lerp (at, ink_grid_middle (&soft, other),
                                      (soft.at[i] - 0.5f) / (soft.at[i] - soft.at[other]));

              /* A pen presses harder on the side that is turned from the light. */
              float in_shade = (ink_grid_sample (&soft, ink_plus (edge, to_light))
                                - ink_grid_sample (&soft, ink_minus (edge, to_light)))
                               / (2 * slope.at[i] + 0.001f);

              ink_artist_stamp (
                  self, edge, edge,
                  radius * (1 - (self->sight.faces ? 0.5f : 0.25f) * on_hair)
                      * (1
                         + self->settings->pressure
                               * (0.12f + FOR_SHADE * CLAMP (in_shade, -1.0f, 1.0f))));
            }
        }
    }
}

InkGrid
ink_artist_dress_figure (const InkArtist *self)
{
  const InkFigure *figure = self->figure;
  const InkInkingSettings *settings = self->settings;
  g_auto (InkGrid) black = ink_grid_like (self->job, &self->threshold),
                   calm = ink_grid_blur (self->job, &figure->tone, 2.5f);

  INK_EACH_CELL (i, self->job, &black)
    black.at[i] = self->reserved.at[i] > 0 && self->delicate.at[i] > 0 ? 0
                  : figure->hair.at[i] <= 0.5f ? (float)ink_artist_is_black_cloth (self, i)
                  : settings->strands > 0
                      ? ink_ramp (cover_of (self, calm.at[i]), 0.8f, 1.04f)
                      : ink_ramp (calm.at[i] - 0.6f * settings->blacks, 0.05f, -0.05f);

  InkGrid field = ink_grid_blur (self->job, &black, 1.6f);
  INK_EACH_CELL (i, self->job, &field)
    {
      /* Glints stay open in black hair, and in cloth what is as light as a button. */
      float solid =
          figure->hair.at[i] > 0.5f
              ? 0.16f + (settings->strands > 0 ? 1.6f : 0.6f) * MIN (self->cues->valley.at[i], 0.0f)
                    - 1.2f * MAX (figure->tone.at[i] - calm.at[i] - 0.03f, 0.0f)
              : MIN (0.16f, BUTTON - MIN (figure->tone.at[i], calm.at[i] + 0.05f));

      field.at[i] = MIN (0.5f * (field.at[i] - 0.5f), solid);
    }
  return field;
}

InkGrid
ink_artist_find_black_cloth (const InkArtist *self)
{
  g_auto (InkGrid) black = ink_grid_like (self->job, &self->threshold);

  INK_EACH_CELL (i, self->job, &black)
    black.at[i] = (float)ink_artist_is_black_cloth (self, i);

  g_auto (InkGrid) core = ink_grid_erode (self->job, &black, HEM);
  return ink_grid_blur (self->job, &core, 1.5f);
}

void
ink_artist_open_folds (const InkArtist *self, const InkGrid *masses)
{
  const InkGrid *cloth = &self->underdrawing->black_cloth;

  for (int y = 0; y < masses->height && ink_grid_cells (self->job, cloth); y++)
    {
      const float *is_near = ink_grid_row (cloth, y / INK_CANVAS_FINENESS);
      float *strokes = ink_grid_row (&self->canvas, y), *solid = ink_grid_row (masses, y);

      for (int x = 0; x < masses->width; x++)
        if (is_near[x / INK_CANVAS_FINENESS] > 0 && strokes[x] > -INK_STAMP_RIM)
          {
            InkVec at = ink_times ((InkVec){ (float)x + 0.5f, (float)y + 0.5f },
                                   1.0f / INK_CANVAS_FINENESS);
            float depth = 6 * (ink_grid_sample (cloth, at) - 0.5f);

            solid[x] = MIN (solid[x], -MIN (strokes[x], depth));
            strokes[x] = MIN (strokes[x], -depth);
          }
    }
}

/* Hair keeps away from the features, but a moustache has to fit between two. */
static gboolean
may_grow_at (const InkArtist *self, InkVec at)
{
  gsize cell = ink_grid_index (&self->threshold, at);

  return self->delicate.at[cell] <= 0
         || (self->reserved.at[cell] <= 0 && self->figure->stubble.at[cell] > 0.5f);
}

/* A pen swells and thins slowly. `covers` gets a value for each point. */
static void
weigh_strand (const InkArtist *self, const InkGrid *fine, const InkGrid *coarse, InkSpan strand,
              float *covers)
{
  const InkVec *point = self->figure->strands.points.at + strand.first;
  float memory = QUICK_PEN + (SLOW_PEN - QUICK_PEN) * self->figure->sleekness;

  for (int i = 0; i < strand.count; i++)
    {
      float tone = ink_grid_sample (fine, point[i]),
            at_rim = ink_ramp (ink_grid_sample (&self->figure->body, point[i]), 1, 0.8f);

      tone += FOR_LOCKS * (tone - ink_grid_sample (coarse, point[i]));
      /* A white coat shows its form only by faint shadows. */
      if (!self->sight.faces)
        tone -= FOR_PALE_FUR * ink_ramp (tone, 0.45f, 0.75f);
      covers[i] =
          MAX (cover_of (self, tone),
               MAX (0.3f * at_rim, 0.24f * ink_grid_sample (&self->figure->stubble, point[i])));
      covers[i] += i ? memory * (covers[i - 1] - covers[i]) : 0;
    }
  for (int i = strand.count - 1; i-- > 0;)
    covers[i] += memory * (covers[i + 1] - covers[i]);
}

/* Turns its covers into the radius of each side, which is 0 where there is no ink. */
static void
shape_strand (const InkArtist *self, InkSpan strand, float *covers, float boldness)
{
  const InkVec *point = self->figure->strands.points.at + strand.first;
  float least =
      boldness > BOLD_STRAND && strand.count > LONG_STRAND
              && (self->sight.faces
                  || ink_grid_sample (&self->cues->texture, point[strand.count / 2]) > SHORT_COAT)
          ? 0.38f * self->settings->strands
          : 0;

  for (int i = 0; i + 1 < strand.count; i++)
    {
      float cover = MAX (covers[i], least),
            from_end = MIN ((float)MIN (i + 1, strand.count - 1 - i) / 9, 1.0f);

      /* The darker the hair, the less its strands taper, so that no paper is left between their
       * ends. */
      float radius = INK_STRAND_SPACING * 0.56f * cover
                     * (1 + (boldness - 1) * MAX (1 - cover, 0.3f))
                     * (1 - (1 - from_end) * (1 - from_end) * (1 - 0.5f * MIN (cover, 1.0f)));
      covers[i] = radius > 0.42f && may_grow_at (self, point[i]) ? MIN (radius, WIDEST_STRAND) : 0;
    }
  covers[strand.count - 1] = 0;
}

typedef struct
{
  const InkArtist *artist;
  const InkGrid *fine, *coarse;
  /* One for each point of the strands. */
  float *radii;
} Combing;

static void
plan_strand (int k, InkScratch *scratch, gpointer data)
{
  const Combing *self = data;
  InkSpan strand = self->artist->figure->strands.lines.at[k];

  weigh_strand (self->artist, self->fine, self->coarse, strand, self->radii + strand.first);
  shape_strand (self->artist, strand, self->radii + strand.first, 0.45f + 1.1f * ink_random (7, k));
}

/* Each thread has a band of the canvas to itself. */
static void
draw_band (int band, InkScratch *scratch, gpointer data)
{
  const Combing *self = data;
  const InkVecs *points = &self->artist->figure->strands.points;
  InkArtist artist = *self->artist;
  int top = artist.threshold.height * band / BANDS,
      height = artist.threshold.height * (band + 1) / BANDS - top;
  InkVec origin = { 0, (float)top };

  artist.canvas.at = ink_grid_row (&artist.canvas, INK_CANVAS_FINENESS * top);
  artist.canvas.height = INK_CANVAS_FINENESS * height;
  for (gsize i = 0; i < points->count; i++)
    if (self->radii[i] > 0)
      ink_artist_stamp (&artist, ink_minus (points->at[i], origin),
                        ink_minus (points->at[i + 1], origin), self->radii[i]);
}

void
ink_artist_draw_strands (InkArtist *self)
{
  const InkFigure *figure = self->figure;

  if (self->settings->strands == 0)
    return;

  g_auto (InkGrid) fine = ink_grid_blur (self->job, &figure->tone, 1.1f),
                   coarse = ink_grid_blur (self->job, &figure->tone, 6);
  g_autofree float *radii = ink_job_new (self->job, float, figure->strands.points.count);
  Combing combing = { self, &fine, &coarse, radii };
  ink_job_for_each (self->job, (int)figure->strands.lines.count, plan_strand, &combing);
  ink_job_for_each (self->job, BANDS, draw_band, &combing);
}
