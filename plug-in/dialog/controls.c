#include "controls.h"

#include "arguments.h"
#include "condition.h"
#include "layer-choice.h"
#include "preset-choice.h"
#include "save-choice.h"

#include <gegl-paramspecs.h>
#include <glib/gi18n-lib.h>

#define CONDITION "inkfacet-condition"

static void
update_visibility (GtkWidget *widget, GParamSpec *changed, GObject *config)
{
  gtk_widget_set_visible (
      widget, ink_condition_holds (g_object_get_data (G_OBJECT (widget), CONDITION), config));
}

static void
show_when (GtkWidget *widget, const char *condition, GObject *config)
{
  g_object_set_data_full (G_OBJECT (widget), CONDITION, g_strdup (condition), g_free);
  g_signal_connect_object (config, "notify", G_CALLBACK (update_visibility), widget,
                           G_CONNECT_SWAPPED);
  update_visibility (widget, NULL, config);
}

static GtkWidget *
new_control (InkForm *form, GParamSpec *spec)
{
  const char *own = gegl_param_spec_get_property_key (spec, "visible");
  gboolean is_style = g_str_equal (spec->name, "style") || g_str_equal (spec->name, "ink");
  GtkWidget *control = ink_form_control (form, spec);

  if (is_style)
    {
      g_autofree char *both = g_strjoin (" & ", "! result {mask, selection}", own, NULL);

      show_when (control, both, form->config);
    }
  else if (own)
    show_when (control, own, form->config);
  return control;
}

static GtkWidget *
new_column (void)
{
  return g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                       "visible", TRUE, NULL);
}

GtkWidget *
ink_controls_new (InkForm *form, const InkRequest *request, GtkWidget *histogram)
{
  g_autoptr (GPtrArray) properties = ink_entry_properties (request->entry);
  GtkWidget *column = new_column (), *advanced = NULL;

  gtk_container_add (GTK_CONTAINER (column), ink_preset_choice_new (form, request));
  if (histogram)
    gtk_container_add (GTK_CONTAINER (column), histogram);
  for (const InkInput *input = request->entry->inputs; input->name; input++)
    gtk_container_add (GTK_CONTAINER (column), ink_layer_choice_new (form, input));
  for (guint i = 0; i < properties->len; i++)
    {
      GParamSpec *spec = properties->pdata[i];
      gboolean is_advanced = gegl_param_spec_get_property_key (spec, "inkfacet:advanced") != NULL;

      if (is_advanced && !advanced)
        advanced = new_column ();
      gtk_container_add (GTK_CONTAINER (is_advanced ? advanced : column), new_control (form, spec));
    }

  if (advanced)
    {
      g_autofree char *label = ink_form_mnemonic (form, _ ("More settings"));

      gtk_widget_set_margin_top (advanced, 6);
      gtk_container_add (GTK_CONTAINER (column),
                         g_object_new (GTK_TYPE_EXPANDER, "label", label, "use-underline", TRUE,
                                       "child", advanced, "visible", TRUE, NULL));
    }

  /* What the filter makes stays in view, however many controls there are. */
  GtkWidget *side = new_column ();
  gtk_container_add (GTK_CONTAINER (side),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "overlay-scrolling", FALSE, "vexpand", TRUE, "visible", TRUE,
                                   "child", column, NULL));
  gtk_container_add (GTK_CONTAINER (side),
                     g_object_new (GTK_TYPE_SEPARATOR, "visible", TRUE, NULL));
  gtk_container_add (GTK_CONTAINER (side),
                     ink_form_choice (form, "result", request->entry->results));
  if (ink_entry_gives (request->entry, INK_RESULT_PATHS))
    gtk_container_add (GTK_CONTAINER (side), ink_save_choice_new (form, "svg-file"));
  g_object_set (side, "width-request", 320, "hexpand", FALSE, NULL);
  return side;
}
