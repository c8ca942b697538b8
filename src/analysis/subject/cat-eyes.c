/* A drawing of a cat's face is slid over close-ups of many sizes: two almonds with a pale or yellow
 * iris under a dark lid, and a wedge of a nose on a cleft lip. */
#include "cat-eyes.h"

#include "portable.h"

/* Lengths are cells of a close-up, in which the eyes are so far apart. */
#define APART 18.0f
#define NOSE_DEPTH 12.6f
#define LARGEST_VIEW 448
#define SCALES 11
#define SCALES_PER_OCTAVE 3.5f
#define MARGIN 6
#define TILTS 5
#define TILT_STEP 0.2f
#define FAINTEST_EYE 0.3f
#define ANY_MARK 0.4f
#define FAINTEST_FACE 1.5f

/* A place on a line of the drawing, and the way that the line runs. */
typedef struct
{
  int x, y;
  InkVec way;
} Dash;

/* Each has its mirror image too. */
static const Dash almond[] = { { 4, 0, { 0, 1 } },          { 3, 2, { -0.58f, 0.81f } },
                               { 2, 3, { -0.9f, 0.43f } },  { 0, 3, { 1, 0 } },
                               { 3, -2, { 0.58f, 0.81f } }, { 2, -3, { 0.9f, 0.43f } },
                               { 0, -3, { 1, 0 } } },
                  wedge[] = { { 2, -2, { -0.62f, 0.78f } }, { 1, 0, { -0.62f, 0.78f } },
                              { 1, -3, { 1, 0 } },          { 0, 2, { 0, 1 } },
                              { 1, 4, { 0.94f, 0.34f } },   { 3, 5, { 0.94f, 0.34f } } };

typedef struct
{
  const InkSitter *sitter;
  InkGlance place;
  InkEyePair best[SCALES];
} Search;

static float
follow (const InkSlopes *directions, gsize cell, const Dash *dashes, int count)
{
  float sum = 0;

  for (const Dash *dash = dashes; dash < dashes + count; dash++)
    {
      gsize row = cell + (gssize)dash->y * directions->cos2.width;

      sum += (dash->way.y * dash->way.y - dash->way.x * dash->way.x)
                 * (directions->cos2.at[row + dash->x] + directions->cos2.at[row - dash->x])
             - 2 * dash->way.x * dash->way.y
                   * (directions->sin2.at[row + dash->x] - directions->sin2.at[row - dash->x]);
    }
  return sum / (float)(2 * count);
}

/* How much lighter the iris is than the lid above it, and than the pupil. */
static float
paleness_at (const InkGrid *grey, gsize cell)
{
  const float *at = grey->at + cell;
  gssize down = grey->width;
  float iris = (at[-2] + at[2] + at[2 * down - 1] + at[2 * down + 1]) / 4,
        lid = (at[-2 * down - 3] + at[-2 * down + 3] + at[-3 * down - 1] + at[-3 * down + 1]) / 4;

  return iris - MAX (lid, MIN (*at, at[-down]) - 0.05f);
}

static void
judge_parts (InkJob *job, const InkCloseUp *view, const InkGrid *eyes, const InkGrid *noses)
{
  g_auto (InkSlopes) slopes = ink_close_up_slopes (job, view, 0.6f);
  g_auto (InkGrid) around = ink_grid_blur (job, &slopes.slope, 6.5f),
                   near = ink_grid_blur (job, &slopes.slope, 2.5f),
                   grey = ink_grid_blur (job, &view->grey, 0.6f), blue = ink_grid_like (job, &grey),
                   green = ink_grid_like (job, &grey);

  INK_EACH_CELL (i, job, &grey)
    {
      slopes.cos2.at[i] /= slopes.slope.at[i] + around.at[i] + 0.03f;
      slopes.sin2.at[i] /= slopes.slope.at[i] + around.at[i] + 0.03f;
      blue.at[i] = view->light[2].at[i] - (view->light[0].at[i] + 2 * view->light[1].at[i]) / 3;
      green.at[i] = 3 * view->light[1].at[i] - 2 * view->light[0].at[i];
    }

  g_auto (InkGrid) yellow = ink_find_hollows (job, &blue, 1.7f, 4.5f),
                   pink = ink_find_hollows (job, &green, 1.6f, 5);
  for (int y = MARGIN; y < grey.height - MARGIN && !ink_job_stopped (job); y++)
    for (gsize i = (gsize)y * grey.width + MARGIN, end = i + grey.width - (gsize)2 * MARGIN;
         i < end; i++)
      if (view->body.at[i] > 0.5f)
        {
          float paleness = paleness_at (&grey, i);

          eyes->at[i] = follow (&slopes, i, almond, G_N_ELEMENTS (almond))
                        + CLAMP (2.5f * yellow.at[i], -0.15f, 0.3f)
                        + 0.6f * CLAMP (paleness, -0.3f, 0.3f)
                        + CLAMP (3 * (near.at[i] - around.at[i]), -0.1f, 0.2f);
          noses->at[i] = follow (&slopes, i, wedge, G_N_ELEMENTS (wedge))
                         + 0.6f * CLAMP (pink.at[i - grey.width], -0.2f, 0.4f);
        }
}

static void
search_scale (Search *self, int scale)
{
  InkJob *job = self->sitter->job;
  g_auto (InkCloseUp) view =
      ink_close_up_new (self->sitter, self->place,
                        (int)(LARGEST_VIEW * ink_exp2 (-(float)scale / SCALES_PER_OCTAVE)));
  g_auto (InkGrid) eyes = ink_grid_like (job, &view.grey), noses = ink_grid_like (job, &view.grey);

  judge_parts (job, &view, &eyes, &noses);

  /* No face is quite like the drawing. */
  g_auto (InkGrid) near_eye = ink_grid_dilate (job, &eyes, 1),
                   near_nose = ink_grid_dilate (job, &noses, 2);
  INK_EACH_CELL (i, job, &near_eye)
    for (int k = 0; k < TILTS && near_eye.at[i] > FAINTEST_EYE; k++)
      {
        float tilt = TILT_STEP * ((float)k - (TILTS - 1) / 2.0f);
        InkVec right = ink_unit ((InkVec){ 1, tilt }), one = ink_grid_middle (&eyes, i),
               other = ink_plus (one, ink_times (right, APART)),
               nose = ink_plus (ink_lerp (one, other, 0.5f),
                                ink_times ((InkVec){ -right.y, right.x }, NOSE_DEPTH));
        float fellow = near_eye.at[ink_grid_index (&eyes, other)],
              merit = 1.2f * MIN (near_eye.at[i], fellow) + 0.5f * MAX (near_eye.at[i], fellow)
                      + 0.9f * near_nose.at[ink_grid_index (&eyes, nose)] - 0.4f * tilt * tilt;

        /* Letters and windows come in rows. */
        merit -= MAX (MAX (near_eye.at[ink_grid_index (&eyes, ink_lerp (one, other, -1))],
                           near_eye.at[ink_grid_index (&eyes, ink_lerp (one, other, 2))])
                          - ANY_MARK,
                      0.0f);
        /* A face has a forehead, unlike marks along the animal's back or the picture's edge. */
        if (merit <= MAX (self->best[scale].merit, FAINTEST_FACE) - 0.4f
            || ink_grid_sample (&view.body, ink_minus (ink_plus (one, other), nose)) < 0.5f)
          continue;
        merit +=
            0.4f
            * ink_mirror_match (view.light, ink_lerp (one, other, 0.5f), ink_times (right, APART),
                                (InkVec){ 0, -0.4f }, (InkVec){ 0.8f, 1 });
        if (merit > MAX (self->best[scale].merit, FAINTEST_FACE))
          self->best[scale] = (InkEyePair){
            { ink_close_up_place (&view, one), ink_close_up_place (&view, other) }, merit, TRUE
          };
      }
}

static InkGlance
around_body (const InkSitter *sitter)
{
  InkRect box = ink_grid_extent (sitter->job, sitter->body).box;

  return ink_glance_square (ink_box_middle (box), (float)MAX (MAX (box.width, box.height), 1),
                            (InkVec){ 1, 0 });
}

int
ink_find_cats_eyes (const InkSitter *sitter, InkEyePair pairs[INK_CAT_PAIRS])
{
  int count = 0;
  Search self = { sitter, .place = around_body (sitter) };

  for (int scale = 0; scale < SCALES; scale++)
    search_scale (&self, scale);
  for (int k = 0; k < INK_CAT_PAIRS; k++)
    {
      InkEyePair *best = self.best;

      for (int scale = 1; scale < SCALES; scale++)
        best = self.best[scale].merit > best->merit ? self.best + scale : best;
      if (best->merit == 0)
        break;
      pairs[count++] = *best;
      best->merit = 0;
    }
  return count;
}
