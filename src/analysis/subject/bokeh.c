/* The network often takes a blurred crowd for part of a portrait. Out of focus, an edge is no
 * steeper from near than from far. */
#include "settle.h"

#include "grid-specks.h"

/* The ratios of those two slopes at which an edge counts as blurred, and as sharp. */
#define BLURRED 1.4f
#define SHARP 2.0f
/* Slopes. A blurred edge counts from the first, and a sharp one from the second, or noise would. */
#define FAINTEST_BLUR 0.004f
#define FAINTEST_EDGE 0.01f
#define HINDRANCE 6000
/* In the long side: how far an edge speaks for its surroundings, and the neck of an island. */
#define REACH 0.04f
#define NECK 0.02f
/* The share of a blurred part that the network has to be unsure of. A soft shoulder has less. */
#define WAVERING 0.2f
/* The mean vote that a blurred side needs, and how much more than the other's. */
#define BLURRED_SIDE 0.3f
#define BLURRIER 0.5f

typedef struct
{
  /* From -1 for sharp to 1 for blurred, times how much of an edge there is; and the latter. */
  InkGrid votes, weights;
  InkGrid hindrance;
} Focus;

static void
focus_clear (Focus *self)
{
  ink_grid_clear (&self->votes);
  ink_grid_clear (&self->weights);
  ink_grid_clear (&self->hindrance);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Focus, focus_clear)

static InkGrid
steepest_slope (InkJob *job, const InkGrid *light, float sigma)
{
  g_auto (InkGrid) calm = ink_grid_blur (job, light, sigma), slope = ink_grid_slope (job, &calm);

  return ink_grid_dilate (job, &slope, 3);
}

static Focus
find_focus (InkJob *job, const InkColor *colors, const InkGrid *like)
{
  g_auto (InkGrid) light = ink_grid_like (job, like);

  INK_EACH_CELL (i, job, &light)
    light.at[i] =
        sqrtf (CLAMP ((colors[i][0] + colors[i][1] + colors[i][2]) / 3, 0.0f, 1.0f) + 0.02f);

  g_auto (InkGrid) near = steepest_slope (job, &light, 0.8f), far = steepest_slope (job, &light, 3);
  Focus focus = { ink_grid_like (job, like), ink_grid_like (job, like), ink_grid_like (job, like) };
  INK_EACH_CELL (i, job, like)
    {
      float is_sharp = ink_ramp (near.at[i] / (far.at[i] + 0.001f), BLURRED, SHARP),
            blurred = (1 - is_sharp) * ink_ramp (near.at[i], FAINTEST_BLUR, 3 * FAINTEST_BLUR),
            sharp = is_sharp * ink_ramp (near.at[i], FAINTEST_EDGE, 2 * FAINTEST_EDGE);

      focus.votes.at[i] = blurred - sharp;
      focus.weights.at[i] = blurred + sharp;
      focus.hindrance.at[i] = HINDRANCE * is_sharp * MAX (near.at[i] - 0.007f, 0.0f);
    }
  return focus;
}

/* Whether one of the background and the subject is blurred, and the other is sharper. */
static gboolean
is_only_blurred (InkJob *job, const Focus *focus, const InkGrid *mask, gboolean subject)
{
  float votes[2] = { 0 }, weights[2] = { 1, 1 };

  INK_EACH_CELL (i, job, mask)
    if (mask->at[i] > INK_CERTAIN || mask->at[i] < 0.5f)
      {
        votes[mask->at[i] > 0.5f] += focus->votes.at[i];
        weights[mask->at[i] > 0.5f] += focus->weights.at[i];
      }
  return votes[subject] / weights[subject]
         > MAX (votes[!subject] / weights[!subject] + BLURRIER, BLURRED_SIDE);
}

/* Above 0 on what is certain, but for what is blurred and lies among doubts or on an island. */
static InkGrid
find_mainland (InkJob *job, const Focus *focus, const InkGrid *mask, float side)
{
  g_auto (InkGrid) core = ink_grid_like (job, mask);
  float area = 0;

  INK_EACH_CELL (i, job, &core)
    core.at[i] = mask->at[i] > INK_CERTAIN ? WAVERING : mask->at[i] > 0.1f ? WAVERING - 1 : 0;
  ink_grid_level (job, &core, &focus->hindrance, REACH * side);
  INK_EACH_CELL (i, job, &core)
    core.at[i] = mask->at[i] > INK_CERTAIN && (focus->votes.at[i] < 0.2f || core.at[i] > 0);

  g_auto (InkGrid) inner = ink_grid_erode (job, &core, (int)(NECK * side));
  INK_EACH_CELL (i, job, &inner)
    area += inner.at[i];
  ink_grid_drop_specks (job, &inner, area / 4, 0, NULL);
  return ink_grid_dilate (job, &inner, (int)(NECK * side) + 3);
}

static void
drop_blurred (InkJob *job, const Focus *focus, const InkGrid *mask)
{
  float side = (float)MAX (mask->width, mask->height);

  ink_grid_level (job, &focus->votes, &focus->hindrance, REACH * side);
  ink_grid_level (job, &focus->weights, &focus->hindrance, REACH * side);
  INK_EACH_CELL (i, job, mask)
    focus->votes.at[i] /= focus->weights.at[i] + 0.03f;

  g_auto (InkGrid) mainland = find_mainland (job, focus, mask, side);
  INK_EACH_CELL (i, job, mask)
    mainland.at[i] =
        mask->at[i] * (mainland.at[i] > 0 ? 1 : ink_ramp (focus->votes.at[i], 0.3f, 0.05f));
  ink_mask_cut (job, mask, &mainland);
}

void
ink_mask_drop_bokeh (InkJob *job, const InkReduced *picture, const InkGrid *mask)
{
  g_auto (Focus) focus = find_focus (job, (const InkColor *)picture->pixels, mask);

  if (is_only_blurred (job, &focus, mask, FALSE))
    drop_blurred (job, &focus, mask);
}

gboolean
ink_mask_is_bokeh (InkJob *job, const InkReduced *picture, const InkGrid *mask)
{
  g_auto (Focus) focus = find_focus (job, (const InkColor *)picture->pixels, mask);

  return is_only_blurred (job, &focus, mask, TRUE);
}
