/* Labelled rows of widgets, each bound to a property of a procedure's config. */
#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

typedef struct
{
  GObject *config;
  GtkSizeGroup *labels;
  /* The mnemonics that are taken. */
  GString *mnemonics;
} InkForm;

InkForm ink_form_new (GimpProcedureConfig *config);
void ink_form_clear (InkForm *form);

/* The label with a mnemonic that is still free, so that translators need not choose them. */
char *ink_form_mnemonic (InkForm *form, const char *label);
/* Makes a window nearly as large as the screen. */
void ink_dialog_take_room (GtkWidget *window);
void ink_name_widget (GtkWidget *widget, const char *name, const char *tooltip);
GtkWidget *ink_form_row (InkForm *form, const char *label, const char *tooltip, GtkWidget *widget);
/* A row labelled from the config's property. */
GtkWidget *ink_form_property_row (InkForm *form, const char *name, GtkWidget *widget);
/* Offers the choices whose bit is set in `offered`. */
GtkWidget *ink_form_choice (InkForm *form, const char *name, guint offered);
/* The widget that suits a number, a switch, a choice or a color. */
GtkWidget *ink_form_control (InkForm *form, GParamSpec *spec);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkForm, ink_form_clear)
