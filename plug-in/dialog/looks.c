#include "looks.h"

#include "errors.h"
#include "run/caution.h"
#include "settings/arguments.h"
#include "settings/guess.h"

#include <glib/gi18n-lib.h>

/* In the order in which they are shown. A row for a preset comes before its filter's. */
static const struct
{
  const char *name;
  InkPurpose purpose;
} purposes[] = {
  { "sketch/stencil", INK_FOR_PLOTTERS },
  { "sketch", INK_FOR_PORTRAITS },
  { "subject", INK_FOR_PORTRAITS },
  { "toon", INK_FOR_COLOR },
  { "comic", INK_FOR_COLOR },
  { "low-poly", INK_FOR_COLOR },
  { "color-distort", INK_FOR_COLOR },
  { "pen-shading", INK_FOR_PLOTTERS },
  { "hatch", INK_FOR_PLOTTERS },
  { "hull", INK_FOR_PLOTTERS },
  { "trace", INK_FOR_TRACING },
  { "line-art/plotter", INK_FOR_PLOTTERS },
  { "line-art/scanned-sketch", INK_FOR_TRACING },
  { "line-art", INK_FOR_EDGES },
  { "outline", INK_FOR_RENDERS },
  { "pass-edges", INK_FOR_RENDERS },
  { "intersection", INK_FOR_RENDERS },
};

const char *
ink_purpose_title (InkPurpose purpose)
{
  static const char *const titles[INK_PURPOSES] = {
    N_ ("Portraits and pets"),
    N_ ("Color"),
    N_ ("Plotter and cutter"),
    N_ ("Tracing"),
    N_ ("Edges"),
    N_ ("3D renders"),
  };

  return _ (titles[purpose]);
}

/* What has no row comes last, and is for edges. */
static gsize
row_of (const char *name)
{
  gsize row = 0;

  while (row < G_N_ELEMENTS (purposes) && !g_str_equal (purposes[row].name, name))
    row++;
  return row;
}

static void
clear_look (gpointer data)
{
  g_free (((InkLook *)data)->name);
  g_free (((InkLook *)data)->label);
}

static void
add_look (GArray *looks, const InkEntry *entry, const InkPreset *preset)
{
  InkLook look = { entry, g_strjoin ("/", entry->name, preset ? preset->name : NULL, NULL),
                   preset ? ink_preset_label (preset) : g_strdup (_ ("Defaults")), INK_FOR_EDGES };
  gsize row = MIN (row_of (look.name), row_of (entry->name));

  look.purpose = row < G_N_ELEMENTS (purposes) ? purposes[row].purpose : look.purpose;
  g_array_append_val (looks, look);
}

static int
by_filter (gconstpointer one, gconstpointer other)
{
  return (int)row_of (((const InkLook *)one)->entry->name)
         - (int)row_of (((const InkLook *)other)->entry->name);
}

GArray *
ink_looks_list (void)
{
  GArray *looks = g_array_new (FALSE, FALSE, sizeof (InkLook));

  g_array_set_clear_func (looks, clear_look);
  for (const InkEntry *entry = ink_catalogue (); entry->name; entry++)
    {
      g_autoptr (GPtrArray) presets = ink_presets_of (entry);

      for (guint i = 0; i < presets->len; i++)
        if (!((InkPreset *)presets->pdata[i])->problem)
          add_look (looks, entry, presets->pdata[i]);
      add_look (looks, entry, NULL);
    }
  g_array_sort (looks, by_filter);
  return looks;
}

gboolean
ink_look_request (const char *name, InkRequest *request, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (name, "/", 2);
  g_autofree char *procedure = g_strconcat (INK_PROCEDURE_PREFIX, parts[0], NULL);
  g_autoptr (GList) images = gimp_list_images ();

  request->config = NULL;
  request->entry = parts[0] ? ink_catalogue_find (parts[0]) : NULL;
  if (!request->entry)
    return ink_refuse (error,
                       _ ("There is no look “%s”. Name a filter and one of its presets, as "
                          "in “sketch/portrait”."),
                       name);

  const InkPreset *preset = parts[1] ? ink_preset_named (request->entry, parts[1], error) : NULL;
  request->config =
      gimp_procedure_create_config (gimp_pdb_lookup_procedure (gimp_get_pdb (), procedure));
  ink_arguments_keep_colors (request->config);
  if ((parts[1] && !preset) || !ink_preset_apply (request->entry, preset, request->config, error))
    return FALSE;
  ink_guess_inputs (request, images);
  ink_request_keep_layer (request);
  return TRUE;
}
