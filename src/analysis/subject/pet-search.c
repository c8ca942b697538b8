/* At each of many sizes, round marks are paired. The drawings are laid on the best pairs, and moved
 * for as long as they gain by it. */
#include "pet-search.h"

#define LARGEST_VIEW 150000
#define SCALES_PER_OCTAVE 3
/* In cells of a view. */
#define SMALLEST_VIEW 30
#define EYE_RADIUS 3
/* A pair may be so much nearer or farther apart than the drawings' eyes. */
#define LEEWAY 1.17f
/* A sine. */
#define STEEPEST_TILT 0.65f
/* At each size: so many marks are paired, and so many poses moved. */
#define MARKS 160
#define MOVED_CATS 4
#define MOVED_DOGS 8
/* Among small marks, more look like a face by chance. */
#define FOR_SMALLNESS (-3.0f)
/* A mark's roundness is how well edges follow its ring, and so much of how strong they are. */
#define FOR_EDGES 0.5f
#define USUAL_EDGE 0.4f
#define FAINTEST_MARK 0.1f

typedef struct
{
  InkVec at;
  float roundness;
} Mark;

typedef INK_LIST (Mark) Marks;

/* High where strong edges run around a place. */
static InkGrid
find_roundness (InkJob *job, const InkPetView *view)
{
  static const int ring[][2] = { { 3, 0 }, { 2, 2 },  { 0, 2 }, { -2, 2 },
                                 { 2, 1 }, { -2, 1 }, { 1, 2 }, { -1, 2 } };
  const InkGrid *edge = view->signs + INK_SIGN_EDGE, *line = view->signs + INK_SIGN_LINE;
  InkGrid sum = ink_grid_like (job, edge);
  gsize margin = (gsize)EYE_RADIUS * (edge->width + 1);

  for (gsize k = 0; k < 2 * G_N_ELEMENTS (ring); k++)
    {
      const int *away = ring[k / 2];
      InkVec normal = ink_double_angle (ink_unit ((InkVec){ (float)away[0], (float)away[1] }));
      gssize step = (k % 2 ? 1 : -1) * ((gssize)away[1] * edge->width + away[0]);

      for (gsize i = margin, end = ink_grid_cells (job, &sum); i + margin < end; i++)
        sum.at[i] += (normal.x * line[0].at[i + step] + normal.y * line[1].at[i + step]
                      + FOR_EDGES * (edge->at[i + step] - USUAL_EDGE))
                     / (2 * G_N_ELEMENTS (ring));
    }
  return sum;
}

static int
roundest_first (const void *one, const void *other)
{
  const Mark *a = one, *b = other;

  return (a->roundness < b->roundness) - (a->roundness > b->roundness);
}

static Marks
find_marks (InkJob *job, const InkPetView *view)
{
  g_auto (InkGrid) roundness = find_roundness (job, view),
                   near = ink_grid_dilate (job, &roundness, 2);
  Marks marks = { 0 };

  INK_EACH_CELL (i, job, &near)
    if (roundness.at[i] == near.at[i] && near.at[i] > FAINTEST_MARK)
      (void)ink_list_push (job, &marks, (Mark){ ink_grid_middle (&near, i), near.at[i] });
  ink_sort (marks.at, marks.count, sizeof (Mark), roundest_first);
  marks.count = MIN (marks.count, MARKS);
  return marks;
}

static int
likeliest_first (const void *one, const void *other)
{
  const InkPetPose *a = one, *b = other;

  return (a->merit < b->merit) - (a->merit > b->merit);
}

typedef INK_LIST (InkPetPose) Poses;

static Poses
pair_marks (InkJob *job, const InkPetView *view, const Marks *marks, gboolean is_cat)
{
  Poses poses = { 0 };

  for (gsize k = 0; k < marks->count * marks->count; k++)
    {
      InkPetPose pose = { { marks->at[k / marks->count].at, marks->at[k % marks->count].at },
                          .is_cat = is_cat };
      InkVec across = ink_minus (pose.eyes[1], pose.eyes[0]);
      float apart = ink_length (across);

      if (across.x > 0 && apart > INK_DRAWN_APART / LEEWAY && apart < INK_DRAWN_APART * LEEWAY
          && fabsf (across.y) < STEEPEST_TILT * apart)
        {
          pose.merit = ink_judge_pet_pose (view, &pose);
          (void)ink_list_push (job, &poses, pose);
        }
    }
  ink_sort (poses.at, poses.count, sizeof (InkPetPose), likeliest_first);
  return poses;
}

/* Each cell of `logs` is `scale` of the picture's pixels wide. */
static void
search_scale (InkJob *job, const InkReduced *logs, float scale, InkPetSizes sizes, Poses *found)
{
  g_auto (InkCloseUp) whole = ink_close_up_of_logs (job, logs);
  g_auto (InkPetView) view = ink_pet_view_new (job, &whole);
  Marks marks = find_marks (job, &view);

  for (int is_cat = 0; is_cat < 2; is_cat++)
    {
      Poses poses = pair_marks (job, &view, &marks, is_cat);

      for (gsize k = 0;
           k < MIN (poses.count, is_cat ? MOVED_CATS : MOVED_DOGS) && !ink_job_stopped (job); k++)
        {
          InkPetPose pose = ink_settle_pet_pose (&view, poses.at[k]);

          for (int side = 0; side < 2; side++)
            pose.eyes[side] = ink_times (pose.eyes[side], scale);
          pose.merit += FOR_SMALLNESS * ink_pet_smallness (sizes, pose.eyes);
          (void)ink_list_push (job, found, pose);
        }
      g_free (poses.at);
    }
  g_free (marks.at);
}

int
ink_search_pet_poses (InkJob *job, const InkSource *picture, InkPetSizes sizes,
                      InkPetPose poses[INK_MAX_PET_POSES])
{
  float scale = fmaxf (sqrtf ((float)picture->width * (float)picture->height / LARGEST_VIEW),
                       fmaxf (sizes.least / INK_DRAWN_APART, 1));
  g_autoptr (InkReduced) logs = ink_reduced_new (job, picture, scale);
  Poses found = { 0 };
  int count = 0;

  if (!logs)
    return 0;
  ink_take_logs (logs);
  for (int k = 0; !ink_job_stopped (job); k++)
    {
      float factor = ink_exp2 ((float)k / SCALES_PER_OCTAVE);

      if ((float)MIN (logs->source.width, logs->source.height) < SMALLEST_VIEW * factor
          || INK_DRAWN_APART * scale * factor > sizes.most)
        break;

      g_autoptr (InkReduced) smaller = ink_reduced_new (job, &logs->source, factor);
      if (smaller)
        search_scale (job, smaller, scale * factor, sizes, &found);
    }
  ink_sort (found.at, found.count, sizeof (InkPetPose), likeliest_first);
  for (gsize k = 0; k < found.count && count < INK_MAX_PET_POSES; k++)
    {
      gboolean is_new = TRUE;

      for (int i = 0; i < count; i++)
        is_new &= ink_eyes_drift (poses[i].eyes, found.at[k].eyes) > INK_OTHER_EYES;
      if (is_new)
        poses[count++] = found.at[k];
    }
  g_free (found.at);
  return count;
}
