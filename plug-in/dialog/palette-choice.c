#include "palette-choice.h"

#include "palette.h"

#include <glib/gi18n-lib.h>

#define SWATCH_HEIGHT 8

static void
on_palette (GtkMenuItem *item, GtkEntry *entry)
{
  GimpPalette *palette = g_object_get_data (G_OBJECT (item), "palette");
  GeglColor **colors = palette ? gimp_palette_get_colors (palette) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  for (GeglColor **color = colors; color && *color; color++)
    {
      guint8 rgb[3];

      gegl_color_get_pixel (*color, babl_format ("R'G'B' u8"), rgb);
      g_string_append_printf (text, "%s#%02x%02x%02x", text->len ? " " : "", rgb[0], rgb[1],
                              rgb[2]);
    }
  g_clear_pointer (&colors, gimp_color_array_free);
  gtk_entry_set_text (entry, text->str);
}

static void
add_item (GtkWidget *menu, const char *label, GimpPalette *palette, GtkWidget *entry)
{
  GtkWidget *item = g_object_new (GTK_TYPE_MENU_ITEM, "label", label, "visible", TRUE, NULL);

  g_object_set_data (G_OBJECT (item), "palette", palette);
  g_signal_connect (item, "activate", G_CALLBACK (on_palette), entry);
  gtk_container_add (GTK_CONTAINER (menu), item);
}

static GtkWidget *
new_menu (GtkWidget *entry)
{
  GtkWidget *menu = gtk_menu_new ();
  g_autofree GimpPalette **palettes = gimp_palettes_get_list ("");

  add_item (menu, _ ("From the picture"), NULL, entry);
  for (GimpPalette **palette = palettes; palette && *palette; palette++)
    {
      int count = gimp_palette_get_color_count (*palette);
      g_autofree char *name = gimp_resource_get_name (GIMP_RESOURCE (*palette)),
                      *label = g_strdup_printf ("%s (%d)", name, count);

      if (count > 0 && count <= INK_MAX_GIVEN_COLORS)
        add_item (menu, label, *palette, entry);
    }
  return menu;
}

static gboolean
draw_swatches (GtkWidget *entry, cairo_t *cr)
{
  InkGivenColors given = ink_given_colors_parse (gtk_entry_get_text (GTK_ENTRY (entry)));
  int width = gtk_widget_get_allocated_width (entry),
      top = gtk_widget_get_allocated_height (entry) - SWATCH_HEIGHT;

  for (int k = 0; k < given.count; k++)
    {
      int left = k * width / given.count;

      cairo_set_source_rgb (cr, given.rgb[k][0] / 255.0, given.rgb[k][1] / 255.0,
                            given.rgb[k][2] / 255.0);
      cairo_rectangle (cr, left, top, width - left, SWATCH_HEIGHT);
      cairo_fill (cr);
    }
  return FALSE;
}

GtkWidget *
ink_palette_choice_new (InkForm *form, const char *property)
{
  GtkWidget *entry = gimp_prop_entry_new (form->config, property, -1),
            *row = ink_form_property_row (form, property, entry),
            *button = g_object_new (GTK_TYPE_MENU_BUTTON, "popup", new_menu (entry), "visible",
                                    TRUE, NULL);

  g_object_set (entry, "placeholder-text", _ ("From the picture"), "width-chars", 8, NULL);
  g_signal_connect_after (entry, "draw", G_CALLBACK (draw_swatches), NULL);
  ink_name_widget (button, _ ("GIMP's palettes"), _ ("Copy the colors of one of GIMP's palettes"));
  gtk_container_add (GTK_CONTAINER (row), button);
  return row;
}
