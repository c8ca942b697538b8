#include "histogram.h"

#define PATCHES 6
#define PATCH_SIZE 64

gboolean
ink_histogram_measure (InkHistogram *histogram, InkHistogramKind kind, InkGraph *graph,
                       const InkScene *scene)
{
  const GeglRectangle *whole = gegl_buffer_get_extent (scene->pixels);
  const Babl *format = babl_format ("R'G'B' float");
  g_autoptr (GeglBuffer) strengths = gegl_buffer_new (whole, format);
  g_autofree float *values = g_new (float, 3 * PATCH_SIZE * PATCH_SIZE);

  *histogram = (InkHistogram){ 0 };
  ink_graph_set_for_histogram (graph);
  for (int i = 0; i < PATCHES * PATCHES; i++)
    {
      GeglRectangle patch = { i % PATCHES * whole->width / PATCHES,
                              i / PATCHES * whole->height / PATCHES,
                              MIN (PATCH_SIZE, whole->width / PATCHES + 1),
                              MIN (PATCH_SIZE, whole->height / PATCHES + 1) };

      gegl_rectangle_intersect (&patch, &patch, whole);
      if (kind != INK_HISTOGRAM_TONES && !ink_graph_render (graph, &patch, strengths, NULL))
        return FALSE;
      gegl_buffer_get (kind == INK_HISTOGRAM_TONES ? scene->pixels : strengths, &patch, 1, format,
                       values, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
      /* The thinned view is a square root already. */
      for (int k = 0; k < 3 * patch.width * patch.height; k++)
        if (values[k] > 1e-3f && values[k] < 0.999f)
          histogram->count[(int)((kind == INK_HISTOGRAM_CRESTS ? values[k] : sqrtf (values[k]))
                                 * INK_HISTOGRAM_BINS)]++;
    }
  ink_graph_thresholds (graph, histogram->thresholds);
  return TRUE;
}
