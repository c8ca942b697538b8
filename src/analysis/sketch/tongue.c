/* A panting dog's tongue is followed down from its nose, row by row, for as long as it is pink. */
#include "figure.h"

/* In the distance between the eyes: how many steps that is; how far below the nose a tongue begins
 * and ends at most; its widths; and its area. */
#define STEPS 32
#define LOWEST_ROOT 1.0f
#define LONGEST 2.2f
#define NARROWEST 0.12f
#define WIDEST 1.0f
#define SMALLEST 0.06f
/* An a* and an L*. */
#define PALEST 10.0f
#define DARKEST 22

static gboolean
is_pink (const InkFigure *figure, InkVec at)
{
  InkColor lab = figure->colors[ink_grid_index (&figure->edges, ink_times (at, 0.5f))];

  return lab[1] > MAX (PALEST, 1.1f * lab[2] + 3) && lab[2] > -lab[1] && lab[0] > DARKEST
         && (!figure->body.at || ink_grid_sample (&figure->body, at) > 0.5f);
}

/* The middle of the pink in a row, in steps of `right` from `at`, and how many steps it is wide. */
static InkVec
scan_row (const InkFigure *figure, InkVec at, InkVec right)
{
  InkVec sum = { 0 };

  for (int k = -2 * STEPS / 3; k <= 2 * STEPS / 3; k++)
    if (is_pink (figure, ink_plus (at, ink_times (right, (float)k))))
      sum = ink_plus (sum, (InkVec){ (float)k, 1 });
  return (InkVec){ sum.x / MAX (sum.y, 1.0f), sum.y };
}

InkTongue
ink_figure_find_tongue (const InkFigure *figure, const InkAnimalFace *dog)
{
  InkVec right = ink_times (ink_minus (dog->eyes[1], dog->eyes[0]), 1.0f / STEPS),
         down = { -right.y, right.x },
         at = ink_plus (dog->nose, ink_times (ink_unit (down), 1.1f * dog->nose_radius));
  float area = 0, widest = 0;

  for (int row = 0; row < LONGEST * STEPS; row++, at = ink_plus (at, down))
    {
      InkVec pink = scan_row (figure, at, right);

      if (pink.y >= NARROWEST * STEPS)
        {
          at = ink_plus (at, ink_times (right, 0.3f * pink.x));
          area += pink.y;
          widest = MAX (widest, pink.y);
        }
      /* A red collar or scarf is wider, or goes on. */
      else if (area > SMALLEST * STEPS * STEPS)
        return (InkTongue){ at, widest < WIDEST * STEPS ? 0.44f * widest * ink_length (right) : 0 };
      else if (row > LOWEST_ROOT * STEPS)
        break;
      else
        area = widest = 0;
    }
  return (InkTongue){ 0 };
}
