/* Ellipses are fitted to the likeliest pairs of eyes, and to a nose under each. */
#include "animal-face.h"

#include "cat-eyes.h"
#include "likeness.h"
#include "portable.h"

#define WORKING_PIXELS 500000
/* Lengths are cells of an upright close-up, with the eyes so far apart and so far down. */
#define SIZE 128
#define APART 48.0f
#define EYE_LINE 28
#define RIM_POINTS 24
#define EYE_SIZES 7
#define SMALLEST_EYE 4.5f
/* Among those sizes. A smaller ellipse would be its pupil. */
#define SMALLEST_CATS_EYE 3
#define EYE_REACH 8
#define NOSE_SIZES 6
#define SMALLEST_NOSE 6.0f
#define NOSE_HEIGHT 0.75f
/* Against the distance between the eyes. A smaller one is a dog's. */
#define CATS_EYE 0.135f
/* A larger nose is a dog's too. */
#define SNOUT 0.22f
/* Logs of tones. */
#define PALE_IRIS 0.15f
#define PALEST_DOGS_IRIS 0.6f
#define PALE_COAT (-1.0f)
/* A face in the wrong place is worse than none. Dark eyes could be any spots, and need a
 * clearer nose than pale ones, unless the networks see a face too. */
#define FAINTEST_NOSE 0.58f
#define FAINTEST_PALE_NOSE 0.4f
#define NOSE_OVER_MOUTH 0.55f
#define PLAIN_LIKENESS 0.2f
/* The networks make little of a cat. */
#define CATS_LIKENESS (-0.2f)
#define FAINTEST_FACE 3.05f
/* Unless a face is that clear, the mask has to reach so far above its eyes. */
#define CLEAR_FACE 4.3f
/* The lamps and windows of vehicles and houses come near to this. */
#define UNMISTAKABLE_FACE 3.8f
/* The same two for what speaks for a cat's face, which has a scale of its own. */
#define FAINTEST_CAT 3.22f
#define UNMISTAKABLE_CAT 3.5f
/* A pair that is found by its likeness alone counts as one of such marks. */
#define FAINTEST_PAIR 1.8f
#define FOREHEAD 0.35f
/* The gentle slopes of a face, against its steep ones. */
#define SLEEKEST_FUR 0.05f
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
  InkVec right = ink_times (ink_minus (eyes[1], eyes[0]), 1 / APART), down = { -right.y, right.x };

  return ink_close_up_new (sitter,
                           ink_glance_square (ink_plus (ink_lerp (eyes[0], eyes[1], 0.5f),
                                                        ink_times (down, SIZE / 2.0f - EYE_LINE)),
                                              SIZE * ink_length (right), ink_unit (right)),
                           SIZE);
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

/* The lower half of a pale iris is lighter than the pupil and the rim. */
static float
paleness_of (const InkCloseUp *view, const Ellipse *eye)
{
  static const InkVec ways[] = { { -1, 0.1f }, { -0.7f, 0.7f }, { 0.7f, 0.7f }, { 1, 0.1f } };
  float radius = ink_length (eye->axis), paleness = 0;

  for (int k = 0; k < 4; k++)
    {
      float iris = -INFINITY, rim = INFINITY;

      for (int step = 0; step < 8; step++)
        {
          InkVec away = { ways[k].x, eye->flatness * ways[k].y };
          float light = ink_grid_sample (
              &view->light[1],
              ink_plus (eye->at, ink_times (away, radius * (0.4f + 0.12f * (float)step))));

          iris = step < 4 ? MAX (iris, light) : iris;
          rim = step < 4 ? rim : MIN (rim, light);
        }
      paleness += (iris - rim) / 4;
    }
  return paleness;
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

/* It is dark or pink. A cat's is small and always at one distance, and a dog's is large. With a
 * `mouth`, it is sought just above that. */
static Ellipse
fit_nose (InkJob *job, const InkCloseUp *view, const InkSlopes *directions, const InkGrid *detail,
          gboolean is_cat, const Ellipse *mouth)
{
  g_auto (InkGrid) light = ink_grid_like (job, &view->grey);
  Ellipse best = { .merit = -INFINITY };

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
            float aside = ((float)x - SIZE / 2.0f) / APART, below = (float)(y - EYE_LINE) / APART,
                  amiss = mouth    ? 2 * ((float)x - mouth->at.x) / APART
                          : is_cat ? 3 * (below - 0.66f)
                                   : 0.55f * (below - 0.8f),
                  stunted = is_cat ? 0 : ink_log (radius / APART / (0.12f + 0.19f * below));

            nose.at = ink_grid_middle (&light, cell);
            nose.merit = follow (directions, &rim, cell) + 0.5f * MIN (hollow.at[cell], 0.8f)
                         + 0.4f * symmetry.at[cell] + view->body.at[cell] - 1
                         - (is_cat ? 1.5f : 0.5f) * aside * aside - amiss * amiss
                         - 0.5f * stunted * stunted;
            best = nose.merit > best.merit ? nose : best;
          }
    }
  return best;
}

/* A cat's eyes are large, and plain marks. They are pale unless its coat is, and its nose is never
 * a large one. */
static Ellipse
choose_nose (InkJob *job, const InkCloseUp *view, float paleness, gboolean are_marks,
             InkAnimalFace *face)
{
  gboolean has_pale_eyes = paleness > PALE_IRIS;
  g_auto (InkSlopes) directions = find_directions (job, view, 1.6f);
  g_auto (InkGrid) detail = ink_find_hollows (job, &view->grey, 1.3f, 8);
  Ellipse dogs = fit_nose (job, view, &directions, &detail, FALSE, NULL),
          cats = { .merit = -INFINITY };

  if (!ink_job_stopped (job) && are_marks
      && ink_length (face->corners[0]) > CATS_EYE * ink_distance (face->eyes[0], face->eyes[1])
      && (has_pale_eyes || ink_grid_quantile (job, &view->grey, &view->body, 0.3f) > PALE_COAT))
    cats = fit_nose (job, view, &directions, &detail, TRUE, NULL);

  gboolean is_snout =
      paleness < PALEST_DOGS_IRIS && dogs.axis.x > SNOUT * APART && dogs.merit > FAINTEST_PALE_NOSE;
  face->is_cat = cats.merit + (is_snout ? -0.15f : has_pale_eyes ? 0.4f : 0) > dogs.merit;

  /* An open mouth or a chin can be plainer than the nose. But above a nose there is only fur. */
  Ellipse best = face->is_cat ? cats : dogs,
          upper = fit_nose (job, view, &directions, &detail, face->is_cat, &best);
  return upper.merit > NOSE_OVER_MOUTH
             ? (Ellipse){ upper.at, upper.axis, upper.flatness, MAX (upper.merit, best.merit) }
             : best;
}

/* A toy or a machine has hard edges, with nothing between them. */
static gboolean
is_furry (InkJob *job, const InkCloseUp *view)
{
  g_auto (InkSlopes) slopes = ink_close_up_slopes (job, view, 0.6f);

  return ink_grid_quantile (job, &slopes.slope, &view->body, 0.25f)
         > SLEEKEST_FUR * ink_grid_quantile (job, &slopes.slope, &view->body, 0.9f);
}

/* What was measured on a face. */
typedef struct
{
  float eyes, paleness, nose;
} Fit;

/* A black cat's nose hardly shows, so its eyes have to be plain. */
static float
judge_cat (const InkEyePair *pair, Fit fit)
{
  float evidence =
      pair->merit + 2 * fit.eyes + 0.5f * CLAMP (fit.paleness, 0.0f, 0.8f) + 0.4f * fit.nose;

  return FAINTEST_FACE
         + (UNMISTAKABLE_FACE - FAINTEST_FACE) * (evidence - FAINTEST_CAT)
               / (UNMISTAKABLE_CAT - FAINTEST_CAT);
}

static float
judge_marks (const InkSitter *sitter, const InkCloseUp *view, const InkEyePair *pair,
             const InkAnimalFace *face, Fit fit)
{
  if (fit.nose < FAINTEST_PALE_NOSE)
    return 0;

  float likeness = ink_judge_likeness (sitter, face->eyes);
  if (fit.nose < FAINTEST_NOSE && fit.paleness <= PALE_IRIS && likeness <= PLAIN_LIKENESS)
    return 0;

  /* A steep pair is often the eye and the ear of a profile. */
  float tilt = ink_unit (ink_minus (face->eyes[1], face->eyes[0])).y;
  return MAX (pair->merit, FAINTEST_PAIR) / 2 + 2 * fit.eyes
         + (face->is_cat ? MAX (likeness, CATS_LIKENESS) : likeness) + 1.3f * fit.nose
         - 2 * tilt * tilt + (fit.paleness > PALE_IRIS ? 0.3f + 0.7f * MIN (fit.paleness, 0.5f) : 0)
         + 0.4f
               * ink_mirror_match (view->light, (InkVec){ SIZE / 2.0f, EYE_LINE },
                                   (InkVec){ APART, 0 }, (InkVec){ 0.25f, -0.25f },
                                   (InkVec){ 0.75f, 0.25f });
}

/* Returns its merit. */
static float
fit_face (const InkSitter *sitter, const InkEyePair *pair, InkAnimalFace *face)
{
  g_auto (InkCloseUp) rough = look_at (sitter, pair->eyes);
  Ellipse eyes[2] = { 0 };
  Fit fit = { fit_eyes (sitter->job, &rough, pair->is_cats ? SMALLEST_CATS_EYE : 0, eyes),
              .paleness = INFINITY };

  if (ink_job_stopped (sitter->job))
    return 0;
  for (int side = 0; side < 2; side++)
    {
      face->eyes[side] = ink_close_up_place (&rough, eyes[side].at);
      face->corners[side] = ink_minus (
          ink_close_up_place (&rough, ink_plus (eyes[side].at, eyes[side].axis)), face->eyes[side]);
      fit.paleness = fminf (fit.paleness, paleness_of (&rough, eyes + side));
    }
  face->openness = eyes[0].flatness;

  g_auto (InkCloseUp) view = look_at (sitter, face->eyes);
  Ellipse nose = choose_nose (sitter->job, &view, fit.paleness, pair->merit > 0, face);
  if (ink_job_stopped (sitter->job) || (pair->is_cats && !face->is_cat))
    return 0;
  fit.nose = nose.merit;
  face->nose = ink_close_up_place (&view, nose.at);
  face->nose_radius = nose.axis.x * ink_distance (face->eyes[0], face->eyes[1]) / APART;

  float merit =
      pair->is_cats ? judge_cat (pair, fit) : judge_marks (sitter, &view, pair, face, fit);
  gboolean has_forehead =
      ink_grid_sample (&view.body, (InkVec){ SIZE / 2.0f, EYE_LINE - FOREHEAD * APART }) > 0.5f;
  /* One that is refused keeps its merit, since a runner-up would be worse still. */
  if (merit > FAINTEST_FACE
      && ((!has_forehead && merit < CLEAR_FACE) || !is_furry (sitter->job, &view)))
    face->nose_radius = 0;
  return merit;
}

float
ink_judge_animal_features (const InkSitter *sitter, const InkVec eyes[2])
{
  InkJob *job = sitter->job;
  g_auto (InkCloseUp) rough = look_at (sitter, eyes);
  Ellipse fitted[2] = { 0 };
  float merit = fit_eyes (job, &rough, 0, fitted);

  if (ink_job_stopped (job))
    return 0;

  g_auto (InkCloseUp) view =
      look_at (sitter, (InkVec[]){ ink_close_up_place (&rough, fitted[0].at),
                                   ink_close_up_place (&rough, fitted[1].at) });
  g_auto (InkSlopes) directions = find_directions (job, &view, 1.6f);
  g_auto (InkGrid) detail = ink_find_hollows (job, &view.grey, 1.3f, 8);
  return merit + FOR_ROUND_EYES * fitted[0].flatness
         + FOR_NOSE
               * fmaxf (fit_nose (job, &view, &directions, &detail, FALSE, NULL).merit,
                        fit_nose (job, &view, &directions, &detail, TRUE, NULL).merit
                            - CATS_HANDICAP);
}

/* `most` is the merit to beat, and then that of `best`. */
static void
try_pairs (const InkSitter *sitter, const InkEyePair *pairs, int count, InkAnimalFace *best,
           float *most)
{
  for (int k = 0; k < count; k++)
    {
      InkAnimalFace face = { 0 };
      float merit = fit_face (sitter, pairs + k, &face);

      *best = merit > *most ? face : *best;
      *most = MAX (*most, merit);
    }
}

InkAnimalFace
ink_find_animal_face (InkJob *job, const InkSource *picture, const InkGrid *body, InkHead head)
{
  InkSitter sitter = { job, ink_pyramid_new (job, picture, WORKING_PIXELS), body };
  InkEyePair pairs[INK_EYE_PAIRS + INK_LIKELY_PAIRS], cats[INK_CAT_PAIRS];
  InkAnimalFace best = { 0 };
  float most = FAINTEST_FACE;
  int count = ink_find_eye_pairs (&sitter, head, pairs);

  try_pairs (&sitter, pairs, ink_add_likely_pairs (&sitter, head, pairs, count), &best, &most);
  if (most < CLEAR_FACE)
    try_pairs (&sitter, cats, ink_find_cats_eyes (&sitter, cats), &best, &most);
  best.is_unmistakable = best.nose_radius > 0 && most > UNMISTAKABLE_FACE;
  ink_pyramid_clear (&sitter.pyramid);
  return best;
}
