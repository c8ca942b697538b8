/* What each part of a figure gets. Hair has strands that keep its darkness, and a dark garment is
 * black as a whole. */
#include "artist.h"

#include "hash.h"

/* Tones. Hair is paper from the first, and black from the second. */
#define PALEST_HAIR 0.86f
#define BLACK_HAIR 0.07f
/* How much a strand's place stands out from the hair around it. */
#define FOR_LOCKS 1.4f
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

  if (!ink_artist_knows_figure (self) || !self->sight.subject || self->settings->outlines == 0)
    return;

  g_auto (InkGrid) soft = ink_grid_blur (self->job, &figure->body, 2.5f),
                   slope = ink_grid_slope (self->job, &soft),
                   hair = ink_grid_blur (self->job, &figure->hair, 3);
  float radius = self->settings->weight * (0.5f + 1.5f * self->settings->outlines);
  INK_EACH_CELL (i, self->job, &soft)
    {
      float distance = (soft.at[i] - 0.5f) / (slope.at[i] + 0.02f),
            on_hair = self->settings->strands > 0
                          ? ink_ramp (hair.at[i] / (soft.at[i] + 0.01f), 0.3f, 0.6f)
                          : 0;
      InkVec at = ink_grid_middle (&soft, i);
      gsize up = ink_grid_index (&soft, (InkVec){ at.x, at.y - 1 }),
            left = ink_grid_index (&soft, (InkVec){ at.x - 1, at.y });

      if (fabsf (distance) < 5)
        self->reserved.at[i] = 1;
      /* Hair has a thin and broken rim. */
      for (int k = 0; k < 2 && (on_hair < 1 || is_in_tuft (at)); k++)
        {
          gsize other = k ? up : left;

          if ((soft.at[i] > 0.5f) != (soft.at[other] > 0.5f))
            {
              InkVec edge = ink_lerp (at, ink_grid_middle (&soft, other),
                                      (soft.at[i] - 0.5f) / (soft.at[i] - soft.at[other]));

              ink_artist_stamp (self, edge, edge, radius * (1 - 0.5f * on_hair));
            }
        }
    }
}

void
ink_artist_dress_figure (const InkArtist *self, const InkGrid *field)
{
  const InkFigure *figure = self->figure;
  const InkInkingSettings *settings = self->settings;
  g_auto (InkGrid) black = ink_grid_like (self->job, field),
                   calm = ink_grid_blur (self->job, &figure->tone, 2.5f);

  INK_EACH_CELL (i, self->job, field)
    black.at[i] = figure->hair.at[i] <= 0.5f ? (float)ink_artist_is_black_cloth (self, i)
                  : settings->strands > 0
                      ? ink_ramp (cover_of (self, calm.at[i]), 0.8f, 1.04f)
                      : ink_ramp (calm.at[i] - 0.6f * settings->blacks, 0.05f, -0.05f);

  g_auto (InkGrid) smooth = ink_grid_blur (self->job, &black, 1.6f);
  INK_EACH_CELL (i, self->job, field)
    {
      /* Glints stay open in black hair, and in cloth what is as light as a button. */
      float solid =
          figure->hair.at[i] > 0.5f
              ? 0.16f + (settings->strands > 0 ? 1.6f : 0.6f) * MIN (self->cues->valley.at[i], 0.0f)
                    - 1.2f * MAX (figure->tone.at[i] - calm.at[i] - 0.03f, 0.0f)
              : MIN (0.16f, BUTTON - MIN (figure->tone.at[i], calm.at[i] + 0.05f));

      field->at[i] = MAX (field->at[i], MIN (0.5f * (smooth.at[i] - 0.5f), solid));
    }
}

void
ink_artist_open_folds (const InkArtist *self, const InkGrid *masses)
{
  if (!ink_artist_knows_figure (self))
    return;

  g_auto (InkGrid) black = ink_grid_like (self->job, &self->threshold);
  INK_EACH_CELL (i, self->job, &black)
    black.at[i] = (float)ink_artist_is_black_cloth (self, i);

  g_auto (InkGrid) core = ink_grid_erode (self->job, &black, HEM),
                   inside = ink_grid_blur (self->job, &core, 1.5f);
  INK_EACH_CELL (i, self->job, masses)
    if (self->canvas.at[i] > -INK_STAMP_RIM)
      {
        float depth = 6
                      * (ink_grid_sample (&inside, ink_times (ink_grid_middle (masses, i),
                                                              1.0f / INK_CANVAS_FINENESS))
                         - 0.5f),
              fold = MIN (self->canvas.at[i], depth);

        masses->at[i] = MIN (masses->at[i], -fold);
        self->canvas.at[i] = MIN (self->canvas.at[i], -depth);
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
      covers[i] =
          MAX (cover_of (self, tone),
               MAX (0.3f * at_rim, 0.24f * ink_grid_sample (&self->figure->stubble, point[i])));
      covers[i] += i ? memory * (covers[i - 1] - covers[i]) : 0;
    }
  for (int i = strand.count - 1; i-- > 0;)
    covers[i] += memory * (covers[i + 1] - covers[i]);
}

static void
draw_strand (const InkArtist *self, InkSpan strand, const float *covers, float boldness)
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
      if (radius > 0.42f && may_grow_at (self, point[i]))
        ink_artist_stamp (self, point[i], point[i + 1], MIN (radius, 0.7f * INK_STRAND_SPACING));
    }
}

void
ink_artist_draw_strands (InkArtist *self)
{
  const InkFigure *figure = self->figure;

  if (!ink_artist_knows_figure (self) || self->settings->strands == 0)
    return;

  g_auto (InkGrid) fine = ink_grid_blur (self->job, &figure->tone, 1.1f),
                   coarse = ink_grid_blur (self->job, &figure->tone, 6);
  g_autofree float *covers = ink_job_new (self->job, float, figure->strands.points.count);
  for (gsize k = 0; k < figure->strands.lines.count && !ink_job_stopped (self->job); k++)
    {
      weigh_strand (self, &fine, &coarse, figure->strands.lines.at[k], covers);
      draw_strand (self, figure->strands.lines.at[k], covers,
                   0.45f + 1.1f * ink_random (7, (guint32)k));
    }
}
