/* An animal's eyes and nose are clean shapes where the photo has them, and on a colouring page its
 * mouth too. In ink they replace the strands, among which a flash or a black coat would lose them.
 */
#include "artist.h"

#define MOUTH_STEPS 12
#define WHISKER_STEPS 40
/* Against the distance between the eyes. */
#define SMALLEST_EYE 0.115f
#define LARGEST_DOGS_EYE 0.19f
#define LARGEST_CATS_EYE 0.28f
#define CATS_LIP 0.24f
#define HALO 0.028f
/* Against an eye's height; and the least difference in tone from the iris. */
#define PUPIL_STEPS 8
#define NARROWEST_PUPIL 0.35f
#define WIDEST_PUPIL 0.62f
#define PLAIN_PUPIL 0.08f
/* Against half the width of the upper lip. */
#define SHORTEST_TONGUE 0.55f
#define LONGEST_TONGUE 2.2f
/* A tone. */
#define PINK_NOSE 0.33f

typedef struct
{
  const InkArtist *artist;
  const InkAnimalFace *face;
  InkVec right, down;
  float apart, line;
  gboolean is_page;
  InkTongue tongue;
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
  if (INK_CANVAS_FINENESS * ink > INK_NEAR_INK)
    self->artist->plates[cell] |= 1 << INK_PLATE_LINES;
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

/* In ink, the width of the paper that parts a shape from the dark fur around it. */
static float
halo_of (const Pen *self, InkVec at, float radius)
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

/* Against the eye's height: a cat's is a slit by day. One that a flash has lit is wide open. */
static float
width_of_pupil (const Pen *self, InkVec pupil, float high)
{
  const InkGrid *tone = &self->artist->figure->tone;
  float middle = ink_grid_sample (tone, moved (self, pupil, 0, 0.15f * high)), tones[PUPIL_STEPS],
        iris = middle;
  int step = 0;

  for (int k = 0; k < PUPIL_STEPS; k++)
    {
      float aside = high * (float)(k + 1) / PUPIL_STEPS;

      tones[k] = (ink_grid_sample (tone, moved (self, pupil, aside, 0.15f * high))
                  + ink_grid_sample (tone, moved (self, pupil, -aside, 0.15f * high)))
                 / 2;
      iris = MAX (iris, tones[k]);
    }
  while (step + 1 < PUPIL_STEPS && tones[step] < (middle + iris) / 2)
    step++;
  return iris - middle < PLAIN_PUPIL
             ? WIDEST_PUPIL
             : CLAMP ((float)(step + 1) / PUPIL_STEPS, NARROWEST_PUPIL, WIDEST_PUPIL);
}

/* An almond under a heavy lid. A dog's iris nearly fills it, and a cat's is left to be coloured. */
static void
draw_eye (const Pen *self, int side)
{
  const InkAnimalFace *face = self->face;
  InkVec centre = face->eyes[side], outwards = ink_unit (face->corners[side]),
         below = ink_times ((InkVec){ -outwards.y, outwards.x }, side ? 1 : -1);
  float wide = (self->is_page ? 1.1f : 1)
               * CLAMP (ink_length (face->corners[side]), SMALLEST_EYE * self->apart,
                        (face->is_cat ? LARGEST_CATS_EYE : LARGEST_DOGS_EYE) * self->apart),
        high = wide * (0.3f + 0.55f * face->openness);
  InkVec pupil = find_pupil (self, centre, wide),
         glint = moved (self, pupil, 0.26f * high, -0.3f * high);
  float halo = halo_of (self, centre, 1.7f * wide),
        dark_width = !face->is_cat   ? (self->is_page ? 1 : 1.2f)
                     : self->is_page ? 0.45f
                                     : width_of_pupil (self, pupil, high);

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
            dark = depth_in (place_of (self, ink_minus (at, pupil)), dark_width * high,
                             (face->is_cat ? 0.8f : 1.05f) * high);

      float iris = MIN (dark, inside);

      dark = MIN (iris, ink_distance (at, glint) - (face->is_cat ? 0.17f : 0.26f) * high);
      /* A cat's lids are plain in any photo, and hold its expression. */
      if (face->is_cat && !self->is_page)
        put (self, i, iris, dark);
      else
        put (self, i,
             inside + (lid + halo) * (float)(halo > 0) * ink_ramp (place.y, -0.7f * high, 0),
             MAX (dark, MIN (inside + lid, self->line - inside)));
    }
  reserve (self, centre, centre, 1.2f * wide);
}

/* A rounded triangle, with a shine on a dog's. In ink, a pink one is open. */
static void
draw_nose (const Pen *self)
{
  const InkAnimalFace *face = self->face;
  float wide = (face->is_cat ? 1 : 1.08f) * face->nose_radius, high = 0.76f * wide,
        halo = halo_of (self, face->nose, 1.4f * wide);
  gboolean is_pink = !self->is_page && face->is_cat && halo < 0.5f * HALO * self->apart
                     && ink_grid_sample (&self->artist->figure->tone, face->nose) > PINK_NOSE;

  INK_EACH_CELL_NEAR (i, cell,
                      (&(InkFaceOutline){ 1, { ink_times (face->nose, INK_CANVAS_FINENESS) } }),
                      INK_CANVAS_FINENESS * (1.4f * wide + 2 + halo), &self->artist->canvas)
    {
      InkVec place =
          place_of (self, ink_minus (ink_times (cell, 1.0f / INK_CANVAS_FINENESS), face->nose));
      float taper = 1 - (face->is_cat ? 0.55f : 0.25f) * CLAMP (place.y / high, -1.0f, 1.0f),
            inside = depth_in ((InkVec){ place.x / taper, place.y }, 0.95f * wide, high),
            shine =
                depth_in ((InkVec){ place.x, place.y + 0.47f * high }, 0.42f * wide, 0.17f * high);

      put (self, i, inside + halo,
           MIN (inside, is_pink
                            ? (0.6f + 1.6f * ink_ramp (place.y, -high, high)) * self->line - inside
                        : face->is_cat ? inside
                                       : -shine));
    }
  reserve (self, face->nose, face->nose, wide);
}

/* The upper lip runs from under the nose to each side, sags, and lifts a little at its end. */
static float
sag_of_lip (float width, float along)
{
  return width * along * (0.85f - 0.75f * along);
}

static InkVec
on_lip (const Pen *self, float drop, float width, int step)
{
  return moved (self, self->face->nose, width * (float)step / MOUTH_STEPS,
                0.76f * self->face->nose_radius + drop
                    + sag_of_lip (width, fabsf ((float)step) / MOUTH_STEPS));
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

/* The mouth is solid around it. The upper lip is so wide to each side. */
static void
draw_tongue (const Pen *self, InkVec lip, float width)
{
  InkVec seen = place_of (self, ink_minus (self->tongue.tip, lip)),
         tip = { CLAMP (seen.x, -0.35f * width, 0.35f * width),
                 MIN (seen.y, LONGEST_TONGUE * width) };
  float radius = MIN (self->tongue.radius, 0.62f * width);
  InkVec end = { tip.x, MAX (tip.y - radius, 0.35f * width) }, root = { 0.4f * end.x, 0 };
  InkVec lowest = moved (self, lip, end.x, end.y);
  float deep = MAX (MIN (0.75f * tip.y, 1.3f * width), 0.6f * width);

  INK_EACH_CELL_NEAR (
      i, cell,
      (&(InkFaceOutline){
          2, { ink_times (lip, INK_CANVAS_FINENESS), ink_times (lowest, INK_CANVAS_FINENESS) } }),
      INK_CANVAS_FINENESS * (1.3f * width + radius), &self->artist->canvas)
    {
      InkVec place = place_of (self, ink_minus (ink_times (cell, 1.0f / INK_CANVAS_FINENESS), lip));
      float under_lip = place.y - sag_of_lip (width, fabsf (place.x) / width),
            mouth = MIN (depth_in (place, 0.85f * width, deep), under_lip),
            inside = MIN (radius - ink_length (ink_from_segment (place, root, end)),
                          under_lip - 0.14f * width),
            groove = 0.8f * self->line
                     - ink_length (ink_from_segment (place, ink_lerp (root, end, 0.4f), end));

      put (self, i, inside, MAX (MIN (MAX (mouth, inside + 2 * self->line), -inside), groove));
    }
  reserve (self, lip, lowest, radius);
  reserve (self, moved (self, lip, 0, deep / 2), moved (self, lip, 0, deep / 2), 0.7f * width);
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

  InkVec lip = on_lip (self, best, width, 0);
  if (self->face->is_cat)
    draw_whiskers (self, lip);
  else if (self->tongue.radius > 0
           && ink_dot (ink_minus (self->tongue.tip, lip), self->down) > SHORTEST_TONGUE * width)
    draw_tongue (self, lip, width);
  else
    draw_lower_lip (self, lip, width);
}

static void
draw_face (InkArtist *artist, const InkAnimalFace *face, InkTongue tongue)
{
  InkVec across = ink_minus (face->eyes[1], face->eyes[0]), right = ink_unit (across);
  Pen self = { artist,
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
    draw_mouth (&self);
}

void
ink_artist_draw_animals (InkArtist *artist)
{
  for (int k = 0; k < artist->figure->animal_count && !ink_job_stopped (artist->job); k++)
    draw_face (artist, artist->figure->animals + k, artist->figure->tongues[k]);
}
