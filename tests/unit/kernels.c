/* Every vector kernel against its plain twin, on the same random and extreme rows. */
#include "kernels.h"

#include <string.h>

enum
{
  ROWS = 24,
  STRIDE = 256,
  MARGIN = 32,
  LONGEST = 150,
  OUTPUTS = 5,
  RADIUS = 5
};

typedef struct
{
  float in[ROWS][STRIDE];
  float out[OUTPUTS][STRIDE];
  float weights[2 * RADIUS + 1][STRIDE];
  float number[8];
  int n;
} Bench;

#define IN(row) (b->in[row] + MARGIN)
#define OUT(row) (b->out[row] + MARGIN)

typedef void (*Exercise) (const InkKernels *kernels, Bench *b);

static void
unpack (const InkKernels *kernels, Bench *b)
{
  guint8 bytes[4 * STRIDE];

  memcpy (bytes, b->in[0], sizeof bytes);
  for (int i = 0; b->number[0] < 0.5f && i < b->n; i++)
    bytes[4 * i + 3] = 255;
  *OUT (4) = (float)kernels->unpack (bytes, b->number[1] < 0.5f ? 3 : 4,
                                     (float *[]){ OUT (0), OUT (1), OUT (2), OUT (3) }, b->n);
}

static void
mix (const InkKernels *kernels, Bench *b)
{
  kernels->mix ((const float *[]){ IN (0), IN (1), IN (2) }, b->number, OUT (0), b->n);
}

static void
convolve (const InkKernels *kernels, Bench *b)
{
  kernels->convolve (IN (8), 1, b->number, b->n % 8, OUT (0), b->n);
  kernels->convolve (IN (8), STRIDE, b->number, b->n % 8, OUT (1), b->n);
}

static void
add_fwidth (const InkKernels *kernels, Bench *b)
{
  kernels->add_fwidth (IN (0), IN (1), IN (2), IN (3), OUT (0), b->n);
}

static void
root (const InkKernels *kernels, Bench *b)
{
  kernels->root (OUT (0), b->number[0], b->n);
}

static void
sigmoid (const InkKernels *kernels, Bench *b)
{
  memcpy (b->out[0], b->in[0], sizeof b->out[0]);
  kernels->sigmoid (OUT (0), b->number[0], 200 * b->number[1], b->n);
}

static void
tensor (const InkKernels *kernels, Bench *b)
{
  InkDerivative in = { { IN (1), IN (4), IN (7), IN (10) },
                       { 1, 0.5f, 2, b->number[0] },
                       1 + b->n % 4,
                       STRIDE,
                       b->number[1],
                       b->number[2],
                       b->number[3],
                       b->number[4] };

  kernels->tensor (&in, &(InkTensorRow){ OUT (0), OUT (1), OUT (2) }, b->n);
}

static void
ridge (const InkKernels *kernels, Bench *b)
{
  guint16 strength[STRIDE];
  guint8 offset[STRIDE];

  kernels->ridge (&(InkTensorRow){ OUT (1), IN (0), IN (1) }, STRIDE, strength, offset, b->n);
  for (int i = 0; i < b->n; i++)
    {
      OUT (3)[i] = strength[i];
      OUT (4)[i] = offset[i];
    }
}

static InkBilateralRows
bilateral_rows (Bench *b)
{
  static const float space[2 * RADIUS + 1] = { 2.5f, 1.6f, 0.9f, 0.4f, 0.1f, 0,
                                               0.1f, 0.4f, 0.9f, 1.6f, 2.5f };

  static const int dx[2 * RADIUS + 1] = { -9, -4, -3, -2, -1, 0, 1, 2, 3, 7, 12 };

  return (InkBilateralRows){ { IN (0), IN (1), IN (2), IN (3) },
                             { IN (4), IN (5), IN (6), IN (7) },
                             3 + b->n % 2,
                             b->n % (2 * RADIUS + 2),
                             dx,
                             space,
                             100 * b->number[0],
                             b->weights[0] + MARGIN,
                             STRIDE,
                             FALSE };
}

static void
bilateral_weigh (const InkKernels *kernels, Bench *b)
{
  InkBilateralRows rows = bilateral_rows (b);

  kernels->bilateral_weigh (&rows, (float *[]){ OUT (0), OUT (1), OUT (2), OUT (3), OUT (4) },
                            b->n);
}

static void
bilateral_return (const InkKernels *kernels, Bench *b)
{
  InkBilateralRows rows = bilateral_rows (b);

  rows.weights = IN (8);
  kernels->bilateral_return (&rows, (float *[]){ OUT (0), OUT (1), OUT (2), OUT (3), OUT (4) },
                             b->n);
}

static void
value_and_saturation (const InkKernels *kernels, Bench *b)
{
  kernels->value_and_saturation ((const float *[]){ IN (0), IN (1), IN (2), IN (3) }, OUT (0),
                                 OUT (1), b->n);
}

static void
quantise (const InkKernels *kernels, Bench *b)
{
  kernels->quantise (IN (1), STRIDE, (float)(1 + b->n % 63), b->number[0], OUT (0), b->n);
}

static void
capsule (const InkKernels *kernels, Bench *b)
{
  const float *r = b->number;
  InkCapsule line = { r[0],     r[1],    b->n % 5 ? 40 * r[2] : 0, b->n % 5 ? 4 * r[3] : 0,
                      3 * r[4], 3 * r[5] };

  kernels->capsule (&line, -4, -2, OUT (0), STRIDE, OUTPUTS, b->n);
}

static void
dashes (const InkKernels *kernels, Bench *b)
{
  InkDash list[LONGEST];
  int count = MAX (b->n - 3, 0);

  for (int i = 0; i < count; i++)
    list[i] =
        (InkDash){ IN (0)[i], IN (1)[i], IN (2)[i], IN (3)[i], -1 - i % 3 / 2, OUT (i % 2) + i };
  kernels->dashes (list, count, b->number[0], STRIDE);
}

static void
nearest (const InkKernels *kernels, Bench *b)
{
  kernels->nearest (
      &(InkCapsule){ 9 * b->number[0], b->number[1], 40 * b->number[2], 4 * b->number[3], 0, 0 },
      OUT (0), STRIDE, OUTPUTS, b->n);
}

static void
widen (const InkKernels *kernels, Bench *b)
{
  kernels->widen ((const guint8 *)b->in[0], OUT (0), b->n / 4);
}

static void
multiply (const InkKernels *kernels, Bench *b)
{
  int outputs = 1 + b->n % 37;

  kernels->multiply (&(InkWeights){ IN (0), IN (8), 1 + b->n % 11, outputs }, IN (10), OUT (0),
                     b->n / outputs);
}

static void
depthwise (const InkKernels *kernels, Bench *b)
{
  int channels = 1 + b->n % 37;

  kernels->depthwise (&(InkWeights){ IN (0), IN (8), 0, channels }, IN (10), STRIDE,
                      b->n % 3 ? 3 : 5, 1 + b->n % 2, OUT (0), b->n / channels);
}

static void
follow (const InkKernels *kernels, Bench *b)
{
  int height = 1 + b->n % 9;

  kernels->follow (
      &(InkFlowWalk){ b->in[0], b->in[8], MAX (b->n, 2), height, b->number, b->n % 6, 1.5f, 3 },
      b->n / 9 % height, OUT (0));
}

static float
random_value (GRand *random, int kind)
{
  static const float extremes[] = { 0, 1, -1, 1e6f, -1e6f, 1e-6f, 1e-20f, 0.5f };

  if (kind == 0)
    return extremes[g_rand_int_range (random, 0, G_N_ELEMENTS (extremes))];
  /* Few levels make ties. */
  return kind == 1 ? (float)g_rand_int_range (random, -1, 2)
                   : (float)g_rand_double_range (random, -0.25, 1);
}

static void
fill (Bench *b, GRand *random, int kind)
{
  for (int x = 0; x < STRIDE; x++)
    {
      for (int y = 0; y < ROWS; y++)
        b->in[y][x] = random_value (random, kind);
      for (int y = 0; y < OUTPUTS; y++)
        b->out[y][x] = __builtin_fabsf (random_value (random, kind));
    }
  for (gsize i = 0; i < G_N_ELEMENTS (b->number); i++)
    b->number[i] = (float)g_rand_double (random);
}

static void
compare (gconstpointer data)
{
  Exercise exercise = *(const Exercise *)data;
  const InkKernels *tables[INK_MAX_KERNEL_TABLES];
  int count = ink_kernel_tables (tables);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  static Bench start, plain, vector;

  g_assert_cmpint (count, >=, 2);
  for (int round = 0; round < 4 * LONGEST; round++)
    {
      fill (&start, random, round / LONGEST);
      start.n = 1 + round % LONGEST;
      plain = start;
      exercise (tables[0], &plain);
      for (int isa = 1; isa < count; isa++)
        {
          vector = start;
          exercise (tables[isa], &vector);
          for (int row = 0; row < OUTPUTS; row++)
            for (int x = 0; x < STRIDE; x++)
              if (x < MARGIN + start.n || x >= MARGIN + start.n + INK_ROW_SLACK)
                g_assert_cmpfloat (vector.out[row][x], ==, plain.out[row][x]);
        }
    }
}

int
main (int argc, char **argv)
{
#define KERNEL(name) { "/kernels/" #name, name }
  static const struct
  {
    const char *path;
    Exercise exercise;
  } kernels[] = {
    KERNEL (unpack),
    KERNEL (mix),
    KERNEL (convolve),
    KERNEL (add_fwidth),
    KERNEL (root),
    KERNEL (sigmoid),
    KERNEL (tensor),
    KERNEL (ridge),
    KERNEL (bilateral_weigh),
    KERNEL (bilateral_return),
    KERNEL (value_and_saturation),
    KERNEL (quantise),
    KERNEL (capsule),
    KERNEL (dashes),
    KERNEL (nearest),
    KERNEL (widen),
    KERNEL (multiply),
    KERNEL (depthwise),
    KERNEL (follow),
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (kernels); i++)
    g_test_add_data_func (kernels[i].path, &kernels[i].exercise, compare);
  return g_test_run ();
}
