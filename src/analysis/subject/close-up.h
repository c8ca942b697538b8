/* A square of an animal, brought to a fixed size so that one search suits any photo. */
#pragma once

#include "glance.h"
#include "grid.h"

/* Places are the picture's pixels, and not the pyramid's. */
typedef struct
{
  InkJob *job;
  InkPyramid pyramid;
} InkSitter;

typedef struct
{
  InkGlance place;
  /* The logs of red, green and blue, so that a black coat has contrasts too; and their mean. */
  InkGrid light[3], grey;
} InkCloseUp;

InkCloseUp ink_close_up_new (const InkSitter *sitter, InkGlance place, int size);
/* For many sizes of a whole picture, which is quicker: the first puts the logs in its place, and
 * the second takes a reduced copy of that. It has no `place`. */
void ink_take_logs (const InkReduced *picture);
InkCloseUp ink_close_up_of_logs (InkJob *job, const InkReduced *logs);
void ink_close_up_clear (InkCloseUp *self);

static inline InkVec
ink_close_up_place (const InkCloseUp *self, InkVec at)
{
  return ink_glance_place (self->place, at, self->grey.width);
}

/* An upright square of `size` cells, in which the eyes are `apart` and lie so far down. */
InkCloseUp ink_close_up_of_eyes (const InkSitter *sitter, const InkVec eyes[2], int size,
                                 float apart, float eye_line);

/* For the networks, in the pyramid's pixels: an upright square whose middle lies `drop` below those
 * eyes. That and its `side` count in their distance. */
InkGlance ink_sitter_glance (const InkSitter *sitter, const InkVec eyes[2], float side, float drop);

/* To the right and down from between the eyes, in their distance. */
static inline InkVec
ink_place_among_eyes (const InkVec eyes[2], InkVec at)
{
  InkVec across = ink_minus (eyes[1], eyes[0]),
         away = ink_minus (at, ink_lerp (eyes[0], eyes[1], 0.5f));

  return ink_times ((InkVec){ ink_dot (away, across), ink_cross (across, away) },
                    1 / ink_dot (across, across));
}

/* From this drift on, two pairs of eyes are not the same. */
#define INK_OTHER_EYES 0.35f

/* Of the eye that is further off, against the distance of the first two. */
static inline float
ink_eyes_drift (const InkVec eyes[2], const InkVec others[2])
{
  return fmaxf (ink_distance (eyes[0], others[0]), ink_distance (eyes[1], others[1]))
         / ink_distance (eyes[0], eyes[1]);
}

/* The slope of the colours, and that times the cosine and the sine of twice its angle. */
typedef struct
{
  InkGrid slope, cos2, sin2;
} InkSlopes;

InkSlopes ink_close_up_slopes (InkJob *job, const InkCloseUp *self, float sigma);
void ink_slopes_clear (InkSlopes *self);

/* How much darker each place is, at the scale `fine`, than its surroundings. */
InkGrid ink_find_hollows (InkJob *job, const InkGrid *light, float fine, float coarse);

/* Up to 1: how well the part beside an upright axis matches its mirror image. It has three
 * channels. `from` and `to` are its corners, in lengths of `right` from `centre`. */
float ink_mirror_match (const InkGrid channels[3], InkVec centre, InkVec right, InkVec from,
                        InkVec to);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkCloseUp, ink_close_up_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkSlopes, ink_slopes_clear)
