/* Canny's edge detector, on colour and alpha. */
#include "canny.h"

#include "edges/thresholds.h"
#include "lines/linking.h"
#include "stroke-pen.h"

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  ink_need_edges (needs, ((const InkCannyParams *)run->params)->edges);
}

static int
halo (gconstpointer data)
{
  const InkCannyParams *params = data;

  return params->view == INK_CANNY_SMOOTHED ? ink_blur_new (params->edges.ridges.sigma).radius : 0;
}

static void
draw_smoothed (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  InkBlur blur = ink_blur_new (((const InkCannyParams *)run->params)->edges.ridges.sigma);
  InkPixels pixels =
      ink_source_read (run->input, ink_rect_grow (tile, blur.radius, blur.radius), scratch);

  pixels = ink_blur_with_alpha (&blur, &pixels, tile, scratch);
  ink_pixels_write (&pixels, tile, out);
}

/* The square root, so that faint edges can be seen. */
static InkPlane
strengths (const InkRidges *ridges, gboolean only_crests, InkRect tile, InkScratch *scratch)
{
  InkPlane plane = ink_plane_new (scratch, tile);

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x; x < ink_rect_right (tile); x++)
      {
        gssize i = ink_framed_index (ridges->stride, x, y);

        *ink_plane_at (&plane, x, y) = only_crests && !ridges->offset[i]
                                           ? 0
                                           : sqrtf (ink_strength_decode (ridges->strength[i]));
      }
  return plane;
}

static void
thresholds (const InkRun *run, float levels[2])
{
  const InkCannyParams *params = run->params;

  levels[1] = params->edges.automatic
                  ? ink_threshold_for_detail (ink_get_ridges (run, params->edges.ridges),
                                              params->edges.detail)
                  : params->edges.high;
  levels[0] = params->edges.automatic ? levels[1] / 2 : params->edges.low;
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkCannyParams *params = run->params;
  if (params->view == INK_CANNY_SMOOTHED)
    {
      draw_smoothed (run, tile, scratch, out);
      return;
    }

  InkPlane coverage =
      params->view == INK_CANNY_FINAL
          ? ink_pen_draw_map (ink_get_edges (run, params->edges), &params->style.nib, tile, scratch)
          : strengths (ink_get_ridges (run, params->edges.ridges),
                       params->view == INK_CANNY_THINNED, tile, scratch);

  ink_style_paint (&params->style, run, &coverage, NULL, scratch, out);
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  const InkCannyParams *params = run->params;
  g_autoptr (InkStrokes) strokes = ink_strokes_link (run->job, ink_get_edges (run, params->edges),
                                                     (InkLinking){ .crossing = 1 });

  ink_strokes_smooth (run->job, strokes, 0, FALSE);
  ink_strokes_trace (run->job, strokes, (InkPen){ params->style.ink, params->style.nib.width },
                     params->tolerance, drawing);
}

static gboolean
is_grey (gconstpointer params)
{
  return ((const InkCannyParams *)params)->view != INK_CANNY_SMOOTHED && ink_style_is_grey (params);
}

const InkFilter ink_canny = {
  .params_size = sizeof (InkCannyParams),
  .list_analyses = list_analyses,
  .makes_alpha = ink_style_makes_alpha,
  .is_grey = is_grey,
  .halo = halo,
  .thresholds = thresholds,
  .draw = draw,
  .list_plates = ink_style_list_plates,
  .trace = trace,
};
