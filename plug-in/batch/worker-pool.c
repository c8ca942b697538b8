#include "worker-pool.h"

#include "gimp-process.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#ifdef G_OS_UNIX
#include <glib-unix.h>
#endif

#define LISTENING_MILLISECONDS 40

typedef struct WorkerPool WorkerPool;

/* It has every `jobs`-th task. */
typedef struct
{
  WorkerPool *pool;
  guint next;
  gboolean is_in_task, has_begun, has_ended;
  GSubprocess *gimp;
  /* GIMP's process, which leads a group with its plug-ins. */
  int leader;
  char *job_path, *reports_path;
  GInputStream *reports;
  /* The start of a report whose end is not yet written. */
  GString *unheard;
  guint listener;
} Worker;

struct WorkerPool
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
complain (WorkerPool *pool, InkExitStatus status, const char *message)
{
  if (g_hash_table_add (pool->said, g_strdup (message)))
    g_printerr ("inkfacet-batch: %s\n", message);
  pool->status = MAX (pool->status, status);
}

static const InkTask *
task_at (const WorkerPool *pool, guint index)
{
  return &g_array_index (pool->plan->tasks, InkTask, index);
}

static gboolean
open_reports (Worker *worker, GError **error)
{
  int descriptor = g_file_open_tmp ("inkfacet-reports-XXXXXX", &worker->reports_path, error);

  if (descriptor < 0 || !g_close (descriptor, error))
    return FALSE;

  g_autoptr (GFile) file = g_file_new_for_path (worker->reports_path);
  worker->reports = G_INPUT_STREAM (g_file_read (file, NULL, error));
  return worker->reports != NULL;
}

static gboolean
write_job (Worker *worker, GError **error)
{
  const WorkerPool *pool = worker->pool;
  const InkBatch *batch = &pool->order->batch;
  GVariantBuilder tasks;

  g_variant_builder_init (&tasks, G_VARIANT_TYPE ("a(ayayayayb)"));
  for (guint i = worker->next; i < pool->plan->tasks->len; i += pool->jobs)
    {
      const InkTask *task = task_at (pool, i);

      g_variant_builder_add (&tasks, INK_TASK_FORMAT, task->input, task->output, task->pages,
                             task->partial, task->hits_input);
    }

  g_autoptr (GVariant) job = g_variant_ref_sink (g_variant_new (
      INK_JOB_FORMAT, pool->order->lists, batch->filter, batch->preset ? batch->preset : "",
      batch->settings ? batch->settings : (char *[]){ NULL }, batch->format, batch->quality,
      batch->overwrite, batch->preset_files ? batch->preset_files : (char *[]){ NULL },
      g_variant_builder_end (&tasks), worker->reports_path));
  int file = g_file_open_tmp ("inkfacet-job-XXXXXX", &worker->job_path, error);
  return file >= 0 && g_close (file, error)
         && g_file_set_contents_full (worker->job_path, g_variant_get_data (job),
                                      (gssize)g_variant_get_size (job), G_FILE_SET_CONTENTS_NONE,
                                      0600, error);
}

static void
remove_file (char **path)
{
  if (*path && g_unlink (*path) == 0)
    g_clear_pointer (path, g_free);
}

/* As early as can be, so that a killed command leaves nothing. Windows keeps an open file. */
static void
remove_files (Worker *worker)
{
  remove_file (&worker->job_path);
  remove_file (&worker->reports_path);
}

static void
hear (Worker *worker, InkReport kind, const char *message)
{
  WorkerPool *pool = worker->pool;
  gboolean tells = !pool->order->is_quiet;

  remove_files (worker);
  switch (kind)
    {
    case INK_REPORT_LISTING:
      g_print ("%s\n", message);
      return;
    case INK_REPORT_NOTE:
      if (tells)
        g_print ("%s\n", message);
      return;
    case INK_REPORT_WARNING:
    case INK_REPORT_REFUSAL:
      complain (pool, kind == INK_REPORT_REFUSAL ? INK_WRONG_CALL : INK_ALL_DONE, message);
      return;
    case INK_REPORT_END:
      worker->has_ended = TRUE;
      return;
    case INK_REPORT_BEGIN:
      worker->is_in_task = worker->has_begun = TRUE;
      if (tells)
        g_print ("[%u/%u] %s\n", ++pool->begun, pool->plan->tasks->len, message);
      return;
    case INK_REPORT_SKIPPED:
      pool->skipped++;
      if (tells)
        g_print (_ ("%s: skipped, its result exists\n"), message);
      break;
    case INK_REPORT_PASS:
      if (tells)
        g_print (_ ("%s: a render pass, which is read with its picture\n"), message);
      break;
    case INK_REPORT_FAILURE:
      complain (pool, INK_SOME_FAILED, message);
      break;
    default:
      break;
    }
  worker->is_in_task = FALSE;
  worker->next += pool->jobs;
}

static gboolean
hear_new_reports (gpointer data)
{
  Worker *worker = data;
  char bytes[4096], *end;

  /* Wine's C library reads nothing more from a file whose end it has met, until a seek. */
  g_seekable_seek (G_SEEKABLE (worker->reports), 0, G_SEEK_CUR, NULL, NULL);
  for (gssize count;
       (count = g_input_stream_read (worker->reports, bytes, sizeof bytes, NULL, NULL)) > 0;)
    g_string_append_len (worker->unheard, bytes, count);
  while ((end = memchr (worker->unheard->str, '\0', worker->unheard->len)))
    {
      if (end > worker->unheard->str)
        hear (worker, *worker->unheard->str, worker->unheard->str + 1);
      g_string_erase (worker->unheard, 0, end + 1 - worker->unheard->str);
    }
  return G_SOURCE_CONTINUE;
}

static void
clear_up (Worker *worker)
{
  g_clear_handle_id (&worker->listener, g_source_remove);
  g_clear_object (&worker->reports);
  g_clear_object (&worker->gimp);
  g_string_truncate (worker->unheard, 0);
  remove_files (worker);
}

static void
on_exit_of_gimp (GObject *gimp, GAsyncResult *result, gpointer data)
{
  Worker *worker = data;
  WorkerPool *pool = worker->pool;
  g_autoptr (GBytes) chatter = NULL;

  g_subprocess_communicate_finish (worker->gimp, result, &chatter, NULL, NULL);
  hear_new_reports (worker);
  clear_up (worker);
  pool->running--;
  if (worker->is_in_task && worker->next < pool->plan->tasks->len)
    {
      g_autofree char *name = g_filename_display_name (task_at (pool, worker->next)->input),
                      *message =
                          g_strdup_printf (_ ("“%s”: %s"), name,
                                           _ ("GIMP crashed on it, perhaps for lack of memory."));

      g_unlink (task_at (pool, worker->next)->partial);
      if (!stop_signal)
        hear (worker, INK_REPORT_FAILURE, message);
    }
  if (worker->has_ended || stop_signal)
    return;
  if (!worker->has_begun)
    {
      g_autofree char *said = chatter && g_bytes_get_size (chatter)
                                  ? g_utf8_make_valid (g_bytes_get_data (chatter, NULL),
                                                       (gssize)g_bytes_get_size (chatter))
                                  : g_strdup ("");

      g_printerr ("%s", said);
      complain (
          pool, INK_GIMP_FAILED,
          _ ("GIMP stopped before the batch began. Is it GIMP 3, and is the plug-in installed?"));
    }
  else if (worker->next < pool->plan->tasks->len)
    start (worker);
}

static void
start (Worker *worker)
{
  g_autoptr (GError) error = NULL;

  worker->has_begun = FALSE;
  worker->gimp = open_reports (worker, &error) && write_job (worker, &error)
                     ? ink_gimp_start (worker->job_path, &error)
                     : NULL;
  if (!worker->gimp)
    {
      clear_up (worker);
      complain (worker->pool, INK_GIMP_FAILED, error->message);
      return;
    }

  const char *identifier = g_subprocess_get_identifier (worker->gimp);
  worker->leader = identifier ? (int)g_ascii_strtoll (identifier, NULL, 10) : 0;
  worker->pool->running++;
  worker->listener = g_timeout_add (LISTENING_MILLISECONDS, hear_new_reports, worker);
  g_subprocess_communicate_async (worker->gimp, NULL, NULL, on_exit_of_gimp, worker);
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
ink_worker_pool_run (const InkOrder *order, const InkPlan *plan)
{
  guint jobs = MAX (MIN ((guint)order->jobs, plan->tasks->len), 1);
  g_autofree Worker *workers = g_new0 (Worker, jobs);
  g_autoptr (GHashTable) said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  WorkerPool pool = { .order = order, .plan = plan, .jobs = jobs, .said = said };

#ifdef G_OS_UNIX
  catch_signal (SIGTERM);
  catch_signal (SIGINT);
  catch_signal (SIGHUP);
#endif
  for (guint i = 0; i < jobs; i++)
    {
      workers[i] = (Worker){ .pool = &pool, .next = i, .unheard = g_string_new (NULL) };
      if (plan->tasks->len || !plan->own_results)
        start (&workers[i]);
    }
  while (pool.running)
    {
      g_main_context_iteration (NULL, TRUE);
      for (guint i = 0; stop_signal && i < jobs; i++)
        stop (&workers[i]);
    }
  for (guint i = 0; i < jobs; i++)
    g_string_free (workers[i].unheard, TRUE);
  if (stop_signal)
    {
      signal (stop_signal, SIG_DFL);
      raise (stop_signal);
    }

  g_autofree char *skips = ink_plan_describe_skips (plan, pool.skipped);
  if (skips && pool.status != INK_WRONG_CALL)
    complain (&pool, INK_ALL_DONE, skips);
  return pool.status;
}
