/* An operation's further pads, as its filter's side inputs. */
#pragma once

#include "buffer-source.h"
#include "filter.h"

#include <gegl-plugin.h>

void ink_sides_add_pads (GeglOperation *operation, const char *const labels[INK_MOST_SIDES]);

/* Points the run at the guides, or at what is connected, through `sources`. A pass of another size
 * than `frame`, or elsewhere, fails the job. */
void ink_sides_connect (GeglOperation *operation, GeglOperationContext *context,
                        GeglBuffer *const guides[INK_MOST_SIDES], gboolean guides_are_passes,
                        const GeglRectangle *frame, InkBufferSource sources[INK_MOST_SIDES],
                        InkRun *run);
