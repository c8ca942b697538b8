/* The rules for lines without a width: drop whiskers, merge close junctions, and pair the
 * straightest ends. */
#include "linking.h"

#include "linker.h"

/* An end's direction is taken over this many pixels beyond its crossing. */
#define LOOK_AHEAD 6
/* The cosine of the sharpest turn that counts as going straight on. */
#define STRAIGHT_ON 0.55f

static void
tidy_chain (InkLinker *self, int chain, InkLinking linking)
{
  float length = (float)ink_linker_length (self, 2 * chain);
  gboolean branches[2] = { ink_linker_degree (self, 2 * chain) > 2,
                           ink_linker_degree (self, 2 * chain + 1) > 2 };

  if (branches[0] != branches[1])
    self->is_used[chain] = length < linking.whisker;
  else if (branches[0] && length <= linking.crossing)
    ink_linker_merge (self, chain);
}

static void
pair_ends (InkLinker *self, const InkNode *crossing)
{
  int ends[INK_MAX_ENDS], count = ink_linker_ends_at (self, crossing, ends);
  InkVec way[INK_MAX_ENDS];

  for (int i = 0; i < count; i++)
    way[i] = ink_unit (ink_minus (ink_linker_place (self, ends[i], LOOK_AHEAD),
                                  ink_linker_place (self, ends[i], 0)));
  for (;;)
    {
      float best = count == 2 ? -2 : STRAIGHT_ON;
      int one = INK_NO_END, other = INK_NO_END;

      for (int i = 0; i < count; i++)
        for (int k = 0; k < i; k++)
          if (self->ends[ends[i]].partner == INK_NO_END && self->ends[ends[k]].partner == INK_NO_END
              && -ink_dot (way[i], way[k]) > best)
            {
              best = -ink_dot (way[i], way[k]);
              one = ends[i];
              other = ends[k];
            }
      if (one == INK_NO_END)
        return;
      self->ends[one].partner = other;
      self->ends[other].partner = one;
    }
}

InkStrokes *
ink_strokes_link (InkJob *job, const InkLineMap *map, InkLinking linking)
{
  InkLinker linker = ink_linker_new (job, map);

  if (!ink_job_stopped (job))
    {
      for (int chain = 0; chain < (int)linker.graph.chains.count; chain++)
        if (!linker.is_used[chain])
          tidy_chain (&linker, chain, linking);
      ink_linker_gather (&linker);
      for (gsize i = 0; i < linker.graph.nodes.count; i++)
        pair_ends (&linker, &linker.nodes[i]);
    }
  return ink_linker_lay (&linker);
}
