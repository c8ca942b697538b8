/* Straight lines in three directions. Each set of lines is drawn where the tone is darker than the
 * sets before it make the paper. */
#include "sheet.h"

#include "hash.h"
#include "portable.h"

/* Lines lie on this many slots, a pen's width apart, over and over. */
#define SLOTS 12
#define STEP 0.5f
#define STEPS_PER_POINT 8
#define SHORTEST 2.5f

static const struct
{
  int direction, slot;
} sets[] = { { 0, 0 }, { 0, 6 },  { 0, 3 }, { 0, 9 }, { 1, 0 }, { 1, 6 }, { 1, 3 },
             { 1, 9 }, { 2, 0 },  { 2, 6 }, { 2, 3 }, { 2, 9 }, { 0, 1 }, { 0, 7 },
             { 0, 4 }, { 0, 10 }, { 0, 2 }, { 0, 8 }, { 0, 5 }, { 0, 11 } };

static void
add_stroke (const InkSheet *sheet, InkVec origin, InkVec way, float from, float to,
            InkPolylines *lines)
{
  gsize first = lines->points.count;

  if (to - from < SHORTEST)
    return;
  /* The pen's round ends add to it. */
  from += 0.3f;
  to -= 0.3f;
  for (int count = 1 + (int)((to - from) / (STEP * STEPS_PER_POINT)), i = 0; i <= count; i++)
    (void)ink_list_push (
        sheet->job, &lines->points,
        ink_plus (origin, ink_times (way, from + (to - from) * (float)i / (float)count)));
  ink_polylines_end (sheet->job, lines, first, FALSE);
}

static void
follow_line (const InkSheet *sheet, InkVec origin, InkVec way, float reach, float threshold,
             InkPolylines *lines)
{
  float from = NAN;

  for (int step = 0; STEP * (float)step <= 2 * reach; step++)
    {
      float along = STEP * (float)step - reach;
      InkVec at = ink_plus (origin, ink_times (way, along));
      /* A little hysteresis keeps grain from chopping a stroke up. */
      gboolean is_down = ink_sheet_coverage (sheet, at) > threshold - (isnan (from) ? 0 : 0.012f)
                         && !ink_sheet_has_wall (sheet, at);

      if (!is_down && !isnan (from))
        add_stroke (sheet, origin, way, from, along - STEP, lines);
      from = !is_down ? NAN : isnan (from) ? along : from;
    }
}

void
ink_sheet_hatch (const InkSheet *sheet, InkPolylines *lines)
{
  static const float turns[] = { 0, 1.48f, 0.74f };
  float reach = ink_length (sheet->size) / 2 + 2, bare[3] = { 1, 1, 1 };

  for (gsize i = 0; i < G_N_ELEMENTS (sets) && !ink_job_stopped (sheet->job); i++)
    {
      int direction = sets[i].direction;
      float angle = turns[direction] - sheet->angle
                    - 0.27f * (float)(sheet->separation->pens - 1 - sheet->pen),
            before = bare[0] * bare[1] * bare[2];
      InkVec way = { ink_cos (angle), ink_sin (angle) }, aside = { -way.y, way.x };

      bare[direction] -= 1.0f / SLOTS;
      for (int slot = sets[i].slot - SLOTS; (float)slot < 2 * reach; slot += SLOTS)
        follow_line (
            sheet,
            ink_plus (ink_times (sheet->size, 0.5f),
                      ink_times (aside, (float)slot - reach
                                            + SLOTS * ink_random (sheet->seed, direction))),
            way, reach, 1 - (before + bare[0] * bare[1] * bare[2]) / 2, lines);
    }
}
