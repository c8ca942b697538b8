#include "style.h"

#include <string.h>

gboolean
ink_style_makes_alpha (gconstpointer style)
{
  return ((const InkStyle *)style)->mode == INK_STYLE_INK_ON_CLEAR;
}

gboolean
ink_style_is_grey (gconstpointer data)
{
  const InkStyle *style = data;
  InkColor ink = style->ink;

  return style->mode == INK_STYLE_WHITE_ON_BLACK
         || (style->mode == INK_STYLE_INK_ON_WHITE && ink[0] == ink[1] && ink[1] == ink[2]);
}

void
ink_style_list_paper (const InkRun *run, InkPlates *plates)
{
  if (!ink_style_makes_alpha (run->params))
    ink_plates_add (plates, INK_PLATE_PAPER);
}

void
ink_style_list_plates (const InkRun *run, InkPlates *plates)
{
  ink_style_list_paper (run, plates);
  ink_plates_add (plates, INK_PLATE_LINES);
}

void
ink_attend_with_ink (gconstpointer params, InkAttention *attention)
{
  attention->fading = 0.4f;
}

static void
paint_grey (float paper, InkColor ink, const InkPlane *coverage, float *restrict out)
{
  int width = coverage->rect.width;

  for (int y = 0; y < coverage->rect.height; y++, out += width)
    for (int i = 0; i < width; i++)
      out[i] = paper
               + (ink[0] - paper) * (MIN (coverage->data[y * coverage->stride + i], 1.0f) * ink[3]);
}

void
ink_lay_over_row (float *restrict pixels, InkColor ink, const float *restrict amount, int n)
{
  enum
  {
    PIECE = 64
  };
  const InkColor color = { ink[0], ink[1], ink[2], 0 };
  float total[PIECE], share[PIECE];

  /* In two passes, of which the one that divides works on several pixels at once. */
  for (; n > 0; n -= PIECE, amount += PIECE, pixels += (gssize)4 * PIECE)
    {
      int inked = 0;

      for (int i = 0; i < MIN (n, PIECE); i++)
        inked += amount[i] > 0;
      if (!inked)
        continue;
      for (gssize i = 0; i < MIN (n, PIECE); i++)
        {
          float alpha = MAX (MIN (amount[i], 1.0f), 0.0f) * ink[3];

          total[i] = pixels[4 * i + 3] + alpha * (1 - pixels[4 * i + 3]);
          share[i] = alpha / MAX (total[i], FLT_MIN);
        }
      for (gssize i = 0; i < MIN (n, PIECE); i++)
        {
          InkColor pixel;

          /* As in a piece without ink: adding nothing would turn -0 into 0. */
          if (!(amount[i] > 0))
            continue;
          memcpy (&pixel, pixels + 4 * i, sizeof pixel);
          pixel = pixel * (1 - share[i]) + color * share[i];
          memcpy (pixels + 4 * i, &pixel, sizeof pixel);
          pixels[4 * i + 3] = total[i];
        }
    }
}

/* Every style but overlay runs in a straight line from its paper to its ink. */
static inline void
paint_pixel (InkStyleMode mode, InkColor color, float amount, float *out)
{
  InkColor ink = { color[0], color[1], color[2], 1 }, pixel;

  if (mode == INK_STYLE_OVERLAY)
    {
      ink_lay_over (out, color, amount);
      return;
    }
  if (mode == INK_STYLE_INK_ON_CLEAR)
    pixel = (InkColor){ color[0], color[1], color[2], amount };
  else
    {
      InkColor paper =
          mode == INK_STYLE_INK_ON_WHITE ? (InkColor){ 1, 1, 1, 1 } : (InkColor){ 0, 0, 0, 1 };

      pixel = paper + (ink - paper) * amount;
    }
  memcpy (out, &pixel, sizeof pixel);
}

void
ink_style_paint (const InkStyle *style, const InkRun *run, const InkPlane *coverage,
                 const InkPlane *tint, InkScratch *scratch, float *out)
{
  const InkStyleMode mode =
      ink_plate_has (run->plate, INK_PLATE_PAPER) ? style->mode : INK_STYLE_INK_ON_CLEAR;
  InkColor ink = style->mode == INK_STYLE_WHITE_ON_BLACK ? (InkColor){ 1, 1, 1, 1 } : style->ink;
  InkRect rect = coverage->rect;

  ink[3] = run->plate.kind == INK_PLATE_PAPER ? 0 : ink[3];
  if (run->draws_grey)
    {
      paint_grey (mode == INK_STYLE_INK_ON_WHITE, ink, coverage, out);
      return;
    }
  if (mode == INK_STYLE_OVERLAY)
    ink_source_copy (run->sight.calms ? run->sight.photo : run->input, rect, scratch, out,
                     (gssize)4 * rect.width);
  for (int y = rect.y; y < ink_rect_bottom (rect); y++, out += (gsize)rect.width * 4)
    {
      float *amount = ink_plane_at (coverage, rect.x, y);

      if (mode == INK_STYLE_OVERLAY && !tint)
        {
          ink_lay_over_row (out, ink, amount, rect.width);
          continue;
        }

      for (int i = 0; i < rect.width; i++)
        amount[i] = MIN (amount[i], 1.0f) * ink[3];
      if (!tint)
        for (gssize i = 0; i < rect.width; i++)
          paint_pixel (mode, ink, amount[i], out + 4 * i);
      else
        for (int i = 0; i < rect.width; i++)
          {
            InkColor color = { 0 };

            for (int c = 0; c < 3; c++)
              color[c] = *ink_plane_at (&tint[c], rect.x + i, y);
            paint_pixel (mode, color, amount[i], out + 4 * (gssize)i);
          }
    }
}
