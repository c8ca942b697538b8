/* A wash is its area's colour, thinned, with some of the photo's own flowing through it. Where it
 * ends against a lighter one, its pigment gathers as it dries. */
#include "watercolor.h"

#include "flat-paint.h"

/* How much of the light the blackest wash takes, and how much purer hues get. */
#define DEEPEST 0.74f
#define PURITY 0.88f
#define THINNING 0.16f
#define FLOW 0.75f
#define RIM 1.5f
/* Skin is thinned so much less, as it would turn into another person's. */
#define ON_SKIN 0.72f

void
ink_watercolor_list_analyses (const InkWashSettings *settings, InkNeeds *needs)
{
  ink_flat_list_analyses (&settings->flat, needs);
  ink_need_washes (needs, *settings);
}

static inline InkColor
wash (InkColor area, InkColor flow, InkColor pigment, float paper)
{
  InkColor color = area + flow * FLOW;
  float tone = ink_wash_tone (color),
        is_darker =
            CLAMP (0.35f + 40 * (pigment[INK_NEARBY_TONE] - ink_wash_tone (area)), 0.0f, 1.0f),
        density =
            1 + pigment[INK_DEPOSIT]
            + RIM * is_darker * pigment[INK_BORDER] * MAX (0.8f + 4 * pigment[INK_DEPOSIT], 0.0f),
        /* A wash thins out as it nears the paper. */
      load = CLAMP ((paper - tone) * (1 / THINNING), 0.0f, 1.0f),
        hue_load = CLAMP ((paper + THINNING / 2 - tone) * (2 / THINNING), 0.0f, 1.0f);
  /* Painters mix their darks from blue, and use no black. */
  InkColor hue = (tone - color) * ((PURITY + MAX (0.55f - tone, 0.0f)) * hue_load)
                 + (InkColor){ 0.06f, 0.03f, -0.2f, 0 } * MAX (0.25f - tone, 0.0f);

  /* What the pigment takes of the light. It can give none. */
  color =
      hue + MAX ((1 - tone) * (DEEPEST - 0.25f * tone) * load, -MIN (MIN (hue[0], hue[1]), hue[2]));
  for (int c = 0; c < 3; c++)
    {
      float taken = CLAMP (color[c], 0.0f, 1.0f);

      taken += ON_SKIN * pigment[INK_ON_SKIN]
               * (CLAMP (1 - area[c] - FLOW * flow[c], 0.0f, 1.0f) - taken);

      /* Bousseau's model: more pigment deepens a colour, and keeps white and black. */
      color[c] = MAX ((1 - taken) * (1 - taken * (density - 1)), 0.0f);
    }
  color[3] = area[3];
  return color;
}

void
ink_watercolor_paint (const InkRun *run, const InkWashSettings *settings, InkRect tile,
                      InkScratch *scratch, InkColor *out)
{
  const InkWashes *washes = ink_get_washes (run, *settings);
  InkColor *flow = ink_scratch_take (scratch, sizeof (InkColor) * tile.width),
           *pigment = ink_scratch_take (scratch, sizeof (InkColor) * tile.width);

  ink_flat_paint (run, ink_flat_look (run, &settings->flat, INK_CRISP), tile, scratch, out);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++, out += tile.width)
    {
      ink_reduced_sample_row (washes->flow, tile.x, y, tile.width, flow);
      ink_reduced_sample_row (washes->pigment, tile.x, y, tile.width, pigment);
      for (int i = 0; i < tile.width; i++)
        out[i] = wash (out[i], flow[i], pigment[i], washes->paper);
    }
}
