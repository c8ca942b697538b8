/* Where a drawing lies on its paper. */
#pragma once

#include <glib.h>
#include <math.h>

#define INK_MILLIMETRES_PER_INCH 25.4

/* In the picture's pixels. */
typedef struct
{
  double left, top, right, bottom;
} InkBox;

typedef struct
{
  /* The whole sheet, and its size in millimetres. */
  InkBox view;
  double width, height;
} InkPage;

/* In millimetres. Without a width, the sheet is the picture at its own resolution and the margin.
 */
typedef struct
{
  double width, height, margin;
  double pixels_per_inch[2];
} InkPaper;

/* The content is centred, and the sheet turned if that makes it larger. */
InkPage ink_page_fit (InkPaper paper, InkBox content);

static inline double
ink_page_pixels_per_millimetre (InkPage page)
{
  return sqrt ((page.view.right - page.view.left) / page.width * (page.view.bottom - page.view.top)
               / page.height);
}
