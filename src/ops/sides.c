#include "sides.h"

#include <glib/gi18n-lib.h>

static const char *const pads[INK_MOST_SIDES] = { "aux", "aux2", "aux3" };

void
ink_sides_add_pads (GeglOperation *operation, const char *const labels[INK_MOST_SIDES])
{
  for (int i = 0; i < INK_MOST_SIDES && labels[i]; i++)
    {
      GParamSpec *spec =
          g_param_spec_object (pads[i], _ (labels[i]), _ (labels[i]), GEGL_TYPE_BUFFER,
                               G_PARAM_READWRITE | GEGL_PARAM_PAD_INPUT);

      gegl_operation_create_pad (operation, spec);
      g_param_spec_sink (spec);
    }
}

void
ink_sides_connect (GeglOperation *operation, GeglOperationContext *context,
                   GeglBuffer *const guides[INK_MOST_SIDES], gboolean guides_are_passes,
                   const GeglRectangle *frame, InkBufferSource sources[INK_MOST_SIDES], InkRun *run)
{
  run->shared = ink_source_rect (run->input);
  for (int i = 0; i < INK_MOST_SIDES; i++)
    {
      const GeglRectangle *box = gegl_node_has_pad (operation->node, pads[i])
                                     ? gegl_operation_source_get_bounding_box (operation, pads[i])
                                     : NULL;
      GeglBuffer *buffer = guides[i];

      if (buffer && guides_are_passes)
        box = gegl_buffer_get_extent (buffer);

      if (box && !gegl_rectangle_is_empty (box))
        {
          if (box->width != frame->width || box->height != frame->height)
            {
              ink_job_fail (run->job, G_IO_ERROR_INVALID_ARGUMENT,
                            _ ("A pass is %d × %d pixels, but the picture is %d × %d. Export all "
                               "passes at the size of the render."),
                            box->width, box->height, frame->width, frame->height);
              return;
            }
          run->shared =
              ink_rect_intersect (run->shared, (InkRect){ box->x - frame->x, box->y - frame->y,
                                                          box->width, box->height });
          if (ink_rect_is_empty (run->shared))
            ink_job_fail (run->job, G_IO_ERROR_INVALID_ARGUMENT,
                          _ ("A pass lies beside the picture. Passes are aligned by their offsets: "
                             "move its layer over the render."));
          /* Where the request misses the pass, GEGL gives no buffer, and none of it is read. */
          buffer =
              buffer ? buffer : GEGL_BUFFER (gegl_operation_context_get_object (context, pads[i]));
          buffer = buffer ? buffer : ((const InkBufferSource *)run->input)->buffer;
        }
      if (buffer)
        {
          sources[i] = ink_buffer_source (buffer, frame);
          run->side[i] = &sources[i].source;
        }
    }
}
