#include "drawing.h"

void
ink_drawing_clear (InkDrawing *drawing)
{
  for (gsize i = 0; i < drawing->count; i++)
    {
      InkLayer *layer = &drawing->at[i];

      g_free (layer->shapes.at);
      ink_curves_clear (&layer->loops);
      ink_curves_clear (&layer->strokes);
      g_free (layer->dots.at);
    }
  g_free (drawing->at);
  *drawing = (InkDrawing){ 0 };
}

InkLayer *
ink_drawing_add_layer (InkJob *job, InkDrawing *drawing, const char *name, InkPen pen)
{
  if (!ink_list_push (job, drawing, (InkLayer){ .name = g_intern_string (name), .pen = pen }))
    return NULL;
  return &drawing->at[drawing->count - 1];
}

void
ink_layer_end_shape (InkJob *job, InkLayer *layer, gsize first_loop, InkColor color)
{
  if (layer->loops.paths.count > first_loop)
    (void)ink_list_push (
        job, &layer->shapes,
        (InkFilledShape){ first_loop, layer->loops.paths.count - first_loop, color });
}

void
ink_drawing_move (InkDrawing *drawing, InkVec by)
{
  for (gsize i = 0; i < drawing->count; i++)
    {
      InkLayer *layer = &drawing->at[i];

      ink_curves_move (&layer->loops, by);
      ink_curves_move (&layer->strokes, by);
      for (gsize k = 0; k < layer->dots.count; k++)
        layer->dots.at[k] = ink_plus (layer->dots.at[k], by);
    }
}

static InkVec
middle_of (const InkLayer *layer, InkFilledShape shape)
{
  InkSpan loop = layer->loops.paths.at[shape.first_loop];
  InkVec sum = { 0, 0 };

  for (int i = 0; i < loop.count; i++)
    sum = ink_plus (sum, layer->loops.anchors.at[loop.first + i].at);
  return ink_times (sum, 1 / (float)loop.count);
}

void
ink_drawing_clip (InkJob *job, InkDrawing *drawing, InkInsideFunc is_inside, gpointer data)
{
  for (gsize i = 0; i < drawing->count; i++)
    {
      InkLayer *layer = &drawing->at[i];
      gsize dots = 0, shapes = 0;

      ink_curves_clip (job, &layer->strokes, is_inside, data);
      for (gsize k = 0; k < layer->dots.count; k++)
        if (is_inside (layer->dots.at[k], data))
          layer->dots.at[dots++] = layer->dots.at[k];
      for (gsize k = 0; k < layer->shapes.count; k++)
        if (!layer->is_mosaic || is_inside (middle_of (layer, layer->shapes.at[k]), data))
          layer->shapes.at[shapes++] = layer->shapes.at[k];
      layer->dots.count = dots;
      layer->shapes.count = shapes;
    }
}
