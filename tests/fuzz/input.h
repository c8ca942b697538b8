/* A fuzzer's bytes, read as numbers. After their end, all is 0. */
#pragma once

#include <glib.h>

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

typedef struct
{
  const guint8 *at;
  gsize left;
} Input;

/* From 0 to `max`, from as few bytes as that needs. */
static inline int
take (Input *in, guint32 max)
{
  guint64 bits = 0;

  for (guint32 rest = max; rest && in->left; rest >>= 8, in->left--)
    bits = bits << 8 | *in->at++;
  return (int)(bits % ((guint64)max + 1));
}

static inline float
take_share (Input *in)
{
  return (float)take (in, 255) / 255;
}

/* A small range makes points that coincide, or lie on a line or a circle; a large one, overflow. */
static inline int
take_range (Input *in, int max_bits)
{
  return 1 << (1 + take (in, max_bits - 1));
}
