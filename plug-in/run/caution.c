#include "caution.h"

#include "live-layers.h"
#include "settings/arguments.h"

#include <glib/gi18n-lib.h>

/* GIMP's exporters cut any other image to its canvas. This one they take to fit, and only then
 * merge its filters. */
static gboolean
is_whole_image (GimpImage *image, GimpDrawable *drawable)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  int x, y;

  gimp_drawable_get_offsets (drawable, &x, &y);
  return GIMP_DRAWABLE (layers[0]) == drawable && !layers[1] && !x && !y
         && gimp_drawable_get_width (drawable) == gimp_image_get_width (image)
         && gimp_drawable_get_height (drawable) == gimp_image_get_height (image);
}

const char *
ink_request_caution (const InkRequest *request)
{
  InkResult result = ink_arguments_result (request->config);

  for (GimpDrawable **drawable = request->drawables; *drawable; drawable++)
    if (result == INK_RESULT_REPLACE && ink_is_live (*drawable))
      return _ ("This result turns the layer into plain pixels, which no longer follow its text, "
                "path or linked file. An editable filter or a new layer keeps it as it is.");
  if (result == INK_RESULT_FILTER && request->entry->filter->margin
      && is_whole_image (request->image, request->drawables[0]))
    return _ ("With this filter on its only layer, GIMP can export the image larger than its "
              "canvas. A second layer, even an empty one, prevents that.");
  return NULL;
}
