#include "drawing.h"

#include "shapes.h"

#define CLIPPING_CELLS 4e6f

void
ink_drawing_clear (InkDrawing *drawing)
{
  for (gsize i = 0; i < drawing->count; i++)
    {
      InkLayer *layer = &drawing->at[i];

      g_free (layer->shapes.at);
      ink_curves_clear (&layer->loops);
      ink_curves_clear (&layer->strokes);
      for (gsize k = 0; k < layer->strips.count; k++)
        g_free (layer->strips.at[k].png);
      g_free (layer->strips.at);
      g_free (layer->cover);
    }
  g_free (drawing->at);
  *drawing = (InkDrawing){ 0 };
}

InkLayer *
ink_drawing_add_layer (InkJob *job, InkDrawing *drawing, const char *name, InkPen pen)
{
  if (!ink_list_push (job, drawing, (InkLayer){ .pen = pen }))
    return NULL;

  InkLayer *layer = &drawing->at[drawing->count - 1];
  g_strlcpy (layer->name, name, sizeof layer->name);
  return layer;
}

InkLayer *
ink_drawing_add_color (InkJob *job, InkDrawing *drawing, InkColor color)
{
  InkColor bytes = color * 255 + 0.5f;
  g_autofree char *name =
      g_strdup_printf ("#%02x%02x%02x", (int)bytes[0], (int)bytes[1], (int)bytes[2]);
  InkLayer *layer = ink_drawing_add_layer (job, drawing, name, (InkPen){ color, 0 });

  if (layer)
    layer->is_mosaic = TRUE;
  return layer;
}

static gboolean
is_taken_above (const InkDrawing *drawing, gsize index, InkColor color)
{
  for (gsize i = index + 1; i < drawing->count; i++)
    if (ink_color_squared ((drawing->at[i].pen.color - color) * (InkColor){ 1, 1, 1, 0 }) < 0.25f)
      return TRUE;
  return FALSE;
}

void
ink_drawing_tell_jobs_apart (InkDrawing *drawing)
{
  static const InkColor spare[] = {
    { 0, 0, 1, 1 }, { 1, 0, 0, 1 }, { 0, 0.88f, 0, 1 }, { 1, 0, 1, 1 }, { 0, 0, 0, 1 }
  };

  for (gsize i = drawing->count; i-- > 0;)
    for (gsize k = 0;
         k < G_N_ELEMENTS (spare) && is_taken_above (drawing, i, drawing->at[i].pen.color); k++)
      drawing->at[i].pen.color = spare[k];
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
ink_drawing_add_ink (InkJob *job, InkDrawing *drawing, const char *name, InkColor color,
                     const InkCurves *loops, InkRect picture)
{
  InkLayer *layer = ink_drawing_add_layer (job, drawing, name, (InkPen){ color, 0 });

  if (!layer)
    return;
  layer->inked_picture = picture;
  ink_curves_append (job, &layer->loops, loops);
  ink_layer_end_shape (job, layer, 0, color);
}

gboolean
ink_drawing_bounds (InkJob *job, const InkDrawing *drawing, InkVec *min, InkVec *max)
{
  *min = (InkVec){ INFINITY, INFINITY };
  *max = (InkVec){ -INFINITY, -INFINITY };
  for (gsize i = 0; i < 2 * drawing->count; i++)
    {
      g_auto (InkPolylines) flat = ink_curves_flatten (
          job, i % 2 ? &drawing->at[i / 2].loops : &drawing->at[i / 2].strokes, 0.1f);

      for (const InkVec *at = flat.points.at; at && at < flat.points.at + flat.points.count; at++)
        {
          *min = (InkVec){ MIN (min->x, at->x), MIN (min->y, at->y) };
          *max = (InkVec){ MAX (max->x, at->x), MAX (max->y, at->y) };
        }
    }
  return min->x <= max->x;
}

void
ink_drawing_move (InkDrawing *drawing, InkVec by)
{
  for (gsize i = 0; i < drawing->count; i++)
    {
      InkLayer *layer = &drawing->at[i];

      ink_curves_move (&layer->loops, by);
      ink_curves_move (&layer->strokes, by);
      layer->artwork.x += (int)by.x;
      layer->artwork.y += (int)by.y;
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

/* A small picture is cut on a finer grid, or strokes that are thinner than a pixel would be lost.
 */
static void
clip_ink (InkJob *job, InkLayer *layer, InkInsideFunc is_inside, gpointer data)
{
  InkRect picture = layer->inked_picture;
  int fineness = (int)CLAMP (sqrtf (CLIPPING_CELLS / (float)picture.width / (float)picture.height),
                             1.0f, 4.0f),
      width = fineness * picture.width, height = fineness * picture.height;
  float scale = 1 / (float)fineness;

  ink_curves_scale (&layer->loops, (float)fineness);

  g_autofree guint8 *coverage = ink_shapes_cover (job, &layer->loops, width, height).at;
  g_autofree float *field = ink_job_new (job, float, (gsize)width *height);
  gsize i = 0;
  for (int y = 0; y < height && !ink_job_stopped (job); y++)
    for (int x = 0; x < width; x++, i++)
      {
        InkVec at = ink_times ((InkVec){ (float)x + 0.5f, (float)y + 0.5f }, scale);

        field[i] = (coverage[i] && is_inside (at, data) ? (float)coverage[i] : 0) - 127.5f;
      }
  ink_curves_clear (&layer->loops);
  layer->shapes.count = 0;
  ink_shapes_trace (
      job, &(InkShapeField){ field, width, height, scale, picture },
      (InkShapeFinish){ .min_area = 2, .min_hole = 2, .tolerance = 0.2f, .smoothing = 1 },
      &layer->loops);
  ink_layer_end_shape (job, layer, 0, layer->pen.color);
}

void
ink_drawing_clip (InkJob *job, InkDrawing *drawing, InkInsideFunc is_inside, gpointer data)
{
  for (gsize i = 0; i < drawing->count; i++)
    {
      InkLayer *layer = &drawing->at[i];
      gsize shapes = 0;

      ink_curves_clip (job, &layer->strokes, is_inside, data);
      if (!ink_rect_is_empty (layer->inked_picture))
        {
          clip_ink (job, layer, is_inside, data);
          continue;
        }
      for (gsize k = 0; k < layer->shapes.count; k++)
        if (!layer->is_mosaic || is_inside (middle_of (layer, layer->shapes.at[k]), data))
          layer->shapes.at[shapes++] = layer->shapes.at[k];

      layer->shapes.count = shapes;
    }
}
