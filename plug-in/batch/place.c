#include "place.h"

#include "errors.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* An editor may keep our mark, but it changes the file's time. So a result's time gets these
 * microseconds, and one with others has been retouched. Some file systems keep only hundredths. */
#define SEAL 271828
#define COARSE_MICROSECONDS 10000

static gboolean
is_untouched (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, "time::*", G_FILE_QUERY_INFO_NONE, NULL, NULL);
  guint32 microseconds =
      info ? g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC) : 1;

  return microseconds == SEAL || microseconds % COARSE_MICROSECONDS == 0;
}

static void
seal (GFile *file)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();

  g_file_info_set_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED,
                                    (g_get_real_time () - SEAL) / G_USEC_PER_SEC);
  g_file_info_set_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC, SEAL);
  g_file_set_attributes_from_info (file, info, G_FILE_QUERY_INFO_NONE, NULL, NULL);
}

static gboolean
is_namesakes (const InkMark *found, const InkMark *mark)
{
  return *found->path && !g_str_equal (found->path, mark->path)
         && !g_str_equal (found->work, mark->work);
}

InkPlace
ink_place_find (const char *wanted, const InkMark *mark, gboolean overwrites, GError **error)
{
  InkMark found = ink_mark_read (wanted);
  const char *extension = strrchr (wanted, '.');
  g_autofree char *path = g_strdup (wanted);

  if (is_namesakes (&found, mark))
    {
      g_free (path);
      path =
          g_strdup_printf ("%.*s-%s%s", (int)(extension - wanted), wanted, mark->path, extension);
      found = ink_mark_read (path);
    }

  gboolean is_taken =
               g_file_test (path, G_FILE_TEST_EXISTS) || g_file_test (path, G_FILE_TEST_IS_SYMLINK),
           is_done = !overwrites && g_str_equal (found.work, mark->work);
  if (!is_taken || is_done || overwrites
      || (g_str_equal (found.path, mark->path) && is_untouched (path)))
    return (InkPlace){ g_steal_pointer (&path), is_done };

  g_autofree char *name = g_filename_display_name (path);
  (void)ink_refuse_file (error,
                         _ ("“%s” is in the way, and is no untouched result of this picture. Move "
                            "it, or overwrite earlier results."),
                         name);
  return (InkPlace){ 0 };
}

gboolean
ink_place_result (GFile *partial, const char *wanted, const InkMark *mark, gboolean overwrites,
                  GError **error)
{
  g_auto (InkPlace) place = ink_place_find (wanted, mark, overwrites, error);

  /* Another batch may have made it meanwhile. */
  if (!place.path || place.is_done)
    return place.is_done;

  g_autoptr (GFile) output = g_file_new_for_path (place.path);
  seal (partial);
  return g_file_move (partial, output, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, error);
}
