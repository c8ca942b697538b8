#include "arcs.h"

#define MAX_TERMS 5
/* In pixels: how far points may stray, at most and on the whole. A long arc allows for more, as a
 * lens bends straight lines. */
#define FARTHEST 1.0f
#define USUAL 0.27f
#define FARTHEST_PER_LENGTH 0.006f
#define USUAL_PER_LENGTH 0.0024f
/* Fewer points show no bend, and no second one. */
#define FEWEST_FOR_BEND 10
#define FEWEST_FOR_WAVE 45
#define STEEPEST_END 1.1f

/* The normal equations of a fit by least squares, with their right side last. */
typedef struct
{
  int terms;
  double sums[MAX_TERMS][MAX_TERMS + 1];
} Equations;

/* `row` has the terms' values, and then what they are to add up to. */
static void
add_equation (Equations *self, const double *row)
{
  for (int i = 0; i < self->terms; i++)
    for (int k = 0; k <= self->terms; k++)
      self->sums[i][k] += row[i] * row[k];
}

static gboolean
solve (Equations *self, float *factors)
{
  for (int i = 0; i < self->terms; i++)
    {
      if (self->sums[i][i] < 1e-9)
        return FALSE;
      for (int other = 0; other < self->terms; other++)
        for (int k = self->terms; k >= i && other != i; k--)
          self->sums[other][k] -= self->sums[i][k] * self->sums[other][i] / self->sums[i][i];
    }
  for (int i = 0; i < self->terms; i++)
    factors[i] = (float)(self->sums[i][self->terms] / self->sums[i][i]);
  return TRUE;
}

static InkVec
mean_of (const InkVec *point, int count)
{
  InkVec sum = { 0 };

  for (int i = 0; i < count; i++)
    sum = ink_plus (sum, ink_minus (point[i], point[0]));
  return ink_plus (point[0], ink_times (sum, 1 / (float)count));
}

static float
height_at (const InkArc *arc, float along)
{
  const float *term = arc->terms;

  return term[0] + along * (term[1] + along * (term[2] + along * term[3]));
}

InkVec
ink_arc_point (const InkArc *arc, float along)
{
  return ink_plus (ink_plus (arc->middle, ink_times (arc->way, along)),
                   ink_times ((InkVec){ -arc->way.y, arc->way.x }, height_at (arc, along)));
}

static InkVec
over_base (const InkArc *arc, InkVec at)
{
  InkVec away = ink_minus (at, arc->middle);

  return (InkVec){ ink_dot (arc->way, away), ink_cross (arc->way, away) };
}

static gboolean
passes_near (const InkArc *arc, const InkVec *point, int count)
{
  float length = arc->to - arc->from, squares = 0,
        usual = USUAL + USUAL_PER_LENGTH * length * (arc->is_straight ? 1 : 0.7f);

  for (int i = 0; i < count; i++)
    {
      InkVec place = over_base (arc, point[i]);
      float miss = place.y - height_at (arc, place.x);

      if (fabsf (miss) > FARTHEST + FARTHEST_PER_LENGTH * length)
        return FALSE;
      squares += miss * miss;
    }
  return squares < usual * usual * (float)count;
}

static gboolean
bend (InkArc *arc, const InkVec *point, int count, int terms)
{
  Equations equations = { .terms = terms };

  for (int i = 0; i < count; i++)
    {
      InkVec place = over_base (arc, point[i]);
      double x = place.x, row[] = { 1, x, x * x, x * x * x, 0 };

      row[terms] = place.y;
      add_equation (&equations, row);
    }
  arc->is_straight = FALSE;
  return solve (&equations, arc->terms)
         && fabsf (height_at (arc, arc->from + 1) - height_at (arc, arc->from)) < STEEPEST_END
         && fabsf (height_at (arc, arc->to - 1) - height_at (arc, arc->to)) < STEEPEST_END
         && passes_near (arc, point, count);
}

gboolean
ink_arc_fit (const InkVec *point, int count, InkArc *arc)
{
  InkVec middle = mean_of (point, count), spread = { 0 };

  for (int i = 0; i < count; i++)
    spread = ink_plus (spread, ink_double_angle (ink_minus (point[i], middle)));

  InkVec way = ink_half_angle (spread.x, spread.y);
  way = ink_times (way, copysignf (1, ink_dot (way, ink_minus (point[count - 1], point[0]))));
  *arc = (InkArc){ .middle = middle, .way = way, .is_straight = TRUE };
  for (int i = 0; i < count; i++)
    {
      arc->from = MIN (arc->from, over_base (arc, point[i]).x);
      arc->to = MAX (arc->to, over_base (arc, point[i]).x);
    }
  return arc->to - arc->from >= 1
         && (passes_near (arc, point, count)
             || (count >= FEWEST_FOR_BEND && bend (arc, point, count, 3))
             || (count >= FEWEST_FOR_WAVE && bend (arc, point, count, 4)));
}

/* As x² + y² = a (x² - y²) + 2 b x y + 2 c x + 2 d y + e, which is alike however it is turned. */
gboolean
ink_ellipse_fit (const InkVec *point, int count, InkEllipse *ellipse)
{
  InkVec middle = mean_of (point, count);
  Equations equations = { .terms = MAX_TERMS };
  float factor[MAX_TERMS];

  for (int i = 0; i < count; i++)
    {
      double x = point[i].x - middle.x, y = point[i].y - middle.y;

      add_equation (&equations,
                    (double[]){ x * x - y * y, 2 * x * y, 2 * x, 2 * y, 1, x * x + y * y });
    }
  if (!solve (&equations, factor))
    return FALSE;

  float a = factor[0], b = factor[1], c = factor[2], d = factor[3],
        stretch = ink_length ((InkVec){ a, b });
  if (stretch > 0.999f)
    return FALSE;

  InkVec centre = ink_times ((InkVec){ (1 + a) * c + b * d, b * c + (1 - a) * d },
                             1 / (1 - stretch * stretch)),
         way = ink_half_angle (a, b);
  float level = factor[4] + c * centre.x + d * centre.y;
  if (level <= 0)
    return FALSE;
  *ellipse =
      (InkEllipse){ ink_plus (middle, centre), ink_times (way, sqrtf (level / (1 - stretch))),
                    ink_times ((InkVec){ -way.y, way.x }, sqrtf (level / (1 + stretch))) };
  return TRUE;
}
