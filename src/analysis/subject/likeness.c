#include "likeness.h"

#include "finder.h"
#include "portable.h"

/* The network's crop and how far its middle is below the eyes, in their distance. */
#define CROP 3.5f
#define DROP 0.45f
#define FINDERS_CROP 10.0f
/* The search starts from so many places at each of two sizes. */
#define STARTS 4
#define ROUNDS 3
/* Logits. */
#define FAINTEST_PAIR (-3.0f)
#define UNLIKE (-10.0f)
#define ALIKE 8.0f
#define FAINTEST_BOX (-6.0f)
/* Eyes that the network puts further from ours, against their distance, are simply others. */
#define FURTHEST_DRIFT 0.4f

typedef struct
{
  InkVec eyes[2];
  float logit;
} Guess;

typedef struct
{
  const InkSitter *sitter;
  Guess guesses[2 * STARTS];
} Search;

typedef struct
{
  const InkSitter *sitter;
  const InkVec *eyes;
  Guess guesses[2];
  float box_score;
} Hearing;

/* An upright square around the face with those eyes, in the pyramid's pixels. */
static InkGlance
crop_face (const InkSitter *sitter, const InkVec eyes[2], float side)
{
  float shrink = 1 / sitter->pyramid.scale;
  InkVec right = ink_times (ink_minus (eyes[1], eyes[0]), shrink), down = { -right.y, right.x };

  return ink_glance_square (
      ink_plus (ink_times (ink_lerp (eyes[0], eyes[1], 0.5f), shrink), ink_times (down, DROP)),
      side * ink_length (right), ink_unit (right));
}

/* Every other look is in a mirror, so that its errors cancel. */
static Guess
look (const InkSitter *sitter, const InkVec *eyes, gboolean is_mirrored, InkScratch *scratch)
{
  const InkNetwork *network = &ink_face_mesh_network;
  InkGlance part = crop_face (sitter, eyes, CROP);
  Guess guess = { { eyes[0], eyes[1] }, .logit = -INFINITY };

  if (is_mirrored)
    part = ink_glance_mirrored (part);

  const float *memory = ink_glance (sitter->job, network, &sitter->pyramid, part, 0, scratch);
  if (!memory)
    return guess;
  for (int side = 0; side < 2; side++)
    {
      const float *iris = memory + network->outputs[INK_MESH_IRISES + side].place;

      guess.eyes[is_mirrored ? 1 - side : side] =
          ink_times (ink_glance_place (part, (InkVec){ iris[0], iris[1] }, network->input.width),
                     sitter->pyramid.scale);
    }
  guess.logit = memory[network->outputs[INK_MESH_IS_FACE].place];
  ink_scratch_reset (scratch);
  return guess;
}

/* Of the eye that is further off, against the distance of the first two. */
static float
drift (const InkVec eyes[2], const InkVec others[2])
{
  return MAX (ink_distance (eyes[0], others[0]), ink_distance (eyes[1], others[1]))
         / ink_distance (eyes[0], eyes[1]);
}

/* The logit of the finder's best box that fits the face. */
static float
score_box (const InkSitter *sitter, const InkVec eyes[2], InkScratch *scratch)
{
  InkGlance part = crop_face (sitter, eyes, FINDERS_CROP);
  InkVec middle = ink_glance_place (part, (InkVec){ 1, 1 }, 2);
  float apart = ink_length (part.across) / FINDERS_CROP, best = FAINTEST_BOX;
  InkFaceBox *boxes;
  int count = ink_find_face_boxes (sitter->job, &sitter->pyramid, part, best, scratch, &boxes);

  for (int k = 0; k < count; k++)
    if (ink_distance (boxes[k].centre, middle) < 0.4f * apart
        && fabsf (boxes[k].side - 2.5f * apart) < 0.9f * apart)
      best = MAX (best, boxes[k].score);
  return MIN (best, 0.0f);
}

static void
ask_network (int index, InkScratch *scratch, gpointer data)
{
  Hearing *self = data;

  if (index < 2)
    self->guesses[index] = look (self->sitter, self->eyes, index, scratch);
  else
    self->box_score = score_box (self->sitter, self->eyes, scratch);
}

float
ink_judge_likeness (const InkSitter *sitter, const InkVec eyes[2])
{
  Hearing self = { .sitter = sitter, .eyes = eyes };
  const Guess *one = self.guesses, *other = one + 1;

  ink_job_for_each (sitter->job, 3, ask_network, &self);

  float logit = CLAMP ((one->logit + other->logit) / 2, UNLIKE, ALIKE),
        astray = MIN ((drift (eyes, one->eyes) + drift (eyes, other->eyes)) / 2, FURTHEST_DRIFT);
  return 0.05f * logit + 0.1f * (self.box_score - FAINTEST_BOX) - 1.5f * astray;
}

static void
settle (int index, InkScratch *scratch, gpointer data)
{
  Search *self = data;
  Guess *guess = self->guesses + index;
  float apart = ink_distance (guess->eyes[0], guess->eyes[1]);

  for (int round = 0; round < ROUNDS && guess->logit > -INFINITY; round++)
    {
      *guess = look (self->sitter, guess->eyes, round % 2, scratch);
      /* Left to itself, it shrinks a face until it fits a nose or an eye. */
      if (guess->eyes[1].x - guess->eyes[0].x < 0.6f * apart)
        guess->logit = -INFINITY;
    }
}

static int
likeliest_first (const void *one, const void *other)
{
  const Guess *a = one, *b = other;

  return (a->logit < b->logit) - (a->logit > b->logit);
}

int
ink_add_likely_pairs (const InkSitter *sitter, InkHead head, InkEyePair *pairs, int count)
{
  static const InkVec starts[STARTS] = {
    { 0, -0.9f }, { -0.6f, -0.5f }, { 0.6f, -0.5f }, { 0, 0 }
  };
  Search self = { .sitter = sitter };
  int room = count + INK_LIKELY_PAIRS;

  for (int k = 0; k < 2 * STARTS; k++)
    {
      float apart = head.size * (k < STARTS ? 0.32f : 0.55f);
      InkVec middle = ink_plus (head.centre, ink_times (starts[k % STARTS], apart));

      self.guesses[k] = (Guess){ .eyes = { { middle.x - apart / 2, middle.y },
                                           { middle.x + apart / 2, middle.y } } };
    }
  ink_job_for_each (sitter->job, 2 * STARTS, settle, &self);
  ink_sort (self.guesses, G_N_ELEMENTS (self.guesses), sizeof (Guess), likeliest_first);
  for (int k = 0; k < 2 * STARTS && count < room; k++)
    {
      const Guess *guess = self.guesses + k;
      gboolean is_new = guess->logit > FAINTEST_PAIR;

      for (int i = 0; i < count; i++)
        is_new &= drift (pairs[i].eyes, guess->eyes) > 0.12f;
      if (is_new)
        pairs[count++] = (InkEyePair){ .eyes = { guess->eyes[0], guess->eyes[1] } };
    }
  return count;
}
