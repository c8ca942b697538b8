#include "shapes.h"

#include "boundary.h"
#include "corners.h"
#include "fit.h"

#define CORNER_REACH 4

typedef struct
{
  InkJob *job;
  const InkShapeField *field;
  InkShapeFinish finish;
  InkPolylines loops;
  /* One of each for each of their points. */
  guint8 *is_corner;
  InkVec *spare;
} Tracer;

static gboolean
is_on_border (const InkShapeField *field, InkVec at)
{
  return at.x == 0 || at.y == 0 || at.x == (float)field->width || at.y == (float)field->height;
}

/* Where the field is 0 between the two cells beside a step from one cell corner to the next. */
static InkVec
crossing (const InkShapeField *field, InkPoint from, InkPoint way)
{
  InkPoint in = { from.x - (way.x - way.y < 0), from.y - (way.y + way.x < 0) },
           out = { in.x + way.y, in.y - way.x };
  float inside = field->at[(gsize)in.y * field->width + in.x], share = 0.5f;

  if (out.x >= 0 && out.y >= 0 && out.x < field->width && out.y < field->height)
    share = inside / (inside - field->at[(gsize)out.y * field->width + out.x]);
  return (InkVec){ (float)in.x + 0.5f + share * (float)way.y,
                   (float)in.y + 0.5f - share * (float)way.x };
}

static void
add_loop (const InkPoint *corners, int count, gint64 area, gpointer data)
{
  Tracer *self = data;
  InkVecs *points = &self->loops.points;
  gsize first = points->count;

  if (area > 0 ? (float)area < self->finish.min_area : (float)-area < self->finish.min_hole)
    return;
  for (int i = 0; i < count; i++)
    {
      InkPoint at = corners[i], to = corners[(i + 1) % count],
               way = { (to.x > at.x) - (to.x < at.x), (to.y > at.y) - (to.y < at.y) };
      InkVec start = { (float)at.x, (float)at.y }, end = { (float)to.x, (float)to.y };

      /* Along the border, a side is straight and needs only its ends. */
      if (is_on_border (self->field, ink_lerp (start, end, 0.5f)))
        {
          (void)ink_list_push (self->job, points, start);
          (void)ink_list_push (self->job, points, end);
        }
      else
        for (; !ink_same_point (at, to); at = (InkPoint){ at.x + way.x, at.y + way.y })
          (void)ink_list_push (self->job, points, crossing (self->field, at, way));
    }
  ink_polylines_end (self->job, &self->loops, first, TRUE);
}

static void
smooth_loop (int index, InkScratch *scratch, gpointer data)
{
  const Tracer *self = data;
  const InkShapeField *field = self->field;
  InkSpan loop = self->loops.lines.at[index];
  guint8 *is_corner = self->is_corner + loop.first;
  InkVec *point = self->loops.points.at + loop.first;

  ink_line_find_corners (point, loop, CORNER_REACH, is_corner);
  for (int i = 0; i < loop.count; i++)
    if (is_on_border (field, point[i]))
      is_corner[i] = is_corner[(i + 1) % loop.count] =
          is_corner[(i + loop.count - 1) % loop.count] = TRUE;
  ink_line_smooth (point, loop, is_corner, self->finish.smoothing, self->spare + loop.first);
  for (int i = 0; i < loop.count; i++)
    point[i] = (InkVec){ CLAMP (point[i].x * field->scale, 0.0f, (float)field->picture.width),
                         CLAMP (point[i].y * field->scale, 0.0f, (float)field->picture.height) };
}

void
ink_shapes_trace (InkJob *job, const InkShapeField *field, InkShapeFinish finish, InkCurves *loops)
{
  gsize size = (gsize)field->width * field->height;
  g_autofree guint8 *marks = ink_job_new (job, guint8, size);
  Tracer tracer = { .job = job, .field = field, .finish = finish };

  if (!marks || ink_job_stopped (job))
    return;
  const float *restrict depths = field->at;
  for (gsize i = 0; i < size; i++)
    marks[i] = depths[i] > 0;
  ink_mask_trace (job, &(InkMask){ marks, field->width, field->height }, add_loop, &tracer);

  g_autofree guint8 *is_corner = ink_job_new (job, guint8, tracer.loops.points.count);
  g_autofree InkVec *spare = ink_job_new (job, InkVec, tracer.loops.points.count);
  tracer.is_corner = is_corner;
  tracer.spare = spare;
  ink_job_for_each (job, (int)tracer.loops.lines.count, smooth_loop, &tracer);
  ink_fit_curves (job, &tracer.loops, is_corner, finish.tolerance * field->scale, loops);
  ink_polylines_clear (&tracer.loops);
}
