#include "module-offer.h"

#include "module-copy.h"
#include "questions.h"

#include <glib/gi18n-lib.h>

static void
show_state (GtkWidget *label, GtkWidget *button, InkCopyState state)
{
  gtk_label_set_text (GTK_LABEL (label),
                      state == INK_COPY_MISSING
                          ? _ ("Filters cannot stay editable until GIMP has Inkfacet's module.")
                      : state == INK_COPY_DIFFERS
                          ? _ ("GIMP has the module of another version of Inkfacet.")
                          : _ ("The module is installed. Restart GIMP to use it."));
  gtk_widget_set_visible (button, state != INK_COPY_AWAITS_RESTART);
}

static void
on_install (GtkWidget *label, GtkWidget *button)
{
  g_autoptr (GError) error = NULL;

  if (ink_module_copy (&error))
    show_state (label, button, INK_COPY_AWAITS_RESTART);
  else
    ink_tell (button, error->message);
}

GtkWidget *
ink_module_offer_new (GimpDrawable *any)
{
  InkCopyState state = ink_module_copy_state (any);
  g_autofree char *path = ink_module_copy_path (), *name = g_filename_display_name (path),
                  *tip = g_strdup_printf (_ ("Copy it to “%s”"), name);
  GtkWidget *line = g_object_new (GTK_TYPE_BOX, "spacing", 8, "visible", state != INK_COPY_NEEDLESS,
                                  NULL),
            *label =
                g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "visible", TRUE, NULL),
            *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Install Module"), "tooltip-text",
                                    tip, NULL);

  gtk_box_pack_start (GTK_BOX (line), label, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (line), button);
  ink_connect_question (button, G_CALLBACK (on_install), label);
  show_state (label, button, state);
  return line;
}
