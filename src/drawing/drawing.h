/* A filter's result as vectors: layers from the bottom up, each drawn with one pen. */
#pragma once

#include "curves.h"

typedef struct
{
  InkColor color;
  /* At 0 the layer's strokes are paths, but no part of the picture. */
  float width;
} InkPen;

/* Some of a layer's loops, filled by the even-odd rule: a loop inside another is a hole. */
typedef struct
{
  gsize first_loop, loops;
  InkColor color;
} InkFilledShape;

/* A part of the artwork, counted from its corner, as a PNG file in base 64. */
typedef struct
{
  InkRect rect;
  char *png;
} InkArtworkStrip;

typedef struct
{
  char name[32];
  InkPen pen;
  /* Under the strokes. */
  INK_LIST (InkFilledShape) shapes;
  InkCurves loops;
  /* The shapes share their sides with others, as a mesh's triangles do. */
  gboolean is_mosaic;
  /* If not empty, the layer has one shape, which is ink on a picture of this size. */
  InkRect inked_picture;
  /* One of a single anchor is a dot. */
  InkCurves strokes;
  /* Its ink darkens the layers below. */
  gboolean multiplies;
  /* No pen or knife is to follow it. */
  gboolean is_for_print;
  /* If not empty, the layer is the filter's input. Whoever writes it sets the strips. */
  InkRect artwork;
  /* If set, how much of each of its pixels is shown. */
  guint8 *cover;
  INK_LIST (InkArtworkStrip) strips;
} InkLayer;

typedef INK_LIST (InkLayer) InkDrawing;

void ink_drawing_clear (InkDrawing *drawing);
/* A new top layer, valid until the next one is added. NULL if the job has failed. */
InkLayer *ink_drawing_add_layer (InkJob *job, InkDrawing *drawing, const char *name, InkPen pen);
/* The same for one of several colours whose shapes share their sides. It is named for the colour.
 */
InkLayer *ink_drawing_add_color (InkJob *job, InkDrawing *drawing, InkColor color);
/* A laser's program tells jobs apart by their colours. A layer whose pen is like a higher one's
 * gets another. */
void ink_drawing_tell_jobs_apart (InkDrawing *drawing);
/* Makes a shape of the loops that were added since there were `first_loop`. */
void ink_layer_end_shape (InkJob *job, InkLayer *layer, gsize first_loop, InkColor color);

/* A layer whose one shape is a copy of loops as ink_shapes_trace() gives them. */
void ink_drawing_add_ink (InkJob *job, InkDrawing *drawing, const char *name, InkColor color,
                          const InkCurves *loops, InkRect picture);

/* Around the middles of all lines. FALSE if there are none. */
gboolean ink_drawing_bounds (InkJob *job, const InkDrawing *drawing, InkVec *min, InkVec *max);
void ink_drawing_move (InkDrawing *drawing, InkVec by);
/* Cuts the strokes and the ink where they leave an area, and drops the pieces of a
 * mosaic that lie outside it. Other shapes stay whole. */
void ink_drawing_clip (InkJob *job, InkDrawing *drawing, InkInsideFunc is_inside, gpointer data);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkDrawing, ink_drawing_clear)
