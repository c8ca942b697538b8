/* On a colouring page, an animal's eyes, nose and mouth are clean shapes where the photo has them.
 */
#include "artist.h"

#define MOUTH_STEPS 12
#define WHISKER_STEPS 40
/* Against the distance between the eyes. */
#define SMALLEST_EYE 0.115f
#define CATS_LIP 0.24f

typedef struct
{
  const InkArtist *artist;
  const InkAnimalFace *face;
  InkVec right, down;
  float apart, line;
} Pen;

static InkVec
moved (const Pen *self, InkVec at, float right, float down)
{
  return ink_plus (at, ink_plus (ink_times (self->right, right), ink_times (self->down, down)));
}

static gboolean
is_off_body (const Pen *self, InkVec at)
{
  return ink_artist_knows_figure (self->artist)
         && ink_grid_sample (&self->artist->figure->body, at) < 0.5f;
}

static gboolean
has_room (const Pen *self, InkVec at)
{
  return self->artist->taken.at[ink_grid_index (&self->artist->taken, at)] <= 0
         && !is_off_body (self, at);
}

/* About how far a place lies inside an ellipse with those half axes. */
static float
depth_in (InkVec place, float wide, float high)
{
  InkVec scaled = { place.x / wide, place.y / high };
  float reach = ink_length (scaled) + 1e-6f;

  return (1 - reach) * reach / (ink_length ((InkVec){ scaled.x / wide, scaled.y / high }) + 1e-6f);
}

static InkVec
place_of (const Pen *self, InkVec away)
{
  return (InkVec){ ink_dot (away, self->right), ink_dot (away, self->down) };
}

/* A shape replaces the lines under it. */
static void
put (const Pen *self, gsize cell, float inside, float ink)
{
  float *canvas = self->artist->canvas.at + cell;

  *canvas = MAX (MIN (*canvas, -INK_CANVAS_FINENESS * inside), INK_CANVAS_FINENESS * ink);
  *canvas = MAX (*canvas, -2.0f);
}

static void
reserve (const Pen *self, InkVec from, InkVec to, float radius)
{
  ink_grid_stamp (&self->artist->reserved, from, to, radius + 0.09f * self->apart, 0);
  ink_grid_stamp (&self->artist->delicate, from, to, radius + self->line, 0);
}

/* The darkest upright strip near the eye's middle. */
static InkVec
find_pupil (const Pen *self, InkVec eye, float radius)
{
  InkVec best = eye;
  float least = INFINITY;

  for (int k = -3; k <= 3; k++)
    {
      InkVec at = moved (self, eye, 0.08f * radius * (float)k, 0);
      float tone = 0.01f * (float)(k * k);

      for (int row = -2; row <= 2; row++)
        tone += ink_grid_sample (&self->artist->figure->tone,
                                 moved (self, at, 0, 0.15f * radius * (float)row));
      best = tone < least ? at : best;
      least = MIN (least, tone);
    }
  return best;
}

/* An almond under a heavy lid. A dog's iris nearly fills it, and a cat's is left to be coloured. */
static void
draw_eye (const Pen *self, int side)
{
  const InkAnimalFace *face = self->face;
  InkVec centre = face->eyes[side], outwards = ink_unit (face->corners[side]),
         below = ink_times ((InkVec){ -outwards.y, outwards.x }, side ? 1 : -1);
  float wide = 1.1f * MAX (ink_length (face->corners[side]), SMALLEST_EYE * self->apart),
        high = wide * (0.3f + 0.55f * face->openness);
  InkVec pupil = find_pupil (self, centre, wide),
         glint = moved (self, pupil, 0.26f * high, -0.3f * high);

  INK_EACH_CELL_NEAR (i, cell,
                      (&(InkFaceOutline){ 1, { ink_times (centre, INK_CANVAS_FINENESS) } }),
                      INK_CANVAS_FINENESS * (1.4f * wide + 3 * self->line), &self->artist->canvas)
    {
      InkVec at = ink_times (cell, 1.0f / INK_CANVAS_FINENESS), away = ink_minus (at, centre),
             place = { ink_dot (away, outwards), ink_dot (away, below) };
      /* Two circles overlap in it. */
      float circle = (1.3f * wide * wide + high * high) / (2 * high),
            inside = circle - ink_length ((InkVec){ place.x, fabsf (place.y) + circle - high }),
            lid = self->line + 0.13f * wide * ink_ramp (place.y, 0.2f * high, -0.6f * high),
            dark =
                depth_in (place_of (self, ink_minus (at, pupil)), (face->is_cat ? 0.45f : 1) * high,
                          (face->is_cat ? 0.8f : 1.05f) * high);

      dark = MIN (MIN (dark, inside),
                  ink_distance (at, glint) - (face->is_cat ? 0.17f : 0.26f) * high);
      put (self, i, inside, MAX (dark, MIN (inside + lid, self->line - inside)));
    }
  reserve (self, centre, centre, 1.2f * wide);
}

/* A rounded triangle, with a shine on a dog's. */
static void
draw_nose (const Pen *self)
{
  const InkAnimalFace *face = self->face;
  float wide = (face->is_cat ? 1 : 1.08f) * face->nose_radius, high = 0.76f * wide;

  INK_EACH_CELL_NEAR (i, cell,
                      (&(InkFaceOutline){ 1, { ink_times (face->nose, INK_CANVAS_FINENESS) } }),
                      INK_CANVAS_FINENESS * (1.4f * wide + 2), &self->artist->canvas)
    {
      InkVec place =
          place_of (self, ink_minus (ink_times (cell, 1.0f / INK_CANVAS_FINENESS), face->nose));
      float taper = 1 - (face->is_cat ? 0.55f : 0.25f) * CLAMP (place.y / high, -1.0f, 1.0f),
            inside = depth_in ((InkVec){ place.x / taper, place.y }, 0.95f * wide, high),
            shine =
                depth_in ((InkVec){ place.x, place.y + 0.47f * high }, 0.42f * wide, 0.17f * high);

      put (self, i, inside, face->is_cat ? inside : MIN (inside, -shine));
    }
  reserve (self, face->nose, face->nose, wide);
}

/* The upper lip runs from under the nose to each side, sags, and lifts a little at its end. */
static InkVec
on_lip (const Pen *self, float drop, float width, int step)
{
  float along = fabsf ((float)step) / MOUTH_STEPS;

  return moved (self, self->face->nose, width * (float)step / MOUTH_STEPS,
                0.76f * self->face->nose_radius + drop + width * along * (0.85f - 0.75f * along));
}

/* They end before any other line, so that they close no area. */
static void
draw_whiskers (const Pen *self, InkVec lip)
{
  for (int k = 0; k < 6; k++)
    {
      int row = k / 2;
      float side = k % 2 ? 1 : -1, fan = (float)(row - 1);
      InkVec from = { 0 };

      for (int step = 0; step <= WHISKER_STEPS; step++)
        {
          float along = (float)step / WHISKER_STEPS;
          InkVec to = moved (
              self, lip, side * self->apart * (0.34f + 0.62f * along),
              self->apart * (0.06f * fan - 0.04f + along * (0.13f * fan + 0.12f * along - 0.05f)));

          if (!has_room (self, to))
            break;
          if (step)
            {
              ink_artist_stamp (self->artist, from, to, 0.8f * self->line);
              ink_grid_stamp (&self->artist->reserved, from, to, 0.09f * self->apart, 0);
            }
          from = to;
        }
    }
}

/* It hangs from the upper one, whose middle is `lip` and which is so wide to each side. */
static void
draw_lower_lip (const Pen *self, InkVec lip, float width)
{
  InkVec from = { 0 };

  for (int step = -MOUTH_STEPS; step <= MOUTH_STEPS; step++)
    {
      float along = (float)step / MOUTH_STEPS;
      InkVec to = moved (self, lip, 0.5f * width * along,
                         width * (0.24f + 0.26f * sqrtf (1 - along * along)));

      if (step > -MOUTH_STEPS && has_room (self, to))
        {
          ink_artist_stamp (self->artist, from, to, self->line);
          reserve (self, from, to, 0);
        }
      from = to;
    }
}

static void
draw_mouth (const Pen *self)
{
  const InkFigure *figure = self->artist->figure;
  float width = self->face->is_cat ? CATS_LIP * self->apart : 1.45f * self->face->nose_radius,
        best = 0, most = -INFINITY;

  for (int k = 0; k < 10; k++)
    {
      float drop = width * (0.12f + 0.05f * (float)k), merit = -0.01f * (float)((k - 3) * (k - 3));

      for (int step = -MOUTH_STEPS; step <= MOUTH_STEPS; step++)
        {
          InkVec at = on_lip (self, drop, width, step);

          merit += ink_grid_sample (&figure->tone, moved (self, at, 0, -0.15f * width))
                   - ink_grid_sample (&figure->tone, at);
        }
      best = merit > most ? drop : best;
      most = MAX (most, merit);
    }
  for (int step = -MOUTH_STEPS; step <= MOUTH_STEPS; step++)
    {
      InkVec from = on_lip (self, best, width, step),
             to = step ? on_lip (self, best, width, step - (step > 0 ? 1 : -1))
                       : moved (self, self->face->nose, 0, 0.6f * self->face->nose_radius);

      if (is_off_body (self, from))
        continue;
      ink_artist_stamp (self->artist, from, to, self->line);
      reserve (self, from, to, 0);
    }
  if (self->face->is_cat)
    draw_whiskers (self, on_lip (self, best, width, 0));
  else
    draw_lower_lip (self, on_lip (self, best, width, 0), width);
}

static void
draw_face (InkArtist *artist, const InkAnimalFace *face)
{
  InkVec across = ink_minus (face->eyes[1], face->eyes[0]), right = ink_unit (across);
  Pen self = { artist,
               face,
               right,
               { -right.y, right.x },
               ink_length (across),
               MIN (ink_artist_page_radius (artist),
                    artist->settings->weight * ink_length (across) / 60) };

  for (int side = 0; side < 2; side++)
    draw_eye (&self, side);
  draw_nose (&self);
  draw_mouth (&self);
}

void
ink_artist_draw_animals (InkArtist *artist)
{
  for (int k = 0; k < artist->figure->animal_count && !ink_job_stopped (artist->job); k++)
    draw_face (artist, artist->figure->animals + k);
}
