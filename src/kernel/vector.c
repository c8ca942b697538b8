/* The kernels on vectors, built once for each instruction set. plain.c says what each one does. */
#include "lanes.h"
#include "tables.h"

#define EACH_VECTOR(i, n) for (int i = 0; i < (n); i += INK_LANES)

#define EACH_OF(v, count) _Pragma ("GCC unroll 4") for (gssize v = 0; v < (count); v++)

/* So many vectors are worked on side by side, as each step of one waits for the step before. */
#define ABREAST MIN (INK_ROW_SLACK / INK_LANES, 2)

/* A long chain of roots, divisions or powers stalls the processor. Such kernels make several short
 * passes over a row, or over this many pixels of it. */
#define PIECE 128

ALWAYS_INLINE Floats
exp2_within_limit (Floats t, gboolean fuses)
{
  Floats rounded = t + EXP2_ROUNDER, fraction = t - (rounded - EXP2_ROUNDER),
         power = multiply_add (fraction, all (EXP2_CUBE), all (EXP2_SQUARE), fuses);

  power = multiply_add (fraction, power, all (EXP2_LINEAR), fuses);
  power = multiply_add (fraction, power, all (1), fuses);
  /* The whole power sits in the low bits of `rounded`; move it into the exponent. */
  return (Floats)((Bits)power - ((Bits)rounded << 23));
}

/* Exactly byte / 255, without a division: the first product does not round. */
#define OVER_255(byte) ((byte) * 0x010101p-24f + (byte) * (0x1p-24f / 255))

ALWAYS_INLINE Floats
byte_of (Ints pixels, int index)
{
  Floats byte = __builtin_convertvector (
      pixels >> 8 * (G_BYTE_ORDER == G_LITTLE_ENDIAN ? index : 3 - index) & 255, Floats);

  return OVER_255 (byte);
}

ALWAYS_INLINE gboolean
unpack_pixels (const guint8 *in, gssize bytes, float *const rows[4], int n)
{
  float *const out[4] = { rows[0], rows[1], rows[2], rows[3] };
  Ints translucent = { 0 };
  gboolean opaque = TRUE;

  EACH_VECTOR (i, n)
    {
      Ints pixels = load_pixels (in + i * bytes, bytes);
      Floats alpha = bytes == 4 ? byte_of (pixels, 3) : all (1);

      for (int c = 0; c < 3; c++)
        store (out[c] + i, byte_of (pixels, c) * alpha);
      store (out[3] + i, alpha);
      translucent |= (alpha < 1.0f) & (lane_numbers () < n - i);
    }
  for (int lane = 0; lane < INK_LANES; lane++)
    opaque &= !translucent[lane];
  return opaque;
}

static gboolean
unpack (const guint8 *in, int bytes, float *const out[4], int n)
{
  return bytes == 4 ? unpack_pixels (in, 4, out, n) : unpack_pixels (in, 3, out, n);
}

static void
mix (const float *const in[3], const float weight[3], float *out, int n)
{
  const float *a = in[0], *b = in[1], *c = in[2];
  float of_a = weight[0], of_b = weight[1], of_c = weight[2];

  EACH_VECTOR (i, n)
    store (out + i, load (a + i) * of_a + load (b + i) * of_b + load (c + i) * of_c);
}

/* Several vectors at once hide the latency of the additions. */
ALWAYS_INLINE void
convolve_vectors (const float *in, gssize step, const float *taps, int radius, float *out,
                  gssize count)
{
  Floats sum[4];

  for (gssize v = 0; v < count; v++)
    sum[v] = load (in + v * INK_LANES) * taps[0];
  for (int k = 1; k <= radius; k++)
    for (gssize v = 0; v < count; v++)
      sum[v] +=
          (load (in + v * INK_LANES - k * step) + load (in + v * INK_LANES + k * step)) * taps[k];
  for (gssize v = 0; v < count; v++)
    store (out + v * INK_LANES, sum[v]);
}

static void
convolve (const float *in, gssize step, const float *taps, int radius, float *out, int n)
{
  int i = 0;

  for (; i + 4 * INK_LANES <= n; i += 4 * INK_LANES)
    convolve_vectors (in + i, step, taps, radius, out + i, 4);
  for (; i < n; i += INK_LANES)
    convolve_vectors (in + i, step, taps, radius, out + i, 1);
}

static void
add_fwidth (const float *x0, const float *x1, const float *y0, const float *y1, float *sum, int n)
{
  EACH_VECTOR (i, n)
    {
      Floats width =
          absolute (load (x1 + i) - load (x0 + i)) + absolute (load (y1 + i) - load (y0 + i));

      store (sum + i, load (sum + i) + width * width);
    }
}

static void
root (float *row, float gain, int n)
{
  EACH_VECTOR (i, n)
    store (row + i, square_root (load (row + i)) * gain);
}

static void
sigmoid (float *row, float midpoint, float steepness, int n)
{
  EACH_VECTOR (i, n)
    {
      Floats t = (load (row + i) - midpoint) * (steepness * LOG2_E);

      store (row + i,
             1.0f / (1.0f + exp2_within_limit (between (t, -EXP2_LIMIT, EXP2_LIMIT), FALSE)));
    }
}

ALWAYS_INLINE Floats
length_of (Floats x, Floats y)
{
  return square_root (x * x + y * y);
}

/* It takes copies, which the compiler knows that the stores cannot change. */
ALWAYS_INLINE void
tensor_of_channels (const InkDerivative in, const InkTensorRow out, int n, int channels)
{
  EACH_VECTOR (i, n)
    {
      Floats xx = { 0 }, xy = { 0 }, yy = { 0 };

      for (int c = 0; c < channels; c++)
        {
          const float *at = in.channel[c] + i, *up = at - in.stride, *down = at + in.stride;
          Floats falling = load (down + 1) - load (up - 1),
                 rising = load (up + 1) - load (down - 1);
          Floats gx = ((falling + rising) * in.side + (load (at + 1) - load (at - 1)) * in.middle)
                      * (in.weight[c] * in.x_gain);
          Floats gy = ((falling - rising) * in.side + (load (down) - load (up)) * in.middle)
                      * (in.weight[c] * in.y_gain);

          xx = c ? xx + gx * gx : gx * gx;
          xy += gx * gy;
          yy = c ? yy + gy * gy : gy * gy;
        }
      store (out.magnitude + i, xx + yy);
      store (out.cos2 + i, xx - yy);
      store (out.sin2 + i, xy + xy);
    }
  EACH_VECTOR (i, n)
    store (out.magnitude + i,
           (load (out.magnitude + i) + length_of (load (out.cos2 + i), load (out.sin2 + i)))
               * 0.5f);
  root (out.magnitude, 1, n);
}

static void
tensor (const InkDerivative *in, const InkTensorRow *out, int n)
{
  if (in->channels == 3)
    tensor_of_channels (*in, *out, n, 3);
  else
    tensor_of_channels (*in, *out, n, in->channels);
}

ALWAYS_INLINE Ints
offset_nibble (Floats offset)
{
  return __builtin_convertvector (offset * INK_OFFSET_STEPS + (INK_OFFSET_CENTRE + 0.5f), Ints);
}

/* The magnitude one step along the gradient, forwards (1) or backwards (−1). */
ALWAYS_INLINE Floats
step_along (const float *at, gssize stride, gssize way, Ints level, Floats slope)
{
  Floats straight = pick (level, load (at + way), load (at + way * stride));
  Floats rising = pick (level, load (at + way * (1 - stride)), load (at + way * (stride - 1)));
  Floats diagonal = pick (slope > 0, load (at + way * (stride + 1)), rising);

  return straight + (diagonal - straight) * absolute (slope);
}

ALWAYS_INLINE void
ridge_of_piece (const InkTensorRow in, gssize stride, guint16 *strength, guint8 *offset, int n)
{
  float slopes[PIECE], peaks[PIECE], bends[PIECE], crests[PIECE];

  EACH_VECTOR (i, n)
    store (slopes + i, length_of (load (in.cos2 + i), load (in.sin2 + i)));
  EACH_VECTOR (i, n)
    store (slopes + i,
           between (load (in.sin2 + i) / (load (slopes + i) + absolute (load (in.cos2 + i)) + TINY),
                    -1, 1));
  EACH_VECTOR (i, n)
    {
      Floats here = load (in.magnitude + i), slope = load (slopes + i);
      Ints level = load (in.cos2 + i) >= 0;
      Floats before = step_along (in.magnitude + i, stride, -1, level, slope);
      Floats after = step_along (in.magnitude + i, stride, 1, level, slope);

      store (crests + i,
             (Floats)((here > before * INK_RIDGE_TIE) & (here * INK_RIDGE_TIE >= after)));
      store (peaks + i, after - before);
      store (bends + i, (here - before) + (here - after));
    }
  EACH_VECTOR (i, n)
    store (peaks + i, load (peaks + i) * 0.5f / maximum (load (bends + i), all (TINY)));
  EACH_VECTOR (i, n)
    {
      Floats here = load (in.magnitude + i), slope = load (slopes + i),
             peak = between (load (peaks + i), -0.5f, 0.5f);
      Ints level = load (in.cos2 + i) >= 0;
      Ints major = offset_nibble (peak), minor = offset_nibble (peak * slope);
      Ints code = (Ints)pick (level, (Floats)(major | minor << 4), (Floats)(minor | major << 4))
                  & (Ints)load (crests + i);
      Shorts strengths = __builtin_convertvector ((Bits)here >> INK_STRENGTH_SHIFT, Shorts);
      Bytes offsets = __builtin_convertvector (__builtin_convertvector (code, Shorts), Bytes);

      memcpy (strength + i, &strengths, sizeof strengths);
      memcpy (offset + i, &offsets, sizeof offsets);
    }
}

static void
ridge (const InkTensorRow *in, gssize stride, guint16 *strength, guint8 *offset, int n)
{
  for (int i = 0; i < n; i += PIECE)
    ridge_of_piece ((InkTensorRow){ in->magnitude + i, in->cos2 + i, in->sin2 + i }, stride,
                    strength + i, offset + i, MIN (n - i, PIECE));
}

ALWAYS_INLINE void
bilateral_exponents (const InkBilateralRows rows, int n, int channels, gboolean fuses)
{
  for (gssize i = 0; i < n; i += (gssize)ABREAST * INK_LANES)
    {
      float *weights = rows.weights + i;
      Floats centre[4][ABREAST];

      for (int c = 0; c < channels; c++)
        EACH_OF (v, ABREAST)
          centre[c][v] = load (rows.upper[c] + i + v * INK_LANES);
      for (int tap = 0; tap < rows.taps; tap++, weights += rows.weights_stride)
        {
          Floats distance[ABREAST], space = all (rows.space[tap]);
          gssize other = i + rows.dx[tap];

          for (int c = 0; c < channels; c++)
            EACH_OF (v, ABREAST)
              {
                Floats apart = centre[c][v] - load (rows.lower[c] + other + v * INK_LANES);

                distance[v] = c ? multiply_add (apart, apart, distance[v], fuses) : apart * apart;
              }
          EACH_OF (v, ABREAST)
            store (weights + v * INK_LANES,
                   multiply_add (distance[v], all (rows.range), space, fuses));
        }
    }
}

ALWAYS_INLINE void
bilateral_powers (const InkBilateralRows rows, int n, gboolean fuses)
{
  for (int tap = 0; tap < rows.taps; tap++)
    {
      float *weights = rows.weights + tap * rows.weights_stride;
      gssize i = 0;

      for (; i + 4 * INK_LANES <= n; i += 4 * INK_LANES)
        {
          Floats t[4];

          EACH_OF (v, 4)
            t[v] = least_positive (load (weights + i + v * INK_LANES), all (EXP2_LIMIT));
          EACH_OF (v, 4)
            t[v] = exp2_within_limit (t[v], fuses);
          EACH_OF (v, 4)
            store (weights + i + v * INK_LANES, t[v]);
        }
      for (; i < n; i += INK_LANES)
        store (weights + i,
               exp2_within_limit (least_positive (load (weights + i), all (EXP2_LIMIT)), fuses));
    }
}

/* Adds the other row's pixels by their weights. `way` is 1 from the upper row, and −1 back. */
ALWAYS_INLINE void
bilateral_sums (const InkBilateralRows rows, float *const sums[5], int n, int channels, int way,
                gboolean fuses)
{
  const float *const *other = way > 0 ? rows.lower : rows.upper;

  for (gssize i = 0; i < n; i += (gssize)ABREAST * INK_LANES)
    {
      Floats sum[ABREAST][5];
      float *weights = rows.weights + i;

      EACH_OF (v, ABREAST)
        for (int c = 0; c <= channels; c++)
          sum[v][c] = load (sums[c < channels ? c : 4] + i + v * INK_LANES);
      for (int tap = 0; tap < rows.taps; tap++, weights += rows.weights_stride)
        EACH_OF (v, ABREAST)
          {
            gssize dx = (gssize)way * rows.dx[tap];
            Floats weight = load (weights + v * INK_LANES + (way > 0 ? 0 : dx));

            for (int c = 0; c < channels; c++)
              sum[v][c] =
                  multiply_add (weight, load (other[c] + i + v * INK_LANES + dx), sum[v][c], fuses);
            sum[v][channels] += weight;
          }
      EACH_OF (v, ABREAST)
        for (int c = 0; c <= channels; c++)
          store (sums[c < channels ? c : 4] + i + v * INK_LANES, sum[v][c]);
    }
}

ALWAYS_INLINE void
bilateral_weigh_channels (const InkBilateralRows *rows, float *const sums[5], int n, int channels,
                          gboolean fuses)
{
  bilateral_exponents (*rows, n, channels, fuses);
  bilateral_powers (*rows, n, fuses);
  bilateral_sums (*rows, sums, n, channels, 1, fuses);
}

static void
bilateral_weigh (const InkBilateralRows *rows, float *const sums[5], int n)
{
  if (rows->channels == 3 && rows->may_fuse)
    bilateral_weigh_channels (rows, sums, n, 3, TRUE);
  else if (rows->channels == 3)
    bilateral_weigh_channels (rows, sums, n, 3, FALSE);
  else if (rows->may_fuse)
    bilateral_weigh_channels (rows, sums, n, 4, TRUE);
  else
    bilateral_weigh_channels (rows, sums, n, 4, FALSE);
}

static void
bilateral_return (const InkBilateralRows *rows, float *const sums[5], int n)
{
  if (rows->channels == 3 && rows->may_fuse)
    bilateral_sums (*rows, sums, n, 3, -1, TRUE);
  else if (rows->channels == 3)
    bilateral_sums (*rows, sums, n, 3, -1, FALSE);
  else if (rows->may_fuse)
    bilateral_sums (*rows, sums, n, 4, -1, TRUE);
  else
    bilateral_sums (*rows, sums, n, 4, -1, FALSE);
}

static void
value_and_saturation (const float *const in[4], float *value, float *saturation, int n)
{
  EACH_VECTOR (i, n)
    {
      Floats r = load (in[0] + i), g = load (in[1] + i), b = load (in[2] + i);
      Floats high = maximum (maximum (maximum (r, g), b), all (0)),
             low = maximum (minimum (minimum (r, g), b), all (0));

      store (value + i, high / maximum (load (in[3] + i), all (1e-6f)));
      store (saturation + i, (high - low) / maximum (high, all (INK_NEARLY_BLACK)));
    }
}

static void
quantise (const float *in, gssize stride, float steps, float softness, float *out, int n)
{
  EACH_VECTOR (i, n)
    {
      Floats per_pixel = (absolute (load (in + i + 1) - load (in + i - 1))
                          + absolute (load (in + i + stride) - load (in + i - stride)))
                         * (0.6f * steps);

      store (out + i, minimum (maximum (per_pixel, all (softness)) + 1e-3f, all (1)));
    }
  EACH_VECTOR (i, n)
    {
      Floats level = load (in + i) * steps,
             below = __builtin_convertvector (
                 __builtin_convertvector (minimum (level, all (MAX_LEVEL)), Ints), Floats);
      Floats t = between ((level - below - 0.5f) / load (out + i) + 0.499f, 0, 1);

      store (out + i, (below + t * t * (3 - 2 * t)) * (1 / steps));
    }
}

/* The squared distance from a line's axis, and in `t` how far along it the nearest point is. */
ALWAYS_INLINE Floats
from_axis (InkCapsule line, Ints x, Ints y, Floats *t)
{
  float per_length = 1.0f / (line.dx * line.dx + line.dy * line.dy + TINY);
  Floats px = __builtin_convertvector (x, Floats) - line.x,
         py = __builtin_convertvector (y, Floats) - line.y;

  *t = between ((px * line.dx + py * line.dy) * per_length, 0, 1);
  px -= *t * line.dx;
  py -= *t * line.dy;
  return px * px + py * py;
}

ALWAYS_INLINE Floats
covered_at (Floats squared_distance, Floats radius)
{
  return minimum (radius + 0.5f - square_root (squared_distance),
                  minimum (radius + radius, all (1)));
}

ALWAYS_INLINE void
raise_four (float *restrict values, const float *restrict to)
{
#pragma GCC unroll 1
  for (int i = 0; i < 4; i++)
    values[i] = MAX (values[i], to[i]);
}

static void
capsule (const InkCapsule *shape, int x, int y, float *coverage, gssize stride, int rows, int n)
{
  const InkCapsule line = *shape;

  for (int row = 0; row < rows; row++, coverage += stride)
    EACH_VECTOR (i, n)
      {
        Floats t, square = from_axis (line, lane_numbers () + (x + i), (Ints){ 0 } + (y + row), &t);
        Floats covered = covered_at (square, line.radius + t * (line.end_radius - line.radius));

        store (coverage + i, maximum (load (coverage + i), covered));
      }
}

static void
dashes (const InkDash *first, int count, float radius, gssize stride)
{
  float squares[PIECE];

  for (gssize left = count, some; left > 0; left -= some, first += some)
    {
      some = MIN (left, PIECE / 16);
      for (gssize k = 0; k < some; k++)
        EACH_VECTOR (i, 16)
          {
            Ints pixel = lane_numbers () + i;
            Floats t;

            store (
                squares + 16 * k + i,
                from_axis ((InkCapsule){ first[k].x, first[k].y, first[k].dx, first[k].dy, 0, 0 },
                           (pixel & 3) + first[k].left, (pixel >> 2) - 1, &t));
          }
      EACH_VECTOR (i, 16 * some)
        store (squares + i, covered_at (load (squares + i), all (radius)));
      for (gssize row = 0; row < 4 * some; row++)
        raise_four (first[row / 4].corner + row % 4 * stride, squares + 4 * row);
    }
}

static void
nearest (const InkCapsule *shape, float *squares, gssize stride, int rows, int n)
{
  const InkCapsule line = *shape;
  float per_length = 1.0f / (line.dx * line.dx + line.dy * line.dy + TINY);

  for (gssize x = 0; x < n; x += (gssize)ABREAST * INK_LANES)
    {
      Floats px[ABREAST], along[ABREAST], row = { 0 };
      float *at = squares + x;

      EACH_OF (v, ABREAST)
        {
          px[v] =
              __builtin_convertvector (lane_numbers () + (int)(x + v * INK_LANES), Floats) - line.x;
          along[v] = px[v] * line.dx;
        }
      for (int y = 0; y < rows; y++, row += 1, at += stride)
        {
          Floats py = row - line.y, down = py * line.dy;

          EACH_OF (v, ABREAST)
            {
              Floats t = within_unit ((along[v] + down) * per_length), across = px[v] - t * line.dx,
                     below = py - t * line.dy;

              store (at + v * INK_LANES,
                     least_positive (load (at + v * INK_LANES), across * across + below * below));
            }
        }
    }
}

/* The compiler's own vectors have the tail that this one needs. */
static void
widen (const guint8 *restrict rgba, float *restrict out, int n)
{
  for (gssize start = 0; start < n; start += 64)
    {
      int count = (int)MIN (n - start, 64);
      guint32 pixels[64];

      memcpy (pixels, rgba + 4 * start, sizeof (guint32) * count);
      for (int i = 0; i < count; i++)
        pixels[i] = pixels[i] & GUINT32_TO_BE (255) ? pixels[i] : 0;
      for (int i = 0; i < 4 * count; i++)
        out[4 * start + i] = OVER_255 ((float)((const guint8 *)pixels)[i]);
    }
}

ALWAYS_INLINE void
store_some (float *to, Floats value, gssize count)
{
  if (count >= INK_LANES)
    store (to, value);
  else
    memcpy (to, &value, sizeof (float) * count);
}

/* The sums of several pixels and vectors stay in registers, and each weight serves them all. */
ALWAYS_INLINE void
multiply_block (const InkWeights *layer, const float *in, float *out, gssize first, int pixels,
                int vectors)
{
  gssize inputs = layer->inputs, outputs = layer->outputs;
  const float *weight = layer->weights + first;
  Floats sums[4][2];

  EACH_OF (p, pixels)
    EACH_OF (v, vectors)
      sums[p][v] = load (layer->biases + first + v * INK_LANES);
  for (gssize k = 0; k < inputs; k++, weight += outputs)
    EACH_OF (p, pixels)
      EACH_OF (v, vectors)
        sums[p][v] += all (in[p * inputs + k]) * load (weight + v * INK_LANES);
  EACH_OF (p, pixels)
    EACH_OF (v, vectors)
      store_some (out + p * outputs + first + v * INK_LANES, sums[p][v],
                  outputs - first - v * INK_LANES);
}

ALWAYS_INLINE void
multiply_pixels (const InkWeights *layer, const float *in, float *out, int pixels)
{
  for (gssize first = 0; first < layer->outputs; first += (gssize)2 * INK_LANES)
    if (layer->outputs - first > INK_LANES)
      multiply_block (layer, in, out, first, pixels, 2);
    else
      multiply_block (layer, in, out, first, pixels, 1);
}

static void
multiply (const InkWeights *layer, const float *in, float *out, int n)
{
  gssize i = 0;

  for (; i + 4 <= n; i += 4)
    multiply_pixels (layer, in + i * layer->inputs, out + i * layer->outputs, 4);
  for (; i < n; i++)
    multiply_pixels (layer, in + i * layer->inputs, out + i * layer->outputs, 1);
}

ALWAYS_INLINE void
depthwise_pixels (const InkWeights *layer, const float *in, gssize stride, int size, int step,
                  float *out, int pixels)
{
  gssize channels = layer->outputs;

  EACH_VECTOR (c, channels)
    {
      const float *weight = layer->weights + c;
      Floats sums[4];

      EACH_OF (p, pixels)
        sums[p] = load (layer->biases + c);
      for (gssize row = 0; row < size; row++)
        for (gssize column = 0; column < size; column++, weight += channels)
          EACH_OF (p, pixels)
            sums[p] +=
                load (in + row * stride + (p * step + column) * channels + c) * load (weight);
      EACH_OF (p, pixels)
        store_some (out + p * channels + c, sums[p], channels - c);
    }
}

static void
depthwise (const InkWeights *layer, const float *in, gssize stride, int size, int step, float *out,
           int n)
{
  gssize i = 0, channels = layer->outputs;

  for (; i + 4 <= n; i += 4)
    depthwise_pixels (layer, in + i * step * channels, stride, size, step, out + i * channels, 4);
  for (; i < n; i++)
    depthwise_pixels (layer, in + i * step * channels, stride, size, step, out + i * channels, 1);
}

ALWAYS_INLINE Ints
pixels_at (Floats place, int size)
{
  return __builtin_convertvector (between (place, 0, (float)(size - 1)), Ints);
}

/* A share of the way to the next pixel. In the last column the share is 0, and nothing follows. */
ALWAYS_INLINE Floats
sample_row (const InkFlowWalk *walk, Ints places, Floats share, Ints is_last)
{
  Floats left, right;

  gather_pairs (walk->values, places - (is_last & 1), &left, &right);
  left = pick (is_last, right, left);
  return left + share * (right - left);
}

ALWAYS_INLINE Floats
sample (const InkFlowWalk *walk, Floats x, Floats y)
{
  x = between (x - 0.5f, 0, (float)(walk->width - 1));
  y = between (y - 0.5f, 0, (float)(walk->height - 1));

  Ints column = __builtin_convertvector (x, Ints), row = __builtin_convertvector (y, Ints),
       is_last = column + 1 == walk->width, upper = row * walk->width + column,
       lower = upper + ((row + 1 < walk->height) & walk->width);
  Floats u = x - __builtin_convertvector (column, Floats),
         above = sample_row (walk, upper, u, is_last), below = sample_row (walk, lower, u, is_last);

  return above + (y - __builtin_convertvector (row, Floats)) * (below - above);
}

static void
follow (const InkFlowWalk *walk, int y, float *out)
{
  EACH_VECTOR (i, walk->width)
    {
      Floats x = __builtin_convertvector (lane_numbers () + i, Floats) + 0.5f;
      Ints own = pixels_at (x, walk->width) + y * walk->width;
      Floats sum = gather (walk->values, own), across_x = gather (walk->across, 2 * own),
             across_y = gather (walk->across + 1, 2 * own), at_x[] = { x, x },
             at_y[] = { all ((float)y + 0.5f), all ((float)y + 0.5f) },
             way_x[] = { -across_y, across_y }, way_y[] = { across_x, -across_x };

      for (int k = 0; k < walk->steps; k++)
        EACH_OF (side, 2)
          {
            at_x[side] += way_x[side] * walk->step_length;
            at_y[side] += way_y[side] * walk->step_length;
            sum += walk->weights[k] * sample (walk, at_x[side], at_y[side]);
            if (k + 1 == walk->steps)
              continue;

            Ints here = 2
                        * (pixels_at (at_y[side], walk->height) * walk->width
                           + pixels_at (at_x[side], walk->width));
            gather_pairs (walk->across, here, &across_x, &across_y);

            Bits turns_back = (Bits)(across_x * way_y[side] - across_y * way_x[side]) & 1u << 31;
            way_x[side] = (Floats)((Bits)-across_y ^ turns_back);
            way_y[side] = (Floats)((Bits)across_x ^ turns_back);
          }
      store_some (out + i, sum / walk->total, walk->width - i);
    }
}

const InkKernels G_PASTE (ink_kernels_, INK_ISA) = {
  G_STRINGIFY (INK_ISA),
  unpack,
  mix,
  convolve,
  add_fwidth,
  root,
  sigmoid,
  tensor,
  ridge,
  bilateral_weigh,
  bilateral_return,
  value_and_saturation,
  quantise,
  capsule,
  dashes,
  nearest,
  widen,
  multiply,
  depthwise,
  follow,
};
