/* Pairs of eyes are proposed by the drawings, and by the landmarks' network. Each is then seen from
 * close by, where several signs add up to the odds that it is a pet's face. */
#include "animal-face.h"

#include "lab.h"
#include "likeness.h"
#include "pet-search.h"

/* The distance between a pet's eyes: against the root of the picture's area, against that of the
 * subject's, and against the size of a person's face. */
#define USUAL_APART 0.15f
#define USUAL_ON_BODY 0.22f
#define SMALLEST_BESIDE_FACE 0.19f
#define USUAL_BESIDE_FACE 0.36f
#define LARGEST_BESIDE_FACE 0.8f
/* Against the usual distance. */
#define SMALLEST 0.3f
/* A radius, against the size of the face. */
#define PERSONS_HEAD 0.6f
#define MOST_EXAMINED 5
/* In cells of the close-up on which the drawings are laid. */
#define SIZE 64
#define EYE_LINE 30
/* The face's colours are read at so many places each way. */
#define COLOR_STEPS 16
/* What each sign adds to the log of the odds. */
#define FOR_DRAWING 0.54f
#define FOR_SMALLNESS (-2.6f)
#define FOR_TILT (-7.8f)
#define FOR_ODD_HEIGHT (-15.0f)
#define FOR_CATS_EYES 4.9f
#define FOR_NOSE 0.8f
#define FOR_SYMMETRY 1.15f
#define FOR_FUR 1.15f
#define FOR_HARD_EDGES (-2.6f)
#define FOR_GAUDINESS (-3.1f)
#define FOR_NETWORKS_CHOICE 1.5f
#define PRIOR 3.1f
/* Of the picture's height, from its top. */
#define USUAL_HEIGHT 0.38f
/* Slopes of the colours' logs. */
#define SMOOTHEST 0.003f
#define HARD_EDGE 0.165f
/* The gentle slopes of a face, against its steep ones. */
#define SLEEKEST_FUR 0.03f
/* What a face needs to go on: its drawing's merit from afar and from close by, and its odds before
 * the networks are asked. Each loses about one face in a hundred. */
#define WORTH_A_LOOK (-4.5f)
#define WORTH_FITTING (-5.5f)
#define WORTH_ASKING (-2.4f)
/* Most photos have one pet, so what is fainter beside it is a paw or a toy. */
#define SECOND_PET 1.2f
/* Against the larger distance between eyes: heads that are nearer are one. */
#define SAME_HEAD 1.4f
/* In the drawings' merits: a lead that no nose makes up, and what a better nose counts. */
#define PLAIN_CAT 5
#define FOR_DOGS_NOSE 12

enum
{
  DOG,
  CAT
};

typedef struct
{
  InkSitter sitter;
  const InkSource *picture;
  InkPetClues clues;
  InkPetSizes sizes;
  INK_LIST (InkAnimalFace) faces;
} Search;

/* Both faces have the same rough eyes. Places them, and writes their merits. */
static void
lay_drawings (const InkSitter *sitter, InkAnimalFace faces[2], float merits[2])
{
  g_auto (InkCloseUp) close_up =
      ink_close_up_of_eyes (sitter, faces[DOG].eyes, SIZE, INK_DRAWN_APART, EYE_LINE);
  g_auto (InkPetView) view = ink_pet_view_new (sitter->job, &close_up);

  for (int kind = DOG; kind <= CAT && !ink_job_stopped (sitter->job); kind++)
    {
      InkPetPose pose = ink_settle_pet_pose (
          &view, (InkPetPose){ .eyes = { { (SIZE - INK_DRAWN_APART) / 2, EYE_LINE },
                                         { (SIZE + INK_DRAWN_APART) / 2, EYE_LINE } },
                               .is_cat = kind == CAT });

      for (int side = 0; side < 2; side++)
        faces[kind].eyes[side] = ink_close_up_place (&close_up, pose.eyes[side]);
      faces[kind].nose = ink_close_up_place (&close_up, ink_pet_pose_nose (&pose));
      faces[kind].is_cat = kind == CAT;
      merits[kind] = pose.merit;
    }
}

/* Returns which it is. Where a cat's drawing is only a little ahead, the nose decides. */
static int
fit_features (const InkSitter *sitter, InkAnimalFace faces[2], float cats_lead,
              InkFeatureFit fits[2])
{
  if (cats_lead > 0)
    fits[CAT] = ink_fit_animal_features (sitter, faces + CAT);
  if (cats_lead > PLAIN_CAT)
    return CAT;
  fits[DOG] = ink_fit_animal_features (sitter, faces + DOG);
  return cats_lead > 0 && cats_lead > FOR_DOGS_NOSE * (fits[DOG].nose - fits[CAT].nose) ? CAT : DOG;
}

/* The share of the face that has no fur's colour. */
static float
gaudiness_of (const InkSitter *sitter, const InkAnimalFace *face)
{
  InkColor colors[COLOR_STEPS * COLOR_STEPS];
  float share = 0;

  ink_glance_read (&sitter->pyramid, ink_sitter_glance (sitter, face->eyes, 2, 0.25f), COLOR_STEPS,
                   colors);
  for (gsize k = 0; k < G_N_ELEMENTS (colors); k++)
    share += (float)ink_is_too_gaudy_for_fur (ink_lab_from_rgb (colors[k])) / G_N_ELEMENTS (colors);
  return share;
}

/* A pet that is held may be at any height. */
static float
weigh_place (const Search *self, const InkAnimalFace *face)
{
  float tilt = ink_unit (ink_minus (face->eyes[1], face->eyes[0])).y,
        height =
            (face->eyes[0].y + face->eyes[1].y) / (2 * (float)self->picture->height) - USUAL_HEIGHT;

  return FOR_SMALLNESS * ink_pet_smallness (self->sizes, face->eyes) + FOR_TILT * tilt * tilt
         + (self->clues.people ? 0 : FOR_ODD_HEIGHT * height * height);
}

static float
weigh_features (InkFeatureFit fit, gboolean is_cat)
{
  return (is_cat ? FOR_CATS_EYES * fit.eyes : 0) + FOR_NOSE * fit.nose + FOR_SYMMETRY * fit.symmetry
         + FOR_FUR * ink_log (fit.gentle_slope + SMOOTHEST)
         + FOR_HARD_EDGES * ink_log (fmaxf (fit.steep_slope / HARD_EDGE, 1));
}

/* `face` has only rough eyes, and `odds` so far. */
static void
examine (Search *self, InkAnimalFace face)
{
  const InkSitter *sitter = &self->sitter;
  InkAnimalFace faces[2] = { face, face };
  InkFeatureFit fits[2];
  float merits[2] = { -INFINITY, -INFINITY };

  lay_drawings (sitter, faces, merits);

  float drawing = fmaxf (merits[DOG], merits[CAT]);
  if (drawing < WORTH_FITTING)
    return;

  int kind = fit_features (sitter, faces, merits[CAT] - merits[DOG], fits);
  InkFeatureFit fit = fits[kind];
  face = faces[kind];
  /* A toy or a machine has hard edges, with nothing between them. */
  if (!(fit.gentle_slope > SLEEKEST_FUR * fit.steep_slope))
    return;
  face.odds += PRIOR + FOR_DRAWING * drawing + weigh_place (self, &face)
               + weigh_features (fit, face.is_cat) + FOR_GAUDINESS * gaudiness_of (sitter, &face);
  if (face.odds < WORTH_ASKING)
    return;
  face.odds += ink_judge_likeness (sitter, face.eyes);
  (void)ink_list_push (sitter->job, &self->faces, face);
}

static int
likeliest_first (const void *one, const void *other)
{
  const InkAnimalFace *a = one, *b = other;

  return (a->odds < b->odds) - (a->odds > b->odds);
}

static gboolean
share_head (const InkAnimalFace *one, const InkAnimalFace *other)
{
  InkHead heads[2] = { ink_animal_head (one), ink_animal_head (other) };

  return ink_distance (heads[0].centre, heads[1].centre)
         < SAME_HEAD / INK_HEAD_SIZE * MAX (heads[0].size, heads[1].size);
}

static InkPetSizes
expect_sizes (InkJob *job, const InkSource *picture, const InkPetClues *clues)
{
  float usual = USUAL_APART * sqrtf ((float)picture->width * (float)picture->height);

  if (clues->people)
    {
      float face = clues->people->list.at->size / clues->scale;

      return (InkPetSizes){ SMALLEST_BESIDE_FACE * face, USUAL_BESIDE_FACE * face,
                            LARGEST_BESIDE_FACE * face };
    }
  if (clues->body.at)
    usual = fminf (usual, USUAL_ON_BODY * sqrtf (ink_grid_extent (job, &clues->body).area));
  return (InkPetSizes){ SMALLEST * usual, usual, INFINITY };
}

/* It lies on the subject, and not on a person's head. */
static gboolean
has_place (const InkPetClues *clues, const InkVec eyes[2])
{
  InkVec middle = ink_lerp (eyes[0], eyes[1], 0.5f), at = ink_times (middle, clues->scale);
  const InkFace *nearest = clues->people ? ink_nearest_face (clues->people, at) : NULL;

  return (!clues->body.at || ink_grid_sample (&clues->body, middle) > 0.5f)
         && (!nearest || ink_distance (at, nearest->head) > PERSONS_HEAD * nearest->size);
}

static void
examine_drawings (Search *self)
{
  InkPetPose poses[INK_MAX_PET_POSES];
  int count = ink_search_pet_poses (self->sitter.job, self->picture, self->sizes, poses);

  for (int k = 0, room = MOST_EXAMINED; k < count && room > 0 && poses[k].merit > WORTH_A_LOOK; k++)
    if (has_place (&self->clues, poses[k].eyes))
      {
        examine (self, (InkAnimalFace){ .eyes = { poses[k].eyes[0], poses[k].eyes[1] } });
        room--;
      }
}

static void
examine_head (Search *self)
{
  InkVec pairs[INK_LIKELY_PAIRS][2];
  int count = ink_find_likely_eyes (&self->sitter, self->clues.head, pairs);

  for (int k = 0; k < count; k++)
    {
      InkAnimalFace face = { .eyes = { pairs[k][0], pairs[k][1] }, .odds = FOR_NETWORKS_CHOICE };

      ink_fit_animal_eyes (&self->sitter, &face);
      if (has_place (&self->clues, face.eyes))
        examine (self, face);
    }
}

InkAnimalFaces
ink_find_animal_faces (InkJob *job, const InkSource *picture, InkPetClues clues)
{
  Search self = { { job, ink_pyramid_new (job, picture, INFINITY) },
                  picture,
                  clues,
                  .sizes = expect_sizes (job, picture, &clues) };
  InkAnimalFaces best = { 0 };

  examine_drawings (&self);
  if (clues.head.size > 0)
    examine_head (&self);
  ink_sort (self.faces.at, self.faces.count, sizeof (InkAnimalFace), likeliest_first);
  for (gsize k = 0; k < self.faces.count && best.count < INK_MAX_ANIMALS; k++)
    {
      gboolean is_new = self.faces.at[k].odds > clues.least_odds
                        && (!best.count || self.faces.at[k].odds > SECOND_PET);

      for (int i = 0; i < best.count; i++)
        is_new &= !share_head (best.at + i, self.faces.at + k);
      if (is_new)
        best.at[best.count++] = self.faces.at[k];
    }
  g_free (self.faces.at);
  ink_pyramid_clear (&self.sitter.pyramid);
  return best;
}
