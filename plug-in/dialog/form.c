#include "form.h"

#include <gegl-paramspecs.h>

/* In pixels: the most that a window takes, and what it leaves of the screen. */
#define WIDEST 1600
#define TALLEST 1000
#define BESIDE_WINDOW 48

InkForm
ink_form_new (GimpProcedureConfig *config)
{
  /* GIMP's own buttons have these. */
  return (InkForm){ G_OBJECT (config), gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL),
                    g_string_new ("chorsl") };
}

void
ink_form_clear (InkForm *form)
{
  g_object_unref (form->labels);
  g_string_free (form->mnemonics, TRUE);
}

char *
ink_form_mnemonic (InkForm *form, const char *label)
{
  GString *marked = g_string_new (label);
  const char *letter = label;

  while (
      *letter
      && (!g_ascii_isalpha (*letter) || strchr (form->mnemonics->str, g_ascii_tolower (*letter))))
    letter++;
  /* With none free, the first letter is shared: GTK then cycles through its widgets. */
  if (*letter)
    g_string_append_c (form->mnemonics, g_ascii_tolower (*letter));
  return g_string_free (g_string_insert_c (marked, *letter ? letter - label : 0, '_'), FALSE);
}

void
ink_name_widget (GtkWidget *widget, const char *name, const char *tooltip)
{
  atk_object_set_name (gtk_widget_get_accessible (widget), name);
  gtk_widget_set_tooltip_text (widget, tooltip);
}

GtkWidget *
ink_form_row (InkForm *form, const char *label, const char *tooltip, GtkWidget *widget)
{
  g_autofree char *marked = ink_form_mnemonic (form, label);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8),
            *text = gtk_label_new_with_mnemonic (marked);

  gtk_label_set_xalign (GTK_LABEL (text), 0);
  gtk_label_set_mnemonic_widget (GTK_LABEL (text), widget);
  gtk_size_group_add_widget (form->labels, text);
  ink_name_widget (widget, label, tooltip);
  gtk_box_pack_start (GTK_BOX (row), text, FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (row), widget, TRUE, TRUE, 0);
  gtk_widget_show (text);
  gtk_widget_show (widget);
  gtk_widget_show (row);
  return row;
}

static GParamSpec *
argument_spec (InkForm *form, const char *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (form->config), name);
}

GtkWidget *
ink_form_property_row (InkForm *form, const char *name, GtkWidget *widget)
{
  GParamSpec *spec = argument_spec (form, name);

  return ink_form_row (form, g_param_spec_get_nick (spec), g_param_spec_get_blurb (spec), widget);
}

GtkWidget *
ink_form_choice (InkForm *form, const char *name, guint offered)
{
  GimpChoice *choice = gimp_param_spec_choice_get_choice (argument_spec (form, name));
  GtkWidget *combo = gtk_combo_box_text_new ();

  for (GList *nick = gimp_choice_list_nicks (choice); nick; nick = nick->next)
    if (offered & 1u << gimp_choice_get_id (choice, nick->data))
      gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (combo), nick->data,
                                 gimp_choice_get_label (choice, nick->data));
  g_object_bind_property (form->config, name, combo, "active-id",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  return ink_form_property_row (form, name, combo);
}

static GtkWidget *
new_slider (InkForm *form, GParamSpec *spec)
{
  GtkWidget *slider;

  if (!GEGL_IS_PARAM_SPEC_INT (spec) && !GEGL_IS_PARAM_SPEC_DOUBLE (spec))
    slider = gimp_prop_spin_scale_new (form->config, spec->name, 1, 10, 0);
  else if (G_IS_PARAM_SPEC_INT (spec))
    {
      const GeglParamSpecInt *ui = GEGL_PARAM_SPEC_INT (spec);

      slider = gimp_prop_spin_scale_new (form->config, spec->name, ui->ui_step_small,
                                         ui->ui_step_big, 0);
      gimp_spin_scale_set_scale_limits (GIMP_SPIN_SCALE (slider), ui->ui_minimum, ui->ui_maximum);
      gimp_spin_scale_set_gamma (GIMP_SPIN_SCALE (slider), ui->ui_gamma);
    }
  else
    {
      const GeglParamSpecDouble *ui = GEGL_PARAM_SPEC_DOUBLE (spec);

      slider = gimp_prop_spin_scale_new (form->config, spec->name, ui->ui_step_small,
                                         ui->ui_step_big, ui->ui_digits);
      gimp_spin_scale_set_scale_limits (GIMP_SPIN_SCALE (slider), ui->ui_minimum, ui->ui_maximum);
      gimp_spin_scale_set_gamma (GIMP_SPIN_SCALE (slider), ui->ui_gamma);
    }
  return slider;
}

GtkWidget *
ink_form_control (InkForm *form, GParamSpec *spec)
{
  const char *label = g_param_spec_get_nick (spec);

  if (G_IS_PARAM_SPEC_ENUM (spec))
    return ink_form_choice (form, spec->name, G_MAXUINT);
  if (spec->value_type == GEGL_TYPE_COLOR)
    return ink_form_property_row (form, spec->name,
                                  gimp_prop_color_select_new (form->config, spec->name, 40, 18,
                                                              GIMP_COLOR_AREA_SMALL_CHECKS));

  g_autofree char *marked = ink_form_mnemonic (form, label);
  GtkWidget *widget;

  if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    widget = gimp_prop_check_button_new (form->config, spec->name, marked);
  else
    {
      widget = new_slider (form, spec);
      gimp_spin_scale_set_label (GIMP_SPIN_SCALE (widget), marked);
    }
  ink_name_widget (widget, label, g_param_spec_get_blurb (spec));
  gtk_widget_show (widget);
  return widget;
}

void
ink_dialog_take_room (GtkWidget *window)
{
  GdkRectangle screen;

  gdk_monitor_get_workarea (gimp_get_monitor_at_pointer (), &screen);
  gtk_window_set_default_size (GTK_WINDOW (window), MIN (screen.width - BESIDE_WINDOW, WIDEST),
                               MIN (screen.height - BESIDE_WINDOW, TALLEST));
}
