#include "sample.h"

#include <math.h>
#include <stdlib.h>

#define SAMPLED_ROWS 64
#define SAMPLED_COLUMNS 160

static void
copy_pixel (const InkData *data, int x, int y, float out[4])
{
  const float *in = ink_data_at (data, MIN (x, ink_rect_right (data->rect) - 1),
                                 MIN (y, ink_rect_bottom (data->rect) - 1));

  for (int c = 0; c < 4; c++)
    out[c] = ink_data_channel (data, in, 3) == 0 ? 0 : ink_data_channel (data, in, c);
}

static void
compare_row (InkPassSamples *samples, const InkData *data, int step, float first[4])
{
  for (int x = 0; x < data->rect.width; x += step)
    {
      float pixel[4];

      copy_pixel (data, data->rect.x + x, data->rect.y, pixel);
      for (int c = 0; c < 4; c++)
        {
          first[c] = isnan (first[c]) ? pixel[c] : first[c];
          samples->is_flat[c] &= isnan (pixel[c]) || pixel[c] == first[c];
        }
    }
}

InkPassSamples
ink_pass_samples_new (InkJob *job, const InkSource *source, InkRect area)
{
  InkPassSamples samples = { .is_flat = { TRUE, TRUE, TRUE, TRUE } };
  int down = (area.height + SAMPLED_ROWS - 1) / SAMPLED_ROWS,
      across = (area.width + SAMPLED_COLUMNS - 1) / SAMPLED_COLUMNS;
  float first[4] = { NAN, NAN, NAN, NAN };
  g_autoptr (InkScratch) scratch = ink_scratch_new ();

  for (int y = area.y; y < ink_rect_bottom (area); y += down)
    {
      ink_scratch_reset (scratch);
      InkData data = ink_source_read_data (
          source,
          ink_rect_intersect ((InkRect){ area.x, y, area.width, INK_SAMPLE_REACH + 1 }, area),
          scratch);

      compare_row (&samples, &data, across, first);
      for (int x = area.x; x < ink_rect_right (area); x += across)
        {
          InkPassSample sample = { .height = 0.5f - (float)(y - area.y) / (float)area.height };

          copy_pixel (&data, x, y, sample.here);
          copy_pixel (&data, x + INK_SAMPLE_REACH, y, sample.right);
          copy_pixel (&data, x, y + INK_SAMPLE_REACH, sample.below);
          (void)ink_list_push (job, &samples.list, sample);
        }
    }
  /* A small object may lie between the samples. */
  for (int y = area.y;
       y < ink_rect_bottom (area) && ink_pass_is_flat (&samples) && !ink_job_stopped (job); y++)
    {
      ink_scratch_reset (scratch);
      InkData data = ink_source_read_data (source, (InkRect){ area.x, y, area.width, 1 }, scratch);

      compare_row (&samples, &data, 1, first);
    }
  return samples;
}
