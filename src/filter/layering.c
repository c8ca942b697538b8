#include "layering.h"

InkLayering
ink_layering_new (InkRect tile, gboolean is_colored, InkScratch *scratch)
{
  InkLayering layering = { .coverage.rect = tile, .is_colored = is_colored };

  if (is_colored)
    layering.coverage = ink_plane_new_filled (scratch, tile, 0);
  for (int c = 0; is_colored && c < 3; c++)
    layering.tint[c] = ink_plane_new_filled (scratch, tile, 0);
  return layering;
}

void
ink_layering_add (InkLayering *self, InkPlane coverage, InkColor color)
{
  InkRect tile = coverage.rect;

  if (!self->coverage.data)
    {
      self->coverage = coverage;
      return;
    }
  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x; x < ink_rect_right (tile); x++)
      {
        float amount = MIN (*ink_plane_at (&coverage, x, y), 1.0f),
              *total = ink_plane_at (&self->coverage, x, y);

        if (amount <= 0)
          continue;

        float below = *total;
        *total += amount * (1 - below);
        for (int c = 0; self->is_colored && c < 3; c++)
          {
            float *tint = ink_plane_at (&self->tint[c], x, y);

            *tint += amount / *total
                     * (color[c] * (self->multiplies ? 1 - below * (1 - *tint) : 1) - *tint);
          }
      }
}

void
ink_layering_paint (const InkLayering *self, const InkStyle *style, const InkRun *run,
                    InkScratch *scratch, float *out)
{
  InkPlane coverage =
      self->coverage.data ? self->coverage : ink_plane_new_filled (scratch, self->coverage.rect, 0);

  ink_style_paint (style, run, &coverage,
                   self->is_colored && style->mode != INK_STYLE_WHITE_ON_BLACK ? self->tint : NULL,
                   scratch, out);
}
