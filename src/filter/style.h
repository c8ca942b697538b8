/* Turning line coverage into a picture. */
#pragma once

#include "filter.h"
#include "pen.h"

/* Enum numbers are stored in XCF files. Here and in every filter: only append. */
typedef enum
{
  INK_STYLE_WHITE_ON_BLACK,
  INK_STYLE_INK_ON_WHITE,
  INK_STYLE_INK_ON_CLEAR,
  INK_STYLE_OVERLAY,
} InkStyleMode;

typedef struct
{
  InkStyleMode mode;
  InkColor ink;
  /* For filters that give thin lines. */
  InkNib nib;
} InkStyle;

/* Paints the rectangle of `coverage`, and uses that plane up.
 * `tint` is NULL, or three planes that replace the ink's colour. */
void ink_style_paint (const InkStyle *style, const InkRun *run, const InkPlane *coverage,
                      const InkPlane *tint, InkScratch *scratch, float *out);

/* InkFilter's `makes_alpha` and `is_grey`, for parameters that begin with an InkStyle. */
gboolean ink_style_makes_alpha (gconstpointer style);
gboolean ink_style_is_grey (gconstpointer style);

/* InkFilter's `list_plates`, likewise: the paper, if the style has any, and the lines. */
void ink_style_list_plates (const InkRun *run, InkPlates *plates);
void ink_style_list_paper (const InkRun *run, InkPlates *plates);

/* InkFilter's `attend`, for a filter that shades with ink. */
void ink_attend_with_ink (gconstpointer params, InkAttention *attention);

/* The same as ink_lay_over() for a row, with an amount of the ink for each pixel. */
void ink_lay_over_row (float *pixels, InkColor ink, const float *amount, int n);

/* Lays a colour over an RGBA pixel. Neither is weighted by alpha. */
static inline void
ink_lay_over (float *pixel, InkColor color, float alpha)
{
  if (alpha <= 0)
    return;
  float total = pixel[3] + alpha * (1 - pixel[3]), share = alpha / total;

  for (int c = 0; c < 3; c++)
    pixel[c] = pixel[c] * (1 - share) + color[c] * share;
  pixel[3] = total;
}
