#include "plane.h"

#include <setjmp.h>
#include <string.h>

#define ALIGNMENT 64

typedef struct
{
  gpointer memory;
  gsize size;
} Block;

/* Tiles ask for the same sizes in the same order, so the n-th request reuses the n-th block. */
struct InkScratch
{
  GArray *blocks;
  guint used;
};

static void
clear_block (gpointer block)
{
  g_free (((Block *)block)->memory);
}

InkScratch *
ink_scratch_new (void)
{
  InkScratch *scratch = g_new0 (InkScratch, 1);

  scratch->blocks = g_array_new (FALSE, TRUE, sizeof (Block));
  g_array_set_clear_func (scratch->blocks, clear_block);
  return scratch;
}

void
ink_scratch_free (InkScratch *scratch)
{
  g_array_unref (scratch->blocks);
  g_free (scratch);
}

void
ink_scratch_reset (InkScratch *scratch)
{
  scratch->used = 0;
}

/* Where a thread goes on when its scratch memory runs out. */
typedef struct
{
  jmp_buf place;
  volatile gsize lacking;
} Guard;

static GPrivate innermost_guard;

gsize
ink_scratch_guard (void (*work) (gpointer data), gpointer data)
{
  Guard guard = { .lacking = 0 }, *outer = g_private_get (&innermost_guard);

  g_private_set (&innermost_guard, &guard);
  if (!setjmp (guard.place))
    work (data);
  g_private_set (&innermost_guard, outer);
  return guard.lacking;
}

G_GNUC_NORETURN static void
give_up (gsize size)
{
  Guard *guard = g_private_get (&innermost_guard);

  guard->lacking = size;
  longjmp (guard->place, 1);
}

gpointer
ink_scratch_take (InkScratch *scratch, gsize bytes)
{
  gsize size = bytes + sizeof (float) * 4 * INK_ROW_SLACK;

  if (scratch->used == scratch->blocks->len)
    g_array_set_size (scratch->blocks, scratch->used + 1);

  Block *block = &g_array_index (scratch->blocks, Block, scratch->used++);
  if (block->size < size)
    {
      clear_block (block);
      *block = (Block){ g_try_malloc (size + ALIGNMENT), 0 };
      if (!block->memory)
        give_up (size);
      block->size = size;
    }
  return (char *)block->memory + -(guintptr)block->memory % ALIGNMENT;
}

float *
ink_scratch_row (InkScratch *scratch, int width)
{
  return ink_scratch_take (scratch, sizeof (float) * width);
}

InkPlane
ink_plane_new (InkScratch *scratch, InkRect rect)
{
  gssize stride = (gssize)(rect.width + 2 * INK_ROW_SLACK - 1) / INK_ROW_SLACK * INK_ROW_SLACK;

  return (InkPlane){ ink_scratch_take (scratch, sizeof (float) * stride * rect.height), stride,
                     rect };
}

InkPlane
ink_plane_new_filled (InkScratch *scratch, InkRect rect, float value)
{
  InkPlane plane = ink_plane_new (scratch, rect);

  for (gssize i = 0; i < plane.stride * rect.height; i++)
    plane.data[i] = value;
  return plane;
}

void
ink_plane_extend (const InkPlane *plane, InkRect known)
{
  InkRect all = plane->rect;
  int first = known.x - all.x, last = first + known.width - 1;

  for (int y = known.y; y < ink_rect_bottom (known); y++)
    {
      float *row = ink_plane_at (plane, all.x, y);

      for (int x = 0; x < first; x++)
        row[x] = row[first];
      for (int x = last + 1; x < all.width; x++)
        row[x] = row[last];
    }
  for (int y = all.y; y < ink_rect_bottom (all); y++)
    {
      int nearest = CLAMP (y, known.y, ink_rect_bottom (known) - 1);

      if (nearest != y)
        memcpy (ink_plane_at (plane, all.x, y), ink_plane_at (plane, all.x, nearest),
                sizeof (float) * all.width);
    }
}
