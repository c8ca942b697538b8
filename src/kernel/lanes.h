/* Vectors of INK_LANES numbers, and the few operations that the compiler's extension lacks. */
#pragma once

#include <glib.h>
#include <string.h>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

typedef float Floats __attribute__ ((vector_size (4 * INK_LANES)));
typedef gint32 Ints __attribute__ ((vector_size (4 * INK_LANES)));
typedef guint32 Bits __attribute__ ((vector_size (4 * INK_LANES)));
typedef guint16 Shorts __attribute__ ((vector_size (2 * INK_LANES)));
typedef guint8 Bytes __attribute__ ((vector_size (INK_LANES)));

#define ALWAYS_INLINE static inline __attribute__ ((always_inline))

ALWAYS_INLINE Floats
load (const float *from)
{
  Floats value;

  memcpy (&value, from, sizeof value);
  return value;
}

ALWAYS_INLINE void
store (float *to, Floats value)
{
  memcpy (to, &value, sizeof value);
}

ALWAYS_INLINE Floats
all (float value)
{
  return value - (Floats){ 0 };
}

ALWAYS_INLINE Ints
pick_ints (Ints mask, Ints yes, Ints no)
{
  return (mask & yes) | (~mask & no);
}

ALWAYS_INLINE Floats
pick (Ints mask, Floats yes, Floats no)
{
  return (Floats)pick_ints (mask, (Ints)yes, (Ints)no);
}

ALWAYS_INLINE Floats
absolute (Floats value)
{
  return (Floats)((Ints)value & 0x7fffffff);
}

ALWAYS_INLINE Ints
lane_numbers (void)
{
  Ints numbers;

  for (int i = 0; i < INK_LANES; i++)
    numbers[i] = i;
  return numbers;
}

#if defined(__x86_64__) && INK_LANES == 16
#define NATIVE(x86, arm) _mm512_##x86##_ps
#elif defined(__x86_64__) && INK_LANES == 8
#define NATIVE(x86, arm) _mm256_##x86##_ps
#elif defined(__x86_64__)
#define NATIVE(x86, arm) _mm_##x86##_ps
#elif defined(__aarch64__)
#define NATIVE(x86, arm) v##arm##q_f32
#endif

#ifdef NATIVE
#define least NATIVE (min, minnm)
#define most NATIVE (max, maxnm)
#define square_root NATIVE (sqrt, sqrt)
#else
ALWAYS_INLINE Floats
least (Floats a, Floats b)
{
  return pick (a < b, a, b);
}

ALWAYS_INLINE Floats
most (Floats a, Floats b)
{
  return pick (a > b, a, b);
}

ALWAYS_INLINE Floats
square_root (Floats value)
{
  for (int i = 0; i < INK_LANES; i++)
    value[i] = __builtin_sqrtf (value[i]);
  return value;
}
#endif

ALWAYS_INLINE Floats
between (Floats value, float low, float high)
{
  return least (most (value, all (low)), all (high));
}
