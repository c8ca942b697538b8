#include "controls.h"

#include "layer-choice.h"
#include "save-choice.h"
#include "settings/arguments.h"
#include "settings/condition.h"
#include "settings/paper.h"

#include <glib/gi18n-lib.h>

#define ROW "inkfacet-row"

static void
update_visibility (GtkWidget *widget, GParamSpec *changed, GObject *config)
{
  const InkProperty *row = g_object_get_data (G_OBJECT (widget), ROW);

  gtk_widget_set_visible (widget, ink_row_has_effect (row, config));
}

/* Turns a length with a unit into a plain number, before the slider reads it. */
static int
on_input (GtkEntry *slider, double *unused, const InkRequest *request)
{
  double millimetres;

  if (ink_length_parse (gtk_entry_get_text (slider), &millimetres))
    {
      g_autofree char *number = g_strdup_printf (
          "%.4f",
          ink_length_for_row (request, g_object_get_data (G_OBJECT (slider), ROW), millimetres));

      gtk_entry_set_text (slider, number);
    }
  return FALSE;
}

/* The column scrolls, and what is under the pointer stays as it is. */
static gboolean
pass_wheel_on (GtkWidget *widget, GdkEvent *event)
{
  gtk_widget_event (gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLED_WINDOW), event);
  return TRUE;
}

static void
keep_from_wheel (GtkWidget *widget, gpointer unused)
{
  if (GTK_IS_SPIN_BUTTON (widget) || GTK_IS_COMBO_BOX (widget))
    g_signal_connect (widget, "scroll-event", G_CALLBACK (pass_wheel_on), NULL);
  else if (GTK_IS_BOX (widget))
    gtk_container_foreach (GTK_CONTAINER (widget), keep_from_wheel, NULL);
}

static GtkWidget *
new_control (InkForm *form, const InkRequest *request, const InkProperty *row)
{
  GtkWidget *control = ink_property_is_input (row)
                           ? ink_layer_choice_new (form, row)
                           : ink_form_control (form, ink_entry_spec (request->entry, row));

  g_object_set_data (G_OBJECT (control), ROW, (gpointer)row);
  if (row->unit && request->image)
    {
      g_autofree char *tip =
          g_strconcat (_ (row->help), "\n", _ ("You can type a length in mm, in or pt."), NULL);

      gtk_widget_set_tooltip_text (control, tip);
      gtk_spin_button_set_numeric (GTK_SPIN_BUTTON (control), FALSE);
      g_signal_connect (control, "input", G_CALLBACK (on_input), (gpointer)request);
    }
  keep_from_wheel (control, NULL);
  g_signal_connect_object (form->config, "notify", G_CALLBACK (update_visibility), control,
                           G_CONNECT_SWAPPED);
  update_visibility (control, NULL, form->config);
  return control;
}

static GtkWidget *
new_column (void)
{
  return g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                       "visible", TRUE, NULL);
}

/* Without an image there are no layers to choose, and no selection. */
static gboolean
is_offered (const InkRequest *request, const InkProperty *row)
{
  if (request->image)
    return row->kind != INK_PRESET;
  return ink_property_is_setting (row) && !g_str_has_prefix (row->name, "mask-");
}

GtkWidget *
ink_settings_column_new (InkForm *form, const InkRequest *request, GtkWidget *first)
{
  const InkProperty *rows = request->entry->properties;
  GtkWidget *column = new_column (), *advanced = NULL;

  if (first)
    gtk_container_add (GTK_CONTAINER (column), first);
  for (const InkProperty *row = rows; row->name; row++)
    {
      if (row->shown_before || !is_offered (request, row))
        continue;
      if (row->advanced && !advanced)
        advanced = new_column ();
      for (const InkProperty *other = rows; other->name; other++)
        if (g_strcmp0 (other->shown_before, row->name) == 0)
          gtk_container_add (GTK_CONTAINER (row->advanced ? advanced : column),
                             new_control (form, request, other));
      gtk_container_add (GTK_CONTAINER (row->advanced ? advanced : column),
                         new_control (form, request, row));
    }

  if (advanced)
    {
      g_autofree char *label = ink_form_mnemonic (form, _ ("More settings"));

      gtk_widget_set_margin_top (advanced, 6);
      gtk_container_add (GTK_CONTAINER (column),
                         g_object_new (GTK_TYPE_EXPANDER, "label", label, "use-underline", TRUE,
                                       "child", advanced, "visible", TRUE, NULL));
    }
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                       "overlay-scrolling", FALSE, "vexpand", TRUE, "visible", TRUE, "child",
                       column, NULL);
}

GtkWidget *
ink_controls_new (InkForm *form, const InkRequest *request, GtkWidget *histogram)
{
  GtkWidget *side = new_column ();

  /* What the filter makes stays in view, however many controls there are. */
  gtk_container_add (GTK_CONTAINER (side), ink_settings_column_new (form, request, histogram));
  gtk_container_add (GTK_CONTAINER (side),
                     g_object_new (GTK_TYPE_SEPARATOR, "visible", TRUE, NULL));
  gtk_container_add (GTK_CONTAINER (side),
                     ink_form_choice (form, "result", request->entry->results));
  if (ink_entry_gives (request->entry, INK_RESULT_PATHS))
    gtk_container_add (GTK_CONTAINER (side), ink_save_choice_new (form, "svg-file"));
  g_object_set (side, "width-request", 320, "hexpand", FALSE, NULL);
  return side;
}
