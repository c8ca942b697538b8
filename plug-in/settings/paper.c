#include "paper.h"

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
