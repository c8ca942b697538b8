/* One window with two pages: all looks, and the editor of the chosen one. */
#include "gallery.h"

#include "editor.h"
#include "form.h"
#include "help.h"
#include "looks.h"
#include "questions.h"
#include "run/checks.h"
#include "suitability.h"

#include <glib/gi18n-lib.h>

#define TILE_WIDTH 184
#define TILE_HEIGHT 160
/* On a tile: its look, and the words that find it. */
#define LOOK "inkfacet-look"
#define WORDS "inkfacet-words"

typedef struct
{
  InkRequest *request;
  InkScene *scene;
  InkThumbnails *thumbnails;
  /* Of the tile that was made last. */
  InkScene *latest;
  const InkEntry *latest_entry;
  GtkWidget *window, *stack, *search, *back, *nothing, *editor, *chosen;
  /* In the order in which they are shown. */
  GtkWidget *headings[INK_PURPOSES], *groups[INK_PURPOSES];
} Gallery;

static void
close_editor (Gallery *self)
{
  g_clear_pointer (&self->editor, gtk_widget_destroy);
  gtk_widget_hide (self->back);
  gtk_window_set_title (GTK_WINDOW (self->window), _ ("Inkfacet Gallery"));
  gtk_dialog_set_response_sensitive (GTK_DIALOG (self->window), GTK_RESPONSE_OK, FALSE);
  ink_help_connect (self->window, "choosing");
  gtk_widget_grab_focus (self->chosen ? self->chosen : self->search);
}

static void
open_editor (GtkWidget *tile, Gallery *self)
{
  const InkLook *look = g_object_get_data (G_OBJECT (tile), LOOK);
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&self->editor, gtk_widget_destroy);
  g_clear_object (&self->request->config);
  /* The image may have been closed, and an own preset deleted. */
  if (!ink_check_targets (self->request, &error)
      || !ink_look_request (look->name, self->request, &error))
    {
      ink_tell (tile, error->message);
      return;
    }
  self->chosen = tile;
  self->editor = ink_editor_new (GTK_DIALOG (self->window), self->request, self->scene);
  gtk_container_add (GTK_CONTAINER (self->stack), self->editor);
  gtk_widget_grab_focus (
      gtk_dialog_get_widget_for_response (GTK_DIALOG (self->window), GTK_RESPONSE_OK));
  gtk_stack_set_visible_child (GTK_STACK (self->stack), self->editor);
  gtk_window_set_title (GTK_WINDOW (self->window), ink_entry_title (look->entry));
  ink_help_connect (self->window, look->entry->page);
  gtk_widget_show (self->back);
}

static GtkWidget *
new_caption (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END,
                       "max-width-chars", 20, NULL);
}

static GtkWidget *
new_tile (Gallery *self, const InkLook *look)
{
  InkRequest request = *self->request;
  const char *filter = ink_entry_title (look->entry);
  gboolean is_sound = ink_look_request (look->name, &request, NULL),
           is_preset = !g_str_equal (look->name, look->entry->name);
  g_autoptr (GimpProcedureConfig) config = request.config;

  if (!is_sound)
    return NULL;

  /* A filter's looks follow each other, and share the copies of its passes. */
  g_autoptr (InkScene) before = self->latest;
  self->latest = ink_scene_update (self->latest_entry == look->entry ? before : self->scene,
                                   &request, request.drawables[0]);
  self->latest_entry = look->entry;

  g_autofree char *name = g_strdup_printf ("%s: %s", filter, look->label);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2),
            *maker = new_caption (is_preset ? filter : look->label),
            *tile = g_object_new (GTK_TYPE_BUTTON, "child", box, "relief", GTK_RELIEF_NONE, NULL);

  gtk_style_context_add_class (gtk_widget_get_style_context (maker), GTK_STYLE_CLASS_DIM_LABEL);
  gtk_container_add (GTK_CONTAINER (box),
                     ink_thumbnails_add (self->thumbnails, &request, self->latest));
  gtk_container_add (GTK_CONTAINER (box), new_caption (is_preset ? look->label : filter));
  gtk_container_add (GTK_CONTAINER (box), maker);
  ink_name_widget (tile, name, _ (look->entry->description));
  g_object_set_data (G_OBJECT (tile), LOOK, (gpointer)look);
  g_object_set_data_full (
      G_OBJECT (tile), WORDS,
      g_strjoin (" ", name, look->name, ink_purpose_title (look->purpose), NULL), g_free);
  g_signal_connect (tile, "clicked", G_CALLBACK (open_editor), self);
  /* The arrow keys go from button to button. */
  return g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", tile, "can-focus", FALSE, NULL);
}

/* Shows the looks that the search finds, and returns the first. */
static GtkWidget *
apply_search (Gallery *self)
{
  const char *typed = gtk_entry_get_text (GTK_ENTRY (self->search));
  GtkWidget *first = NULL;

  for (int k = 0; k < INK_PURPOSES; k++)
    {
      g_autoptr (GList) children = gtk_container_get_children (GTK_CONTAINER (self->groups[k]));
      gboolean has_any = FALSE;

      for (GList *child = children; child; child = child->next)
        {
          GtkWidget *tile = gtk_bin_get_child (child->data);
          gboolean is_found =
              g_str_match_string (typed, g_object_get_data (G_OBJECT (tile), WORDS), TRUE);

          gtk_widget_set_visible (child->data, is_found);
          has_any |= is_found;
          first = is_found && !first ? tile : first;
        }
      gtk_widget_set_visible (self->headings[k], has_any);
      gtk_widget_set_visible (self->groups[k], has_any);
    }
  gtk_widget_set_visible (self->nothing, !first);
  return first;
}

static void
open_first_found (Gallery *self)
{
  GtkWidget *first = apply_search (self);

  if (first)
    open_editor (first, self);
}

/* Typing searches, wherever the focus is. Space stays a button's. */
static gboolean
on_key (Gallery *self, GdkEvent *event)
{
  if (event->key.keyval == GDK_KEY_space || gtk_widget_has_focus (self->search)
      || !gtk_search_entry_handle_event (GTK_SEARCH_ENTRY (self->search), event))
    return FALSE;
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->search));
  return TRUE;
}

static void
add_group (Gallery *self, GArray *looks, InkSuitability suits, int place, GtkWidget *column)
{
  InkPurpose purpose = !place ? suits.purpose : (InkPurpose)(place - (place <= (int)suits.purpose));
  g_autofree char *markup =
      g_markup_printf_escaped ("<big><b>%s</b></big>", ink_purpose_title (purpose));

  self->headings[place] = g_object_new (GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE,
                                        "xalign", 0.0, "margin", 6, NULL);
  self->groups[place] =
      g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                    "max-children-per-line", 12, "halign", GTK_ALIGN_START, NULL);
  gtk_container_add (GTK_CONTAINER (column), self->headings[place]);
  gtk_container_add (GTK_CONTAINER (column), self->groups[place]);
  for (guint i = 0; i < looks->len; i++)
    {
      const InkLook *look = &g_array_index (looks, InkLook, i);
      GtkWidget *tile = look->purpose == purpose ? new_tile (self, look) : NULL;

      if (tile)
        gtk_flow_box_insert (GTK_FLOW_BOX (self->groups[place]), tile,
                             g_strcmp0 (look->name, suits.look) == 0 ? 0 : -1);
    }
}

static GtkWidget *
new_looks_page (Gallery *self, GArray *looks)
{
  InkSuitability suits = ink_find_suitability (self->thumbnails, *self->request, self->scene);
  GtkWidget *page = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                  6, "margin", 12, NULL),
            *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4),
            *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "vexpand", TRUE, "child", column, NULL);

  self->search =
      g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search the looks"), NULL);
  self->nothing = gtk_label_new (_ ("No look has that name."));
  ink_name_widget (self->search, _ ("Search the looks"), NULL);
  gtk_container_add (GTK_CONTAINER (page), self->search);
  gtk_container_add (GTK_CONTAINER (page), scroller);
  gtk_container_add (GTK_CONTAINER (column), self->nothing);
  gtk_container_set_focus_vadjustment (
      GTK_CONTAINER (column), gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)));
  for (int place = 0; place < INK_PURPOSES; place++)
    add_group (self, looks, suits, place, column);
  gtk_widget_show_all (page);
  apply_search (self);
  g_signal_connect_swapped (self->search, "search-changed", G_CALLBACK (apply_search), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (open_first_found), self);
  g_signal_connect_swapped (page, "key-press-event", G_CALLBACK (on_key), self);
  return page;
}

gboolean
ink_gallery_run (InkRequest *request)
{
  g_autoptr (GArray) looks = ink_looks_list ();
  g_autoptr (InkScene) scene = ink_scene_new (request, request->drawables[0], FALSE);
  Gallery self = { request, scene, .thumbnails = ink_thumbnails_new (TILE_WIDTH, TILE_HEIGHT) };
  int response;

  gimp_ui_init (GETTEXT_PACKAGE);
  self.window = gimp_dialog_new ("", "inkfacet-gallery", NULL, 0, gimp_standard_help_func,
                                 INK_PROCEDURE_PREFIX "gallery", NULL);
  self.back =
      gtk_dialog_add_button (GTK_DIALOG (self.window), _ ("_All Looks"), GTK_RESPONSE_REJECT);
  gimp_dialog_add_buttons (GIMP_DIALOG (self.window), _ ("_Cancel"), GTK_RESPONSE_CANCEL, _ ("_OK"),
                           GTK_RESPONSE_OK, NULL);
  gimp_window_set_transient (GTK_WINDOW (self.window));
  ink_dialog_take_room (self.window);
  self.stack = g_object_new (GTK_TYPE_STACK, "expand", TRUE, "visible", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (self.stack), new_looks_page (&self, looks));
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (self.window))),
                     self.stack);
  g_clear_pointer (&self.latest, ink_scene_unref);
  ink_thumbnails_start (self.thumbnails);
  do
    close_editor (&self);
  while ((response = gimp_dialog_run (GIMP_DIALOG (self.window))) == GTK_RESPONSE_REJECT);
  ink_thumbnails_free (self.thumbnails);
  gtk_widget_destroy (self.window);
  gdk_display_flush (gdk_display_get_default ());
  return response == GTK_RESPONSE_OK;
}
