#include "swatches.h"

#include "preview.h"

#include <glib/gi18n-lib.h>

#define SWATCHES "inkfacet-swatches"
#define SWATCH_SIZE 22

typedef struct
{
  GObject *config;
  GtkWidget *preview, *buttons[INK_MAX_COLORS], *pin_item;
  InkPalette palette;
  /* The palette's indices, as the buttons show them. */
  int order[INK_MAX_COLORS];
  /* The colour whose menu was opened last. */
  guint chosen;
} Swatches;

static guint
code_of (const guint8 rgb[3])
{
  return (guint)rgb[0] << 16 | (guint)rgb[1] << 8 | rgb[2];
}

static InkGivenColors
read_pins (const Swatches *self)
{
  g_autofree char *text = NULL;

  g_object_get (self->config, "pinned", &text, NULL);
  return ink_given_colors_parse (text);
}

/* −1 if that colour is not pinned. */
static int
find_pin (const InkGivenColors *pins, guint code)
{
  for (int k = 0; k < pins->count; k++)
    if (code_of (pins->rgb[k]) == code)
      return k;
  return -1;
}

static void
append_pin (GString *text, guint stands_for, guint painted)
{
  g_string_append_printf (text, "%s#%06x", text->len ? " " : "", stands_for);
  if (painted != stands_for)
    g_string_append_printf (text, "=#%06x", painted);
}

/* Takes the chosen colour's pin out, and puts another in unless `pin` is NULL. */
static void
replace_pin (const Swatches *self, const guint pin[2])
{
  InkGivenColors pins = read_pins (self);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int k = 0; k < pins.count; k++)
    if (k != find_pin (&pins, self->chosen))
      append_pin (text, code_of (pins.stands_for[k]), code_of (pins.rgb[k]));
  if (pin)
    append_pin (text, pin[0], pin[1]);
  g_object_set (self->config, "pinned", text->str, NULL);
}

static void
on_pin (Swatches *self)
{
  InkGivenColors pins = read_pins (self);

  replace_pin (self,
               find_pin (&pins, self->chosen) < 0 ? (guint[]){ self->chosen, self->chosen } : NULL);
}

static void
on_changed (GtkDialog *chooser, int response, Swatches *self)
{
  InkGivenColors pins = read_pins (self);
  int pin = find_pin (&pins, self->chosen);
  GdkRGBA color;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (chooser), &color);
  if (response == GTK_RESPONSE_OK)
    replace_pin (self, (guint[]){ pin < 0 ? self->chosen : code_of (pins.stands_for[pin]),
                                  ink_color_code ((InkColor){ (float)color.red, (float)color.green,
                                                              (float)color.blue }) });
  gtk_widget_destroy (GTK_WIDGET (chooser));
}

static void
on_change (Swatches *self)
{
  GtkWidget *chooser = gtk_color_chooser_dialog_new (
      _ ("Change the color"), GTK_WINDOW (gtk_widget_get_toplevel (self->preview)));
  GdkRGBA color = { (self->chosen >> 16) / 255.0, (self->chosen >> 8 & 255) / 255.0,
                    (self->chosen & 255) / 255.0, 1 };

  g_object_set (chooser, "rgba", &color, "use-alpha", FALSE, "show-editor", TRUE, "modal", TRUE,
                "destroy-with-parent", TRUE, NULL);
  g_signal_connect (chooser, "response", G_CALLBACK (on_changed), self);
  gtk_widget_show (chooser);
}

static void
on_picked (InkColor color, gpointer self)
{
  replace_pin (self, (guint[]){ ink_color_code (color), ink_color_code (color) });
}

static void
on_pick (Swatches *self)
{
  ink_preview_pick (self->preview, on_picked, self);
}

static InkColor
color_of (const Swatches *self, GtkWidget *button)
{
  return self->palette.rgb[self->order[gtk_flow_box_child_get_index (
      GTK_FLOW_BOX_CHILD (gtk_widget_get_parent (button)))]];
}

static void
on_swatch (GtkWidget *button, Swatches *self)
{
  InkGivenColors pins = read_pins (self);

  self->chosen = ink_color_code (color_of (self, button));
  gtk_menu_item_set_label (GTK_MENU_ITEM (self->pin_item),
                           find_pin (&pins, self->chosen) < 0 ? _ ("Pin") : _ ("Unpin"));
  gtk_menu_popup_at_widget (GTK_MENU (gtk_widget_get_parent (self->pin_item)), button,
                            GDK_GRAVITY_NORTH_WEST, GDK_GRAVITY_SOUTH_WEST, NULL);
}

/* A pinned one has a dot. */
static gboolean
draw_swatch (GtkWidget *area, cairo_t *cr, Swatches *self)
{
  InkColor color = color_of (self, gtk_widget_get_parent (area));
  InkGivenColors pins = read_pins (self);
  double dot = color[0] + color[1] + color[2] < 1.5f;

  cairo_set_source_rgb (cr, color[0], color[1], color[2]);
  cairo_paint (cr);
  if (find_pin (&pins, ink_color_code (color)) < 0)
    return TRUE;
  cairo_set_source_rgb (cr, dot, dot, dot);
  cairo_arc (cr, gtk_widget_get_allocated_width (area) / 2.0,
             gtk_widget_get_allocated_height (area) / 2.0, SWATCH_SIZE / 6.0, 0, 2 * G_PI);
  cairo_fill (cr);
  return TRUE;
}

static GtkWidget *
add_item (Swatches *self, GtkWidget *menu, const char *label, void (*action) (Swatches *self))
{
  GtkWidget *item = g_object_new (GTK_TYPE_MENU_ITEM, "label", label, "visible", TRUE, NULL);

  g_signal_connect_swapped (item, "activate", G_CALLBACK (action), self);
  gtk_container_add (GTK_CONTAINER (menu), item);
  return item;
}

GtkWidget *
ink_swatches_new (GObject *config, GtkWidget *preview)
{
  Swatches *self = g_memdup2 (&(Swatches){ .config = config, .preview = preview }, sizeof *self);
  GtkWidget *box =
                g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                              "max-children-per-line", INK_MAX_COLORS, "homogeneous", TRUE, NULL),
            *menu = gtk_menu_new ();

  g_object_set_data_full (G_OBJECT (box), SWATCHES, self, g_free);
  gtk_menu_attach_to_widget (GTK_MENU (menu), box, NULL);
  self->pin_item = add_item (self, menu, _ ("Pin"), on_pin);
  add_item (self, menu, _ ("Change…"), on_change);
  add_item (self, menu, _ ("Pick from the preview"), on_pick);
  return box;
}

static GtkWidget *
add_button (Swatches *self, GtkWidget *box)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "width-request", SWATCH_SIZE,
                                  "height-request", SWATCH_SIZE, "visible", TRUE, NULL),
            *button = g_object_new (GTK_TYPE_BUTTON, "child", area, "relief", GTK_RELIEF_NONE,
                                    "visible", TRUE, NULL);

  g_signal_connect (area, "draw", G_CALLBACK (draw_swatch), self);
  g_signal_connect (button, "clicked", G_CALLBACK (on_swatch), self);
  gtk_container_add (GTK_CONTAINER (box), button);
  gtk_widget_set_can_focus (gtk_widget_get_parent (button), FALSE);
  return button;
}

void
ink_swatches_show (GtkWidget *swatches, const InkPalette *palette)
{
  Swatches *self = g_object_get_data (G_OBJECT (swatches), SWATCHES);

  self->palette = *palette;
  ink_palette_order (palette, self->order);
  for (int k = 0; k < palette->count; k++)
    {
      g_autofree char *name =
          g_strdup_printf ("#%06x", ink_color_code (palette->rgb[self->order[k]]));

      self->buttons[k] = self->buttons[k] ? self->buttons[k] : add_button (self, swatches);
      ink_name_widget (self->buttons[k], name, _ ("Pin this color, change it, or pick another"));
    }
  for (int k = 0; k < INK_MAX_COLORS && self->buttons[k]; k++)
    gtk_widget_set_visible (gtk_widget_get_parent (self->buttons[k]), k < palette->count);
  gtk_widget_set_visible (swatches, palette->count > 0);
  gtk_widget_queue_draw (swatches);
}
