/* Solid ink: dark spots such as pupils and brows, and dark areas such as hair. */
#include "artist.h"

#include "subject/face.h"

/* The value under which an area is black, at the most `blacks`. */
#define BLACKEST 0.56f
/* The same as a tone, for an area of a hatched scene. */
#define BLACK_AREA 0.36f
/* Dark and rough is hair or foliage; dark and smooth may be skin. */
#define ROUGH 0.04f
#define FOR_ROUGHNESS 0.65f
#define FOR_CONSENSUS 0.1f
#define SPOT_THRESHOLD 0.2f
#define FOR_SHARPNESS 1.3f
#define AGAINST_OUTLINES 0.3f
/* A spot ends about half way down, so that it has its true size. */
#define SPOT_EDGE 0.55f
#define WIDEST_STROKE_RADIUS 7
#define FAINTEST_RIM 0.05f
/* Tones. On skin that is darker than the second, a spot has to be darker than the first. */
#define NEARLY_BLACK 0.3f
#define PALE_CHEEKS 0.6f
/* On skin it has to be darker still, unless it is a nostril, glasses or a beard. */
#define BLACK_ON_SKIN 0.17f
/* Contrasts. In clothes, a fainter spot is the shadow of a fold. */
#define FAINTEST_SPOT 0.22f
#define FAINTEST_PATTERN 0.4f

/* The more blacks, the more of the hollow around a spot counts. */
static inline float
spot_depth (const InkPhotoCues *cues, float blacks, gsize i)
{
  return cues->spot.at[i] + (0.3f + 0.4f * blacks) * (cues->hollow.at[i] - cues->spot.at[i]);
}

void
ink_artist_sound_spots (const InkArtist *self, InkGroundwork *ground)
{
  InkJob *job = self->job;
  g_auto (InkGrid) depths = ink_grid_like (job, &self->cues->spot),
                   fine = ink_grid_blur (job, &self->cues->light, 1);

  for (int blacks = 0; blacks < 2; blacks++)
    {
      INK_EACH_CELL (i, job, &depths)
        depths.at[i] = spot_depth (self->cues, (float)blacks, i);

      g_auto (InkGrid) deepest = ink_grid_dilate (job, &depths, 5);
      ground->spot_bottoms[blacks] = ink_grid_blur (job, &deepest, 2);
    }
  ground->spot_sharpness = ink_grid_blur (job, &self->cues->light, 4.5f);
  INK_EACH_CELL (i, job, &ground->spot_sharpness)
    ground->spot_sharpness.at[i] = FOR_SHARPNESS * (ground->spot_sharpness.at[i] - fine.at[i]);
}

static InkGrid
find_spots (const InkArtist *self)
{
  const InkPhotoCues *cues = self->cues;
  const InkGroundwork *ground = self->groundwork;
  g_auto (InkGrid) outlined = ink_grid_blur (self->job, &self->taken, 4);
  InkGrid spots = ink_grid_like (self->job, &self->threshold);
  float blacks = self->settings->blacks;

  INK_EACH_CELL (i, self->job, &spots)
    {
      float depth = spot_depth (cues, blacks, i) + ground->spot_sharpness.at[i],
            bottom = (1 - blacks) * ground->spot_bottoms[0].at[i]
                     + blacks * ground->spot_bottoms[1].at[i];

      /* The dark side of an edge would make its outline lumpy. */
      depth -=
          CLAMP (depth - cues->spot.at[i], 0.0f, AGAINST_OUTLINES) * MIN (outlined.at[i], 1.0f);
      spots.at[i] = cues->focus.at[i] * depth + 0.25f * cues->valley.at[i]
                    - MAX (SPOT_THRESHOLD + 1.5f * self->threshold.at[i], SPOT_EDGE * bottom);
    }
  return spots;
}

/* How far a place is on the black side. Around a scene's motif, less is. */
static float
blackness (const InkArtist *self, gsize i)
{
  float roughness = MIN (self->cues->texture.at[i] / ROUGH, 1.0f),
        interest = ink_figure_interest (self->figure, i);

  return BLACKEST * self->settings->blacks * (1 + FOR_ROUGHNESS * roughness)
             * ink_ramp (interest, 0.52f, 0.98f)
         - self->cues->value.at[i];
}

/* A doubtful place goes with its neighbours, and otherwise breaks up along its lines. */
static void
add_areas (const InkArtist *self, const InkGrid *field)
{
  g_auto (InkGrid) votes = ink_grid_like (self->job, field);

  INK_EACH_CELL (i, self->job, field)
    votes.at[i] = CLAMP (20 * blackness (self, i), -1.0f, 1.0f) + 0.3f;

  g_auto (InkGrid) consensus = ink_grid_blur (self->job, &votes, 7);
  INK_EACH_CELL (i, self->job, field)
    if (!ink_artist_is_on_figure (self, i))
      {
        float valley = self->cues->valley.at[i], vote = consensus.at[i],
              area =
                  blackness (self, i)
                  + (FOR_CONSENSUS + 8 * self->cues->noise) * MAX (vote, 0.4f * vote)
                  + 1.1f * valley * fabsf (valley) / (fabsf (valley) + self->threshold.at[i] / 2);

        field->at[i] = MAX (field->at[i], area);
      }
}

/* Only what is as narrow as a pupil or a brow stays solid. The rest keeps its rim, where that is
 * an edge in the picture. */
static void
hollow_out (const InkArtist *self, const InkGrid *field)
{
  InkJob *job = self->job;
  int rim = (int)(2 * self->settings->weight + 0.5f);
  g_auto (InkGrid) middles = ink_grid_erode (job, field, WIDEST_STROKE_RADIUS),
                   core = ink_grid_dilate (job, &middles, WIDEST_STROKE_RADIUS - rim),
                   wide = ink_grid_dilate (job, &core, 2 * rim + 2),
                   slope = ink_grid_slope (job, &self->cues->light),
                   edge = ink_grid_dilate (job, &slope, rim);

  INK_EACH_CELL (i, job, field)
    field->at[i] =
        MIN (MIN (field->at[i], -core.at[i]), MAX (-wide.at[i], 4 * (edge.at[i] - FAINTEST_RIM)));
}

/* A spot would be a blot among strands. */
static gboolean
is_among_strands (const InkArtist *self, gsize i)
{
  const InkFaces *faces = self->sight.faces;

  return (faces && self->settings->strands > 0 && self->figure->hair.at[i] > 0.5f
          && self->figure->stubble.at[i] <= 0
          && ink_faces_at (faces, &faces->features,
                           ink_times (ink_grid_middle (&self->threshold, i), self->cues->scale))
                 < 0.1f);
}

/* The shadow in a fold or under a collar is one stroke of a brush, and has no crumbs. */
static void
round_off_blots (const InkArtist *self, const InkGrid *field)
{
  g_auto (InkGrid) steep = ink_grid_like (self->job, field);

  INK_EACH_CELL (i, self->job, field)
    steep.at[i] = MIN (MAX (field->at[i], -0.1f), 0.075f);

  g_auto (InkGrid) round = ink_grid_blur (self->job, &steep, 2.2f);
  INK_EACH_CELL (i, self->job, field)
    if (self->figure->body.at[i] > 0.5f && self->delicate.at[i] <= 0 && self->framed.at[i] <= 0
        && self->figure->stubble.at[i] <= 0)
      field->at[i] = 3 * round.at[i];
}

/* On a figure, a shadow is no spot. Only what is nearly black is: a nostril, a frame, a pet's eye.
 */
static void
spare_figure (const InkArtist *self, const InkGrid *field)
{
  const InkFigure *figure = self->figure;
  const InkFaces *faces = self->sight.faces;
  float blacks[INK_MAX_FACES];

  for (gsize k = 0; faces && k < faces->list.count && !ink_job_stopped (self->job); k++)
    blacks[k] = NEARLY_BLACK
                * ink_ramp (ink_figure_cheek_tone (figure, &faces->list.at[k], self->cues->scale),
                            0.1f, PALE_CHEEKS);
  INK_EACH_CELL (i, self->job, field)
    if ((self->reserved.at[i] > 0 && self->delicate.at[i] > 0) || is_among_strands (self, i))
      field->at[i] = -0.2f;
    else if (figure->body.at[i] > 0.5f)
      {
        float black = NEARLY_BLACK, faintest = FAINTEST_SPOT;

        /* Most places are far from being ink, and are not looked up. */
        if (faces && field->at[i] > -0.1f)
          {
            InkVec at = ink_times (ink_grid_middle (field, i), self->cues->scale);

            if (figure->skin.at[i] <= 0.1f && ink_faces_at (faces, &faces->ovals, at) <= 0.5f)
              faintest = FAINTEST_PATTERN;
            else if (self->delicate.at[i] > 0 || self->framed.at[i] > 0
                     || figure->stubble.at[i] > 0)
              black = blacks[ink_nearest_face (faces, at) - faces->list.at];
            else
              black = MIN (blacks[ink_nearest_face (faces, at) - faces->list.at], BLACK_ON_SKIN);
          }
        if (ink_artist_is_hatched_cloth (self, i) && !ink_artist_is_black_cloth (self, i))
          black = MIN (black, 0.4f * figure->garment_tone.at[i]);
        field->at[i] = MIN (field->at[i], MIN (self->cues->spot.at[i] - faintest,
                                               2 * (black - figure->tone.at[i])));
      }
  if (faces)
    round_off_blots (self, field);
}

/* Hatching gives a scene its middle tones, so only its darkest areas are black. Their lights stay
 * open. Among hatching or leaves, a spot has to be dark or plain, or it would be a blot. */
static void
blacken_scenery (const InkArtist *self, const InkGrid *field)
{
  const InkScenery *scenery = self->scenery;
  const InkPhotoCues *cues = self->cues;
  float black = BLACK_AREA * self->settings->blacks;

  INK_EACH_CELL (i, self->job, field)
    {
      float area = scenery->area_tone.at[i], tone = scenery->tone.at[i],
            is_rough = ink_ramp (cues->texture.at[i], 0.3f * ROUGH, 0.75f * ROUGH),
            is_plain = area < INK_HATCHED_TONE
                           ? MIN (1 - is_rough, ink_ramp (cues->spot.at[i], 0.2f, FAINTEST_PATTERN))
                           : 1 - is_rough * is_rough,
            is_bold = ink_artist_boldness (self, i),
            lightest_spot = 0.65f * MIN (area, 0.7f) + 0.4f * MAX (is_plain, is_bold),
            spot = MIN (field->at[i] - 0.1f * is_rough * (1 - is_bold), 2 * (lightest_spot - tone)),
            solid = 0.16f + 1.2f * MIN (cues->valley.at[i], 0.0f)
                    - 2.5f * (tone - scenery->around.at[i]);

      /* Strands give leaves and fur their darks, and leave only an eye or a hole. */
      float growth = ink_artist_overgrowth (self, i);
      if (growth > 0)
        {
          spot = MIN (spot, 2 * (1 - (0.86f - 0.3f * is_bold) * growth - tone));
          solid -= 0.3f * growth;
        }
      if (!ink_artist_is_on_figure (self, i))
        field->at[i] = MAX (spot, MIN (2 * (black - MAX (area, tone - 0.08f)), solid));
    }
}

static void
find_masses (const InkArtist *self, const InkGrid *field)
{
  if (ink_artist_knows_figure (self))
    spare_figure (self, field);
  if (self->scenery)
    blacken_scenery (self, field);
  else if (self->settings->blacks == 0)
    hollow_out (self, field);
  else if (!(ink_artist_knows_figure (self) && self->sight.subject && self->sight.removes))
    add_areas (self, field);
  if (!ink_artist_knows_figure (self))
    return;
  /* A calm background's blacks would be blots over colour, and where paper was asked for. */
  if (self->sight.only_calms || (self->sight.calms && !self->sight.fades))
    INK_EACH_CELL (i, self->job, field)
      field->at[i] = MIN (field->at[i], self->figure->body.at[i] - 0.3f);
  INK_EACH_CELL (i, self->job, field)
    field->at[i] = MAX (field->at[i], self->dress->solid.at[i]);
}

InkGrid
ink_artist_find_masses (InkArtist *self)
{
  g_auto (InkGrid) spots = find_spots (self), field = ink_grid_copy (self->job, &spots);

  find_masses (self, &field);
  if (self->figure->spots->radius > 0)
    ink_artist_fill_animal_eyes (self, &spots, &field);

  INK_EACH_CELL (i, self->job, &field)
    field.at[i] *= INK_MASS_STEEPNESS;

  g_auto (InkGrid) smooth = ink_grid_blur (self->job, &field, 0.6f);
  return ink_grid_double (self->job, &smooth);
}
