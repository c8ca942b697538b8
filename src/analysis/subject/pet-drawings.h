/* A cat's and a dog's face as a few strokes, and how well a picture bears them out. */
#pragma once

#include "close-up.h"

/* In cells of a view, the drawings' eyes are so far apart. */
#define INK_DRAWN_APART 18.0f

/* What a stroke may stand for. */
typedef enum
{
  INK_SIGN_EDGE,
  /* Against its surroundings: a fine mark and a broad one that are dark, and two hues. */
  INK_SIGN_DARK,
  INK_SIGN_BLOT,
  INK_SIGN_YELLOW,
  INK_SIGN_PINK,
  /* Edges that run along the stroke. */
  INK_SIGN_LINE,
} InkSign;

/* A picture at one size. All signs lie between -1 and 1, and are the same in a black coat. */
typedef struct
{
  /* Those of a line are the cosine and the sine of twice the angle of the slope. */
  InkGrid signs[INK_SIGN_LINE + 2];
} InkPetView;

InkPetView ink_pet_view_new (InkJob *job, const InkCloseUp *view);
void ink_pet_view_clear (InkPetView *self);

typedef struct
{
  /* The left one in the picture comes first. */
  InkVec eyes[2];
  /* How far the muzzle lies from its usual place, in the drawing's cells. */
  InkVec muzzle;
  gboolean is_cat;
  /* The log of the odds that it is a face. */
  float merit;
} InkPetPose;

float ink_judge_pet_pose (const InkPetView *view, const InkPetPose *pose);
/* Moves its eyes and its muzzle a little, as far as its merit gains. */
InkPetPose ink_settle_pet_pose (const InkPetView *view, InkPetPose pose);
/* Where the drawing has its nose. */
InkVec ink_pet_pose_nose (const InkPetPose *pose);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkPetView, ink_pet_view_clear)
