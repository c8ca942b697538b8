#include "reader.h"

#include "errors.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <openexr.h>

#define MAX_SIDE 65536
#define MAX_CHANNELS 1024
/* Over all layers, at 12 or 16 bytes each. */
#define MAX_PIXELS 2000000000

typedef struct
{
  exr_context_t file;
  /* The library's first problem. */
  char *problem;
  GeglRectangle window;
  GPtrArray *passes;
  gint64 pixels;

  /* The part that is being read. */
  int part;
  guint first_pass;
  GeglRectangle area;
  exr_decode_pipeline_t decoder;
  float *planes, *rgba;
} Reader;

static void
note_error (exr_const_context_t file, exr_result_t code, const char *message)
{
  Reader *self = NULL;

  if (file && exr_get_user_data (file, (void **)&self) == EXR_ERR_SUCCESS && self && !self->problem)
    self->problem = g_utf8_make_valid (message, -1);
}

static gboolean
refuse_compression (guint compression, GError **error)
{
  static const char *const names[] = { "none", "RLE",  "ZIPS", "ZIP",  "PIZ",  "PXR24",
                                       "B44",  "B44A", "DWAA", "DWAB", "HTJ2K" };

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
               _ ("This OpenEXR library cannot decode its %s compression. Save it with ZIP."),
               names[MIN (compression, G_N_ELEMENTS (names) - 1)]);
  return FALSE;
}

static gboolean
check (const Reader *self, exr_result_t result, GError **error)
{
  const char *detail = self->problem ? self->problem : exr_get_default_error_message (result);

  if (result == EXR_ERR_FILE_ACCESS)
    return ink_refuse_file (error, "%s", detail);
  /* The library reads no header with a compression that is newer than itself. */
  if (result != EXR_ERR_SUCCESS && strstr (detail, "'compression'")
      && strstr (detail, "Invalid value"))
    return refuse_compression (G_MAXUINT, error);
  if (result != EXR_ERR_SUCCESS)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("It is cut off, damaged or no OpenEXR file (%s)."), detail);
  return result == EXR_ERR_SUCCESS;
}

static gboolean
refuse_size (GError **error)
{
  return ink_refuse_file (
      error,
      _ ("It is too large: the limits are %d pixels a side, %d channels and %d megapixels "
         "in all layers."),
      MAX_SIDE, MAX_CHANNELS, MAX_PIXELS / 1000000);
}

static gboolean
to_rectangle (exr_attr_box2i_t box, GeglRectangle *rect, GError **error)
{
  gint64 width = (gint64)box.max.x - box.min.x + 1, height = (gint64)box.max.y - box.min.y + 1;

  *rect = (GeglRectangle){ box.min.x, box.min.y, (int)width, (int)height };
  return (MIN (width, height) > 0 && MAX (width, height) <= MAX_SIDE
          && MAX (ABS ((gint64)box.min.x), ABS ((gint64)box.min.y)) <= MAX_SIDE)
         || refuse_size (error);
}

/* The specification has its layers listed in the header, under any name. */
static void
mark_cryptomatte (const Reader *self, InkExrPass *pass)
{
  int32_t count = 0;
  const exr_attribute_t *each;

  exr_get_attribute_count (self->file, self->part, &count);
  for (int i = 0; i < count; i++)
    if (exr_get_attribute_by_index (self->file, self->part, EXR_ATTR_LIST_FILE_ORDER, i, &each)
            == EXR_ERR_SUCCESS
        && each->type == EXR_ATTR_STRING && each->string->str
        && g_str_has_prefix (each->name, "cryptomatte/") && g_str_has_suffix (each->name, "/name")
        && g_str_has_prefix (pass->name, each->string->str)
        && strlen (pass->name) == strlen (each->string->str) + 2
        && !ink_exr_names_data (pass->name))
      {
        g_autofree char *name = pass->name;

        pass->name = g_strconcat (name, " (Cryptomatte)", NULL);
        pass->beauty = 0;
      }
}

static gboolean
add_passes (Reader *self, GError **error)
{
  const exr_attr_chlist_t *list;
  const char *names[MAX_CHANNELS], *part_name = NULL;
  const exr_attribute_t *named;

  if (!check (self, exr_get_channels (self->file, self->part, &list), error))
    return FALSE;
  if (list->num_channels > MAX_CHANNELS)
    return refuse_size (error);
  for (int i = 0; i < list->num_channels; i++)
    {
      if (list->entries[i].x_sampling != 1 || list->entries[i].y_sampling != 1)
        return ink_refuse_file (
            error,
            _ ("It has subsampled color channels, which render passes do not. Use File > Open."));
      names[i] = list->entries[i].name.str;
    }
  if (exr_get_attribute_by_name (self->file, self->part, "name", &named) == EXR_ERR_SUCCESS)
    exr_get_name (self->file, self->part, &part_name);

  self->first_pass = self->passes->len;
  ink_exr_sort_channels (part_name, names, list->num_channels, self->passes);
  for (guint i = self->first_pass; i < self->passes->len; i++)
    {
      InkExrPass *pass = self->passes->pdata[i];

      mark_cryptomatte (self, pass);
      self->pixels += (gint64)self->area.width * self->area.height;
      pass->pixels = gegl_buffer_new (
          &self->area,
          babl_format (pass->channel[3] == INK_NO_CHANNEL ? "RGB float" : "RGBA float"));
    }
  return (self->pixels <= MAX_PIXELS && self->passes->len <= MAX_CHANNELS) || refuse_size (error);
}

static void
store_chunk (const Reader *self, const GeglRectangle *rect)
{
  gsize size = (gsize)rect->width * rect->height;

  for (guint p = self->first_pass; p < self->passes->len; p++)
    {
      const InkExrPass *pass = self->passes->pdata[p];
      int channels = pass->channel[3] == INK_NO_CHANNEL ? 3 : 4;

      for (int c = 0; c < channels; c++)
        for (gsize i = 0; i < size; i++)
          self->rgba[i * channels + c] =
              pass->channel[c] == INK_NO_CHANNEL ? 0 : self->planes[pass->channel[c] * size + i];
      gegl_buffer_set (pass->pixels, rect, 0, NULL, self->rgba, GEGL_AUTO_ROWSTRIDE);
    }
}

static gboolean
read_chunk (Reader *self, const exr_chunk_info_t *chunk, const GeglRectangle *rect, GError **error)
{
  exr_decode_pipeline_t *decoder = &self->decoder;
  gsize size = (gsize)rect->width * rect->height;

  if (chunk->width != rect->width || chunk->height != rect->height)
    return check (self, EXR_ERR_BAD_CHUNK_LEADER, error);
  if (!check (self,
              (decoder->channels ? exr_decoding_update : exr_decoding_initialize) (
                  self->file, self->part, chunk, decoder),
              error))
    return FALSE;
  /* The first chunk is as large as any. */
  if (!self->planes)
    {
      self->planes = g_try_new0 (float, size *(decoder->channel_count + 4));
      if (!self->planes)
        return check (self, EXR_ERR_OUT_OF_MEMORY, error);
      self->rgba = self->planes + size * decoder->channel_count;
    }
  for (int c = 0; c < decoder->channel_count; c++)
    {
      exr_coding_channel_info_t *channel = &decoder->channels[c];

      channel->decode_to_ptr = (uint8_t *)(self->planes + c * size);
      channel->user_data_type = EXR_PIXEL_FLOAT;
      channel->user_bytes_per_element = channel->user_pixel_stride = sizeof (float);
      channel->user_line_stride = rect->width * (int)sizeof (float);
    }

  exr_result_t result = exr_decoding_choose_default_routines (self->file, self->part, decoder);
  /* A chunk that did not shrink is stored raw. OpenEXR 3.1's core forgets that for B44. */
  if (chunk->packed_size == chunk->unpacked_size)
    decoder->decompress_fn = NULL;
  if (result == EXR_ERR_SUCCESS)
    result = exr_decoding_run (self->file, self->part, decoder);
  if (result == EXR_ERR_FEATURE_NOT_IMPLEMENTED)
    return refuse_compression (chunk->compression, error);
  if (result == EXR_ERR_SUCCESS)
    store_chunk (self, rect);
  return check (self, result, error);
}

/* Of a tiled part, only the largest level. */
static gboolean
read_chunks (Reader *self, gboolean is_tiled, GError **error)
{
  GeglRectangle area = self->area;
  int32_t width = area.width, height;

  if (!check (self,
              is_tiled ? exr_get_tile_sizes (self->file, self->part, 0, 0, &width, &height)
                       : exr_get_scanlines_per_chunk (self->file, self->part, &height),
              error))
    return FALSE;
  for (int y = 0; y < area.height; y += height)
    for (int x = 0; x < area.width; x += width)
      {
        GeglRectangle rect = { area.x + x, area.y + y, MIN (width, area.width - x),
                               MIN (height, area.height - y) };
        exr_chunk_info_t chunk;
        exr_result_t result = is_tiled
                                  ? exr_read_tile_chunk_info (self->file, self->part, x / width,
                                                              y / height, 0, 0, &chunk)
                                  : exr_read_scanline_chunk_info (self->file, self->part,
                                                                  self->window.y + rect.y, &chunk);

        if (!check (self, result, error) || !read_chunk (self, &chunk, &rect, error))
          return FALSE;
      }
  return TRUE;
}

static gboolean
read_part (Reader *self, GError **error)
{
  exr_storage_t storage;
  exr_attr_box2i_t data;

  if (!check (self, exr_get_storage (self->file, self->part, &storage), error)
      || !check (self, exr_get_data_window (self->file, self->part, &data), error)
      || !to_rectangle (data, &self->area, error))
    return FALSE;
  if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
    return ink_refuse_file (error, _ ("It holds deep pixels. Flatten it first."));
  self->area.x -= self->window.x;
  self->area.y -= self->window.y;
  self->decoder = (exr_decode_pipeline_t)EXR_DECODE_PIPELINE_INITIALIZER;

  gboolean done =
      add_passes (self, error) && read_chunks (self, storage == EXR_STORAGE_TILED, error);
  exr_decoding_destroy (self->file, &self->decoder);
  g_clear_pointer (&self->planes, g_free);
  return done;
}

static void
read_chromaticities (const Reader *self, double *out)
{
  const exr_attribute_t *found;

  if (exr_get_attribute_by_name (self->file, 0, "chromaticities", &found) == EXR_ERR_SUCCESS
      && found->type == EXR_ATTR_CHROMATICITIES)
    {
      const exr_attr_chromaticities_t *c = found->chromaticities;

      memcpy (out,
              (double[]){ c->red_x, c->red_y, c->green_x, c->green_y, c->blue_x, c->blue_y,
                          c->white_x, c->white_y },
              8 * sizeof *out);
    }
}

gboolean
ink_exr_read (const char *path, InkExrFile *file, GError **error)
{
  g_autoptr (GPtrArray) passes = g_ptr_array_new_with_free_func (ink_exr_pass_free);
  Reader reader = { .passes = passes };
  exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
  exr_attr_box2i_t display;
  int parts = 0;

  options.error_handler_fn = note_error;
  options.user_data = &reader;
  gboolean done = check (&reader, exr_start_read (&reader.file, path, &options), error)
                  && check (&reader, exr_get_count (reader.file, &parts), error)
                  && check (&reader, exr_get_display_window (reader.file, 0, &display), error)
                  && to_rectangle (display, &reader.window, error);

  for (; done && reader.part < parts; reader.part++)
    done = read_part (&reader, error);
  *file = (InkExrFile){ .passes = g_ptr_array_ref (passes), .window = reader.window };
  if (done)
    read_chromaticities (&reader, file->chromaticities);
  exr_finish (&reader.file);
  g_free (reader.problem);
  return done && (passes->len || ink_refuse_file (error, _ ("It has no channels.")));
}
