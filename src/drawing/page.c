#include "page.h"

InkPage
ink_page_fit (InkPaper paper, InkBox content)
{
  double across = INK_MILLIMETRES_PER_INCH / paper.pixels_per_inch[0],
         down = INK_MILLIMETRES_PER_INCH / paper.pixels_per_inch[1],
         width = (content.right - content.left) * across,
         height = (content.bottom - content.top) * down, scale = 1;
  InkPage page = { .width = width + 2 * paper.margin, .height = height + 2 * paper.margin };

  if (paper.width > 0)
    {
      page.width = width > height ? paper.height : paper.width;
      page.height = width > height ? paper.width : paper.height;
      scale =
          MIN ((page.width - 2 * paper.margin) / width, (page.height - 2 * paper.margin) / height);
    }

  double beside = (page.width / scale - width) / across / 2,
         above = (page.height / scale - height) / down / 2;
  page.view = (InkBox){ content.left - beside, content.top - above, content.right + beside,
                        content.bottom + above };
  return page;
}
