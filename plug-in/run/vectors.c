#include "vectors.h"

#include "errors.h"
#include "growth.h"
#include "svg.h"

#include <glib/gi18n-lib.h>

static gboolean
is_selected (InkVec point, gpointer sampler)
{
  float amount;

  gegl_sampler_get (sampler, point.x, point.y, NULL, &amount, GEGL_ABYSS_CLAMP);
  return amount >= 0.5f;
}

gboolean
ink_vectors_place (const InkScene *scene, InkOutcome *outcome, GError **error)
{
  GeglBuffer *selection = ink_scene_limit (scene);
  InkJob job = { 0 };
  int x, y;

  if (selection)
    {
      GeglSampler *sampler =
          gegl_buffer_sampler_new (selection, babl_format ("Y float"), GEGL_SAMPLER_NEAREST);

      ink_drawing_clip (&job, &outcome->drawing, is_selected, sampler);
      g_object_unref (sampler);
    }
  gimp_drawable_get_offsets (outcome->drawable, &x, &y);
  ink_drawing_move (&outcome->drawing, (InkVec){ (float)x, (float)y });
  if (job.error)
    g_propagate_error (error, job.error);
  return !job.error;
}

static void
add_stroke (GimpPath *path, const InkAnchor *anchors, int count, gboolean closed)
{
  g_autofree double *numbers = g_new (double, 6 * (gsize)count);

  for (gsize k = 0; k < (gsize)count; k++)
    {
      const InkAnchor *a = &anchors[k];
      const double six[] = { a->before.x, a->before.y, a->at.x, a->at.y, a->after.x, a->after.y };

      memcpy (numbers + 6 * k, six, sizeof six);
    }
  gimp_path_stroke_new_from_points (path, GIMP_PATH_STROKE_TYPE_BEZIER, 6 * (gsize)count, numbers,
                                    closed);
}

static void
add_curves (GimpPath *path, const InkCurves *curves)
{
  for (gsize i = 0; i < curves->paths.count; i++)
    {
      InkSpan span = curves->paths.at[i];

      add_stroke (path, curves->anchors.at + span.first, span.count, span.closed);
    }
}

GimpItem *
ink_vectors_add_path (const InkRequest *request, const InkDrawing *drawing)
{
  GimpPath *path = gimp_path_new (request->image, ink_entry_title (request->entry));

  for (gsize i = 0; path && i < drawing->count; i++)
    {
      const InkLayer *layer = &drawing->at[i];

      /* Its loops would give every side twice. */
      if (!layer->is_mosaic)
        add_curves (path, &layer->loops);
      add_curves (path, &layer->strokes);
      for (gsize k = 0; k < layer->dots.count; k++)
        add_stroke (path, &(InkAnchor){ layer->dots.at[k], layer->dots.at[k], layer->dots.at[k] },
                    1, FALSE);
    }
  /* Filled before it is inserted, so that its strokes are no undo steps. */
  if (!path || !gimp_item_set_visible (GIMP_ITEM (path), TRUE)
      || !gimp_image_insert_path (request->image, path, NULL, 0))
    return NULL;
  return GIMP_ITEM (path);
}

gboolean
ink_vectors_write_svg (const InkRequest *request, GArray *outcomes, GFile *file, GError **error)
{
  const char *path = g_file_peek_path (file);
  GeglRectangle canvas = ink_growth_canvas (request, outcomes);
  InkRect page = { canvas.x, canvas.y, canvas.width, canvas.height };
  double x_resolution, y_resolution;

  if (!path)
    return ink_refuse (error, _ ("The SVG file cannot be written: “%s” is not a local file."),
                       gimp_file_get_utf8_name (file));
  gimp_image_get_resolution (request->image, &x_resolution, &y_resolution);

  g_autoptr (GString) svg = ink_svg_begin (page, x_resolution, y_resolution);
  for (guint i = 0; i < outcomes->len; i++)
    {
      const InkOutcome *outcome = &g_array_index (outcomes, InkOutcome, i);
      g_autofree char *name = gimp_item_get_name (GIMP_ITEM (outcome->drawable));

      ink_svg_add (svg, &outcome->drawing, name ? name : "");
    }
  ink_svg_end (svg);
  if (g_file_set_contents (path, svg->str, (gssize)svg->len, error))
    return TRUE;
  g_prefix_error_literal (error, _ ("The SVG file cannot be written: "));
  return FALSE;
}
