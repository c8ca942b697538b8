#include "flow.h"

#include "tensor.h"

typedef struct
{
  const InkSource *picture;
  InkBlur blur, spread;
  InkVec *across;
} Measuring;

static void
measure_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Measuring *self = data;
  InkRect around = ink_rect_grow (tile, self->spread.radius, self->spread.radius);
  int halo = self->blur.radius + 1;
  InkPixels pixels = ink_source_read (self->picture, ink_rect_grow (around, halo, halo), scratch);
  InkPixels opponent = ink_opponent_colors (&pixels, scratch);
  InkTensor tensor = ink_smooth_gradient (&self->blur, &opponent, around, scratch);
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
                          ink_job_new (run->job, InkVec, (gsize)picture->width * picture->height) };

  ink_job_for_tiles (run->job, ink_source_rect (picture),
                     measuring.blur.radius + measuring.spread.radius, measure_tile, &measuring);
  return measuring.across;
}

const InkAnalysis ink_flow_analysis = {
  .name = "flow", .list_needs = list_needs, .run = measure, .free = g_free, .is_transient = TRUE
};
