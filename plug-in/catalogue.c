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

const InkEntry ink_catalogue[] = {
  { .name = "gradient", .menu = EDGE_DETECT, .results = PIXELS | FILTER | MASKS },
  { .name = "sobel", .menu = EDGE_DETECT, .results = PIXELS | FILTER | MASKS },
  { .name = "sigmoid", .menu = EDGE_DETECT, .results = PIXELS | FILTER | MASKS },
  { .name = "bilateral", .menu = BLUR, .results = PIXELS | FILTER },
  { .name = "canny", .menu = EDGE_DETECT, .results = PIXELS | FILTER | MASKS },
  { .name = "low-poly",
    .menu = ARTISTIC,
    .results = PIXELS | FILTER | PATHS,
    .inputs = { { "detail-mask", N_ ("Detail mask"),
                  N_ ("A layer or channel that is white where more vertices should go"),
                  gimp_drawable_get_type, NULL } } },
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
