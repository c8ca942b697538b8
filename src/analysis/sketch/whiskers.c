/* Who has a beard or a moustache. Stubble is too like skin to be found by its colour, so the places
 * where it grows are compared with the cheeks. */
#include "figure.h"

#include "portable.h"
#include "quantile.h"

/* Against the cheeks: the shade of a bare chin and of black whiskers, and the chroma of white and
 * of grizzled ones. */
#define USUAL_SHADE 0.85f
#define BLACK_WHISKERS 0.33f
#define WHITE_WHISKERS 0.57f
#define GREY_GRIZZLE 0.78f
/* How far apart fine contrast is measured, in the face's size; and that of the smoothest skin. */
#define GRAIN_REACH 0.01f
#define SMOOTHEST_SKIN 0.004f
/* That of whiskers in a soft and in a sharp photo, and against the cheeks'. */
#define SOFT_WHISKERS 0.02f
#define ROUGH_WHISKERS 0.052f
#define ROUGHER_GRIZZLE 3.1f
/* Log odds: the least for each of lip and chin, for the two together, and for a lip by itself. */
#define HINT_OF_WHISKERS (-1.55f)
#define PLAIN_BEARD 0.5f
#define PLAIN_MOUSTACHE 3.0f
/* Its landmarks may lie on the lips or beside the chin. */
#define AGAINST_VAGUE_FACE 3.0f
/* In the face's size, below the jaw. */
#define LONGEST_BEARD 0.35f
/* Among the jaw's points. */
#define GOATEE_START 6

/* Medians over a part of the face. */
typedef struct
{
  float shade, chroma, grain;
} Growth;

typedef struct
{
  InkFigure *figure;
  const InkPhotoCues *cues;
  const InkFace *face;
  float size, cheek_tone;
  Growth cheeks;
} Barber;

static float
roughness_at (const Barber *self, InkVec middle)
{
  const InkGrid *light = &self->cues->light;
  InkVec aside = { MAX (GRAIN_REACH * self->size, 1.5f), 0 };
  float sum = 0;

  for (int i = 0; i < 25; i++)
    {
      int column = i % 5 - 2, row = i / 5 - 2;
      InkVec at =
          ink_plus (middle, ink_times ((InkVec){ (float)column, (float)row }, 0.7f * aside.x));

      sum += fabsf ((ink_grid_sample (light, ink_plus (at, aside))
                     + ink_grid_sample (light, ink_minus (at, aside)))
                        / 2
                    - ink_grid_sample (light, at));
    }
  return sum / 25;
}

static float
chroma_at (const InkFigure *figure, InkVec at)
{
  InkColor lab = figure->colors[ink_grid_index (&figure->edges, ink_times (at, 0.5f))];

  return ink_length ((InkVec){ lab[1], lab[2] });
}

static Growth
growth_on (const Barber *self, InkFacePart part)
{
  const InkFigure *figure = self->figure;
  InkFaceOutline places = ink_face_outline (self->face, part, 1 / self->cues->scale);
  float shades[INK_MAX_PART_POINTS], chromas[INK_MAX_PART_POINTS], grains[INK_MAX_PART_POINTS];

  for (int k = 0; k < places.count; k++)
    {
      shades[k] = ink_figure_shade_at (figure, self->cheek_tone, places.at[k]);
      chromas[k] = chroma_at (figure, places.at[k]);
      grains[k] = roughness_at (self, places.at[k]);
    }
  return (Growth){ ink_quantile (shades, places.count, 0.5),
                   ink_quantile (chromas, places.count, 0.5),
                   ink_quantile (grains, places.count, 0.5) };
}

/* Log odds. Whiskers are rougher and greyer than the cheeks, and darker or lighter. Old cheeks and
 * grainy photos are rough too. A photo without colour gets some benefit of the doubt. */
static float
odds_of_whiskers (const Barber *self, InkFacePart where)
{
  Growth part = growth_on (self, where), cheeks = self->cheeks;

  return 5.6f * ink_log2 (part.grain + SMOOTHEST_SKIN)
         - 2.4f * ink_log2 (cheeks.grain + SMOOTHEST_SKIN)
         + 6.6f * (cheeks.chroma - part.chroma + 1.5f) / (cheeks.chroma + 6)
         + 4 * MAX (USUAL_SHADE - part.shade, 0.0f)
         + 9 * CLAMP (part.shade - USUAL_SHADE, 0.0f, 0.35f) + 8.7f
         - (self->face->is_vague ? AGAINST_VAGUE_FACE : 0);
}

static InkBeard
find_kind (const Barber *self)
{
  float lip = odds_of_whiskers (self, INK_FACE_ABOVE_LIPS),
        chin = odds_of_whiskers (self, INK_FACE_CHIN);

  if (MIN (lip, chin) > HINT_OF_WHISKERS && lip + chin > PLAIN_BEARD)
    return odds_of_whiskers (self, INK_FACE_JOWLS) > 0 ? INK_BEARD_FULL : INK_BEARD_GOATEE;
  return lip > PLAIN_MOUSTACHE ? INK_BEARD_MOUSTACHE : INK_BEARD_NONE;
}

InkFaceOutline
ink_beard_outline (const InkFace *face, InkBeard kind, float factor)
{
  InkFaceOutline below = ink_face_outline (
                     face, kind == INK_BEARD_MOUSTACHE ? INK_FACE_UPPER_LIP_TOP : INK_FACE_JAW,
                     factor),
                 beard = ink_face_outline (face, ink_beard_border (kind, 0), factor),
                 other = ink_face_outline (face, ink_beard_border (kind, 1), factor);
  int start = kind == INK_BEARD_GOATEE ? GOATEE_START : 1;

  for (int k = start; k < below.count - start; k++)
    beard.at[beard.count++] = below.at[k];
  while (other.count > 1)
    beard.at[beard.count++] = other.at[--other.count];
  return beard;
}

/* What is as light as the cheeks stays skin, unless it is grey and rough. */
static void
grow (const Barber *self, InkBeard kind, const InkGrid *calm_tone)
{
  const InkFigure *figure = self->figure;
  InkFaceOutline beard = ink_beard_outline (self->face, kind, 1 / self->cues->scale),
                 lips = ink_face_outline (self->face, INK_FACE_LIPS, 1 / self->cues->scale);
  float margin = 0.03f * self->size,
        rough = CLAMP (ROUGHER_GRIZZLE * self->cheeks.grain, SOFT_WHISKERS, ROUGH_WHISKERS);

  INK_EACH_CELL_NEAR (i, at, &beard, margin, &figure->hair)
    if (figure->body.at[i] > 0.5f && ink_outline_depth (&beard, at) > -margin
        && ink_outline_depth (&lips, at) < 0)
      {
        float is_grey =
                  ink_ramp (chroma_at (figure, at) - GREY_GRIZZLE * self->cheeks.chroma, -1, -4),
              is_grizzled = is_grey > 0
                                ? is_grey * ink_ramp (roughness_at (self, at), 0.7f * rough, rough)
                                : 0;

        figure->stubble.at[i] = MAX (
            ink_ramp (calm_tone->at[i] / (self->cheek_tone + 0.01f), 0.8f, 0.62f), is_grizzled);
        figure->hair.at[i] = MAX (figure->hair.at[i], figure->stubble.at[i]);
        figure->skin.at[i] *= 1 - figure->stubble.at[i];
      }
}

/* A thick beard hangs below the landmarks' chin, for as long as it keeps its colour and grain. */
static void
lengthen (const Barber *self, const InkGrid *calm_tone)
{
  const InkFigure *figure = self->figure;
  Growth chin = growth_on (self, INK_FACE_CHIN);
  InkFaceOutline jaw = ink_face_outline (self->face, INK_FACE_JAW, 1 / self->cues->scale);
  InkVec down = self->face->down;

  if (chin.shade > BLACK_WHISKERS && chin.chroma > WHITE_WHISKERS * self->cheeks.chroma)
    return;
  for (int k = GOATEE_START / 2; k + 1 < jaw.count - GOATEE_START / 2; k++)
    for (int n = 0, count = 1 + (int)ink_distance (jaw.at[k], jaw.at[k + 1]); n < count; n++)
      {
        InkVec root = ink_lerp (jaw.at[k], jaw.at[k + 1], (float)n / (float)count);

        for (int i = 0, misses = 0;
             (float)i < LONGEST_BEARD * self->size && (float)misses < 0.02f * self->size; i++)
          {
            InkVec at = ink_plus (root, ink_times (down, (float)i));
            gsize cell = ink_grid_index (calm_tone, at);

            if (figure->body.at[cell] < 0.5f
                || fabsf ((calm_tone->at[cell] + 0.04f) / (self->cheek_tone + 0.04f) - chin.shade)
                       > 0.1f + 0.25f * chin.shade
                || chroma_at (figure, at) > chin.chroma + 6
                || roughness_at (self, at) < 0.45f * chin.grain)
              {
                misses++;
                continue;
              }
            figure->stubble.at[cell] = figure->hair.at[cell] = 1;
            figure->skin.at[cell] = 0;
            figure->zones[ink_grid_index (&figure->edges, ink_times (at, 0.5f))] = INK_ZONE_HAIR;
          }
      }
}

void
ink_figure_find_beards (InkJob *job, InkFigure *figure, const InkPhotoCues *cues,
                        const InkFaces *faces)
{
  g_auto (InkGrid) calm_tone = { 0 };

  for (gsize k = 0; k < faces->list.count && !ink_job_stopped (job); k++)
    {
      const InkFace *face = &faces->list.at[k];
      Barber self = { figure, cues, face, face->size / cues->scale,
                      .cheek_tone = ink_figure_cheek_tone (figure, face, cues->scale) };

      if (self.size < INK_DETAILED_FACE)
        continue;
      self.cheeks = growth_on (&self, INK_FACE_CHEEKS);
      figure->beards[k] = find_kind (&self);
      if (figure->beards[k] == INK_BEARD_NONE)
        continue;
      if (!calm_tone.at)
        calm_tone = ink_grid_blur (job, &figure->tone, 3);
      if (!ink_job_stopped (job))
        grow (&self, figure->beards[k], &calm_tone);
      if (!ink_job_stopped (job) && figure->beards[k] >= INK_BEARD_GOATEE)
        lengthen (&self, &calm_tone);
    }
}
