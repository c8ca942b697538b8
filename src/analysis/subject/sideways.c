#include "sideways.h"

#include "animal-face.h"
#include "looks.h"
#include "settle.h"

/* The most that a look counts against the mask. For that, it needs the second share of the
 * subject, and the second doubt. */
#define FOR_SIDE 1.2f
#define MISSES_SUBJECT 0.4f
#define SHOWS_SUBJECT 0.7f
#define VAGUE_SIDE 1.6f
#define CLEAR_SIDE 0.5f
/* The two have to count so much, to take anything away. Between these values, they have missed a
 * place. */
#define CREDIBLE 0.35f
#define SEEN 0.7f
#define MISSED 0.35f
/* The chance that is left to it, before the colours have their say. */
#define DISPUTED 0.4f
/* Of the height. Above it, what they miss is an ear or a head. */
#define HIGHEST_FLOOR 0.35f
#define USUAL_FLOOR 0.55f
/* Of the width. */
#define BESIDE_FOOTING 0.1f
/* Now a body runs on to the picture's side. So an addition has to be seen with a margin too, which
 * is a share of the width. */
#define MARGIN 0.05f
/* Against the subject. A smaller addition is mostly a shadow, and a smaller cut a leg. */
#define SMALLEST_BACK 0.1f
#define SMALLEST_FLOOR 0.09f

typedef struct
{
  InkGrid seen[2];
  /* Of each, and of both. */
  float weights[2], weight;
} Sides;

static void
sides_clear (Sides *self)
{
  ink_grid_clear (&self->seen[0]);
  ink_grid_clear (&self->seen[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sides, sides_clear)

static float
weigh (InkJob *job, const InkGrid *seen, const InkGrid *mask)
{
  float shared = 0, area = 1;

  INK_EACH_CELL (i, job, mask)
    if (mask->at[i] > 0.5f)
      {
        shared += seen->at[i];
        area++;
      }
  return FOR_SIDE * ink_ramp (shared / area, MISSES_SUBJECT, SHOWS_SUBJECT)
         * ink_ramp ((float)fmin (ink_mask_doubt (job, seen), VAGUE_SIDE), VAGUE_SIDE, CLEAR_SIDE);
}

static Sides
look_from_sides (InkJob *job, const InkPyramid *pyramid, int margin, const InkGrid *mask)
{
  Sides self;

  for (int side = 0; side < 2; side++)
    {
      self.seen[side] = ink_grid_like (job, mask);
      ink_look_from_side (job, pyramid, side, margin, &self.seen[side]);
      self.weights[side] = weigh (job, &self.seen[side], mask);
    }
  self.weight = self.weights[0] + self.weights[1];
  return self;
}

static float
seen_at (const Sides *self, gsize i)
{
  return (self->weights[0] * self->seen[0].at[i] + self->weights[1] * self->seen[1].at[i])
         / fmaxf (self->weight, 1e-6f);
}

/* Between them and the mask. */
static float
mean_at (const Sides *self, const InkGrid *mask, gsize i)
{
  return (mask->at[i] + self->weight * seen_at (self, i)) / (1 + self->weight);
}

/* Against the mask's area. */
static float
change_of (InkJob *job, const InkGrid *changed, const InkGrid *mask)
{
  return fabsf (ink_grid_extent (job, changed).area / (ink_grid_extent (job, mask).area + 1) - 1);
}

/* Returns whether it was enough of a change. */
static gboolean
adopt (InkJob *job, const InkGrid *changed, float least_change, const InkGrid *mask)
{
  if (change_of (job, changed, mask) <= least_change)
    return FALSE;
  INK_EACH_CELL (i, job, changed)
    mask->at[i] = changed->at[i];
  return TRUE;
}

static gboolean
add_back (InkJob *job, const InkPyramid *pyramid, const Sides *sides, const InkGrid *mask)
{
  g_auto (InkGrid) more = ink_grid_like (job, mask);

  INK_EACH_CELL (i, job, &more)
    more.at[i] = fmaxf (mask->at[i], mean_at (sides, mask, i));
  if (change_of (job, &more, mask) <= SMALLEST_BACK)
    return FALSE;

  g_auto (Sides) framed = look_from_sides (job, pyramid, (int)(MARGIN * (float)mask->width), mask);
  INK_EACH_CELL (i, job, &more)
    more.at[i] = CLAMP (mean_at (&framed, mask, i), mask->at[i], more.at[i]);
  return adopt (job, &more, SMALLEST_BACK, mask);
}

/* Above 0 where the mask runs on to the foot of the picture, or beside such a place. */
static InkGrid
find_footing (InkJob *job, const InkGrid *mask)
{
  g_auto (InkGrid) footing = ink_grid_like (job, mask);

  for (int y = footing.height - 1; y >= 0; y--)
    INK_EACH_CELL_OF_ROW (i, &footing, y)
      footing.at[i] =
          mask->at[i] > 0.5f && (y + 1 == footing.height || footing.at[i + footing.width] > 0);
  return ink_grid_dilate (job, &footing, (int)(BESIDE_FOOTING * (float)mask->width));
}

/* A chest or a leg that they have missed has the coat's colours, and no edge parts it from that. */
static gboolean
drop_floor (InkJob *job, const InkReduced *picture, const Sides *sides, const InkGrid *mask)
{
  g_auto (InkGrid) dispute = find_footing (job, mask), less = ink_grid_like (job, mask);

  INK_EACH_CELL (i, job, &less)
    {
      float level = ink_grid_middle (mask, i).y / (float)mask->height;

      dispute.at[i] *= ink_ramp (seen_at (sides, i), SEEN, MISSED)
                       * ink_ramp (level, HIGHEST_FLOOR, USUAL_FLOOR);
      less.at[i] = mask->at[i] - dispute.at[i] * fmaxf (mask->at[i] - DISPUTED, 0);
    }
  if (change_of (job, &less, mask) <= SMALLEST_FLOOR)
    return FALSE;

  g_auto (InkGrid) settled = ink_mask_settle (job, picture, &less);
  INK_EACH_CELL (i, job, &settled)
    less.at[i] = mask->at[i] - dispute.at[i] * fmaxf (mask->at[i] - settled.at[i], 0);
  return adopt (job, &less, SMALLEST_FLOOR, mask);
}

void
ink_mask_correct_sideways (InkJob *job, const InkPyramid *pyramid, InkSureness sureness,
                           const InkGrid *mask)
{
  const InkReduced *picture = pyramid->levels[0];
  g_auto (Sides) sides = look_from_sides (job, pyramid, 0, mask);
  g_auto (InkGrid) corrected = ink_grid_copy (job, mask);
  gboolean has_changed = sides.weight > CREDIBLE && drop_floor (job, picture, &sides, &corrected);

  if (sureness < INK_SUBJECT_SURE)
    has_changed |= add_back (job, pyramid, &sides, &corrected);
  /* A likely subject may be a person seen from behind, whose trousers would go. */
  if (has_changed
      && (sureness < INK_SUBJECT_LIKELY
          || ink_find_animal_faces (job, &picture->source, (InkPetClues){ .body = corrected })
                 .count))
    adopt (job, &corrected, -1, mask);
}
