/* A logo or lettering as clean shapes. Its pixels are painted from those. */
#include "trace.h"

#include "flat-paint.h"

#include <glib/gi18n-lib.h>

static const InkArtwork *
artwork_of (const InkRun *run)
{
  return ink_get_artwork (run, ((const InkTraceParams *)run->params)->artwork);
}

static InkFlatLook
look_of (const InkRun *run)
{
  const InkTraceParams *params = run->params;

  return (InkFlatLook){ &artwork_of (run)->flat, .softness = params->antialias ? INK_CRISP : 0,
                        .is_stacked = params->stacked };
}

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  ink_need_artwork (needs, ((const InkTraceParams *)run->params)->artwork);
}

static gboolean
makes_alpha (gconstpointer params)
{
  return ((const InkTraceParams *)params)->artwork.omit_background;
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  ink_flat_paint (run, look_of (run), tile, scratch, (InkColor *)out);
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  ink_flat_trace (run->job, look_of (run), drawing);
}

static void
list_plates (const InkRun *run, InkPlates *plates)
{
  ink_flat_list_plates (&artwork_of (run)->flat, plates);
}

static const InkPalette *
palette (const InkRun *run)
{
  return &artwork_of (run)->flat.palette;
}

static char *
describe (const InkRun *run)
{
  const InkFlatColor *flat = &artwork_of (run)->flat;

  return g_strdup_printf (_ ("Colors: %d. Nodes: %lu."), flat->layers,
                          (gulong)flat->areas.curves.anchors.count);
}

static const char *
remark (const InkRun *run)
{
  return artwork_of (run)->is_photo ? _ ("This looks like a photo. Toon Shading suits it better.")
                                    : NULL;
}

const InkFilter ink_trace = {
  .params_size = sizeof (InkTraceParams),
  .list_analyses = list_analyses,
  .makes_alpha = makes_alpha,
  .draw = draw,
  .trace = trace,
  .list_plates = list_plates,
  .palette = palette,
  .describe = describe,
  .remark = remark,
};
