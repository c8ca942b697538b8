/* Every filter on several threads against one. The thread sanitizer cannot see GLib's locks, so
 * this uses plain threads and no GEGL. */
#include "bare.h"
#include "kernels.h"
#include "operations.h"

#include <pthread.h>

#define THREADS 4
#define WIDTH 300
#define HEIGHT 270

typedef struct
{
  InkWorkerFunc func;
  gpointer data;
  int number;
  pthread_t thread;
} Worker;

static void *
work (void *data)
{
  const Worker *worker = data;

  worker->func (worker->number, THREADS, worker->data);
  return NULL;
}

static void
distribute (int max_workers, InkWorkerFunc func, gpointer data)
{
  Worker workers[THREADS];

  for (int i = 0; i < THREADS; i++)
    {
      workers[i] = (Worker){ .func = func, .data = data, .number = i };
      g_assert_cmpint (pthread_create (&workers[i].thread, NULL, work, &workers[i]), ==, 0);
    }
  for (int i = 0; i < THREADS; i++)
    pthread_join (workers[i].thread, NULL);
}

static guint8 blobs[HEIGHT][WIDTH][4];

static void
compare (const InkEntry *entry, const InkProperty *changed, int value)
{
  static float alone[HEIGHT][WIDTH][4], together[HEIGHT][WIDTH][4];
  g_autofree gpointer params = ink_entry_new_params (entry);
  BarePicture picture = { blobs[0][0], WIDTH, HEIGHT, 4 };

  for (const InkProperty *property = entry->properties; property->name; property++)
    if (property->kind == INK_COLOR)
      G_STRUCT_MEMBER (float, params, property->offset + 3 * sizeof (float)) = 1;

  if (changed)
    G_STRUCT_MEMBER (int, params, changed->offset) = value;
  /* Only a procedure has a selection to give. */
  gboolean is_taken = !changed || !changed->choices
                      || !g_str_equal (changed->choices->values[value].nick, "selection");

  g_assert_cmpint (run_bare (entry, params, picture, NULL, alone[0][0]), ==, is_taken);
  if (!is_taken)
    return;
  g_assert_true (run_bare (entry, params, picture, distribute, together[0][0]));
  g_assert_cmpmem (alone, sizeof alone, together, sizeof together);
}

static void
test_threads (gconstpointer data)
{
  const InkEntry *entry = data;

  compare (entry, NULL, 0);
  for (const InkProperty *property = entry->properties; property->name; property++)
    for (int value = 1; entry->filter->list_analyses && !property->is_paint
                        && !property->is_for_procedure && property->offset != INK_NOWHERE
                        && property->choices && property->choices->values[value].nick;
         value++)
      compare (entry, property, value);
  for (const InkProperty *property = entry->properties; property->name; property++)
    if (g_str_equal (property->name, "colors"))
      compare (entry, property, 6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  /* Chosen under one of those locks. */
  ink_kernels ();
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      for (int c = 0; c < 4; c++)
        blobs[y][x][c] =
            (guint8)CLAMP ((c < 3 ? 128 : 700) + 800 * sin (x / 17.0 + c) * cos (y / 23.0), c < 3,
                           c < 3 ? 254 : 255);
  for (const InkEntry *entry = ink_operations (); entry->name; entry++)
    {
      g_autofree char *path = g_strconcat ("/threads/", entry->name, NULL);

      g_test_add_data_func (path, entry, test_threads);
    }
  return g_test_run ();
}
