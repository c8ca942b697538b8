/* What each part of a figure gets. Hair has strands that keep its darkness. A garment is black,
 * hatched or paper as a whole. Skin is clean, but for a light hatching where it is dark. */
#include "artist.h"

#include "grid-specks.h"
#include "hash.h"
#include "quantile.h"
#include "subject/faces.h"

/* Tones. Hair is paper from the first, and black from the second. */
#define PALEST_HAIR 0.86f
#define BLACK_HAIR 0.07f
/* Skin is dark if most of the face is under the first, and its cheeks in the photo under the
 * second. */
#define DARK_FACE 0.395f
#define DARK_CHEEKS 0.56f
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
#define HATCH_SPACING 6.0f
/* The share that it covers. Finer lines would crumble where they are printed in black and white. */
#define SKIN_HATCH 0.175f
/* In cells. Up to this size, it leaves no hole in that hatching. */
#define LARGEST_SHINE 600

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
  g_auto (InkGrid) black = ink_grid_like (self->job, &self->threshold);

  if (!ink_artist_knows_figure (self))
    return;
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

typedef struct
{
  const InkArtist *artist;
  /* The share of the paper that the hatching covers. */
  InkGrid cover;
} Hatching;

static void
hatch_row (int y, InkScratch *scratch, gpointer data)
{
  const Hatching *self = data;
  float spacing = HATCH_SPACING * INK_CANVAS_FINENESS;

  for (int x = 0; x < self->artist->canvas.width; x++)
    if (ink_grid_row (&self->cover, y / INK_CANVAS_FINENESS)[x / INK_CANVAS_FINENESS] > 0.02f)
      {
        InkVec at = { (float)x + 0.5f, (float)y + 0.5f };
        float place = (0.8f * at.x + 0.6f * at.y) / spacing,
              cover = ink_grid_sample (&self->cover, ink_times (at, 1.0f / INK_CANVAS_FINENESS)),
              depth =
                  spacing
                  * (MIN (cover, 2 * cover - 0.14f) / 2 - fabsf (place - floorf (place) - 0.5f));

        ink_artist_fill (self->artist, (gsize)y * self->artist->canvas.width + x,
                         INK_PLATE_HATCHING, depth);
      }
}

/* The cheeks alone would not tell: dark skin shines there, and pale skin is dim in a dim photo. */
static gboolean
has_dark_skin (const InkArtist *self, const InkFace *face)
{
  enum
  {
    REACH = 10,
    SIDE = 2 * REACH + 1
  };
  float tones[SIDE * SIDE];

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      {
        InkVec away = ink_times ((InkVec){ (float)(x - REACH), (float)(y - REACH) },
                                 0.3f * face->size / REACH);

        tones[y * SIDE + x] = ink_grid_sample (
            &self->figure->tone, ink_times (ink_plus (face->centre, away), 1 / self->cues->scale));
      }
  return ink_quantile (tones, G_N_ELEMENTS (tones), 0.5) < DARK_FACE
         && face->skin[0] * ink_luma[0] + face->skin[1] * ink_luma[1] + face->skin[2] * ink_luma[2]
                < DARK_CHEEKS;
}

/* Lips and lids have the skin's tone, whatever their colour. Only eyes and teeth are paper. */
static void
tone_features (const InkArtist *self, const InkFace *face, const InkGrid *cover)
{
  static const InkFacePart parts[] = { INK_FACE_OVAL, INK_FACE_EYE, INK_FACE_EYE + 1,
                                       INK_FACE_MOUTH };

  for (gsize k = 0; k < G_N_ELEMENTS (parts); k++)
    {
      InkFaceOutline outline = ink_face_outline (face, parts[k], 1 / self->cues->scale);

      INK_EACH_CELL_NEAR (i, at, &outline, 1, cover)
        if (self->delicate.at[i] > 0 && ink_outline_depth (&outline, at) > -1)
          cover->at[i] = parts[k] == INK_FACE_OVAL ? SKIN_HATCH : 0;
    }
}

void
ink_artist_hatch_figure (const InkArtist *self)
{
  const InkFigure *figure = self->figure;

  if (!ink_artist_knows_figure (self) || !self->settings->hatches)
    return;

  g_auto (InkGrid) calm = ink_grid_blur (self->job, &figure->tone, 4),
                   cover = ink_grid_like (self->job, &calm),
                   skin = ink_grid_like (self->job, &calm);
  const InkFaces *faces = self->sight.faces;
  gboolean is_dark[INK_MAX_FACES] = { 0 }, is_any_dark = FALSE;

  for (gsize k = 0; faces && k < faces->list.count && !ink_job_stopped (self->job); k++)
    is_any_dark |= is_dark[k] = has_dark_skin (self, &faces->list.at[k]);
  INK_EACH_CELL (i, self->job, &skin)
    skin.at[i] = figure->skin.at[i] - 0.5f;
  if (is_any_dark)
    ink_grid_drop_specks (self->job, &skin, 0, LARGEST_SHINE, NULL);
  INK_EACH_CELL (i, self->job, &cover)
    if (faces && skin.at[i] > 0)
      {
        const InkFace *face =
            ink_nearest_face (faces, ink_times (ink_grid_middle (&cover, i), self->cues->scale));

        cover.at[i] = is_dark[face - faces->list.at] ? SKIN_HATCH : 0;
      }
    else if (ink_artist_is_hatched_cloth (self, i))
      cover.at[i] = 0.16f
                    + 0.4f
                          * ink_ramp ((figure->garment_tone.at[i] + calm.at[i]) / 2,
                                      INK_HATCHED_GARMENT, 0.1f)
                    + 0.22f * ink_ramp (calm.at[i], 0.22f, 0.08f);
  for (gsize k = 0; faces && k < faces->list.count && !ink_job_stopped (self->job); k++)
    if (is_dark[k])
      tone_features (self, &faces->list.at[k], &cover);

  Hatching hatching = { self, ink_grid_blur (self->job, &cover, 1.3f) };
  ink_job_for_each (self->job, self->canvas.height, hatch_row, &hatching);
  ink_grid_clear (&hatching.cover);
}
