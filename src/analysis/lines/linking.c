/* From chains to strokes: drop whiskers, merge close junctions, and pair the straightest ends. */
#include "linking.h"

#include "chains.h"

#define NONE (-1)
#define NO_POINT G_MAXSIZE
#define MAX_MERGED 4
#define MAX_ENDS (4 * MAX_MERGED)
/* An end's direction is taken over this many pixels beyond its crossing. */
#define LOOK_AHEAD 6
/* The cosine of the sharpest turn that counts as going straight on. */
#define STRAIGHT_ON 0.55f

typedef struct
{
  /* The node that stands for the whole crossing. The fields after `degree` hold only there. */
  int leader, degree, merged, first_end;
  InkVec sum;
  /* The first stroke point that was laid here, preferring one that passes through. */
  gsize host;
} Node;

/* Chain c has the ends 2c and 2c + 1. */
typedef struct
{
  int node, partner, next_here;
} End;

typedef struct
{
  InkJob *job;
  const InkLineMap *map;
  InkLinking linking;
  InkChains graph;
  Node *nodes;
  End *ends;
  guint8 *is_used;
  InkStrokes *out;
} Linker;

/* The pixel that lies `steps` into a chain from one of its ends. */
static guint32
pixel_from (const Linker *self, int end, int steps)
{
  InkSpan chain = self->graph.chains.at[end / 2];

  steps = MIN (steps, chain.count - 1);
  return self->graph.pixels.at[chain.first + (end % 2 ? chain.count - 1 - steps : steps)];
}

static InkVec
place_of (const InkLineMap *map, guint32 pixel)
{
  guint32 row = pixel / (guint32)map->stride, column = pixel % (guint32)map->stride;
  InkVec offset;

  ink_line_map_offset (map, pixel, &offset.x, &offset.y);
  return (InkVec){ (float)column - 0.5f + offset.x, (float)row - 0.5f + offset.y };
}

static float
reach_at (const Linker *self, InkReach reach, int end)
{
  return reach.base + reach.per_weight * (float)self->map->weight[pixel_from (self, end, 0)];
}

static Node *
crossing_of (const Linker *self, int end)
{
  Node *node = &self->nodes[self->ends[end].node];

  while (node != &self->nodes[node->leader])
    node = &self->nodes[node->leader];
  return node;
}

static InkVec
middle_of (const Node *crossing)
{
  return ink_times (crossing->sum, 1 / (float)crossing->merged);
}

static void
find_nodes (Linker *self)
{
  for (gsize i = 0; i < self->graph.nodes.count; i++)
    self->nodes[i] =
        (Node){ (int)i, 0, 1, NONE, place_of (self->map, self->graph.nodes.at[i]), NO_POINT };
  for (int end = 0; end < 2 * (int)self->graph.chains.count; end++)
    {
      self->ends[end] = (End){ NONE, NONE, NONE };
      if (!self->graph.chains.at[end / 2].closed)
        {
          self->ends[end].node = ink_chains_node (&self->graph, pixel_from (self, end, 0));
          self->nodes[self->ends[end].node].degree++;
        }
    }
}

static void
tidy_chain (Linker *self, int chain)
{
  int end = 2 * chain;
  float length = (float)self->graph.chains.at[chain].count - 1;
  gboolean branches[2] = { self->nodes[self->ends[end].node].degree > 2,
                           self->nodes[self->ends[end + 1].node].degree > 2 };
  Node *one = crossing_of (self, end), *other = crossing_of (self, end + 1);

  if (branches[0] != branches[1])
    self->is_used[chain] = length < reach_at (self, self->linking.whisker, end + branches[1]);
  else if (branches[0] && length <= reach_at (self, self->linking.crossing, end)
           && (one == other || one->merged + other->merged <= MAX_MERGED))
    {
      self->is_used[chain] = TRUE;
      if (one == other)
        return;
      other->leader = one->leader;
      one->merged += other->merged;
      one->sum = ink_plus (one->sum, other->sum);
    }
}

/* Thinning bends the lines within a crossing, so those pixels are passed over. */
static int
bent_pixels (const Linker *self, int end)
{
  if (self->nodes[self->ends[end].node].degree < 3)
    return 0;
  return MIN ((int)(reach_at (self, self->linking.crossing, end) / 3),
              (self->graph.chains.at[end / 2].count - 2) / 3);
}

static void
pair_ends (Linker *self, const Node *crossing)
{
  int ends[MAX_ENDS], count = 0;
  InkVec way[MAX_ENDS];

  for (int end = crossing->first_end; end != NONE && count < MAX_ENDS;
       end = self->ends[end].next_here)
    {
      int bent = bent_pixels (self, end);

      way[count] =
          ink_unit (ink_minus (place_of (self->map, pixel_from (self, end, 2 * bent + LOOK_AHEAD)),
                               place_of (self->map, pixel_from (self, end, bent))));
      ends[count++] = end;
    }
  for (;;)
    {
      float best = count == 2 ? -2 : STRAIGHT_ON;
      int one = NONE, other = NONE;

      for (int i = 0; i < count; i++)
        for (int k = 0; k < i; k++)
          if (self->ends[ends[i]].partner == NONE && self->ends[ends[k]].partner == NONE
              && -ink_dot (way[i], way[k]) > best)
            {
              best = -ink_dot (way[i], way[k]);
              one = ends[i];
              other = ends[k];
            }
      if (one == NONE)
        return;
      self->ends[one].partner = other;
      self->ends[other].partner = one;
    }
}

static void
add_point (Linker *self, InkVec place, guint32 pixel)
{
  if (ink_list_push (self->job, &self->out->set.points, place))
    (void)ink_list_push (self->job, &self->out->weight, self->map->weight[pixel]);
}

/* Adds the points strictly between two places, about a pixel apart. */
static void
add_bridge (Linker *self, InkVec from, InkVec to, guint32 pixel)
{
  int steps = (int)(ink_distance (from, to) / 1.5f) + 1;

  for (int i = 1; i < steps; i++)
    add_point (self, ink_lerp (from, to, (float)i / (float)steps), pixel);
}

/* Adds a chain without the crossings at its ends. */
static void
add_chain (Linker *self, int end)
{
  int first = 1 + bent_pixels (self, end),
      last = self->graph.chains.at[end / 2].count - 2 - bent_pixels (self, end ^ 1);
  InkVec at = middle_of (crossing_of (self, end));

  for (int i = first; i <= last; i++)
    {
      guint32 pixel = pixel_from (self, end, i);

      if (i == first)
        add_bridge (self, at, place_of (self->map, pixel), pixel);
      at = place_of (self->map, pixel);
      add_point (self, at, pixel);
    }
  add_bridge (self, at, middle_of (crossing_of (self, end ^ 1)),
              pixel_from (self, end, MAX (last, 0)));
}

/* Returns whether the end is a loose one. */
static gboolean
add_crossing (Linker *self, int end)
{
  Node *crossing = crossing_of (self, end);
  gsize point = self->out->set.points.count;
  gboolean is_end = self->ends[end].partner == NONE,
           is_alone = self->ends[crossing->first_end].next_here == NONE;

  add_point (self, middle_of (crossing), pixel_from (self, end, 0));
  if (!is_end && crossing->host == NO_POINT)
    crossing->host = point;
  /* The host may come later, so the joint holds the crossing's number for now. */
  if (is_end && !is_alone)
    (void)ink_list_push (self->job, &self->out->joints, (InkJoint){ point, crossing->leader });
  /* A line that leaves the picture does not end there. */
  InkVec at = middle_of (crossing);
  return is_end && is_alone && MIN (at.x, at.y) > 1.1f && at.x < (float)self->map->width - 1.1f
         && at.y < (float)self->map->height - 1.1f;
}

static void
end_stroke (Linker *self, gsize first, gboolean closed, guint8 loose)
{
  ink_polylines_end (self->job, &self->out->set, first, closed);
  (void)ink_list_push (self->job, &self->out->loose, loose);
}

static void
add_stroke (Linker *self, int start)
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
  while (end != NONE && end != start);
  end_stroke (self, first, end == start, loose);
}

static void
add_ring (Linker *self, int chain)
{
  gsize first = self->out->set.points.count;

  for (int i = 0; i < self->graph.chains.at[chain].count; i++)
    add_point (self, place_of (self->map, pixel_from (self, 2 * chain, i)),
               pixel_from (self, 2 * chain, i));
  end_stroke (self, first, TRUE, 0);
}

static void
link_all (Linker *self)
{
  int chains = (int)self->graph.chains.count;

  find_nodes (self);
  for (int chain = 0; chain < chains; chain++)
    if (self->graph.chains.at[chain].closed)
      {
        add_ring (self, chain);
        self->is_used[chain] = TRUE;
      }
    else
      tidy_chain (self, chain);
  for (int end = 0; end < 2 * chains; end++)
    if (!self->is_used[end / 2])
      {
        self->ends[end].next_here = crossing_of (self, end)->first_end;
        crossing_of (self, end)->first_end = end;
      }
  for (gsize i = 0; i < self->graph.nodes.count; i++)
    pair_ends (self, &self->nodes[i]);
  /* What is left after the strokes with ends runs in circles. */
  for (int circles = FALSE; circles <= TRUE; circles++)
    for (int end = 0; end < 2 * chains; end++)
      if (!self->is_used[end / 2] && (circles || self->ends[end].partner == NONE)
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
ink_strokes_link (InkJob *job, const InkLineMap *map, InkLinking linking)
{
  g_auto (InkChains) graph = ink_chains_new (job, map);
  g_autofree Node *nodes = ink_job_new (job, Node, graph.nodes.count);
  g_autofree End *ends = ink_job_new (job, End, 2 * graph.chains.count);
  g_autofree guint8 *is_used = ink_job_new (job, guint8, graph.chains.count);
  Linker linker = { job, map, linking, graph, nodes, ends, is_used, g_new0 (InkStrokes, 1) };

  if (!ink_job_stopped (job))
    link_all (&linker);
  return linker.out;
}
