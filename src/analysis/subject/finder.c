#include "finder.h"

#include "portable.h"

/* The network has an anchor every so many pixels, and so many numbers for each. */
#define ANCHOR_STEP 4
#define BOX_NUMBERS 16
/* Logits: of a glance that sees nothing; and of the upright ones, if tilted ones are to follow. */
#define UNSEEN (-4.0f)
#define WORTH_TILTING (-0.7f)
#define GLANCES_PER_TILT 4

/* The points that follow a box's four numbers. */
enum
{
  EYES,
  NOSE = EYES + 2,
  MOUTH,
  EARS
};

/* From the anchor. */
static InkVec
point_of (const float *box, int number)
{
  return (InkVec){ box[4 + 2 * number], box[5 + 2 * number] };
}

static InkVec
nearer_ear (const float *box)
{
  InkVec nose = point_of (box, NOSE), one = point_of (box, EARS), other = point_of (box, EARS + 1);

  return ink_distance (one, nose) > ink_distance (other, nose) ? one : other;
}

/* In profile the eyes lie together, and only the mouth tells the way. */
static InkVec
way_across (InkGlance part, const float *box)
{
  InkVec one = point_of (box, EYES), other = point_of (box, EYES + 1),
         eyes = ink_minus (other, one),
         down = ink_minus (point_of (box, MOUTH), ink_lerp (one, other, 0.5f)),
         way = ink_plus (ink_times (part.across, eyes.x + down.y),
                         ink_times (part.down, eyes.y - down.x));

  return ink_times (ink_unit (way), copysignf (1, ink_cross (part.across, part.down)));
}

int
ink_find_face_boxes (InkJob *job, const InkPyramid *pyramid, InkGlance part, float faintest,
                     InkScratch *scratch, InkFaceBox **boxes)
{
  const InkNetwork *network = &ink_face_finder_network;
  const float *memory = ink_glance (job, network, pyramid, part, -1, scratch);
  int size = network->input.width, anchors = size / ANCHOR_STEP, count = 0;

  *boxes = ink_scratch_take (scratch, sizeof **boxes * anchors * anchors);
  for (int i = 0; memory && i < anchors * anchors; i++)
    {
      const float *box = memory + network->outputs[0].place + (gssize)i * BOX_NUMBERS;
      int column = i % anchors, row = i / anchors;
      InkVec anchor = ink_times ((InkVec){ (float)column + 0.5f, (float)row + 0.5f }, ANCHOR_STEP),
             centre = ink_plus (anchor, (InkVec){ box[0], box[1] });
      float score = memory[network->outputs[1].place + i];

      if (score > faintest && box[2] > 0)
        (*boxes)[count++] =
            (InkFaceBox){ score, box[2] * ink_length (part.across) / (float)size,
                          ink_glance_place (part, centre, size), way_across (part, box),
                          ink_glance_place (part, ink_plus (anchor, nearer_ear (box)), size) };
    }
  return count;
}

/* The best box in that part that is like the given one. */
static InkFaceBox
find_again (InkJob *job, const InkPyramid *pyramid, InkGlance part, InkFaceBox box,
            InkScratch *scratch)
{
  InkFaceBox *found, best = box;

  ink_scratch_reset (scratch);
  best.score = UNSEEN;
  for (int i = ink_find_face_boxes (job, pyramid, part, UNSEEN, scratch, &found); i-- > 0;)
    if (found[i].score > best.score && ink_distance (found[i].centre, box.centre) < 0.4f * box.side
        && fabsf (found[i].side / box.side - 1.1f) < 0.5f)
      best = found[i];
  return best;
}

/* The score is the mean at the best tilt. The surer a glance, the more it counts for the place. */
InkFaceBox
ink_look_again (InkJob *job, const InkPyramid *pyramid, InkFaceBox box, InkScratch *scratch)
{
  static const InkVec tilts[] = { { 1, 0 }, { 0.88f, 0.48f }, { 0.88f, -0.48f } };
  InkFaceBox sum = { .score = UNSEEN };
  float weights = 0;

  for (gsize k = 0; k < G_N_ELEMENTS (tilts) && (k == 0 || sum.score > WORTH_TILTING); k++)
    {
      float score = 0;

      for (int i = 0; i < GLANCES_PER_TILT; i++)
        {
          InkGlance part = ink_glance_square (box.centre, (i / 2 ? 5 : 3) * box.side, tilts[k]);
          InkFaceBox seen =
              find_again (job, pyramid, i % 2 ? ink_glance_mirrored (part) : part, box, scratch);
          float weight = ink_exp (2 * MIN (seen.score, 5.0f));

          score += seen.score / GLANCES_PER_TILT;
          sum.side += weight * seen.side;
          sum.centre = ink_plus (sum.centre, ink_times (seen.centre, weight));
          sum.right = ink_plus (sum.right, ink_times (seen.right, weight));
          sum.ear = ink_plus (sum.ear, ink_times (seen.ear, weight));
          weights += weight;
        }
      sum.score = MAX (sum.score, score);
    }
  return (InkFaceBox){ sum.score, sum.side / weights, ink_times (sum.centre, 1 / weights),
                       ink_unit (sum.right), ink_times (sum.ear, 1 / weights) };
}

void
ink_add_face_box (InkFaceBox *boxes, int room, InkFaceBox box)
{
  int k = 0;

  while (k < room && boxes[k].side > 0
         && !ink_is_same_face (box.centre, box.side, boxes[k].centre, boxes[k].side))
    k++;
  if (k < room && (!(boxes[k].side > 0) || box.score > boxes[k].score))
    boxes[k] = box;
}
