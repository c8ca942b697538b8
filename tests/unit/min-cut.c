/* The cheapest cut of a small grid, against a trial of every one. */
#include "subject/min-cut.h"

enum
{
  WIDTH = 4,
  HEIGHT = 3,
  SIZE = WIDTH * HEIGHT
};

/* Bit i of `sides` is set if cell i is on the upper side. */
static float
cost_of (guint sides, const float *odds, const InkGrid ties[INK_TIE_WAYS])
{
  float cost = 0;

  for (int i = 0; i < SIZE; i++)
    {
      cost += MAX (sides >> i & 1 ? -odds[i] : odds[i], 0.0f);
      for (int way = 0; way < INK_TIE_WAYS; way++)
        {
          int x = i % WIDTH + ink_tie_x[way], y = i / WIDTH + ink_tie_y[way];

          if (x >= 0 && x < WIDTH && y < HEIGHT && ((sides >> i) ^ (sides >> (y * WIDTH + x))) & 1)
            cost += ties[way].at[i];
        }
    }
  return cost;
}

static void
test_no_cut_is_cheaper (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 100; round++)
    {
      float odds[SIZE], found[SIZE], strengths[INK_TIE_WAYS][SIZE], least = INFINITY;
      InkGrid ties[INK_TIE_WAYS];
      guint sides = 0;

      for (int i = 0; i < SIZE; i++)
        found[i] = odds[i] = (float)g_rand_int_range (random, -20, 21);
      for (int way = 0; way < INK_TIE_WAYS; way++)
        {
          ties[way] = (InkGrid){ strengths[way], WIDTH, HEIGHT };
          for (int i = 0; i < SIZE; i++)
            strengths[way][i] = (float)g_rand_int_range (random, 0, 2 + round % 8);
        }
      ink_min_cut (&(InkJob){ 0 }, &(InkGrid){ found, WIDTH, HEIGHT }, ties);
      for (int i = 0; i < SIZE; i++)
        sides |= (guint)found[i] << i;
      for (guint tried = 0; tried < 1u << SIZE; tried++)
        least = fminf (least, cost_of (tried, odds, ties));
      g_assert_cmpfloat (cost_of (sides, odds, ties), ==, least);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/min-cut/no-cut-is-cheaper", test_no_cut_is_cheaper);
  return g_test_run ();
}
