/* An animal's eyes and nose are clean shapes where the photo has them. In ink they replace the
 * strands, among which a flash or a black coat would lose them. */
#include "animal-pen.h"

/* Against the distance between the eyes. */
#define SMALLEST_EYE 0.115f
#define LARGEST_DOGS_EYE 0.19f
#define LARGEST_CATS_EYE 0.28f
#define HALO 0.028f
/* Half its width, against half the eye's height. */
#define CATS_PUPIL 0.48f
/* Its lightest tone. */
#define BLACK_NOSE 0.35f

/* Of a short upright strip. */
static float
tone_at (const InkAnimalPen *self, InkVec at, float reach)
{
  float tone = 0;

  for (int k = -2; k <= 2; k++)
    tone += ink_grid_sample (&self->artist->figure->tone,
                             ink_animal_pen_move (self, at, 0, reach * (float)k / 2))
            / 5;
  return tone;
}

/* The darkest upright strip near the eye's middle. A cat's may lie farther aside, and has the pale
 * iris on both sides, as the eye's rim has not. */
static InkVec
find_pupil (const InkAnimalPen *self, InkVec eye, float radius)
{
  int reach = self->face->is_cat ? 7 : 3;
  InkVec best = eye;
  float least = INFINITY;

  for (int k = -reach; k <= reach; k++)
    {
      InkVec at = ink_animal_pen_move (self, eye, 0.08f * radius * (float)k, 0);
      float tone = 0.002f * (float)(k * k) + tone_at (self, at, 0.3f * radius);

      if (self->face->is_cat)
        tone -= fminf (
            tone_at (self, ink_animal_pen_move (self, at, -0.35f * radius, 0), 0.3f * radius),
            tone_at (self, ink_animal_pen_move (self, at, 0.35f * radius, 0), 0.3f * radius));
      best = tone < least ? at : best;
      least = MIN (least, tone);
    }
  return best;
}

/* In ink, the width of the paper that parts a shape from the dark fur around it. */
static float
halo_of (const InkAnimalPen *self, InkVec at, float radius)
{
  float tone = 0;

  for (int k = 0; k < 8; k++)
    tone += ink_grid_sample (&self->artist->figure->tone,
                             ink_plus (at, ink_times (ink_unit ((InkVec){ (float)ink_around_x[k],
                                                                          (float)ink_around_y[k] }),
                                                      radius)))
            / 8;
  return self->is_page ? 0 : HALO * self->apart * ink_ramp (tone, 0.6f, 0.3f);
}

/* An almond under a heavy lid. A dog's iris nearly fills it, and a cat's is left to be coloured. */
static void
draw_eye (const InkAnimalPen *self, int side)
{
  const InkAnimalFace *face = self->face;
  InkVec centre = face->eyes[side], outwards = ink_unit (face->corners[side]),
         below = ink_times ((InkVec){ -outwards.y, outwards.x }, side ? 1 : -1);
  /* A cat's eyes are plain in any photo, and hold its expression. Ink adds only the pupil. */
  gboolean keeps_photo = face->is_cat && !self->is_page;
  float wide = (self->is_page ? 1.1f : 1)
               * CLAMP (ink_length (face->corners[side]), SMALLEST_EYE * self->apart,
                        (face->is_cat ? LARGEST_CATS_EYE : LARGEST_DOGS_EYE) * self->apart),
        high = wide * (0.3f + 0.55f * face->openness);
  InkVec pupil = find_pupil (self, centre, wide),
         glint = ink_animal_pen_move (self, pupil, 0.26f * high, -0.3f * high);
  float halo = halo_of (self, centre, 1.7f * wide), dark_width = face->is_cat    ? CATS_PUPIL
                                                                 : self->is_page ? 1
                                                                                 : 1.2f;

  INK_EACH_CELL_NEAR (
      i, cell, (&(InkFaceOutline){ 1, { ink_times (centre, INK_CANVAS_FINENESS) } }),
      INK_CANVAS_FINENESS * (1.4f * wide + 3 * self->line + halo), &self->artist->canvas)
    {
      InkVec at = ink_times (cell, 1.0f / INK_CANVAS_FINENESS), away = ink_minus (at, centre),
             place = { ink_dot (away, outwards), ink_dot (away, below) };
      /* Two circles overlap in it. */
      float circle = (1.3f * wide * wide + high * high) / (2 * high),
            inside = circle - ink_length ((InkVec){ place.x, fabsf (place.y) + circle - high }),
            lid = self->line + 0.13f * wide * ink_ramp (place.y, 0.2f * high, -0.6f * high),
            iris = fminf (inside,
                          ink_oval_depth (ink_animal_pen_place (self, ink_minus (at, pupil)),
                                          dark_width * high, (face->is_cat ? 0.8f : 1.05f) * high)),
            dark = fminf (iris, ink_distance (at, glint) - (face->is_cat ? 0.17f : 0.26f) * high),
            under = halo > 0 ? (lid + halo) * ink_ramp (place.y, -0.7f * high, 0) : 0;

      if (keeps_photo)
        ink_animal_pen_put (self, i, iris, dark);
      else
        ink_animal_pen_put (self, i, inside + under,
                            MAX (dark, MIN (inside + lid, self->line - inside)));
    }
  ink_animal_pen_reserve (self, centre, centre, 1.2f * wide);
}

/* A rounded triangle, with a shine on a dog's. In ink, a cat needs one only if it is black in dark
 * fur. */
static void
draw_nose (const InkAnimalPen *self)
{
  const InkAnimalFace *face = self->face;
  float wide = (face->is_cat ? 1 : 1.08f) * face->nose_radius, high = 0.76f * wide,
        halo = halo_of (self, face->nose, 1.4f * wide);

  if (face->is_cat && !self->is_page
      && (halo < 0.5f * HALO * self->apart || tone_at (self, face->nose, 0.5f * high) > BLACK_NOSE))
    return;
  INK_EACH_CELL_NEAR (i, cell,
                      (&(InkFaceOutline){ 1, { ink_times (face->nose, INK_CANVAS_FINENESS) } }),
                      INK_CANVAS_FINENESS * (1.4f * wide + 2 + halo), &self->artist->canvas)
    {
      InkVec place = ink_animal_pen_place (
          self, ink_minus (ink_times (cell, 1.0f / INK_CANVAS_FINENESS), face->nose));
      float taper = 1 - (face->is_cat ? 0.55f : 0.25f) * CLAMP (place.y / high, -1.0f, 1.0f),
            inside = ink_oval_depth ((InkVec){ place.x / taper, place.y }, 0.95f * wide, high),
            shine = ink_oval_depth ((InkVec){ place.x, place.y + 0.47f * high }, 0.42f * wide,
                                    0.17f * high);

      ink_animal_pen_put (self, i, inside + halo, face->is_cat ? inside : MIN (inside, -shine));
    }
  ink_animal_pen_reserve (self, face->nose, face->nose, wide);
}

static void
draw_face (InkArtist *artist, const InkAnimalFace *face, InkTongue tongue)
{
  InkVec across = ink_minus (face->eyes[1], face->eyes[0]), right = ink_unit (across);
  InkAnimalPen self = { artist,
                        face,
                        right,
                        { -right.y, right.x },
                        ink_length (across),
                        MIN (ink_artist_page_radius (artist),
                             artist->settings->weight * ink_length (across) / 60),
                        artist->settings->closed_only,
                        tongue };

  for (int side = 0; side < 2; side++)
    draw_eye (&self, side);
  draw_nose (&self);
  if (self.is_page)
    ink_animal_draw_mouth (&self);
}

void
ink_artist_draw_animals (InkArtist *artist)
{
  for (int k = 0; k < artist->figure->pets.count && !ink_job_stopped (artist->job); k++)
    draw_face (artist, artist->figure->pets.at + k, artist->figure->tongues[k]);
}
