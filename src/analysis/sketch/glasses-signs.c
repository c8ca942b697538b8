#include "glasses-signs.h"

#include "quantile.h"

/* Contrasts. A frown can be a bridge and a bag a rim, so they have to bear each other out. */
#define HINT_OF_BRIDGE 0.07f
#define PLAIN_BRIDGE 0.3f
#define UNMISTAKABLE_BRIDGE 0.8f
#define FAINTEST_RIM 0.06f
#define PLAIN_RIM 0.12f
#define UNMISTAKABLE_RIM 0.2f
/* At its darkest. */
#define BOLD_RIM 0.3f
/* Against the skin. */
#define DARK_UNDER_EYE 0.38f
#define TINTED_LENS 0.42f
/* How much more an arm counts than a rim. */
#define FOR_ARM 2.5f
/* A turn of the face. */
#define HIDDEN_TEMPLE 0.3f

InkBridge
ink_face_find_bridge (const InkFacePen *self, const InkVec eyes[2])
{
  InkVec middle = ink_lerp (eyes[0], eyes[1], 0.5f),
         step = ink_times (self->down, MAX (7 * self->unit, 1.5f));
  InkBridge bridge = { 0, middle };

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
      if (least > bridge.contrast)
        bridge = (InkBridge){ least, ink_face_pen_lower (self, middle, 3 * (float)row) };
    }
  return bridge;
}

/* Of one that lies level. */
static float
depth_of_line (const InkFacePen *self, InkVec at)
{
  return fminf (ink_face_pen_shade_at (self, ink_face_pen_lower (self, at, 8)),
                ink_face_pen_shade_at (self, ink_face_pen_lower (self, at, -8)))
         - ink_face_pen_shade_at (self, at);
}

/* The contrast of a line from a lens out to the temple. Even rimless glasses have those. */
static float
find_arm (const InkFacePen *self, InkVec eye, int side)
{
  static const float slopes[] = { -0.3f, -0.15f, 0, 0.15f };
  InkVec temple = ink_face_pen_outline (self, INK_FACE_SIDE + side).at[0];
  float reach = ink_dot (ink_minus (temple, eye), self->right), arm = 0;

  /* On the far side there is only the brow and the face's own edge. */
  if (ink_face_turn_to (self->face, side) > HIDDEN_TEMPLE)
    return 0;
  for (int drop = -45; drop < 30; drop += 2)
    for (gsize n = 0; n < G_N_ELEMENTS (slopes); n++)
      {
        float depths[5];

        for (int k = 0; k < 5; k++)
          {
            float along = 0.08f * (float)(k - 2);
            InkVec at = ink_face_pen_lower (
                self, ink_plus (eye, ink_times (self->right, (0.79f + along) * reach)),
                (float)drop + slopes[n] * along * fabsf (reach) / self->unit);

            depths[k] = depth_of_line (self, at);
          }
        arm = fmaxf (arm, ink_quantile (depths, 5, 0.3));
      }
  return arm;
}

float
ink_face_shade_under_eyes (const InkFacePen *self, const InkVec eyes[2])
{
  InkFaceOutline cheeks = ink_face_pen_outline (self, INK_FACE_LOWER_CHEEKS);
  InkVec step = ink_times (ink_minus (eyes[1], eyes[0]), 0.1f);
  float shades[INK_MAX_PART_POINTS], product = 1;

  for (int side = 0; side < 2; side++)
    {
      for (int k = 0; k < 10; k++)
        shades[k] = ink_face_pen_shade_at (
            self, ink_plus (ink_face_pen_lower (self, eyes[side], k < 5 ? 28 : 40),
                            ink_times (step, (float)(k % 5 - 2))));
      product *= fmaxf (ink_quantile (shades, 10, 0.5), 0);
    }
  for (int k = 0; k < cheeks.count; k++)
    shades[k] = ink_face_pen_shade_at (self, cheeks.at[k]);
  return sqrtf (product) / ink_quantile (shades, cheeks.count, 0.5);
}

/* The shadow of a brow is as dark, but has no bridge, and ends above the cheek. */
gboolean
ink_face_may_wear_sunglasses (const InkFacePen *self)
{
  InkVec eyes[2] = { ink_face_pupil (self, 0), ink_face_pupil (self, 1) };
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
  return lightest < DARK_UNDER_EYE
         || ink_face_find_bridge (self, eyes).contrast > INK_FAINTEST_BRIDGE;
}

gboolean
ink_face_has_tinted_lenses (const InkFacePen *self)
{
  for (int side = 0; side < 2; side++)
    {
      InkFaceOutline eye = ink_face_pen_outline (self, INK_FACE_EYE + side);

      if (!(ink_face_pen_mean_shade (self, &eye, 12 * self->unit) < TINTED_LENS))
        return FALSE;
    }
  return ink_face_may_wear_sunglasses (self);
}

/* In a small face, the folds of a smile are as plain as a rim. */
gboolean
ink_face_wears_glasses (const InkFacePen *self, const InkVec eyes[2], float bridge, float rim)
{
  if (bridge > INK_FAINTEST_BRIDGE)
    return fmaxf (rim, FOR_ARM * fmaxf (find_arm (self, eyes[0], 0), find_arm (self, eyes[1], 1)))
           > FAINTEST_RIM
                 + (PLAIN_RIM - FAINTEST_RIM)
                       * ink_ramp (bridge, UNMISTAKABLE_BRIDGE, PLAIN_BRIDGE);
  return self->size > INK_DETAILED_FACE
         && rim > (bridge > HINT_OF_BRIDGE ? PLAIN_RIM : UNMISTAKABLE_RIM);
}

gboolean
ink_face_has_bold_rims (const InkFacePen *self, const InkVec eyes[2])
{
  float depths[10] = { 0 };

  for (int k = 0; k < 10; k++)
    for (int drop = 24; drop < INK_LENS_REACH; drop += 2)
      {
        int column = k / 2 - 2;
        InkVec at = ink_plus (ink_face_pen_lower (self, eyes[k % 2], (float)drop),
                              ink_times (self->right, 12 * self->unit * (float)column));

        depths[k] = fmaxf (depths[k], depth_of_line (self, at));
      }
  return ink_quantile (depths, 10, 0.3) > BOLD_RIM;
}
