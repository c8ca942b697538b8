#include "walls.h"

#include "portable.h"

#define DIRECTIONS 8
/* An end runs on so far, and a share of its wall's length more. */
#define LEAST_RUN 14
#define RUN_SHARE 0.5f
#define LONGEST_RUN 160
/* From this near, it leaps to a wall: beside one, it would make a thick line. */
#define LEAP 3

InkWalls
ink_walls_new (InkJob *job, const InkGrid *like)
{
  return (InkWalls){ job, ink_grid_like (job, like),
                     .crowded = ink_job_new (job, guint8, ink_grid_cells (job, like)) };
}

void
ink_walls_clear (InkWalls *self)
{
  ink_grid_clear (&self->owners);
  g_free (self->crowded);
  g_free (self->points.at);
  g_free (self->list.at);
}

static InkVec
way_at (const InkVec *point, int count, int i)
{
  return ink_unit (ink_minus (point[MIN (i + 2, count - 1)], point[MAX (i - 2, 0)]));
}

static int
direction_of (InkVec way)
{
  return (int)(DIRECTIONS * (ink_atan2 (way.y, way.x) / (float)G_PI + 1) + 0.5f) % DIRECTIONS;
}

static gboolean
is_inside (const InkGrid *grid, InkVec at)
{
  return at.x >= 0 && at.y >= 0 && at.x < (float)grid->width && at.y < (float)grid->height;
}

static void
own (const InkWalls *self, InkVec from, InkVec to, gsize number)
{
  int steps = (int)(2 * ink_distance (from, to)) + 1;

  for (int k = 0; k <= steps; k++)
    {
      float *owner =
          &self->owners
               .at[ink_grid_index (&self->owners, ink_lerp (from, to, (float)k / (float)steps))];

      *owner = *owner > 0 ? *owner : (float)(number + 1);
    }
}

static void
crowd (const InkWalls *self, InkVec at, InkVec way, float room)
{
  guint near = 7u << (direction_of (way) + DIRECTIONS - 1) % DIRECTIONS;

  for (int step = -(int)(2 * room); step <= (int)(2 * room); step++)
    for (int along = 0; along < 2; along++)
      self->crowded[ink_grid_index (
          &self->owners, ink_plus (ink_plus (at, ink_times (way, (float)along / 2)),
                                   ink_times ((InkVec){ -way.y, way.x }, (float)step / 2)))] |=
          (guint8)(near | near >> DIRECTIONS);
}

static void
build (InkWalls *self, const InkVec *point, int count, gboolean closed, InkWallKind kind)
{
  InkWall wall = { { self->points.count, count + closed, closed, 0 },
                   { { point[0], ink_times (way_at (point, count, 0), -1), closed },
                     { point[closed ? 0 : count - 1], way_at (point, count, count - 1), closed } },
                   kind };

  for (int i = 0; i < wall.span.count; i++)
    {
      (void)ink_list_push (self->job, &self->points, point[i % count]);
      own (self, point[MAX (i - 1, 0)], point[i % count], self->list.count);
      crowd (self, point[i % count], way_at (point, count, i % count), kind.room);
    }
  (void)ink_list_push (self->job, &self->list, wall);
}

void
ink_walls_lay (InkWalls *self, const InkVec *point, InkSpan line, InkWallKind kind, int shortest)
{
  for (int from = 0, to; from < line.count && !ink_job_stopped (self->job); from = to + 1)
    {
      for (to = from; to < line.count
                      && (kind.insists
                          || !(self->crowded[ink_grid_index (&self->owners, point[to])]
                               & 1 << direction_of (way_at (point, line.count, to))));)
        to++;
      if (to - from >= MAX (shortest, 2))
        build (self, point + from, to - from, line.closed && to - from == line.count, kind);
    }
}

/* To another wall that lies ahead, and as straight as it can. Returns whether there is one. */
static gboolean
leap (const InkWalls *self, InkWallEnd *end, gsize number)
{
  InkVec target = end->at;
  float least = INFINITY;

  for (int y = -LEAP; y <= LEAP; y++)
    for (int x = -LEAP; x <= LEAP; x++)
      {
        gsize cell =
            ink_grid_index (&self->owners, ink_plus (end->at, (InkVec){ (float)x, (float)y }));

        if (self->owners.at[cell] == 0 || self->owners.at[cell] == (float)(number + 1))
          continue;

        InkVec way = ink_minus (ink_grid_middle (&self->owners, cell), end->at);
        float ahead = ink_dot (way, end->way), cost = ahead + 3 * fabsf (ink_cross (way, end->way));
        if (ahead > -0.5f && ink_length (way) < LEAP + 0.5f && cost < least)
          {
            least = cost;
            target = ink_plus (end->at, way);
          }
      }
  own (self, end->at, target, number);
  end->at = target;
  return least < INFINITY;
}

static void
step_on (const InkWalls *self, InkWallEnd *end, gsize number)
{
  end->has_met = !is_inside (&self->owners, end->at) || leap (self, end, number);
  if (end->has_met)
    return;
  own (self, end->at, ink_plus (end->at, end->way), number);
  end->at = ink_plus (end->at, end->way);
}

void
ink_walls_extend (InkWalls *self)
{
  enum
  {
    ROUNDS = 40
  };

  for (int round = 0; round < ROUNDS && !ink_job_stopped (self->job); round++)
    for (gsize k = 0; k < self->list.count; k++)
      {
        InkWall *wall = &self->list.at[k];
        int run = (int)MIN (LEAST_RUN + RUN_SHARE * (float)wall->span.count, LONGEST_RUN);

        for (InkWallEnd *end = wall->ends; end < wall->ends + 2; end++)
          for (int step = run * round / ROUNDS; step < run * (round + 1) / ROUNDS && !end->has_met;
               step++)
            step_on (self, end, k);
      }
}

void
ink_walls_add_straight (InkJob *job, InkVecs *path, InkVec from, InkVec to)
{
  int steps = (int)ceilf (ink_distance (from, to));

  for (int k = 0; k < steps; k++)
    (void)ink_list_push (job, path, ink_lerp (from, to, (float)k / (float)steps));
}

gsize
ink_wall_path (const InkWalls *self, const InkWall *wall, InkVecs *path)
{
  const InkVec *point = self->points.at + wall->span.first;

  path->count = 0;
  ink_walls_add_straight (self->job, path, wall->ends[0].at, point[0]);

  gsize first = path->count;
  for (int i = 0; i + 1 < wall->span.count; i++)
    (void)ink_list_push (self->job, path, point[i]);
  ink_walls_add_straight (self->job, path, point[wall->span.count - 1], wall->ends[1].at);
  (void)ink_list_push (self->job, path, wall->ends[1].at);
  return first;
}
