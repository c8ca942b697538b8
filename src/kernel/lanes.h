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
load (const void *from)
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

/* Each lane of the mask is all ones or all zeros. */
ALWAYS_INLINE Floats
pick (Ints mask, Floats yes, Floats no)
{
#if defined(__AVX2__) && INK_LANES == 8
  return _mm256_blendv_ps (no, yes, (Floats)mask);
#else
  return (Floats)((mask & (Ints)yes) | (~mask & (Ints)no));
#endif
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

ALWAYS_INLINE Floats
gather (const float *from, Ints places)
{
#if defined(__AVX512F__) && INK_LANES == 16
  return _mm512_i32gather_ps ((__m512i)places, from, 4);
#elif defined(__AVX2__) && INK_LANES == 8
  return _mm256_i32gather_ps (from, (__m256i)places, 4);
#else
  Floats values;

  for (int i = 0; i < INK_LANES; i++)
    values[i] = from[places[i]];
  return values;
#endif
}

/* The number at each place, and the one after it. */
ALWAYS_INLINE void
gather_pairs (const float *from, Ints places, Floats *first, Floats *second)
{
#if defined(__AVX2__) && INK_LANES == 8
  /* Eight plain loads take less time than even one gather. */
  double pairs[8];

  for (int i = 0; i < 8; i++)
    memcpy (pairs + i, from + places[i], sizeof *pairs);

  Floats one = (Floats)_mm256_setr_pd (pairs[0], pairs[1], pairs[4], pairs[5]),
         other = (Floats)_mm256_setr_pd (pairs[2], pairs[3], pairs[6], pairs[7]);
  *first = _mm256_shuffle_ps (one, other, _MM_SHUFFLE (2, 0, 2, 0));
  *second = _mm256_shuffle_ps (one, other, _MM_SHUFFLE (3, 1, 3, 1));
#else
  *first = gather (from, places);
  *second = gather (from + 1, places);
#endif
}

/* A pixel of three or four bytes to each lane. The fourth byte after three is any. */
ALWAYS_INLINE Ints
load_pixels (const guint8 *from, gssize bytes)
{
  Ints pixels;

  if (bytes == 4)
    return (Ints)load (from);
#ifdef __AVX2__
  __m256i apart =
      _mm256_broadcastsi128_si256 (_mm_setr_epi32 (0x020100, 0x050403, 0x080706, 0x0b0a09));

  for (gssize i = 0; i < INK_LANES; i += 8)
    {
      __m256i eight = _mm256_shuffle_epi8 (
          _mm256_loadu2_m128i ((gconstpointer)(from + 3 * i + 12), (gconstpointer)(from + 3 * i)),
          apart);

      memcpy ((gint32 *)&pixels + i, &eight, sizeof eight);
    }
#else
  for (gssize i = 0; i < INK_LANES; i++)
    memcpy ((gint32 *)&pixels + i, from + 3 * i, 4);
#endif
  return pixels;
}

#if defined(__AVX512F__) && INK_LANES == 16
#define NATIVE(x86, arm) _mm512_##x86##_ps
#elif defined(__AVX2__) && INK_LANES == 8
#define NATIVE(x86, arm) _mm256_##x86##_ps
#elif defined(__x86_64__) && INK_LANES == 4
#define NATIVE(x86, arm) _mm_##x86##_ps
#elif defined(__aarch64__)
#define NATIVE(x86, arm) v##arm##q_f32
#endif

#ifdef NATIVE
#define minimum NATIVE (min, minnm)
#define maximum NATIVE (max, maxnm)
#define square_root NATIVE (sqrt, sqrt)
#else
ALWAYS_INLINE Floats
minimum (Floats a, Floats b)
{
  return pick (a < b, a, b);
}

ALWAYS_INLINE Floats
maximum (Floats a, Floats b)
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

/* a · b + c, in one step if that is allowed and the processor can. */
ALWAYS_INLINE Floats
multiply_add (Floats a, Floats b, Floats c, gboolean may_fuse)
{
#if (defined(__FMA__) && INK_LANES == 8) || (defined(__AVX512F__) && INK_LANES == 16)
  if (may_fuse)
    return NATIVE (fmadd, ) (a, b, c);
#elif defined(__aarch64__) && INK_LANES == 4
  if (may_fuse)
    return vfmaq_f32 (c, a, b);
#endif
  return a * b + c;
}

ALWAYS_INLINE Floats
between (Floats value, float low, float high)
{
  return minimum (maximum (value, all (low)), all (high));
}

/* Floats from 0 up are in the order of their bits, and whole numbers have units of their own. */
#if defined(__AVX2__) && INK_LANES == 8
ALWAYS_INLINE Floats
least_positive (Floats a, Floats b)
{
  return (Floats)_mm256_min_epi32 ((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE Floats
within_unit (Floats value)
{
  return least_positive ((Floats)_mm256_max_epi32 ((__m256i)value, _mm256_setzero_si256 ()),
                         all (1));
}
#else
#define least_positive minimum
#define within_unit(value) between (value, 0, 1)
#endif
