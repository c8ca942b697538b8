/* A square of an animal, brought to a fixed size so that one search suits any photo. */
#pragma once

#include "glance.h"
#include "grid.h"

typedef struct
{
  InkJob *job;
  InkPyramid pyramid;
  /* A mask, in whose cells places are given. Without one, the animal may be anywhere. */
  const InkGrid *body;
} InkSitter;

typedef struct
{
  InkGlance place;
  /* The logs of red, green and blue, so that a black coat has contrasts too; and their mean. */
  InkGrid light[3], grey;
  InkGrid body;
} InkCloseUp;

InkCloseUp ink_close_up_new (const InkSitter *sitter, InkGlance place, int size);
void ink_close_up_clear (InkCloseUp *self);

static inline InkVec
ink_close_up_place (const InkCloseUp *self, InkVec at)
{
  return ink_glance_place (self->place, at, self->body.width);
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
