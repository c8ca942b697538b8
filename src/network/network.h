/* The forward pass of a small convolutional network. tools/network-tables.py writes the tables. */
#pragma once

#include "job.h"

#define INK_MAX_NETWORK_OUTPUTS 7

/* Floats at a place in the run's memory: rows of pixels, each with its channels side by side. */
typedef struct
{
  int place, height, width, channels;
} InkNetworkTensor;

typedef enum
{
  INK_LAYER_CONVOLVE,
  INK_LAYER_DEPTHWISE,
  /* A transposed convolution, which makes 2×2 pixels of each. */
  INK_LAYER_SPREAD,
  INK_LAYER_ADD,
  INK_LAYER_MULTIPLY,
  INK_LAYER_RELU,
  INK_LAYER_PRELU,
  INK_LAYER_HARD_SWISH,
  INK_LAYER_SIGMOID,
  INK_LAYER_MEAN,
  INK_LAYER_MAX_POOL,
  /* To twice the size. */
  INK_LAYER_RESIZE,
  /* With channels of zeros. */
  INK_LAYER_PAD,
  /* Attention: an upright frame around some points, the features in it, and points back from it. */
  INK_LAYER_FRAME,
  INK_LAYER_CROP,
  INK_LAYER_UNFRAME,
} InkNetworkLayerKind;

typedef struct
{
  InkNetworkLayerKind kind;
  InkNetworkTensor in, other, out;
  /* Of a convolution's window. */
  int size, step;
  /* Its numbers: weights and then biases, as 16-bit floats; or a frame's points. */
  int first, count;
} InkNetworkLayer;

typedef struct
{
  const InkNetworkLayer *layers;
  int count;
  const guint16 *numbers;
  /* The floats that a run needs. */
  int memory;
  InkNetworkTensor input, outputs[INK_MAX_NETWORK_OUTPUTS];
} InkNetwork;

extern const InkNetwork ink_subject_network, ink_face_finder_network, ink_face_mesh_network;

/* Runs on the calling thread, so that several inputs can run side by side. `memory` holds the input
 * at its place, and then the outputs at theirs. FALSE if the job has stopped. */
gboolean ink_network_run (InkJob *job, const InkNetwork *network, float *memory);
