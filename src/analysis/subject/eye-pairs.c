#include "eye-pairs.h"

#include "face.h"
#include "portable.h"

/* Lengths are cells of a close-up of that size, in which the head has that size. */
#define SIZE 288
#define HEAD 120.0f
/* Each scale is a smaller close-up, searched for marks of the same radius. */
#define SCALES 5
#define RADIUS 3.0f
#define MARKS 24

typedef struct
{
  InkVec at;
  float radius, merit;
} Mark;

typedef struct
{
  const InkGrid *body;
  /* The colours' details, and their large shapes. */
  InkGrid fine[3], coarse[3];
  Mark marks[MARKS];
} Pairing;

/* Above 0 where edges run around a place, and in all directions. Fur runs away from an eye. */
static InkGrid
find_roundness (InkJob *job, const InkCloseUp *view)
{
  const float sigma = 0.58f * RADIUS, ring = sigma * sigma / 2;
  g_auto (InkSlopes) slopes = ink_close_up_slopes (job, view, 0.8f);
  g_auto (InkGrid) cos2 = ink_grid_blur (job, &slopes.cos2, sigma),
                   sin2 = ink_grid_blur (job, &slopes.sin2, sigma),
                   slope = ink_grid_blur (job, &slopes.slope, sigma),
                   around = ink_grid_blur (job, &slopes.slope, 3 * RADIUS),
                   hollow = ink_find_hollows (job, &view->grey, 0.7f * RADIUS, 2.2f * RADIUS),
                   inside = ink_grid_erode (job, &view->body, 2);
  InkGrid out = ink_grid_like (job, &cos2);
  gsize down = out.width;

  for (int y = 1; y + 1 < out.height && !ink_job_stopped (job); y++)
    for (gsize i = y * down + 1, end = i + down - 2; i < end; i++)
      {
        /* A Gaussian's second derivatives weigh a ring. */
        const InkGrid *grids[] = { &cos2, &sin2, &slope };
        float on_ring[3], radial = cos2.at[i - 1] + cos2.at[i + 1] - cos2.at[i - down]
                                   - cos2.at[i + down]
                                   + (sin2.at[i - down - 1] + sin2.at[i + down + 1]
                                      - sin2.at[i - down + 1] - sin2.at[i + down - 1])
                                         / 2;

        for (int k = 0; k < 3; k++)
          {
            const float *at = grids[k]->at + i;

            on_ring[k] = *at + ring * (at[-1] + at[1] + *(at - down) + at[down] - 4 * *at);
          }
        out.at[i] = (float)(inside.at[i] > 0.6f)
                    * (RADIUS
                           * (ring * radial
                              + (on_ring[2] - ink_length ((InkVec){ on_ring[0], on_ring[1] })) / 2)
                       + 0.25f * CLAMP (hollow.at[i], -0.1f, 0.5f))
                    / (RADIUS * around.at[i] + 0.25f);
      }
  return out;
}

static void
find_marks (const InkSitter *sitter, InkGlance place, Mark marks[MARKS])
{
  InkJob *job = sitter->job;
  InkGrid roundness[SCALES];

  for (int k = 0; k < SCALES; k++)
    {
      g_auto (InkCloseUp) view =
          ink_close_up_new (sitter, place, (int)(SIZE * ink_exp2 (-0.5f * (float)k)));

      roundness[k] = find_roundness (job, &view);
    }
  for (Mark *mark = marks; mark < marks + MARKS && !ink_job_stopped (job); mark++)
    {
      for (const InkGrid *grid = roundness; grid < roundness + SCALES; grid++)
        INK_EACH_CELL (i, job, grid)
          if (grid->at[i] > mark->merit)
            *mark = (Mark){ ink_times (ink_grid_middle (grid, i), SIZE / (float)grid->width),
                            RADIUS * SIZE / (float)grid->width, grid->at[i] };
      for (const InkGrid *grid = roundness; grid < roundness + SCALES; grid++)
        {
          float shrink = (float)grid->width / SIZE;
          InkVec at = ink_times (mark->at, shrink);

          INK_EACH_CELL_NEAR (i, cell, (&(InkFaceOutline){ 1, { at } }),
                              shrink * (5 + 1.3f * mark->radius), grid)
            grid->at[i] *= (float)(ink_distance (cell, at) > shrink * (5 + 1.3f * mark->radius));
        }
    }
  for (int k = 0; k < SCALES; k++)
    ink_grid_clear (&roundness[k]);
}

static float
judge_pair (const Pairing *self, const Mark *one, const Mark *other)
{
  static const InkVec on_face[] = { { 0, -0.5f },     { 0, 0 },        { 0, 0.5f },
                                    { 0, 0.9f },      { -0.5f, 0.4f }, { 0.5f, 0.4f },
                                    { -0.5f, -0.3f }, { 0.5f, -0.3f } };
  InkVec right = ink_minus (other->at, one->at), down = { -right.y, right.x },
         middle = ink_lerp (one->at, other->at, 0.5f);
  float apart = ink_length (right), larger = MAX (one->radius, other->radius), nose = 0, inside = 0;

  if (right.x < 0.8f * apart || apart < MAX (0.2f * HEAD, 3.2f * larger) || apart > HEAD
      || larger > 2.1f * MIN (one->radius, other->radius))
    return 0;
  for (const Mark *mark = self->marks; mark < self->marks + MARKS; mark++)
    {
      InkVec away = ink_times (ink_minus (mark->at, middle), 1 / (apart * apart));
      float aside = ink_dot (away, right);

      if (fabsf (ink_dot (away, down) - 0.95f) < 0.5f)
        nose = MAX (nose, mark->merit * (1 - 1.2f * aside * aside));
    }
  for (gsize k = 0; k < G_N_ELEMENTS (on_face); k++)
    inside +=
        ink_grid_sample (self->body, ink_plus (middle, ink_plus (ink_times (right, on_face[k].x),
                                                                 ink_times (down, on_face[k].y))))
        / G_N_ELEMENTS (on_face);

  float tilt = right.y / apart, size = ink_log (apart / (0.42f * HEAD)),
        astray = ink_distance (ink_plus (middle, ink_times (down, 0.3f)),
                               (InkVec){ SIZE / 2.0f, SIZE / 2.0f })
                 / HEAD;
  return 1.2f * MIN (one->merit, other->merit) + 0.6f * MAX (one->merit, other->merit) + 0.4f * nose
         + 0.35f
               * (ink_mirror_match (self->fine, middle, right, (InkVec){ 0.25f, -0.25f },
                                    (InkVec){ 0.75f, 0.25f })
                  + ink_mirror_match (self->coarse, middle, right, (InkVec){ 0, -0.4f },
                                      (InkVec){ 0.8f, 1.1f }))
         - 1.5f * (1 - inside) - tilt * tilt - (size < 0 ? 1 : 0.4f) * size * size
         - 0.4f * astray * astray;
}

int
ink_find_eye_pairs (const InkSitter *sitter, InkHead head, InkEyePair pairs[INK_EYE_PAIRS])
{
  InkJob *job = sitter->job;
  InkGlance place = ink_glance_square (head.centre, head.size * SIZE / HEAD, (InkVec){ 1, 0 });
  g_auto (InkCloseUp) view = ink_close_up_new (sitter, place, SIZE);
  Pairing self = { .body = &view.body };
  int count = 0;

  find_marks (sitter, place, self.marks);
  for (int c = 0; c < 3; c++)
    {
      self.fine[c] = ink_find_hollows (job, &view.light[c], 1.8f, 12);
      self.coarse[c] = ink_grid_blur (job, &view.light[c], 3);
    }
  for (int k = 0; k < MARKS * MARKS && !ink_job_stopped (job); k++)
    {
      const Mark *one = self.marks + k / MARKS, *other = self.marks + k % MARKS;
      InkEyePair pair = {
        { ink_close_up_place (&view, one->at), ink_close_up_place (&view, other->at) },
        .merit = MIN (one->merit, other->merit) > 0 ? judge_pair (&self, one, other) : 0
      };

      if (pair.merit <= (count == INK_EYE_PAIRS ? pairs[count - 1].merit : 0))
        continue;
      count = MIN (count + 1, INK_EYE_PAIRS);

      int rank = count - 1;
      for (; rank > 0 && pairs[rank - 1].merit < pair.merit; rank--)
        pairs[rank] = pairs[rank - 1];
      pairs[rank] = pair;
    }
  for (int c = 0; c < 3; c++)
    {
      ink_grid_clear (&self.fine[c]);
      ink_grid_clear (&self.coarse[c]);
    }
  return count;
}
