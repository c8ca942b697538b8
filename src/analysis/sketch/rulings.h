/* A scene's sharp edges, as a draughtsman would rule them: straight lines, gentle arcs and
 * ellipses. Lengths are cells of the photo's cues. */
#pragma once

#include "arcs.h"
#include "figure.h"

typedef struct
{
  /* Of the `points`, which are about a cell apart. Only an ellipse is closed. */
  InkSpan span;
  /* About 1 for a plain edge. */
  float strength;
  /* Its course is meant, and no accident of a ragged edge. */
  gboolean is_firm;
} InkRuling;

typedef struct
{
  /* The edges' strength, against those around. It has no cells for a person or an animal, whose
   * page is not ruled. */
  InkGrid edges;
  InkVecs points;
  INK_LIST (InkRuling) list;
  /* The outsides of the tyres among them. */
  INK_LIST (InkEllipse) wheels;
  /* About 1. In a richer picture, an edge has to be stronger to be drawn. */
  float richness;
} InkRulings;

static inline float
ink_ruling_merit (float strength, InkSpan span)
{
  return strength * sqrtf ((float)span.count);
}

INK_DECLARE_ANALYSIS (rulings, InkRulings, InkFigureSettings)

/* A stretch of an edge that one arc fits. */
typedef struct
{
  InkSpan span;
  InkArc arc;
} InkEdgePiece;

typedef struct
{
  InkVecs points;
  INK_LIST (InkEdgePiece) list;
} InkEdgePieces;

/* Cuts edges into pieces, and joins those that continue each other. Both lists are for g_free(). */
InkEdgePieces ink_edge_pieces_find (InkJob *job, const InkPolylines *edges);

/* Adds the ellipses that run through bent pieces, and the tyres around hubs. `across` is as large
 * as `edges`. */
void ink_rulings_add_rounds (InkJob *job, InkRulings *rulings, const InkEdgePieces *pieces,
                             const InkVec *across, const InkFigure *figure);
