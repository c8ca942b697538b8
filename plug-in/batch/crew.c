#include "crew.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#ifdef G_OS_UNIX
#include <glib-unix.h>
#endif

typedef struct Crew Crew;

/* It has every `jobs`-th task. */
typedef struct
{
  Crew *crew;
  guint next;
  gboolean is_in_task, has_begun, has_ended;
  GSubprocess *gimp;
  /* GIMP's process, which leads a group with its plug-ins. */
  int leader;
  GDataInputStream *lines;
  char *job_path;
  /* What GIMP itself has said since the last report. */
  GString *chatter;
} Worker;

struct Crew
{
  const InkOrder *order;
  const InkPlan *plan;
  guint jobs, running, begun, skipped;
  /* Each GIMP finds the same fault in the call. */
  GHashTable *said;
  InkExitStatus status;
};

static volatile sig_atomic_t stop_signal;

static void start (Worker *worker);

static void
complain (Crew *crew, InkExitStatus status, const char *message)
{
  if (g_hash_table_add (crew->said, g_strdup (message)))
    g_printerr ("inkfacet-batch: %s\n", message);
  crew->status = MAX (crew->status, status);
}

static const InkTask *
task_at (const Crew *crew, guint index)
{
  return &g_array_index (crew->plan->tasks, InkTask, index);
}

static gboolean
write_job (Worker *worker, GError **error)
{
  const Crew *crew = worker->crew;
  const InkBatch *batch = &crew->order->batch;
  GVariantBuilder tasks;

  g_variant_builder_init (&tasks, G_VARIANT_TYPE ("a(ayayayayb)"));
  for (guint i = worker->next; i < crew->plan->tasks->len; i += crew->jobs)
    {
      const InkTask *task = task_at (crew, i);

      g_variant_builder_add (&tasks, INK_TASK_FORMAT, task->input, task->output, task->pages,
                             task->partial, task->hits_input);
    }

  g_autoptr (GVariant) job = g_variant_ref_sink (g_variant_new (
      INK_JOB_FORMAT, crew->order->lists, batch->filter, batch->preset ? batch->preset : "",
      batch->settings ? batch->settings : (char *[]){ NULL }, batch->format, batch->quality,
      batch->overwrite, batch->preset_files ? batch->preset_files : (char *[]){ NULL },
      g_variant_builder_end (&tasks)));
  int file = g_file_open_tmp ("inkfacet-job-XXXXXX", &worker->job_path, error);
  return file >= 0 && g_close (file, error)
         && g_file_set_contents_full (worker->job_path, g_variant_get_data (job),
                                      (gssize)g_variant_get_size (job), G_FILE_SET_CONTENTS_NONE,
                                      0600, error);
}

static void
remove_job (Worker *worker)
{
  if (worker->job_path)
    g_unlink (worker->job_path);
  g_clear_pointer (&worker->job_path, g_free);
}

static void
hear (Worker *worker, InkReport kind, const char *message)
{
  Crew *crew = worker->crew;
  gboolean tells = !crew->order->is_quiet;

  remove_job (worker);
  g_string_truncate (worker->chatter, 0);
  switch (kind)
    {
    case INK_REPORT_LISTING:
      g_print ("%s\n", message);
      return;
    case INK_REPORT_WARNING:
    case INK_REPORT_REFUSAL:
      complain (crew, kind == INK_REPORT_REFUSAL ? INK_WRONG_CALL : INK_ALL_DONE, message);
      return;
    case INK_REPORT_END:
      worker->has_ended = TRUE;
      return;
    case INK_REPORT_BEGIN:
      worker->is_in_task = worker->has_begun = TRUE;
      if (tells)
        g_print ("[%u/%u] %s\n", ++crew->begun, crew->plan->tasks->len, message);
      return;
    case INK_REPORT_SKIPPED:
      crew->skipped++;
      if (tells)
        g_print (_ ("%s: skipped, its result exists\n"), message);
      break;
    case INK_REPORT_PASS:
      if (tells)
        g_print (_ ("%s: a render pass, which is read with its picture\n"), message);
      break;
    case INK_REPORT_FAILURE:
      complain (crew, INK_SOME_FAILED, message);
      break;
    default:
      break;
    }
  worker->is_in_task = FALSE;
  worker->next += crew->jobs;
}

static void
finish (Worker *worker)
{
  Crew *crew = worker->crew;

  g_subprocess_wait (worker->gimp, NULL, NULL);
  g_clear_object (&worker->lines);
  g_clear_object (&worker->gimp);
  remove_job (worker);
  crew->running--;
  if (worker->is_in_task && worker->next < crew->plan->tasks->len)
    {
      g_autofree char *name = g_filename_display_name (task_at (crew, worker->next)->input),
                      *message =
                          g_strdup_printf (_ ("“%s”: %s"), name,
                                           _ ("GIMP crashed on it, perhaps for lack of memory."));

      g_unlink (task_at (crew, worker->next)->partial);
      if (!stop_signal)
        hear (worker, INK_REPORT_FAILURE, message);
    }
  if (worker->has_ended || stop_signal)
    return;
  if (!worker->has_begun)
    {
      g_printerr ("%s", worker->chatter->str);
      complain (
          crew, INK_GIMP_FAILED,
          _ ("GIMP stopped before the batch began. Is it GIMP 3, and is the plug-in installed?"));
    }
  else if (worker->next < crew->plan->tasks->len)
    start (worker);
}

static void
on_line (GObject *lines, GAsyncResult *result, gpointer data)
{
  Worker *worker = data;
  g_autofree char *line = g_data_input_stream_read_line_finish (worker->lines, result, NULL, NULL);

  if (!line)
    {
      finish (worker);
      return;
    }

  const char *report =
      g_str_has_prefix (line, INK_REPORT_MARK) ? line + strlen (INK_REPORT_MARK) : "";
  g_autofree char *message = *report ? g_strcompress (report + 1) : g_utf8_make_valid (line, -1);
  if (*report)
    hear (worker, *report, message);
  else if (*message)
    g_string_append_printf (worker->chatter, "%s\n", message);
  g_data_input_stream_read_line_async (worker->lines, G_PRIORITY_DEFAULT, NULL, on_line, worker);
}

#ifdef G_OS_UNIX
static void
lead_a_group (gpointer unused)
{
  setpgid (0, 0);
}
#endif

static GSubprocess *
start_gimp (const char *job_path, GError **error)
{
  g_autofree char *versioned = g_find_program_in_path ("gimp-console-3");
  const char *gimp = g_getenv ("INKFACET_GIMP_CONSOLE");
  g_autofree char *line =
      g_strconcat (gimp        ? gimp
                   : versioned ? "gimp-console-3"
                               : "gimp-console",
                   " -i -d --stack-trace-mode=never --batch-interpreter=plug-in-script-fu-eval"
                   " -b '(plug-in-inkfacet-batch #:run-mode RUN-NONINTERACTIVE)' --quit",
                   NULL);
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_auto (GStrv) arguments = NULL;

  g_subprocess_launcher_setenv (launcher, INK_JOB_VARIABLE, job_path, TRUE);
#ifdef G_OS_UNIX
  g_subprocess_launcher_set_child_setup (launcher, lead_a_group, NULL, NULL);
#endif
  return g_shell_parse_argv (line, NULL, &arguments, error)
             ? g_subprocess_launcher_spawnv (launcher, (const char *const *)arguments, error)
             : NULL;
}

static void
start (Worker *worker)
{
  g_autoptr (GError) error = NULL;

  worker->has_begun = FALSE;
  worker->gimp = write_job (worker, &error) ? start_gimp (worker->job_path, &error) : NULL;
  if (!worker->gimp)
    {
      remove_job (worker);
      complain (worker->crew, INK_GIMP_FAILED, error->message);
      return;
    }

  const char *identifier = g_subprocess_get_identifier (worker->gimp);
  worker->leader = identifier ? (int)g_ascii_strtoll (identifier, NULL, 10) : 0;
  worker->crew->running++;
  worker->lines = g_data_input_stream_new (g_subprocess_get_stdout_pipe (worker->gimp));
  g_data_input_stream_read_line_async (worker->lines, G_PRIORITY_DEFAULT, NULL, on_line, worker);
}

#ifdef G_OS_UNIX
static gboolean
on_signal (gpointer number)
{
  stop_signal = GPOINTER_TO_INT (number);
  return G_SOURCE_CONTINUE;
}

/* Under nohup, a hangup stays ignored. */
static void
catch_signal (int number)
{
  if (signal (number, SIG_IGN) != SIG_IGN)
    g_unix_signal_add (number, on_signal, GINT_TO_POINTER (number));
}
#endif

static void
stop (const Worker *worker)
{
#ifdef G_OS_UNIX
  if (worker->gimp && worker->leader > 1)
    kill (-worker->leader, SIGKILL);
#endif
}

InkExitStatus
ink_crew_run (const InkOrder *order, const InkPlan *plan)
{
  guint jobs = MAX (MIN ((guint)order->jobs, plan->tasks->len), 1);
  g_autofree Worker *workers = g_new0 (Worker, jobs);
  g_autoptr (GHashTable) said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Crew crew = { .order = order, .plan = plan, .jobs = jobs, .said = said };

#ifdef G_OS_UNIX
  catch_signal (SIGTERM);
  catch_signal (SIGINT);
  catch_signal (SIGHUP);
#endif
  for (guint i = 0; i < jobs; i++)
    {
      workers[i] = (Worker){ .crew = &crew, .next = i, .chatter = g_string_new (NULL) };
      if (plan->tasks->len || !plan->own_results)
        start (&workers[i]);
    }
  while (crew.running)
    {
      g_main_context_iteration (NULL, TRUE);
      for (guint i = 0; stop_signal && i < jobs; i++)
        stop (&workers[i]);
    }
  for (guint i = 0; i < jobs; i++)
    g_string_free (workers[i].chatter, TRUE);
  if (stop_signal)
    {
      signal (stop_signal, SIG_DFL);
      raise (stop_signal);
    }

  g_autofree char *skips = ink_plan_describe_skips (plan, crew.skipped);
  if (skips && crew.status != INK_WRONG_CALL)
    complain (&crew, INK_ALL_DONE, skips);
  return crew.status;
}
