#include "cues.h"

#include "blur.h"

enum
{
  GRAIN,
  FINE,
  CREST,
  COARSE,
  BLURS
};

typedef struct
{
  const InkSource *picture;
  InkBlur blur[BLURS];
  InkCues *cues;
} Measuring;

static void
keep_tones (const InkBlur *blur, const InkPixels *opponent, InkRect tile, int width,
            InkColor *tones, InkScratch *scratch)
{
  InkPixels smooth = ink_blur_pixels (blur, opponent, tile, scratch);

  for (int c = 0; c < 4; c++)
    for (int y = tile.y; y < ink_rect_bottom (tile); y++)
      for (int x = tile.x; x < ink_rect_right (tile); x++)
        tones[(gsize)y * width + x][c] =
            c < smooth.channels ? *ink_plane_at (&smooth.plane[c], x, y) : 1;
}

static void
measure_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Measuring *self = data;
  const InkBlur *blur = self->blur;
  int wide = blur[COARSE].radius, halo = wide + blur[GRAIN].radius + 1,
      width = self->picture->width;
  InkPixels pixels = ink_source_read (self->picture, ink_rect_grow (tile, halo, halo), scratch);
  InkPixels opponent = ink_opponent_colors (&pixels, scratch);
  InkTensor crests =
      ink_smooth_gradient (&blur[CREST], &opponent, ink_rect_grow (tile, 1, 1), scratch);
  InkTensor grain =
      ink_smooth_gradient (&blur[GRAIN], &opponent, ink_rect_grow (tile, wide, wide), scratch);
  InkPlane busyness = ink_blur_apply (&blur[COARSE], &grain.magnitude, tile, scratch);

  ink_ridges_store (self->cues->ridges, &crests, tile, scratch);
  keep_tones (&blur[FINE], &opponent, tile, width, self->cues->fine, scratch);
  keep_tones (&blur[COARSE], &opponent, tile, width, self->cues->coarse, scratch);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x; x < ink_rect_right (tile); x++)
      self->cues->busyness[(gsize)y * width + x] = *ink_plane_at (&busyness, x, y);
}

InkCues
ink_cues_new (InkJob *job, const InkSource *picture)
{
  const float sigmas[BLURS] = {
    [GRAIN] = 0.6f, [FINE] = 1, [CREST] = INK_CREST_SIGMA, [COARSE] = 4
  };
  gsize size = (gsize)picture->width * picture->height;
  InkCues cues = { ink_ridges_new (job, picture->width, picture->height),
                   ink_job_new (job, InkColor, size), ink_job_new (job, InkColor, size),
                   ink_job_new (job, float, size) };
  Measuring measuring = { .picture = picture, .cues = &cues };

  for (int i = 0; i < BLURS; i++)
    measuring.blur[i] = ink_blur_new (sigmas[i]);
  ink_job_for_tiles (job, ink_source_rect (picture), 0, measure_tile, &measuring);
  return cues;
}

void
ink_cues_clear (InkCues *cues)
{
  g_clear_pointer (&cues->ridges, ink_ridges_free);
  g_free (cues->fine);
  g_free (cues->coarse);
  g_free (cues->busyness);
}
