/* A fringe or a tress can be of one patch with the forehead or the coat under it. It is hair if it
 * hangs from hair, and shows its strands. */
#include "figure.h"

/* Of a face's size: the width of a lock, how far its signs are gathered, and the least radius of a
 * tress. One edge is narrower. */
#define LOCK 0.02f
#define REACH 0.035f
#define NARROWEST 0.04f
/* In that size too, from the face's middle. */
#define ABOVE_BROWS (-0.22f)
#define BOB 0.9f
#define LONGEST_TRESS 1.9f
/* Of the square of that size: long hair has more beside the cheeks. */
#define LONG_HAIR 0.05f
/* How much more the tone changes sideways than downwards over a lock, against the tone itself.
 * Wrinkles lie flat. */
#define STRANDED 0.018f
/* The texture of waves, and an L*. */
#define WAVY 0.012f
#define DARK_HAIR 28

typedef struct
{
  InkJob *job;
  const InkFigure *figure;
  const InkPhotoCues *cues;
  const InkFaces *faces;
  /* Of the largest face, in cells of the figure's `edges`. */
  float size;
  /* Sums over the hair beside each face, with its cells in the fourth channel. */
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
               down = ink_times (ink_face_down (face_near (self, i, &place)), 0.3f * lock);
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

        if (fabsf (place.y - 0.2f) < 0.4f && fabsf (place.x) > 0.4f)
          self->colors[face - self->faces->list.at] +=
              self->figure->colors[i] + (InkColor){ 0, 0, 0, 1 };
      }
}

/* On a forehead; or beside the neck, in the colour of long hair. */
static gboolean
may_be_hair (const Search *self, gsize cell)
{
  InkVec place;
  InkColor lab = self->figure->colors[cell],
           sum = self->colors[face_near (self, cell, &place) - self->faces->list.at],
           hair = sum / (sum[3] + 0.01f);
  float ratio = ink_lab_brightness (lab) / ink_lab_brightness (hair);

  if (self->figure->zones[cell] == INK_ZONE_FACE)
    return place.y < ABOVE_BROWS;
  return place.y > ABOVE_BROWS && place.y < LONGEST_TRESS && fabsf (fabsf (place.x) - 0.55f) < 0.35f
         && sum[3] > LONG_HAIR * self->size * self->size && ratio > 0.5f && ratio < 2
         && ink_distance (ink_lab_tint (lab), ink_lab_tint (hair))
                < 0.05f + 0.4f * ink_length (ink_lab_tint (hair));
}

static gboolean
looks_like_hair (const Search *self, gsize cell, float hanging)
{
  const InkFigure *figure = self->figure;
  InkVec place;

  if (hanging > STRANDED || figure->zones[cell] == INK_ZONE_FACE)
    return hanging > STRANDED;
  face_near (self, cell, &place);
  /* Dark hair that runs into a dark coat shows no strands, but no shoulder is so high. */
  return (figure->zones[cell] == INK_ZONE_BODY && figure->colors[cell][0] < DARK_HAIR
          && ink_length (place) < BOB
          && place.y < 0.55f + 0.5f * MIN (fabsf (place.x) - 0.35f, 0.25f))
         || (hanging > -STRANDED / 2
             && ink_grid_sample (&self->cues->texture, ink_figure_place (figure, cell)) > WAVY);
}

/* Above 0 where hair may be, with what is hair so far. */
static InkGrid
find_stranded (const Search *self)
{
  InkJob *job = self->job;
  const guint8 *zones = self->figure->zones;
  int radius = (int)(NARROWEST * self->size);
  g_auto (InkGrid) hanging = find_hanging (self), may_be = ink_grid_like (job, &hanging);

  INK_EACH_CELL (i, job, &may_be)
    may_be.at[i] = zones[i] != INK_ZONE_GROUND && may_be_hair (self, i);

  g_auto (InkGrid) mostly = ink_grid_blur (job, &may_be, 0.015f * self->size);
  INK_EACH_CELL (i, job, &may_be)
    may_be.at[i] = zones[i] == INK_ZONE_HAIR
                   || (mostly.at[i] > 0.5f && looks_like_hair (self, i, hanging.at[i]));

  g_auto (InkGrid) cores = ink_grid_erode (job, &may_be, radius);
  return ink_grid_dilate (job, &cores, radius);
}

void
ink_figure_find_tresses (InkJob *job, InkFigure *figure, const InkPhotoCues *cues,
                         const InkFaces *faces)
{
  Search self = { job, figure, cues, faces, .size = faces->list.at->size / (2 * cues->scale) };

  if (2 * self.size < INK_DETAILED_FACE)
    return;
  sum_hair_colors (&self);

  g_auto (InkGrid) tresses = find_stranded (&self);
  gsize width = tresses.width;
  /* From the top down, each cell has to hang from one of the three above it. */
  INK_EACH_CELL (i, job, &tresses)
    {
      gboolean hangs = FALSE;

      for (gsize k = 0; k < 3 && i > width; k++)
        hangs |= figure->zones[i - width - 1 + k] == INK_ZONE_HAIR;
      tresses.at[i] = hangs && tresses.at[i] > 0 && figure->zones[i] != INK_ZONE_GROUND
                      && figure->zones[i] != INK_ZONE_HAIR;
      figure->zones[i] = tresses.at[i] > 0 ? INK_ZONE_HAIR : figure->zones[i];
    }

  g_auto (InkGrid) soft = ink_grid_blur (job, &tresses, 1);
  INK_EACH_CELL (i, job, &figure->hair)
    {
      float share =
          2 * ink_grid_sample (&soft, ink_times (ink_grid_middle (&figure->hair, i), 0.5f));

      figure->hair.at[i] = MAX (figure->hair.at[i], MIN (share, 1.0f));
      figure->skin.at[i] *= MAX (1 - share, 0.0f);
    }
}
