/* A desk is dark, runs along the picture's border, and ends at a sharp edge. A shadow fades. */
#include "desk.h"

#define REACH 2
/* The ratio of the tones across a sharp edge, and across one that needs care. */
#define SHARP 1.45f
#define STEEP 1.06f
#define MOSTLY 0.7f

static void
find_range (const InkPlane *paper, int x, int y, float range[2])
{
  InkRect near =
      ink_rect_intersect (ink_rect_grow ((InkRect){ x, y, 1, 1 }, REACH, REACH), paper->rect);

  range[0] = range[1] = *ink_plane_at (paper, x, y);
  for (int v = near.y; v < ink_rect_bottom (near); v++)
    for (int u = near.x; u < ink_rect_right (near); u++)
      {
        range[0] = MIN (range[0], *ink_plane_at (paper, u, v));
        range[1] = MAX (range[1], *ink_plane_at (paper, u, v));
      }
}

typedef struct
{
  int x, y;
} Cell;

/* Lists the cells darker than `level` that hang together with the first. Returns how many. */
static int
flood (const InkPlane *paper, float level, float least_border, Cell *cells, guint8 *is_seen,
       gboolean *is_desk)
{
  InkRect rect = paper->rect;
  int count = 1, on_border = 0, on_edge = 0, on_sharp_edge = 0;

  for (int i = 0; i < count; i++)
    for (int side = 0; side < 4; side++)
      {
        Cell next = { cells[i].x + (side == 0) - (side == 1),
                      cells[i].y + (side == 2) - (side == 3) };
        int index = (next.y - rect.y) * rect.width + next.x - rect.x;
        float range[2];

        if (next.x < rect.x || next.y < rect.y || next.x >= ink_rect_right (rect)
            || next.y >= ink_rect_bottom (rect))
          on_border++;
        else if (*ink_plane_at (paper, next.x, next.y) >= level)
          {
            find_range (paper, next.x, next.y, range);
            on_edge++;
            on_sharp_edge += range[1] > SHARP * range[0];
          }
        else if (!is_seen[index])
          {
            is_seen[index] = TRUE;
            cells[count++] = next;
          }
      }
  *is_desk = (float)on_border > least_border * 2 * (float)(rect.width + rect.height)
             && (float)on_sharp_edge > MOSTLY * (float)on_edge;
  return count;
}

void
ink_mark_desk (InkJob *job, const InkPlane *paper, float white)
{
  /* Shares of the paper's tone, and of the picture's border. A hard shadow can be as dark as a
   * light desk, and hold part of the drawing, but does not go all round the page. A black in a
   * drawing may touch the border too. */
  static const float levels[] = { 0.68f, 0.36f }, least_borders[] = { 0.9f, 0.12f };
  InkRect rect = paper->rect;
  g_autofree Cell *cells = ink_job_new (job, Cell, (gsize)rect.width * rect.height);

  for (gsize k = 0; k < G_N_ELEMENTS (levels); k++)
    {
      g_autofree guint8 *is_seen = ink_job_new (job, guint8, (gsize)rect.width * rect.height);

      for (int i = 0; i < rect.width * rect.height && !ink_job_stopped (job); i++)
        {
          gboolean is_desk = FALSE;

          *cells = (Cell){ rect.x + i % rect.width, rect.y + i / rect.width };
          if (is_seen[i] || !(*ink_plane_at (paper, cells->x, cells->y) < levels[k] * white))
            continue;
          is_seen[i] = TRUE;
          for (int count =
                   flood (paper, levels[k] * white, least_borders[k], cells, is_seen, &is_desk);
               is_desk && count--;)
            *ink_plane_at (paper, cells[count].x, cells[count].y) = INK_DESK;
        }
    }
}

void
ink_widen_shadows (InkJob *job, const InkPlane *paper)
{
  InkRect rect = paper->rect;
  g_autofree float *tones = ink_job_new (job, float, (gsize)rect.width *rect.height);

  for (int i = 0; tones && i < rect.width * rect.height; i++)
    {
      int x = rect.x + i % rect.width, y = rect.y + i / rect.width;
      float range[2];

      find_range (paper, x, y, range);
      tones[i] = range[1] > STEEP * range[0] ? range[0] : *ink_plane_at (paper, x, y);
    }
  for (int i = 0; tones && i < rect.width * rect.height; i++)
    *ink_plane_at (paper, rect.x + i % rect.width, rect.y + i / rect.width) = tones[i];
}
