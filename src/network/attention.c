#include "attention.h"

#include <math.h>
#include <string.h>

/* A frame has so many cells a side, and is so much larger than its points. */
#define FRAME_CELLS 16
#define FRAME_GROWTH 1.5f

/* From a frame's cells to the features': the upper half of a 4×4 matrix, which later layers scale.
 */
typedef struct
{
  float xx, xy, xz, x, yx, yy, yz, y, rest[8];
} Frame;

void
ink_attention_frame (const InkNetworkLayer *layer, const guint16 *points, float *memory)
{
  const float (*mesh)[3] = (const float (*)[3]) (memory + layer->in.place);
  float dx = mesh[points[1]][0] - mesh[points[0]][0], dy = mesh[points[1]][1] - mesh[points[0]][1],
        length = sqrtf (dx * dx + dy * dy) + 1e-20f, cosine = dx / length, sine = dy / length,
        min[2] = { INFINITY, INFINITY }, max[2] = { -INFINITY, -INFINITY };

  /* The points after the first two count in pairs. */
  for (int k = 2; k < layer->count; k += 2)
    {
      const float *one = mesh[points[k]], *other = mesh[points[MIN (k + 1, layer->count - 1)]];
      float x = (one[0] + other[0]) / 2, y = (one[1] + other[1]) / 2,
            upright[2] = { x * cosine + y * sine, y * cosine - x * sine };

      for (int axis = 0; axis < 2; axis++)
        {
          min[axis] = MIN (min[axis], upright[axis]);
          max[axis] = MAX (max[axis], upright[axis]);
        }
    }

  float across = (max[0] - min[0]) * FRAME_GROWTH / FRAME_CELLS,
        down = (max[1] - min[1]) * FRAME_GROWTH / FRAME_CELLS,
        left = (min[0] + max[0] - across * FRAME_CELLS) / 2,
        top = (min[1] + max[1] - down * FRAME_CELLS) / 2;
  memcpy (memory + layer->out.place,
          &(Frame){ cosine * across,
                    -sine * down,
                    0,
                    cosine * left - sine * top,
                    sine * across,
                    cosine * down,
                    0,
                    sine * left + cosine * top,
                    { 0 } },
          sizeof (Frame));
}

static void
transform (const float *frame_at, float x, float y, float out[2])
{
  Frame frame;

  memcpy (&frame, frame_at, sizeof frame);
  out[0] = frame.xx * x + frame.xy * y + frame.x;
  out[1] = frame.yx * x + frame.yy * y + frame.y;
}

void
ink_attention_crop (const InkNetworkLayer *layer, float *memory)
{
  InkNetworkTensor in = layer->in;
  float *out = memory + layer->out.place, at[2];
  gssize channels = in.channels, stride = in.width * channels;

  for (int y = 0; y < FRAME_CELLS; y++)
    for (int x = 0; x < FRAME_CELLS; x++, out += channels)
      {
        transform (memory + layer->other.place, (float)x, (float)y, at);
        memset (out, 0, sizeof (float) * channels);
        if (!(at[0] >= 0 && at[1] >= 0 && at[0] <= (float)(in.width - 1)
              && at[1] <= (float)(in.height - 1)))
          continue;

        int column = MIN ((int)at[0], in.width - 2), row = MIN ((int)at[1], in.height - 2);
        const float *upper = memory + in.place + row * stride + column * channels,
                    *lower = upper + stride;
        float u = at[0] - (float)column, v = at[1] - (float)row;
        for (gssize c = 0; c < channels; c++)
          out[c] = (1 - v) * ((1 - u) * upper[c] + u * upper[c + channels])
                   + v * ((1 - u) * lower[c] + u * lower[c + channels]);
      }
}

void
ink_attention_unframe (const InkNetworkLayer *layer, float *memory)
{
  for (gssize i = 0; i < layer->in.width; i++)
    transform (memory + layer->other.place, memory[layer->in.place + 2 * i],
               memory[layer->in.place + 2 * i + 1], memory + layer->out.place + 2 * i);
}
