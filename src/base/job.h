/* One piece of work: its threads, its large allocations, and how it is stopped or fails. */
#pragma once

#include "plane.h"

#include <gio/gio.h>

typedef void (*InkWorkerFunc) (int worker, int workers, gpointer data);

/* A zeroed job runs on the calling thread and cannot be cancelled. */
typedef struct
{
  void (*distribute) (int max_workers, InkWorkerFunc func, gpointer data);
  GCancellable *cancellable;
  /* Called now and then, only on the thread that started the work. */
  void (*heartbeat) (void);
  /* For tests: if this points to n above 0, the n-th large allocation from now fails. */
  int *failing_allocation;
  /* The first failure. The job's owner frees it. */
  GError *error;
  /* If set, networks keep their outputs here by their input, for other jobs on the same picture.
   * Keys are strings, and both they and the values are for g_free(). */
  GHashTable *glances;
} InkJob;

void ink_job_fail (InkJob *job, GIOErrorEnum code, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* TRUE once the job has failed or been cancelled: its results are then void. */
gboolean ink_job_stopped (InkJob *job);

/* Zeroed memory for g_free(); or NULL, and the job has failed. */
gpointer ink_job_alloc (InkJob *job, gsize count, gsize size);
/* The same, but not zeroed. */
gpointer ink_job_alloc_to_fill (InkJob *job, gsize count, gsize size);
#define ink_job_new(job, Type, count) ((Type *)ink_job_alloc (job, count, sizeof (Type)))

/* A growing array that fails its job, where GArray would abort the process. */
#define INK_LIST(Type)                                                                             \
  struct                                                                                           \
  {                                                                                                \
    Type *at;                                                                                      \
    gsize count, room;                                                                             \
  }
#define ink_list_push(job, list, ...)                                                              \
  (((list)->count < (list)->room                                                                   \
    || ink_job_grow (job, &(list)->at, &(list)->room, sizeof *(list)->at))                         \
   && ((list)->at[(list)->count++] = (__VA_ARGS__), TRUE))
gboolean ink_job_grow (InkJob *job, gpointer array_address, gsize *room, gsize size);

/* Fails the job if the work lacks scratch memory. Those below do so by themselves. */
void ink_job_guard (InkJob *job, void (*work) (gpointer data), gpointer data);

/* Calls `func` for each index below `count`, in parallel. FALSE if the job stopped. */
typedef void (*InkTaskFunc) (int index, InkScratch *scratch, gpointer data);
gboolean ink_job_for_each (InkJob *job, int count, InkTaskFunc func, gpointer data);

/* The same for tiles that cover `area`, sized so that a border of `halo` costs little. */
typedef void (*InkTileFunc) (InkRect tile, InkScratch *scratch, gpointer data);
gboolean ink_job_for_tiles (InkJob *job, InkRect area, int halo, InkTileFunc func, gpointer data);
