/* The animals in a photo. No setting changes them, so a slider does not look for them again. */
#pragma once

#include "analysis.h"
#include "subject/animal-face.h"

/* In the photo's pixels. */
typedef struct
{
  /* That of a subject which is no person, even if no face is fitted to it. */
  InkHead head;
  InkAnimalFaces faces;
} InkPets;

typedef struct
{
  /* It has them even where there is no subject. */
  gboolean is_for_page;
} InkPetSettings;

INK_DECLARE_ANALYSIS (pets, InkPets, InkPetSettings)
