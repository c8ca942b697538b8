/* Ink takes a frame from the photo. A colouring page needs the lenses closed. */
#include "face-pen.h"

#include "lenses.h"

/* Contrasts. A wrinkle can be a faint bridge and a bag a faint rim, so one of the two has to be
 * plain. */
#define HINT_OF_BRIDGE 0.07f
#define FAINTEST_BRIDGE 0.11f
#define PLAIN_BRIDGE 0.15f
#define FAINTEST_RIM 0.02f
#define PLAIN_RIM 0.1f
#define UNMISTAKABLE_RIM 0.2f
/* How far glasses reach. */
#define LENS 105
/* Against the skin. */
#define DARK_LENS 0.3f
#define TINTED_LENS 0.42f
#define DARK_UNDER_EYE 0.38f
/* In cells; and the contrast across it. */
#define STEP_WIDTH 2.5f
#define FAINTEST_STEP 0.07f

static InkVec
iris_of (const InkFacePen *self, int side)
{
  return ink_face_pen_outline (self, INK_FACE_IRIS + side).at[0];
}

static void
draw_frame (const InkFacePen *self, const InkFaceOutline rims[2])
{
  InkFaceOutline bridge = { .count = 3 };

  for (int side = 0; side < 2; side++)
    {
      InkFaceCurve rim = ink_face_curve_through (rims[side], 0, rims[side].count - 1);

      ink_face_pen_draw (self, &rim, 4.5f, 0, 10);
      bridge.at[side ? 2 : 0] = rims[side].at[rims[side].count - 3];
    }
  bridge.at[1] = ink_face_pen_lower (self, ink_lerp (bridge.at[0], bridge.at[2], 0.5f), -4);

  InkFaceCurve arch = ink_face_curve_through (bridge, 0, 2);
  ink_face_pen_draw (self, &arch, 4.5f, 0, 10);
}

/* The contrast of a line across the top of the nose, where skin has none. */
static float
find_bridge (const InkFacePen *self, const InkVec eyes[2])
{
  InkVec middle = ink_lerp (eyes[0], eyes[1], 0.5f),
         step = ink_times (self->down, MAX (7 * self->unit, 1.5f));
  float bridge = 0;

  for (int row = -12; row <= 12; row++)
    {
      float least = INFINITY;

      for (int column = -1; column <= 1; column++)
        {
          InkVec at =
              ink_plus (middle, ink_plus (ink_times (self->down, 3 * self->unit * (float)row),
                                          ink_times (self->right, 6 * self->unit * (float)column)));

          float line = ink_face_pen_shade_at (self, at),
                below = ink_face_pen_shade_at (self, ink_plus (at, step)) - line,
                above = ink_face_pen_shade_at (self, ink_minus (at, step)) - line;

          /* The end of a fringe is light only below. */
          least = MIN (least, MIN ((above + below) / 2, 2.5f * above));
        }
      bridge = MAX (bridge, least);
    }
  return bridge;
}

/* The shadow of a brow is as dark, but has no bridge, and ends above the cheek. */
gboolean
ink_face_may_wear_sunglasses (const InkFacePen *self)
{
  InkVec eyes[2] = { iris_of (self, 0), iris_of (self, 1) };
  float lightest = 0;

  for (int side = 0; side < 2; side++)
    {
      float shade = 0;

      for (int k = -2; k <= 2; k++)
        shade += ink_face_pen_shade_at (
                     self, ink_plus (ink_face_pen_lower (self, eyes[side], 36),
                                     ink_times (self->right, 14 * self->unit * (float)k)))
                 / 5;
      lightest = MAX (lightest, shade);
    }
  return lightest < DARK_UNDER_EYE || find_bridge (self, eyes) > FAINTEST_BRIDGE;
}

static gboolean
has_dark_lenses (const InkFacePen *self, float darkest_skin)
{
  for (int side = 0; side < 2; side++)
    {
      InkFaceOutline eye = ink_face_pen_outline (self, INK_FACE_EYE + side);

      if (!(ink_face_pen_mean_shade (self, &eye, 12 * self->unit) < darkest_skin))
        return FALSE;
    }
  return ink_face_may_wear_sunglasses (self);
}

/* In a small face, the folds of a smile are as plain as a rim. */
static gboolean
are_glasses (const InkFacePen *self, float bridge, float rim)
{
  if (bridge > FAINTEST_BRIDGE)
    return rim > (bridge > PLAIN_BRIDGE ? FAINTEST_RIM : PLAIN_RIM);
  return self->size > INK_DETAILED_FACE
         && rim > (bridge > HINT_OF_BRIDGE ? PLAIN_RIM : UNMISTAKABLE_RIM);
}

/* Lets ink take lines and spots from the photo around the eyes, where skin and hair have none. */
static void
expect_frame (const InkFacePen *self, const InkVec eyes[2])
{
  const InkGrid *framed = &self->artist->framed;

  for (int side = 0; side < 2; side++)
    INK_EACH_CELL_NEAR (i, at, (&(InkFaceOutline){ 1, { eyes[side] } }), LENS * self->unit, framed)
      if (ink_distance (at, eyes[side]) < MIN (LENS * self->unit, ink_distance (at, eyes[!side])))
        framed->at[i] = 1;
}

void
ink_face_draw_glasses (const InkFacePen *self)
{
  InkVec eyes[2] = { iris_of (self, 0), iris_of (self, 1) };
  InkFaceOutline rims[2];
  float bridge = find_bridge (self, eyes);

  if (!self->artist->settings->closed_only)
    {
      if (bridge > FAINTEST_BRIDGE || has_dark_lenses (self, TINTED_LENS))
        expect_frame (self, eyes);
    }
  /* In profile, the nose itself would pass for a bridge and a rim. */
  else if (!ink_face_hides_side (self->face, self->face->turn > 0)
           && are_glasses (self, bridge, ink_find_lenses (&self->artist->cues->valley, eyes, rims)))
    draw_frame (self, rims);
}

/* Each lens has a glint in place of the eye. */
gboolean
ink_face_draw_sunglasses (const InkFacePen *self)
{
  InkVec eyes[2] = { iris_of (self, 0), iris_of (self, 1) },
         slant = ink_times (ink_minus (self->right, self->down), 13 * self->unit);
  InkFaceOutline rims[2];

  if (!has_dark_lenses (self, DARK_LENS))
    return FALSE;

  /* Their rim is a step, and no line. */
  g_auto (InkGrid) steps = ink_grid_slope (self->artist->job, &self->artist->cues->light);
  INK_EACH_CELL (i, self->artist->job, &steps)
    steps.at[i] *= STEP_WIDTH;
  if (ink_job_stopped (self->artist->job)
      || !(ink_find_lenses (&steps, eyes, rims) > FAINTEST_STEP))
    return FALSE;
  for (int side = 0; side < 2; side++)
    {
      InkFaceCurve glint = { 2, { ink_minus (eyes[side], slant), ink_plus (eyes[side], slant) } };

      ink_face_pen_erase (self, &rims[side]);
      ink_face_pen_reserve (self, &rims[side], 10);
      ink_face_pen_draw (self, &glint, 3, 0, 0);
    }
  draw_frame (self, rims);
  return TRUE;
}
