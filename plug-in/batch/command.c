/* inkfacet-batch: runs the batch procedure in one headless GIMP. */
#include "protocol.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <string.h>

enum
{
  ALL_DONE,
  SOME_FAILED,
  WRONG_CALL,
  GIMP_FAILED
};

typedef struct
{
  char *preset, **settings, *format, *output, **names;
  gboolean overwrite, lists, is_quiet, has_nulls, shows_version;
} Options;

static gboolean
parse_options (Options *options, char ***argv, GError **error)
{
  const GOptionEntry entries[] = {
    { "preset", 'p', 0, G_OPTION_ARG_STRING, &options->preset, N_ ("One of the filter's presets"),
      N_ ("NAME") },
    { "set", 's', 0, G_OPTION_ARG_STRING_ARRAY, &options->settings,
      N_ ("Change one setting; may be repeated"), N_ ("NAME=VALUE") },
    { "format", 'f', 0, G_OPTION_ARG_STRING, &options->format,
      N_ ("png (the default), jpg, tif, webp, bmp, exr, xcf or svg"), N_ ("EXTENSION") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output, N_ ("Where the results go"),
      N_ ("FOLDER") },
    { "overwrite", 0, 0, G_OPTION_ARG_NONE, &options->overwrite, N_ ("Overwrite earlier results"),
      NULL },
    { "null", '0', 0, G_OPTION_ARG_NONE, &options->has_nulls,
      N_ ("Names on standard input end with a NUL, not a newline"), NULL },
    { "quiet", 'q', 0, G_OPTION_ARG_NONE, &options->is_quiet, N_ ("Show no progress"), NULL },
    { "list", 'l', 0, G_OPTION_ARG_NONE, &options->lists,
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
  if (options->lists || options->shows_version || (options->names && options->output))
    return TRUE;
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                       _ ("A filter and --output are needed. See --help."));
  return FALSE;
}

/* GIMP's plug-ins need not share our working folder. */
static void
add_name (GStrvBuilder *files, const char *name)
{
  g_autofree char *whole = g_canonicalize_filename (name, NULL);

  g_strv_builder_add (files, whole);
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
        add_name (files, line);
      }
}

static GVariant *
make_job (const Options *options)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *output = g_canonicalize_filename (options->output ? options->output : ".", NULL);
  g_autofree char *filter = g_filename_display_name (options->names ? options->names[0] : "");
  g_autofree char *format = g_ascii_strdown (options->format ? options->format : "png", -1);

  gboolean takes_files = !options->lists && options->names;

  if (takes_files && !options->names[1])
    add_names_from_input (builder, options->has_nulls);
  for (int i = 1; takes_files && options->names[i]; i++)
    if (g_str_equal (options->names[i], "-"))
      add_names_from_input (builder, options->has_nulls);
    else
      add_name (builder, options->names[i]);

  g_auto (GStrv) files = g_strv_builder_end (builder);
  return g_variant_ref_sink (
      g_variant_new (INK_JOB_FORMAT, options->lists, filter, options->preset ? options->preset : "",
                     options->settings ? options->settings : (char *[]){ NULL }, files, output,
                     format, options->overwrite));
}

static GSubprocess *
start_gimp (const char *job_path, GError **error)
{
  g_autofree char *versioned = g_find_program_in_path ("gimp-console-3");
  const char *gimp = g_getenv ("INKFACET_GIMP_CONSOLE");
  g_autofree char *line =
      g_strconcat (gimp        ? gimp
                   : versioned ? "gimp-console-3"
                               : "gimp-console",
                   " -i -d --batch-interpreter=plug-in-script-fu-eval -b '(plug-in-inkfacet-batch "
                   "#:run-mode RUN-NONINTERACTIVE)' --quit",
                   NULL);
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_auto (GStrv) arguments = NULL;

  g_subprocess_launcher_setenv (launcher, INK_JOB_VARIABLE, job_path, TRUE);
  return g_shell_parse_argv (line, NULL, &arguments, error)
             ? g_subprocess_launcher_spawnv (launcher, (const char *const *)arguments, error)
             : NULL;
}

/* GIMP's own chatter is shown only if the plug-in never gets to its end. */
static int
relay (GSubprocess *gimp, gboolean is_quiet)
{
  g_autoptr (GDataInputStream) lines =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (gimp));
  g_autoptr (GString) chatter = g_string_new (NULL);
  int status = ALL_DONE, has_ended = FALSE;

  for (char *line; (line = g_data_input_stream_read_line (lines, NULL, NULL, NULL)); g_free (line))
    {
      const char *report =
          g_str_has_prefix (line, INK_REPORT_MARK) ? line + strlen (INK_REPORT_MARK) : "";
      g_autofree char *message =
          *report ? g_strcompress (report + 1) : g_utf8_make_valid (line, -1);

      if (*report)
        g_string_truncate (chatter, 0);
      else if (*message)
        g_string_append_printf (chatter, "%s\n", message);
      if (*report == INK_REPORT_LISTING || (*report == INK_REPORT_PROGRESS && !is_quiet))
        g_print ("%s\n", message);
      if (*report == INK_REPORT_FAILURE || *report == INK_REPORT_REFUSAL)
        {
          g_printerr ("inkfacet-batch: %s\n", message);
          status = *report == INK_REPORT_FAILURE ? SOME_FAILED : WRONG_CALL;
        }
      has_ended |= *report == INK_REPORT_END;
    }
  g_subprocess_wait (gimp, NULL, NULL);
  if (!has_ended)
    g_printerr (
        "%sinkfacet-batch: %s\n", chatter->str,
        _ ("GIMP stopped before the batch was done. Is it GIMP 3, and is the plug-in installed?"));
  return has_ended ? status : GIMP_FAILED;
}

static int
run (const Options *options, GError **error)
{
  g_autoptr (GVariant) job = make_job (options);
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("inkfacet-job-XXXXXX", &stream, error);
  g_autoptr (GSubprocess) gimp = NULL;

  if (!file)
    return GIMP_FAILED;
  if (g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)),
                                 g_variant_get_data (job), g_variant_get_size (job), NULL, NULL,
                                 error)
      && g_io_stream_close (G_IO_STREAM (stream), NULL, error))
    gimp = start_gimp (g_file_peek_path (file), error);

  int status = gimp ? relay (gimp, options->is_quiet) : GIMP_FAILED;
  g_file_delete (file, NULL, NULL);
  return status;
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
  static Options options;
  int status = WRONG_CALL;

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, INKFACET_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  if (parse_options (&options, &arguments, &error))
    {
      if (options.shows_version)
        g_print ("inkfacet-batch " INKFACET_VERSION "\n");
      status = options.shows_version ? ALL_DONE : run (&options, &error);
    }
  if (error)
    g_printerr ("inkfacet-batch: %s\n", error->message);
  return status;
}
