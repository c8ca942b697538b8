#include "lengths.h"

#include "arguments.h"
#include "paper.h"
#include "run/graph.h"
#include "setting-text.h"

/* A slider hands the number back through text. */
#define ROUNDING 1e-3

typedef struct
{
  char *text;
  double millimetres, number;
} Length;

static void
free_length (gpointer length)
{
  g_free (((Length *)length)->text);
  g_free (length);
}

static gboolean
parse (const char *text, double *millimetres)
{
  static const struct
  {
    const char *name;
    double millimetres;
  } units[] = { { "mm", 1 },
                { "cm", 10 },
                { "in", INK_MILLIMETRES_PER_INCH },
                { "pt", INK_MILLIMETRES_PER_INCH / 72 } };
  g_autofree char *lower = g_strstrip (g_ascii_strdown (text, -1));

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_has_suffix (lower, units[i].name))
      {
        lower[strlen (lower) - strlen (units[i].name)] = '\0';
        if (!ink_number_parse (g_strstrip (lower), millimetres))
          return FALSE;
        *millimetres *= units[i].millimetres;
        return TRUE;
      }
  return FALSE;
}

gboolean
ink_is_length (const InkProperty *row, const char *text)
{
  double millimetres;

  return row->unit && parse (text, &millimetres) && (millimetres >= 0 || row->min < 0)
         && (row->unit != INK_MILLIMETRES || millimetres <= row->max);
}

static double
number_in (GimpProcedureConfig *config, const InkProperty *row)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (G_OBJECT (config), row->name, &value);
  return ink_value_number (&value);
}

void
ink_length_remember (GimpProcedureConfig *config, const InkProperty *row, const char *text)
{
  Length *length = text ? g_new0 (Length, 1) : NULL;

  if (length)
    {
      *length = (Length){ g_strdup (text), .number = number_in (config, row) };
      parse (text, &length->millimetres);
    }
  g_object_set_data_full (G_OBJECT (config), row->name, length, free_length);
}

static Length *
find (GimpProcedureConfig *config, const InkProperty *row)
{
  Length *length = row->unit ? g_object_get_data (G_OBJECT (config), row->name) : NULL;

  return length && ABS (length->number - number_in (config, row)) < ROUNDING ? length : NULL;
}

const char *
ink_length_typed (GimpProcedureConfig *config, const InkProperty *row)
{
  return find (config, row) ? find (config, row)->text : NULL;
}

static double
in_row_unit (const InkRequest *request, const InkProperty *row, double millimetres)
{
  if (row->unit == INK_MILLIMETRES)
    return millimetres;

  double pixels = millimetres * ink_page_pixels_per_millimetre (ink_request_page (request));
  g_autoptr (InkGraph) graph = row->unit != INK_PIXELS ? ink_graph_new (request->entry) : NULL;
  if (!graph)
    return pixels;

  g_autoptr (GHashTable) settings = ink_arguments_settings (request->entry, request->config);
  ink_graph_set (graph, settings);
  return pixels
         / ink_graph_scale (graph, gimp_drawable_get_width (request->drawables[0]),
                            gimp_drawable_get_height (request->drawables[0]));
}

static gboolean
settle (const InkRequest *request, const InkProperty *row, Length *length, GError **error)
{
  double number = in_row_unit (request, row, length->millimetres);
  g_autofree char *text = ink_number_text (row->kind == INK_INTEGER ? round (number) : number);
  g_auto (GValue) value = G_VALUE_INIT;

  if (!ink_setting_parse (ink_entry_spec (request->entry, row), text, &value, error))
    return FALSE;
  if (g_value_get_double (&value) != length->number)
    {
      length->number = g_value_get_double (&value);
      g_object_set_property (G_OBJECT (request->config), row->name, &value);
    }
  return TRUE;
}

gboolean
ink_lengths_settle (const InkRequest *request, GError **error)
{
  /* The margin comes first, as the page's scale depends on it. */
  for (int in_pixels = FALSE; in_pixels <= (request->image != NULL); in_pixels++)
    for (const InkProperty *row = request->entry->properties; row->name; row++)
      if (find (request->config, row) && (row->unit != INK_MILLIMETRES) == in_pixels
          && !settle (request, row, find (request->config, row), error))
        return FALSE;
  return TRUE;
}
