/* Flat bands of colour that follow shapes. */
#include "toon.h"

#include "bands.h"
#include "flat-paint.h"
#include "softened.h"

#include <glib/gi18n-lib.h>

static gboolean
is_flat (const InkToonParams *params)
{
  return ink_palette_is_wanted (&params->flat.palette);
}

static InkSoftenedSettings
softened_settings (const InkToonParams *params)
{
  return (InkSoftenedSettings){ params->scale, params->flat.smoothing };
}

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  const InkToonParams *params = run->params;

  ink_need_lift (needs, params->flat.lift);
  if (is_flat (params))
    ink_flat_list_analyses (&params->flat, needs);
  else if (softened_settings (params).scale > 1)
    ink_need_softened (needs, softened_settings (params));
}

static int
halo (gconstpointer data)
{
  const InkToonParams *params = data;

  return is_flat (params) ? 0 : ink_soften_halo (params->flat.smoothing);
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkToonParams *params = run->params;

  if (is_flat (params))
    {
      ink_flat_paint (run, ink_flat_look (run, &params->flat, params->softness), tile, scratch,
                      (InkColor *)out);
      return;
    }

  InkPixels pixels = softened_settings (params).scale > 1
                         ? ink_softened_read (run, softened_settings (params), tile, scratch)
                         : ink_soften (run->job, run->input, params->flat.smoothing, tile, scratch);
  ink_exposure_apply (ink_get_lift (run, params->flat.lift), &pixels);
  pixels = ink_bands_apply (&pixels, params->levels, params->softness, tile, scratch);
  ink_pixels_write (&pixels, tile, out);
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  const InkToonParams *params = run->params;

  if (is_flat (params))
    ink_flat_trace (run->job, ink_flat_look (run, &params->flat, 0), drawing);
  else
    ink_job_fail (run->job, G_IO_ERROR_NOT_SUPPORTED,
                  _ ("Only flat color has shapes for paths or an SVG file. Set a number of colors, "
                     "or a palette."));
}

static const InkPalette *
palette (const InkRun *run)
{
  const InkToonParams *params = run->params;

  return is_flat (params) ? &ink_get_flat_color (run, params->flat)->palette : NULL;
}

static void
list_plates (const InkRun *run, InkPlates *plates)
{
  const InkToonParams *params = run->params;

  if (is_flat (params))
    ink_flat_list_plates (ink_get_flat_color (run, params->flat), plates);
  else
    ink_plates_add (plates, INK_PLATE_COLOR);
}

static void
attend (gconstpointer data, InkAttention *attention)
{
  /* Flat colour makes its areas larger by itself. */
  attention->blurring = is_flat (data) ? 0.3f : 0.7f;
}

const InkFilter ink_toon = {
  .params_size = sizeof (InkToonParams),
  .attend = attend,
  .list_analyses = list_analyses,
  .halo = halo,
  .draw = draw,
  .list_plates = list_plates,
  .palette = palette,
  .trace = trace,
};
