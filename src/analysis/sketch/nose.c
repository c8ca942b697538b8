/* A nose is two wings, two nostrils and a tip; and its ridge, where that shows. Lengths are the
 * face's 400ths. */
#include "face-pen.h"

/* Between these turns of the face, the far side of the nose is a line of its own. */
#define TURNED 0.2f
#define IN_PROFILE 0.95f
/* Of a wing's height. */
#define WING_BULGE 0.15f
#define WIDEST_NOSTRIL 7.5f
#define BEFORE_NOSE 55

/* Its shadow on the lip would be a small moustache. */
static void
clear_under_nose (const InkFacePen *self)
{
  InkFaceOutline shadow = ink_face_pen_outline (self, INK_FACE_NOSE_BASE);
  InkVec middle = shadow.at[shadow.count / 2];

  for (int k = 0; k < shadow.count; k++)
    shadow.at[k] = ink_face_pen_lower (self, ink_lerp (shadow.at[k], middle, 0.3f), 13);
  ink_face_pen_reserve (self, &shadow, 8);
}

/* The landmarks give it a corner. It is drawn as one round stroke. */
static void
draw_wing (const InkFacePen *self, int side)
{
  InkFaceOutline marks = ink_face_pen_outline (self, INK_FACE_NOSE_WING + side);
  InkVec top = ink_face_pen_lower (self, marks.at[0], -2),
         foot = ink_lerp (marks.at[3], marks.at[2], 0.15f),
         outwards =
             ink_times (self->right, (side ? 1 : -1) * WING_BULGE * ink_distance (top, foot)),
         belly = ink_plus (ink_lerp (marks.at[1], marks.at[2], 0.75f), ink_times (outwards, 2));
  InkFaceCurve wing = { .count = 3 * INK_STEPS_PER_LANDMARK };

  for (int i = 0; i < wing.count; i++)
    {
      float along = (float)i / (float)(wing.count - 1);

      wing.at[i] = ink_lerp (ink_lerp (top, belly, along), ink_lerp (belly, foot, along), along);
    }
  ink_face_pen_settle (self, &wing, 5, FALSE, NULL);
  ink_face_pen_draw (self, &wing, 2.7f, 0.7f, 5);
  ink_face_pen_spare (self, &wing, 6);
}

/* As wide as it is dark. Returns its inner end. */
static InkVec
draw_nostril (const InkFacePen *self, int side)
{
  InkFaceOutline marks = ink_face_pen_outline (self, INK_FACE_NOSTRIL + side);
  InkVec outer = ink_lerp (marks.at[0], marks.at[1], 0.6f), inner = marks.at[marks.count - 1],
         half = ink_times (ink_minus (inner, outer), 0.42f), usual = ink_lerp (outer, inner, 0.5f),
         middle = usual;
  float darkest = INFINITY;

  for (int y = -4; y <= 3; y++)
    for (int x = -2; x <= 2; x++)
      {
        InkVec at = ink_face_pen_lower (
            self, ink_plus (usual, ink_times (self->right, 2 * self->unit * (float)x)),
            2 * (float)y);
        float shade = 0.004f * (float)(x * x + y * y);

        for (int k = -1; k <= 1; k++)
          shade +=
              ink_face_pen_shade_at (self, ink_plus (at, ink_times (half, 0.4f * (float)k))) / 3;
        middle = shade < darkest ? at : middle;
        darkest = MIN (darkest, shade);
      }

  InkFaceOutline arch = { 3,
                          { ink_face_pen_lower (self, ink_minus (middle, half), 1.5f),
                            ink_face_pen_lower (self, middle, -0.7f),
                            ink_face_pen_lower (self, ink_plus (middle, half), 1.5f) } };
  InkFaceCurve nostril = ink_face_curve_through (arch, 0, 2);
  float width = 3 + (WIDEST_NOSTRIL - 3) * ink_ramp (darkest, 0.55f, 0.12f);

  ink_face_pen_draw (self, &nostril, self->artist->settings->closed_only ? 0.8f * width : width,
                     0.75f, 7);
  ink_face_pen_spare (self, &nostril, 8);
  return arch.at[2];
}

static void
draw_tip (const InkFacePen *self, const InkVec ends[2])
{
  InkFaceOutline base = ink_face_pen_outline (self, INK_FACE_NOSE_BASE);
  InkVec between = ink_lerp (ends[0], ends[1], 0.5f);
  float drop = ink_dot (ink_minus (base.at[base.count / 2], between), self->down) / self->unit;
  InkFaceOutline marks = {
    3, { ends[0], ink_face_pen_lower (self, between, CLAMP (drop, 2.0f, 4.5f)), ends[1] }
  };
  InkFaceCurve tip = ink_face_curve_through (marks, 0, 2);

  ink_face_pen_draw (self, &tip, 2, 0.7f, 6);
  ink_face_pen_spare (self, &tip, 8);
}

static void
draw_ridge (const InkFacePen *self)
{
  float turn = self->face->turn;

  if (fabsf (turn) > TURNED && fabsf (turn) < IN_PROFILE)
    {
      InkFaceCurve flank = ink_face_pen_curve (self, INK_FACE_NOSE_FLANK + (turn > 0), 0);

      flank.count -= INK_STEPS_PER_LANDMARK * (fabsf (turn) > 2.5f * TURNED ? 1 : 2);
      ink_face_pen_settle (self, &flank, 6, TRUE, NULL);
      ink_face_pen_draw (self, &flank, 2.2f, 0.7f, 8);
    }
}

/* Before a neighbour or an arm, no outline of the subject shows it. */
static void
draw_profile (const InkFacePen *self)
{
  int side = self->face->turn > 0;
  InkFaceOutline marks = ink_face_pen_outline (self, INK_FACE_NOSE_FLANK + side),
                 tip = ink_face_pen_outline (self, INK_FACE_NOSE_TIP);
  InkVec before =
      ink_plus (tip.at[0], ink_times (self->right, (side ? 1 : -1) * BEFORE_NOSE * self->unit));

  if (ink_grid_sample (&self->artist->figure->body, before) < 0.5f)
    return;
  for (int k = 2; k < tip.count; k++)
    marks.at[marks.count++] = tip.at[k];

  InkFaceCurve profile = ink_face_curve_along (marks, 0);
  ink_face_pen_settle (self, &profile, 20, TRUE, NULL);
  ink_face_pen_draw (self, &profile, 4, 0.5f, 14);
  ink_face_pen_spare (self, &profile, 0);
}

void
ink_face_draw_nose (const InkFacePen *self, InkBeard beard)
{
  InkVec ends[2];
  int sides = 0;

  for (int side = 0; side < 2; side++)
    if (!ink_face_hides_side (self->face, side))
      {
        draw_wing (self, side);
        ends[sides++] = draw_nostril (self, side);
      }
  if (sides == 2)
    draw_tip (self, ends);
  if (self->size > INK_DETAILED_FACE || self->artist->settings->closed_only)
    draw_ridge (self);
  if (fabsf (self->face->turn) >= IN_PROFILE && !self->artist->settings->closed_only)
    draw_profile (self);
  if (!beard)
    clear_under_nose (self);
}
