/* From the regions of a colouring page to their lines. */
#include "artist.h"

#include "lines/linking.h"
#include "lines/thinning.h"

#define NEAR_EDGE 7

InkStrokes *
ink_borders_trace (InkJob *job, const InkGrid *like, const guint32 *region)
{
  InkLineMap *map = ink_line_map_new (job, like->width, like->height);
  InkStrokes *borders = NULL;

  for (int y = 0; y < like->height && !ink_job_stopped (job); y++)
    for (int x = 0; x < like->width; x++)
      {
        const guint32 *own = region + (gsize)y * like->width + x;

        if (*own != own[x + 1 < like->width] || *own != own[y + 1 < like->height ? like->width : 0])
          map->weight[ink_framed_index (map->stride, x, y)] = INK_FULL_WEIGHT;
      }
  if (!ink_job_stopped (job))
    ink_line_map_thin (job, map);
  if (!ink_job_stopped (job))
    borders = ink_strokes_link (job, map, (InkLinking){ .whisker = 2, .crossing = 2 });
  g_clear_pointer (&map, ink_line_map_free);
  return borders;
}

static float
to_edge (float place, int length)
{
  return place<NEAR_EDGE ? 0 : place> (float) (length - NEAR_EDGE) ? (float)length : place;
}

static void
draw_line (const InkArtist *self, InkVec from, InkVec to, float room)
{
  ink_artist_stamp (self, from, to, ink_artist_page_radius (self));
  /* A ruled page gets no more lines that would need room. */
  if (self->rulings)
    return;
  /* The lines between fingers run into the hand's outline. */
  if (ink_figure_on_limb (self->figure, ink_grid_index (&self->taken, from)) > 0.3f)
    room = MIN (room, 3.0f);
  ink_grid_stamp (&self->taken, from, to, room, 0);
}

void
ink_artist_draw_borders (const InkArtist *self, const InkPolylines *borders)
{
  float room =
      ink_artist_knows_person (self) ? CLAMP (ink_artist_face_size (self) / 30, 4.0f, 9.0f) : 5;

  for (gsize k = 0; k < borders->lines.count && !ink_job_stopped (self->job); k++)
    {
      InkSpan line = borders->lines.at[k];
      const InkVec *point = borders->points.at + line.first;

      for (int i = 0; i < ink_span_sides (line); i++)
        draw_line (self, point[i], point[(i + 1) % line.count], room);
      for (int end = 0; end < 2 && !line.closed; end++)
        {
          InkVec at = point[end ? line.count - 1 : 0];

          draw_line (
              self, at,
              (InkVec){ to_edge (at.x, self->taken.width), to_edge (at.y, self->taken.height) }, 9);
        }
    }
}
