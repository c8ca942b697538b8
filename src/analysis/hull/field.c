#include "field.h"

#include "kernels.h"

#define CELL 128
#define LEAF 16

static int
columns_of (const InkField *field)
{
  return (field->area.width + CELL - 1) / CELL;
}

typedef struct
{
  InkJob *job;
  InkField *field;
} Building;

static void
keep_cell (InkSquare cell, const InkSegment *segments, gsize count, gpointer data)
{
  const Building *self = data;
  InkField *field = self->field;
  int x = (int)cell.x - field->area.x, y = (int)cell.y - field->area.y;

  if (x >= field->area.width || y >= field->area.height)
    return;
  field->cells[(gsize)(y / CELL) * columns_of (field) + x / CELL] =
      (InkSpan){ field->segments.count, (int)count, FALSE, 0 };
  for (gsize i = 0; i < count; i++)
    (void)ink_list_push (self->job, &field->segments, segments[i]);
}

InkField
ink_field_new (InkJob *job, const InkPolylines *loops, float reach)
{
  InkSegments all = ink_segments_of (job, loops);
  /* On the tiles' grid, so that each cell is divided once. */
  InkRect box = ink_polylines_box (loops, reach);
  int x = (int)ink_floor_div (box.x, CELL) * CELL, y = (int)ink_floor_div (box.y, CELL) * CELL;
  InkField field = { .area = { x, y, ink_rect_right (box) - x, ink_rect_bottom (box) - y },
                     .reach = reach,
                     .crossings = ink_crossings_of (job, &all) };

  field.cells = ink_job_new (job, InkSpan,
                             (gsize)columns_of (&field) * ((field.area.height + CELL - 1) / CELL));
  ink_nearest_search (job, ink_square_over (field.area, CELL), all.at, all.count,
                      &(InkNearestSearch){ CELL, 0, reach, keep_cell, &(Building){ job, &field } });
  g_free (all.at);
  return field;
}

void
ink_field_clear (InkField *field)
{
  g_free (field->crossings.at);
  g_free (field->cells);
  g_free (field->segments.at);
}

static void
measure_leaf (InkSquare leaf, const InkSegment *segments, gsize count, gpointer data)
{
  const InkPlane *plane = data;
  InkRect whole = { (int)leaf.x, (int)leaf.y, LEAF, LEAF },
          part = ink_rect_intersect (whole, plane->rect);
  float squares[LEAF * LEAF];

  if (ink_rect_is_empty (part))
    return;
  for (int i = 0; i < LEAF * LEAF; i++)
    squares[i] = INFINITY;
  for (gsize i = 0; i < count; i++)
    {
      InkVec from = ink_minus (segments[i].from, (InkVec){ leaf.x + 0.5f, leaf.y + 0.5f }),
             way = ink_minus (segments[i].to, segments[i].from);

      /* A leaf's rows are whole vectors in every instruction set, so they need no slack. */
      ink_kernels ()->nearest (&(InkCapsule){ from.x, from.y, way.x, way.y, 0, 0 }, squares, LEAF,
                               LEAF, LEAF);
    }
  for (int y = part.y; y < ink_rect_bottom (part); y++)
    {
      const float *in = squares + (y - whole.y) * LEAF + (part.x - whole.x);
      float *out = ink_plane_at (plane, part.x, y);

      for (int i = 0; i < part.width; i++)
        out[i] = MIN (out[i], sqrtf (in[i]));
    }
}

gboolean
ink_field_reaches (const InkField *field, InkRect tile)
{
  InkRect cells = ink_rect_cells (tile, field->area, CELL);

  for (int row = cells.y; row < ink_rect_bottom (cells); row++)
    for (int column = cells.x; column < ink_rect_right (cells); column++)
      if (field->cells[(gsize)row * columns_of (field) + column].count)
        return TRUE;
  return FALSE;
}

InkPlane
ink_field_read (InkJob *job, const InkField *field, InkRect tile, InkScratch *scratch)
{
  InkPlane distance = ink_plane_new_filled (scratch, tile, field->reach);
  InkRect cells = ink_rect_cells (tile, field->area, CELL);

  for (int row = cells.y; row < ink_rect_bottom (cells); row++)
    for (int column = cells.x; column < ink_rect_right (cells); column++)
      {
        InkSpan own = field->cells[(gsize)row * columns_of (field) + column];
        InkSquare cell = { (float)(field->area.x + column * CELL),
                           (float)(field->area.y + row * CELL), CELL };

        if (own.count)
          ink_nearest_search (
              job, cell, field->segments.at + own.first, own.count,
              &(InkNearestSearch){ LEAF, 0, field->reach, measure_leaf, &distance });
      }
  ink_crossings_negate_inside (&field->crossings, &distance);
  return distance;
}
