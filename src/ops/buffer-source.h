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

/* Perceptual RGBA floats, in the colour space of `format`, which may be NULL. */
const Babl *ink_working_format (const Babl *format);
