/* Which colours a photo gets: those of its large areas, and the few that tell what it shows. */
#include "canvas.h"

#include "portable.h"
#include "subject/subject.h"

#define SAMPLES 12000
/* Lips and eyes are small, and differ in hue from what is so far around them. At this difference a
 * sample counts twice, and it never counts more than so many times. */
#define SURROUNDINGS 16.0f
#define TELLING_HUE 1.3f
#define MOST_TELLING 60.0f
/* That is for red on skin. Anything else counts for this share. */
#define IN_GENERAL 0.015f
/* A face that is a shade off shows more than a wall does. */
#define FOR_SKIN 1.5f
/* What a place counts for beside the subject. */
#define FOR_BACKGROUND 0.2f
/* Against a palette that favours nothing: as a factor, or else as a mean difference. */
#define MOST_ERROR 1.15
#define UNSEEN_ERROR 0.55

/* It has to differ from both sides, and those must be alike: else it is only near an edge. */
static float
standing_out (const InkCanvas *self, gsize i, InkVec step)
{
  InkVec at = ink_grid_middle (&self->unit, i);
  gsize sides[2] = { ink_grid_index (&self->unit, ink_plus (at, step)),
                     ink_grid_index (&self->unit, ink_minus (at, step)) };
  InkColor hue = { 0, 1, 0.6f, 0 }, own = self->simple[i], one = self->simple[sides[0]],
           other = self->simple[sides[1]];

  return (MIN (ink_color_squared ((own - one) * hue), ink_color_squared ((own - other) * hue))
          - 0.3f * ink_color_squared ((one - other) * hue))
         * (IN_GENERAL
            + MIN (self->skin.at[sides[0]], self->skin.at[sides[1]])
                  * CLAMP ((own[1] - MAX (one[1], other[1])) / 5, 0.0f, 1.0f));
}

static float
prominence (const InkCanvas *self, gsize i)
{
  return self->sight.calms || self->sight.removes
             ? FOR_BACKGROUND
                   + (1 - FOR_BACKGROUND)
                         * ink_subject_at (self->sight.subject, ink_canvas_place (self, i))
             : 1;
}

static InkSample
sample_at (const InkCanvas *self, gsize i)
{
  static const InkVec ways[] = { { 1, 0 }, { 0.7f, 0.7f }, { 0, 1 },    { -0.7f, 0.7f },
                                 { 0, 2 }, { 1, 1.7f },    { -1, 1.7f } };
  float telling = 0, reach = SURROUNDINGS * self->scale;

  for (gsize k = 0; k < G_N_ELEMENTS (ways); k++)
    telling = MAX (telling, standing_out (self, i, ink_times (ways[k], reach)));
  return (InkSample){ self->simple[i],
                      MIN (1 + FOR_SKIN * self->skin.at[i] + telling / (TELLING_HUE * TELLING_HUE),
                           MOST_TELLING)
                          / self->unit.at[i] };
}

static double
error_of (const InkPalette *palette, const InkSample *samples, gsize count)
{
  double sum = 0;

  for (gsize i = 0; i < count; i++)
    sum +=
        samples[i].weight
        * sqrtf (ink_color_squared (
            samples[i].color
            - palette->lab[ink_clusters_nearest (palette->lab, palette->count, samples[i].color)]));
  return sum;
}

/* The weights go towards the even ones until they cost the picture as a whole little enough. */
static InkPalette
choose_fairly (const InkCanvas *self, const InkPaletteSettings *settings, const InkSample *even,
               InkSample *samples, gsize count)
{
  InkPalette plain = ink_palette_choose (self->job, settings, &self->wishes, even, count);
  double least = error_of (&plain, even, count), total = 0;

  for (gsize i = 0; i < count; i++)
    total += even[i].weight;
  for (int round = 0; round < 3 && !ink_job_stopped (self->job); round++)
    {
      InkPalette palette = ink_palette_choose (self->job, settings, &self->wishes, samples, count);

      if (error_of (&palette, even, count)
          <= MAX (MOST_ERROR * least, least + UNSEEN_ERROR * total))
        return palette;
      for (gsize i = 0; i < count; i++)
        samples[i].weight = even[i].weight * ink_pow (samples[i].weight / even[i].weight, 0.7f);
    }
  return plain;
}

void
ink_canvas_choose_colors (const InkCanvas *self, const InkPaletteSettings *settings)
{
  g_autofree InkSample *samples = g_new0 (InkSample, SAMPLES), *even = g_new0 (InkSample, SAMPLES);
  gsize cells = ink_grid_cells (self->job, &self->unit), opaque = 0, count = 0, passed = 0;

  INK_EACH_CELL (i, self->job, &self->unit)
    opaque += !self->photo[i][3];
  /* Spread by the golden ratio, which falls in step with no pattern. */
  for (gsize i = 0, next = 0; i < cells && count < SAMPLES; i++)
    if (!self->photo[i][3] && passed++ >= next)
      {
        even[count] = (InkSample){ self->simple[i], prominence (self, i) };
        samples[count] = sample_at (self, i);
        samples[count].weight *= even[count].weight;
        count++;
        next = (gsize)(((double)count + fmod ((double)count * 0.618034, 1)) * (double)opaque
                       / SAMPLES);
      }
  self->out->palette = choose_fairly (self, settings, even, samples, count);
}
