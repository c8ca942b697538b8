#include "vectors.h"

#include "errors.h"
#include "growth.h"
#include "pen-order.h"
#include "settings/paper.h"
#include "svg.h"

#include <glib/gi18n-lib.h>

/* A curve along the canvas's edge may stray over it by so many pixels. */
#define STRAY 0.5f
/* libxml2 refuses an attribute of 10 MB. So many pixels of noise are 4 MB in base 64. */
#define STRIP_PIXELS 750000
/* The overlap is a pixel of a view that is so many wide. */
#define SEAM_SHARE 200

static gboolean
is_selected (InkVec point, gpointer sampler)
{
  float amount;

  gegl_sampler_get (sampler, point.x, point.y, NULL, &amount, GEGL_ABYSS_CLAMP);
  return amount >= 0.5f;
}

static char *
png_of (GeglBuffer *pixels, const guint8 *cover, const GeglRectangle *area, int shared_rows,
        GError **error)
{
  g_autoptr (GdkPixbuf) picture =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, area->width, area->height);
  g_autofree char *bytes = NULL;
  gsize size;

  if (!picture)
    {
      (void)ink_refuse_file (error, _ ("The artwork is too large for an SVG file."));
      return NULL;
    }
  gegl_buffer_get (pixels, area, 1, babl_format ("R'G'B'A u8"), gdk_pixbuf_get_pixels (picture),
                   gdk_pixbuf_get_rowstride (picture), GEGL_ABYSS_NONE);
  for (gsize i = 0; cover && i < (gsize)area->width * area->height; i++)
    {
      guint8 *pixel = gdk_pixbuf_get_pixels (picture) + 4 * i;

      pixel[3] = (guint8)(pixel[3] * cover[(gsize)area->y * area->width + i] / 255);
      /* The file is not to give away the background. */
      if (!pixel[3])
        memset (pixel, 0, 3);
    }
  /* In the rows that two strips share, what is not opaque would be painted twice. */
  for (guint8 *alpha = gdk_pixbuf_get_pixels (picture) + 3,
              *end = alpha + (gsize)4 * area->width * shared_rows;
       alpha < end; alpha += 4)
    *alpha = *alpha == 255 ? 255 : 0;
  return gdk_pixbuf_save_to_buffer (picture, &bytes, &size, "png", error, NULL)
             ? g_base64_encode ((guchar *)bytes, size)
             : NULL;
}

/* Strips overlap, or a viewer would show the ground between them. */
static gboolean
add_strips (GeglBuffer *pixels, InkLayer *layer, GError **error)
{
  int width = layer->artwork.width, rows = MAX (STRIP_PIXELS / width, 1);
  InkJob job = { 0 };

  for (int y = 0; y < layer->artwork.height; y += rows)
    {
      int shared = MIN (MIN (y, rows), width / SEAM_SHARE + 1), top = y - shared,
          height = MIN (y + rows, layer->artwork.height) - top;

      if (!ink_list_push (&job, &layer->strips,
                          (InkArtworkStrip){ { 0, top, width, height }, NULL }))
        return g_propagate_error (error, job.error), FALSE;

      char **png = &layer->strips.at[layer->strips.count - 1].png;
      *png = png_of (pixels, layer->cover, GEGL_RECTANGLE (0, top, width, height), shared, error);
      if (!*png)
        return FALSE;
    }
  return TRUE;
}

gboolean
ink_vectors_arrange (const InkScene *scene, GCancellable *cancellable, InkDrawing *drawing,
                     GError **error)
{
  GeglBuffer *selection = ink_scene_limit (scene);
  InkJob job = { .distribute = gegl_parallel_distribute, .cancellable = cancellable };

  if (selection)
    {
      GeglSampler *sampler =
          gegl_buffer_sampler_new (selection, babl_format ("Y float"), GEGL_SAMPLER_NEAREST);

      ink_drawing_clip (&job, drawing, is_selected, sampler);
      g_object_unref (sampler);
    }
  ink_drawing_order (&job, drawing);
  if (job.error)
    g_propagate_error (error, job.error);
  return !job.error && !g_cancellable_set_error_if_cancelled (cancellable, error);
}

gboolean
ink_vectors_place (const InkScene *scene, InkOutcome *outcome, GError **error)
{
  int x, y;

  if (!ink_vectors_arrange (scene, NULL, &outcome->drawing, error))
    return FALSE;
  for (gsize i = 0; i < outcome->drawing.count; i++)
    if (!ink_rect_is_empty (outcome->drawing.at[i].artwork)
        && !add_strips (scene->pixels, &outcome->drawing.at[i], error))
      return FALSE;
  gimp_drawable_get_offsets (outcome->drawable, &x, &y);
  ink_drawing_move (&outcome->drawing, (InkVec){ (float)x, (float)y });
  return TRUE;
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

      if (layer->is_for_print)
        continue;
      /* A mesh's loops would give every side of its wire twice more. */
      if (!layer->is_mosaic || !ink_rect_is_empty (layer->inked_picture))
        add_curves (path, &layer->loops);
      add_curves (path, &layer->strokes);
    }
  /* Filled before it is inserted, so that its strokes are no undo steps. */
  if (!path || !gimp_item_set_visible (GIMP_ITEM (path), TRUE)
      || !gimp_image_insert_path (request->image, path, NULL, 0))
    return NULL;
  return GIMP_ITEM (path);
}

static gboolean
holds (InkBox box, InkBox other)
{
  return box.left <= other.left && box.top <= other.top && box.right >= other.right
         && box.bottom >= other.bottom;
}

/* What leaves the canvas may lie in the margin. If it leaves the page, that is fitted around it. */
static InkPage
choose_page (const InkRequest *request, GArray *outcomes)
{
  GeglRectangle canvas = ink_growth_canvas (request, outcomes);
  InkPaper paper = ink_request_paper (request);
  InkBox own = { 0, 0, gimp_image_get_width (request->image),
                 gimp_image_get_height (request->image) },
         all = { canvas.x, canvas.y, canvas.x + canvas.width, canvas.y + canvas.height };
  InkPage page = ink_page_fit (paper, paper.width > 0 ? own : all);
  InkJob job = { 0 };
  InkVec min, max;

  for (guint i = 0; i < outcomes->len; i++)
    if (ink_drawing_bounds (&job, &g_array_index (outcomes, InkOutcome, i).drawing, &min, &max)
        && !holds (all, (InkBox){ min.x + STRAY, min.y + STRAY, max.x - STRAY, max.y - STRAY }))
      all = (InkBox){ MIN (all.left, floorf (min.x) - 1), MIN (all.top, floorf (min.y) - 1),
                      MAX (all.right, ceilf (max.x) + 1), MAX (all.bottom, ceilf (max.y) + 1) };
  g_clear_error (&job.error);
  if (holds (page.view,
             (InkBox){ all.left + 0.01, all.top + 0.01, all.right - 0.01, all.bottom - 0.01 }))
    return page;
  if (paper.width > 0)
    gimp_message (_ ("The drawing would leave the page, so it was made smaller. A wider margin "
                     "keeps its size."));
  return ink_page_fit (paper, all);
}

gboolean
ink_vectors_write_svg (const InkRequest *request, GArray *outcomes, GFile *file, GError **error)
{
  const char *path = g_file_peek_path (file);
  int layers = 0;

  if (!path)
    return ink_refuse (error, _ ("The SVG file cannot be written: “%s” is not a local file."),
                       gimp_file_get_utf8_name (file));

  g_autoptr (GString) svg = ink_svg_begin (choose_page (request, outcomes));
  for (guint i = 0; i < outcomes->len; i++)
    {
      const InkOutcome *outcome = &g_array_index (outcomes, InkOutcome, i);
      g_autofree char *name = gimp_item_get_name (GIMP_ITEM (outcome->drawable));

      ink_svg_add (svg, &outcome->drawing, name ? name : "", &layers);
    }
  ink_svg_end (svg);
  if (g_file_set_contents (path, svg->str, (gssize)svg->len, error))
    return TRUE;
  g_prefix_error_literal (error, _ ("The SVG file cannot be written: "));
  return FALSE;
}
