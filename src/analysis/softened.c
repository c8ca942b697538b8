#include "softened.h"

#include "bilateral-blur.h"

/* A wide pass flattens texture; narrower ones take out the grain that its few taps leave. */
#define PASSES 3
#define TAPS 7

static InkBilateralParams
pass_of (int smoothing, int pass)
{
  static const float tolerances[PASSES] = { 0.13f, 0.11f, 0.1f };
  int radius = pass == PASSES - 1 ? MIN (smoothing, 2) : smoothing >> pass;

  return (InkBilateralParams){ radius, (float)radius, tolerances[pass], FALSE, FALSE };
}

/* How far down the passes from `first` on reach; across it is twice that. */
static int
reach_from (int smoothing, int first)
{
  int reach = 1;

  for (int pass = first; pass < PASSES; pass++)
    reach += pass_of (smoothing, pass).radius;
  return reach;
}

int
ink_soften_halo (int smoothing)
{
  return 2 * reach_from (smoothing, 0);
}

InkPixels
ink_soften (InkJob *job, const InkSource *source, int smoothing, InkRect tile, InkScratch *scratch)
{
  InkPixels pixels = ink_source_read (
      source, ink_rect_grow (tile, ink_soften_halo (smoothing), reach_from (smoothing, 0)),
      scratch);

  for (int pass = 0; pass < PASSES; pass++)
    {
      InkBilateralParams params = pass_of (smoothing, pass);
      int reach = reach_from (smoothing, pass + 1);

      pixels = ink_bilateral_apply (&params, TAPS, job, source, &pixels,
                                    ink_rect_grow (tile, 2 * reach, reach), scratch);
    }
  return pixels;
}

static InkWorkingSize
size_of (const InkSoftenedSettings *settings)
{
  return (InkWorkingSize){ .scale = settings->scale, .max_pixels = INFINITY };
}

typedef struct
{
  const InkRun *run;
  InkReduced *out;
} Softening;

static void
soften_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Softening *self = data;
  const InkSoftenedSettings *settings = self->run->params;
  InkPixels pixels = ink_soften (self->run->job, ink_working_source (self->run, size_of (settings)),
                                 settings->smoothing, tile, scratch);

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x; x < ink_rect_right (tile); x++)
      for (int c = 0; c < 4; c++)
        ink_reduced_at (self->out, x, y)[c] =
            c < pixels.channels ? *ink_plane_at (&pixels.plane[c], x, y) : 1;
}

static gpointer
soften_copy (const InkRun *run)
{
  const InkSoftenedSettings *settings = run->params;
  InkReduced *out = ink_reduced_new_empty (run->job, run->input, settings->scale);

  if (out)
    ink_job_for_tiles (run->job, ink_source_rect (&out->source),
                       ink_soften_halo (settings->smoothing), soften_tile,
                       &(Softening){ run, out });
  return out;
}

InkPixels
ink_softened_read (const InkRun *run, InkSoftenedSettings settings, InkRect tile,
                   InkScratch *scratch)
{
  InkRect rect = ink_rect_grow (tile, 1, 1);
  InkPixels pixels = ink_source_read (run->input, rect, scratch);
  InkColor *row = ink_scratch_take (scratch, sizeof (InkColor) * rect.width);

  for (int y = rect.y; y < ink_rect_bottom (rect); y++)
    {
      const float *alpha = ink_plane_at (&pixels.plane[3], rect.x, y);

      ink_reduced_sample_row (ink_get_softened (run, settings), rect.x, y, rect.width, row);
      for (int i = 0; i < rect.width; i++)
        row[i] *= alpha[i] / MAX (row[i][3], 1e-6f);
      for (int c = 0; c < 3; c++)
        for (int i = 0; i < rect.width; i++)
          ink_plane_at (&pixels.plane[c], rect.x, y)[i] = row[i][c];
    }
  return pixels;
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_working_copy (needs, size_of (settings));
}

const InkAnalysis ink_softened_analysis = {
  .name = "softened", .list_needs = list_needs, .run = soften_copy, .free = ink_reduced_free
};
