/* Runs a fuzz target without libFuzzer: on the files in a folder, and on seeded noise. */
#include "input.h"

#define ROUNDS 200

static void
test_file (gconstpointer path)
{
  g_autofree char *data = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &data, &size, NULL));
  LLVMFuzzerTestOneInput ((const guint8 *)data, size);
}

static void
test_noise (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int size = 0; size < ROUNDS; size++)
    {
      g_autofree guint8 *data = g_malloc (size);

      for (int i = 0; i < size; i++)
        data[i] = g_rand_int (random);
      LLVMFuzzerTestOneInput (data, size);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autoptr (GDir) inputs = g_dir_open (argv[1], 0, NULL);
  for (const char *name; inputs && (name = g_dir_read_name (inputs));)
    {
      g_autofree char *test = g_strconcat ("/input/", name, NULL);

      g_test_add_data_func_full (test, g_build_filename (argv[1], name, NULL), test_file, g_free);
    }
  g_test_add_func ("/noise", test_noise);
  return g_test_run ();
}
