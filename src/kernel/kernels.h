/* Row kernels. They take pointers and strides and cannot fail.
 *
 * Each works on `n` pixels, and may read and write up to INK_ROW_SLACK further ones. All versions
 * do the same arithmetic in the same order, so they agree bit for bit unless they `may_fuse`.
 */
#pragma once

#include "plane.h"

/* One row of up to four channels, to be differentiated with a 3×3 kernel. */
typedef struct
{
  const float *channel[4];
  float weight[4];
  int channels;
  gssize stride;
  /* The kernel's smoothing across the derivative is (side, middle, side). */
  float side, middle;
  float x_gain, y_gain;
} InkDerivative;

/* The structure tensor of one row: the steepest change, and its direction as (xx − yy, 2 xy),
 * which points at twice the gradient's angle. */
typedef struct
{
  float *magnitude, *cos2, *sin2;
} InkTensorRow;

/* Two rows of a bilateral window. Pixel x of `upper` meets pixel x + dx of `lower`, and the
 * weight of that meeting serves both. */
typedef struct
{
  const float *upper[4], *lower[4];
  int channels;
  int taps;
  const int *dx;
  /* A weight is 2^−(space[tap] + range · distance²). */
  const float *space;
  float range;
  /* One row of weights for each tap. */
  float *weights;
  gssize weights_stride;
  /* Nothing is decided by the result, so its last bits may differ between processors. */
  gboolean may_fuse;
} InkBilateralRows;

/* A line segment with round ends, whose radius runs from one end's to the other's. */
typedef struct
{
  float x, y, dx, dy, radius, end_radius;
} InkCapsule;

/* An even capsule that lies within the 4×4 pixels from `corner`, which is pixel (left, −1). */
typedef struct
{
  float x, y, dx, dy;
  int left;
  float *corner;
} InkDash;

/* For each input a row of `outputs` weights, with slack after the last. */
typedef struct
{
  const float *weights, *biases;
  int inputs, outputs;
} InkWeights;

/* A picture that is smoothed along a flow. From each pixel one walker goes either way. */
typedef struct
{
  /* Row after row. The second has x and y of a unit vector across the flow for each pixel. */
  const float *values, *across;
  /* The width is at least 2. */
  int width, height;
  /* One weight for each step. The pixel's own is 1, and `total` is the sum of all that it gets. */
  const float *weights;
  int steps;
  float step_length, total;
} InkFlowWalk;

/* A ridge's position within its pixel: for x and y one nibble each, 8 ± 7 in steps of 1/14.
 * 0 stands for no ridge. */
#define INK_OFFSET_STEPS 14.0f
#define INK_OFFSET_CENTRE 8
/* Strengths are kept as the upper 16 bits of a positive float. */
#define INK_STRENGTH_SHIFT 15
/* Neighbours this close in strength are a tie, which the upper or left one wins. */
#define INK_RIDGE_TIE 1.0005f

/* Keeps a grey's saturation, and its hue, from being 0 / 0. */
#define INK_NEARLY_BLACK 1e-4f

typedef struct
{
  const char *name;

  /* RGB or RGBA bytes to planes weighted by alpha. Returns whether all `n` pixels are opaque. */
  gboolean (*unpack) (const guint8 *in, int bytes, float *const out[4], int n);
  /* A weighted sum of three rows. */
  void (*mix) (const float *const in[3], const float weight[3], float *out, int n);
  /* A symmetric filter over pixels `step` apart; taps[0] is the middle one. */
  void (*convolve) (const float *in, gssize step, const float *taps, int radius, float *out, int n);
  /* sum += (|x1 − x0| + |y1 − y0|)² */
  void (*add_fwidth) (const float *x0, const float *x1, const float *y0, const float *y1,
                      float *sum, int n);
  /* row = gain · √row */
  void (*root) (float *row, float gain, int n);
  void (*sigmoid) (float *row, float midpoint, float steepness, int n);
  void (*tensor) (const InkDerivative *in, const InkTensorRow *out, int n);
  /* Keeps the pixels that are stronger than their two neighbours along the gradient. */
  void (*ridge) (const InkTensorRow *in, gssize stride, guint16 *strength, guint8 *offset, int n);
  /* Computes the weights and adds `lower` to the upper row's sums; sums[4] is the weight's. */
  void (*bilateral_weigh) (const InkBilateralRows *rows, float *const sums[5], int n);
  /* Adds `upper` to the lower row's sums, with the weights that are there. */
  void (*bilateral_return) (const InkBilateralRows *rows, float *const sums[5], int n);
  /* HSV's, from R, G, B weighted by alpha, and alpha. */
  void (*value_and_saturation) (const float *const in[4], float *value, float *saturation, int n);
  /* Rounds to multiples of 1 / steps. A step spreads over `softness` of a band, and over a pixel at
   * least. */
  void (*quantise) (const float *in, gssize stride, float steps, float softness, float *out, int n);
  /* Raises coverage to the capsule's. The block's first pixel is at (x, y). */
  void (*capsule) (const InkCapsule *capsule, int x, int y, float *coverage, gssize stride,
                   int rows, int n);
  /* The same for many small ones. It writes only to their pixels. */
  void (*dashes) (const InkDash *dashes, int count, float radius, gssize stride);
  /* Lowers squared distances, from 0 up, to that from the capsule's axis. The block's first pixel
   * is at (0, 0).
   */
  void (*nearest) (const InkCapsule *capsule, float *squares, gssize stride, int rows, int n);
  /* RGBA bytes to RGBA floats, with no colour under alpha 0. It writes no more than `n` pixels. */
  void (*widen) (const guint8 *rgba, float *out, int n);
  /* A network's pixels, whose channels lie side by side, times a matrix. It writes no more than
   * `n`. */
  void (*multiply) (const InkWeights *layer, const float *in, float *out, int n);
  /* Likewise each channel by itself, over a square window. */
  void (*depthwise) (const InkWeights *layer, const float *in, gssize stride, int size, int step,
                     float *out, int n);
  /* One whole row of that. It reads nothing outside the picture. */
  void (*follow) (const InkFlowWalk *walk, int y, float *out);
} InkKernels;

/* The fastest table that this processor runs, or the one that INKFACET_ISA names. */
const InkKernels *ink_kernels (void);

/* Every table that this processor runs, from the plain one to the fastest. Returns their number. */
#define INK_MAX_KERNEL_TABLES 4
int ink_kernel_tables (const InkKernels *tables[INK_MAX_KERNEL_TABLES]);
