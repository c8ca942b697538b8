#include "call-text.h"

#include "setting-text.h"

/* run-mode, image and drawables. */
#define FIXED_ARGUMENTS 3

/* Script-Fu and Python both read it so. */
static char *
quoted (const char *text)
{
  GString *literal = g_string_new (text);

  g_string_replace (literal, "\\", "\\\\", 0);
  g_string_replace (literal, "\"", "\\\"", 0);
  g_string_replace (literal, "\n", "\\n", 0);
  g_string_replace (literal, "\r", "\\r", 0);
  return g_string_free (g_string_append_c (g_string_prepend_c (literal, '"'), '"'), FALSE);
}

static char *
file_text (GFile *file, gboolean is_python)
{
  g_autofree char *uri = g_file_get_uri (file);

  /* A URI has nothing that needs quoting. Script-Fu takes only a path. */
  return is_python ? g_strdup_printf ("Gio.File.new_for_uri(\"%s\")", uri)
                   : quoted (g_file_peek_path (file));
}

/* NULL for a value that is not given. */
static char *
value_text (const GValue *value, gboolean is_python)
{
  gpointer object = G_VALUE_HOLDS_OBJECT (value) ? g_value_get_object (value) : NULL;
  guint8 c[4];

  if (G_VALUE_HOLDS_BOOLEAN (value))
    return g_strdup (g_value_get_boolean (value) ? is_python ? "True" : "TRUE"
                     : is_python                 ? "False"
                                                 : "FALSE");
  if (G_VALUE_HOLDS_INT (value))
    return g_strdup_printf ("%d", g_value_get_int (value));
  if (G_VALUE_HOLDS_DOUBLE (value))
    return ink_number_text (g_value_get_double (value));
  if (G_VALUE_HOLDS_STRING (value))
    return quoted (g_value_get_string (value));
  if (!object)
    return NULL;
  if (GIMP_IS_ITEM (object))
    return g_strdup_printf (is_python ? "Gimp.Item.get_by_id(%d)" : "%d",
                            gimp_item_get_id (object));
  if (G_IS_FILE (object))
    return file_text (object, is_python);
  gegl_color_get_pixel (object, babl_format ("R'G'B'A u8"), c);
  return g_strdup_printf (is_python ? "Gegl.Color.new(\"#%02x%02x%02x%02x\")" : "'(%d %d %d %d)",
                          c[0], c[1], c[2], c[3]);
}

static void
add_arguments (GString *call, GimpProcedureConfig *config, gboolean is_python)
{
  int count;
  GParamSpec **specs =
      gimp_procedure_get_arguments (gimp_procedure_config_get_procedure (config), &count);

  for (int i = FIXED_ARGUMENTS; i < count; i++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (G_OBJECT (config), specs[i]->name, &value);
      g_autofree char *text = value_text (&value, is_python);
      if (text)
        g_string_append_printf (call,
                                is_python ? "config.set_property(\"%s\", %s)\n" : "\n    #:%s %s",
                                specs[i]->name, text);
    }
}

char *
ink_call_as_script_fu (const InkRequest *request)
{
  GString *call = g_string_new (NULL);

  g_string_printf (call,
                   "(let ((image (vector-ref (car (gimp-get-images)) 0)))\n"
                   "  (" INK_PROCEDURE_PREFIX
                   "%s\n    #:run-mode RUN-NONINTERACTIVE\n    #:image image\n"
                   "    #:drawables (car (gimp-image-get-selected-drawables image))",
                   request->entry->name);
  add_arguments (call, request->config, FALSE);
  return g_string_free (g_string_append (call, ")\n  (gimp-displays-flush))\n"), FALSE);
}

char *
ink_call_as_python (const InkRequest *request)
{
  GString *call = g_string_new (NULL);

  g_string_printf (call,
                   "from gi.repository import Gegl, Gimp, Gio\n"
                   "image = Gimp.get_images()[0]\n"
                   "procedure = Gimp.get_pdb().lookup_procedure(\"" INK_PROCEDURE_PREFIX "%s\")\n"
                   "config = procedure.create_config()\n"
                   "config.set_property(\"run-mode\", Gimp.RunMode.NONINTERACTIVE)\n"
                   "config.set_property(\"image\", image)\n"
                   "config.set_core_object_array(\"drawables\", image.get_selected_drawables())\n",
                   request->entry->name);
  add_arguments (call, request->config, TRUE);
  return g_string_free (
      g_string_append (call, "assert procedure.run(config).index(0) == Gimp.PDBStatusType.SUCCESS, "
                             "Gimp.get_pdb().get_last_error()\n"
                             "Gimp.displays_flush()\n"),
      FALSE);
}
