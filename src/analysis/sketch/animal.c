/* An animal's eyes and nose are among its spots that are darker than all around them,
 * where a shadow in fur always goes on in some direction. */
#include "figure.h"

#include "subject/face.h"

#define STRIDE 2
#define SIZES 5
#define WAYS 12
#define CANDIDATES 8
#define MOST_RAGGED 1.9f
/* A contrast counts in relation to the tone plus this, so that a black dog has eyes too. */
#define VEIL 0.22f
#define FAINTEST 0.07f
#define LEAST_MERIT 0.098f
/* Its radius, against the size of the head. */
#define LARGEST_SPOT 0.22f
/* Against the distance between the eyes. */
#define CATS_CHEEK 1.3f
#define DOGS_CHEEK 1.08f

typedef struct
{
  const InkFigure *figure;
  InkGrid calm[SIZES], merit, size;
} Search;

static const float radii[SIZES] = { 6, 9, 14, 22, 36 };

static void
judge_row (int y, InkScratch *scratch, gpointer data)
{
  static const InkVec ways[WAYS / 2] = { { 1, 0 }, { 0.87f, 0.5f },  { 0.5f, 0.87f },
                                         { 0, 1 }, { -0.5f, 0.87f }, { -0.87f, 0.5f } };
  const Search *self = data;

  for (int x = 0; x < self->merit.width; x++)
    {
      InkVec at = { (float)(STRIDE * x), (float)(STRIDE * y) };
      float *merit = ink_grid_row (&self->merit, y) + x,
            on_head = ink_figure_on_head (self->figure, at);

      for (int size = 0;
           size < SIZES && on_head > 0 && radii[size] < LARGEST_SPOT * self->figure->head.size
           && self->figure->body.at[ink_grid_index (&self->figure->body, at)] > 0.9f;
           size++)
        {
          float own = self->calm[size].at[ink_grid_index (self->calm, at)],
                rise = own < 0.3f ? 1 : 0;

          for (int k = 0; k < WAYS && rise > FAINTEST * (own + VEIL); k++)
            {
              gsize cell = ink_grid_index (
                  self->calm,
                  ink_plus (at, ink_times (ways[k / 2], (k % 2 ? 1.4f : -1.4f) * radii[size])));

              rise = MIN (rise, self->figure->body.at[cell] * self->calm[size].at[cell] - own);
            }
          rise *= (0.8f + 0.17f * (float)size) / (own + VEIL) * on_head;
          ink_grid_row (&self->size, y)[x] =
              rise > *merit ? (float)size : ink_grid_row (&self->size, y)[x];
          *merit = MAX (*merit, rise);
        }
    }
}

/* The length of its dark part's border, against that of a disc as large. What reaches the spot's
 * rim goes on beyond it, and is a shadow. */
static float
raggedness (const Search *self, const InkDarkSpot *spot, int size)
{
  const InkGrid *tone = &self->calm[MAX (size - 3, 0)];
  float area = 0, border = 0;

  INK_EACH_CELL_NEAR (i, at, (&(InkFaceOutline){ 1, { spot->at } }), spot->radius, tone)
    if (tone->at[i] < spot->tone && ink_distance (at, spot->at) < spot->radius)
      {
        area++;
        border += 3 * (float)(ink_distance (at, spot->at) > spot->radius - 1);
        for (int side = 0; side < 4; side++)
          border += (float)(tone->at[ink_grid_index (
                                tone, (InkVec){ at.x + (float)((side == 0) - (side == 1)),
                                                at.y + (float)((side == 2) - (side == 3)) })]
                            >= spot->tone);
      }
  /* A disc has eight sides of cells for each of its radius. */
  return area > 0 ? border / (8 * sqrtf (area / (float)G_PI)) : INFINITY;
}

void
ink_figure_find_spots (InkJob *job, InkFigure *figure)
{
  float threshold = LEAST_MERIT;
  Search self = { figure, .merit = ink_grid_new (job, figure->tone.width / STRIDE + 1,
                                                 figure->tone.height / STRIDE + 1) };

  self.size = ink_grid_like (job, &self.merit);
  for (int size = 0; size < SIZES; size++)
    self.calm[size] = ink_grid_blur (job, &figure->tone, 0.3f * radii[size]);
  ink_job_for_each (job, self.merit.height, judge_row, &self);
  for (int k = 0, found = 0; k < CANDIDATES && found < INK_MAX_DARK_SPOTS && !ink_job_stopped (job);
       k++)
    {
      gsize best = 0;

      INK_EACH_CELL (i, job, &self.merit)
        best = self.merit.at[i] > self.merit.at[best] ? i : best;
      if (self.merit.at[best] < threshold)
        break;

      int size = (int)self.size.at[best];
      InkVec at = ink_times (ink_grid_middle (&self.merit, best), STRIDE);
      float own = ink_grid_sample (&self.calm[size], at);
      InkDarkSpot spot = { at, 1.3f * radii[size],
                           own + 0.4f * self.merit.at[best] * (own + VEIL) };

      if (raggedness (&self, &spot, size) < MOST_RAGGED)
        figure->spots[found++] = spot;
      threshold = MAX (threshold, 0.25f * self.merit.at[best]);
      INK_EACH_CELL (i, job, &self.merit)
        self.merit.at[i] *=
            (float)(ink_distance (ink_times (ink_grid_middle (&self.merit, i), STRIDE), at)
                    > 8 + 2.2f * radii[size]);
    }
  for (int size = 0; size < SIZES; size++)
    ink_grid_clear (&self.calm[size]);
  ink_grid_clear (&self.merit);
  ink_grid_clear (&self.size);
}

static float
on_head (InkHead head, InkVec at)
{
  return head.size > 0 ? ink_ramp (ink_distance (at, head.centre) / head.size, 0.95f, 0.5f) : 0;
}

float
ink_figure_on_head (const InkFigure *figure, InkVec at)
{
  float most = on_head (figure->head, at);

  for (int k = 1; k < figure->pets.count; k++)
    most = MAX (most, on_head (ink_animal_head (figure->pets.at + k), at));
  return most;
}

/* A cat's crown and its two ears. */
static float
depth_under_ears (InkVec place)
{
  static const InkFaceOutline half = { 7,
                                       { { -1, 3 },
                                         { -1, -1.1f },
                                         { 0.35f, -1.1f },
                                         { 1.1f, -1.8f },
                                         { 1.3f, -0.5f },
                                         { CATS_CHEEK, 0 },
                                         { CATS_CHEEK, 3 } } };

  return ink_outline_depth (&half, (InkVec){ fabsf (place.x), place.y });
}

static float
depth_in_head (const InkAnimalFace *face, InkVec at)
{
  InkVec place = ink_place_among_eyes (face->eyes, at),
         nose = ink_place_among_eyes (face->eyes, face->nose);
  float width = face->is_cat ? CATS_CHEEK : DOGS_CHEEK,
        chin = nose.y
               + (face->is_cat
                      ? 0.62f
                      : 0.3f + 2 * face->nose_radius / ink_distance (face->eyes[0], face->eyes[1])),
        below = MAX (place.y, 0.0f) / chin;

  /* A turned head has its skull on one side, and its chin on the other. */
  place.x -= nose.x * (1.5f * MIN (below, 1.0f) - 0.8f);
  if (face->is_cat && place.y < 0)
    return depth_under_ears (place);
  /* A dog's narrows towards the muzzle. */
  place.x *= face->is_cat ? 1 : 1 + 0.25f * below;
  return width * (1 - ink_length ((InkVec){ place.x / width, below }));
}

const InkAnimalFace *
ink_figure_nearest_pet (const InkFigure *figure, InkVec at)
{
  const InkAnimalFace *nearest = figure->pets.at;

  for (int k = 1; k < figure->pets.count; k++)
    if (depth_in_head (figure->pets.at + k, at) > depth_in_head (nearest, at))
      nearest = figure->pets.at + k;
  return nearest;
}

float
ink_figure_head_depth (const InkFigure *figure, InkVec at)
{
  return figure->pets.count ? depth_in_head (ink_figure_nearest_pet (figure, at), at) : -INFINITY;
}

void
ink_figure_take_pets (InkFigure *figure, const InkAnimalFaces *faces, float scale)
{
  for (int k = 0; k < faces->count; k++)
    figure->pets.at[figure->pets.count++] = ink_animal_face_scaled (faces->at[k], 1 / scale);
  if (figure->pets.count)
    figure->head = ink_animal_head (figure->pets.at);
}
