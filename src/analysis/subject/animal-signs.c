/* Both networks can be sure of a puppy, and no one sign tells it from a child. So several add up to
 * a suspicion. The slower ones are read only where the quicker ones leave a doubt. */
#include "animal-signs.h"

#include "animal-features.h"
#include "quantile.h"

/* In the pyramid's pixels. A smaller face has round blots for eyes, whoever's it is. */
#define SMALLEST_FACE 32
/* The close-up's cells, and its side against the face's size. */
#define SIZE 96
#define CROP 1.5f
/* What each sign counts, against how well an animal's eyes fit. The last two are logits. */
#define FOR_WIDE_EYES 0.8f
#define AGAINST_ROSY_NOSE 0.7f
#define AGAINST_WHITES 0.18f
#define AGAINST_FIT 0.009f
#define AGAINST_SECOND_LOOK 0.15f
/* The suspicion that each of the three steps has to leave. It errs on the side of a person. */
#define WORTH_FITTING 0.05f
#define WORTH_SECOND_LOOK 1.0f
#define ANIMAL 1.11f

typedef struct
{
  InkJob *job;
  const InkPyramid *pyramid;
  InkFaceBox box;
} SecondLook;

/* In the close-up's cells. */
static InkFaceOutline
part_in (const InkCloseUp *view, const InkFace *face, InkFacePart part)
{
  InkFaceOutline outline = ink_face_outline (face, part, 1);

  for (int k = 0; k < outline.count; k++)
    outline.at[k] = ink_times (ink_minus (outline.at[k], view->place.corner),
                               SIZE / ink_length (view->place.across));
  return outline;
}

/* How much redder it is than the cheeks. An animal's muzzle is greyer. */
static float
rosiness_of_nose (InkJob *job, const InkCloseUp *view, const InkFace *face)
{
  InkFaceOutline nose = part_in (view, face, INK_FACE_NOSE_TIP),
                 cheeks = part_in (view, face, INK_FACE_CHEEKS);
  g_auto (InkGrid) red = ink_grid_like (job, &view->grey);
  float on_nose = 0, on_cheeks[INK_MAX_PART_POINTS];

  INK_EACH_CELL (i, job, &red)
    red.at[i] = view->light[0].at[i] - view->light[1].at[i];

  g_auto (InkGrid) calm = ink_grid_blur (job, &red, 1);
  if (ink_job_stopped (job))
    return 0;
  for (int k = 0; k < nose.count; k++)
    on_nose += ink_grid_sample (&calm, nose.at[k]) / (float)nose.count;
  for (int k = 0; k < cheeks.count; k++)
    on_cheeks[k] = ink_grid_sample (&calm, cheeks.at[k]);
  return on_nose - ink_quantile (on_cheeks, cheeks.count, 0.5);
}

/* How much lighter than the irises they are. A look aside hides two of the four. */
static float
whites_of_eyes (const InkCloseUp *view, const InkFace *face)
{
  float lightest = -INFINITY, next = -INFINITY, irises = 0;

  for (int side = 0; side < 2; side++)
    {
      InkFaceOutline iris = part_in (view, face, INK_FACE_IRIS + side),
                     lid = part_in (view, face, INK_FACE_UPPER_LID + side);

      irises += ink_grid_sample (&view->grey, iris.at[0]);
      for (int end = 0; end < 2; end++)
        {
          InkVec rim = iris.at[end == side ? 3 : 1], corner = lid.at[end ? lid.count - 1 : 0];
          float light = ink_grid_sample (&view->grey, ink_lerp (rim, corner, 0.4f));

          next = MAX (next, MIN (light, lightest));
          lightest = MAX (lightest, light);
        }
    }
  return (lightest + next - irises) / 2;
}

static void
look_again (int index, InkScratch *scratch, gpointer data)
{
  SecondLook *self = data;

  self->box = ink_look_again (self->job, self->pyramid, self->box, scratch);
}

gboolean
ink_face_is_animals (InkJob *job, const InkPyramid *pyramid, const InkFace *face, InkFaceBox box,
                     float fit)
{
  if (face->size < SMALLEST_FACE * pyramid->scale)
    return FALSE;

  InkSitter sitter = { .job = job, .pyramid = *pyramid };
  InkVec eyes[2] = { ink_face_outline (face, INK_FACE_IRIS, 1).at[0],
                     ink_face_outline (face, INK_FACE_IRIS + 1, 1).at[0] };
  g_auto (InkCloseUp) view = ink_close_up_new (
      &sitter, ink_glance_square (face->centre, CROP * face->size, (InkVec){ 1, 0 }), SIZE);

  if (ink_job_stopped (job))
    return FALSE;

  float suspicion = FOR_WIDE_EYES * ink_distance (eyes[0], eyes[1]) / face->size
                    - AGAINST_ROSY_NOSE * rosiness_of_nose (job, &view, face)
                    - AGAINST_WHITES * whites_of_eyes (&view, face) - AGAINST_FIT * fit;
  if (suspicion < WORTH_FITTING)
    return FALSE;
  suspicion += ink_judge_animal_features (&sitter, eyes);

  SecondLook second = { job, pyramid, box };
  return suspicion > WORTH_SECOND_LOOK && ink_job_for_each (job, 1, look_again, &second)
         && suspicion - AGAINST_SECOND_LOOK * second.box.score > ANIMAL;
}
