#include "aux-inputs.h"

#include <glib/gi18n-lib.h>

static const char *const pads[INK_MAX_AUX] = { "aux", "aux2", "aux3", "aux4", "aux5" };

void
ink_aux_add_pads (GeglOperation *operation, const InkEntry *entry)
{
  for (const InkProperty *input = entry->inputs; input->name; input++)
    if (input->is_pad)
      {
        GParamSpec *spec =
            g_param_spec_object (pads[input->aux], _ (input->label), _ (input->help),
                                 GEGL_TYPE_BUFFER, G_PARAM_READWRITE | GEGL_PARAM_PAD_INPUT);

        gegl_operation_create_pad (operation, spec);
        g_param_spec_sink (spec);
      }
}

/* NULL if nothing is connected. */
static const GeglRectangle *
pad_box (GeglOperation *operation, InkAux aux)
{
  const GeglRectangle *box = gegl_node_has_pad (operation->node, pads[aux])
                                 ? gegl_operation_source_get_bounding_box (operation, pads[aux])
                                 : NULL;

  return box && !gegl_rectangle_is_empty (box) ? box : NULL;
}

void
ink_aux_announce (GeglOperation *operation, GeglBuffer *const buffers[INK_MAX_AUX], InkRun *run)
{
  static const InkSource unread;

  for (int i = 0; i < INK_MAX_AUX; i++)
    run->aux[i] = buffers[i] || pad_box (operation, i) ? &unread : NULL;
}

void
ink_aux_connect (GeglOperation *operation, GeglOperationContext *context,
                 GeglBuffer *const buffers[INK_MAX_AUX], const GeglRectangle *frame,
                 InkBufferSource sources[INK_MAX_AUX], InkRun *run)
{
  run->shared = ink_source_rect (run->input);
  for (int i = 0; i < INK_MAX_AUX; i++)
    {
      GeglBuffer *buffer = buffers[i];
      const GeglRectangle *box = buffer ? gegl_buffer_get_extent (buffer) : pad_box (operation, i);

      if (box && i < INK_AUX_MASK)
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
          if (!buffer && context)
            buffer = GEGL_BUFFER (gegl_operation_context_get_object (context, pads[i]));
          buffer = buffer ? buffer : ((const InkBufferSource *)run->input)->buffer;
        }
      if (buffer)
        {
          sources[i] = ink_buffer_source (buffer, frame);
          run->aux[i] = &sources[i].source;
        }
    }
}
