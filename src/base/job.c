#include "job.h"

#include <glib/gi18n-lib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

void
ink_job_fail (InkJob *job, GIOErrorEnum code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  GError *error = g_error_new_valist (G_IO_ERROR, code, format, arguments);
  va_end (arguments);
  if (!g_atomic_pointer_compare_and_exchange (&job->error, NULL, error))
    g_error_free (error);
}

gboolean
ink_job_stopped (InkJob *job)
{
  return g_atomic_pointer_get (&job->error) || g_cancellable_is_cancelled (job->cancellable);
}

static gboolean
is_denied (InkJob *job)
{
  return job->failing_allocation && g_atomic_int_get (job->failing_allocation) > 0
         && g_atomic_int_dec_and_test (job->failing_allocation);
}

static gpointer
checked (InkJob *job, gpointer memory, gsize count, gsize size)
{
  if (!memory)
    {
      g_autofree char *amount = g_format_size ((guint64)count * size);

      ink_job_fail (job, G_IO_ERROR_NO_SPACE, _ ("There is not enough memory: %s more is needed."),
                    amount);
    }
  return memory;
}

void
ink_job_guard (InkJob *job, void (*work) (gpointer data), gpointer data)
{
  gsize lacking = ink_scratch_guard (work, data);

  if (lacking)
    checked (job, NULL, lacking, 1);
}

/* With small pages, the first touch and the rows' distance cost Canny a tenth of its time. */
static void
prefer_large_pages (gpointer memory, gsize size)
{
#ifdef MADV_HUGEPAGE
  const gsize page = 2 << 20, before = -(guintptr)memory % page;

  if (memory && size >= before + page)
    madvise ((char *)memory + before, (size - before) / page * page, MADV_HUGEPAGE);
#endif
}

static gpointer
allocate (InkJob *job, gpointer (*try_malloc_n) (gsize, gsize), gsize count, gsize size)
{
  gpointer memory = is_denied (job) ? NULL : try_malloc_n (MAX (count, 1), size);

  prefer_large_pages (memory, count * size);
  return checked (job, memory, count, size);
}

gpointer
ink_job_alloc (InkJob *job, gsize count, gsize size)
{
  return allocate (job, g_try_malloc0_n, count, size);
}

gpointer
ink_job_alloc_to_fill (InkJob *job, gsize count, gsize size)
{
  return allocate (job, g_try_malloc_n, count, size);
}

gboolean
ink_job_grow (InkJob *job, gpointer array_address, gsize *room, gsize size)
{
  gsize wanted = MAX (*room * 2, 64);
  gpointer array;

  memcpy ((void *)&array, array_address, sizeof array);
  array =
      checked (job, is_denied (job) ? NULL : g_try_realloc_n (array, wanted, size), wanted, size);
  if (!array)
    return FALSE;
  memcpy (array_address, (void *)&array, sizeof array);
  *room = wanted;
  return TRUE;
}

typedef struct
{
  InkJob *job;
  GThread *starter;
  int next, count;
  InkTaskFunc func;
  gpointer data;
} Tasks;

typedef struct
{
  Tasks *tasks;
  InkScratch *scratch;
} Worker;

static void
work_off (gpointer data)
{
  Tasks *tasks = ((Worker *)data)->tasks;
  InkScratch *scratch = ((Worker *)data)->scratch;

  while (!ink_job_stopped (tasks->job))
    {
      int index = g_atomic_int_add (&tasks->next, 1);

      if (index >= tasks->count)
        break;
      ink_scratch_reset (scratch);
      tasks->func (index, scratch, tasks->data);
      if (tasks->job->heartbeat && g_thread_self () == tasks->starter)
        tasks->job->heartbeat ();
    }
}

static void
take_tasks (int worker, int workers, gpointer tasks)
{
  g_autoptr (InkScratch) scratch = ink_scratch_new ();

  ink_job_guard (((Tasks *)tasks)->job, work_off, &(Worker){ tasks, scratch });
}

gboolean
ink_job_for_each (InkJob *job, int count, InkTaskFunc func, gpointer data)
{
  Tasks tasks = { job, g_thread_self (), 0, count, func, data };

  if (job->distribute && count > 1)
    job->distribute (count, take_tasks, &tasks);
  else
    take_tasks (0, 1, &tasks);
  return !ink_job_stopped (job);
}

typedef struct
{
  InkRect area, first;
  int columns;
  InkTileFunc func;
  gpointer data;
} Grid;

static void
run_tile (int index, InkScratch *scratch, gpointer data)
{
  const Grid *grid = data;
  InkRect tile = grid->first;

  tile.x += index % grid->columns * tile.width;
  tile.y += index / grid->columns * tile.height;
  grid->func (ink_rect_intersect (tile, grid->area), scratch, grid->data);
}

gboolean
ink_job_for_tiles (InkJob *job, InkRect area, int halo, InkTileFunc func, gpointer data)
{
  if (ink_rect_is_empty (area))
    return !ink_job_stopped (job);

  /* Multiples of GEGL's tiles, on GEGL's grid: two threads never write to one of those. */
  int height = halo <= 32 ? 128 : halo <= 96 ? 256 : 512;
  int width = halo <= 4 ? height : MAX (height, 256);
  InkRect first = { (int)ink_floor_div (area.x, width) * width,
                    (int)ink_floor_div (area.y, height) * height, width, height };
  int columns = (ink_rect_right (area) - first.x + width - 1) / width;
  int rows = (ink_rect_bottom (area) - first.y + height - 1) / height;
  Grid grid = { area, first, columns, func, data };

  return ink_job_for_each (job, columns * rows, run_tile, &grid);
}
