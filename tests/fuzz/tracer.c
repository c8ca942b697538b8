/* From any pixels to outlines that enclose them, and to strokes that stay near them. */
#include "boundary.h"
#include "input.h"
#include "lines/gaps.h"
#include "lines/linking.h"
#include "lines/specks.h"
#include "lines/thinning.h"
#include "stroke-pen.h"

static void
add_area (const InkPoint *corners, int count, gint64 area, gpointer total)
{
  g_assert_cmpint (count, >=, 4);
  *(gint64 *)total += area;
}

static void
assert_outlines_enclose (InkJob *job, InkMask mask)
{
  gint64 pixels = 0, enclosed = 0;

  for (int i = 0; i < mask.width * mask.height; i++)
    pixels += mask.at[i];
  ink_mask_trace (job, &mask, add_area, &enclosed);
  g_assert_cmpint (enclosed, ==, pixels);
}

static void
draw_strokes (InkJob *job, const InkLineMap *map, Input *settings)
{
  static const InkLinking linkings[] = { { 0, 1 }, { 4, 2 }, { 9, 7 } };
  InkStrokes *strokes = ink_strokes_link (job, map, linkings[take (settings, 2)]);
  InkRect picture = { 0, 0, map->width, map->height };
  int passes = take (settings, 40);

  for (gsize i = 0; i < strokes->weight.count; i++)
    strokes->weight.at[i] = 1;
  ink_strokes_even_weights (strokes);
  ink_strokes_taper (strokes, 12);
  ink_strokes_smooth (job, strokes, passes, take (settings, 1));

  InkStrokePen *pen =
      ink_stroke_pen_new (job, strokes, &(InkNib){ .width = 3, .antialias = TRUE }, picture);
  g_autoptr (InkScratch) scratch = ink_scratch_new ();
  g_auto (InkDrawing) drawing = { 0 };

  ink_stroke_pen_draw (pen, picture, scratch);
  ink_pen_draw_map (map, &(InkNib){ .width = 1, .antialias = TRUE }, picture, scratch);
  ink_strokes_trace (job, strokes, (InkPen){ .width = 1 }, 0.4f, &drawing);

  InkCurves curves = drawing.at[0].strokes;
  g_assert_cmpuint (curves.paths.count, ==, strokes->set.lines.count);
  for (gsize i = 0; i < curves.anchors.count; i++)
    {
      g_assert_cmpfloat (fabs (curves.anchors.at[i].at.x - map->width / 2.0), <,
                         map->width / 2.0 + 2);
      g_assert_cmpfloat (fabs (curves.anchors.at[i].at.y - map->height / 2.0), <,
                         map->height / 2.0 + 2);
    }
  ink_stroke_pen_free (pen);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  Input settings = { data, MIN (size, 8) }, in = { data + settings.left, size - settings.left };
  int width = 1 + take (&settings, 79), height = 1 + (int)(8 * in.left) / width,
      steps = take (&settings, 255);
  g_autofree guint8 *mask = g_malloc0 ((gsize)width * height);
  InkJob job = { 0 };
  InkLineMap *map = ink_line_map_new (&job, width, height);

  for (int i = 0; i < 8 * (int)in.left; i++)
    map->weight[ink_framed_index (map->stride, i % width, i / width)] = mask[i] =
        in.at[i / 8] >> i % 8 & 1;
  assert_outlines_enclose (&job, (InkMask){ mask, width, height });
  if (steps & 1)
    ink_line_map_fill_pinholes (map);
  if (steps & 2)
    ink_line_map_thin (&job, map);
  ink_line_map_drop_specks (&job, map, take (&settings, 7));
  ink_close_gaps (
      &job, map,
      (InkGaps){ .length = steps & 8 ? (float)take (&settings, 40) : 0, .max_bridge = 250 });
  if (steps & 16)
    ink_drop_loose_lines (map);
  draw_strokes (&job, map, &settings);
  ink_line_map_free (map);
  return 0;
}
