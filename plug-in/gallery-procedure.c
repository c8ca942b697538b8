/* The gallery's procedure. It keeps the chosen look with its changes, for Filters > Repeat. */
#include "gallery-procedure.h"

#include "dialog/gallery.h"
#include "dialog/looks.h"
#include "run/checks.h"
#include "settings/arguments.h"
#include "settings/lengths.h"
#include "settings/setting-text.h"

#include <glib/gi18n-lib.h>

#define SETTINGS "last-settings"
#define RESULT "last-result"

static gboolean
recall (GimpProcedureConfig *config, InkRequest *request, GError **error)
{
  g_auto (GStrv) settings = NULL;
  g_autofree char *result = NULL;

  g_object_get (config, SETTINGS, &settings, RESULT, &result, NULL);
  if (result && *result)
    g_object_set (request->config, "result", result, NULL);
  return !settings
         || ink_settings_apply (request->entry, settings, FALSE, request->config, NULL, error);
}

static void
remember (GimpProcedureConfig *config, const InkRequest *request)
{
  g_auto (GStrv) settings = ink_settings_to_store (request->entry, request->config, TRUE);
  g_autofree char *result = ink_setting_text (G_OBJECT (request->config), "result");

  g_object_set (config, "look", request->entry->name, SETTINGS, settings, RESULT, result, NULL);
}

static GimpValueArray *
run (GimpProcedure *procedure, GimpRunMode mode, GimpImage *image, GimpDrawable **drawables,
     GimpProcedureConfig *config, gpointer unused)
{
  g_autofree char *look = ink_setting_text (G_OBJECT (config), "look");
  InkRequest request = { .image = image, .drawables = drawables };
  GError *error = NULL;
  GimpValueArray *values;

  if (!ink_check_targets (&request, &error)
      || !ink_look_request (mode == GIMP_RUN_INTERACTIVE ? "sketch" : look, &request, &error)
      || (mode == GIMP_RUN_WITH_LAST_VALS && !recall (config, &request, &error))
      || !ink_check_drawables (&request, &error) || !ink_lengths_settle (&request, &error))
    values = ink_procedure_fail (procedure, error);
  else if (mode == GIMP_RUN_INTERACTIVE && !ink_gallery_run (&request))
    values = gimp_procedure_new_return_values (procedure, GIMP_PDB_CANCEL, NULL);
  else
    {
      if (mode == GIMP_RUN_INTERACTIVE)
        remember (config, &request);
      values = ink_procedure_apply (procedure, mode, &request);
    }
  g_clear_object (&request.config);
  return values;
}

GimpProcedure *
ink_gallery_procedure_new (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure = ink_layer_procedure_new (plug_in, INK_GALLERY, run, NULL);

  ink_procedure_describe (
      procedure, INK_MENU_ARTISTIC, _ ("Inkfacet Gallery"),
      /* Translators: GIMP's search finds the gallery by these words. */
      _ ("See your picture as a portrait drawing, poster, cartoon, coloring page, "
         "stencil, sticker, plot or traced logo, and choose"));
  gimp_procedure_add_string_argument (
      procedure, "look", _ ("Look"), _ ("A filter and one of its presets, as in “sketch/portrait”"),
      "sketch/portrait", G_PARAM_READWRITE);
  gimp_procedure_add_string_array_aux_argument (procedure, SETTINGS, SETTINGS, NULL,
                                                G_PARAM_READWRITE);
  gimp_procedure_add_string_aux_argument (procedure, RESULT, RESULT, NULL, "", G_PARAM_READWRITE);
  ink_arguments_add_returns (procedure);
  return procedure;
}
