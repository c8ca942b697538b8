/* A thin map as a graph, on which some rules decide the junctions before strokes are laid. */
#pragma once

#include "chains.h"
#include "strokes.h"

#define INK_NO_END (-1)
#define INK_MAX_MERGED 4
#define INK_MAX_ENDS (4 * INK_MAX_MERGED)

typedef struct
{
  /* The node that stands for the whole crossing. The fields after `degree` hold only there. */
  int leader, degree, merged, first_end;
  InkVec sum;
  /* The first stroke point that was laid here, preferring one that passes through. */
  gsize host;
} InkNode;

/* Chain c has the ends 2c and 2c + 1. */
typedef struct
{
  int node, partner, next_here;
  /* Thinning bends a line near a junction. So many pixels give way to a bridge to `meeting`. */
  int bent;
  InkVec meeting;
} InkEnd;

typedef struct
{
  InkJob *job;
  const InkLineMap *map;
  InkChains graph;
  InkNode *nodes;
  InkEnd *ends;
  /* For each chain: it is not to be laid, or has been. */
  guint8 *is_used;
  /* The points of bridges get the weight 0, and not their chain's. */
  gboolean marks_bridges;
  InkStrokes *out;
} InkLinker;

/* Only to be laid, if the job has stopped. */
InkLinker ink_linker_new (InkJob *job, const InkLineMap *map);
/* Makes one crossing of those at a chain's ends, unless that would grow too large. */
void ink_linker_merge (InkLinker *linker, int chain);
/* Lists at each crossing the ends of the chains that are left, anew. */
void ink_linker_gather (InkLinker *linker);
/* Writes a crossing's ends, and returns their number. */
int ink_linker_ends_at (const InkLinker *linker, const InkNode *crossing, int ends[INK_MAX_ENDS]);
/* Clears the linker too. */
InkStrokes *ink_linker_lay (InkLinker *linker);
void ink_linker_clear (InkLinker *linker);

static inline InkVec
ink_line_map_place (const InkLineMap *map, guint32 pixel)
{
  guint32 row = pixel / (guint32)map->stride, column = pixel % (guint32)map->stride;
  InkVec offset;

  ink_line_map_offset (map, pixel, &offset.x, &offset.y);
  return (InkVec){ (float)column - 0.5f + offset.x, (float)row - 0.5f + offset.y };
}

/* The width and height between its outermost pixels. */
static inline InkVec
ink_piece_extent (const InkLineMap *map, const InkPiece *piece)
{
  InkVec min = { INFINITY, INFINITY }, max = { 0, 0 };

  for (gsize i = 0; i < piece->count; i++)
    {
      InkVec at = ink_line_map_place (map, piece->at[i].pixel);

      min = (InkVec){ MIN (min.x, at.x), MIN (min.y, at.y) };
      max = (InkVec){ MAX (max.x, at.x), MAX (max.y, at.y) };
    }
  return ink_minus (max, min);
}

static inline int
ink_linker_length (const InkLinker *linker, int end)
{
  return linker->graph.chains.at[end / 2].count - 1;
}

/* The pixel that lies `steps` into a chain from one of its ends. */
static inline guint32
ink_linker_pixel (const InkLinker *linker, int end, int steps)
{
  InkSpan chain = linker->graph.chains.at[end / 2];

  steps = MIN (steps, chain.count - 1);
  return linker->graph.pixels.at[chain.first + (end % 2 ? chain.count - 1 - steps : steps)];
}

static inline InkVec
ink_linker_place (const InkLinker *linker, int end, int steps)
{
  return ink_line_map_place (linker->map, ink_linker_pixel (linker, end, steps));
}

static inline int
ink_linker_degree (const InkLinker *linker, int end)
{
  return linker->nodes[linker->ends[end].node].degree;
}

static inline InkNode *
ink_linker_crossing (const InkLinker *linker, int end)
{
  InkNode *node = &linker->nodes[linker->ends[end].node];

  while (node != &linker->nodes[node->leader])
    node = &linker->nodes[node->leader];
  return node;
}

static inline InkVec
ink_node_middle (const InkNode *crossing)
{
  return ink_times (crossing->sum, 1 / (float)crossing->merged);
}
