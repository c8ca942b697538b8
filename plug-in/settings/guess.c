#include "guess.h"

#include "arguments.h"

/* What a name costs, beyond its place among the likely ones. The cheapest is taken. */
#define DENOISING 10
#define OTHER_IMAGE 100
#define UNLIKELY 1000

static int
cost_of (const InkProperty *input, const char *name)
{
  /* "Depth of field.Normal" is no depth; but "Depth.Z" and "depth.exr" are. */
  const char *dot = strchr (name, '.'),
             *own = dot
                            && g_regex_match_simple ("^\\.(?!exr|tif|png)[a-z]{2}", dot,
                                                     G_REGEX_CASELESS, 0)
                        ? dot + 1
                        : name;

  for (int i = 0; i < (int)G_N_ELEMENTS (input->likely_names) && input->likely_names[i]; i++)
    if (g_regex_match_simple (input->likely_names[i], name, G_REGEX_CASELESS, 0))
      return i + DENOISING * g_regex_match_simple ("denois", own, G_REGEX_CASELESS, 0)
             + 2 * DENOISING
                   * !g_regex_match_simple (input->likely_names[i], own, G_REGEX_CASELESS, 0);
  return UNLIKELY;
}

gboolean
ink_is_likely_input (const InkEntry *entry, const char *name)
{
  for (const InkProperty *input = entry->inputs; input->name; input++)
    if (cost_of (input, name) < UNLIKELY)
      return TRUE;
  return FALSE;
}

/* "Front" for "Front.Depth"; else empty. */
static char *
view_layer_of (gpointer item)
{
  char *name = gimp_item_get_name (item), *dot = strrchr (name, '.');

  name[dot && !g_regex_match_simple ("^\\.(exr|tif|png|.$|[0-9])", dot, G_REGEX_CASELESS, 0)
           ? dot - name
           : 0] = '\0';
  return name;
}

static void
add_candidates (GPtrArray *candidates, GimpImage *image, GimpDrawable *drawable)
{
  g_autoptr (GList) layers = gimp_image_list_layers (image);

  for (GList *each = layers; each; each = each->next)
    if (gimp_item_is_group (each->data))
      layers = g_list_concat (layers, gimp_item_list_children (each->data));
    else if (each->data != drawable
             && gimp_drawable_get_width (each->data) == gimp_drawable_get_width (drawable)
             && gimp_drawable_get_height (each->data) == gimp_drawable_get_height (drawable))
      g_ptr_array_add (candidates, each->data);
}

/* The colour layer's own, if that has passes; else the first one that has. NULL if none does. */
static char *
choose_view_layer (const InkRequest *request, GPtrArray *candidates)
{
  g_autofree char *own = view_layer_of (request->drawables[0]), *first = NULL;

  for (guint i = 0; i < candidates->len; i++)
    {
      g_autofree char *name = gimp_item_get_name (candidates->pdata[i]),
                      *view_layer = view_layer_of (candidates->pdata[i]);

      if (!*view_layer || !ink_is_likely_input (request->entry, name))
        continue;
      if (g_str_equal (view_layer, own))
        return g_steal_pointer (&own);
      first = first ? first : g_steal_pointer (&view_layer);
    }
  return g_steal_pointer (&first);
}

static GimpItem *
find_best (const InkRequest *request, const InkProperty *input, GPtrArray *candidates,
           const char *view_layer)
{
  GimpItem *best = NULL;
  int least = UNLIKELY;

  for (guint i = 0; input->likely_names[0] && i < candidates->len; i++)
    {
      GimpItem *item = candidates->pdata[i];
      g_autofree char *name = gimp_item_get_name (item), *own = view_layer_of (item);
      int cost =
          cost_of (input, name) + OTHER_IMAGE * (gimp_item_get_image (item) != request->image);

      if (cost < least && (!view_layer || !*own || g_str_equal (own, view_layer)))
        {
          least = cost;
          best = item;
        }
    }
  return best;
}

void
ink_guess_inputs (const InkRequest *request, GList *other_images)
{
  const InkProperty *inputs = request->entry->inputs;
  g_autoptr (GPtrArray) candidates = g_ptr_array_new ();

  if (inputs->likely_names[0])
    add_candidates (candidates, request->image, request->drawables[0]);
  for (GList *image = other_images; inputs->likely_names[0] && image; image = image->next)
    if (image->data != request->image)
      add_candidates (candidates, image->data, request->drawables[0]);

  g_autofree char *view_layer =
      request->entry->inputs_are_one_view ? choose_view_layer (request, candidates) : NULL;
  for (const InkProperty *input = inputs; input->name; input++)
    {
      GimpItem *last = ink_arguments_input (request->config, input);

      /* The last run's choice holds in its own image; elsewhere a name counts for more. */
      if (!last || !gimp_item_is_valid (last) || gimp_item_get_image (last) != request->image)
        g_object_set (request->config, input->name,
                      find_best (request, input, candidates, view_layer), NULL);
    }
}
