/* inkfacet-batch: plans a batch, and has headless GIMPs run it. */
#include "formats.h"
#include "texts.h"
#include "worker-pool.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <string.h>

#define MAX_JOBS 256

typedef struct
{
  InkOrder order;
  char *output, **names;
  gboolean is_recursive, has_nulls, shows_version;
} Options;

static gboolean
parse_options (Options *options, char ***argv, GError **error)
{
  InkBatch *batch = &options->order.batch;
  const GOptionEntry entries[] = {
    { "preset", 'p', 0, G_OPTION_ARG_STRING, &batch->preset, N_ ("One of the filter's presets"),
      N_ ("NAME") },
    { "presets", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &batch->preset_files,
      N_ ("Read more presets from a file; may be repeated"), N_ ("FILE") },
    { "set", 's', 0, G_OPTION_ARG_STRING_ARRAY, &batch->settings,
      N_ ("Change one setting; may be repeated"), N_ ("NAME=VALUE") },
    { "format", 'f', 0, G_OPTION_ARG_STRING, &batch->format,
      N_ ("png (the default), jpg, tif, webp, bmp, exr, xcf, svg or same"), N_ ("EXTENSION") },
    { "quality", 0, 0, G_OPTION_ARG_INT, &batch->quality,
      N_ ("Of JPEG and WebP results, from 1 to 100; 90 by default"), "N" },
    { "recursive", 'r', 0, G_OPTION_ARG_NONE, &options->is_recursive,
      N_ ("Take subfolders too, and keep their tree"), NULL },
    { "jobs", 'j', 0, G_OPTION_ARG_INT, &options->order.jobs,
      N_ ("Work on this many files at once"), "N" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output, N_ ("Where the results go"),
      N_ ("FOLDER") },
    { "overwrite", 0, 0, G_OPTION_ARG_NONE, &batch->overwrite, N_ ("Overwrite earlier results"),
      NULL },
    { "null", '0', 0, G_OPTION_ARG_NONE, &options->has_nulls,
      N_ ("Names on standard input end with a NUL, not a newline"), NULL },
    { "quiet", 'q', 0, G_OPTION_ARG_NONE, &options->order.is_quiet, N_ ("Show no progress"), NULL },
    { "list", 'l', 0, G_OPTION_ARG_NONE, &options->order.lists,
      N_ ("List the filters, or one filter, with presets and settings"), NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, &options->shows_version, N_ ("Show the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->names, NULL,
      N_ ("FILTER [FILE-OR-FOLDER…]") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);

  g_option_context_set_summary (context,
                                _ ("Run one of Inkfacet's filters on many files. With no file, or "
                                   "with -, names are read from standard input."));
  g_option_context_set_description (context, _ ("Exit status: 0 if all is done, 1 if some files "
                                                "failed, 2 for a wrong call, 3 if GIMP failed."));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, argv, error))
    return FALSE;
  if (options->order.jobs < 1 || options->order.jobs > MAX_JOBS)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("--jobs has to be from 1 to %d."), MAX_JOBS);
      return FALSE;
    }
  if (options->order.lists || options->shows_version || (options->names && options->output))
    return TRUE;
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                       _ ("A filter and --output are needed. See --help."));
  return FALSE;
}

static void
add_names_from_input (GStrvBuilder *files, gboolean has_nulls)
{
  g_autoptr (GIOChannel) input = g_io_channel_unix_new (0);
  char *line;
  gsize end;

  g_io_channel_set_encoding (input, NULL, NULL);
  if (has_nulls)
    g_io_channel_set_line_term (input, "", 1);
  for (; g_io_channel_read_line (input, &line, NULL, &end, NULL) == G_IO_STATUS_NORMAL;
       g_free (line))
    if (end > 0)
      {
        line[end] = '\0';
        g_strv_builder_add (files, g_str_has_prefix (line, "\xef\xbb\xbf") ? line + 3 : line);
      }
}

static GStrv
gather_names (const Options *options)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (!options->names[1])
    add_names_from_input (builder, options->has_nulls);
  for (int i = 1; options->names[i]; i++)
    if (g_str_equal (options->names[i], "-"))
      add_names_from_input (builder, options->has_nulls);
    else
      g_strv_builder_add (builder, options->names[i]);
  return g_strv_builder_end (builder);
}

static InkExitStatus
run (Options *options)
{
  InkBatch *batch = &options->order.batch;

  batch->filter = g_filename_display_name (options->names ? options->names[0] : "");
  ink_batch_settle_format (batch);
  for (char **path = batch->preset_files; path && *path; path++)
    {
      g_autofree char *given = *path;

      *path = g_canonicalize_filename (given, NULL);
    }

  g_auto (GStrv) files = options->order.lists || !options->names ? NULL : gather_names (options);
  g_auto (InkPlan) plan =
      files ? ink_plan_new (files, options->is_recursive, options->output, batch->format)
            : ink_plan_empty ();
  return ink_worker_pool_run (&options->order, &plan);
}

/* In an archive, they have moved with the command. */
static void
bind_texts (void)
{
#ifdef G_OS_WIN32
  g_autofree char *home = g_win32_get_package_installation_directory_of_module (NULL);
#else
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL),
                  *home = program ? g_path_get_dirname (program) : NULL;
#endif
  g_autofree char *beside = home ? g_build_filename (home, "locale", NULL) : NULL;

  if (!ink_bind_texts (INKFACET_LOCALEDIR) && beside)
    ink_bind_texts (beside);
}

int
main (int argc, char **argv)
{
#ifdef G_OS_WIN32
  g_auto (GStrv) arguments = g_win32_get_command_line ();
#else
  g_auto (GStrv) arguments = g_strdupv (argv);
#endif
  g_autoptr (GError) error = NULL;
  static Options options = { .order = { .batch.quality = INK_DEFAULT_QUALITY, .jobs = 1 } };
  InkExitStatus status = INK_WRONG_CALL;

  setlocale (LC_ALL, "");
  bind_texts ();
  textdomain (GETTEXT_PACKAGE);
  if (parse_options (&options, &arguments, &error))
    {
      if (options.shows_version)
        g_print ("inkfacet-batch " INKFACET_VERSION "\n");
      status = options.shows_version ? INK_ALL_DONE : run (&options);
    }
  if (error)
    g_printerr ("inkfacet-batch: %s\n", error->message);
  return (int)status;
}
