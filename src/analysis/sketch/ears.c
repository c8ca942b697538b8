/* The landmarks end before the ears. An ear is a patch of that shape beside the face, which is at
 * least as rosy as the cheeks, while what lies around it is not. Where hues do not tell, it is
 * one that is as light. */
#include "figure.h"

#include "lab.h"

/* In cells: a smaller face has no room for them. */
#define SMALLEST_FACE 45
/* Beyond this turn, the far ear is behind the head. */
#define HIDING_TURN 0.3f
/* In the face's size. */
#define EAR_HEIGHT 0.31f
#define NARROWEST 0.08f
#define WIDTH_STEP 0.015f
#define WIDTH_STEPS 12
#define SURROUNDINGS 0.045f
/* In the ear's height. */
#define SHIFT_STEP 0.07f
#define SHIFT_STEPS 4
/* Merits: by colour; by tone, in a grey photo; and by tone against the colour's verdict. */
#define FAINTEST_EAR 0.36f
#define FAINTEST_GREY_EAR 0.42f
#define PLAIN_EAR 0.65f
/* The a* of skin in a photo without colour. */
#define GREY_SKIN 3

/* The rim, as places on the ear. */
static const InkVec rim[] = { { 0, 0.2f },      { 0.22f, 0.04f }, { 0.58f, 0 },
                              { 0.92f, 0.12f }, { 1, 0.36f },     { 0.84f, 0.62f },
                              { 0.56f, 0.84f }, { 0.3f, 0.99f },  { 0, 0.95f } };

InkFaceOutline
ink_ear_outline (const InkEar *ear, float factor)
{
  InkFaceOutline outline = { .count = G_N_ELEMENTS (rim) };

  for (int k = 0; k < outline.count; k++)
    outline.at[k] = ink_times (ink_ear_point (ear, rim[k]), factor);
  return outline;
}

/* Brown and blond hair are yellower than skin, and an ear is redder. */
static float
rosiness_of (InkColor lab, InkColor skin)
{
  float red = ink_lab_tint (lab).x / ink_lab_tint (skin).x,
        yellowing = ink_cross (ink_unit ((InkVec){ skin[1], skin[2] }),
                               ink_unit ((InkVec){ lab[1], lab[2] }));

  return ink_ramp (red, 0.45f, 0.85f) * ink_ramp (yellowing, 0.28f, 0.08f)
         * ink_ramp (yellowing, -0.75f, -0.5f);
}

/* `by_tone` does without the hue. */
static float
likeness_at (const InkFigure *figure, InkColor skin, gboolean by_tone, InkVec at)
{
  InkColor lab = figure->colors[ink_grid_index (&figure->edges, ink_times (at, 0.5f))];

  if (at.x < 0 || at.y < 0 || at.x > (float)figure->body.width || at.y > (float)figure->body.height)
    return 0;
  return ink_ramp (ink_grid_sample (&figure->body, at), 0.1f, 0.5f)
         * (by_tone ? ink_ramp (lab[0] / skin[0], 0.3f, 0.65f)
                    : rosiness_of (lab, skin) * ink_ramp (lab[0] / skin[0], 0.22f, 0.5f));
}

static float
merit_of (const InkFigure *figure, InkColor skin, gboolean by_tone, const InkEar *ear, float size)
{
  const InkVec middle = { 0.15f, 0.48f };
  InkFaceOutline outline = ink_ear_outline (ear, 1);
  float sum = 0;

  for (int k = 1; k + 1 < outline.count; k++)
    {
      InkVec along = ink_unit (ink_minus (outline.at[k + 1], outline.at[k - 1])),
             away = ink_times ((InkVec){ along.y, -along.x },
                               ink_cross (ear->out, ink_minus (ear->lobe, ear->top)) > 0 ? 1 : -1);

      for (int step = 1; step <= 3; step++)
        sum += likeness_at (figure, skin, by_tone,
                            ink_ear_point (ear, ink_lerp (rim[k], middle, 0.17f * (float)step)))
               - likeness_at (figure, skin, by_tone,
                              ink_plus (outline.at[k],
                                        ink_times (away, SURROUNDINGS * size * (float)step / 3)));
    }
  return sum / (3 * (float)(outline.count - 2));
}

static InkEar
find_ear (const InkFigure *figure, const InkFace *face, int side, float scale, gboolean by_tone,
          float most)
{
  InkFaceOutline root = ink_face_outline (face, INK_FACE_SIDE + side, 1 / scale);
  InkColor skin = ink_lab_from_rgb (face->skin);
  float size = face->size / scale, turn = CLAMP (ink_face_turn_to (face, side), -1.0f, 1.0f);
  InkVec way = ink_unit (ink_minus (root.at[3], root.at[0])),
         middle = ink_lerp (root.at[0], root.at[3], 0.45f),
         outwards = ink_times ((InkVec){ way.y, -way.x }, side ? 1 : -1),
         height = ink_times (way, EAR_HEIGHT * size);
  InkEar best = { 0 };

  if (size < SMALLEST_FACE || turn > HIDING_TURN)
    return best;
  for (int shift = -SHIFT_STEPS; shift <= SHIFT_STEPS; shift++)
    for (int step = 0;
         step < WIDTH_STEPS && NARROWEST + WIDTH_STEP * (float)step < 0.17f - 0.15f * turn; step++)
      {
        InkVec top = ink_plus (middle, ink_times (height, SHIFT_STEP * (float)shift - 0.5f));
        InkEar ear = { top, ink_plus (top, height),
                       ink_times (outwards, size * (NARROWEST + WIDTH_STEP * (float)step)) };
        float merit =
            merit_of (figure, skin, by_tone, &ear, size) - 0.004f * (float)(shift * shift);

        best = merit > most ? ear : best;
        most = MAX (most, merit);
      }
  return best;
}

void
ink_figure_find_ears (InkJob *job, InkFigure *figure, const InkFaces *faces, float scale)
{
  for (gsize k = 0; k < 2 * faces->list.count && !ink_job_stopped (job); k++)
    {
      const InkFace *face = &faces->list.at[k / 2];
      int side = (int)(k % 2);
      gboolean is_rosy = ink_lab_from_rgb (face->skin)[1] >= GREY_SKIN;
      InkEar ear =
          is_rosy ? find_ear (figure, face, side, scale, FALSE, FAINTEST_EAR) : (InkEar){ 0 };

      /* The backdrop's light can tint an ear. */
      figure->ears[k / 2][side] =
          ink_ear_shows (&ear)
              ? ear
              : find_ear (figure, face, side, scale, TRUE, is_rosy ? PLAIN_EAR : FAINTEST_GREY_EAR);
    }
}
