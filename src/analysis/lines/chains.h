/* A line map as a graph: chains of pixels between its ends and junctions. */
#pragma once

#include "line-map.h"
#include "polyline.h"

typedef struct
{
  /* Indices into the map. An open chain includes the nodes at both its ends. */
  InkIndices pixels;
  InkSpans chains;
  /* The pixels where a line ends or branches, ascending. */
  InkIndices nodes;
} InkChains;

InkChains ink_chains_new (InkJob *job, const InkLineMap *map);
void ink_chains_clear (InkChains *chains);
/* The number of the node at a pixel. */
int ink_chains_node (const InkChains *chains, guint32 pixel);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkChains, ink_chains_clear)
