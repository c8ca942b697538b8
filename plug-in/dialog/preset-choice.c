#include "preset-choice.h"

#include "form.h"
#include "questions.h"
#include "settings/arguments.h"
#include "settings/own-presets.h"
#include "thumbnails.h"

#include <glib/gi18n-lib.h>

/* On each picture's widget. The defaults have no name. */
#define NAME "inkfacet-name"
#define SETTINGS "inkfacet-settings"
#define IS_OWN "inkfacet-is-own"
#define CHOICE "inkfacet-choice"

#define THUMBNAIL_WIDTH 120
#define THUMBNAIL_HEIGHT 90

typedef struct
{
  const InkRequest *request;
  InkScene *scene;
  GtkFlowBox *row;
  GtkWidget *for_own[2];
  InkThumbnails *thumbnails;
  gboolean is_busy, may_draw;
} Choice;

static GObject *
chosen (const Choice *self)
{
  g_autoptr (GList) selected = gtk_flow_box_get_selected_children (self->row);

  return selected ? selected->data : NULL;
}

static char *
settings_text (const InkEntry *entry, GimpProcedureConfig *config)
{
  g_auto (GStrv) settings = ink_settings_changed (entry, config);

  return g_strjoinv ("\n", settings);
}

static void
offer_changes (Choice *self)
{
  for (int i = 0; i < 2; i++)
    gtk_widget_set_sensitive (self->for_own[i],
                              chosen (self) && g_object_get_data (chosen (self), IS_OWN));
}

/* Of equal ones the last, which is the user's own. */
static void
mark_current (Choice *self)
{
  if (self->is_busy)
    return;

  g_autofree char *current = settings_text (self->request->entry, self->request->config);
  g_autoptr (GList) children = gtk_container_get_children (GTK_CONTAINER (self->row));

  self->is_busy = TRUE;
  gtk_flow_box_unselect_all (self->row);
  for (GList *child = children; child; child = child->next)
    if (g_strcmp0 (g_object_get_data (child->data, SETTINGS), current) == 0)
      gtk_flow_box_select_child (self->row, child->data);
  self->is_busy = FALSE;
  offer_changes (self);
}

static void
on_chosen (Choice *self)
{
  const char *name = chosen (self) ? g_object_get_data (chosen (self), NAME) : NULL;
  g_autoptr (GError) error = NULL;

  if (self->is_busy || !chosen (self))
    return;

  /* The user's mask stays, with its strength. */
  GimpProcedureConfig *config = self->request->config;
  const InkProperty *mask = ink_entry_row (self->request->entry, "detail-mask");
  gboolean from_selection = mask && ink_condition_holds ("mask-from-selection", G_OBJECT (config)),
           has_mask = from_selection || (mask && ink_arguments_input (config, mask));
  double strength = 0;

  if (has_mask)
    g_object_get (config, "mask-strength", &strength, NULL);
  self->is_busy = TRUE;
  if (!ink_preset_apply (self->request->entry,
                         name ? ink_preset_named (self->request->entry, name, NULL) : NULL,
                         self->request->config, &error))
    ink_tell (GTK_WIDGET (self->row), error->message);
  if (has_mask)
    g_object_set (config, "mask-strength", strength, "mask-from-selection", from_selection, NULL);
  self->is_busy = FALSE;
  offer_changes (self);
}

/* GTK selects what gets the focus, and so a Tab on its way would undo the user's settings. */
static gboolean
on_focus (GtkWidget *row, GtkDirectionType direction, Choice *self)
{
  self->is_busy = TRUE;

  gboolean has_moved = GTK_WIDGET_GET_CLASS (row)->focus (row, direction);
  self->is_busy = FALSE;
  mark_current (self);
  g_signal_stop_emission_by_name (row, "focus");
  return has_moved;
}

static void
add_picture (Choice *self, const InkPreset *preset)
{
  const InkEntry *entry = self->request->entry;
  g_autoptr (GimpProcedureConfig) config =
      gimp_procedure_create_config (gimp_procedure_config_get_procedure (self->request->config));
  g_autofree char *label = preset ? ink_preset_label (preset) : g_strdup (_ ("Defaults"));
  gboolean is_sound = ink_preset_apply (entry, preset, config, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2),
            *child = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", box, NULL), *image;
  InkRequest request = { entry, self->request->image, self->request->drawables, config };

  if (is_sound)
    g_object_set_data_full (G_OBJECT (child), SETTINGS, settings_text (entry, config), g_free);
  image = is_sound ? ink_thumbnails_add (self->thumbnails, &request, self->scene)
                   : gtk_image_new_from_icon_name (GIMP_ICON_DIALOG_WARNING, GTK_ICON_SIZE_DIALOG);
  gtk_container_add (GTK_CONTAINER (box), image);
  gtk_container_add (GTK_CONTAINER (box),
                     g_object_new (GTK_TYPE_LABEL, "label", label, "ellipsize", PANGO_ELLIPSIZE_END,
                                   "width-chars", (int)MIN (g_utf8_strlen (label, -1), 11),
                                   "max-width-chars", 16, NULL));
  ink_name_widget (child, label, is_sound ? label : preset->problem);
  g_object_set_data_full (G_OBJECT (child), NAME, preset ? g_strdup (preset->name) : NULL, g_free);
  g_object_set_data (G_OBJECT (child), IS_OWN, GINT_TO_POINTER (preset && preset->path));
  gtk_widget_show_all (child);
  gtk_container_add (GTK_CONTAINER (self->row), child);
}

static void
fill (Choice *self)
{
  g_autoptr (GPtrArray) presets = ink_presets_of (self->request->entry);

  g_clear_pointer (&self->thumbnails, ink_thumbnails_free);
  self->thumbnails = ink_thumbnails_new (THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
  self->is_busy = TRUE;
  gtk_container_foreach (GTK_CONTAINER (self->row), (GtkCallback)(GCallback)gtk_widget_destroy,
                         NULL);
  add_picture (self, NULL);
  for (guint i = 0; i < presets->len; i++)
    add_picture (self, presets->pdata[i]);
  self->is_busy = FALSE;
  mark_current (self);
  if (self->may_draw)
    ink_thumbnails_start (self->thumbnails);
}

static void
after_change (Choice *self, GError *error)
{
  fill (self);
  if (error)
    ink_tell (GTK_WIDGET (self->row), error->message);
}

static void
on_save (Choice *self)
{
  g_autofree char *name = ink_ask_name (GTK_WIDGET (self->row), _ ("Save as a preset"), "");
  const InkPreset *old = name ? ink_preset_named (self->request->entry, name, NULL) : NULL;
  g_autofree char *question = g_strdup_printf (_ ("Replace the preset “%s”?"), name ? name : "");
  g_autoptr (GError) error = NULL;

  if (!name || (old && old->path && !ink_confirm (GTK_WIDGET (self->row), question)))
    return;
  ink_preset_save (self->request->entry, name, self->request->config, &error);
  after_change (self, error);
}

static void
on_rename (Choice *self)
{
  g_autofree char *old = g_strdup (g_object_get_data (chosen (self), NAME)),
                  *name = ink_ask_name (GTK_WIDGET (self->row), _ ("Rename the preset"), old);
  g_autoptr (GError) error = NULL;

  if (!name)
    return;
  ink_preset_rename (self->request->entry, old, name, &error);
  after_change (self, error);
}

static void
on_delete (Choice *self)
{
  g_autofree char *name = g_strdup (g_object_get_data (chosen (self), NAME)),
                  *question = g_strdup_printf (_ ("Delete the preset “%s”?"), name);
  g_autoptr (GError) error = NULL;

  if (!ink_confirm (GTK_WIDGET (self->row), question))
    return;
  ink_preset_delete (self->request->entry, name, &error);
  after_change (self, error);
}

static GtkWidget *
add_button (Choice *self, GtkWidget *box, const char *icon, const char *name,
            void (*action) (Choice *self))
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon, GTK_ICON_SIZE_MENU);

  gtk_button_set_relief (GTK_BUTTON (button), GTK_RELIEF_NONE);
  ink_name_widget (button, name, name);
  ink_connect_question (button, G_CALLBACK (action), self);
  gtk_container_add (GTK_CONTAINER (box), button);
  return button;
}

static void
on_destroy (Choice *self)
{
  g_signal_handlers_disconnect_by_data (self->request->config, self);
  g_signal_handlers_disconnect_by_data (self->row, self);
  ink_thumbnails_free (self->thumbnails);
  ink_scene_unref (self->scene);
  g_free (self);
}

GtkWidget *
ink_preset_choice_new (const InkRequest *request, InkScene *scene)
{
  Choice *self = g_new (Choice, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  *self = (Choice){ .request = request,
                    .scene = ink_scene_ref (scene),
                    .row = g_object_new (GTK_TYPE_FLOW_BOX, "max-children-per-line", 1, "valign",
                                         GTK_ALIGN_START, NULL) };
  ink_name_widget (GTK_WIDGET (self->row), _ ("Preset"), NULL);
  gtk_box_pack_start (GTK_BOX (box),
                      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                    "child", self->row, NULL),
                      TRUE, TRUE, 0);

  GtkWidget *buttons = g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, NULL);
  gtk_container_add (GTK_CONTAINER (box), buttons);
  add_button (self, buttons, GIMP_ICON_DOCUMENT_SAVE, _ ("Save as a preset"), on_save);
  self->for_own[0] = add_button (self, buttons, GIMP_ICON_EDIT, _ ("Rename the preset"), on_rename);
  self->for_own[1] =
      add_button (self, buttons, GIMP_ICON_EDIT_DELETE, _ ("Delete the preset"), on_delete);
  g_signal_connect_swapped (self->row, "selected-children-changed", G_CALLBACK (on_chosen), self);
  g_signal_connect (self->row, "focus", G_CALLBACK (on_focus), self);
  g_signal_connect_swapped (request->config, "notify", G_CALLBACK (mark_current), self);
  g_signal_connect_swapped (self->row, "destroy", G_CALLBACK (on_destroy), self);
  gtk_widget_show_all (box);
  g_object_set_data (G_OBJECT (box), CHOICE, self);
  fill (self);
  return box;
}

void
ink_preset_choice_draw (GtkWidget *choice)
{
  Choice *self = g_object_get_data (G_OBJECT (choice), CHOICE);

  self->may_draw = TRUE;
  ink_thumbnails_start (self->thumbnails);
}
