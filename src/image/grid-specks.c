#include "grid-specks.h"

#include <string.h>

/* Cells of one sign, side by side in a row. */
typedef struct
{
  guint32 first, end;
  /* A run that has no earlier one in its piece is its own parent, and has the piece's size. */
  guint32 parent, size;
  gboolean is_shape;
} Run;

typedef INK_LIST (Run) Runs;

static Run *
root_of (Runs *runs, guint32 index)
{
  while (runs->at[index].parent != index)
    index = runs->at[index].parent = runs->at[runs->at[index].parent].parent;
  return &runs->at[index];
}

static void
unite (Run *one, Run *other)
{
  if (one == other)
    return;
  MIN (one, other)->size += MAX (one, other)->size;
  MAX (one, other)->parent = MIN (one, other)->parent;
}

void
ink_grid_drop_specks (InkJob *job, const InkGrid *grid, float min_area, float min_hole,
                      const InkGrid *spared)
{
  g_autofree guint8 *signs = ink_grid_signs (job, grid);
  guint32 width = grid->width, size = (guint32)ink_grid_cells (job, grid), above = 0;
  Runs runs = { 0 };

  for (guint32 first = 0, end; first < size; first = end)
    {
      guint32 own = (guint32)runs.count, row_end = first - first % width + width;
      gboolean is_shape = signs[first];
      const guint8 *change = memchr (signs + first, !is_shape, row_end - first);

      end = change ? (guint32)(change - signs) : row_end;
      if (!ink_list_push (job, &runs, (Run){ first, end, own, end - first, is_shape }))
        break;
      while (runs.at[above].end + width <= first)
        above++;
      for (guint32 k = above; runs.at[k].first + width < end; k++)
        if (runs.at[k].is_shape == is_shape)
          unite (root_of (&runs, k), root_of (&runs, own));
    }
  for (guint32 k = 0; k < runs.count; k++)
    {
      const Run *root = root_of (&runs, k);

      if ((float)root->size < (root->is_shape ? min_area : min_hole)
          && !(spared
               && spared->at[ink_grid_index (spared,
                                             ink_times (ink_grid_middle (grid, root->first),
                                                        (float)spared->width / (float)width))]
                      > 0))
        for (guint32 i = runs.at[k].first; i < runs.at[k].end; i++)
          grid->at[i] = root->is_shape ? -1 : 1;
    }
  g_free (runs.at);
}
