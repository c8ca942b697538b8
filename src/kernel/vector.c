/* The kernels on vectors, built once for each instruction set. plain.c says what each one does. */
#include "lanes.h"
#include "tables.h"

#define EACH_VECTOR(i, n) for (int i = 0; i < (n); i += INK_LANES)

ALWAYS_INLINE Floats
exp2_negative (Floats t)
{
  t = least (t, all (EXP2_LIMIT));
  Floats rounded = t + EXP2_ROUNDER, fraction = t - (rounded - EXP2_ROUNDER);

  /* The whole power sits in the low bits of `rounded`; move it into the exponent. */
  return (Floats)((Bits)EXP2_FRACTION (fraction) - ((Bits)rounded << 23));
}

ALWAYS_INLINE Ints
byte_of (Ints pixels, int index)
{
  return pixels >> 8 * (G_BYTE_ORDER == G_LITTLE_ENDIAN ? index : 3 - index) & 255;
}

static gboolean
unpack (const guint8 *rgba, float *const out[4], int n)
{
  Ints translucent = { 0 };
  gboolean opaque = TRUE;

  EACH_VECTOR (i, n)
    {
      Ints pixels;

      memcpy (&pixels, rgba + (gsize)i * 4, sizeof pixels);
      Floats alpha = __builtin_convertvector (byte_of (pixels, 3), Floats) / 255.0f;

      for (int c = 0; c < 3; c++)
        store (out[c] + i, __builtin_convertvector (byte_of (pixels, c), Floats) / 255.0f * alpha);
      store (out[3] + i, alpha);
      translucent |= (alpha < 1.0f) & (lane_numbers () < n - i);
    }
  for (int lane = 0; lane < INK_LANES; lane++)
    opaque &= !translucent[lane];
  return opaque;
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

      store (row + i, 1.0f / (1.0f + exp2_negative (most (t, all (-EXP2_LIMIT)))));
    }
}

static void
tensor (const InkDerivative *derivative, const InkTensorRow *row, int n)
{
  /* Copies, which the compiler knows that the stores cannot change. */
  const InkDerivative in = *derivative;
  const InkTensorRow out = *row;

  EACH_VECTOR (i, n)
    {
      Floats xx = { 0 }, xy = { 0 }, yy = { 0 };

      for (int c = 0; c < in.channels; c++)
        {
          const float *at = in.channel[c] + i, *up = at - in.stride, *down = at + in.stride;
          Floats falling = load (down + 1) - load (up - 1),
                 rising = load (up + 1) - load (down - 1);
          Floats gx = ((falling + rising) * in.side + (load (at + 1) - load (at - 1)) * in.middle)
                      * (in.weight[c] * in.x_gain);
          Floats gy = ((falling - rising) * in.side + (load (down) - load (up)) * in.middle)
                      * (in.weight[c] * in.y_gain);

          xx += gx * gx;
          xy += gx * gy;
          yy += gy * gy;
        }
      Floats cos2 = xx - yy, sin2 = xy + xy;

      store (out.magnitude + i,
             square_root ((xx + yy + square_root (cos2 * cos2 + sin2 * sin2)) * 0.5f));
      store (out.cos2 + i, cos2);
      store (out.sin2 + i, sin2);
    }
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

static void
ridge (const InkTensorRow *row, gssize stride, guint16 *strength, guint8 *offset, int n)
{
  const InkTensorRow in = *row;

  EACH_VECTOR (i, n)
    {
      Floats here = load (in.magnitude + i), cos2 = load (in.cos2 + i), sin2 = load (in.sin2 + i);
      Floats slope = between (
          sin2 / (square_root (cos2 * cos2 + sin2 * sin2) + absolute (cos2) + TINY), -1, 1);
      Ints level = cos2 >= 0;
      Floats before = step_along (in.magnitude + i, stride, -1, level, slope);
      Floats after = step_along (in.magnitude + i, stride, 1, level, slope);
      Floats peak =
          between ((after - before) * 0.5f / most ((here - before) + (here - after), all (TINY)),
                   -0.5f, 0.5f);
      Ints major = offset_nibble (peak), minor = offset_nibble (peak * slope);
      Ints code = pick_ints (level, major | minor << 4, minor | major << 4)
                  & (here > before * INK_RIDGE_TIE) & (here * INK_RIDGE_TIE >= after);
      Shorts strengths = __builtin_convertvector ((Bits)here >> INK_STRENGTH_SHIFT, Shorts);
      Bytes offsets = __builtin_convertvector (__builtin_convertvector (code, Shorts), Bytes);

      memcpy (strength + i, &strengths, sizeof strengths);
      memcpy (offset + i, &offsets, sizeof offsets);
    }
}

/* Both halves of the bilateral filter. Constant `channels` and `weigh` keep the sums in registers.
 */
ALWAYS_INLINE void
bilateral_sums (const InkBilateralRows rows, float *const sums[5], int n, int channels,
                gboolean weigh)
{
  EACH_VECTOR (i, n)
    {
      Floats centre[4], sum[4], total = load (sums[4] + i);
      float *weights = rows.weights + i;

      for (int c = 0; c < channels; c++)
        {
          centre[c] = load (rows.upper[c] + i);
          sum[c] = load (sums[c] + i);
        }
      for (int tap = 0; tap < rows.taps; tap++, weights += rows.weights_stride)
        {
          gssize dx = rows.dx[tap];
          Floats other[4], weight;

          for (int c = 0; c < channels; c++)
            other[c] = load (weigh ? rows.lower[c] + i + dx : rows.upper[c] + i - dx);
          if (weigh)
            {
              Floats distance = (other[0] - centre[0]) * (other[0] - centre[0]);

              for (int c = 1; c < channels; c++)
                distance += (other[c] - centre[c]) * (other[c] - centre[c]);
              weight = exp2_negative (distance * rows.range + rows.space[tap]);
              store (weights, weight);
            }
          else
            weight = load (weights - dx);
          for (int c = 0; c < channels; c++)
            sum[c] += weight * other[c];
          total += weight;
        }
      for (int c = 0; c < channels; c++)
        store (sums[c] + i, sum[c]);
      store (sums[4] + i, total);
    }
}

static void
bilateral_weigh (const InkBilateralRows *rows, float *const sums[5], int n)
{
  if (rows->channels == 3)
    bilateral_sums (*rows, sums, n, 3, TRUE);
  else
    bilateral_sums (*rows, sums, n, 4, TRUE);
}

static void
bilateral_return (const InkBilateralRows *rows, float *const sums[5], int n)
{
  if (rows->channels == 3)
    bilateral_sums (*rows, sums, n, 3, FALSE);
  else
    bilateral_sums (*rows, sums, n, 4, FALSE);
}

/* The squared distance from a line's axis, and in `t` how far along it the nearest point is. */
ALWAYS_INLINE Floats
from_axis (InkCapsule line, int x, int y, Floats *t)
{
  float per_length = 1.0f / (line.dx * line.dx + line.dy * line.dy + TINY);
  Floats px = __builtin_convertvector (lane_numbers () + x, Floats) - line.x,
         py = all ((float)y - line.y);

  *t = between ((px * line.dx + py * line.dy) * per_length, 0, 1);
  px -= *t * line.dx;
  py -= *t * line.dy;
  return px * px + py * py;
}

static void
capsule (const InkCapsule *shape, int x, int y, float *coverage, gssize stride, int rows, int n)
{
  const InkCapsule line = *shape;

  for (int row = 0; row < rows; row++, coverage += stride)
    EACH_VECTOR (i, n)
      {
        Floats t, distance = square_root (from_axis (line, x + i, y + row, &t));
        Floats radius = line.radius + t * (line.end_radius - line.radius);
        Floats covered = least (radius + 0.5f - distance, least (radius + radius, all (1)));

        store (coverage + i, most (load (coverage + i), covered));
      }
}

static void
nearest (const InkCapsule *shape, float *squares, gssize stride, int rows, int n)
{
  const InkCapsule line = *shape;
  Floats t;

  for (int y = 0; y < rows; y++, squares += stride)
    EACH_VECTOR (x, n)
      store (squares + x, least (load (squares + x), from_axis (line, x, y, &t)));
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
        out[4 * start + i] = ((const guint8 *)pixels)[i] / 255.0f;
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
  capsule,
  nearest,
  widen,
};
