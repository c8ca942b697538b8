/* The finder knows only people. But shown an animal alone and well lit, its faint guesses gather on
 * the head. Its eyes and noses are too far off to be of use. */
#include "head.h"

#include "finder.h"
#include "portable.h"

#define WORKING_PIXELS 200000
#define BACKDROP 0.7f
#define STRONGEST_GAMMA 0.45f
/* Each is seen in a mirror too. */
#define ZOOMS 3
#define VOTES_PER_GLANCE 128
#define FAINTEST_GUESS (-3.5f)
#define FOR_SCORE 1.5f
/* Against the root of the body's area: in a picture of the whole animal, and in a close-up. */
#define SMALL_HEAD 0.38f
#define SMALL_CLOSE_HEAD 0.72f
#define LEAST_WEIGHT 0.002f
/* A head is at the top more often than not. */
#define FOR_HEIGHT 0.85f

typedef struct
{
  InkHead head;
  float weight;
} Vote;

typedef struct
{
  InkJob *job;
  const InkGrid *body;
  InkPyramid pyramid;
  /* Of the body's box. */
  InkVec middle;
  float span, bottom;
  /* A smaller box is more often an eye, an ear or a paw. */
  float small_head;
  /* From 0 for a picture of the whole animal to nearly 1 for a close-up. */
  float closeness;
  Vote *votes;
} Poll;

static void
measure_body (Poll *self)
{
  InkExtent body = ink_grid_extent (self->job, self->body);

  self->middle = ink_box_middle (body.box);
  self->span = (float)MAX (body.box.width, body.box.height);
  self->bottom = (float)ink_rect_bottom (body.box) + 0.5f;
  self->closeness =
      0.97f * ink_ramp (body.area / (float)(self->body->width * self->body->height), 0.35f, 0.6f);
  self->small_head =
      sqrtf (body.area) * (SMALL_HEAD + (SMALL_CLOSE_HEAD - SMALL_HEAD) * self->closeness);
}

/* Lightens a dark coat, and puts it before a plain backdrop. */
static void
pose (const Poll *self, const InkReduced *level, float scale)
{
  InkGrid shape = { level->pixels, level->source.width, level->source.height };
  InkColor *colors = (InkColor *)level->pixels;
  float tone = 1, area = 2;

  INK_EACH_CELL (i, self->job, &shape)
    {
      colors[i][3] = ink_grid_sample (self->body, ink_times (ink_grid_middle (&shape, i), scale));
      for (int c = 0; c < 3; c++)
        tone += colors[i][3] * CLAMP (colors[i][c], 0.0f, 1.0f) / 3;
      area += colors[i][3];
    }

  float gamma = MAX (-1 / ink_log2 (MIN (tone / area, 0.5f)), STRONGEST_GAMMA);
  INK_EACH_CELL (i, self->job, &shape)
    {
      for (int c = 0; c < 3; c++)
        colors[i][c] =
            BACKDROP
            + colors[i][3]
                  * (ink_exp2 (gamma * ink_log2 (CLAMP (colors[i][c], 1e-4f, 1.0f))) - BACKDROP);
      colors[i][3] = 1;
    }
}

/* From 0 to 1. A face lies within the animal, and an ear sticks out. */
static float
fit_of (const Poll *self, InkHead head)
{
  float inside = 0, reach = 0.4f * MAX (head.size, self->small_head);

  for (int i = 0; i < 9; i++)
    {
      int column = i % 3 - 1, row = i / 3 - 1;

      inside += ink_grid_sample (
                    self->body, ink_plus (head.centre,
                                          ink_times ((InkVec){ (float)column, (float)row }, reach)))
                / 9;
    }
  return ink_grid_sample (self->body, head.centre)
         * (1 - self->closeness * ink_ramp (inside, 0.95f, 0.6f));
}

static int
heaviest_first (const void *one, const void *other)
{
  const Vote *a = one, *b = other;

  return (a->weight < b->weight) - (a->weight > b->weight);
}

static void
collect_votes (int index, InkScratch *scratch, gpointer data)
{
  static const float zooms[ZOOMS] = { 1.1f, 1.7f, 2.6f };
  const Poll *self = data;
  float scale = self->pyramid.scale;
  InkGlance part = ink_glance_square (ink_times (self->middle, 1 / scale),
                                      zooms[index / 2] * self->span / scale, (InkVec){ 1, 0 });
  InkFaceBox *boxes;

  if (index % 2)
    part = ink_glance_mirrored (part);

  int count =
      ink_find_face_boxes (self->job, &self->pyramid, part, FAINTEST_GUESS, scratch, &boxes);
  Vote *votes = ink_scratch_take (scratch, sizeof *votes * (count + 1));
  for (int i = 0; i < count; i++)
    {
      InkHead head = { ink_times (boxes[i].centre, scale), boxes[i].side * scale };
      float size = MIN (head.size / self->small_head, 1.0f);

      votes[i] =
          (Vote){ head,
                  ink_exp (FOR_SCORE * MIN (boxes[i].score, 5.0f)) * size * size * size
                      * fit_of (self, head)
                      * (1 - FOR_HEIGHT * ink_ramp (head.centre.y, self->middle.y, self->bottom)) };
    }
  ink_sort (votes, count, sizeof *votes, heaviest_first);
  for (int i = 0; i < MIN (count, VOTES_PER_GLANCE); i++)
    self->votes[index * VOTES_PER_GLANCE + i] = votes[i];
}

/* The mean of the votes that agree with one, and the sum of their weights. */
static Vote
tally (const Poll *self, InkHead head)
{
  Vote sum = { .weight = 1e-9f };

  for (const Vote *vote = self->votes; vote < self->votes + (gssize)2 * ZOOMS * VOTES_PER_GLANCE;
       vote++)
    {
      float larger = MAX (head.size, vote->head.size);

      if (ink_distance (head.centre, vote->head.centre) < 0.3f * larger
          && MIN (head.size, vote->head.size) > 0.67f * larger)
        sum = (Vote){ { ink_plus (sum.head.centre, ink_times (vote->head.centre, vote->weight)),
                        sum.head.size + vote->head.size * vote->weight },
                      sum.weight + vote->weight };
    }
  sum.head = (InkHead){ ink_times (sum.head.centre, 1 / sum.weight), sum.head.size / sum.weight };
  return sum;
}

InkHead
ink_find_head (InkJob *job, const InkSource *picture, const InkGrid *body)
{
  g_auto (InkPyramid) pyramid = ink_pyramid_new (job, picture, WORKING_PIXELS);
  g_autofree Vote *votes = ink_job_new (job, Vote, (gsize)2 * ZOOMS * VOTES_PER_GLANCE);
  Poll self = { job, body, pyramid, .votes = votes };
  Vote best = { .weight = LEAST_WEIGHT };

  measure_body (&self);
  if (self.small_head == 0)
    return best.head;
  for (int k = 0; k < INK_PYRAMID_LEVELS && !ink_job_stopped (job); k++)
    pose (&self, pyramid.levels[k], pyramid.scale * (float)(1 << k));
  ink_job_for_each (job, 2 * ZOOMS, collect_votes, &self);
  for (int i = 0; i < 2 * ZOOMS * VOTES_PER_GLANCE && !ink_job_stopped (job); i++)
    {
      Vote agreed = tally (&self, votes[i].head);

      best = agreed.weight > best.weight ? agreed : best;
    }
  if (best.head.size > 0)
    best.head.size = MAX (best.head.size, 0.85f * self.small_head);
  return best.head;
}
