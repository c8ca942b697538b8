#include "plan.h"

#include <gio/gio.h>
#include <string.h>

static void
clear_task (gpointer task)
{
  g_free (((InkTask *)task)->input);
  g_free (((InkTask *)task)->output);
}

static int
by_name (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *)a, *(char *const *)b);
}

/* By their names alone: a damaged picture is to be reported, not passed over. NULL if unreadable.
 */
static GPtrArray *
pictures_in (const char *folder)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  GPtrArray *pictures = entries ? g_ptr_array_new_with_free_func (g_free) : NULL;

  for (const char *name; entries && (name = g_dir_read_name (entries));)
    {
      g_autofree char *type = g_content_type_guess (name, NULL, 0, NULL),
                      *mime = g_content_type_get_mime_type (type);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (name[0] != '.' && mime && g_str_has_prefix (mime, "image/")
          && !g_file_test (path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add (pictures, g_steal_pointer (&path));
    }
  if (pictures)
    g_ptr_array_sort (pictures, by_name);
  return pictures;
}

/* The same for all paths that reach one file. */
static char *
identity_of (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info ? g_file_info_get_attribute_as_string (info, G_FILE_ATTRIBUTE_ID_FILE)
              : g_file_get_uri (file);
}

static char *
without_extension (const char *path)
{
  char *stem = g_strdup (path), *dot = strrchr (stem, '.');

  if (dot && dot > stem && !strchr (dot, G_DIR_SEPARATOR))
    *dot = '\0';
  return stem;
}

/* Counts names as a file system that ignores case would. Returns the count after adding. */
static int
tally (GHashTable *counts, const char *name, int more)
{
  g_autofree char *readable = g_filename_display_name (name);
  char *folded = g_utf8_casefold (readable, -1);
  int count = GPOINTER_TO_INT (g_hash_table_lookup (counts, folded)) + more;

  g_hash_table_replace (counts, folded, GINT_TO_POINTER (count));
  return count;
}

static GHashTable *
new_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

/* "a.jpg" becomes "a", unless "a.tif" lies beside it. That is asked of the folder and not of the
 * batch, so that batches which share a folder between them agree. */
static char *
output_stem (const char *input, GHashTable *folders, GHashTable *stems)
{
  g_autofree char *folder = g_path_get_dirname (input), *stem = without_extension (input);
  g_autoptr (GPtrArray) siblings =
      g_hash_table_add (folders, g_strdup (folder)) ? pictures_in (folder) : NULL;

  for (guint i = 0; siblings && i < siblings->len; i++)
    {
      g_autofree char *sibling = without_extension (siblings->pdata[i]);

      tally (stems, sibling, 1);
    }
  return g_path_get_basename (tally (stems, stem, 0) > 1 ? input : stem);
}

GArray *
ink_plan_new (char *const *files, const char *output_folder, const char *extension)
{
  GArray *tasks = g_array_new (FALSE, TRUE, sizeof (InkTask));
  g_autoptr (GHashTable) inputs = new_table (), paths = new_table (), folders = new_table (),
                         stems = new_table (), outputs = new_table ();

  g_array_set_clear_func (tasks, clear_task);
  for (; files && *files; files++)
    {
      g_autoptr (GPtrArray) pictures = pictures_in (*files);

      for (guint i = 0; i < (pictures ? pictures->len : 1); i++)
        {
          g_autofree char *path =
              g_canonicalize_filename (pictures ? pictures->pdata[i] : *files, NULL);

          if (!g_hash_table_add (paths, g_strdup (path)))
            continue;
          InkTask task = { g_strdup (path), output_stem (path, folders, stems), FALSE };
          g_hash_table_add (inputs, identity_of (path));
          tally (outputs, task.output, 1);
          g_array_append_val (tasks, task);
        }
    }
  for (guint i = 0; i < tasks->len; i++)
    {
      InkTask *task = &g_array_index (tasks, InkTask, i);
      g_autofree char *stem = task->output,
                      *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA1, task->input, -1);
      /* Namesakes from different folders. */
      g_autofree char *name = tally (outputs, stem, 0) > 1
                                  ? g_strdup_printf ("%s-%.8s.%s", stem, digest, extension)
                                  : g_strconcat (stem, ".", extension, NULL);

      task->output = g_build_filename (output_folder, name, NULL);
      g_autofree char *identity = identity_of (task->output);
      task->hits_input = g_hash_table_contains (inputs, identity);
    }
  return tasks;
}
