#include "load.h"

#include "contents.h"
#include "errors.h"
#include "file-call.h"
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
look_into (GFile *file, InkContents *contents, GError **error)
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
  if (contents->is_cut_short)
    return ink_refuse_file (error, _ ("The file is cut short: it ends before its picture does."));
  if (contents->loses_frames)
    return ink_refuse_file (error,
                            _ ("It is an animated PNG, of which GIMP reads only the first frame."));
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

gboolean
ink_document_load (InkDocument *document, GFile *file, const InkEntry *entry, GError **error)
{
  InkContents contents;

  if (!look_into (file, &contents, error))
    return FALSE;
#ifdef INKFACET_HAS_OPENEXR
  g_autoptr (GPtrArray) passes = ink_sequence_passes (entry, g_file_peek_path (file));
  if (passes->len && !(document->passes = ink_exr_import (passes, TRUE, error)))
    return FALSE;
  if (entry->inputs[0].likely_names[0] && has_extension (file, "\\.exr$"))
    {
      g_autoptr (GPtrArray) files = g_ptr_array_new ();

      g_ptr_array_add (files, file);
      document->image = ink_exr_import (files, FALSE, error);
      return document->image != NULL;
    }
#endif
  document->image = open_image (file);

  g_autofree GimpLayer **layers = document->image ? gimp_image_get_layers (document->image) : NULL;
  gboolean has_pages = contents.has_pages && layers && layers[0] && layers[1];
  GimpImage *image =
      has_pages && contents.is_cumulative ? with_whole_frames (document->image) : document->image;

  if (!image)
    return ink_refuse_file (error, _ ("GIMP cannot open it: %s"),
                            gimp_pdb_get_last_error (gimp_get_pdb ()));
  document->image = image;
  gimp_image_undo_disable (image);
  gimp_image_policy_rotate (image, FALSE);
  /* The ink's colour must not be lost to a palette, or to grey. */
  if (gimp_image_get_base_type (image) != GIMP_RGB)
    gimp_image_convert_rgb (image);
  document->pages = has_pages ? g_list_reverse (gimp_image_list_layers (image)) : NULL;
  return TRUE;
}

GimpImage *
ink_document_page (const InkDocument *document, GimpLayer *page)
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

void
ink_document_clear (InkDocument *document)
{
  g_list_free (document->pages);
  if (document->passes)
    gimp_image_delete (document->passes);
  if (document->image)
    gimp_image_delete (document->image);
}
