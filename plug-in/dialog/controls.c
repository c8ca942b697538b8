#include "controls.h"

#include "layer-choice.h"
#include "palette-choice.h"
#include "save-choice.h"
#include "settings/arguments.h"
#include "settings/condition.h"
#include "settings/lengths.h"

#include <glib/gi18n-lib.h>

#define ROW "inkfacet-row"
#define IS_FOR_VECTORS "inkfacet-is-for-vectors"

/* A page also says what a length in millimetres is, so one that is chosen stays in view. */
static gboolean
has_use_for_page (GObject *config)
{
  g_autoptr (GFile) svg_file = NULL;

  g_object_get (config, "svg-file", &svg_file, NULL);
  return svg_file || ink_condition_holds ("result {paths} | ! page {image}", config);
}

static void
update_control (GtkWidget *widget, GParamSpec *changed, GObject *config)
{
  const InkProperty *row = g_object_get_data (G_OBJECT (widget), ROW);

  /* A length may get or lose its unit while its number stays. */
  if (row->unit && changed && g_str_equal (changed->name, row->name))
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (widget),
                               gtk_spin_button_get_value (GTK_SPIN_BUTTON (widget)));
  gtk_widget_set_visible (widget, ink_row_has_effect (row, config)
                                      && (!g_object_get_data (G_OBJECT (widget), IS_FOR_VECTORS)
                                          || has_use_for_page (config)));
}

/* Turns a length with a unit into a plain number, before the slider reads it. */
static int
on_input (GtkEntry *slider, double *unused, const InkRequest *request)
{
  const InkProperty *row = g_object_get_data (G_OBJECT (slider), ROW);
  g_autofree char *text = g_strstrip (g_strdup (gtk_entry_get_text (slider)));

  if (!ink_is_length (row, text))
    return FALSE;
  if (g_strcmp0 (text, ink_length_typed (request->config, row)) != 0)
    {
      ink_length_remember (request->config, row, text);
      ink_lengths_settle (request, NULL);
      g_object_notify (G_OBJECT (request->config), row->name);
    }

  g_autofree char *number =
      g_strdup_printf ("%.4f", gtk_spin_button_get_value (GTK_SPIN_BUTTON (slider)));
  gtk_entry_set_text (slider, number);
  return FALSE;
}

static gboolean
show_typed (GtkEntry *slider, const InkRequest *request)
{
  const char *typed =
      ink_length_typed (request->config, g_object_get_data (G_OBJECT (slider), ROW));

  if (typed)
    gtk_entry_set_text (slider, typed);
  return typed != NULL;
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
  GtkWidget *control = ink_property_is_input (row) ? ink_layer_choice_new (form, row)
                       : row->kind == INK_PALETTE
                           ? ink_palette_choice_new (form, row->name)
                           : ink_form_control (form, ink_entry_spec (request->entry, row));

  g_object_set_data (G_OBJECT (control), ROW, (gpointer)row);
  g_object_set_data (
      G_OBJECT (control), IS_FOR_VECTORS,
      GINT_TO_POINTER (request->image
                       && g_strv_contains ((const char *[]){ "page", "margin", NULL }, row->name)));
  if (row->unit)
    {
      g_autofree char *tip =
          g_strconcat (_ (row->help), "\n", _ ("You can type a length in mm, in or pt."), NULL);

      gtk_widget_set_tooltip_text (control, tip);
      gtk_spin_button_set_numeric (GTK_SPIN_BUTTON (control), FALSE);
      g_signal_connect (control, "input", G_CALLBACK (on_input), (gpointer)request);
      g_signal_connect (control, "output", G_CALLBACK (show_typed), (gpointer)request);
    }
  keep_from_wheel (control, NULL);
  g_signal_connect_object (form->config, "notify", G_CALLBACK (update_control), control,
                           G_CONNECT_SWAPPED);
  update_control (control, NULL, form->config);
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
  for (int leads = TRUE; leads >= FALSE; leads--)
    for (const InkProperty *row = rows; row->name; row++)
      if (row->leads == leads && is_offered (request, row))
        {
          if (row->advanced && !advanced)
            advanced = new_column ();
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
