/* On a colouring page, a pet's lips, with a cat's whiskers or a dog's tongue. */
#include "animal-pen.h"

#define MOUTH_STEPS 12
#define WHISKER_STEPS 40
/* Against the distance between the eyes. */
#define CATS_LIP 0.24f
/* Against half the width of the upper lip. */
#define SHORTEST_TONGUE 0.55f
#define LONGEST_TONGUE 2.2f

static gboolean
is_off_body (const InkAnimalPen *self, InkVec at)
{
  return ink_artist_knows_figure (self->artist)
         && ink_grid_sample (&self->artist->figure->body, at) < 0.5f;
}

static gboolean
has_room (const InkAnimalPen *self, InkVec at)
{
  return self->artist->taken.at[ink_grid_index (&self->artist->taken, at)] <= 0
         && !is_off_body (self, at);
}

/* The upper lip runs from under the nose to each side, sags, and lifts a little at its end. */
static float
sag_of_lip (float width, float along)
{
  return width * along * (0.85f - 0.75f * along);
}

static InkVec
on_lip (const InkAnimalPen *self, float drop, float width, int step)
{
  return ink_animal_pen_move (self, self->face->nose, width * (float)step / MOUTH_STEPS,
                              0.76f * self->face->nose_radius + drop
                                  + sag_of_lip (width, fabsf ((float)step) / MOUTH_STEPS));
}

/* They end before any other line, so that they close no area. */
static void
draw_whiskers (const InkAnimalPen *self, InkVec lip)
{
  for (int k = 0; k < 6; k++)
    {
      int row = k / 2;
      float side = k % 2 ? 1 : -1, fan = (float)(row - 1);
      InkVec from = { 0 };

      for (int step = 0; step <= WHISKER_STEPS; step++)
        {
          float along = (float)step / WHISKER_STEPS;
          InkVec to = ink_animal_pen_move (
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
draw_lower_lip (const InkAnimalPen *self, InkVec lip, float width)
{
  InkVec from = { 0 };

  for (int step = -MOUTH_STEPS; step <= MOUTH_STEPS; step++)
    {
      float along = (float)step / MOUTH_STEPS;
      InkVec to = ink_animal_pen_move (self, lip, 0.5f * width * along,
                                       width * (0.24f + 0.26f * sqrtf (1 - along * along)));

      if (step > -MOUTH_STEPS && has_room (self, to))
        {
          ink_artist_stamp (self->artist, from, to, self->line);
          ink_animal_pen_reserve (self, from, to, 0);
        }
      from = to;
    }
}

/* The mouth is solid around it. The upper lip is so wide to each side. */
static void
draw_tongue (const InkAnimalPen *self, InkVec lip, float width)
{
  InkVec seen = ink_animal_pen_place (self, ink_minus (self->tongue.tip, lip)),
         tip = { CLAMP (seen.x, -0.35f * width, 0.35f * width),
                 MIN (seen.y, LONGEST_TONGUE * width) };
  float radius = MIN (self->tongue.radius, 0.62f * width);
  InkVec end = { tip.x, MAX (tip.y - radius, 0.35f * width) }, root = { 0.4f * end.x, 0 },
         lowest = ink_animal_pen_move (self, lip, end.x, end.y);
  float deep = MAX (MIN (0.75f * tip.y, 1.3f * width), 0.6f * width);

  INK_EACH_CELL_NEAR (
      i, cell,
      (&(InkFaceOutline){
          2, { ink_times (lip, INK_CANVAS_FINENESS), ink_times (lowest, INK_CANVAS_FINENESS) } }),
      INK_CANVAS_FINENESS * (1.3f * width + radius), &self->artist->canvas)
    {
      InkVec place = ink_animal_pen_place (
          self, ink_minus (ink_times (cell, 1.0f / INK_CANVAS_FINENESS), lip));
      float under_lip = place.y - sag_of_lip (width, fabsf (place.x) / width),
            mouth = MIN (ink_oval_depth (place, 0.85f * width, deep), under_lip),
            inside = MIN (radius - ink_length (ink_from_segment (place, root, end)),
                          under_lip - 0.14f * width),
            groove = 0.8f * self->line
                     - ink_length (ink_from_segment (place, ink_lerp (root, end, 0.4f), end));

      ink_animal_pen_put (self, i, inside,
                          MAX (MIN (MAX (mouth, inside + 2 * self->line), -inside), groove));
    }
  ink_animal_pen_reserve (self, lip, lowest, radius);
  ink_animal_pen_reserve (self, ink_animal_pen_move (self, lip, 0, deep / 2),
                          ink_animal_pen_move (self, lip, 0, deep / 2), 0.7f * width);
}

void
ink_animal_draw_mouth (const InkAnimalPen *self)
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

          merit +=
              ink_grid_sample (&figure->tone, ink_animal_pen_move (self, at, 0, -0.15f * width))
              - ink_grid_sample (&figure->tone, at);
        }
      best = merit > most ? drop : best;
      most = MAX (most, merit);
    }
  for (int step = -MOUTH_STEPS; step <= MOUTH_STEPS; step++)
    {
      InkVec from = on_lip (self, best, width, step),
             to = step ? on_lip (self, best, width, step - (step > 0 ? 1 : -1))
                       : ink_animal_pen_move (self, self->face->nose, 0,
                                              0.6f * self->face->nose_radius);

      if (is_off_body (self, from))
        continue;
      ink_artist_stamp (self->artist, from, to, self->line);
      ink_animal_pen_reserve (self, from, to, 0);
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
