/* Copies, in this process, of what a filter reads. libgimp has one wire to GIMP, which only the
 * main thread may use; any thread may read these. The drawable's corner is at (0, 0).
 */
#pragma once

#include "polyline.h"
#include "request.h"

typedef struct
{
  /* With the drawable's editable filters, unless the result replaces what lies under them. */
  GeglBuffer *pixels;
  gboolean is_filtered;
  /* They are still to be copied. */
  gboolean is_blank;
  /* Its alpha is multiplied by the layer's mask. */
  gboolean is_masked;
  /* For each of the entry's inputs: the item, and its pixels. NULL where none is given. */
  GimpItem *items[INK_MAX_INPUTS];
  GeglBuffer *inputs[INK_MAX_INPUTS];
  /* Of the input that is a path, if any. */
  GArray *anchors;
  /* NULL if there is none. It limits the result, unless the filter reads it. */
  GeglBuffer *selection;
  gboolean reads_selection, selection_is_subject;
} InkScene;

gboolean ink_has_filters (GimpDrawable *drawable);

/* The drawable's mask, if it has one that is switched on. */
GimpLayerMask *ink_active_mask (GimpDrawable *drawable);
/* Whether the result takes the mask's place. One that replaces pixels under it does not, unless it
 * is drawn around what the mask shows. */
gboolean ink_takes_mask_in (const InkRequest *request, GimpDrawable *drawable);
const Babl *ink_format_with_alpha (const Babl *format);

InkScene *ink_scene_new (const InkRequest *request, GimpDrawable *drawable,
                         gboolean may_stay_blank);
/* With the mask taken in, whatever the result. */
InkScene *ink_scene_new_masked (const InkRequest *request, GimpDrawable *drawable);
/* A new reference to the scene, or to another if the request's inputs have changed. */
InkScene *ink_scene_update (InkScene *scene, const InkRequest *request, GimpDrawable *drawable);
InkScene *ink_scene_ref (InkScene *scene);
void ink_scene_unref (InkScene *scene);

static inline GeglBuffer *
ink_scene_limit (const InkScene *scene)
{
  return scene->reads_selection ? NULL : scene->selection;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkScene, ink_scene_unref)
