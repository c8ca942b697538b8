#include "likeness.h"

#include "portable.h"

#include <string.h>

/* The network's crop and how far its middle is below the eyes, in their distance. */
#define CROP 3.5f
#define DROP 0.45f
/* The same for the subject's network. */
#define SELFIE 6.0f
#define SELFIE_DROP 0.8f
/* The search starts from so many places at each of two sizes. */
#define STARTS 4
#define ROUNDS 3
/* Logits. */
#define FAINTEST_PAIR (-3.0f)
#define UNLIKE (-10.0f)
#define ALIKE 8.0f
#define HUMAN 19.0f
/* Eyes that the network puts further from ours, against their distance, are simply others. */
#define FURTHEST_DRIFT 0.4f
/* What each sign adds to the log of the odds. */
#define FOR_LOGIT 0.12f
#define FOR_DRIFT (-8.9f)
#define FOR_PROMINENCE 2.7f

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
  float prominence;
} Hearing;

/* Every other look is in a mirror, so that its errors cancel. */
static Guess
look (const InkSitter *sitter, const InkVec *eyes, gboolean is_mirrored, InkScratch *scratch)
{
  const InkNetwork *network = &ink_face_mesh_network;
  InkGlance part = ink_sitter_glance (sitter, eyes, CROP, DROP);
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

/* How much surer the subject's network is of the face than of what lies above and beside the head.
 */
static float
prominence_of (const InkSitter *sitter, const InkVec eyes[2], InkScratch *scratch)
{
  const InkNetwork *network = &ink_subject_network;
  const float *memory =
      ink_glance (sitter->job, network, &sitter->pyramid,
                  ink_sitter_glance (sitter, eyes, SELFIE, SELFIE_DROP), 0, scratch);
  int size = network->input.width;
  /* Sums, and their counts. */
  InkVec face = { 0, 1e-6f }, around = face;

  for (int y = 0; memory && y < size; y++)
    for (int x = 0; x < size; x++)
      {
        InkVec place = { SELFIE * ((float)x / (float)size - 0.5f),
                         SELFIE * ((float)y / (float)size - 0.5f) + SELFIE_DROP },
               seen = { memory[network->outputs[0].place + y * size + x], 1 };

        if (ink_distance (place, (InkVec){ 0, 0.2f }) < 0.85f)
          face = ink_plus (face, seen);
        else if (place.y < -1.4f || (place.y < 0 && fabsf (place.x) > 2))
          around = ink_plus (around, seen);
      }
  return face.x / face.y - around.x / around.y;
}

static void
ask_network (int index, InkScratch *scratch, gpointer data)
{
  Hearing *self = data;

  if (index < 2)
    self->guesses[index] = look (self->sitter, self->eyes, index, scratch);
  else
    self->prominence = prominence_of (self->sitter, self->eyes, scratch);
}

float
ink_judge_likeness (const InkSitter *sitter, const InkVec eyes[2])
{
  Hearing self = { .sitter = sitter, .eyes = eyes };
  const Guess *one = self.guesses, *other = one + 1;

  ink_job_for_each (sitter->job, 3, ask_network, &self);
  if (one->logit + other->logit > 2 * HUMAN)
    return -INFINITY;

  float logit = CLAMP ((one->logit + other->logit) / 2, UNLIKE, ALIKE),
        astray = MIN ((ink_eyes_drift (eyes, one->eyes) + ink_eyes_drift (eyes, other->eyes)) / 2,
                      FURTHEST_DRIFT);
  return FOR_LOGIT * logit + FOR_DRIFT * astray + FOR_PROMINENCE * self.prominence;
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
ink_find_likely_eyes (const InkSitter *sitter, InkHead head, InkVec pairs[INK_LIKELY_PAIRS][2])
{
  static const InkVec starts[STARTS] = {
    { 0, -0.9f }, { -0.6f, -0.5f }, { 0.6f, -0.5f }, { 0, 0 }
  };
  Search self = { .sitter = sitter };
  int count = 0;

  for (int k = 0; k < 2 * STARTS; k++)
    {
      float apart = head.size * (k < STARTS ? 0.32f : 0.55f);
      InkVec middle = ink_plus (head.centre, ink_times (starts[k % STARTS], apart));

      self.guesses[k] = (Guess){ .eyes = { { middle.x - apart / 2, middle.y },
                                           { middle.x + apart / 2, middle.y } } };
    }
  ink_job_for_each (sitter->job, 2 * STARTS, settle, &self);
  ink_sort (self.guesses, G_N_ELEMENTS (self.guesses), sizeof (Guess), likeliest_first);
  for (int k = 0; k < 2 * STARTS && count < INK_LIKELY_PAIRS; k++)
    {
      const Guess *guess = self.guesses + k;
      gboolean is_new = guess->logit > FAINTEST_PAIR;

      for (int i = 0; i < count; i++)
        is_new &= ink_eyes_drift (pairs[i], guess->eyes) > 0.12f;
      if (is_new)
        memcpy (pairs[count++], guess->eyes, sizeof guess->eyes);
    }
  return count;
}
