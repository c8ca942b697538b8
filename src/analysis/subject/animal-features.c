#include "animal-features.h"

#include "portable.h"

/* Lengths are cells of an upright close-up, with the eyes so far apart and so far down. */
#define SIZE 128
#define APART 48.0f
#define EYE_LINE 28
#define RIM_POINTS 24
#define EYE_SIZES 7
#define SMALLEST_EYE 4.5f
/* Among those sizes. A smaller ellipse would be its pupil. */
#define SMALLEST_CATS_EYE 2
#define EYE_REACH 8
#define NOSE_SIZES 6
#define SMALLEST_NOSE 6.0f
#define NOSE_HEIGHT 0.75f
#define NOSE_OVER_MOUTH 0.55f
/* How far a nose usually lies below the eyes, in their distance. */
#define CATS_NOSE 0.66f
#define DOGS_NOSE 0.8f
/* A nose says less than the eyes, and a cat's small one fits a person's more easily. */
#define FOR_NOSE 0.24f
#define CATS_HANDICAP 0.1f
#define FOR_ROUND_EYES 0.56f

typedef struct
{
  InkVec at;
  /* Half its long axis. */
  InkVec axis;
  float flatness, merit;
} Ellipse;

/* Each point's cell, from the middle's; and twice the angle of its normal. */
typedef struct
{
  gssize offsets[RIM_POINTS];
  InkVec normals[RIM_POINTS];
} Rim;

static InkCloseUp
look_at (const InkSitter *sitter, const InkVec eyes[2])
{
  return ink_close_up_of_eyes (sitter, eyes, SIZE, APART, EYE_LINE);
}

/* Of a place among the eyes. */
static InkVec
cell_of (InkVec place)
{
  return ink_plus ((InkVec){ SIZE / 2.0f, EYE_LINE }, ink_times (place, APART));
}

/* Of slopes that count for less among others, and for little more once they are clear. */
static InkSlopes
find_directions (InkJob *job, const InkCloseUp *view, float sigma)
{
  InkSlopes slopes = ink_close_up_slopes (job, view, sigma);
  g_auto (InkGrid) around = ink_grid_blur (job, &slopes.slope, 8);

  INK_EACH_CELL (i, job, &around)
    {
      slopes.cos2.at[i] /= slopes.slope.at[i] + around.at[i] + 0.04f;
      slopes.sin2.at[i] /= slopes.slope.at[i] + around.at[i] + 0.04f;
    }
  return slopes;
}

static Rim
rim_of (const Ellipse *shape)
{
  InkVec side = { -shape->axis.y, shape->axis.x }, way = { 1, 0 };
  Rim rim;

  for (int k = 0; k < RIM_POINTS; k++)
    {
      InkVec at = ink_plus (ink_times (shape->axis, way.x),
                            ink_times (side, shape->flatness * way.y)),
             normal = ink_unit (ink_plus (ink_times (shape->axis, shape->flatness * way.x),
                                          ink_times (side, way.y)));

      rim.offsets[k] = (gssize)floorf (at.y + 0.5f) * SIZE + (gssize)floorf (at.x + 0.5f);
      rim.normals[k] = ink_double_angle (normal);
      /* By 15 degrees. */
      way =
          (InkVec){ 0.965926f * way.x - 0.258819f * way.y, 0.258819f * way.x + 0.965926f * way.y };
    }
  return rim;
}

/* From -1 to 1: how well the edges follow it. */
static float
follow (const InkSlopes *directions, const Rim *rim, gssize cell)
{
  float sum = 0;

  for (int k = 0; k < RIM_POINTS; k++)
    sum += rim->normals[k].x * directions->cos2.at[cell + rim->offsets[k]]
           + rim->normals[k].y * directions->sin2.at[cell + rim->offsets[k]];
  return sum / RIM_POINTS;
}

static void
place_eye (const InkSlopes *directions, const InkGrid *hollow, int column, Ellipse *eye)
{
  Rim rim = rim_of (eye);

  eye->merit = -INFINITY;
  for (int y = -EYE_REACH; y <= EYE_REACH; y++)
    for (int x = -EYE_REACH - 1; x <= EYE_REACH + 1; x++)
      {
        gssize cell = (gssize)(EYE_LINE + y) * SIZE + column + x;
        float merit = follow (directions, &rim, cell) + 0.25f * hollow->at[cell]
                      - 0.0008f * (float)(x * x + y * y);

        if (merit > eye->merit)
          {
            eye->at = ink_grid_middle (hollow, cell);
            eye->merit = merit;
          }
      }
}

/* The two have one shape, mirrored. Returns their merit. */
static float
fit_eyes (InkJob *job, const InkCloseUp *view, int smallest, Ellipse best[2])
{
  g_auto (InkSlopes) directions = find_directions (job, view, 1);
  float most = -INFINITY;

  for (int size = smallest; size < EYE_SIZES; size++)
    {
      float radius = SMALLEST_EYE * ink_exp2 (0.223f * (float)size);
      g_auto (InkGrid) hollow = ink_find_hollows (job, &view->grey, 0.75f * radius, 2 * radius);

      for (int shape = 0; shape < 4 && !ink_job_stopped (job); shape++)
        {
          Ellipse eyes[2];

          for (int side = 0; side < 2; side++)
            {
              InkVec outwards = ink_unit ((InkVec){ side ? 1 : -1, shape / 2 ? -0.3f : 0 });

              eyes[side] = (Ellipse){ .axis = ink_times (outwards, radius),
                                      .flatness = shape % 2 ? 0.85f : 0.65f };
              place_eye (&directions, &hollow, SIZE / 2 + (side ? 25 : -25), eyes + side);
            }

          /* A small ellipse finds edges by chance, and a pupil is not the eye. */
          float merit =
              (eyes[0].merit + eyes[1].merit) / 2 * ink_exp2 (0.35f * ink_log2 (radius / 7));
          for (int side = 0; side < 2 && merit > most; side++)
            best[side] = eyes[side];
          most = MAX (most, merit);
        }
    }
  return most;
}

/* How well each place's surroundings mirror about it, at that scale. */
static InkGrid
find_symmetry (InkJob *job, const InkGrid *detail, float radius)
{
  g_auto (InkGrid) both = ink_grid_like (job, detail), squares = ink_grid_like (job, detail);
  InkGrid symmetry = ink_grid_like (job, detail);
  int reach = (int)radius;

  for (int y = 0; y < SIZE && !ink_job_stopped (job); y++)
    for (int x = SIZE / 4; x < 3 * SIZE / 4; x++)
      for (int k = 1, cell = y * SIZE + x; k <= 5; k++)
        {
          int step = (int)(0.24f * (float)k * radius + 0.5f);
          float one = detail->at[cell - step], other = detail->at[cell + step];

          both.at[cell] += 2 * one * other;
          squares.at[cell] += one * one + other * other + 0.01f;
        }
  for (int y = reach; y < SIZE - reach && !ink_job_stopped (job); y++)
    for (int x = SIZE / 4; x < 3 * SIZE / 4; x++)
      {
        float sums[2] = { 0 };

        for (int row = y - reach; row <= y + reach; row++)
          {
            sums[0] += both.at[row * SIZE + x];
            sums[1] += squares.at[row * SIZE + x];
          }
        symmetry.at[y * SIZE + x] = sums[0] / sums[1];
      }
  return symmetry;
}

/* It is dark or pink. A cat's is small and keeps near where it is `expected`, and a dog's is large.
 * With a `mouth`, it is sought just above that. */
static Ellipse
fit_nose (InkJob *job, const InkCloseUp *view, const InkSlopes *directions, const InkGrid *detail,
          gboolean is_cat, InkVec expected, const Ellipse *mouth)
{
  g_auto (InkGrid) light = ink_grid_like (job, &view->grey);
  Ellipse best = { .merit = -INFINITY };
  /* What it costs to lie off that place, sideways and downwards. */
  InkVec straying = is_cat ? (InkVec){ 2, 9 } : (InkVec){ 0.5f, 0.5f };

  INK_EACH_CELL (i, job, &light)
    light.at[i] =
        view->light[1].at[i] + (is_cat ? 2 : 0.6f) * (view->light[1].at[i] - view->light[0].at[i]);
  for (int size = is_cat ? 0 : 2; size < (is_cat ? 2 : NOSE_SIZES); size++)
    {
      float radius = SMALLEST_NOSE * ink_exp2 (0.32f * (float)size);
      g_auto (InkGrid) hollow = ink_find_hollows (job, &light, 0.55f * radius, 1.5f * radius),
                       symmetry = find_symmetry (job, detail, radius);
      Ellipse nose = { .axis = { radius, 0 }, .flatness = NOSE_HEIGHT };
      Rim rim = rim_of (&nose);
      int end = mouth ? (int)(mouth->at.y - NOSE_HEIGHT * (mouth->axis.x + radius)) : EYE_LINE + 78;

      for (int y = EYE_LINE + 18; y < end && !ink_job_stopped (job); y++)
        for (int x = SIZE / 4; x < 3 * SIZE / 4; x++)
          {
            gssize cell = (gssize)y * SIZE + x;
            InkVec away =
                ink_times (ink_minus (ink_grid_middle (&light, cell), expected), 1 / APART);
            float below = (float)(y - EYE_LINE) / APART,
                  amiss = mouth ? 2 * ((float)x - mouth->at.x) / APART : 0,
                  stunted = is_cat ? 0 : ink_log (radius / APART / (0.12f + 0.19f * below));

            nose.at = ink_grid_middle (&light, cell);
            nose.merit = follow (directions, &rim, cell) + 0.5f * MIN (hollow.at[cell], 0.8f)
                         + 0.4f * symmetry.at[cell] - straying.x * away.x * away.x
                         - straying.y * away.y * away.y - amiss * amiss - 0.5f * stunted * stunted;
            best = nose.merit > best.merit ? nose : best;
          }
    }
  return best;
}

float
ink_fit_animal_eyes (const InkSitter *sitter, InkAnimalFace *face)
{
  g_auto (InkCloseUp) rough = look_at (sitter, face->eyes);
  Ellipse eyes[2] = { 0 };
  float merit = fit_eyes (sitter->job, &rough, face->is_cat ? SMALLEST_CATS_EYE : 0, eyes);

  for (int side = 0; side < 2 && !ink_job_stopped (sitter->job); side++)
    {
      face->eyes[side] = ink_close_up_place (&rough, eyes[side].at);
      face->corners[side] = ink_minus (
          ink_close_up_place (&rough, ink_plus (eyes[side].at, eyes[side].axis)), face->eyes[side]);
    }
  face->openness = eyes[0].flatness;
  return merit;
}

static void
measure_fur (InkJob *job, const InkCloseUp *view, InkFeatureFit *fit)
{
  g_auto (InkSlopes) slopes = ink_close_up_slopes (job, view, 0.6f);
  g_auto (InkGrid) on_face = ink_grid_like (job, &view->grey);

  INK_EACH_CELL (i, job, &on_face)
    on_face.at[i] =
        ink_distance (ink_grid_middle (&on_face, i), cell_of ((InkVec){ 0, 0.3f })) < 0.9f * APART;
  fit->gentle_slope = ink_grid_quantile (job, &slopes.slope, &on_face, 0.35f);
  fit->steep_slope = ink_grid_quantile (job, &slopes.slope, &on_face, 0.9f);
}

InkFeatureFit
ink_fit_animal_features (const InkSitter *sitter, InkAnimalFace *face)
{
  InkJob *job = sitter->job;
  InkFeatureFit fit = { .eyes = ink_fit_animal_eyes (sitter, face) };
  g_auto (InkCloseUp) view = look_at (sitter, face->eyes);
  g_auto (InkSlopes) directions = find_directions (job, &view, 1.6f);
  g_auto (InkGrid) detail = ink_find_hollows (job, &view.grey, 1.3f, 8);
  InkVec expected = cell_of (ink_lerp (ink_place_among_eyes (face->eyes, face->nose),
                                       (InkVec){ 0, face->is_cat ? CATS_NOSE : DOGS_NOSE }, 0.5f));
  Ellipse nose = fit_nose (job, &view, &directions, &detail, face->is_cat, expected, NULL);

  if (ink_job_stopped (job))
    return fit;

  fit.nose = nose.merit;
  /* An open mouth or a chin can be plainer than the nose. But above a nose there is only fur. */
  if (!face->is_cat)
    {
      Ellipse upper = fit_nose (job, &view, &directions, &detail, FALSE,
                                ink_minus (nose.at, (InkVec){ 0, APART / 2 }), &nose);

      nose = upper.merit > NOSE_OVER_MOUTH ? upper : nose;
    }
  face->nose = ink_close_up_place (&view, nose.at);
  face->nose_radius = nose.axis.x * ink_distance (face->eyes[0], face->eyes[1]) / APART;
  fit.symmetry =
      ink_mirror_match (view.light, (InkVec){ SIZE / 2.0f, EYE_LINE }, (InkVec){ APART, 0 },
                        (InkVec){ 0.25f, -0.25f }, (InkVec){ 0.75f, 0.25f })
      + ink_mirror_match (view.light, (InkVec){ SIZE / 2.0f, EYE_LINE }, (InkVec){ APART, 0 },
                          (InkVec){ 0, -0.5f }, (InkVec){ 0.9f, 1.1f });
  measure_fur (job, &view, &fit);
  return fit;
}

float
ink_judge_animal_features (const InkSitter *sitter, const InkVec eyes[2])
{
  InkJob *job = sitter->job;
  InkAnimalFace face = { .eyes = { eyes[0], eyes[1] } };
  float merit = ink_fit_animal_eyes (sitter, &face);
  g_auto (InkCloseUp) view = look_at (sitter, face.eyes);
  g_auto (InkSlopes) directions = find_directions (job, &view, 1.6f);
  g_auto (InkGrid) detail = ink_find_hollows (job, &view.grey, 1.3f, 8);
  InkVec dogs = cell_of ((InkVec){ 0, DOGS_NOSE }), cats = cell_of ((InkVec){ 0, CATS_NOSE });

  return merit + FOR_ROUND_EYES * face.openness
         + FOR_NOSE
               * fmaxf (fit_nose (job, &view, &directions, &detail, FALSE, dogs, NULL).merit,
                        fit_nose (job, &view, &directions, &detail, TRUE, cats, NULL).merit
                            - CATS_HANDICAP);
}
