/* Strips are flooded in parallel, then the floods go on across the seams. */
#include "hysteresis.h"

#include "thresholds.h"

#include <string.h>

#define STRIP_HEIGHT 128

enum
{
  WEAK = 1,
  STRONG = 2,
  KEPT = INK_FULL_WEIGHT
};

typedef struct
{
  InkJob *job;
  const InkRidges *ridges;
  InkLineMap *map;
  guint16 low, high;
} Flood;

/* The indices of a strip's rows, frame included. */
static void
strip_range (const InkLineMap *map, int strip, gssize *begin, gssize *end)
{
  *begin = ink_framed_index (map->stride, -1, strip * STRIP_HEIGHT);
  *end = ink_framed_index (map->stride, -1, MIN ((strip + 1) * STRIP_HEIGHT, map->height));
}

static void
spread (const Flood *flood, gssize index, gssize begin, gssize end, InkIndices *stack)
{
  guint8 *marks = flood->map->weight;
  gssize stride = flood->map->stride;

  marks[index] = KEPT;
  for (;;)
    {
      for (gssize row = index - stride; row <= index + stride; row += stride)
        for (gssize other = row - 1; row >= begin && row < end && other <= row + 1; other++)
          if ((guint8)(marks[other] - WEAK) <= STRONG - WEAK)
            {
              marks[other] = KEPT;
              if (!ink_list_push (flood->job, stack, (guint32)other))
                return;
            }
      if (!stack->count)
        return;
      index = stack->at[--stack->count];
    }
}

static void
flood_strip (int strip, InkScratch *scratch, gpointer data)
{
  const Flood *flood = data;
  const guint16 *strength = flood->ridges->strength, low = flood->low, high = flood->high;
  const guint8 *offset = flood->ridges->offset;
  guint8 *marks = flood->map->weight;
  InkIndices stack = { 0 };
  gssize begin, end;

  strip_range (flood->map, strip, &begin, &end);
  for (gssize i = begin, stop = end; i < stop; i++)
    marks[i] = (offset[i] != 0) * ((strength[i] >= low) + (strength[i] >= high));
  for (guint8 *seed = marks + begin; (seed = memchr (seed, STRONG, marks + end - seed));)
    spread (flood, seed - marks, begin, end, &stack);
  g_free (stack.at);
}

static void
flood_seams (const Flood *flood)
{
  const InkLineMap *map = flood->map;
  InkIndices stack = { 0 };

  for (int seam = STRIP_HEIGHT; seam < map->height && !ink_job_stopped (flood->job);
       seam += STRIP_HEIGHT)
    for (gssize i = ink_framed_index (map->stride, 0, seam - 1);
         i < ink_framed_index (map->stride, map->width, seam); i++)
      if (map->weight[i] == KEPT)
        spread (flood, i, 0, G_MAXSSIZE, &stack);
  g_free (stack.at);
}

static void
drop_weak (int strip, InkScratch *scratch, gpointer data)
{
  const Flood *flood = data;
  guint8 *marks = flood->map->weight;
  gssize begin, end;

  strip_range (flood->map, strip, &begin, &end);
  for (gssize i = begin, stop = end; i < stop; i++)
    marks[i] = marks[i] == KEPT ? KEPT : 0;
}

InkLineMap *
ink_hysteresis (InkJob *job, const InkRidges *ridges, float low, float high)
{
  Flood flood = { job, ridges, ink_line_map_new (job, ridges->width, ridges->height),
                  ink_strength_encode (MIN (low, high)), ink_strength_encode (MAX (low, high)) };
  int strips = (ridges->height + STRIP_HEIGHT - 1) / STRIP_HEIGHT;

  if (!flood.map)
    return NULL;
  flood.map->offset = ridges->offset;
  if (ink_job_for_each (job, strips, flood_strip, &flood))
    flood_seams (&flood);
  if (ink_job_for_each (job, strips, drop_weak, &flood))
    ink_line_map_thin_stairs (flood.map);
  return flood.map;
}

InkLineMap *
ink_hysteresis_for_detail (InkJob *job, const InkRidges *ridges, float detail)
{
  float high = ink_threshold_for_detail (ridges, detail);

  return ink_hysteresis (job, ridges, high / 2, high);
}
