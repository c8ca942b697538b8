#include "svg.h"

#include <string.h>

/* A dot is a stroke, as a plotter would go round a circle. With no length, some viewers drop it. */
#define DOT_LENGTH " h0.01"
/* libxml2 stops at 10 MB in its buffer, and empties that only when a read ends between elements. */
#define BREATHER 8192

/* printf would write the locale's decimal comma. */
static void
add_number (GString *svg, const char *before, double number, const char *after)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (svg, before);
  g_string_append (
      svg, g_ascii_formatd (text, sizeof text, "%.10g", round (number * 1000) / 1000 + 0.0));
  g_string_append (svg, after);
}

static void
add_point (GString *svg, const char *before, InkVec point)
{
  add_number (svg, before, point.x, ",");
  add_number (svg, "", point.y, "");
}

static void
add_paint (GString *svg, const char *attribute, InkColor rgba)
{
  g_string_append_printf (svg, " %s=\"#", attribute);
  for (int c = 0; c < 3; c++)
    g_string_append_printf (svg, "%02x", (int)(CLAMP (rgba[c], 0.0f, 1.0f) * 255 + 0.5f));
  g_string_append_c (svg, '"');
  if (rgba[3] < 1)
    {
      g_string_append_printf (svg, " %s-opacity=", attribute);
      add_number (svg, "\"", rgba[3], "\"");
    }
}

GString *
ink_svg_begin (InkPage page)
{
  GString *svg = g_string_new (
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""
      " xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\"");

  add_number (svg, " width=\"", page.width, "mm\"");
  add_number (svg, " height=\"", page.height, "mm\"");
  add_number (svg, " viewBox=\"", page.view.left, " ");
  add_number (svg, "", page.view.top, " ");
  add_number (svg, "", page.view.right - page.view.left, " ");
  add_number (svg, "", page.view.bottom - page.view.top, "\" preserveAspectRatio=\"none\">\n");
  return svg;
}

static void
add_path_data (GString *svg, const InkCurves *curves, InkSpan path)
{
  add_point (svg, "M", curves->anchors.at[path.first].at);
  for (int side = 0; side < ink_span_sides (path); side++)
    {
      InkVec curve[4];

      ink_curves_side (curves, path, side, curve);
      if (ink_curve_is_straight (curve))
        add_point (svg, " L", curve[3]);
      else
        for (int k = 1; k < 4; k++)
          add_point (svg, k == 1 ? " C" : " ", curve[k]);
    }
  g_string_append (svg, path.closed ? " Z" : "");
}

static gboolean
is_polygon (const InkLayer *layer, InkFilledShape shape)
{
  InkSpan loop = layer->loops.paths.at[shape.first_loop];
  InkVec curve[4];

  for (int side = 0; side < loop.count; side++)
    {
      ink_curves_side (&layer->loops, loop, side, curve);
      if (!ink_curve_is_straight (curve))
        return FALSE;
    }
  return shape.loops == 1;
}

static void
add_shape (GString *svg, const InkLayer *layer, InkFilledShape shape)
{
  const InkSpan *loops = layer->loops.paths.at + shape.first_loop;

  if (is_polygon (layer, shape))
    for (int k = 0; k < loops->count; k++)
      add_point (svg, k ? " " : "<polygon points=\"", layer->loops.anchors.at[loops->first + k].at);
  else
    for (gsize k = 0; k < shape.loops; k++)
      {
        g_string_append (svg, k ? " " : "<path fill-rule=\"evenodd\" d=\"");
        add_path_data (svg, &layer->loops, loops[k]);
      }
  g_string_append_c (svg, '"');
  add_paint (svg, "fill", shape.color);
  /* Inkscape antialiases in spite of "crispEdges", so a rim closes the seams there. */
  if (layer->is_mosaic && shape.color[3] >= 1)
    {
      add_paint (svg, "stroke", shape.color);
      g_string_append (svg, " stroke-width=\"0.6\" stroke-linejoin=\"round\"");
    }
  g_string_append (svg, "/>\n");
}

static void
add_pen_work (GString *svg, const InkLayer *layer)
{
  g_string_append (svg, "<g fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\"");
  add_paint (svg, "stroke", layer->pen.color);
  add_number (svg, " stroke-width=\"", layer->pen.width, "\">\n");
  for (gsize i = 0; i < layer->strokes.paths.count; i++)
    {
      g_string_append (svg, "<path d=\"");
      InkSpan stroke = layer->strokes.paths.at[i];

      add_path_data (svg, &layer->strokes, stroke);
      if (stroke.count == 1)
        g_string_append (svg, DOT_LENGTH);
      if (stroke.width > 0)
        add_number (svg, "\" stroke-width=\"", stroke.width, "");
      g_string_append (svg, "\"/>\n");
    }
  g_string_append (svg, "</g>\n");
}

static void
add_title (GString *svg, const char *title)
{
  g_autofree char *valid = g_utf8_make_valid (title, -1);
  /* XML cannot hold these, even escaped. */
  g_auto (GStrv) parts = g_regex_split_simple ("[\\x{1}-\\x{1f}\\x{fffe}\\x{ffff}]", valid, 0, 0);
  g_autofree char *printable = g_strjoinv (" ", parts);
  g_autofree char *element = g_markup_printf_escaped ("<title>%s</title>\n", printable);

  g_string_append (svg, element);
}

/* vpype takes each top group for a layer, and the first number in its label for the layer's. So
 * does AxiDraw, which passes over a label that starts with "%". */
static void
add_layer (GString *svg, const InkLayer *layer, const char *title, int number)
{
  /* Antialiased neighbours would let the page show through between them. */
  g_autofree char *group =
      g_markup_printf_escaped ("<g id=\"layer%d\" inkscape:groupmode=\"layer\" "
                               "inkscape:label=\"%s%d %s\" shape-rendering=\"%s\"",
                               number, layer->is_for_print ? "%" : "", number, layer->name,
                               layer->is_mosaic ? "crispEdges" : "auto");

  g_string_append (svg, group);
  g_string_append (svg, layer->multiplies ? " style=\"mix-blend-mode:multiply\">\n" : ">\n");
  add_title (svg, title);
  for (const InkArtworkStrip *strip = layer->strips.at;
       strip && strip < layer->strips.at + layer->strips.count; strip++)
    g_string_append_printf (svg,
                            "<image x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" "
                            "xlink:href=\"data:image/png;base64,%s\"/>%*s\n",
                            layer->artwork.x + strip->rect.x, layer->artwork.y + strip->rect.y,
                            strip->rect.width, strip->rect.height, strip->png, BREATHER, "");
  for (gsize i = 0; i < layer->shapes.count; i++)
    add_shape (svg, layer, layer->shapes.at[i]);
  if (layer->pen.width > 0)
    add_pen_work (svg, layer);
  g_string_append (svg, "</g>\n");
}

void
ink_svg_add (GString *svg, const InkDrawing *drawing, const char *title, int *layers)
{
  for (gsize i = 0; i < drawing->count; i++)
    if (drawing->at[i].pen.width > 0 || drawing->at[i].shapes.count || drawing->at[i].strips.count)
      add_layer (svg, &drawing->at[i], title, ++*layers);
}

void
ink_svg_end (GString *svg)
{
  g_string_append (svg, "</svg>\n");
}
