#include "paper.h"

#include "arguments.h"
#include "run/graph.h"
#include "setting-text.h"

InkPaper
ink_request_paper (const InkRequest *request)
{
  /* In the order of the choice "page". */
  static const double sizes[][2] = { { 0, 0 },     { 210, 297 }, { 297, 420 }, { 215.9, 279.4 },
                                     { 148, 210 }, { 420, 594 }, { 594, 841 }, { 279.4, 431.8 } };
  InkPaper paper = { 0 };

  if (ink_entry_gives (request->entry, INK_RESULT_PATHS))
    {
      int page = gimp_procedure_config_get_choice_id (request->config, "page");

      paper = (InkPaper){ .width = sizes[page][0], .height = sizes[page][1] };
      g_object_get (request->config, "margin", &paper.margin, NULL);
    }
  if (!gimp_image_get_resolution (request->image, &paper.pixels_per_inch[0],
                                  &paper.pixels_per_inch[1]))
    paper.pixels_per_inch[0] = paper.pixels_per_inch[1] = 72;
  return paper;
}

InkPage
ink_request_page (const InkRequest *request)
{
  return ink_page_fit (ink_request_paper (request),
                       (InkBox){ 0, 0, gimp_image_get_width (request->image),
                                 gimp_image_get_height (request->image) });
}

gboolean
ink_length_parse (const char *text, double *millimetres)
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

double
ink_length_for_row (const InkRequest *request, const InkProperty *row, double millimetres)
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
         / ink_graph_length_scale (graph, row->unit,
                                   gimp_drawable_get_width (request->drawables[0]),
                                   gimp_drawable_get_height (request->drawables[0]));
}
