#include "network.h"

#include "attention.h"
#include "kernels.h"
#include "portable.h"

#include <string.h>

/* Memory that one layer after the other uses. */
typedef INK_LIST (float) Spare;

typedef struct
{
  InkJob *job;
  Spare weights, padded, windows;
} Runner;

/* NULL if the job has failed. */
static float *
reserve (InkJob *job, Spare *spare, gsize count)
{
  if (spare->room < count + INK_ROW_SLACK)
    {
      g_free (spare->at);
      spare->at = ink_job_new (job, float, count + INK_ROW_SLACK);
      spare->room = spare->at ? count + INK_ROW_SLACK : 0;
    }
  return spare->at;
}

static gsize
size_of (InkNetworkTensor tensor)
{
  return (gsize)tensor.height * tensor.width * tensor.channels;
}

/* No weight is infinite. One too small for a normal half counts as its multiple of 2^−24. */
static void
widen (const guint16 *restrict halves, float *restrict out, int count)
{
  for (int i = 0; i < count; i++)
    {
      guint32 size = halves[i] & 0x7fffu, bits = (size << 13) + (112u << 23);
      float normal;

      memcpy (&normal, &bits, sizeof normal);
      normal = size < 0x400 ? (float)(int)size * 0x1p-24f : normal;
      out[i] = halves[i] & 0x8000 ? -normal : normal;
    }
}

/* With the zeros that the windows reach; an odd one lies at the right and below. */
static const float *
padded (Runner *self, const InkNetworkLayer *layer, const float *in, gssize *stride)
{
  int side = MAX ((layer->out.width - 1) * layer->step + layer->size, layer->in.width),
      before = (side - layer->in.width) / 2;
  gssize channels = layer->in.channels, length = layer->in.width * channels;

  *stride = side * channels;

  float *out = reserve (self->job, &self->padded, *stride * side);
  for (gssize y = 0; out && y < side; y++)
    {
      float *row = out + y * *stride;

      if (y < before || y >= before + layer->in.height)
        {
          memset (row, 0, sizeof (float) * *stride);
          continue;
        }
      memset (row, 0, sizeof (float) * before * channels);
      memcpy (row + before * channels, in + (y - before) * length, sizeof (float) * length);
      memset (row + before * channels + length, 0,
              sizeof (float) * (*stride - length - before * channels));
    }
  return out;
}

static void
convolve (Runner *self, const InkNetworkLayer *layer, const float *in, const float *weights,
          float *out)
{
  InkNetworkTensor to = layer->out;
  gssize stride, run = (gssize)layer->size * layer->in.channels;
  InkWeights product = { weights, weights + layer->count - to.channels, (int)(run * layer->size),
                         to.channels };

  if (layer->size == 1)
    {
      ink_kernels ()->multiply (&product, in, out, to.height * to.width);
      return;
    }
  in = padded (self, layer, in, &stride);

  float *windows = reserve (self->job, &self->windows, (gsize)to.width * product.inputs);
  for (gssize y = 0; in && windows && y < to.height;
       y++, in += layer->step * stride, out += (gssize)to.width * to.channels)
    if (layer->kind == INK_LAYER_DEPTHWISE)
      ink_kernels ()->depthwise (&product, in, stride, layer->size, layer->step, out, to.width);
    else
      {
        for (gssize x = 0; x < to.width; x++)
          for (gssize k = 0; k < layer->size; k++)
            memcpy (windows + x * product.inputs + k * run,
                    in + k * stride + x * layer->step * layer->in.channels, sizeof (float) * run);
        ink_kernels ()->multiply (&product, windows, out, to.width);
      }
}

static void
spread (Runner *self, const InkNetworkLayer *layer, const float *in, const float *weights,
        float *out)
{
  gssize width = layer->in.width;
  InkWeights product = { weights, weights + layer->count - 4, layer->in.channels, 4 };
  float *fours = reserve (self->job, &self->windows, 4 * width);

  for (int y = 0; fours && y < layer->in.height;
       y++, in += width * layer->in.channels, out += 4 * width)
    {
      ink_kernels ()->multiply (&product, in, fours, (int)width);
      for (gssize i = 0; i < 4 * width; i++)
        out[i / 4 * 2 + i % 2 + i / 2 % 2 * 2 * width] = fours[i];
    }
}

static void
take_mean (InkNetworkTensor from, const float *restrict in, float *restrict out)
{
  memset (out, 0, sizeof (float) * from.channels);
  for (int i = 0; i < from.height * from.width; i++, in += from.channels)
    for (int c = 0; c < from.channels; c++)
      out[c] += in[c];
  for (int c = 0; c < from.channels; c++)
    out[c] /= (float)(from.height * from.width);
}

static void
pool (InkNetworkTensor to, const float *restrict in, float *restrict out)
{
  gssize channels = to.channels, stride = 2 * channels * to.width;

  for (int y = 0; y < to.height; y++, in += stride)
    for (int x = 0; x < to.width; x++, in += 2 * channels, out += channels)
      for (gssize c = 0; c < channels; c++)
        out[c] =
            MAX (MAX (in[c], in[c + channels]), MAX (in[c + stride], in[c + stride + channels]));
}

static void
resize (InkNetworkTensor from, const float *restrict in, float *restrict out)
{
  gssize channels = from.channels, stride = channels * from.width;

  for (int y = 0; y < 2 * from.height; y++)
    for (int x = 0; x < 2 * from.width; x++, out += channels)
      {
        const float *near = in + y / 2 * stride,
                    *far = in + CLAMP (y / 2 + (y % 2 ? 1 : -1), 0, from.height - 1) * stride;
        gssize own = x / 2 * channels,
               next = CLAMP (x / 2 + (x % 2 ? 1 : -1), 0, from.width - 1) * channels;

        for (gssize c = 0; c < channels; c++)
          out[c] = 0.5625f * near[own + c] + 0.1875f * (near[next + c] + far[own + c])
                   + 0.0625f * far[next + c];
      }
}

static void
pad (const InkNetworkLayer *layer, const float *in, float *out)
{
  memset (out, 0, sizeof (float) * size_of (layer->out));
  for (gssize i = 0; i < (gssize)layer->in.height * layer->in.width; i++)
    memcpy (out + i * layer->out.channels, in + i * layer->in.channels,
            sizeof (float) * layer->in.channels);
}

/* Each value with its own of `others`, which repeat after `period`. */
static void
combine (InkNetworkLayerKind kind, float *restrict values, gsize count,
         const float *restrict others, gsize period)
{
  for (float *end = values + count; values < end; values += period)
    if (kind == INK_LAYER_ADD)
      for (gsize i = 0; i < period; i++)
        values[i] += others[i];
    else if (kind == INK_LAYER_MULTIPLY)
      for (gsize i = 0; i < period; i++)
        values[i] *= others[i];
    else
      for (gsize i = 0; i < period; i++)
        values[i] = MAX (values[i], 0.0f) + MIN (values[i], 0.0f) * others[i];
}

static void
activate (InkNetworkLayerKind kind, float *values, gsize count)
{
  if (kind == INK_LAYER_RELU)
    for (gsize i = 0; i < count; i++)
      values[i] = MAX (values[i], 0.0f);
  else if (kind == INK_LAYER_HARD_SWISH)
    for (gsize i = 0; i < count; i++)
      values[i] *= MIN (MAX (values[i] + 3, 0.0f), 6.0f) * (1 / 6.0f);
  else
    for (gsize i = 0; i < count; i++)
      values[i] = 1 / (1 + ink_exp (-values[i]));
}

static void
run_layer (Runner *self, const InkNetworkLayer *layer, const guint16 *numbers, float *memory)
{
  float *in = memory + layer->in.place, *out = memory + layer->out.place,
        *weights = reserve (self->job, &self->weights, layer->count);
  gsize count = size_of (layer->out);

  if (!weights)
    return;
  widen (numbers, weights, layer->count);
  if (layer->kind >= INK_LAYER_ADD && layer->kind <= INK_LAYER_SIGMOID && in != out)
    memcpy (out, in, sizeof (float) * count);
  switch (layer->kind)
    {
    case INK_LAYER_CONVOLVE:
    case INK_LAYER_DEPTHWISE:
      convolve (self, layer, in, weights, out);
      break;
    case INK_LAYER_SPREAD:
      spread (self, layer, in, weights, out);
      break;
    case INK_LAYER_ADD:
    case INK_LAYER_MULTIPLY:
    case INK_LAYER_PRELU:
      combine (layer->kind, out, count, layer->count ? weights : memory + layer->other.place,
               layer->count ? (gsize)layer->count : size_of (layer->other));
      break;
    case INK_LAYER_RELU:
    case INK_LAYER_HARD_SWISH:
    case INK_LAYER_SIGMOID:
      activate (layer->kind, out, count);
      break;
    case INK_LAYER_MEAN:
      take_mean (layer->in, in, out);
      break;
    case INK_LAYER_MAX_POOL:
      pool (layer->out, in, out);
      break;
    case INK_LAYER_RESIZE:
      resize (layer->in, in, out);
      break;
    case INK_LAYER_PAD:
      pad (layer, in, out);
      break;
    case INK_LAYER_FRAME:
      ink_attention_frame (layer, numbers, memory);
      break;
    case INK_LAYER_CROP:
      ink_attention_crop (layer, memory);
      break;
    case INK_LAYER_UNFRAME:
      ink_attention_unframe (layer, memory);
      break;
    }
}

gboolean
ink_network_run (InkJob *job, const InkNetwork *network, float *memory)
{
  Runner runner = { .job = job };

  for (int i = 0; i < network->count && !ink_job_stopped (job); i++)
    run_layer (&runner, &network->layers[i], network->numbers + network->layers[i].first, memory);
  g_free (runner.weights.at);
  g_free (runner.padded.at);
  g_free (runner.windows.at);
  return !ink_job_stopped (job);
}
