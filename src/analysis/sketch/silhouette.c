/* The line around a figure in ink. */
#include "artist.h"

#include "hash.h"

/* In cells. */
#define TUFT 13.0f
/* How much it swells in the shade, at full pressure. */
#define FOR_SHADE 0.35f

static const InkVec to_light = { -0.7f, -0.7f };

static gboolean
is_in_tuft (InkVec at)
{
  return ink_random ((guint32)((at.x + 0.5f * at.y) / TUFT), (guint32)((at.y + 0.3f * at.x) / TUFT))
         < 0.82f;
}

void
ink_artist_draw_silhouette (InkArtist *self)
{
  if (!self->sight.subject || self->settings->outlines == 0)
    return;

  const InkGrid soft = self->groundwork->calm_body, hair = self->groundwork->calm_hair;
  g_auto (InkGrid) slope = ink_grid_slope (self->job, &soft);
  float radius = self->settings->weight * (0.5f + 1.5f * self->settings->outlines);
  INK_EACH_CELL (i, self->job, &soft)
    {
      if (fabsf (soft.at[i] - 0.5f) >= 5 * (slope.at[i] + 0.02f))
        continue;

      float on_hair = self->settings->strands > 0
                          ? ink_ramp (hair.at[i] / (soft.at[i] + 0.01f), 0.3f, 0.6f)
                          : 0;
      InkVec at = ink_grid_middle (&soft, i);
      gsize up = ink_grid_index (&soft, (InkVec){ at.x, at.y - 1 }),
            left = ink_grid_index (&soft, (InkVec){ at.x - 1, at.y });

      self->reserved.at[i] = 1;
      /* Hair has a thin and broken rim. */
      for (int k = 0; k < 2 && (on_hair < 1 || is_in_tuft (at)); k++)
        {
          gsize other = k ? up : left;

          if ((soft.at[i] > 0.5f) != (soft.at[other] > 0.5f))
            {
              InkVec edge = ink_lerp (at, ink_grid_middle (&soft, other),
                                      (soft.at[i] - 0.5f) / (soft.at[i] - soft.at[other]));

              /* A pen presses harder on the side that is turned from the light. */
              float in_shade = (ink_grid_sample (&soft, ink_plus (edge, to_light))
                                - ink_grid_sample (&soft, ink_minus (edge, to_light)))
                               / (2 * slope.at[i] + 0.001f);

              ink_artist_stamp (
                  self, edge, edge,
                  radius * (1 - (self->sight.faces ? 0.5f : 0.25f) * on_hair)
                      * (1
                         + self->settings->pressure
                               * (0.12f + FOR_SHADE * CLAMP (in_shade, -1.0f, 1.0f))));
            }
        }
    }
}
