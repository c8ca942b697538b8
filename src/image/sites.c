/* Exact: first along the columns, then by the lower envelope of a row's parabolas (Meijster). */
#include "sites.h"

typedef struct
{
  guint32 *cells;
  int width;
} Rows;

typedef struct
{
  guint32 site;
  /* Its column, and the first at which it is nearest. */
  int x, from;
  gint64 squared;
} Parabola;

static void
search_row (int y, InkScratch *scratch, gpointer data)
{
  const Rows *self = data;
  guint32 *row = self->cells + (gsize)y * self->width;
  Parabola *envelope = ink_scratch_take (scratch, sizeof (Parabola) * self->width);
  int count = 0;

  for (int x = 0; x < self->width; x++)
    if (row[x] != INK_NO_SITE)
      {
        gint64 rise = (gint64)(row[x] / self->width) - y, squared = rise * rise + (gint64)x * x,
               from = 0;

        for (; count; count--, from = 0)
          {
            const Parabola *last = &envelope[count - 1];

            from = (squared - last->squared) / (2 * (gint64)(x - last->x))
                   + (squared >= last->squared);
            if (from > last->from)
              break;
          }
        if (from < self->width)
          envelope[count++] = (Parabola){ row[x], x, (int)from, squared };
      }
  for (int x = self->width - 1; count && x >= 0; x--)
    {
      row[x] = envelope[count - 1].site;
      count -= envelope[count - 1].from == x;
    }
}

void
ink_find_nearest_sites (InkJob *job, guint32 *cells, int width, int height)
{
  gsize size = ink_job_stopped (job) ? 0 : (gsize)width * height;

  for (gsize i = width; i < size; i++)
    cells[i] = cells[i] == INK_NO_SITE ? cells[i - width] : cells[i];
  for (gsize i = size ? size - width : 0; i-- > 0;)
    {
      guint32 below = cells[i + width];

      if (below != INK_NO_SITE && below > i
          && (cells[i] == INK_NO_SITE || below - i < i - cells[i]))
        cells[i] = below;
    }
  ink_job_for_each (job, height, search_row, &(Rows){ cells, width });
}
