#include "buffer-source.h"

static gboolean
is_srgb (const Babl *format)
{
  return babl_format_get_space (format) == babl_space ("sRGB");
}

const Babl *
ink_working_format (void)
{
  return babl_format ("R'G'B'A float");
}

/* The stored model in floats, so that babl has nothing to convert but the type. */
static const Babl *
data_format (const Babl *stored)
{
  static const char *const encodings[3][4] = {
    { "Y float", "YA float", "RGB float", "RGBA float" },
    { "Y' float", "Y'A float", "R'G'B' float", "R'G'B'A float" },
    { "Y~ float", "Y~A float", "R~G~B~ float", "R~G~B~A float" },
  };
  BablModelFlag model = babl_get_model_flags (stored);
  int tone = babl_format_is_palette (stored)      ? 1
             : model & BABL_MODEL_FLAG_LINEAR     ? 0
             : model & BABL_MODEL_FLAG_PERCEPTUAL ? 2
                                                  : 1;

  return babl_format_with_space (encodings[tone][(model & BABL_MODEL_FLAG_GRAY ? 0 : 2)
                                                 + (babl_format_has_alpha (stored) != 0)],
                                 stored);
}

static void
fetch (const InkSource *source, InkRect rect, InkFetch as, gpointer out)
{
  const InkBufferSource *self = (const InkBufferSource *)source;

  gegl_buffer_get (self->buffer,
                   GEGL_RECTANGLE (rect.x + self->x, rect.y + self->y, rect.width, rect.height), 1,
                   self->formats[as], out, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
}

InkBufferSource
ink_buffer_source (GeglBuffer *buffer, const GeglRectangle *frame)
{
  const Babl *stored = gegl_buffer_get_format (buffer);
  static const char *const byte_encodings[] = { "Y' u8", "Y'A u8", "R'G'B' u8", "R'G'B'A u8",
                                                NULL };
  gboolean has_bytes =
      is_srgb (stored) && g_strv_contains (byte_encodings, babl_format_get_encoding (stored));

  return (InkBufferSource){
    .source = { frame->width, frame->height,
                has_bytes ? babl_format_get_bytes_per_pixel (stored) : 0,
                babl_format_get_n_components (data_format (stored)), fetch },
    .buffer = buffer,
    .x = frame->x,
    .y = frame->y,
    .formats = { [INK_FETCH_BYTES] = stored,
                 [INK_FETCH_FLOATS] = ink_working_format (),
                 [INK_FETCH_DATA] = data_format (stored) },
  };
}
