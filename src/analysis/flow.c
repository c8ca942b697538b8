#include "flow.h"

#include "kernels.h"
#include "portable.h"
#include "tensor.h"

#define FAINT_STEP 0.06f
#define DRIFT 0.006f

typedef struct
{
  const InkSource *picture;
  InkBlur blur, spread;
  gboolean is_for_strokes;
  InkVec *across;
} Measuring;

static void
even_out (const InkTensor *tensor, InkRect rect)
{
  for (int y = rect.y; y < ink_rect_bottom (rect); y++)
    {
      InkTensorRow row = ink_tensor_row (tensor, rect.x, y);

      for (int i = 0; i < rect.width; i++)
        {
          float weight = 1 / (row.magnitude[i] + FAINT_STEP);

          row.cos2[i] *= weight;
          row.sin2[i] = row.sin2[i] * weight + DRIFT;
        }
    }
}

static void
measure_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Measuring *self = data;
  InkRect around = ink_rect_grow (tile, self->spread.radius, self->spread.radius);
  int halo = self->blur.radius + 1;
  InkPixels pixels = ink_source_read (self->picture, ink_rect_grow (around, halo, halo), scratch);
  InkPixels opponent = ink_opponent_colors (&pixels, scratch);
  InkTensor tensor = ink_smooth_gradient (&self->blur, &opponent, around, scratch);

  if (self->is_for_strokes)
    even_out (&tensor, around);

  InkPlane cos2 = ink_blur_apply (&self->spread, &tensor.cos2, tile, scratch),
           sin2 = ink_blur_apply (&self->spread, &tensor.sin2, tile, scratch);

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x; x < ink_rect_right (tile); x++)
      self->across[(gsize)y * self->picture->width + x] =
          ink_half_angle (*ink_plane_at (&cos2, x, y), *ink_plane_at (&sin2, x, y));
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_working_copy (needs, ((const InkFlowSettings *)settings)->size);
}

static gpointer
measure (const InkRun *run)
{
  const InkFlowSettings *settings = run->params;
  const InkSource *picture = ink_working_source (run, settings->size);
  Measuring measuring = { picture, ink_blur_new (settings->sigma), ink_blur_new (settings->spread),
                          settings->is_for_strokes,
                          ink_job_new (run->job, InkVec, (gsize)picture->width * picture->height) };

  ink_job_for_tiles (run->job, ink_source_rect (picture),
                     measuring.blur.radius + measuring.spread.radius, measure_tile, &measuring);
  return measuring.across;
}

const InkAnalysis ink_flow_analysis = {
  .name = "flow", .list_needs = list_needs, .run = measure, .free = g_free, .is_transient = TRUE
};

#define STRIDE 1.5f

typedef struct
{
  InkFlowWalk walk;
  InkGrid out;
} Following;

static void
follow_row (int y, InkScratch *scratch, gpointer data)
{
  const Following *self = data;

  ink_kernels ()->follow (&self->walk, y, ink_grid_row (&self->out, y));
}

InkGrid
ink_flow_smooth (InkJob *job, const InkVec *across, const InkGrid *grid, float sigma)
{
  if (grid->width < 2)
    return ink_grid_copy (job, grid);

  float weights[16];
  Following following = { { grid->at, (const float *)across, grid->width, grid->height, weights,
                            (int)(2 * sigma / STRIDE + 0.5f), STRIDE, 1 },
                          ink_grid_to_fill (job, grid->width, grid->height) };

  for (int k = 0; k < following.walk.steps; k++)
    {
      weights[k] = ink_exp (-0.5f * ink_pow ((float)(k + 1) * STRIDE / sigma, 2));
      following.walk.total += 2 * weights[k];
    }
  ink_job_for_each (job, grid->height, follow_row, &following);
  return following.out;
}
