/* A GEGL buffer as a filter's source. */
#pragma once

#include "source.h"

#include <gegl.h>

typedef struct
{
  InkSource source;
  GeglBuffer *buffer;
  /* Where the source's (0, 0) lies in the buffer. */
  int x, y;
  const Babl *formats[3];
} InkBufferSource;

InkBufferSource ink_buffer_source (GeglBuffer *buffer, const GeglRectangle *frame);

/* sRGB floats, which go below 0 and above 1 for a wider gamut. So a colour gives the same result
 * under any profile. */
const Babl *ink_working_format (void);
