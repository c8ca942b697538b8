#include "trace.h"
#include "operations.h"

typedef InkTraceParams Params;

static const InkProperty properties[] = {
  { INK_SHARED ("colors", artwork.palette.colors),
    .help = N_ ("The most colors to use, with the background's. At 0, as many as the art has") },
  { INK_SHARED ("palette", artwork.palette.given) },
  { INK_SHARED ("tolerance", artwork.tolerance), .label = N_ ("Tolerance"),
    .help = N_ ("How far a curve may stray from the art, in pixels. More gives fewer nodes"),
    .initial = 0.3, .leads = TRUE },
  { INK_PROPERTY ("omit-background", INK_SWITCH, artwork.omit_background),
    .label = N_ ("Leave out the background"),
    .help = N_ ("The color around the art gets no shapes, and becomes transparent") },
  { INK_PROPERTY ("stacked", INK_SWITCH, stacked), .label = N_ ("Stack the colors"),
    .help = N_ ("In layers, paths and SVG files, each color goes on under those above it, as "
                "for vinyl") },
  { INK_SHARED ("bridge-width", artwork.bridge_width) },
  { INK_SHARED ("antialias", antialias),
    .help = N_ ("Paint smooth borders; when off, each pixel has one of the colors"),
    .advanced = TRUE },
  { .name = "page" },
  { .name = "margin" },
  { .name = "preset" },
  { 0 },
};

const InkEntry ink_trace_operation = {
  .name = "trace",
  .title = N_ ("Trace Artwork"),
  .description = N_ ("Turn a logo or lettering into clean vector shapes, or into a stencil"),
  .categories = "edge-detect",
  .filter = &ink_trace,
  .properties = properties,
  .menu = INK_MENU_EDGE_DETECT,
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_PATHS | INK_GIVES_LAYERS,
  .page = "trace",
};
