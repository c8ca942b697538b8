#include "flat-paint.h"

#include "blur.h"

#include <string.h>

/* At a softness of 1, borders are blurred by so many cells. */
#define SOFTEST 5.0f

void
ink_flat_list_analyses (const InkFlatColorSettings *settings, InkNeeds *needs)
{
  ink_need_flat_color (needs, *settings);
  ink_need_lift (needs, settings->lift);
}

InkFlatLook
ink_flat_look (const InkRun *run, const InkFlatColorSettings *settings, float softness)
{
  return (InkFlatLook){ ink_get_flat_color (run, *settings), ink_get_lift (run, settings->lift),
                        softness, FALSE };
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
paint_with (const InkRun *run, InkFlatLook look, const InkColor *colors, InkRect tile,
            InkScratch *scratch, InkColor *out)
{
  const InkFlatColor *flat = look.flat;
  InkBlur blur =
      ink_blur_new (MAX (look.softness - INK_CRISP, 0.0f) * SOFTEST * flat->labels.scale);
  gsize count = (gsize)tile.width * tile.height;
  gboolean is_whole = run->input->bytes % 2;

  if (blur.radius)
    paint_blurred (flat, colors, &blur, tile, scratch, out);
  else
    ink_area_scan_paint (&flat->scan, colors, look.softness > 0, tile, scratch, out);
  if (!look.exposure)
    {
      for (InkColor *at = out; at < out + count; at++)
        if ((*at)[3] != 1 && (*at)[3] != 0)
          *at = (*at)[3] > 1e-4f ? *at / (InkColor){ (*at)[3], (*at)[3], (*at)[3], 1 }
                                 : (InkColor){ 0 };
      return;
    }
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
        out[i] +=
            colors[ink_palette_match (&flat->palette, ink_exposure_of (look.exposure, photo[i]))]
            * (1 - out[i][3]);
      out[i][3] = photo[i][3];
    }
}

static guint64
labels_of (InkFlatLook look, int layer)
{
  return 1ull << look.flat->order[layer] | (look.is_stacked ? look.flat->lying_on[layer] : 0);
}

/* Each colour is opaque where those above cover the rest, so that no paper shows between them. */
static void
paint_plate (const InkRun *run, InkFlatLook look, InkRect tile, InkScratch *scratch, InkColor *out)
{
  /* How much of a pixel is this plate's, and how much that of the ones above. */
  InkColor shares[INK_NO_AREA + 1] = { 0 };

  for (int k = 0; k < look.flat->layers; k++)
    {
      int label = look.flat->order[k];
      gboolean is_own = labels_of (look, run->plate.number - 1) >> label & 1;

      shares[label] =
          (InkColor){ (float)is_own, (float)(!is_own && k + 1 > run->plate.number), 0, 1 };
    }
  paint_with (run, look, shares, tile, scratch, out);
  for (InkColor *end = out + (gsize)tile.width * tile.height; out < end; out++)
    {
      float own = (*out)[0] * (*out)[3],
            alpha = own > 1e-4f ? own / MAX (1 - (*out)[1] * (*out)[3], own) : 0;

      *out = run->plate.color;
      (*out)[3] = alpha;
    }
}

void
ink_flat_paint (const InkRun *run, InkFlatLook look, InkRect tile, InkScratch *scratch,
                InkColor *out)
{
  InkColor colors[INK_NO_AREA + 1] = { 0 };

  if (run->plate.number)
    {
      paint_plate (run, look, tile, scratch, out);
      return;
    }
  memcpy (colors, look.flat->palette.rgb, sizeof (InkColor) * INK_MAX_COLORS);
  paint_with (run, look, colors, tile, scratch, out);
}

void
ink_flat_list_plates (const InkFlatColor *flat, InkPlates *plates)
{
  for (int k = 0; k < flat->layers; k++)
    ink_plates_add_color (plates, INK_PLATE_COLOR, k, flat->palette.rgb[flat->order[k]]);
}

void
ink_flat_trace (InkJob *job, InkFlatLook look, InkDrawing *drawing)
{
  const InkFlatColor *flat = look.flat;

  for (int k = 0; k < flat->layers; k++)
    {
      InkLayer *layer = ink_drawing_add_color (job, drawing, flat->palette.rgb[flat->order[k]]);

      if (!layer)
        return;
      layer->inked_picture = flat->labels.picture;
      /* A rim against seams would make traced art fatter, and a cutter would follow it. */
      layer->is_mosaic = look.exposure != NULL;
      ink_areas_add_loops (job, &flat->areas, labels_of (look, k), &layer->loops);
      ink_layer_end_shape (job, layer, 0, layer->pen.color);
    }
}
