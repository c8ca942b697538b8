/* Drawing on an animal's face, upright as that is. Lengths are cells of the photo's cues. */
#pragma once

#include "artist.h"

typedef struct
{
  const InkArtist *artist;
  const InkAnimalFace *face;
  InkVec right, down;
  /* The distance between the eyes, and a line's radius. */
  float apart, line;
  gboolean is_page;
  InkTongue tongue;
} InkAnimalPen;

static inline InkVec
ink_animal_pen_move (const InkAnimalPen *self, InkVec at, float right, float down)
{
  return ink_plus (at, ink_plus (ink_times (self->right, right), ink_times (self->down, down)));
}

/* About how far a place lies inside an ellipse with those half axes. */
static inline float
ink_oval_depth (InkVec place, float wide, float high)
{
  InkVec scaled = { place.x / wide, place.y / high };
  float reach = ink_length (scaled) + 1e-6f;

  return (1 - reach) * reach / (ink_length ((InkVec){ scaled.x / wide, scaled.y / high }) + 1e-6f);
}

static inline InkVec
ink_animal_pen_place (const InkAnimalPen *self, InkVec away)
{
  return (InkVec){ ink_dot (away, self->right), ink_dot (away, self->down) };
}

/* A shape replaces the lines under it. */
static inline void
ink_animal_pen_put (const InkAnimalPen *self, gsize cell, float inside, float ink)
{
  float *canvas = self->artist->canvas.at + cell;

  *canvas = MAX (MIN (*canvas, -INK_CANVAS_FINENESS * inside), INK_CANVAS_FINENESS * ink);
  *canvas = MAX (*canvas, -2.0f);
  if (INK_CANVAS_FINENESS * ink > INK_NEAR_INK)
    self->artist->plates[cell] |= 1 << INK_PLATE_LINES;
}

static inline void
ink_animal_pen_reserve (const InkAnimalPen *self, InkVec from, InkVec to, float radius)
{
  ink_grid_stamp (&self->artist->reserved, from, to, radius + 0.09f * self->apart, 0);
  ink_grid_stamp (&self->artist->delicate, from, to, radius + self->line, 0);
}

void ink_animal_draw_mouth (const InkAnimalPen *self);
