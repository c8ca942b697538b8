/* A ruled page's lines are the borders of its areas, so that each is closed. They are moved onto
 * the walls that they run along, which are exact. */
#include "artist.h"

#include "corners.h"

#define SMOOTHING_PASSES 60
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

/* Where it has no guide, a border is a loose curve. */
static void
follow_guides (const InkArtist *self, const InkWalls *walls, InkStrokes *borders)
{
  gsize count = borders->set.points.count;
  Guides guides = find_guides (walls);
  g_autofree guint8 *is_held = ink_job_new (self->job, guint8, count),
                    *is_end = ink_job_new (self->job, guint8, count);
  g_autofree InkVec *spare = ink_job_new (self->job, InkVec, count);

  for (gsize k = 0; k < borders->set.lines.count && !ink_job_stopped (self->job); k++)
    {
      InkSpan line = borders->set.lines.at[k];
      InkVec *point = borders->set.points.at + line.first;

      for (int i = 0; i < line.count; i++)
        {
          gsize nearest = (gsize)guides.nearest.at[ink_grid_index (&guides.nearest, point[i])];

          is_end[i] = !line.closed && (i == 0 || i == line.count - 1);
          is_held[i] = nearest > 0 || is_end[i];
          point[i] = nearest ? guides.points.at[nearest - 1] : point[i];
        }
      ink_line_smooth (point, line, is_held, MIN (SMOOTHING_PASSES, line.count), spare);
      ink_line_smooth (point, line, is_end, 2, spare);
      ink_artist_scallop_foliage (self, point, line, is_held);
    }
  ink_strokes_rejoin (borders);
  g_free (guides.points.at);
  ink_grid_clear (&guides.nearest);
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
