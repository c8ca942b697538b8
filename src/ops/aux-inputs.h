/* What an operation reads beside its input: pads, or buffers that the program has handed over. */
#pragma once

#include "buffer-source.h"
#include "entry.h"

#include <gegl-plugin.h>

void ink_aux_add_pads (GeglOperation *operation, const InkEntry *entry);

/* Points the run at `buffers`, or else at what `context` has on the pads, through `sources`. The
 * context may be NULL. A pass of another size than `frame`, or elsewhere, fails the job. */
void ink_aux_connect (GeglOperation *operation, GeglOperationContext *context,
                      GeglBuffer *const buffers[INK_MAX_AUX], const GeglRectangle *frame,
                      InkBufferSource sources[INK_MAX_AUX], InkRun *run);

/* Only tells the run which there are. Their sources cannot be read. */
void ink_aux_announce (GeglOperation *operation, GeglBuffer *const buffers[INK_MAX_AUX],
                       InkRun *run);
