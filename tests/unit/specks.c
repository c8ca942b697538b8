/* Dropping specks, against pieces that are found by spreading labels until nothing changes. */
#include "lines/specks.h"

enum
{
  WIDTH = 37,
  HEIGHT = 23,
  SIZE = (WIDTH + 2) * (HEIGHT + 2)
};

static void
label_pieces (const InkLineMap *map, int labels[SIZE])
{
  for (int i = 0; i < SIZE; i++)
    labels[i] = map->weight[i] ? i : 0;
  for (gboolean has_spread = TRUE; has_spread;)
    {
      has_spread = FALSE;
      for (int i = 0; i < SIZE; i++)
        for (int k = 0; labels[i] && k < 8; k++)
          if (labels[i + ink_line_map_step (map, k)] > labels[i])
            {
              labels[i] = labels[i + ink_line_map_step (map, k)];
              has_spread = TRUE;
            }
    }
}

static void
test_small_pieces_go_whole (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 500; round++)
    {
      InkJob job = { 0 };
      InkLineMap *map = ink_line_map_new (&job, WIDTH, HEIGHT);
      int labels[SIZE], sizes[SIZE] = { 0 }, fewest = g_rand_int_range (random, 1, 60);
      double density = g_rand_double_range (random, 0.1, 0.6);

      for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
          map->weight[ink_framed_index (map->stride, x, y)] = g_rand_double (random) < density;
      label_pieces (map, labels);
      for (int i = 0; i < SIZE; i++)
        sizes[labels[i]]++;
      ink_line_map_drop_specks (&job, map, fewest);
      for (int i = 0; i < SIZE; i++)
        g_assert_cmpint (map->weight[i], ==, labels[i] && sizes[labels[i]] >= fewest);
      ink_line_map_free (map);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/specks/small-pieces-go-whole", test_small_pieces_go_whole);
  return g_test_run ();
}
