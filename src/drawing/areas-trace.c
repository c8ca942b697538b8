/* Each border is walked once between the cells, from one junction to the next, and smoothed. */
#include "areas.h"

#include "corners.h"
#include "predicates.h"
#include "sides.h"

#include <string.h>

#define CORNER_REACH 5
/* In cells. */
#define TOLERANCE 0.25f
/* What a straight side may use of the tolerance. */
#define SLACK_IN_TOLERANCE 0.5f
#define NOISE_IN_SLACK 0.75f

/* Right, down, left and up. */
static const InkPoint ways[4] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };

typedef struct
{
  InkJob *job;
  const InkLabels *labels;
  InkBorderFinish finish;
  /* For each cell corner, a bit for each way in which a border leaves it; and four bits higher,
   * those that are still to be walked. */
  guint8 *exits;
  InkPolylines lines;
  /* For each line; and the sum over the points of the one at hand. */
  INK_LIST (float) slacks;
  float slack;
  InkAreas areas;
} Tracer;

static guint8
label_at (const InkLabels *labels, InkPoint cell)
{
  return cell.x >= 0 && cell.y >= 0 && cell.x < labels->width && cell.y < labels->height
             ? labels->at[(gsize)cell.y * labels->width + cell.x]
             : INK_NO_AREA;
}

/* Of a step from a corner. The cell on its left is on the right of the way before. */
static InkPoint
cell_on_right (InkPoint at, int way)
{
  return (InkPoint){ at.x - (way == 1 || way == 2), at.y - (way >= 2) };
}

static guint32
corner_index (const Tracer *self, InkPoint at)
{
  return (guint32)at.y * (self->labels->width + 1) + at.x;
}

static void
find_exits (int y, InkScratch *scratch, gpointer data)
{
  const Tracer *self = data;
  const InkLabels *labels = self->labels;
  const guint8 *row = labels->at + (gsize)y * labels->width;
  gboolean is_inner = y && y < labels->height;

  for (InkPoint at = { 0, y }; at.x <= labels->width; at.x++)
    {
      guint8 around[4], exits = 0;

      /* Most of a picture is inside its areas. */
      while (is_inner && at.x && at.x + 8 <= labels->width
             && !memcmp (row + at.x - 1, row + at.x, 8)
             && !memcmp (row + at.x, row + at.x - labels->width, 8)
             && row[at.x - 1] == row[at.x - 1 - labels->width])
        at.x += 8;
      for (int way = 0; way < 4; way++)
        around[way] = label_at (self->labels, cell_on_right (at, way));
      for (int way = 0; way < 4; way++)
        exits |= (around[way] != around[(way + 3) % 4]) << way;
      if (exits)
        self->exits[corner_index (self, at)] = exits | exits << 4;
    }
}

static gboolean
is_on_rim (const InkLabels *labels, InkPoint at)
{
  return at.x == 0 || at.y == 0 || at.x == labels->width || at.y == labels->height;
}

static gboolean
is_junction (const Tracer *self, InkPoint at)
{
  int exits = self->exits[corner_index (self, at)] & 15;

  /* Along the rim, a border is straight from one turn to the next. */
  return __builtin_popcount (exits) > 2
         || (is_on_rim (self->labels, at) && exits != 5 && exits != 10);
}

static void
add_crossing (Tracer *self, InkPoint at, int way)
{
  const InkLabels *labels = self->labels;
  InkPoint right = cell_on_right (at, way), left = cell_on_right (at, (way + 3) % 4);

  if (MIN (MIN (left.x, left.y), MIN (right.x, right.y)) < 0
      || MAX (left.x, right.x) == labels->width || MAX (left.y, right.y) == labels->height)
    return;

  gsize cell = (gsize)right.y * labels->width + right.x,
        neighbour = (gsize)left.y * labels->width + left.x;
  float share = self->finish.place (cell, neighbour, self->finish.data);

  if (self->finish.slack)
    self->slack += self->finish.slack (cell, neighbour, self->finish.data);
  (void)ink_list_push (self->job, &self->lines.points,
                       (InkVec){ (float)right.x + 0.5f + share * (float)(left.x - right.x),
                                 (float)right.y + 0.5f + share * (float)(left.y - right.y) });
}

static void
walk (Tracer *self, InkPoint at, guint way)
{
  gsize first = self->lines.points.count;
  gboolean is_ring = !is_junction (self, at);
  InkBorder border = { label_at (self->labels, cell_on_right (at, (way + 3) % 4)),
                       label_at (self->labels, cell_on_right (at, way)), corner_index (self, at),
                       0 };

  if (!is_ring)
    (void)ink_list_push (self->job, &self->lines.points, (InkVec){ (float)at.x, (float)at.y });
  while (TRUE)
    {
      add_crossing (self, at, way);
      self->exits[corner_index (self, at)] &= ~(16 << way);
      at = (InkPoint){ at.x + ways[way].x, at.y + ways[way].y };
      border.end = corner_index (self, at);
      self->exits[border.end] &= ~(16 << (way + 2) % 4);
      if (border.end == border.start || is_junction (self, at))
        break;
      way = __builtin_ctz (self->exits[border.end] >> 4);
    }
  if (!is_ring)
    (void)ink_list_push (self->job, &self->lines.points, (InkVec){ (float)at.x, (float)at.y });
  ink_polylines_end (self->job, &self->lines, first, is_ring);
  (void)ink_list_push (self->job, &self->areas.borders, border);
  (void)ink_list_push (self->job, &self->slacks,
                       MAX (self->slack / (float)(self->lines.points.count - first),
                            SLACK_IN_TOLERANCE * self->finish.tolerance / self->labels->scale));
  self->slack = 0;
}

static void
walk_all (Tracer *self, gboolean from_junctions)
{
  static const guint8 none[16];

  for (InkPoint at = { 0, 0 }; at.y <= self->labels->height && !ink_job_stopped (self->job); at.y++)
    for (at.x = 0; at.x <= self->labels->width; at.x++)
      {
        const guint8 *exits = self->exits + corner_index (self, at);

        for (; at.x + 16 <= self->labels->width && !memcmp (exits, none, 16); exits += 16)
          at.x += 16;
        while (*exits >> 4 && (!from_junctions || is_junction (self, at)))
          walk (self, at, __builtin_ctz (*exits >> 4));
      }
}

static float
to_pixels (float place, int cells, float scale, int pixels)
{
  return place >= (float)cells ? (float)pixels : CLAMP (place * scale, 0.0f, (float)pixels);
}

static void
move_to_pixels (const InkLabels *labels, const InkPolylines *lines)
{
  for (InkVec *at = lines->points.at; at && at < lines->points.at + lines->points.count; at++)
    *at = (InkVec){ to_pixels (at->x, labels->width, labels->scale, labels->picture.width),
                    to_pixels (at->y, labels->height, labels->scale, labels->picture.height) };
}

static void
fit_smoothed (Tracer *self)
{
  g_autofree guint8 *is_corner = ink_job_new (self->job, guint8, self->lines.points.count);
  g_autofree InkVec *spare = ink_job_new (self->job, InkVec, self->lines.points.count);

  for (gsize i = 0; i < self->lines.lines.count && !ink_job_stopped (self->job); i++)
    {
      InkSpan line = self->lines.lines.at[i];
      InkVec *point = self->lines.points.at + line.first;

      ink_line_find_corners (point, line, CORNER_REACH, is_corner + line.first);
      ink_line_smooth (point, line, is_corner + line.first, self->finish.smoothing, spare);
      ink_line_sharpen_corners (point, line, is_corner + line.first, 3);
    }
  move_to_pixels (self->labels, &self->lines);
  ink_fit_curves (self->job, &self->lines, is_corner, TOLERANCE * self->labels->scale,
                  &self->areas.curves);
}

static void
fit_draughted (Tracer *self)
{
  ink_areas_settle_junctions (self->job, self->labels, self->areas.borders.at, &self->lines);

  g_auto (InkDraughted) draughted = ink_draught (self->job, &self->lines, self->slacks.at);
  move_to_pixels (self->labels, &draughted.lines);
  /* A curve is not to follow what is left of the noise. */
  for (float *slack = self->slacks.at; slack && slack < self->slacks.at + self->slacks.count;
       slack++)
    *slack = MAX (self->finish.tolerance, NOISE_IN_SLACK * *slack * self->labels->scale);
  ink_fit_fewest_curves (self->job, &draughted.lines, draughted.marks.at, self->slacks.at,
                         &self->areas.curves);
}

InkAreas
ink_areas_trace (InkJob *job, const InkLabels *labels, InkBorderFinish finish)
{
  g_autofree guint8 *exits =
      ink_job_new (job, guint8, (gsize)(labels->width + 1) * (labels->height + 1));
  Tracer tracer = { .job = job, .labels = labels, .finish = finish, .exits = exits };

  ink_job_for_each (job, labels->height + 1, find_exits, &tracer);
  walk_all (&tracer, TRUE);
  walk_all (&tracer, FALSE);
  (finish.slack ? fit_draughted : fit_smoothed) (&tracer);
  ink_polylines_clear (&tracer.lines);
  g_free (tracer.slacks.at);
  return tracer.areas;
}

void
ink_areas_clear (InkAreas *areas)
{
  ink_curves_clear (&areas->curves);
  g_free (areas->borders.at);
  *areas = (InkAreas){ 0 };
}
