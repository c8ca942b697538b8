/* Fitted curves pass every point within the tolerance; they survive ordering, clipping and SVG. */
#include "fit.h"
#include "input.h"
#include "pen-order.h"
#include "svg.h"

#define SAMPLES 64

static float
distance_to (const InkCurves *curves, InkSpan stroke, InkVec point, float enough)
{
  float min = ink_distance (point, curves->anchors.at[stroke.first].at);
  InkVec curve[4];

  for (int side = 0; side < ink_span_sides (stroke) && min > enough; side++)
    {
      ink_curves_side (curves, stroke, side, curve);
      for (int i = 0; i < SAMPLES; i++)
        min = MIN (min,
                   ink_length (ink_from_segment (point, ink_curve_at (curve, (float)i / SAMPLES),
                                                 ink_curve_at (curve, (float)(i + 1) / SAMPLES))));
    }
  return min;
}

static gboolean
is_in_stripe (InkVec point, gpointer unused)
{
  return (int)floorf (point.x / 9) & 1;
}

static void
assert_svg_is_sound (const InkCurves *curves, const guint8 *data, gsize size)
{
  g_autofree char *title = g_strndup (size ? (const char *)data : "", MIN (size, 40));
  g_autoptr (GString) svg = ink_svg_begin ((InkPage){ { 0, 0, 10, 10 }, 10, 10 });
  g_autoptr (GMarkupParseContext) parser =
      g_markup_parse_context_new (&(GMarkupParser){ 0 }, 0, NULL, NULL);

  ink_svg_add (
      svg,
      &(InkDrawing){ &(InkLayer){ .name = "lines", .pen.width = 1, .strokes = *curves }, 1, 1 },
      title, &(int){ 0 });
  ink_svg_end (svg);
  g_assert_true (g_markup_parse_context_parse (parser, svg->str, (gssize)svg->len, NULL)
                 && g_markup_parse_context_end_parse (parser, NULL));
  g_assert_null (strstr (strstr (svg->str, "</title>"), "nan"));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  Input in = { data, size };
  InkJob job = { 0 };
  g_auto (InkPolylines) lines = { 0 };
  g_auto (InkCurves) curves = { 0 };
  g_autofree guint8 *is_corner = g_malloc0 (size + 256);
  float tolerance = 0.05f + 5 * take_share (&in), step = (float)take_range (&in, 10) / 256;

  for (InkVec at = { 0, 0 }; in.left;)
    {
      gsize first = lines.points.count;
      gboolean closed = take (&in, 1);

      for (int left = take (&in, 99); left >= 0; left--)
        {
          int move = take (&in, 255);

          at = ink_plus (
              at,
              ink_times ((InkVec){ (float)(move % 15 - 7), (float)(move / 15 % 15 - 7) }, step));
          is_corner[lines.points.count] =
              move > 240 || (!closed && (!left || lines.points.count == first));
          (void)ink_list_push (&job, &lines.points, at);
        }
      ink_polylines_end (&job, &lines, first, closed);
    }
  ink_fit_curves (&job, &lines, is_corner, tolerance, &curves);
  g_assert_cmpuint (curves.paths.count, ==, lines.lines.count);
  /* The slack is for measuring by chords. */
  for (gsize i = 0; i < lines.lines.count; i++)
    for (int k = 0; k < lines.lines.at[i].count; k++)
      g_assert_cmpfloat (distance_to (&curves, curves.paths.at[i],
                                      lines.points.at[lines.lines.at[i].first + k], tolerance),
                         <=, tolerance + 0.02f + step / 4);
  InkLayer layer = { .strokes = curves };
  ink_drawing_order (&job, &(InkDrawing){ &layer, 1, 1 });
  curves = layer.strokes;
  ink_curves_clip (&job, &curves, is_in_stripe, NULL);
  assert_svg_is_sound (&curves, data, size);
  return 0;
}
