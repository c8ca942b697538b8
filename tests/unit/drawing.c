/* Layers of strokes, dots and shapes, as SVG. */
#include "svg.h"

#include <string.h>

static void
add_square (InkJob *job, InkCurves *curves, float from, float to)
{
  gsize first = curves->anchors.count;

  for (int i = 0; i < 4; i++)
    ink_curves_add_corner (job, curves,
                           (InkVec){ i == 1 || i == 2 ? to : from, i < 2 ? from : to });
  ink_curves_end (job, curves, first, TRUE);
}

static gboolean
is_left (InkVec point, gpointer unused)
{
  return point.x < 20;
}

static void
test_layers (void)
{
  InkJob job = { 0 };
  g_auto (InkDrawing) drawing = { 0 };
  g_autoptr (GString) svg = ink_svg_begin ((InkPage){ { 0, 0, 40, 40 }, 10, 10 });
  InkLayer *layer = ink_drawing_add_layer (&job, &drawing, "a<b", (InkPen){ .width = 0 });

  add_square (&job, &layer->loops, 0, 9);
  add_square (&job, &layer->loops, 3, 6);
  ink_layer_end_shape (&job, layer, 0, (InkColor){ 0, 0, 1, 1 });
  layer = ink_drawing_add_layer (&job, &drawing, "red", (InkPen){ { 1, 0, 0, 1 }, 2.5f });
  add_square (&job, &layer->strokes, 1, 2);
  for (int i = 0; i < 2; i++)
    {
      ink_curves_add_corner (&job, &layer->strokes, (InkVec){ i ? 25 : 5, 7 });
      ink_curves_end (&job, &layer->strokes, layer->strokes.anchors.count - 1, FALSE);
    }
  ink_drawing_clip (&job, &drawing, is_left, NULL);
  ink_drawing_move (&drawing, (InkVec){ 10, 0 });
  ink_svg_add (svg, &drawing, "title", &(int){ 0 });

  g_assert_cmpstr (strstr (svg->str, "<g id"), ==,
                   "<g id=\"layer1\" inkscape:groupmode=\"layer\" inkscape:label=\"1 a&lt;b\" "
                   "shape-rendering=\"auto\">\n<title>title</title>\n"
                   "<path fill-rule=\"evenodd\" d=\"M10,0 L19,0 L19,9 L10,9 L10,0 Z "
                   "M13,3 L16,3 L16,6 L13,6 L13,3 Z\" fill=\"#0000ff\"/>\n"
                   "</g>\n"
                   "<g id=\"layer2\" inkscape:groupmode=\"layer\" inkscape:label=\"2 red\" "
                   "shape-rendering=\"auto\">\n<title>title</title>\n"
                   "<g fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\" "
                   "stroke=\"#ff0000\" stroke-width=\"2.5\">\n"
                   "<path d=\"M11,1 L12,1 L12,2 L11,2 L11,1 Z\"/>\n"
                   "<path d=\"M15,7 h0.01\"/>\n"
                   "</g>\n</g>\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/drawing/layers", test_layers);
  return g_test_run ();
}
