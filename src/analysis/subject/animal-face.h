/* The faces of the cats and dogs that look our way. */
#pragma once

#include "animal-features.h"
#include "faces.h"
#include "head.h"

#define INK_MAX_ANIMALS 3
/* Against the distance between the eyes. */
#define INK_HEAD_SIZE 2.0f
/* Chromas. */
#define INK_TINTED_FUR 22
#define INK_GAUDIEST_FUR 68

typedef struct
{
  int count;
  /* The likeliest comes first. */
  InkAnimalFace at[INK_MAX_ANIMALS];
} InkAnimalFaces;

/* What is known beforehand. */
typedef struct
{
  /* The log of the odds that a face needs. */
  float least_odds;
  /* Where one may be. It may have no size. */
  InkHead head;
  /* A mask as large as the picture. It may have no cells. */
  InkGrid body;
  /* May be NULL. A pixel of the picture is `scale` of theirs wide. */
  const InkFaces *people;
  float scale;
} InkPetClues;

/* The picture is a working copy. */
InkAnimalFaces ink_find_animal_faces (InkJob *job, const InkSource *picture, InkPetClues clues);

static inline InkAnimalFace
ink_animal_face_scaled (InkAnimalFace face, float factor)
{
  for (int side = 0; side < 2; side++)
    {
      face.eyes[side] = ink_times (face.eyes[side], factor);
      face.corners[side] = ink_times (face.corners[side], factor);
    }
  face.nose = ink_times (face.nose, factor);
  face.nose_radius *= factor;
  return face;
}

static inline InkHead
ink_animal_head (const InkAnimalFace *face)
{
  return (InkHead){ ink_lerp (ink_lerp (face->eyes[0], face->eyes[1], 0.5f), face->nose, 0.5f),
                    INK_HEAD_SIZE * ink_distance (face->eyes[0], face->eyes[1]) };
}

/* No animal is blue, green or scarlet, though black fur takes a little of any light's colour. */
static inline gboolean
ink_is_too_gaudy_for_fur (InkColor lab)
{
  float chroma = ink_length ((InkVec){ lab[1], lab[2] });

  return chroma > INK_GAUDIEST_FUR
         || (chroma > INK_TINTED_FUR
             && (lab[1] < -0.3f * lab[2] || lab[2] < 0.75f * lab[1] || lab[2] < 0));
}
