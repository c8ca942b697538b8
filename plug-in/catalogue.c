#include "catalogue.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>

#define EDGE_DETECT "<Image>/Filters/Edge-Detect"
#define BLUR "<Image>/Filters/Blur"
#define ARTISTIC "<Image>/Filters/Artistic"

#define FILTER (1u << INK_RESULT_FILTER)
#define PATHS (1u << INK_RESULT_PATHS)
#define PIXELS (1u << INK_RESULT_REPLACE | 1u << INK_RESULT_NEW_LAYER)
#define MASKS (1u << INK_RESULT_MASK | 1u << INK_RESULT_SELECTION)

#define WORD(words) "(^|[^a-z])(" words ")([^a-z]|$)"
#define RENDER_PASSES                                                                              \
  {                                                                                                \
    { "depth",                                                                                     \
      N_ ("Depth"),                                                                                \
      N_ ("The depth pass"),                                                                       \
      gimp_drawable_get_type,                                                                      \
      "aux",                                                                                       \
      "depth|" WORD ("z|mist") },                                                                  \
        { "normal",                                                                                \
          N_ ("Normals"),                                                                          \
          N_ ("The normal pass"),                                                                  \
          gimp_drawable_get_type,                                                                  \
          "aux2",                                                                                  \
          "normal(?!i[sz])|" WORD ("n") },                                                         \
    {                                                                                              \
      "id", N_ ("ID"), N_ ("A pass with one value or color for each object"),                      \
          gimp_drawable_get_type, "aux3", "indexob|object.?i(d|ndex)|" WORD ("id")                 \
    }                                                                                              \
  }

const InkEntry ink_catalogue[] = {
  { .name = "gradient",
    .page = "edges",
    .histogram = INK_HISTOGRAM_EDGES,
    .menu = EDGE_DETECT,
    .results = PIXELS | FILTER | MASKS },
  { .name = "sobel",
    .page = "edges",
    .histogram = INK_HISTOGRAM_EDGES,
    .menu = EDGE_DETECT,
    .results = PIXELS | FILTER | MASKS },
  { .name = "sigmoid",
    .page = "edges",
    .histogram = INK_HISTOGRAM_TONES,
    .menu = EDGE_DETECT,
    .results = PIXELS | FILTER | MASKS },
  { .name = "bilateral", .page = "edges", .menu = BLUR, .results = PIXELS | FILTER },
  { .name = "canny",
    .page = "edges",
    .histogram = INK_HISTOGRAM_CRESTS,
    .menu = EDGE_DETECT,
    .results = PIXELS | FILTER | MASKS | PATHS },
  { .name = "line-art",
    .page = "line-art",
    .menu = EDGE_DETECT,
    .results = PIXELS | FILTER | MASKS | PATHS },
  { .name = "outline",
    .page = "renders",
    .menu = EDGE_DETECT,
    .results = PIXELS | MASKS | PATHS,
    .inputs = RENDER_PASSES },
  { .name = "pass-edges",
    .page = "renders",
    .menu = EDGE_DETECT,
    .results = PIXELS | FILTER | MASKS | PATHS },
  { .name = "intersection",
    .page = "renders",
    .menu = EDGE_DETECT,
    .results = PIXELS | MASKS,
    .inputs = { { "surface-depth", N_ ("Surface depth"),
                  N_ ("The depth pass of the water, or other surface, alone"),
                  gimp_drawable_get_type, "aux", "water|surface" },
                { "scene-depth", N_ ("Scene depth"),
                  N_ ("The depth pass of the scene without the surface"), gimp_drawable_get_type,
                  "aux2", "^(?!.*(water|surface)).*(depth|scene)" } } },
  { .name = "hull",
    .page = "hull",
    .reads_selection_when = "source {selection}",
    .grows_canvas_when = "grow-canvas",
    .menu = EDGE_DETECT,
    .results = PIXELS | FILTER | MASKS | PATHS,
    .inputs = { { "path", N_ ("Path"),
                  N_ ("A path whose anchors are the points, in place of the layer"),
                  gimp_path_get_type, NULL, NULL } } },
  { .name = "low-poly",
    .page = "low-poly",
    .menu = ARTISTIC,
    .results = PIXELS | FILTER | PATHS,
    .inputs = { { "detail-mask", N_ ("Detail mask"),
                  N_ ("A layer or channel that is white where more vertices should go"),
                  gimp_drawable_get_type, NULL, NULL } } },
  { .name = "toon", .page = "looks", .menu = ARTISTIC, .results = PIXELS | FILTER },
  { .name = "color-distort", .page = "looks", .menu = ARTISTIC, .results = PIXELS | FILTER },
  { .name = "hatch", .page = "looks", .menu = ARTISTIC, .results = PIXELS | FILTER | MASKS },
  { .name = "comic",
    .page = "looks",
    .menu = ARTISTIC,
    .results = PIXELS | FILTER,
    .inputs = RENDER_PASSES },
  { 0 },
};

const InkEntry *
ink_catalogue_find (const char *name)
{
  for (const InkEntry *entry = ink_catalogue; entry->name; entry++)
    if (g_str_equal (entry->name, name))
      return entry;
  return NULL;
}

const char *
ink_entry_operation (const InkEntry *entry)
{
  g_autofree char *operation = g_strconcat ("inkfacet:", entry->name, NULL);

  return g_intern_string (operation);
}

const char *
ink_entry_title (const InkEntry *entry)
{
  return gegl_operation_get_key (ink_entry_operation (entry), "title");
}
