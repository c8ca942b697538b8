/* One outline around many pieces: find the shape, its hull, the offset outline, and shade by it. */
#include "hull-filter.h"

#include "offset.h"
#include "shading.h"
#include "subject/subject.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static InkHullOutlineSettings
outline_settings (const InkHullParams *params)
{
  return (InkHullOutlineSettings){ params->polygons, params->offset, params->smoothing,
                                   ink_shading_reach (params) + 1 };
}

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  ink_need_hull_outline (needs, outline_settings (run->params));
}

static const InkHullOutline *
outline_of (const InkRun *run)
{
  return ink_get_hull_outline (run, outline_settings (run->params));
}

static float
outward_reach (const InkHullParams *params)
{
  return params->side == INK_SIDE_INSIDE && params->shading != INK_SHADING_CONTOURS ? 0
         : params->side == INK_SIDE_INSIDE ? params->thickness / 2
                                           : ink_shading_reach (params);
}

static int
margin (gconstpointer data)
{
  const InkHullParams *params = data;

  return params->clips
             ? 0
             : (int)ceilf (MAX (params->offset, INK_MIN_OFFSET) + outward_reach (params)) + 1;
}

static InkRect
inked (const InkRun *run)
{
  const InkHullParams *params = run->params;

  return params->clips ? (InkRect){ 0 }
                       : ink_polylines_box (&outline_of (run)->loops, outward_reach (params));
}

static gboolean
makes_alpha (gconstpointer params)
{
  return ((const InkHullParams *)params)->shading != INK_SHADING_MASK;
}

/* Puts the subject alone into a part of a tile. */
static void
copy_subject (const InkRun *run, InkRect part, InkScratch *scratch, InkColor *out, gssize stride)
{
  InkColor *pixels = ink_scratch_take (scratch, sizeof (InkColor) * part.width * part.height);

  ink_source_copy (run->input, part, scratch, (float *)pixels, (gssize)4 * part.width);

  const float *cover =
      ink_subject_cover (run->sight.subject, run->aux[INK_AUX_SUBJECT], part, pixels, scratch);
  for (int y = 0; y < part.height; y++)
    for (int x = 0; x < part.width; x++, pixels++)
      {
        (*pixels)[3] *= *cover++;
        out[y * stride + x] = *pixels;
      }
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkHullParams *params = run->params;
  const InkHullOutline *outline = outline_of (run);
  const InkShape *shape = ink_get_shape (run, params->polygons.shape);
  InkRect inside = ink_rect_intersect (tile, ink_source_rect (run->input));
  gboolean shows_picture = params->keep_picture && !ink_rect_is_empty (inside);

  if (!shows_picture || inside.width < tile.width || inside.height < tile.height)
    memset (out, 0, sizeof (InkColor) * tile.width * tile.height);
  if (shows_picture)
    {
      float *part = out + 4 * ((gsize)(inside.y - tile.y) * tile.width + (inside.x - tile.x));

      if (shape->is_subject && params->shading == INK_SHADING_STICKER)
        copy_subject (run, inside, scratch, (InkColor *)part, tile.width);
      else
        ink_source_copy (run->input, inside, scratch, part, (gssize)4 * tile.width);
    }
  if (ink_shading_is_only_near (params) && !ink_field_reaches (&outline->field, tile))
    return;

  InkPlane distance = ink_field_read (run->job, &outline->field, tile, scratch);
  ink_shade (params, &distance, shape->picture_is_opaque, out);
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  ink_hull_trace (run, &outline_of (run)->loops, drawing);
}

static char *
describe (const InkRun *run)
{
  int count = (int)outline_of (run)->loops.lines.count;

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d outline", "%d outlines", count), count);
}

static void
attend (gconstpointer data, InkAttention *attention)
{
  attention->reads_subject =
      ((const InkHullParams *)data)->polygons.shape.source == INK_POINTS_SUBJECT;
}

const InkFilter ink_hull_filter = {
  .params_size = sizeof (InkHullParams),
  .attend = attend,
  .list_analyses = list_analyses,
  .margin = margin,
  .inked = inked,
  .makes_alpha = makes_alpha,
  .draw = draw,
  .trace = trace,
  .describe = describe,
};
