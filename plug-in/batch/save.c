#include "save.h"

#include "errors.h"
#include "file-call.h"

#include <gexiv2/gexiv2.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

/* GIMP's own 9 takes five times as long, for files that are under a tenth smaller. */
#define PNG_COMPRESSION 5

static void
keep_only_credits (GExiv2Metadata *metadata, GStrv tags)
{
  static const char *const credits[] = {
    "Exif.Image.Artist",
    "Exif.Image.Copyright",
    "Exif.Image.DateTime",
    "Exif.Photo.DateTimeOriginal",
    "Exif.Photo.DateTimeDigitized",
    "Exif.Photo.OffsetTimeOriginal",
    "Iptc.Envelope.CharacterSet",
    "Iptc.Application2.Byline",
    "Iptc.Application2.Copyright",
    "Iptc.Application2.Credit",
    "Iptc.Application2.DateCreated",
    "Iptc.Application2.TimeCreated",
    "Xmp.dc.creator",
    "Xmp.dc.rights",
    "Xmp.dc.date",
    "Xmp.photoshop.Credit",
    "Xmp.photoshop.DateCreated",
    "Xmp.xmp.CreateDate",
    "Xmp.xmpRights.UsageTerms",
    NULL,
  };

  for (char **tag = tags; tag && *tag; tag++)
    if (!g_strv_contains (credits, *tag))
      gexiv2_metadata_try_clear_tag (metadata, *tag, NULL);
  g_strfreev (tags);
}

static GimpMetadata *
credits_of (GimpImage *image, const char *mark)
{
  GimpMetadata *found = gimp_image_get_metadata (image);
  GExiv2Metadata *metadata = GEXIV2_METADATA (found ? found : gimp_metadata_new ());

  keep_only_credits (metadata, gexiv2_metadata_get_exif_tags (metadata));
  keep_only_credits (metadata, gexiv2_metadata_get_iptc_tags (metadata));
  keep_only_credits (metadata, gexiv2_metadata_get_xmp_tags (metadata));
  gexiv2_metadata_try_set_tag_string (metadata, "Xmp.xmp.CreatorTool", mark, NULL);
  return GIMP_METADATA (metadata);
}

/* Loaders leave comments and TIFF tags there. The profile is one too. */
static void
remove_parasites (GimpImage *image)
{
  g_auto (GStrv) names = gimp_image_get_parasite_list (image);

  for (char **name = names; name && *name; name++)
    if (!g_str_equal (*name, "icc-profile"))
      gimp_image_detach_parasite (image, *name);
}

/* BMP and OpenEXR get no profile from GIMP, so they have to be sRGB. Most programs show a linear
 * picture too dark, whatever its profile says. */
static void
settle_colors (GimpImage *image, const char *format)
{
  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);
  gboolean is_exr = g_str_equal (format, "exr");

  if (!profile)
    return;
  if (is_exr || g_str_equal (format, "bmp"))
    {
      g_autoptr (GimpColorProfile) srgb =
          is_exr ? gimp_color_profile_new_rgb_srgb_linear () : gimp_color_profile_new_rgb_srgb ();
      GimpPrecision precision =
          is_exr ? GIMP_PRECISION_FLOAT_LINEAR : GIMP_PRECISION_FLOAT_NON_LINEAR;

      if (gimp_image_get_precision (image) != precision)
        gimp_image_convert_precision (image, precision);
      gimp_image_convert_color_profile (image, srgb,
                                        GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, FALSE);
    }
  else if (gimp_color_profile_is_linear (profile)
           && gimp_image_get_precision (image) != GIMP_PRECISION_U16_NON_LINEAR
           && !g_str_equal (format, "tiff"))
    gimp_image_convert_precision (image, GIMP_PRECISION_U16_NON_LINEAR);
}

static gboolean export (GimpImage *image, GFile *file, const char *format, int quality)
{
  g_autofree char *name = g_strdup_printf ("file-%s-export", format);
  g_autoptr (GimpProcedureConfig) call = ink_call_new (name);

  if (!call)
    return FALSE;
  settle_colors (image, format);

  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);
  g_object_set (call, "image", image, "file", file, NULL);
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (call), "include-color-profile"))
    g_object_set (call, "include-color-profile", profile != NULL, "include-thumbnail", FALSE,
                  "include-exif", FALSE, "include-xmp", FALSE, "include-iptc", FALSE, NULL);
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (call), "include-comment"))
    g_object_set (call, "include-comment", FALSE, NULL);
  if (g_str_equal (format, "png"))
    g_object_set (call, "compression", PNG_COMPRESSION, NULL);
  if (g_str_equal (format, "jpeg"))
    g_object_set (call, "quality", quality / 100.0, NULL);
  if (g_str_equal (format, "webp"))
    g_object_set (call, "quality", (double)quality, "lossless", quality == 100, NULL);
  return ink_call_run (call, NULL);
}

gboolean
ink_save_append_mark (GFile *file, const char *mark, GError **error)
{
  g_autoptr (GFileOutputStream) stream = g_file_append_to (file, G_FILE_CREATE_NONE, NULL, error);

  return stream
         && g_output_stream_printf (G_OUTPUT_STREAM (stream), NULL, NULL, error, "<!-- %s -->\n",
                                    mark)
         && g_output_stream_close (G_OUTPUT_STREAM (stream), NULL, error);
}

/* Between the header and the pixels, which the header says where to find. */
static gboolean
mark_bmp (GFile *file, const char *mark, GError **error)
{
  enum
  {
    FILE_SIZE = 2,
    PIXELS_START = 10,
    ROOM = 64
  };
  g_autofree char *old = NULL;
  gsize size;
  guint32 start = 0;

  if (!g_file_load_contents (file, NULL, &old, &size, NULL, error))
    return FALSE;
  if (size > PIXELS_START + sizeof start)
    memcpy (&start, old + PIXELS_START, sizeof start);
  start = GUINT32_FROM_LE (start);
  if (!start || start > size)
    return ink_refuse_file (error, _ ("The file is cut short: it ends before its picture does."));

  char room[ROOM] = { 0 };
  g_strlcpy (room, mark, sizeof room);
  memcpy (old + FILE_SIZE, &(guint32){ GUINT32_TO_LE (size + ROOM) }, sizeof start);
  memcpy (old + PIXELS_START, &(guint32){ GUINT32_TO_LE (start + ROOM) }, sizeof start);

  g_autoptr (GFileOutputStream) stream =
      g_file_replace (file, NULL, FALSE, G_FILE_CREATE_NONE, NULL, error);
  GOutputVector parts[] = { { old, start }, { room, ROOM }, { old + start, size - start } };
  return stream
         && g_output_stream_writev_all (G_OUTPUT_STREAM (stream), parts, G_N_ELEMENTS (parts), NULL,
                                        NULL, error)
         && g_output_stream_close (G_OUTPUT_STREAM (stream), NULL, error);
}

/* Several of GIMP's exporters take a cut-off file for a success, and others do not say why they
 * failed. A disk that has filled up takes no further block either. */
static gboolean
has_room (GFile *file, GError **error)
{
  static const char block[4096];
  g_autofree char *probe = g_strconcat (g_file_peek_path (file), "-room", NULL);
  gboolean fits = g_file_set_contents (probe, block, sizeof block, error);

  g_unlink (probe);
  return fits;
}

static gboolean
write_file (GimpImage *image, GFile *file, int quality, const char *mark, GError **error)
{
  g_autofree char *extension = g_ascii_strdown (strrchr (g_file_peek_path (file), '.') + 1, -1);
  const char *format = g_str_equal (extension, "jpg")   ? "jpeg"
                       : g_str_equal (extension, "tif") ? "tiff"
                                                        : extension;
  g_autoptr (GObject) credits = G_OBJECT (credits_of (image, mark));
  gboolean is_xcf = g_str_equal (format, "xcf");

  remove_parasites (image);
  gimp_image_set_metadata (image, GIMP_METADATA (credits));

  g_autofree char *problem = (is_xcf ? gimp_file_save (GIMP_RUN_NONINTERACTIVE, image, file, NULL)
                                     : export (image, file, format, quality))
                                 ? NULL
                                 : g_strdup (gimp_pdb_get_last_error (gimp_get_pdb ()));
  if (!has_room (file, error))
    return FALSE;
  if (problem)
    return ink_refuse_file (error, "%s", problem);
  if (g_str_equal (format, "bmp"))
    return mark_bmp (file, mark, error);
  if (g_str_equal (format, "exr"))
    return ink_save_append_mark (file, mark, error);
  return is_xcf
         || (gimp_metadata_save_to_file (GIMP_METADATA (credits), file, error)
             && has_room (file, error));
}

gboolean
ink_save_picture (GimpImage *image, GFile *file, int quality, const char *mark, GError **error)
{
  if (write_file (image, file, quality, mark, error))
    return TRUE;
  g_prefix_error_literal (error, _ ("The result cannot be written: "));
  return FALSE;
}
