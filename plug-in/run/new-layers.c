#include "new-layers.h"

#include "growth.h"
#include "merge.h"

#include <glib/gi18n-lib.h>

#define RESULT_MARK "inkfacet-result"

/* The Channels dialog's toggles protect what is there, and a new layer has nothing yet. */
static gboolean
fill_new_layer (GimpImage *image, GimpLayer *layer, GeglBuffer *pixels)
{
  static const int channels[][5] = {
    [GIMP_RGB] = { GIMP_CHANNEL_RED, GIMP_CHANNEL_GREEN, GIMP_CHANNEL_BLUE, GIMP_CHANNEL_ALPHA,
                   -1 },
    [GIMP_GRAY] = { GIMP_CHANNEL_GRAY, GIMP_CHANNEL_ALPHA, -1 },
    [GIMP_INDEXED] = { GIMP_CHANNEL_INDEXED, GIMP_CHANNEL_ALPHA, -1 },
  };
  const int *channel = channels[gimp_image_get_base_type (image)];
  gboolean was_off[4] = { 0 };

  for (int i = 0; i < 4 && channel[i] >= 0; i++)
    was_off[i] = !gimp_image_get_component_active (image, channel[i])
                 && gimp_image_set_component_active (image, channel[i], TRUE);

  gboolean done = ink_merge_pixels (layer, pixels);
  for (int i = 0; i < 4; i++)
    if (was_off[i])
      gimp_image_set_component_active (image, channel[i], FALSE);
  return done;
}

static gboolean
is_result (GimpItem *layer)
{
  g_auto (GStrv) parasites = gimp_item_get_parasite_list (layer);

  return parasites && g_strv_contains ((const char *const *)parasites, RESULT_MARK);
}

/* Above a layer, and above the earlier results that lie on it. */
static int
position_above (GimpImage *image, GimpItem *below)
{
  GimpItem *parent = gimp_item_get_parent (below);
  g_autoptr (GList) siblings =
      parent ? gimp_item_list_children (parent) : gimp_image_list_layers (image);
  GList *top = g_list_find (siblings, below);

  while (top && top->prev && is_result (top->prev->data))
    top = top->prev;
  return top ? g_list_position (siblings, top) : 0;
}

static gboolean
mark_as_result (GimpLayer *layer)
{
  GimpParasite *mark = gimp_parasite_new (RESULT_MARK, GIMP_PARASITE_PERSISTENT, 1, "");
  gboolean done = gimp_item_attach_parasite (GIMP_ITEM (layer), mark);

  gimp_parasite_free (mark);
  return done;
}

/* Clear, and where its source is. It is not in the image yet. */
static GimpLayer *
new_layer (GimpImage *image, GimpDrawable *source, const char *name)
{
  static const GimpImageType with_alpha[] = { [GIMP_RGB] = GIMP_RGBA_IMAGE,
                                              [GIMP_GRAY] = GIMP_GRAYA_IMAGE,
                                              [GIMP_INDEXED] = GIMP_INDEXEDA_IMAGE };
  GimpLayer *layer = gimp_layer_new (image, name, gimp_drawable_get_width (source),
                                     gimp_drawable_get_height (source),
                                     with_alpha[gimp_image_get_base_type (image)], 100,
                                     gimp_image_get_default_new_layer_mode (image));
  int x, y;

  gimp_drawable_get_offsets (source, &x, &y);
  return layer && gimp_layer_set_offsets (layer, x, y) ? layer : NULL;
}

/* Just above its source, but outside a locked group, where it could not be drawn on or grow. */
static gboolean
insert_above (GimpImage *image, GimpLayer *layer, GimpItem *source)
{
  GimpItem *below = gimp_item_is_layer_mask (source)
                        ? GIMP_ITEM (gimp_layer_from_mask (GIMP_LAYER_MASK (source)))
                        : source;

  for (GimpItem *group = below; (group = gimp_item_get_parent (group));)
    if (gimp_item_get_lock_content (group) || gimp_item_get_lock_position (group))
      below = group;
  return layer && mark_as_result (layer)
         && gimp_image_insert_layer (image, layer, GIMP_LAYER (gimp_item_get_parent (below)),
                                     position_above (image, below));
}

GimpItem *
ink_add_layer (const InkRequest *request, InkOutcome *outcome)
{
  GimpLayer *layer =
      new_layer (request->image, outcome->drawable, ink_entry_title (request->entry));

  return insert_above (request->image, layer, GIMP_ITEM (outcome->drawable))
                 && ink_grow_layer (GIMP_DRAWABLE (layer), outcome)
                 && fill_new_layer (request->image, layer, outcome->pixels)
             ? GIMP_ITEM (layer)
             : NULL;
}

static char *
name_of (InkPlate plate)
{
  static const char *const names[] = {
    [INK_PLATE_PAPER] = N_ ("Paper"),     [INK_PLATE_COLOR] = N_ ("Color"),
    [INK_PLATE_SHADING] = N_ ("Shading"), [INK_PLATE_HATCHING] = N_ ("Hatching"),
    [INK_PLATE_BLACKS] = N_ ("Blacks"),   [INK_PLATE_LINES] = N_ ("Lines"),
  };

  /* Without its sign, which GIMP would take for that of a copy's number. */
  return plate.number && plate.kind != INK_PLATE_PAPER
             ? g_strdup_printf ("%s %06x", _ (names[plate.kind]), ink_color_code (plate.color))
             : g_strdup (_ (names[plate.kind]));
}

GimpItem *
ink_add_plates (const InkRequest *request, InkOutcome *outcome)
{
  GimpImage *image = request->image;
  GimpLayer *group = GIMP_LAYER (gimp_group_layer_new (image, ink_entry_title (request->entry)));
  gboolean done = insert_above (image, group, GIMP_ITEM (outcome->drawable));

  for (int i = 0; done && i < outcome->plates.count; i++)
    {
      g_autofree char *name = name_of (outcome->plates.at[i]);
      GimpLayer *layer = new_layer (image, outcome->drawable, name);

      done =
          layer
          && (outcome->plates.at[i].multiplies
                  ? gimp_layer_set_mode (layer, GIMP_LAYER_MODE_MULTIPLY)
                        && gimp_layer_set_blend_space (layer, GIMP_LAYER_COLOR_SPACE_RGB_PERCEPTUAL)
                        && gimp_layer_set_composite_mode (layer, GIMP_LAYER_COMPOSITE_UNION)
                  : gimp_layer_set_mode (layer, GIMP_LAYER_MODE_NORMAL))
          && gimp_layer_set_composite_space (layer, GIMP_LAYER_COLOR_SPACE_RGB_PERCEPTUAL)
          && gimp_image_insert_layer (image, layer, group, 0)
          && fill_new_layer (image, layer, outcome->plate_pixels->pdata[i]);
    }
  return done ? GIMP_ITEM (group) : NULL;
}
