#include "disguise.h"

#include "animal-face.h"
#include "face.h"
#include "looks.h"
#include "settle.h"

/* In the distance between the eyes: the painted oval, how far its middle lies below them, and the
 * share of it that fades. */
#define HALF_WIDTH 0.9f
#define HALF_HEIGHT 1.05f
#define DROP 0.2f
#define RIM 0.24f
/* The features stay, against the face's own mean tone. */
#define VEIL 0.1f
#define DARKEST 0.25f
#define LIGHTEST 1.35f
/* The log of the odds. A thing that passes has yet to convince the network. */
#define LIKELY_PET 0
/* How far the mask moves towards a look at the head, towards all that is seen in disguise, and
 * towards the colours' verdict. */
#define FOR_HEAD 0.4f
#define FOR_DISGUISE 0.85f
#define FOR_COLORS 0.7f
/* In the distance between the eyes: so much around them and the nose is the pet's for certain. */
#define AROUND_FEATURES 0.42f
#define CHANCE_OF_EAR 0.75f
/* With less of a mask around its head, the network is not convinced. */
#define SURE_HEAD 0.75f
/* A more doubtful mask mostly cuts the body in two. */
#define MOST_DOUBT 0.8

static float
cover_at (const InkVec eyes[2], InkVec at)
{
  InkVec place = ink_place_among_eyes (eyes, at);

  return ink_ramp (ink_length ((InkVec){ place.x / HALF_WIDTH, (place.y - DROP) / HALF_HEIGHT }), 1,
                   1 - RIM);
}

static float
tone_of (InkColor color)
{
  return CLAMP ((color[0] + color[1] + color[2]) / 3, 0.0f, 1.0f) + VEIL;
}

static void
paint_face (const InkReduced *level, const InkVec eyes[2])
{
  static const InkColor skin = { 0.84f, 0.63f, 0.53f, 0 };
  InkGrid shape = { .width = level->source.width, .height = level->source.height };
  InkColor *colors = (InkColor *)level->pixels;
  InkFaceOutline between = { 2, { eyes[0], eyes[1] } };
  float reach = (HALF_HEIGHT + DROP) * ink_distance (eyes[0], eyes[1]), tone = 0, area = 0;

  INK_EACH_CELL_NEAR (i, at, &between, reach, &shape)
    {
      tone += cover_at (eyes, at) * tone_of (colors[i]);
      area += cover_at (eyes, at);
    }
  INK_EACH_CELL_NEAR (i, at, &between, reach, &shape)
    if (cover_at (eyes, at) > 0)
      {
        InkColor painted =
            skin * sqrtf (CLAMP (tone_of (colors[i]) * area / tone, DARKEST, LIGHTEST));

        painted[3] = 1;
        colors[i] += cover_at (eyes, at) * (painted - colors[i]);
      }
}

static void
disguise (InkJob *job, const InkPyramid *pyramid, const InkAnimalFaces *pets)
{
  for (int level = 0; level < INK_PYRAMID_LEVELS && !ink_job_stopped (job); level++)
    for (const InkAnimalFace *pet = pets->at; pet < pets->at + pets->count; pet++)
      {
        float shrink = 1 / (float)(1 << level);

        paint_face (pyramid->levels[level], (InkVec[]){ ink_times (pet->eyes[0], shrink),
                                                        ink_times (pet->eyes[1], shrink) });
      }
}

static float
mean_on_face (InkJob *job, const InkGrid *mask, const InkAnimalFace *pet)
{
  float sum = 0, area = 1;

  INK_EACH_CELL (i, job, mask)
    {
      float cover = cover_at (pet->eyes, ink_grid_middle (mask, i));

      sum += cover * mask->at[i];
      area += cover;
    }
  return sum / area;
}

/* A white muzzle or a black patch may have the background's colour. */
static void
keep_faces (InkJob *job, const InkAnimalFaces *pets, const InkGrid *mask)
{
  for (const InkAnimalFace *pet = pets->at; pet < pets->at + pets->count && !ink_job_stopped (job);
       pet++)
    {
      InkFaceOutline features = { 3, { pet->eyes[0], pet->eyes[1], pet->nose } };
      float margin =
          (pet->is_cat ? 1 : 0.5f) * AROUND_FEATURES * ink_distance (pet->eyes[0], pet->eyes[1]);

      INK_EACH_CELL_NEAR (i, at, &features, margin, mask)
        mask->at[i] =
            MAX (mask->at[i], ink_ramp (ink_outline_depth (&features, at), -margin, -margin / 2));
    }
}

/* A person has none there, so the network is slow to take them. */
static void
expect_ears (InkJob *job, const InkAnimalFace *cat, const InkGrid *mask)
{
  INK_EACH_CELL (i, job, mask)
    {
      InkVec place = ink_place_among_eyes (cat->eyes, ink_grid_middle (mask, i));
      float away =
          ink_length (ink_from_segment ((InkVec){ fabsf (place.x), place.y },
                                        (InkVec){ 0.45f, -0.6f }, (InkVec){ 0.85f, -1.3f }));

      mask->at[i] = MAX (mask->at[i], CHANCE_OF_EAR * ink_ramp (away, 0.5f, 0.15f));
    }
}

gboolean
ink_mask_find_pets (InkJob *job, const InkReduced *picture, const InkGrid *mask)
{
  InkAnimalFaces pets =
      ink_find_animal_faces (job, &picture->source, (InkPetClues){ .least_odds = LIKELY_PET });

  if (!pets.count)
    return FALSE;

  g_auto (InkPyramid) disguised = ink_pyramid_new (job, &picture->source, INFINITY);
  g_auto (InkGrid) seen = ink_grid_like (job, mask);
  disguise (job, &disguised, &pets);
  ink_look_at_whole (job, &disguised, &seen);
  ink_look_closer (job, &disguised, &seen);
  for (int k = 0; k < pets.count; k++)
    ink_look_at_head (job, &disguised, ink_animal_head (pets.at + k), FOR_HEAD, &seen);
  if (mean_on_face (job, &seen, pets.at) < SURE_HEAD)
    return FALSE;
  INK_EACH_CELL (i, job, &seen)
    seen.at[i] = mask->at[i] + FOR_DISGUISE * (seen.at[i] - mask->at[i]);
  for (int k = 0; k < pets.count; k++)
    if (pets.at[k].is_cat)
      expect_ears (job, pets.at + k, &seen);
  keep_faces (job, &pets, &seen);

  g_auto (InkGrid) settled = ink_mask_settle (job, picture, &seen);
  if (ink_mask_doubt (job, &settled) > MOST_DOUBT)
    return FALSE;
  INK_EACH_CELL (i, job, &settled)
    mask->at[i] = seen.at[i] + FOR_COLORS * (settled.at[i] - seen.at[i]);
  keep_faces (job, &pets, mask);
  return TRUE;
}
