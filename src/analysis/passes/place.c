#include "place.h"

#include "corners.h"
#include "fillets.h"
#include "junctions.h"
#include "nearest.h"
#include "straighten.h"

/* How far a point may be off: if measured, if only a pixel, and beside a junction. */
#define MEASURED 0.33f
#define GUESSED 0.9f
#define CROWDED 3.5f
/* In points. An end may have been carried on for the last of these. */
#define PIECE 32
#define JUNCTION 4
#define CARRIED 12
/* An antialiased edge has ended this many pixels to each side. */
#define EDGE_REACH 2
/* The least difference of two normals that shows where one ends. */
#define CLEAR_EDGE 0.4f

typedef struct
{
  const InkFoundLines *found;
  InkDetection detection;
  InkNormalPass normal;
  InkRect area;
  InkStrokes *strokes;
  /* For each point. */
  InkVec *placed;
  float *slack;
} Placing;

/* A pixel is the mean of the two sides, so its likeness to the first one is that one's coverage. */
static float
find_edge (const InkCut *cut)
{
  InkColor last = ink_cut_sample (cut, EDGE_REACH), rise = ink_cut_sample (cut, -EDGE_REACH) - last,
           sum = rise / 2;

  for (int k = 1 - 2 * EDGE_REACH; k < 2 * EDGE_REACH; k++)
    sum += ink_cut_sample (cut, (float)k / 2) - last;
  sum *= rise;
  return ink_color_squared (rise) > CLEAR_EDGE * CLEAR_EDGE
             ? (sum[0] + sum[1] + sum[2]) / ink_color_squared (rise) / 2 - EDGE_REACH
             : NAN;
}

static void
place_point (const Placing *self, const InkPixels *normals, InkSpan line, int i)
{
  const InkVec *point = self->strokes->set.points.at + line.first;
  const InkLineMap *flags = self->found->lines.flags;
  int before = line.closed ? (i + line.count - 3 % line.count) % line.count : MAX (i - 3, 0),
      after = line.closed ? (i + 3) % line.count : MIN (i + 3, line.count - 1);
  InkVec along = ink_unit (ink_minus (point[after], point[before]));
  InkCut cut = { normals, (int)point[i].x, (int)point[i].y, { 0, 0 }, { -along.y, along.x } };
  gboolean is_faint;
  int flag = flags->weight[ink_framed_index (flags->stride, cut.x, cut.y)];

  if (flag & INK_IS_WIDE)
    return;
  cut.from = ink_minus (self->placed[line.first + i],
                        (InkVec){ (float)cut.x + 0.5f, (float)cut.y + 0.5f });

  float offset = flag & INK_IS_FILLET && !(flag & INK_IS_SILHOUETTE)
                     ? ink_cut_find_ridge (&cut, self->detection, flags, &is_faint)
                 : self->normal.is_antialiased && flag ? find_edge (&cut)
                                                       : NAN;
  if (!(fabsf (offset) < 1.3f))
    return;
  self->placed[line.first + i] =
      ink_plus (self->placed[line.first + i], ink_times (cut.way, offset));
  self->slack[line.first + i] = MEASURED;
}

static void
place_stroke (int index, InkScratch *scratch, gpointer data)
{
  const Placing *self = data;
  InkSpan line = self->strokes->set.lines.at[index];

  for (int start = 0; start < line.count; start += PIECE, ink_scratch_reset (scratch))
    {
      InkPolylines piece = { .points = { self->strokes->set.points.at + line.first + start,
                                         MIN (PIECE, line.count - start), 0 } };
      InkRect box = ink_polylines_box (&piece, (float)ink_fillet_reach (self->detection));

      if (ink_rect_is_empty (ink_rect_intersect (box, self->area)))
        continue;

      InkPixels normals = ink_normals_read (&self->normal, self->area, box, scratch);
      for (int i = start; i < start + (int)piece.points.count; i++)
        if (self->slack[line.first + i] != CROWDED)
          place_point (self, &normals, line, i);
    }
}

static void
mark_junctions (const Placing *self)
{
  const InkStrokes *strokes = self->strokes;

  for (gsize i = 0; i < strokes->joints.count; i++)
    for (int end = 0; end < 2; end++)
      {
        gsize at = end ? strokes->joints.at[i].end : strokes->joints.at[i].host;
        InkSpan line = ink_strokes_line_of (strokes, at);

        for (int step = -JUNCTION; step <= JUNCTION; step++)
          {
            int k = (int)(at - line.first) + step;
            gsize near = line.first
                         + (line.closed ? (k + JUNCTION * line.count) % line.count
                                        : CLAMP (k, 0, line.count - 1));

            if (ink_distance (strokes->set.points.at[near], strokes->set.points.at[at]) < JUNCTION)
              self->slack[near] = CROWDED;
          }
      }
}

static void
finish_stroke (int index, InkScratch *scratch, gpointer data)
{
  const Placing *self = data;
  InkSpan line = self->strokes->set.lines.at[index];
  InkVec *point = self->placed + line.first;
  guint8 *is_corner = self->strokes->is_corner + line.first;
  float *slack = self->slack + line.first;

  for (int from = 0, to; from < line.count; from = to + 1)
    {
      for (to = from; slack[from] == CROWDED && slack[(to + 1) % line.count] == CROWDED
                      && to < 2 * line.count;)
        to++;
      if (slack[from] == CROWDED && (from || slack[line.count - 1] != CROWDED)
          && ink_line_cross_junction (point, line, from, to))
        for (int i = from; i <= to; i++)
          slack[i % line.count] = MEASURED;
    }
  ink_line_find_corners (point, line, 4, is_corner);
  ink_line_add_blunt_corners (point, line, is_corner);
  for (int end = 0; end < 2 && !line.closed && line.count > 3 * CARRIED; end++)
    for (int k = 1, is_joined = !(self->strokes->loose.at[index] >> end & 1);
         is_joined && k < CARRIED; k++)
      {
        int i = end ? line.count - 1 - k : k;

        slack[i] = slack[i] == GUESSED ? CROWDED : slack[i];
        is_corner[i] = FALSE;
      }
  ink_line_straighten (point, line, is_corner, 0, slack);
  ink_line_sharpen_corners (point, line, is_corner, 4);
  ink_line_smooth (point, line, is_corner, 16,
                   ink_scratch_take (scratch, sizeof (InkVec) * line.count));
}

void
ink_pass_strokes_place (InkJob *job, const InkFoundLines *found, InkDetection detection,
                        const InkSource *normals, InkRect area, InkStrokes *strokes)
{
  gsize count = strokes->set.points.count;
  g_autofree float *slack = ink_job_new (job, float, count);
  g_autofree InkVec *placed = ink_job_new (job, InkVec, count);
  Placing self = { found, ink_narrow_fillets (detection), found->normal, area, strokes, placed,
                   slack };

  strokes->is_corner = ink_job_new (job, guint8, count);
  if (ink_job_stopped (job))
    return;
  self.normal.source = normals;
  self.normal.keeps_length = TRUE;
  /* A pixel was marked for the edge at its right or lower side. */
  for (gsize i = 0; i < count; i++)
    {
      placed[i] = ink_plus (strokes->set.points.at[i], (InkVec){ 0.5f, 0.5f });
      slack[i] = GUESSED;
    }
  mark_junctions (&self);
  if (normals)
    ink_job_for_each (job, (int)strokes->set.lines.count, place_stroke, &self);
  ink_job_for_each (job, (int)strokes->set.lines.count, finish_stroke, &self);
  for (gsize i = 0; i < count; i++)
    strokes->set.points.at[i] = placed[i];
  ink_strokes_reach_hosts (strokes);
}
