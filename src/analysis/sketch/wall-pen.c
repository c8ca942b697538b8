/* A ruled page's lines are the borders of its areas, so that each is closed. They are moved onto
 * the walls that they run along, which are exact. */
#include "artist.h"

#include "corners.h"

#define SMOOTHING_PASSES 100
/* In points of a wall that is no border: the least that is drawn, and how far it runs on to one. */
#define SHORTEST_STROKE 26
#define LONGEST_RUN 16

/* The firm walls from end to end. */
typedef struct
{
  InkVecs points;
  /* For each cell, 1 more than the number of the nearest point, if one is close by. */
  InkGrid nearest;
} Guides;

static void
add_guide (InkJob *job, Guides *self, InkVec at)
{
  if (!ink_list_push (job, &self->points, at))
    return;
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      {
        gsize cell = ink_grid_index (&self->nearest, ink_plus (at, (InkVec){ (float)x, (float)y }));
        InkVec middle = ink_grid_middle (&self->nearest, cell);
        float *nearest = &self->nearest.at[cell];

        if (*nearest == 0
            || ink_distance (middle, at)
                   < ink_distance (middle, self->points.at[(gsize)*nearest - 1]))
          *nearest = (float)self->points.count;
      }
}

static Guides
find_guides (const InkWalls *walls)
{
  Guides self = { .nearest = ink_grid_like (walls->job, &walls->owners) };
  InkVecs path = { 0 };

  for (gsize k = 0; k < walls->list.count && !ink_job_stopped (walls->job); k++)
    if (walls->list.at[k].kind.is_firm)
      {
        ink_wall_path (walls, &walls->list.at[k], &path);
        for (gsize i = 0; i < path.count; i++)
          add_guide (walls->job, &self, path.at[i]);
      }
  g_free (path.at);
  return self;
}

typedef struct
{
  const InkArtist *artist;
  Guides guides;
  const InkPolylines *borders;
  /* One of each for each point. */
  guint8 *is_held, *is_end;
  InkVec *spare;
} Guiding;

/* Where it has no guide, a border is a loose curve. */
static void
guide_border (int k, InkScratch *scratch, gpointer data)
{
  const Guiding *self = data;
  InkSpan line = self->borders->lines.at[k];
  InkVec *point = self->borders->points.at + line.first, *spare = self->spare + line.first;
  guint8 *is_held = self->is_held + line.first, *is_end = self->is_end + line.first;

  for (int i = 0; i < line.count; i++)
    {
      gsize nearest =
          (gsize)self->guides.nearest.at[ink_grid_index (&self->guides.nearest, point[i])];

      is_end[i] = !line.closed && (i == 0 || i == line.count - 1);
      is_held[i] = nearest > 0 || is_end[i];
      point[i] = nearest ? self->guides.points.at[nearest - 1] : point[i];
    }
  ink_line_smooth (point, line, is_held, MIN (SMOOTHING_PASSES, line.count), spare);
  ink_line_smooth (point, line, is_end, 2, spare);
  ink_artist_scallop_foliage (self->artist, point, line, is_held);
}

static void
follow_guides (const InkArtist *self, const InkWalls *walls, InkStrokes *borders)
{
  gsize count = borders->set.points.count;
  g_autofree guint8 *is_held = ink_job_new (self->job, guint8, count),
                    *is_end = ink_job_new (self->job, guint8, count);
  g_autofree InkVec *spare = ink_job_new (self->job, InkVec, count);
  Guiding guiding = { self, find_guides (walls), &borders->set, is_held, is_end, spare };

  ink_job_for_each (self->job, (int)borders->set.lines.count, guide_border, &guiding);
  ink_strokes_rejoin (borders);
  g_free (guiding.guides.points.at);
  ink_grid_clear (&guiding.guides.nearest);
}

static gboolean
is_drawn (const InkArtist *self, InkVec at)
{
  return self->canvas.at[ink_grid_index (&self->canvas, ink_times (at, INK_CANVAS_FINENESS))] > 0;
}

static void
draw_undrawn (const InkArtist *self, const InkWalls *walls, const InkWall *wall, InkVecs *path)
{
  gsize from = ink_wall_path (walls, wall, path), end = from + wall->span.count;

  if (ink_job_stopped (self->job))
    return;
  from = wall->ends[0].has_met && from < LONGEST_RUN ? 0 : from;
  end = wall->ends[1].has_met && path->count < end + LONGEST_RUN ? path->count : end;
  for (gsize to; from < end; from = to + 1)
    {
      for (to = from; to < end && !is_drawn (self, path->at[to]);)
        to++;
      for (gsize i = from - (from > 0);
           to - from > SHORTEST_STROKE && i < MIN (to, path->count - 1); i++)
        ink_artist_stamp (self, path->at[i], path->at[i + 1], ink_artist_page_radius (self));
    }
}

void
ink_artist_draw_walls (const InkArtist *self, const InkWalls *walls, const guint32 *area,
                       float plain_merit)
{
  g_autoptr (InkStrokes) borders = ink_borders_trace (self->job, &walls->owners, area);
  InkVecs path = { 0 };

  if (ink_job_stopped (self->job))
    return;
  follow_guides (self, walls, borders);
  ink_artist_draw_borders (self, &borders->set);
  for (gsize k = 0; k < walls->list.count && !ink_job_stopped (self->job); k++)
    if (ink_ruling_merit (walls->list.at[k].kind.strength, walls->list.at[k].span) > plain_merit)
      draw_undrawn (self, walls, &walls->list.at[k], &path);
  g_free (path.at);
}
