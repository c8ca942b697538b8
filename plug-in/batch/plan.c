#include "plan.h"

#include "formats.h"
#include "mark.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  InkPlan plan;
  const char *format;
  /* Sets of paths, but the inputs and the walked folders are identities. */
  GHashTable *taken, *surveyed, *results, *inputs, *walked;
  /* How often each path is used without its extension, and without a page number too. */
  GHashTable *stems, *outputs, *numbered;
} Planner;

static void
clear_task (gpointer data)
{
  InkTask *task = data;

  g_free (task->input);
  g_free (task->output);
  g_free (task->pages);
  g_free (task->partial);
}

static int
by_name (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *)a, *(char *const *)b);
}

/* By its name alone: a damaged picture is to be reported, not passed over. Only a Linux desktop
 * knows the types of most pictures, so the usual ones are named here. */
static gboolean
is_picture (const char *path)
{
  static const char *const usual[] = { "png",  "jpg",  "jpeg", "jpe", "gif",  "webp", "bmp", "tif",
                                       "tiff", "exr",  "xcf",  "svg", "svgz", "pdf",  "psd", "ora",
                                       "heic", "heif", "avif", "jxl", "jp2",  "tga",  "dds", "qoi",
                                       "pcx",  "ico",  "pbm",  "pgm", "ppm",  "pnm",  "eps", "dng",
                                       "cr2",  "cr3",  "nef",  "arw", "raf",  "orf",  "rw2", NULL };
  const char *dot = strrchr (path, '.');
  g_autofree char *extension = g_ascii_strdown (dot ? dot + 1 : "", -1),
                  *type = g_content_type_guess (path, NULL, 0, NULL),
                  *mime = g_content_type_get_mime_type (type);

  return (g_strv_contains (usual, extension) || (mime && g_str_has_prefix (mime, "image/")))
         && !g_file_test (path, G_FILE_TEST_IS_DIR);
}

static gboolean
is_folder (const char *path)
{
  return g_file_test (path, G_FILE_TEST_IS_DIR);
}

/* NULL if the folder cannot be read. */
static GPtrArray *
list (const char *folder, gboolean (*is_wanted) (const char *path))
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = entries ? g_ptr_array_new_with_free_func (g_free) : NULL;

  for (const char *name; entries && (name = g_dir_read_name (entries));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (name[0] != '.' && is_wanted (path))
        g_ptr_array_add (paths, g_steal_pointer (&path));
    }
  if (paths)
    g_ptr_array_sort (paths, by_name);
  return paths;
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

static gboolean
is_same_file (const char *one, const char *other)
{
  g_autofree char *a = identity_of (one), *b = identity_of (other);

  return g_str_equal (a, b);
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

/* "a-1.jpg" keeps the pages of "a.pdf" from being called "a-1". */
static void
reserve_number (Planner *self, const char *path, const char *output_folder)
{
  g_autofree char *name = g_path_get_basename (path), *stem = without_extension (name);
  char *hyphen = strrchr (stem, '-');

  if (!hyphen || !hyphen[1] || hyphen[1 + strspn (hyphen + 1, "0123456789")])
    return;
  *hyphen = '\0';

  g_autofree char *pages = g_build_filename (output_folder, stem, NULL);
  tally (self->numbered, pages, 1);
}

/* Adds those of the pictures that were made from another of them. Where they have moved since, the
 * source is known by its name, and by being no result itself. */
static void
find_results (GPtrArray *pictures, GHashTable *results)
{
  g_autoptr (GHashTable) sources = new_table ();
  g_autofree InkMark *found = g_new (InkMark, pictures->len);

  for (guint i = 0; i < pictures->len; i++)
    {
      InkMark own = ink_mark_for (pictures->pdata[i]);

      found[i] = ink_mark_read (pictures->pdata[i]);
      if (!g_str_equal (found[i].path, own.path))
        g_hash_table_add (sources, g_strdup (own.path));
      if (!*found[i].name)
        g_hash_table_add (sources, g_strdup (own.name));
    }
  for (guint i = 0; i < pictures->len; i++)
    if (g_hash_table_contains (sources, found[i].path)
        || g_hash_table_contains (sources, found[i].name))
      g_hash_table_add (results, g_strdup (pictures->pdata[i]));
}

/* Names are asked of the folder and not of the batch, so that batches which share a folder between
 * them agree. */
static void
survey_folder (Planner *self, const char *folder, const char *output_folder)
{
  g_autoptr (GPtrArray) pictures =
      g_hash_table_add (self->surveyed, g_strdup (folder)) ? list (folder, is_picture) : NULL;

  if (!pictures)
    return;

  if (is_same_file (folder, output_folder))
    find_results (pictures, self->results);
  for (guint i = 0; i < pictures->len; i++)
    if (!g_hash_table_contains (self->results, pictures->pdata[i]))
      {
        g_autofree char *stem = without_extension (pictures->pdata[i]);

        tally (self->stems, stem, 1);
        reserve_number (self, pictures->pdata[i], output_folder);
      }
}

static gboolean
keeps_extension (const Planner *self, const char *input)
{
  static const char *const formats[] = { INK_BATCH_FORMATS, NULL };
  g_autofree char *stem = without_extension (input),
                  *extension = g_ascii_strdown (input + strlen (stem), -1);

  return g_str_equal (self->format, INK_SAME_FORMAT) && *extension
         && g_strv_contains (formats, extension + 1) && !g_str_equal (extension, ".svg");
}

/* "a.jpg" becomes "a.png", unless "a.tif" lies beside it. */
static void
add_file (Planner *self, const char *path, const char *output_folder)
{
  g_autofree char *folder = g_path_get_dirname (path), *stem = without_extension (path);

  if (!g_hash_table_add (self->taken, g_strdup (path)))
    return;
  survey_folder (self, folder, output_folder);
  if (g_hash_table_contains (self->results, path))
    {
      self->plan.own_results++;
      return;
    }

  gboolean is_same = keeps_extension (self, path);
  g_autofree char *start = g_path_get_basename (is_same || tally (self->stems, stem, 0) > 1 ? path
                                                                                            : stem),
                  *name = g_strconcat (
                      start, is_same ? NULL : ".",
                      g_str_equal (self->format, INK_SAME_FORMAT) ? "png" : self->format, NULL);
  InkTask task = { .input = g_strdup (path),
                   .output = g_build_filename (output_folder, name, NULL) };

  g_array_append_val (self->plan.tasks, task);
}

static void
add_tree (Planner *self, const char *root, gboolean is_recursive, const char *output_root)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (folders, g_strdup (root));
  for (guint k = 0; k < folders->len; k++)
    {
      const char *folder = folders->pdata[k];

      /* A link may lead back up, and the results may lie inside the tree. */
      if (k
          && (is_same_file (folder, output_root)
              || !g_hash_table_add (self->walked, identity_of (folder))))
        continue;
      g_hash_table_add (self->walked, identity_of (folder));

      g_autofree char *output_folder = g_build_filename (output_root, folder + strlen (root), NULL);
      g_autoptr (GPtrArray) pictures = list (folder, is_picture);
      if (!pictures)
        add_file (self, folder, output_root);
      for (guint i = 0; pictures && i < pictures->len; i++)
        add_file (self, pictures->pdata[i], output_folder);
      if (pictures && is_recursive)
        {
          GPtrArray *inner = list (folder, is_folder);

          if (inner)
            g_ptr_array_extend_and_steal (folders, inner);
        }
    }
}

/* Then notes what the others read and write. */
static void
drop_results_of_other_folders (Planner *self)
{
  GArray *tasks = self->plan.tasks;
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();

  for (guint i = 0; g_hash_table_size (self->surveyed) > 1 && i < tasks->len; i++)
    g_ptr_array_add (inputs, g_array_index (tasks, InkTask, i).input);
  find_results (inputs, self->results);
  for (guint i = tasks->len; i-- > 0;)
    {
      const InkTask *task = &g_array_index (tasks, InkTask, i);

      if (g_hash_table_contains (self->results, task->input))
        {
          self->plan.own_results++;
          g_array_remove_index (tasks, i);
          continue;
        }
      g_hash_table_add (self->inputs, identity_of (task->input));
      tally (self->outputs, task->output, 1);
    }
}

static void
finish_names (Planner *self, InkTask *task)
{
  g_autofree char *plain = task->output, *stem = without_extension (plain),
                  *folder = g_path_get_dirname (plain),
                  *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA1, task->input, -1),
                  *name = g_path_get_basename (task->input),
                  *long_stem = g_build_filename (folder, name, NULL),
                  *unique = g_strdup_printf ("%s-%.8s", stem, digest);
  const char *extension = plain + strlen (stem);
  /* From different folders. */
  gboolean has_namesake = tally (self->outputs, plain, 0) > 1;

  task->output = g_strconcat (has_namesake ? unique : stem, extension, NULL);
  task->pages = g_strdup (!has_namesake && !tally (self->numbered, stem, 0)        ? stem
                          : !has_namesake && !tally (self->numbered, long_stem, 0) ? long_stem
                                                                                   : unique);
  /* Another batch may be at work on the same file. */
  task->partial = g_strdup_printf ("%s" G_DIR_SEPARATOR_S ".inkfacet-%.8s%08x%s", folder, digest,
                                   g_random_int (), extension);

  g_autofree char *identity = identity_of (task->output);
  task->hits_input = g_hash_table_contains (self->inputs, identity);
}

InkPlan
ink_plan_empty (void)
{
  InkPlan plan = { g_array_new (FALSE, TRUE, sizeof (InkTask)), 0 };

  g_array_set_clear_func (plan.tasks, clear_task);
  return plan;
}

InkPlan
ink_plan_new (char *const *files, gboolean is_recursive, const char *output_folder,
              const char *format)
{
  g_autoptr (GHashTable) taken = new_table (), surveyed = new_table (), results = new_table (),
                         inputs = new_table (), walked = new_table (), stems = new_table (),
                         outputs = new_table (), numbered = new_table ();
  g_autofree char *output_root = g_canonicalize_filename (output_folder, NULL);
  Planner planner = { ink_plan_empty (), format,  taken, surveyed, results, inputs, walked, stems,
                      outputs,           numbered };

  for (; files && *files; files++)
    {
      g_autofree char *path = g_canonicalize_filename (*files, NULL);

      if (is_folder (path))
        add_tree (&planner, path, is_recursive, output_root);
      else
        add_file (&planner, path, output_root);
    }
  drop_results_of_other_folders (&planner);
  for (guint i = 0; i < planner.plan.tasks->len; i++)
    finish_names (&planner, &g_array_index (planner.plan.tasks, InkTask, i));
  return planner.plan;
}

void
ink_plan_clear (InkPlan *plan)
{
  g_clear_pointer (&plan->tasks, g_array_unref);
}

char *
ink_plan_describe_skips (const InkPlan *plan, guint existing_results)
{
  GString *text = g_string_new (NULL);

  if (existing_results)
    g_string_printf (text,
                     g_dngettext (GETTEXT_PACKAGE, "%u file was skipped, as its result exists.",
                                  "%u files were skipped, as their results exist.",
                                  existing_results),
                     existing_results);
  if (existing_results && plan->own_results)
    g_string_append_c (text, ' ');
  if (plan->own_results)
    g_string_append_printf (
        text,
        g_dngettext (GETTEXT_PACKAGE,
                     "%u file was skipped, as it is itself a result of an earlier batch.",
                     "%u files were skipped, as they are themselves results of an earlier batch.",
                     plan->own_results),
        plan->own_results);
  return g_string_free (text, !text->len);
}
