/* Random numbers that depend only on a seed and a position, never on the order of asking. */
#pragma once

#include <glib.h>

static inline guint32
ink_hash (guint32 seed, guint32 index)
{
  guint64 bits = ((guint64)seed << 32 | index) + 0x9e3779b97f4a7c15u;

  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
  return (guint32)(bits >> 32);
}

/* From 0 to just under 1. */
static inline float
ink_random (guint32 seed, guint32 index)
{
  return (float)(ink_hash (seed, index) >> 8) * 0x1p-24f;
}
