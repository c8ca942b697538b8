#include "editor.h"

#include "controls.h"
#include "histogram-view.h"
#include "module-offer.h"
#include "preset-choice.h"
#include "preview.h"
#include "run/caution.h"
#include "run/checks.h"
#include "run/effort.h"
#include "settings/arguments.h"
#include "settings/call-text.h"
#include "settings/lengths.h"
#include "settings/paper.h"
#include "settings/setting-text.h"
#include "swatches.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const InkRequest *request;
  InkScene *scene;
  /* The scene's. */
  GeglBuffer *before;
  InkRenderer *renderer;
  GtkWidget *window, *preview, *status, *problem_bar, *problem, *histogram, *swatches, *presets;
  /* Why the settings cannot be applied, or NULL. */
  GError *refusal;
  const char *caution;
  /* Why the result has been changed, or NULL. */
  char *notice;
  guint restart;
  double pixels_per_metre;
} Editor;

static gboolean
show_progress (gpointer data)
{
  Editor *self = data;
  g_auto (InkRenderStatus) status = ink_renderer_status (self->renderer);
  const char *problem = self->refusal ? self->refusal->message : status.failure,
             *remark = self->caution ? self->caution : status.remark;
  g_autofree char *caution =
      g_strjoin ("\n", self->notice ? self->notice : remark, self->notice ? remark : NULL, NULL);

  g_autoptr (GString) ready = g_string_new (_ ("Ready"));
  if (status.summary)
    g_string_append_printf (ready, " · %s", status.summary);
  g_autofree char *effort = ink_effort_text (status.effort, self->pixels_per_metre);
  if (effort)
    g_string_append_printf (ready, " · %s", effort);

  gtk_label_set_text (GTK_LABEL (self->status),
                      status.is_busy || self->restart ? _ ("Working…") : ready->str);
  gtk_label_set_text (GTK_LABEL (self->problem), problem ? problem : caution);
  gtk_widget_set_visible (self->problem_bar, problem || *caution);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (self->window), GTK_RESPONSE_OK, !problem);
  if (self->histogram)
    ink_histogram_view_show (self->histogram, &status.histogram);
  if (status.view_is_whole || status.failure)
    ink_preset_choice_draw (self->presets);
  ink_swatches_show (self->swatches, &status.palette);
  gtk_widget_queue_draw (self->preview);
  return G_SOURCE_CONTINUE;
}

/* Where only the result stands in the way, a new layer takes its place. */
static void
move_to_working_result (Editor *self)
{
  const InkRequest *request = self->request;
  g_autofree char *result = ink_setting_text (G_OBJECT (request->config), "result");
  g_autoptr (GError) obstacle = NULL;

  if (!g_str_equal (result, "new-layer"))
    g_clear_pointer (&self->notice, g_free);
  if (ink_check_request (request, &obstacle) || g_str_equal (result, "new-layer"))
    return;
  g_object_set (request->config, "result", "new-layer", NULL);
  if (ink_check_request (request, NULL))
    /* Translators: after the reason. */
    self->notice = g_strdup_printf (_ ("%s The result is now a new layer."), obstacle->message);
  else
    g_object_set (request->config, "result", result, NULL);
}

static gboolean
restart_preview (gpointer data)
{
  Editor *self = data;
  const InkRequest *request = self->request;
  g_autoptr (InkScene) old = self->scene;

  g_clear_error (&self->refusal);
  if (gimp_item_is_valid (GIMP_ITEM (request->drawables[0])))
    ink_lengths_settle (request, &self->refusal);
  move_to_working_result (self);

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
on_setting_changed (Editor *self)
{
  if (!self->restart)
    self->restart = g_idle_add_full (G_PRIORITY_HIGH_IDLE, restart_preview, self, NULL);
}

static GtkWidget *
new_problem_bar (Editor *self)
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
on_copy (GtkWidget *button, Editor *self)
{
  g_autofree char *call =
      ((WriteCall)g_object_get_data (G_OBJECT (button), "write-call")) (self->request);
  GtkClipboard *clipboard = gtk_widget_get_clipboard (button, GDK_SELECTION_CLIPBOARD);

  gtk_clipboard_set_text (clipboard, call, -1);
  /* The text would go when this process does. */
  gtk_clipboard_store (clipboard);
}

static GtkWidget *
new_copy_menu (Editor *self)
{
  static const struct
  {
    const char *label;
    WriteCall write_call;
  } languages[] = { { N_ ("Copy as Script-Fu"), ink_call_as_script_fu },
                    { N_ ("Copy as Python"), ink_call_as_python } };
  GtkWidget *menu = gtk_menu_new (),
            *button = g_object_new (
                GTK_TYPE_MENU_BUTTON, "popup", menu, "relief", GTK_RELIEF_NONE, "visible", TRUE,
                "image", gtk_image_new_from_icon_name (GIMP_ICON_EDIT_COPY, GTK_ICON_SIZE_MENU),
                NULL);

  ink_name_widget (button, _ ("Copy"), _ ("Copy the call for these settings to the clipboard"));
  for (gsize i = 0; i < G_N_ELEMENTS (languages); i++)
    {
      GtkWidget *item = gtk_menu_item_new_with_label (_ (languages[i].label));

      g_object_set_data (G_OBJECT (item), "write-call", (gpointer)languages[i].write_call);
      g_signal_connect (item, "activate", G_CALLBACK (on_copy), self);
      gtk_container_add (GTK_CONTAINER (menu), item);
    }
  gtk_widget_show_all (menu);
  return button;
}

static GtkWidget *
new_content (Editor *self)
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

  self->presets = ink_preset_choice_new (self->request, self->scene);
  gtk_container_add (GTK_CONTAINER (content), self->presets);
  self->status = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0,
                               "visible", TRUE, NULL);
  gtk_box_pack_end (GTK_BOX (toolbar), new_copy_menu (self), FALSE, FALSE, 0);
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

/* The widgets use the renderer to their end. */
static void
on_destroy (GtkWidget *content, Editor *self)
{
  g_signal_handlers_disconnect_by_data (content, self);
  g_signal_handlers_disconnect_by_data (self->request->config, self);
  gtk_container_foreach (GTK_CONTAINER (content), (GtkCallback)(GCallback)gtk_widget_destroy, NULL);
  g_clear_handle_id (&self->restart, g_source_remove);
  ink_renderer_free (self->renderer);
  ink_scene_unref (self->scene);
  g_clear_error (&self->refusal);
  g_free (self->notice);
  g_free (self);
}

GtkWidget *
ink_editor_new (GtkDialog *window, const InkRequest *request, InkScene *scene)
{
  Editor *self = g_new0 (Editor, 1);

  self->request = request;
  self->window = GTK_WIDGET (window);
  self->scene = ink_scene_update (scene, request, request->drawables[0]);
  self->before = self->scene->pixels;
  self->renderer = ink_renderer_new (request->entry, show_progress, self);

  GtkWidget *content = new_content (self);
  g_signal_connect (content, "destroy", G_CALLBACK (on_destroy), self);
  g_signal_connect_swapped (request->config, "notify", G_CALLBACK (on_setting_changed), self);
  /* What it changes itself starts no second preview. */
  self->restart = G_MAXUINT;
  restart_preview (self);
  return content;
}
