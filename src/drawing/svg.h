/* Drawings as one SVG file. */
#pragma once

#include "drawing.h"
#include "page.h"

GString *ink_svg_begin (InkPage page);
/* `layers` counts the file's layers so far. */
void ink_svg_add (GString *svg, const InkDrawing *drawing, const char *title, int *layers);
void ink_svg_end (GString *svg);
