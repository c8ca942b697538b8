/* Lines one pixel wide, kept for a whole picture in a byte a pixel. */
#pragma once

#include "job.h"
#include "kernels.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef struct
{
  int width, height;
  /* An empty frame of one pixel surrounds the picture, so every pixel has eight neighbours. */
  gssize stride;
  /* 0 where there is no line. What the other values mean is up to the filter. */
  guint8 *weight;
  /* Where the line runs within each pixel, as the ridge kernel writes it. Borrowed; may be NULL. */
  const guint8 *offset;
} InkLineMap;

/* Pixels of a map, each by its ink_framed_index(). */
typedef INK_LIST (guint32) InkIndices;

#define INK_FULL_WEIGHT 255

InkLineMap *ink_line_map_new (InkJob *job, int width, int height);
void ink_line_map_free (gpointer map);

static inline gssize
ink_framed_index (gssize stride, int x, int y)
{
  return (y + 1) * stride + x + 1;
}

static inline gsize
ink_framed_size (int width, int height)
{
  return (gsize)(width + 2) * (height + 2);
}

/* The first line pixel of row `y` in [x, end), or `end`. */
static inline int
ink_line_map_next (const InkLineMap *map, int x, int end, int y)
{
  const guint8 *row = map->weight + ink_framed_index (map->stride, 0, y);

  for (; x + 8 <= end; x += 8)
    {
      guint64 eight;

      memcpy (&eight, row + x, sizeof eight);
      if (eight)
        return x + __builtin_ctzll (GUINT64_FROM_LE (eight)) / 8;
    }
  while (x < end && !row[x])
    x++;
  return x;
}

#define INK_EACH_LINE_PIXEL(x, y, map)                                                             \
  for (int y = 0; y < (map)->height; y++)                                                          \
    for (int x = 0; (x = ink_line_map_next (map, x, (map)->width, y)) < (map)->width; x++)

/* Up to this many pixels of a row are looked at together. */
#define INK_STRETCH 62

/* Bit i + 1 says whether the i-th of `count` pixels from `index` is a line pixel. The pixels before
 * and after them have their bits too; higher bits mean nothing. */
static inline guint64
ink_line_map_bits (const InkLineMap *map, gssize index, int count)
{
  guint64 bits = 0;
#ifdef __SSE2__
  for (int i = 0; i < count + 2; i += 16)
    {
      __m128i sixteen = _mm_loadu_si128 ((gconstpointer)(map->weight + index - 1 + i));

      bits |= (guint64)(guint16)~_mm_movemask_epi8 (_mm_cmpeq_epi8 (sixteen, _mm_setzero_si128 ()))
              << i;
    }
#else
  const guint64 low_bits = 0x7f7f7f7f7f7f7f7f;
  guint64 eight;

  for (int i = 0; i < count + 2; i += 8)
    {
      memcpy (&eight, map->weight + index - 1 + i, sizeof eight);
      eight = GUINT64_FROM_LE (eight);
      /* The product gathers each byte's top bit. */
      bits |=
          ((((eight & low_bits) + low_bits) | eight) & ~low_bits) * 0x0002040810204081 >> 56 << i;
    }
#endif
  return bits;
}

/* The bits of those `count` pixels themselves. */
static inline guint64
ink_stretch_mask (guint count)
{
  return ((guint64)2 << count) - 2;
}

/* The line's position relative to the centre of the pixel at `index`. */
static inline void
ink_line_map_offset (const InkLineMap *map, gssize index, float *dx, float *dy)
{
  int code = map->offset ? map->offset[index] : 0;

  code = code ? code : INK_OFFSET_CENTRE * 17;

  *dx = (float)((code & 15) - INK_OFFSET_CENTRE) * (1 / INK_OFFSET_STEPS);
  *dy = (float)((code >> 4) - INK_OFFSET_CENTRE) * (1 / INK_OFFSET_STEPS);
}

/* The eight neighbours, clockwise from the right one; the even ones share a side. */
static const int ink_around_x[8] = { 1, 1, 0, -1, -1, -1, 0, 1 };
static const int ink_around_y[8] = { 0, 1, 1, 1, 0, -1, -1, -1 };

static inline gssize
ink_line_map_step (const InkLineMap *map, int neighbour)
{
  return ink_around_y[neighbour] * map->stride + ink_around_x[neighbour];
}

/* Bit k says whether neighbour k is a line pixel. */
static inline guint
ink_line_map_around (const InkLineMap *map, gssize index)
{
  guint around = 0;

  for (int k = 0; k < 8; k++)
    around |= (guint)(map->weight[index + ink_line_map_step (map, k)] != 0) << k;
  return around;
}

/* The same without the diagonals that would cut the corner that a neighbour at the side makes. */
static inline guint
ink_links_among (guint around)
{
  return around & ~((around << 1 | around >> 1 | around << 7) & 0xaa);
}

static inline guint
ink_line_map_links (const InkLineMap *map, gssize index)
{
  return ink_links_among (ink_line_map_around (map, index));
}

/* Whether the lines around a pixel stay as connected, and the areas as apart, without it. */
gboolean ink_is_simple (guint around);

/* Takes the corners out of stairs, so that a line is one pixel wide on a slope too. */
void ink_line_map_thin_stairs (InkLineMap *map);

typedef struct
{
  guint32 pixel;
  guint8 weight;
} InkTaken;
typedef INK_LIST (InkTaken) InkPiece;

/* Moves the piece around a pixel from the map to the list. */
void ink_take_piece (InkJob *job, InkLineMap *map, gssize start, InkPiece *piece);
