#include "flat-paint.h"

#include "blur.h"

#include <string.h>

/* Up to this softness, borders are only antialiased. At 1 they are blurred by so many cells. */
#define CRISP 0.1f
#define SOFTEST 5.0f

void
ink_flat_list_analyses (const InkFlatColorSettings *settings, InkNeeds *needs)
{
  ink_need_flat_color (needs, *settings);
  ink_need_lift (needs, settings->lift);
}

static void
paint_blurred (const InkFlatColor *flat, const InkColor *colors, const InkBlur *blur, InkRect tile,
               InkScratch *scratch, InkColor *out)
{
  InkRect around = ink_rect_grow (tile, blur->radius, blur->radius),
          known = ink_rect_intersect (around, flat->labels.picture);
  InkColor *sharp = ink_scratch_take (scratch, sizeof (InkColor) * known.width * known.height);
  InkPixels pixels = ink_pixels_new (scratch, around, 4);

  ink_area_scan_paint (&flat->scan, colors, TRUE, known, scratch, sharp);
  for (int y = known.y; y < ink_rect_bottom (known); y++)
    for (int x = known.x; x < ink_rect_right (known); x++, sharp++)
      for (int c = 0; c < 4; c++)
        *ink_plane_at (&pixels.plane[c], x, y) = (*sharp)[c];
  ink_pixels_extend (&pixels, known);
  pixels = ink_blur_with_alpha (blur, &pixels, tile, scratch);
  /* Written as if opaque, the colours stay weighted. */
  pixels.channels = 3;
  ink_pixels_write (&pixels, tile, (float *)out);
}

/* `colors` has one for each label. */
static void
paint_with (const InkRun *run, const InkFlatColorSettings *settings, const InkColor *colors,
            float softness, InkRect tile, InkScratch *scratch, InkColor *out)
{
  const InkFlatColor *flat = ink_get_flat_color (run, *settings);
  const InkExposure *exposure = ink_get_lift (run, settings->lift);
  InkBlur blur = ink_blur_new (MAX (softness - CRISP, 0.0f) * SOFTEST * flat->labels.scale);
  gsize count = (gsize)tile.width * tile.height;
  gboolean is_whole = run->input->bytes % 2;

  if (blur.radius)
    paint_blurred (flat, colors, &blur, tile, scratch, out);
  else
    ink_area_scan_paint (&flat->scan, colors, softness > 0, tile, scratch, out);
  for (gsize i = 0; is_whole && i < count; i++)
    is_whole = out[i][3] == 1;
  if (is_whole)
    return;

  InkColor *photo = ink_scratch_take (scratch, sizeof (InkColor) * count);
  ink_source_copy (run->input, tile, scratch, (float *)photo, (gssize)4 * tile.width);
  for (gsize i = 0; i < count; i++)
    {
      /* A faint rim, or a hair, lies outside all areas. */
      if (out[i][3] != 1 && photo[i][3] > 0)
        out[i] += colors[ink_palette_match (&flat->palette, ink_exposure_of (exposure, photo[i]))]
                  * (1 - out[i][3]);
      out[i][3] = photo[i][3];
    }
}

/* The colours lie from the lightest up. Each is opaque where those above cover the rest, so that no
 * paper shows between them. */
static void
paint_plate (const InkRun *run, const InkFlatColorSettings *settings, float softness, InkRect tile,
             InkScratch *scratch, InkColor *out)
{
  const InkPalette *palette = &ink_get_flat_color (run, *settings)->palette;
  /* How much of a pixel is this plate's, and how much that of the ones above. */
  InkColor shares[INK_NO_AREA + 1] = { 0 };
  int order[INK_MAX_COLORS];

  ink_palette_order (palette, order);
  for (int k = 0; k < palette->count; k++)
    shares[order[k]] =
        (InkColor){ (float)(k + 1 == run->plate.number), (float)(k + 1 > run->plate.number), 0, 1 };
  paint_with (run, settings, shares, softness, tile, scratch, out);
  for (InkColor *end = out + (gsize)tile.width * tile.height; out < end; out++)
    {
      float own = (*out)[0] * (*out)[3],
            alpha = own > 1e-4f ? own / MAX (1 - (*out)[1] * (*out)[3], own) : 0;

      *out = run->plate.color;
      (*out)[3] = alpha;
    }
}

void
ink_flat_paint (const InkRun *run, const InkFlatColorSettings *settings, float softness,
                InkRect tile, InkScratch *scratch, InkColor *out)
{
  InkColor colors[INK_NO_AREA + 1] = { 0 };

  if (run->plate.number)
    {
      paint_plate (run, settings, softness, tile, scratch, out);
      return;
    }
  memcpy (colors, ink_get_flat_color (run, *settings)->palette.rgb,
          sizeof (InkColor) * INK_MAX_COLORS);
  paint_with (run, settings, colors, softness, tile, scratch, out);
}

void
ink_flat_list_plates (const InkPalette *palette, InkPlates *plates)
{
  int order[INK_MAX_COLORS];

  ink_palette_order (palette, order);
  for (int k = 0; k < palette->count; k++)
    ink_plates_add_color (plates, INK_PLATE_COLOR, k, palette->rgb[order[k]]);
}

void
ink_flat_trace (const InkRun *run, const InkFlatColorSettings *settings, InkDrawing *drawing)
{
  const InkFlatColor *flat = ink_get_flat_color (run, *settings);
  int order[INK_MAX_COLORS];

  ink_palette_order (&flat->palette, order);
  for (int k = 0; k < flat->palette.count; k++)
    {
      InkLayer *layer = ink_drawing_add_color (run->job, drawing, flat->palette.rgb[order[k]]);

      if (!layer)
        return;
      layer->inked_picture = flat->labels.picture;
      ink_areas_add_loops (run->job, &flat->areas, order[k], &layer->loops);
      ink_layer_end_shape (run->job, layer, 0, layer->pen.color);
    }
}
