#include "growth.h"

GeglRectangle
ink_growth_canvas (const InkRequest *request, GArray *outcomes)
{
  GeglRectangle canvas = { 0, 0, gimp_image_get_width (request->image),
                           gimp_image_get_height (request->image) };
  gboolean may_grow =
      ink_condition_holds (request->entry->grows_canvas_when, G_OBJECT (request->config));
  for (guint i = 0; may_grow && i < outcomes->len; i++)
    {
      const InkOutcome *outcome = &g_array_index (outcomes, InkOutcome, i);
      GeglRectangle inked = outcome->inked;
      int x, y;

      gimp_drawable_get_offsets (outcome->drawable, &x, &y);
      inked.x += x;
      inked.y += y;
      gegl_rectangle_bounding_box (&canvas, &canvas, &inked);
    }
  return canvas;
}

gboolean
ink_grow_canvas (const InkRequest *request, GArray *outcomes)
{
  GeglRectangle canvas = ink_growth_canvas (request, outcomes);

  if (canvas.width == gimp_image_get_width (request->image)
      && canvas.height == gimp_image_get_height (request->image))
    return TRUE;
  for (guint i = 0; i < outcomes->len; i++)
    ink_drawing_move (&g_array_index (outcomes, InkOutcome, i).drawing,
                      (InkVec){ (float)-canvas.x, (float)-canvas.y });
  return gimp_image_resize (request->image, canvas.width, canvas.height, -canvas.x, -canvas.y);
}

gboolean
ink_grow_layer (GimpDrawable *layer, InkOutcome *outcome)
{
  GeglRectangle own = { 0, 0, gimp_drawable_get_width (layer), gimp_drawable_get_height (layer) },
                grown;

  gegl_rectangle_bounding_box (&grown, &own, gegl_buffer_get_extent (outcome->pixels));
  if (gegl_rectangle_equal (&grown, &own))
    return TRUE;

  g_autoptr (GeglBuffer) pixels = outcome->pixels;
  GeglRectangle moved = *gegl_buffer_get_extent (pixels);
  moved.x -= grown.x;
  moved.y -= grown.y;
  outcome->pixels = gegl_buffer_new (&moved, gegl_buffer_get_format (pixels));
  gegl_buffer_copy (pixels, NULL, GEGL_ABYSS_NONE, outcome->pixels, &moved);
  return gimp_layer_resize (GIMP_LAYER (layer), grown.width, grown.height, -grown.x, -grown.y);
}
