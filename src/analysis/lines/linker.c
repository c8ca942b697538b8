#include "linker.h"

#define NO_POINT G_MAXSIZE

InkLinker
ink_linker_new (InkJob *job, const InkLineMap *map)
{
  InkChains graph = ink_chains_new (job, map);
  InkLinker self = { job,
                     map,
                     graph,
                     ink_job_new (job, InkNode, graph.nodes.count),
                     ink_job_new (job, InkEnd, 2 * graph.chains.count),
                     ink_job_new (job, guint8, graph.chains.count),
                     FALSE,
                     NULL };

  if (ink_job_stopped (job))
    return self;
  for (gsize i = 0; i < graph.nodes.count; i++)
    self.nodes[i] = (InkNode){
      (int)i, 0, 1, INK_NO_END, ink_line_map_place (map, graph.nodes.at[i]), NO_POINT
    };
  for (int end = 0; end < 2 * (int)graph.chains.count; end++)
    {
      self.ends[end] =
          (InkEnd){ .node = INK_NO_END, .partner = INK_NO_END, .next_here = INK_NO_END };
      self.is_used[end / 2] = graph.chains.at[end / 2].closed;
      if (!graph.chains.at[end / 2].closed)
        {
          self.ends[end].node = ink_chains_node (&graph, ink_linker_pixel (&self, end, 0));
          self.nodes[self.ends[end].node].degree++;
        }
    }
  return self;
}

void
ink_linker_merge (InkLinker *self, int chain)
{
  InkNode *one = ink_linker_crossing (self, 2 * chain),
          *other = ink_linker_crossing (self, 2 * chain + 1);

  self->is_used[chain] = one == other || one->merged + other->merged <= INK_MAX_MERGED;
  if (one == other || !self->is_used[chain])
    return;
  other->leader = one->leader;
  one->merged += other->merged;
  one->sum = ink_plus (one->sum, other->sum);
}

void
ink_linker_gather (InkLinker *self)
{
  for (gsize i = 0; i < self->graph.nodes.count; i++)
    self->nodes[i].first_end = INK_NO_END;
  for (int end = 0; end < 2 * (int)self->graph.chains.count; end++)
    if (!self->is_used[end / 2])
      {
        InkNode *crossing = ink_linker_crossing (self, end);

        self->ends[end].next_here = crossing->first_end;
        self->ends[end].meeting = ink_node_middle (crossing);
        crossing->first_end = end;
      }
}

int
ink_linker_ends_at (const InkLinker *self, const InkNode *crossing, int ends[INK_MAX_ENDS])
{
  int count = 0;

  for (int end = crossing->first_end; end != INK_NO_END && count < INK_MAX_ENDS;
       end = self->ends[end].next_here)
    ends[count++] = end;
  return count;
}

static void
add_point (InkLinker *self, InkVec place, guint32 pixel)
{
  if (ink_list_push (self->job, &self->out->set.points, place))
    (void)ink_list_push (self->job, &self->out->weight, self->map->weight[pixel]);
}

static void
add_bridge_point (InkLinker *self, InkVec place, guint32 pixel)
{
  /* The first pixel is the frame's, which has no weight. */
  add_point (self, place, self->marks_bridges ? 0 : pixel);
}

/* Adds the points strictly between two places, about a pixel apart. */
static void
add_bridge (InkLinker *self, InkVec from, InkVec to, guint32 pixel)
{
  int steps = (int)(ink_distance (from, to) / 1.5f) + 1;

  for (int i = 1; i < steps; i++)
    add_bridge_point (self, ink_lerp (from, to, (float)i / (float)steps), pixel);
}

/* Adds a chain without the crossings at its ends. */
static void
add_chain (InkLinker *self, int end)
{
  int first = 1 + self->ends[end].bent,
      last = self->graph.chains.at[end / 2].count - 2 - self->ends[end ^ 1].bent;
  InkVec at = self->ends[end].meeting;

  for (int i = first; i <= last; i++)
    {
      guint32 pixel = ink_linker_pixel (self, end, i);

      if (i == first)
        add_bridge (self, at, ink_line_map_place (self->map, pixel), pixel);
      at = ink_line_map_place (self->map, pixel);
      add_point (self, at, pixel);
    }
  add_bridge (self, at, self->ends[end ^ 1].meeting, ink_linker_pixel (self, end, MAX (last, 0)));
}

/* Returns whether the end is a loose one. */
static gboolean
add_crossing (InkLinker *self, int end)
{
  InkNode *crossing = ink_linker_crossing (self, end);
  gsize point = self->out->set.points.count;
  gboolean is_end = self->ends[end].partner == INK_NO_END,
           is_alone = self->ends[crossing->first_end].next_here == INK_NO_END;

  add_bridge_point (self, self->ends[end].meeting, ink_linker_pixel (self, end, 0));
  if (!is_end && crossing->host == NO_POINT)
    crossing->host = point;
  /* The host may come later, so the joint holds the crossing's number for now. */
  if (is_end && !is_alone)
    (void)ink_list_push (self->job, &self->out->joints, (InkJoint){ point, crossing->leader });
  /* A line that leaves the picture does not end there. */
  InkVec at = ink_node_middle (crossing);
  return is_end && is_alone && MIN (at.x, at.y) > 1.1f && at.x < (float)self->map->width - 1.1f
         && at.y < (float)self->map->height - 1.1f;
}

static void
end_stroke (InkLinker *self, gsize first, gboolean closed, guint8 loose)
{
  ink_polylines_end (self->job, &self->out->set, first, closed);
  (void)ink_list_push (self->job, &self->out->loose, loose);
}

static void
add_stroke (InkLinker *self, int start)
{
  gsize first = self->out->set.points.count;
  guint8 loose = add_crossing (self, start);
  int end = start;

  do
    {
      self->is_used[end / 2] = TRUE;
      add_chain (self, end);
      if (self->ends[end ^ 1].partner != start)
        loose |= add_crossing (self, end ^ 1) << 1;
      end = self->ends[end ^ 1].partner;
    }
  while (end != INK_NO_END && end != start);
  end_stroke (self, first, end == start, loose);
}

static void
add_ring (InkLinker *self, int chain)
{
  gsize first = self->out->set.points.count;

  for (int i = 0; i < self->graph.chains.at[chain].count; i++)
    add_point (self, ink_line_map_place (self->map, ink_linker_pixel (self, 2 * chain, i)),
               ink_linker_pixel (self, 2 * chain, i));
  end_stroke (self, first, TRUE, 0);
}

static void
lay_all (InkLinker *self)
{
  int chains = (int)self->graph.chains.count;

  for (int chain = 0; chain < chains; chain++)
    if (self->graph.chains.at[chain].closed)
      add_ring (self, chain);
  /* What is left after the strokes with ends runs in circles. */
  for (int circles = FALSE; circles <= TRUE; circles++)
    for (int end = 0; end < 2 * chains; end++)
      if (!self->is_used[end / 2] && (circles || self->ends[end].partner == INK_NO_END)
          && !ink_job_stopped (self->job))
        add_stroke (self, end);
  for (gsize i = 0; i < self->out->joints.count; i++)
    {
      InkJoint *joint = &self->out->joints.at[i];
      gsize host = self->nodes[joint->host].host;

      joint->host = host == NO_POINT ? joint->end : host;
    }
}

InkStrokes *
ink_linker_lay (InkLinker *self)
{
  self->out = g_new0 (InkStrokes, 1);
  if (!ink_job_stopped (self->job))
    lay_all (self);
  ink_linker_clear (self);
  return self->out;
}

void
ink_linker_clear (InkLinker *self)
{
  ink_chains_clear (&self->graph);
  g_free (self->nodes);
  g_free (self->ends);
  g_free (self->is_used);
}
