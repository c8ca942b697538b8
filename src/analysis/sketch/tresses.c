/* A fringe or a tress can be of one patch with the forehead or the coat under it. What hangs from
 * hair and shows its strands is hair, and under the chin little else is. */
#include "figure.h"

/* Of a face's size: the width of a lock, how far its signs are gathered, and the least radius of a
 * tress. One edge is narrower. */
#define LOCK 0.02f
#define REACH 0.035f
#define NARROWEST 0.04f
/* In that size too, from the face's middle. */
#define ABOVE_BROWS (-0.22f)
#define BOB 0.9f
#define WIDEST_MANE 1.0f
#define WIDEST_GAP 0.13f
#define JAW 0.45f
#define CHIN 0.6f
#define LONGEST_BEARD 1.3f
#define LONGEST_TRESS 2.6f
/* How far it spreads as it falls. */
#define FLARE 0.5f
/* Of the square of that size: the least that tells its colour, and of long hair beside the cheeks.
 */
#define LEAST_HAIR 0.08f
#define LONG_HAIR 0.05f
/* Hair stays hair with the first, and anything else becomes hair with the second. */
#define FAINT_SIGNS 0.55f
#define PLAIN_SIGNS 0.85f
/* How much more the tone changes sideways than downwards over a lock, against the tone itself.
 * Wrinkles lie flat. */
#define STRANDED 0.018f
/* The texture of waves, an L*, and a tint. */
#define WAVY 0.012f
#define DARK_HAIR 28
#define GREY_HAIR 0.05f

typedef struct
{
  InkJob *job;
  const InkFigure *figure;
  const InkPhotoCues *cues;
  const InkFaces *faces;
  /* Of the largest face, in cells of the figure's `edges`. */
  float size;
  /* Sums over the hair on each head, with its cells in the fourth channel. */
  InkColor colors[INK_MAX_FACES];
} Search;

static const InkFace *
face_near (const Search *self, gsize cell, InkVec *place)
{
  InkVec at = ink_times (ink_figure_place (self->figure, cell), self->cues->scale);
  const InkFace *face = ink_nearest_face (self->faces, at);

  *place = ink_face_place (face, at);
  return face;
}

static float
step_along (const InkGrid *grid, InkVec at, InkVec way)
{
  return fabsf (ink_grid_sample (grid, ink_plus (at, way))
                - ink_grid_sample (grid, ink_minus (at, way)));
}

static InkGrid
find_hanging (const Search *self)
{
  InkJob *job = self->job;
  const InkFigure *figure = self->figure;
  float lock = 2 * LOCK * self->size;
  g_auto (InkGrid) fine = ink_grid_blur (job, &figure->tone, MAX (0.2f * lock, 0.8f)),
                   coarse = ink_grid_blur (job, &figure->tone, 0.6f * lock + 0.8f),
                   hanging = ink_grid_like (job, &figure->edges);

  INK_EACH_CELL (i, job, &fine)
    fine.at[i] = (fine.at[i] - coarse.at[i]) / (MAX (coarse.at[i], 0.0f) + 0.1f);
  INK_EACH_CELL (i, job, &hanging)
    if (figure->zones[i] != INK_ZONE_GROUND)
      {
        InkVec at = ink_figure_place (figure, i), place,
               down = ink_times (face_near (self, i, &place)->down, 0.3f * lock);
        float excess =
            step_along (&fine, at, (InkVec){ down.y, -down.x }) - step_along (&fine, at, down);

        /* One strong edge, as at a temple, is not many strands. */
        hanging.at[i] = CLAMP (excess, -2 * STRANDED, 3 * STRANDED);
      }
  return ink_grid_blur (job, &hanging, REACH * self->size);
}

static void
sum_hair_colors (Search *self)
{
  INK_EACH_CELL (i, self->job, &self->figure->edges)
    if (self->figure->zones[i] == INK_ZONE_HAIR)
      {
        InkVec place;
        const InkFace *face = face_near (self, i, &place);

        if (place.y < 0.2f && (place.y < ABOVE_BROWS || fabsf (place.x) > 0.4f))
          self->colors[face - self->faces->list.at] +=
              self->figure->colors[i] + (InkColor){ 0, 0, 0, 1 };
      }
}

/* Its ends may be far lighter, but they do not turn grey. */
static gboolean
has_hairs_color (const Search *self, const InkFace *face, InkColor lab)
{
  InkColor sum = self->colors[face - self->faces->list.at], hair = sum / (sum[3] + 0.01f);
  float ratio = ink_lab_brightness (lab) / ink_lab_brightness (hair);

  return sum[3] > LEAST_HAIR * self->size * self->size && ratio > 0.4f
         && (ratio < 1.7f + 6 * MAX (ink_lab_tint (lab).y, 0.0f))
         && ink_distance (ink_lab_tint (lab), ink_lab_tint (hair))
                < 0.1f + 0.45f * ink_length (ink_lab_tint (hair));
}

/* On a forehead; or beside the neck, in the colour of the hair above. */
static gboolean
may_be_hair (const Search *self, gsize cell)
{
  InkVec place;
  const InkFace *face = face_near (self, cell, &place);

  if (self->figure->zones[cell] == INK_ZONE_FACE)
    return place.y < ABOVE_BROWS;
  return place.y > ABOVE_BROWS && place.y < LONGEST_TRESS
         && fabsf (place.x) > 0.2f * ink_ramp (place.y, 1.4f, 1)
         && fabsf (place.x) < WIDEST_MANE + FLARE * MAX (place.y, 0.0f)
         && has_hairs_color (self, face, self->figure->colors[cell]);
}

/* From 1, a place shows strands or waves. */
static InkGrid
find_signs (const Search *self)
{
  const InkFigure *figure = self->figure;
  g_auto (InkGrid) signs = find_hanging (self);

  INK_EACH_CELL (i, self->job, &signs)
    {
      float hanging = signs.at[i] / STRANDED,
            waves = ink_grid_sample (&self->cues->texture, ink_figure_place (figure, i)) / WAVY;

      signs.at[i] = ink_zone_is_skin (figure->zones[i])
                        ? hanging
                        : MIN (MAX (hanging, waves + MIN (hanging + 0.3f, 0.0f)), 1.7f);
    }
  return ink_grid_blur (self->job, &signs, 0.6f * REACH * self->size);
}

/* Dark hair that runs into a dark coat shows no strands, but no shoulder is so high. */
static gboolean
is_dark_bob (const Search *self, gsize cell, InkVec place)
{
  return !ink_zone_is_skin (self->figure->zones[cell]) && self->figure->colors[cell][0] < DARK_HAIR
         && ink_length (place) < BOB
         && place.y < 0.55f + 0.5f * MIN (fabsf (place.x) - 0.35f, 0.25f);
}

/* What was taken for hair under the chin may be a coat, unless a beard hangs there. */
static gboolean
is_doubtful (const Search *self, const InkFace *face, InkVec place)
{
  return place.y > CHIN
         && !(self->figure->beards[face - self->faces->list.at] && fabsf (place.x) < 0.45f
              && place.y < LONGEST_BEARD);
}

/* Fair hair that is out of focus shows no strands, so it keeps the benefit of the doubt. */
static gboolean
is_fair (const Search *self, gsize cell)
{
  InkColor lab = self->figure->colors[cell];

  return lab[0] > DARK_HAIR && ink_lab_tint (lab).y > GREY_HAIR;
}

static gboolean
looks_like_hair (const Search *self, gsize cell, float signs, float suits)
{
  InkZone zone = self->figure->zones[cell];
  InkVec place;
  const InkFace *face = face_near (self, cell, &place);

  if (zone == INK_ZONE_HAIR && (!is_doubtful (self, face, place) || is_fair (self, cell)))
    return TRUE;
  /* Beside a head, there is little else that it could be. */
  return suits > 0.45f
         && (is_dark_bob (self, cell, place)
             || signs > (zone == INK_ZONE_HAIR || (zone == INK_ZONE_BODY && place.y < JAW)
                             ? FAINT_SIGNS
                             : PLAIN_SIGNS));
}

/* Above 0 where hair may be. */
static InkGrid
find_stranded (const Search *self, const InkGrid *suits)
{
  InkJob *job = self->job;
  const guint8 *zones = self->figure->zones;
  int radius = (int)(NARROWEST * self->size);
  g_auto (InkGrid) may_be = find_signs (self);

  INK_EACH_CELL (i, job, &may_be)
    may_be.at[i] =
        zones[i] != INK_ZONE_GROUND && looks_like_hair (self, i, may_be.at[i], suits->at[i]);

  g_auto (InkGrid) mostly = ink_grid_blur (job, &may_be, 0.025f * self->size);
  INK_EACH_CELL (i, job, &may_be)
    if (mostly.at[i] > 0.5f && zones[i] != INK_ZONE_GROUND
        && (zones[i] != INK_ZONE_FACE || suits->at[i] > 0.45f))
      may_be.at[i] = 1;

  g_auto (InkGrid) cores = ink_grid_erode (job, &may_be, radius);
  return ink_grid_dilate (job, &cores, radius);
}

/* From the top down, each cell has to hang from one of the three above it; and under the chin,
 * from hair that is long beside the cheeks. Leaves 1 on all hair, and 0 elsewhere. */
static void
let_down (const Search *self, const InkGrid *hair)
{
  const guint8 *zones = self->figure->zones;
  float beside_cheeks[INK_MAX_FACES] = { 0 };
  gsize width = hair->width;

  INK_EACH_CELL (i, self->job, hair)
    if (zones[i] == INK_ZONE_HAIR || (hair->at[i] > 0 && zones[i] != INK_ZONE_GROUND))
      {
        InkVec place;
        const InkFace *face = face_near (self, i, &place);
        float *area = &beside_cheeks[face - self->faces->list.at],
              size = face->size / (2 * self->cues->scale);
        gboolean hangs = FALSE, was_hair = zones[i] == INK_ZONE_HAIR;

        for (gsize k = 0; k < 3 && i > width && hair->at[i] > 0; k++)
          hangs |= hair->at[i - width - 1 + k] > 0;
        hair->at[i] = is_doubtful (self, face, place) ? (hangs || (was_hair && is_fair (self, i)))
                                                            && *area > LONG_HAIR * size * size
                                                      : hangs || was_hair;
        if (place.y > 0 && place.y < JAW && fabsf (place.x) > 0.3f)
          *area += hair->at[i];
      }
    else
      hair->at[i] = 0;
}

/* A scrap of cloth that has the colour of the hair around it is a shadow or a gleam in that. */
static void
close_gaps (const Search *self, const InkGrid *hair, const InkGrid *suits)
{
  const guint8 *zones = self->figure->zones;
  g_auto (InkGrid) votes = ink_grid_like (self->job, hair);

  INK_EACH_CELL (i, self->job, &votes)
    votes.at[i] = hair->at[i] > 0                                          ? 1
                  : zones[i] == INK_ZONE_BODY || zones[i] == INK_ZONE_HAIR ? -1.2f
                                                                           : 0;

  g_auto (InkGrid) around = ink_grid_blur (self->job, &votes, WIDEST_GAP * self->size);
  INK_EACH_CELL (i, self->job, &around)
    if (votes.at[i] < 0
        && around.at[i] > (suits->at[i] > 0.3f || zones[i] == INK_ZONE_HAIR ? 0.02f : 0.45f))
      hair->at[i] = 1;
}

void
ink_figure_find_tresses (InkJob *job, InkFigure *figure, const InkPhotoCues *cues,
                         const InkFaces *faces)
{
  Search self = { job, figure, cues, faces, .size = faces->list.at->size / (2 * cues->scale) };

  if (2 * self.size < INK_DETAILED_FACE)
    return;
  sum_hair_colors (&self);

  g_auto (InkGrid) may_be = ink_grid_like (job, &figure->edges);
  INK_EACH_CELL (i, job, &may_be)
    may_be.at[i] = figure->zones[i] != INK_ZONE_GROUND && may_be_hair (&self, i);

  g_auto (InkGrid) suits = ink_grid_blur (job, &may_be, 0.02f * self.size),
                   changes = find_stranded (&self, &suits);
  let_down (&self, &changes);
  close_gaps (&self, &changes, &suits);
  INK_EACH_CELL (i, job, &changes)
    {
      changes.at[i] -= (float)(figure->zones[i] == INK_ZONE_HAIR);
      if (changes.at[i] != 0)
        figure->zones[i] = changes.at[i] > 0 ? INK_ZONE_HAIR : INK_ZONE_BODY;
    }

  g_auto (InkGrid) soft = ink_grid_blur (job, &changes, 1),
                   fine = ink_grid_enlarge (job, &soft, &figure->hair);
  INK_EACH_CELL (i, job, &figure->hair)
    {
      float change = 2 * fine.at[i];

      figure->hair.at[i] = CLAMP (figure->hair.at[i] + change, 0.0f, 1.0f);
      figure->skin.at[i] *= CLAMP (1 - change, 0.0f, 1.0f);
    }
}
