/* The one dialog of every filter: a preview beside the controls. */
#include "dialog.h"

#include "controls.h"
#include "help.h"
#include "histogram-view.h"
#include "module-offer.h"
#include "preset-choice.h"
#include "preview.h"
#include "run/caution.h"
#include "run/checks.h"
#include "run/effort.h"
#include "settings/arguments.h"
#include "settings/call-text.h"
#include "settings/guess.h"
#include "settings/lengths.h"
#include "settings/paper.h"
#include "settings/presets.h"
#include "swatches.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const InkRequest *request;
  InkScene *scene;
  /* The scene's. */
  GeglBuffer *before;
  InkRenderer *renderer;
  GtkWidget *window, *preview, *status, *problem_bar, *problem, *histogram, *swatches;
  /* Why the settings cannot be applied, or NULL. */
  GError *refusal;
  const char *caution;
  guint restart;
  double pixels_per_metre;
} Dialog;

static gboolean
show_progress (gpointer data)
{
  Dialog *self = data;
  g_auto (InkRenderStatus) status = ink_renderer_status (self->renderer);
  const char *problem = self->refusal ? self->refusal->message : status.failure,
             *caution = self->caution ? self->caution : status.remark;

  g_autoptr (GString) ready = g_string_new (_ ("Ready"));
  if (status.summary)
    g_string_append_printf (ready, " · %s", status.summary);
  g_autofree char *effort = ink_effort_text (status.effort, self->pixels_per_metre);
  if (effort)
    g_string_append_printf (ready, " · %s", effort);

  gtk_label_set_text (GTK_LABEL (self->status),
                      status.is_busy || self->restart ? _ ("Working…") : ready->str);
  gtk_label_set_text (GTK_LABEL (self->problem), problem ? problem : caution ? caution : "");
  gtk_widget_set_visible (self->problem_bar, problem || caution);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (self->window), GTK_RESPONSE_OK, !problem);
  if (self->histogram)
    ink_histogram_view_show (self->histogram, &status.histogram);
  ink_swatches_show (self->swatches, &status.palette);
  gtk_widget_queue_draw (self->preview);
  return G_SOURCE_CONTINUE;
}

static gboolean
restart_preview (gpointer data)
{
  Dialog *self = data;
  const InkRequest *request = self->request;
  g_autoptr (InkScene) old = self->scene;

  g_clear_error (&self->refusal);
  if (gimp_item_is_valid (GIMP_ITEM (request->drawables[0])))
    ink_lengths_settle (request, &self->refusal);

  g_autoptr (GHashTable) settings = ink_arguments_settings (request->entry, request->config);
  self->restart = 0;
  /* With the drawable gone, the refusal below says so. */
  self->scene = gimp_item_is_valid (GIMP_ITEM (request->drawables[0]))
                    ? ink_scene_update (old, request, request->drawables[0])
                    : ink_scene_ref (old);
  self->before = self->scene->pixels;
  if (gimp_image_is_valid (request->image))
    self->pixels_per_metre = 1000 * ink_page_pixels_per_millimetre (ink_request_page (request));
  ink_renderer_start (self->renderer, self->scene, settings,
                      ink_arguments_result (request->config));
  self->caution = !self->refusal && ink_check_request (request, &self->refusal)
                      ? ink_request_caution (request)
                      : NULL;
  show_progress (self);
  return G_SOURCE_REMOVE;
}

/* Reset changes every setting, one after the other; the preview starts again once. */
static void
on_setting_changed (Dialog *self)
{
  if (!self->restart)
    self->restart = g_idle_add_full (G_PRIORITY_HIGH_IDLE, restart_preview, self, NULL);
}

static GtkWidget *
new_problem_bar (Dialog *self)
{
  self->problem =
      g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "max-width-chars", 40, NULL);
  self->problem_bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  gtk_container_add (
      GTK_CONTAINER (self->problem_bar),
      gtk_image_new_from_icon_name (GIMP_ICON_DIALOG_WARNING, GTK_ICON_SIZE_LARGE_TOOLBAR));
  gtk_box_pack_start (GTK_BOX (self->problem_bar), self->problem, TRUE, TRUE, 0);
  gtk_widget_show_all (self->problem_bar);
  return self->problem_bar;
}

typedef char *(*WriteCall) (const InkRequest *request);

static void
on_copy (GtkWidget *button, Dialog *self)
{
  g_autofree char *call =
      ((WriteCall)g_object_get_data (G_OBJECT (button), "write-call")) (self->request);
  GtkClipboard *clipboard = gtk_widget_get_clipboard (button, GDK_SELECTION_CLIPBOARD);

  gtk_clipboard_set_text (clipboard, call, -1);
  /* The text would go when this process does. */
  gtk_clipboard_store (clipboard);
}

static void
add_copy_button (Dialog *self, GtkWidget *toolbar, const char *label, WriteCall write_call)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", label, "relief", GTK_RELIEF_NONE, "visible", TRUE,
                    "tooltip-text", _ ("Copy the call for these settings to the clipboard"), NULL);

  g_object_set_data (G_OBJECT (button), "write-call", (gpointer)write_call);
  g_signal_connect (button, "clicked", G_CALLBACK (on_copy), self);
  gtk_box_pack_end (GTK_BOX (toolbar), button, FALSE, FALSE, 0);
}

static GtkWidget *
new_content (Dialog *self)
{
  g_auto (InkForm) form = ink_form_new (self->request->config);
  GtkWidget *content = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin", 12, "margin-bottom", 6,
                                     "visible", TRUE, NULL);

  GtkWidget *toolbar;

  if (self->request->entry->histogram.kind)
    self->histogram = ink_histogram_view_new (self->request);
  GtkWidget *side = ink_controls_new (&form, self->request, self->histogram);
  self->preview = ink_preview_new (&form, self->renderer, &self->before,
                                   ink_entry_is_artistic (self->request->entry), &toolbar);

  GtkWidget *presets = ink_preset_choice_new (self->request, self->scene);
  gtk_container_add (GTK_CONTAINER (self->preview), presets);
  gtk_box_reorder_child (GTK_BOX (self->preview), presets, 0);
  self->status = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0,
                               "visible", TRUE, NULL);
  add_copy_button (self, toolbar, _ ("Copy as Script-Fu"), ink_call_as_script_fu);
  add_copy_button (self, toolbar, _ ("Copy as Python"), ink_call_as_python);
  self->swatches = ink_swatches_new (form.config, self->preview);
  gtk_container_add (GTK_CONTAINER (self->preview), self->swatches);
  gtk_container_add (GTK_CONTAINER (self->preview), self->status);
  gtk_container_add (GTK_CONTAINER (self->preview), new_problem_bar (self));
  gtk_container_add (GTK_CONTAINER (self->preview),
                     ink_module_offer_new (self->request->drawables[0]));
  gtk_box_pack_start (GTK_BOX (content), self->preview, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (content), side, FALSE, FALSE, 0);
  return content;
}

static void
choose_result_that_keeps_layer (const InkRequest *request)
{
  g_object_set (request->config, "result", request->entry->selects ? "selection" : "filter", NULL);
  if (!ink_check_request (request, NULL) || ink_request_caution (request))
    g_object_set (request->config, "result", "new-layer", NULL);
}

gboolean
ink_dialog_run (GimpProcedure *procedure, const InkRequest *request, gboolean is_first_visit)
{
  GimpDrawable *drawable = request->drawables[0];
  Dialog self = { .request = request };
  g_autoptr (GList) images = gimp_list_images ();

  ink_guess_inputs (request, images);
  if (ink_arguments_result (request->config) == INK_RESULT_REPLACE
      && (is_first_visit || gimp_item_is_group (GIMP_ITEM (drawable))
          || ink_request_caution (request)))
    choose_result_that_keeps_layer (request);
  self.scene = ink_scene_new (request, drawable, FALSE);
  self.before = self.scene->pixels;

  gimp_ui_init (GETTEXT_PACKAGE);
  self.renderer = ink_renderer_new (request->entry, show_progress, &self);
  self.window =
      gimp_procedure_dialog_new (procedure, request->config, ink_entry_title (request->entry));
  ink_help_connect (self.window, request->entry->page);
  gtk_window_set_default_size (GTK_WINDOW (self.window), 1120, 680);
  gtk_box_pack_start (GTK_BOX (gtk_dialog_get_content_area (GTK_DIALOG (self.window))),
                      new_content (&self), TRUE, TRUE, 0);

  gulong handler =
      g_signal_connect_swapped (request->config, "notify", G_CALLBACK (on_setting_changed), &self);
  restart_preview (&self);

  g_auto (GStrv) problems = ink_preset_problems ();
  if (*problems)
    gimp_message (*problems);

  gboolean accepted = gimp_procedure_dialog_run (GIMP_PROCEDURE_DIALOG (self.window));

  g_signal_handler_disconnect (request->config, handler);
  g_clear_handle_id (&self.restart, g_source_remove);
  gtk_widget_destroy (self.window);
  gdk_display_flush (gdk_display_get_default ());
  ink_renderer_free (self.renderer);
  ink_scene_unref (self.scene);
  g_clear_error (&self.refusal);
  return accepted;
}
