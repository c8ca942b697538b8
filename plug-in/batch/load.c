#include "load.h"

#include "errors.h"
#include "file-call.h"
#include "run/checks.h"
#include "sequence.h"
#ifdef INKFACET_HAS_OPENEXR
#include "exr/import.h"
#endif

#include <glib/gi18n-lib.h>

static gboolean
has_extension (GFile *file, const char *pattern)
{
  return g_regex_match_simple (pattern, g_file_peek_path (file), G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static gboolean
look_into (GFile *file, const InkRequest *request, InkContents *contents, GError **error)
{
  g_autoptr (GFileInputStream) readable = g_file_read (file, NULL, error);
  g_autoptr (GMappedFile) bytes =
      readable ? g_mapped_file_new (g_file_peek_path (file), FALSE, error) : NULL;

  if (!bytes)
    return FALSE;
  if (!g_mapped_file_get_length (bytes))
    return ink_refuse_file (error, _ ("The file is empty."));
  *contents = ink_contents_of ((const guint8 *)g_mapped_file_get_contents (bytes),
                               g_mapped_file_get_length (bytes));
  if (!ink_check_picture_size (request, contents->width, contents->height, error))
    return FALSE;
  if (contents->is_cut_short)
    return ink_refuse_file (error, _ ("The file is cut short: it ends before its picture does."));
  return TRUE;
}

static GimpImage *
open_image (GFile *file)
{
  /* gimp_file_load() gives this loader an argument that it refuses. */
  g_autoptr (GimpProcedureConfig) call =
      has_extension (file, "\\.svgz?$") ? ink_call_new ("file-svg-load") : NULL;
  GimpImage *image;

  if (!call)
    return gimp_file_load (GIMP_RUN_NONINTERACTIVE, file);
  g_object_set (call, "file", file, NULL);
  ink_call_run (call, &image);
  return image;
}

static GimpImage *
with_whole_frames (GimpImage *image)
{
  g_autoptr (GimpProcedureConfig) call = ink_call_new ("plug-in-animationunoptimize");
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  GimpImage *whole = NULL;

  if (call)
    {
      g_object_set (call, "image", image, "drawables", (GimpLayer *[]){ layers[0], NULL }, NULL);
      ink_call_run (call, &whole);
    }
  if (whole)
    gimp_image_delete (image);
  return whole;
}

/* Takes an image as a loader gave it, or NULL. */
static GimpImage *
made_ready (GimpImage *image, GError **error)
{
  if (!image)
    {
      (void)ink_refuse_file (error, _ ("GIMP cannot open it: %s"),
                             gimp_pdb_get_last_error (gimp_get_pdb ()));
      return NULL;
    }
  gimp_image_undo_disable (image);
  gimp_image_policy_rotate (image, FALSE);
  /* The ink's colour must not be lost to a palette, or to grey. */
  if (gimp_image_get_base_type (image) != GIMP_RGB)
    gimp_image_convert_rgb (image);
  return image;
}

static int
count_layers (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  return (int)gimp_core_object_array_get_length ((GObject **)layers);
}

static gboolean
load_frames (InkDocument *document, GError **error)
{
  GimpImage *image = document->image = open_image (document->file);

  document->pages = image ? count_layers (image) : 0;
  if (image && (guint)document->pages < document->contents.frames)
    return ink_refuse_file (
        error, _ ("It is an animated PNG, of which this GIMP reads only the first frame."));
  if (document->pages > 1 && document->contents.is_cumulative)
    image = with_whole_frames (image);
  document->image = image ? image : document->image;
  return made_ready (image, error) != NULL;
}

/* GIMP tells their number with a thumbnail. */
static gboolean
count_pdf_pages (InkDocument *document, GError **error)
{
  GimpProcedure *procedure = gimp_pdb_lookup_procedure (gimp_get_pdb (), "file-pdf-load-thumb");
  GimpValueArray *values =
      procedure ? gimp_procedure_run (procedure, "file", document->file, "thumb-size", 16, NULL)
                : NULL;

  document->pages = 0;
  if (values && GIMP_VALUES_GET_ENUM (values, 0) == GIMP_PDB_SUCCESS)
    {
      document->pages = GIMP_VALUES_GET_INT (values, 5);
      gimp_image_delete (GIMP_VALUES_GET_IMAGE (values, 1));
    }
  g_clear_pointer (&values, gimp_value_array_unref);
  return document->pages > 0 || made_ready (NULL, error);
}

gboolean
ink_document_open (InkDocument *document, GFile *file, const InkRequest *request, GError **error)
{
  document->file = g_object_ref (file);
  if (!look_into (file, request, &document->contents, error))
    return FALSE;
  document->pages = document->contents.tiff_pages ? (int)document->contents.tiff_pages->len : 1;
  return document->contents.is_pdf ? count_pdf_pages (document, error)
                                   : !document->contents.has_pages || load_frames (document, error);
}

static GimpImage *
open_pdf_page (GFile *file, gint32 page)
{
  g_autoptr (GimpProcedureConfig) call = ink_call_new ("file-pdf-load");
  g_auto (GValue) pages = G_VALUE_INIT;
  GimpImage *image;

  gimp_value_set_int32_array (g_value_init (&pages, GIMP_TYPE_INT32_ARRAY), &page, 1);
  g_object_set (call, "file", file, NULL);
  g_object_set_property (G_OBJECT (call), "pages", &pages);
  /* The canvas is always the first page's. */
  if (ink_call_run (call, &image))
    gimp_image_resize_to_layers (image);
  return image;
}

static gboolean
write_offset (GFileIOStream *stream, const InkContents *contents, guint64 at, guint64 offset,
              GError **error)
{
  guint8 bytes[8];

  for (int i = 0; i < contents->offset_size; i++)
    bytes[contents->is_little_endian ? i : contents->offset_size - 1 - i] =
        (guint8)(offset >> 8 * i);
  return g_seekable_seek (G_SEEKABLE (stream), (goffset)at, G_SEEK_SET, NULL, error)
         && g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)), bytes,
                                       contents->offset_size, NULL, NULL, error);
}

/* GIMP drops the pages whose mode differs from the first one's, and takes a thumbnail for a page.
 * So it gets a file that begins and ends with the wanted one. */
static gboolean
show_tiff_page (InkDocument *document, int number, GError **error)
{
  const InkContents *contents = &document->contents;
  InkTiffPage page = g_array_index (contents->tiff_pages, InkTiffPage, number);
  g_autoptr (GFileIOStream) stream = NULL;

  if (document->one_page)
    stream = g_file_open_readwrite (document->one_page, NULL, error);
  else
    {
      g_autoptr (GFileInputStream) whole = g_file_read (document->file, NULL, error);

      document->one_page =
          whole ? g_file_new_tmp ("inkfacet-page-XXXXXX.tif", &stream, error) : NULL;
      if (!stream
          || g_output_stream_splice (g_io_stream_get_output_stream (G_IO_STREAM (stream)),
                                     G_INPUT_STREAM (whole), G_OUTPUT_STREAM_SPLICE_NONE, NULL,
                                     error)
                 < 0)
        return FALSE;
    }
  return stream && write_offset (stream, contents, contents->offset_size, page.directory, error)
         && write_offset (stream, contents, page.link, 0, error)
         && g_io_stream_close (G_IO_STREAM (stream), NULL, error);
}

static GimpImage *
image_of_layer (const InkDocument *document, GimpLayer *page)
{
  GimpDrawable *source = GIMP_DRAWABLE (page);
  GimpImage *image = gimp_image_new_with_precision (gimp_drawable_get_width (source),
                                                    gimp_drawable_get_height (source), GIMP_RGB,
                                                    gimp_image_get_precision (document->image));
  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (document->image);
  g_autoptr (GObject) metadata = G_OBJECT (gimp_image_get_metadata (document->image));
  double across, down;

  gimp_image_undo_disable (image);
  gimp_image_set_color_profile (image, profile);
  gimp_image_get_resolution (document->image, &across, &down);
  gimp_image_set_resolution (image, across, down);
  if (metadata)
    gimp_image_set_metadata (image, GIMP_METADATA (metadata));

  GimpLayer *layer = gimp_layer_new_from_drawable (source, image);
  gimp_image_insert_layer (image, layer, NULL, 0);
  gimp_layer_set_offsets (layer, 0, 0);
  gimp_item_set_visible (GIMP_ITEM (layer), TRUE);
  return image;
}

GimpImage *
ink_document_page (InkDocument *document, int page, const InkEntry *entry, GError **error)
{
  GFile *file = document->file;

#ifdef INKFACET_HAS_OPENEXR
  g_autoptr (GPtrArray) passes = ink_sequence_passes (entry, g_file_peek_path (file));
  if (passes->len && !document->passes
      && !(document->passes = ink_exr_import (passes, TRUE, error)))
    return NULL;
  if (entry->inputs[0].likely_names[0] && has_extension (file, "\\.exr$"))
    {
      g_autoptr (GPtrArray) files = g_ptr_array_new ();

      g_ptr_array_add (files, file);
      return ink_exr_import (files, FALSE, error);
    }
#endif
  if (document->image && document->pages == 1)
    return g_steal_pointer (&document->image);
  if (document->image)
    {
      g_autofree GimpLayer **layers = gimp_image_get_layers (document->image);

      return image_of_layer (document, layers[document->pages - 1 - page]);
    }
  if (document->contents.tiff_pages)
    return show_tiff_page (document, page, error)
               ? made_ready (open_image (document->one_page), error)
               : NULL;
  return made_ready (document->contents.is_pdf ? open_pdf_page (file, page) : open_image (file),
                     error);
}

void
ink_document_clear (InkDocument *document)
{
  if (document->passes)
    gimp_image_delete (document->passes);
  if (document->image)
    gimp_image_delete (document->image);
  if (document->one_page)
    g_file_delete (document->one_page, NULL, NULL);
  g_clear_object (&document->one_page);
  g_clear_object (&document->file);
  ink_contents_clear (&document->contents);
}
