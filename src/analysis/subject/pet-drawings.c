#include "pet-drawings.h"

/* Slopes of the colours' logs that are only noise, and hues that are half of plain. */
#define NOISE 0.02f
#define YELLOW 0.08f
#define PINK 0.05f
#define SAMPLES 5
/* What lies below the second level moves with the muzzle, and nothing above the first. */
#define CHEEK_LEVEL 2
#define MUZZLE_LEVEL 10
/* In cells: where a dog's muzzle is tried first, and the steps of all that settles. */
#define TURNED_MUZZLE 6
#define SHORT_MUZZLE 3
#define MUZZLE_STEP 1.6f
#define EYE_STEP 0.7f
#define ROUNDS 3

/* An arc through three places on the right half of a face, from between the eyes. The left half is
 * its mirror image. */
typedef struct
{
  InkVec from, by, to;
  /* What the mean of each sign along it adds to the log of the odds. */
  float weights[INK_SIGN_LINE + 1];
} Stroke;

typedef struct
{
  const Stroke *strokes;
  int count;
  float prior;
  /* Its level. */
  float nose;
  /* What a muzzle costs that is moved by a cell, sideways and downwards. It grows as the square. */
  InkVec stiffness;
} Drawing;

static const Stroke dogs_strokes[] = {
  /* Upper lid */
  { { 6, 1 }, { 9, -2.5f }, { 12, 1 }, { [INK_SIGN_LINE] = 4.1f } },
  /* Lower lid */
  { { 6, -0.5f },
    { 9, 2.4f },
    { 12, -0.5f },
    { [INK_SIGN_BLOT] = 4.3f,
      [INK_SIGN_YELLOW] = -2.5f,
      [INK_SIGN_PINK] = 1.6f,
      [INK_SIGN_LINE] = 5.3f } },
  /* Eye */
  { { 7, 0 }, { 9, 0 }, { 11, 0 }, { [INK_SIGN_EDGE] = 8.9f } },
  /* Brow */
  { { 4, -2 }, { 7, -5 }, { 13, -4 }, { [INK_SIGN_YELLOW] = 1.7f, [INK_SIGN_LINE] = 4.2f } },
  /* Under the eye */
  { { 5, 4 }, { 9, 5 }, { 13, 4 }, { [INK_SIGN_BLOT] = -2.5f, [INK_SIGN_LINE] = 2.4f } },
  /* Bridge of the nose */
  { { 3.5f, -1 }, { 4, 4 }, { 5, 8 }, { [INK_SIGN_LINE] = 3.9f } },
  /* Side of the muzzle */
  { { 5.5f, 6 }, { 7.5f, 12 }, { 8, 19 }, { [INK_SIGN_EDGE] = -6.6f, [INK_SIGN_LINE] = 8.6f } },
  /* Top of the nose */
  { { 0, 11.5f }, { 3.2f, 12.3f }, { 4.7f, 15.5f }, { [INK_SIGN_LINE] = 4.5f } },
  /* Nose */
  { { 1.5f, 13.5f },
    { 1.5f, 15.5f },
    { 1.5f, 17.5f },
    { [INK_SIGN_EDGE] = 3.4f, [INK_SIGN_BLOT] = 0.8f, [INK_SIGN_LINE] = -3.1f } },
  /* Around the nose */
  { { 0, 8.5f }, { 6, 11 }, { 7.5f, 18 }, { [INK_SIGN_LINE] = 4.9f } },
  /* Lip */
  { { 0, 23 }, { 5, 22.5f }, { 10, 19 }, { [INK_SIGN_EDGE] = 5.1f } },
  /* Cheek */
  { { 16, 0 }, { 15, 8 }, { 13, 16 }, { [INK_SIGN_DARK] = 2.5f, [INK_SIGN_LINE] = 6.3f } },
  /* Crown */
  { { 0, -16 }, { 8, -15 }, { 14, -12 }, { [INK_SIGN_LINE] = 5.3f } },
  /* Temple */
  { { 9, -10 }, { 14, -5 }, { 16, 0 }, { [INK_SIGN_LINE] = 5.7f } },
  /* Ear */
  { { 21, -8 }, { 24, 0 }, { 23, 8 }, { [INK_SIGN_EDGE] = 5.6f, [INK_SIGN_BLOT] = 1.9f } },
  /* Forehead */
  { { 1, -5 }, { 1.5f, -8.5f }, { 2, -12 }, { [INK_SIGN_DARK] = 3.3f, [INK_SIGN_BLOT] = -2.1f } },
  /* Cleft of the lip */
  { { 0, 19 }, { 0, 21 }, { 0, 23 }, { [INK_SIGN_LINE] = -2.3f } },
};

static const Stroke cats_strokes[] = {
  /* Upper lid */
  { { 5.5f, 1 }, { 8, -2.5f }, { 13, -2 }, { [INK_SIGN_DARK] = -2.7f, [INK_SIGN_LINE] = 9.4f } },
  /* Lower lid */
  { { 6, 2 }, { 10, 2.7f }, { 13, -1 }, { [INK_SIGN_LINE] = 10.3f } },
  /* Iris */
  { { 7, 0.5f },
    { 9.3f, 1.6f },
    { 11.3f, -0.5f },
    { [INK_SIGN_DARK] = -3.3f, [INK_SIGN_YELLOW] = 3 } },
  /* Pupil */
  { { 9, -1 },
    { 9, -0.2f },
    { 9, 0.5f },
    { [INK_SIGN_EDGE] = 9.8f, [INK_SIGN_DARK] = 2.6f, [INK_SIGN_PINK] = -1.7f } },
  /* Tear line */
  { { 5.8f, 1 }, { 4.3f, 4.5f }, { 3, 8.5f }, { [INK_SIGN_DARK] = 4.8f } },
  /* Under the eye */
  { { 6, 4.5f }, { 11, 4 }, { 15, -1 }, { [INK_SIGN_EDGE] = 4.3f, [INK_SIGN_DARK] = -2.8f } },
  /* Cheek */
  { { 9, 8 }, { 14, 6 }, { 18, 0 }, { [INK_SIGN_DARK] = 2.7f, [INK_SIGN_LINE] = 3.1f } },
  /* Bridge of the nose */
  { { 1, -3 },
    { 1, 1.5f },
    { 1, 6 },
    { [INK_SIGN_EDGE] = -4.2f, [INK_SIGN_BLOT] = -2.2f, [INK_SIGN_LINE] = 4.2f } },
  /* Brow */
  { { 4, -1 }, { 5, -5 }, { 6, -8 }, { [INK_SIGN_LINE] = 3.7f } },
  /* Nose */
  { { 0, 13.5f }, { 1.5f, 12 }, { 3, 10 }, { [INK_SIGN_PINK] = 1.4f, [INK_SIGN_LINE] = 5.9f } },
  /* Whisker pad */
  { { 2, 15.5f }, { 5.5f, 13 }, { 6.5f, 8 }, { [INK_SIGN_BLOT] = -4.2f } },
  /* Chin */
  { { 0, 19.5f }, { 7, 17.5f }, { 12, 13 }, { [INK_SIGN_BLOT] = -3.6f, [INK_SIGN_LINE] = 8.2f } },
  /* Crown */
  { { 0, -19 }, { 2, -19 }, { 4, -19 }, { [INK_SIGN_LINE] = 1.5f } },
  /* Inner edge of the ear */
  { { 5, -19 }, { 8, -22 }, { 11, -25 }, { [INK_SIGN_DARK] = -0.9f, [INK_SIGN_LINE] = 4.3f } },
  /* Ear */
  { { 15, -14 }, { 15.5f, -18.5f }, { 16, -23 }, { [INK_SIGN_EDGE] = 4 } },
  /* Side of the head */
  { { 20, -18 }, { 22, -6 }, { 20, 6 }, { [INK_SIGN_EDGE] = 5.6f } },
  /* Lip */
  { { 0, 14 }, { 1.5f, 15.5f }, { 4, 15.5f }, { [INK_SIGN_BLOT] = 3.2f } },
};

static const Drawing drawings[2] = {
  { dogs_strokes, G_N_ELEMENTS (dogs_strokes), .prior = -22.4f, .nose = 15.5f,
    .stiffness = { 0.028f, 0.026f } },
  { cats_strokes, G_N_ELEMENTS (cats_strokes), .prior = -24.8f, .nose = 12,
    .stiffness = { 0.075f, 0.126f } },
};

/* To between -1 and 1. */
static void
soften (float *value, float half)
{
  *value /= fabsf (*value) + half;
}

InkPetView
ink_pet_view_new (InkJob *job, const InkCloseUp *view)
{
  g_auto (InkGrid) blue = ink_grid_like (job, &view->grey),
                   green = ink_grid_like (job, &view->grey);

  INK_EACH_CELL (i, job, &blue)
    {
      blue.at[i] = view->light[2].at[i] - (view->light[0].at[i] + 2 * view->light[1].at[i]) / 3;
      green.at[i] = view->light[1].at[i] - view->light[0].at[i];
    }

  InkSlopes slopes = ink_close_up_slopes (job, view, 0.6f);
  g_auto (InkGrid) around = ink_grid_blur (job, &slopes.slope, 6.5f);
  InkPetView self = { { slopes.slope, ink_find_hollows (job, &view->grey, 0.6f, 3.5f),
                        ink_find_hollows (job, &view->grey, 2, 7),
                        ink_find_hollows (job, &blue, 1, 4), ink_find_hollows (job, &green, 1, 4),
                        slopes.cos2, slopes.sin2 } };
  INK_EACH_CELL (i, job, &around)
    {
      float usual = around.at[i] + NOISE, share = 1 / (slopes.slope.at[i] + usual);

      slopes.cos2.at[i] *= share;
      slopes.sin2.at[i] *= share;
      slopes.slope.at[i] *= share;
      soften (&self.signs[INK_SIGN_DARK].at[i], 2 * usual);
      soften (&self.signs[INK_SIGN_BLOT].at[i], 2 * usual);
      soften (&self.signs[INK_SIGN_YELLOW].at[i], YELLOW);
      soften (&self.signs[INK_SIGN_PINK].at[i], PINK);
    }
  return self;
}

void
ink_pet_view_clear (InkPetView *self)
{
  for (gsize k = 0; k < G_N_ELEMENTS (self->signs); k++)
    ink_grid_clear (self->signs + k);
}

/* `side` is -1 or 1. */
static InkVec
place_of (const InkPetPose *pose, InkVec drawn, float side)
{
  InkVec right = ink_times (ink_minus (pose->eyes[1], pose->eyes[0]), 1 / INK_DRAWN_APART),
         at = ink_plus ((InkVec){ side * drawn.x, drawn.y },
                        ink_times (pose->muzzle, ink_ramp (drawn.y, CHEEK_LEVEL, MUZZLE_LEVEL)));

  return ink_plus (
      ink_lerp (pose->eyes[0], pose->eyes[1], 0.5f),
      ink_plus (ink_times (right, at.x), ink_times ((InkVec){ -right.y, right.x }, at.y)));
}

static float
follow (const InkPetView *view, const InkPetPose *pose, const Stroke *stroke, float side)
{
  const InkGrid *line = view->signs + INK_SIGN_LINE;
  InkVec from = place_of (pose, stroke->from, side), to = place_of (pose, stroke->to, side),
         by = place_of (pose, stroke->by, side), chord = ink_minus (to, from),
         bulge = ink_minus (by, ink_lerp (from, to, 0.5f));
  float sum = 0;

  for (int k = 0; k < SAMPLES; k++)
    {
      float along = ((float)k + 0.5f) / SAMPLES - 0.5f;
      InkVec at =
          ink_plus (by, ink_minus (ink_times (chord, along), ink_times (bulge, 4 * along * along)));
      InkVec way = ink_minus (chord, ink_times (bulge, 8 * along));
      gsize cell = ink_grid_index (line, at);

      sum -= stroke->weights[INK_SIGN_LINE]
             * ink_dot (ink_double_angle (way), (InkVec){ line[0].at[cell], line[1].at[cell] })
             / ink_dot (way, way);
      for (int sign = 0; sign < INK_SIGN_LINE; sign++)
        if (stroke->weights[sign] != 0)
          sum += stroke->weights[sign] * ink_grid_sample (view->signs + sign, at);
    }
  return sum / SAMPLES;
}

float
ink_judge_pet_pose (const InkPetView *view, const InkPetPose *pose)
{
  const Drawing *drawing = drawings + pose->is_cat;
  float merit = drawing->prior - drawing->stiffness.x * pose->muzzle.x * pose->muzzle.x
                - drawing->stiffness.y * pose->muzzle.y * pose->muzzle.y;

  for (const Stroke *stroke = drawing->strokes; stroke < drawing->strokes + drawing->count;
       stroke++)
    merit += (follow (view, pose, stroke, -1) + follow (view, pose, stroke, 1)) / 2;
  return merit;
}

static InkPetPose
better_of (const InkPetView *view, InkPetPose judged, InkPetPose tried)
{
  tried.merit = ink_judge_pet_pose (view, &tried);
  return tried.merit > judged.merit ? tried : judged;
}

InkPetPose
ink_settle_pet_pose (const InkPetView *view, InkPetPose pose)
{
  static const InkVec ways[] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };

  pose.merit = ink_judge_pet_pose (view, &pose);
  for (int k = 0; k < 6 && !pose.is_cat; k++)
    {
      InkPetPose turned = pose;

      turned.muzzle =
          (InkVec){ TURNED_MUZZLE * (float)(k % 3 - 1), k < 3 ? -SHORT_MUZZLE : SHORT_MUZZLE };
      pose = better_of (view, pose, turned);
    }
  for (int round = 0; round < ROUNDS; round++)
    for (int part = 0; part < 3; part++)
      for (gsize k = 0; k < G_N_ELEMENTS (ways); k++)
        {
          InkPetPose tried = pose;
          InkVec *moved = part ? tried.eyes + part - 1 : &tried.muzzle;
          float step = (part ? EYE_STEP : MUZZLE_STEP) * (round < ROUNDS - 1 ? 1 : 0.5f);

          *moved = ink_plus (*moved, ink_times (ways[k], step));
          pose = better_of (view, pose, tried);
        }
  return pose;
}

InkVec
ink_pet_pose_nose (const InkPetPose *pose)
{
  return place_of (pose, (InkVec){ 0, drawings[pose->is_cat].nose }, 1);
}
