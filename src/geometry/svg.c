#include "svg.h"

#include <string.h>

#define MILLIMETRES_PER_INCH 25.4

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
add_paint (GString *svg, const char *attribute, const float rgba[4])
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
ink_svg_begin (InkRect page, double x_resolution, double y_resolution)
{
  GString *svg = g_string_new (
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"");

  add_number (svg, " width=\"", page.width * MILLIMETRES_PER_INCH / x_resolution, "mm\"");
  add_number (svg, " height=\"", page.height * MILLIMETRES_PER_INCH / y_resolution, "mm\"");
  g_string_append_printf (svg, " viewBox=\"%d %d %d %d\" preserveAspectRatio=\"none\">\n", page.x,
                          page.y, page.width, page.height);
  return svg;
}

static void
add_polygons (GString *svg, const InkDrawing *drawing, gboolean opaque)
{
  for (gsize i = 0; i < drawing->faces.count; i++)
    {
      const InkFace *face = &drawing->faces.at[i];

      if ((face->rgba[3] >= 1) != opaque)
        continue;
      for (int k = 0; k < 3; k++)
        add_point (svg, k ? " " : "<polygon points=\"", face->corner[k]);
      g_string_append_c (svg, '"');
      add_paint (svg, "fill", face->rgba);
      g_string_append (svg, opaque ? "/>\n" : " shape-rendering=\"crispEdges\"/>\n");
    }
}

/* Antialiased neighbours let the page show through between them. A copy with hard edges has no
 * such seams, and goes underneath. */
static void
add_faces (GString *svg, const InkDrawing *drawing)
{
  g_string_append_printf (svg,
                          "<use xlink:href=\"#facets-%" G_GSIZE_FORMAT
                          "\" shape-rendering=\"crispEdges\"/>\n<g id=\"facets-%" G_GSIZE_FORMAT
                          "\">\n",
                          svg->len, svg->len);
  add_polygons (svg, drawing, TRUE);
  g_string_append (svg, "</g>\n");
  add_polygons (svg, drawing, FALSE);
}

static void
add_stroke (GString *svg, const InkDrawing *drawing, InkSpan stroke)
{
  add_point (svg, "<path d=\"M", drawing->anchors.at[stroke.first].at);
  for (int side = 0; side < ink_span_sides (stroke); side++)
    {
      InkVec curve[4];

      ink_drawing_curve (drawing, stroke, side, curve);
      if (ink_apart (curve[0], curve[1]) == 0 && ink_apart (curve[2], curve[3]) == 0)
        add_point (svg, " L", curve[3]);
      else
        for (int k = 1; k < 4; k++)
          add_point (svg, k == 1 ? " C" : " ", curve[k]);
    }
  g_string_append (svg, stroke.closed ? " Z\"/>\n" : "\"/>\n");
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

void
ink_svg_add (GString *svg, const InkDrawing *drawing, const char *title)
{
  g_string_append (svg, "<g>\n");
  add_title (svg, title);
  if (drawing->faces.count)
    add_faces (svg, drawing);
  if (drawing->width > 0)
    {
      g_string_append (svg, "<g fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\"");
      add_paint (svg, "stroke", drawing->rgba);
      add_number (svg, " stroke-width=\"", drawing->width, "\">\n");
      for (gsize i = 0; i < drawing->strokes.count; i++)
        add_stroke (svg, drawing, drawing->strokes.at[i]);
      g_string_append (svg, "</g>\n");
    }
  g_string_append (svg, "</g>\n");
}

void
ink_svg_end (GString *svg)
{
  g_string_append (svg, "</svg>\n");
}
