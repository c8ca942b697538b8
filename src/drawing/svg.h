/* Writing drawings as SVG. Their colours are sRGB. */
#pragma once

#include "drawing.h"

/* The part of the drawings that the page shows, and its pixels per inch. */
GString *ink_svg_begin (InkRect page, double x_resolution, double y_resolution);
/* Adds a group that has `title`, which may be any text. */
void ink_svg_add (GString *svg, const InkDrawing *drawing, const char *title);
void ink_svg_end (GString *svg);
