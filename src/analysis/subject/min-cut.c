/* By the greatest flow, with Goldberg and Tarjan's push and relabel (1988). The cells above 0 pour
 * their odds through the ties into those below. What can reach no such cell is the upper side. */
#include "min-cut.h"

#define WAYS (2 * INK_TIE_WAYS)
/* Whole numbers leave no crumbs of flow to chase. */
#define UNIT 64
#define CUT_OFF G_MAXINT32

typedef struct
{
  /* What can still flow to each neighbour. The way back is INK_TIE_WAYS farther on. */
  gint16 room[WAYS];
  /* The height is at most the number of steps to a cell that still takes flow. */
  gint32 excess, height;
} Node;

typedef struct
{
  /* There is a rim of one cell without ties. */
  Node *nodes;
  int count, steps[WAYS];
  /* A ring of the nodes with flow to pass on. */
  int *queue, first, waiting;
} Flow;

static void
enqueue (Flow *self, int index)
{
  int place = self->first + self->waiting++;

  self->queue[place < self->count ? place : place - self->count] = index;
}

static int
dequeue (Flow *self)
{
  int index = self->queue[self->first];

  self->first = self->first + 1 < self->count ? self->first + 1 : 0;
  self->waiting--;
  return index;
}

/* Gives each node its true height, and queues those with excess, the highest first. */
static void
survey (Flow *self)
{
  Node *nodes = self->nodes;
  int *order = self->queue + self->count, *end = order;

  for (int i = 0; i < self->count; i++)
    if ((nodes[i].height = nodes[i].excess < 0 ? 0 : CUT_OFF) == 0)
      *--order = i;
  while (end > order)
    for (int i = *--end, way = 0; way < WAYS; way++)
      {
        Node *next = nodes + i + self->steps[way];

        if (next->height == CUT_OFF && next->room[way ^ INK_TIE_WAYS] > 0)
          {
            next->height = nodes[i].height + 1;
            *--order = i + self->steps[way];
          }
      }
  self->first = self->waiting = 0;
  for (; order < self->queue + self->count; order++)
    if (nodes[*order].excess > 0)
      enqueue (self, *order);
}

/* Pushes downhill. If some excess is left, the node rises above its lowest outlet. */
static void
discharge (Flow *self, int index)
{
  Node *node = self->nodes + index;
  gint32 lowest = CUT_OFF;

  for (int way = 0; way < WAYS && node->excess > 0; way++)
    {
      Node *next = node + self->steps[way];

      if (node->room[way] > 0 && next->height < node->height)
        {
          int flow = MIN (node->excess, node->room[way]);

          if (next->excess <= 0 && next->excess + flow > 0)
            enqueue (self, index + self->steps[way]);
          node->excess -= flow;
          next->excess += flow;
          node->room[way] = (gint16)(node->room[way] - flow);
          next->room[way ^ INK_TIE_WAYS] = (gint16)(next->room[way ^ INK_TIE_WAYS] + flow);
        }
      else if (node->room[way] > 0)
        lowest = MIN (lowest, next->height);
    }
  if (node->excess <= 0)
    return;
  node->height = lowest == CUT_OFF ? CUT_OFF : lowest + 1;
  if (lowest != CUT_OFF)
    enqueue (self, index);
}

static Node *
node_at (const Flow *self, int x, int y)
{
  return self->nodes + (gssize)(y + 1) * self->steps[2] + x + 1;
}

static void
connect (const Flow *self, const InkGrid *odds, const InkGrid ties[INK_TIE_WAYS])
{
  for (int y = 0; y < odds->height; y++)
    for (int x = 0; x < odds->width; x++)
      {
        Node *node = node_at (self, x, y);

        node->excess = (gint32)(UNIT * ink_grid_row (odds, y)[x]);
        for (int way = 0; way < INK_TIE_WAYS; way++)
          if (x + ink_tie_x[way] >= 0 && x + ink_tie_x[way] < odds->width
              && y + ink_tie_y[way] < odds->height)
            node->room[way] = node[self->steps[way]].room[way + INK_TIE_WAYS] =
                (gint16)MIN (UNIT * ink_grid_row (ties + way, y)[x], G_MAXINT16 / 2);
      }
}

void
ink_min_cut (InkJob *job, const InkGrid *odds, const InkGrid ties[INK_TIE_WAYS])
{
  int count = (odds->width + 2) * (odds->height + 2);
  g_autofree Node *nodes = ink_job_new (job, Node, count);
  g_autofree int *queue = ink_job_new (job, int, count);
  Flow self = { nodes, count, .queue = queue };

  if (ink_job_stopped (job))
    return;
  for (int way = 0; way < INK_TIE_WAYS; way++)
    {
      self.steps[way] = ink_tie_y[way] * (odds->width + 2) + ink_tie_x[way];
      self.steps[way + INK_TIE_WAYS] = -self.steps[way];
    }
  connect (&self, odds, ties);
  /* Between surveys, flow that is cut off only sloshes about. */
  for (survey (&self); self.waiting > 0 && !ink_job_stopped (job); survey (&self))
    for (int k = 0; k < count / 2 && self.waiting > 0; k++)
      discharge (&self, dequeue (&self));
  for (int y = 0; y < odds->height; y++)
    for (int x = 0; x < odds->width; x++)
      ink_grid_row (odds, y)[x] = node_at (&self, x, y)->height == CUT_OFF;
}
