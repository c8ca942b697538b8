/* The kernels in plain C: the reference that the vector versions are tested against. */
#include "tables.h"

#include <math.h>
#include <string.h>

static float
exp2_negative (float t)
{
  t = MIN (t, EXP2_LIMIT);
  float whole = rintf (t), fraction = t - whole;

  return ldexpf (EXP2_FRACTION (fraction), -(int)whole);
}

static gboolean
unpack (const guint8 *in, int bytes, float *const out[4], int n)
{
  gboolean opaque = TRUE;

  for (int i = 0; i < n; i++, in += bytes)
    {
      out[3][i] = bytes == 4 ? in[3] / 255.0f : 1;
      for (int c = 0; c < 3; c++)
        out[c][i] = in[c] / 255.0f * out[3][i];
      opaque &= out[3][i] == 1;
    }
  return opaque;
}

static void
mix (const float *const in[3], const float weight[3], float *out, int n)
{
  for (int i = 0; i < n; i++)
    out[i] = in[0][i] * weight[0] + in[1][i] * weight[1] + in[2][i] * weight[2];
}

static void
convolve (const float *in, gssize step, const float *taps, int radius, float *out, int n)
{
  for (int i = 0; i < n; i++)
    {
      out[i] = in[i] * taps[0];
      for (int k = 1; k <= radius; k++)
        out[i] += (in[i - k * step] + in[i + k * step]) * taps[k];
    }
}

static void
add_fwidth (const float *x0, const float *x1, const float *y0, const float *y1, float *sum, int n)
{
  for (int i = 0; i < n; i++)
    {
      float width = fabsf (x1[i] - x0[i]) + fabsf (y1[i] - y0[i]);

      sum[i] += width * width;
    }
}

static void
root (float *row, float gain, int n)
{
  for (int i = 0; i < n; i++)
    row[i] = sqrtf (row[i]) * gain;
}

static void
sigmoid (float *row, float midpoint, float steepness, int n)
{
  for (int i = 0; i < n; i++)
    {
      float t = (row[i] - midpoint) * (steepness * LOG2_E);

      row[i] = 1.0f / (1.0f + exp2_negative (MAX (t, -EXP2_LIMIT)));
    }
}

static void
tensor (const InkDerivative *in, const InkTensorRow *out, int n)
{
  for (int i = 0; i < n; i++)
    {
      float xx = 0, xy = 0, yy = 0;

      for (int c = 0; c < in->channels; c++)
        {
          const float *at = in->channel[c] + i, *up = at - in->stride, *down = at + in->stride;
          float falling = down[1] - up[-1], rising = up[1] - down[-1];
          float gx = ((falling + rising) * in->side + (at[1] - at[-1]) * in->middle)
                     * (in->weight[c] * in->x_gain);
          float gy = ((falling - rising) * in->side + (down[0] - up[0]) * in->middle)
                     * (in->weight[c] * in->y_gain);

          xx += gx * gx;
          xy += gx * gy;
          yy += gy * gy;
        }
      float cos2 = xx - yy, sin2 = xy + xy;

      out->magnitude[i] = sqrtf ((xx + yy + sqrtf (cos2 * cos2 + sin2 * sin2)) * 0.5f);
      out->cos2[i] = cos2;
      out->sin2[i] = sin2;
    }
}

static int
offset_nibble (float offset)
{
  return (int)(offset * INK_OFFSET_STEPS + (INK_OFFSET_CENTRE + 0.5f));
}

static void
ridge (const InkTensorRow *in, gssize stride, guint16 *strength, guint8 *offset, int n)
{
  for (int i = 0; i < n; i++)
    {
      const float *at = in->magnitude + i;
      float cos2 = in->cos2[i], sin2 = in->sin2[i];
      /* One step along the gradient's main axis moves this far along the other. */
      float slope = sin2 / (sqrtf (cos2 * cos2 + sin2 * sin2) + fabsf (cos2) + TINY);
      slope = CLAMP (slope, -1.0f, 1.0f);
      gssize along = cos2 >= 0 ? 1 : stride, aside = cos2 >= 0 ? stride : 1;
      gssize diagonal = slope > 0 ? along + aside : along - aside;
      float before = at[-along] + (at[-diagonal] - at[-along]) * fabsf (slope);
      float after = at[along] + (at[diagonal] - at[along]) * fabsf (slope);
      guint32 bits;

      memcpy (&bits, at, sizeof bits);
      strength[i] = bits >> INK_STRENGTH_SHIFT;
      offset[i] = 0;
      if (*at > before * INK_RIDGE_TIE && *at * INK_RIDGE_TIE >= after)
        {
          float peak = (after - before) * 0.5f / MAX ((*at - before) + (*at - after), TINY);

          peak = CLAMP (peak, -0.5f, 0.5f);
          int major = offset_nibble (peak), minor = offset_nibble (peak * slope);
          offset[i] = cos2 >= 0 ? major | minor << 4 : minor | major << 4;
        }
    }
}

static void
bilateral_weigh (const InkBilateralRows *rows, float *const sums[5], int n)
{
  for (int i = 0; i < n; i++)
    for (int tap = 0; tap < rows->taps; tap++)
      {
        int dx = rows->dx[tap];
        float distance = 0;

        for (int c = 0; c < rows->channels; c++)
          {
            float difference = rows->lower[c][i + dx] - rows->upper[c][i];

            distance += difference * difference;
          }
        float weight = exp2_negative (distance * rows->range + rows->space[tap]);

        rows->weights[tap * rows->weights_stride + i] = weight;
        for (int c = 0; c < rows->channels; c++)
          sums[c][i] += weight * rows->lower[c][i + dx];
        sums[4][i] += weight;
      }
}

static void
bilateral_return (const InkBilateralRows *rows, float *const sums[5], int n)
{
  for (int i = 0; i < n; i++)
    for (int tap = 0; tap < rows->taps; tap++)
      {
        int dx = rows->dx[tap];
        float weight = rows->weights[tap * rows->weights_stride + i - dx];

        for (int c = 0; c < rows->channels; c++)
          sums[c][i] += weight * rows->upper[c][i - dx];
        sums[4][i] += weight;
      }
}

static void
value_and_saturation (const float *const in[4], float *value, float *saturation, int n)
{
  for (int i = 0; i < n; i++)
    {
      float max = MAX (MAX (MAX (in[0][i], in[1][i]), in[2][i]), 0),
            min = MAX (MIN (MIN (in[0][i], in[1][i]), in[2][i]), 0);

      value[i] = max / MAX (in[3][i], 1e-6f);
      saturation[i] = (max - min) / MAX (max, INK_NEARLY_BLACK);
    }
}

static void
quantise (const float *in, gssize stride, float steps, float softness, float *out, int n)
{
  for (int i = 0; i < n; i++)
    {
      float level = in[i] * steps, below = (float)(int)MIN (level, MAX_LEVEL);
      float per_pixel = (fabsf (in[i + 1] - in[i - 1]) + fabsf (in[i + stride] - in[i - stride]))
                        * (0.6f * steps);
      float t = (level - below - 0.5f) / MIN (MAX (per_pixel, softness) + 1e-3f, 1.0f) + 0.499f;

      t = CLAMP (t, 0.0f, 1.0f);
      out[i] = (below + t * t * (3 - 2 * t)) * (1 / steps);
    }
}

static void
capsule (const InkCapsule *line, int x, int y, float *coverage, gssize stride, int rows, int n)
{
  float per_length = 1.0f / (line->dx * line->dx + line->dy * line->dy + TINY);

  for (int row = 0; row < rows; row++, coverage += stride)
    for (int i = 0; i < n; i++)
      {
        float px = (float)(x + i) - line->x, py = (float)(y + row) - line->y;
        float t = (px * line->dx + py * line->dy) * per_length;

        t = CLAMP (t, 0.0f, 1.0f);
        px -= t * line->dx;
        py -= t * line->dy;
        float radius = line->radius + t * (line->end_radius - line->radius);
        float covered = radius + 0.5f - sqrtf (px * px + py * py);

        /* A line thinner than a pixel never covers more than its width. */
        covered = MIN (covered, MIN (radius + radius, 1.0f));
        coverage[i] = MAX (coverage[i], covered);
      }
}

static void
dashes (const InkDash *dash, int count, float radius, gssize stride)
{
  for (; count-- > 0; dash++)
    capsule (&(InkCapsule){ dash->x, dash->y, dash->dx, dash->dy, radius, radius }, dash->left, -1,
             dash->corner, stride, 4, 4);
}

static void
nearest (const InkCapsule *line, float *squares, gssize stride, int rows, int n)
{
  float per_length = 1.0f / (line->dx * line->dx + line->dy * line->dy + TINY);

  for (int y = 0; y < rows; y++, squares += stride)
    for (int x = 0; x < n; x++)
      {
        float px = (float)x - line->x, py = (float)y - line->y;
        float t = (px * line->dx + py * line->dy) * per_length;

        t = CLAMP (t, 0.0f, 1.0f);
        px -= t * line->dx;
        py -= t * line->dy;
        squares[x] = MIN (squares[x], px * px + py * py);
      }
}

static void
widen (const guint8 *rgba, float *out, int n)
{
  for (int i = 0; i < 4 * n; i++)
    out[i] = rgba[i | 3] ? rgba[i] / 255.0f : 0;
}

static void
multiply (const InkWeights *layer, const float *in, float *out, int n)
{
  for (int i = 0; i < n; i++, in += layer->inputs, out += layer->outputs)
    {
      memcpy (out, layer->biases, sizeof (float) * layer->outputs);
      for (gssize k = 0; k < layer->inputs; k++)
        for (int c = 0; c < layer->outputs; c++)
          out[c] += in[k] * layer->weights[k * layer->outputs + c];
    }
}

static void
depthwise (const InkWeights *layer, const float *in, gssize stride, int size, int step, float *out,
           int n)
{
  gssize channels = layer->outputs;

  for (int i = 0; i < n; i++, in += step * channels, out += channels)
    {
      memcpy (out, layer->biases, sizeof (float) * channels);
      for (gssize k = 0; k < (gssize)size * size; k++)
        for (gssize c = 0; c < channels; c++)
          out[c] +=
              in[k / size * stride + k % size * channels + c] * layer->weights[k * channels + c];
    }
}

static float
within (float place, int size)
{
  return MIN (MAX (place, 0.0f), (float)(size - 1));
}

/* Between the pixels' middles. The border repeats. */
static float
sample (const InkFlowWalk *walk, float x, float y)
{
  x = within (x - 0.5f, walk->width);
  y = within (y - 0.5f, walk->height);

  int column = (int)x, row = (int)y, next = column + 1 < walk->width;
  const float *upper = walk->values + (gssize)row * walk->width + column,
              *lower = upper + (row + 1 < walk->height ? walk->width : 0);
  float u = x - (float)column, above = upper[0] + u * (upper[next] - upper[0]),
        below = lower[0] + u * (lower[next] - lower[0]);

  return above + (y - (float)row) * (below - above);
}

static void
follow (const InkFlowWalk *walk, int y, float *out)
{
  for (int i = 0; i < walk->width; i++)
    {
      gssize own = (gssize)y * walk->width + i;
      float sum = walk->values[own], at_x[] = { (float)i + 0.5f, (float)i + 0.5f },
            at_y[] = { (float)y + 0.5f, (float)y + 0.5f },
            way_x[] = { -walk->across[2 * own + 1], walk->across[2 * own + 1] },
            way_y[] = { walk->across[2 * own], -walk->across[2 * own] };

      for (int k = 0; k < walk->steps; k++)
        for (int side = 0; side < 2; side++)
          {
            at_x[side] += way_x[side] * walk->step_length;
            at_y[side] += way_y[side] * walk->step_length;
            sum += walk->weights[k] * sample (walk, at_x[side], at_y[side]);

            const float *across = walk->across
                                  + 2
                                        * ((gssize)within (at_y[side], walk->height) * walk->width
                                           + (gssize)within (at_x[side], walk->width));
            float onwards = copysignf (1, across[0] * way_y[side] - across[1] * way_x[side]);

            way_x[side] = -across[1] * onwards;
            way_y[side] = across[0] * onwards;
          }
      out[i] = sum / walk->total;
    }
}

const InkKernels ink_kernels_plain = {
  "plain",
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
