/* Prints a digest of the pixels and of the SVG that each operation makes of some pictures, at its
 * defaults and with each choice and switch changed. Two systems should print the same.
 *
 *     fingerprints FOLDER
 *
 * FOLDER is what inputs.py has written. The module is found as GIMP would find it.
 */
#include "control.h"
#include "entry.h"
#include "start-gegl.h"
#include "svg.h"

#include <stdio.h>

static const GeglRectangle frame = { 0, 0, 400, 300 };

static GeglBuffer *
read_picture (const char *folder, const char *name, const char *encoding)
{
  g_autofree char *path = g_build_filename (folder, name, NULL), *bytes = NULL;
  const Babl *format = babl_format (encoding);
  GeglBuffer *picture = gegl_buffer_new (&frame, format);
  gsize size;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  g_assert_cmpuint (size, ==,
                    frame.width * frame.height * babl_format_get_bytes_per_pixel (format));
  gegl_buffer_set (picture, &frame, 0, format, bytes, GEGL_AUTO_ROWSTRIDE);
  return picture;
}

static void
print_digest (gconstpointer bytes, gsize size)
{
  g_autofree char *digest = g_compute_checksum_for_data (G_CHECKSUM_MD5, bytes, size);

  printf (" %.12s", digest);
}

/* The input, and what the first two other pads get. */
typedef struct
{
  const char *name;
  GeglBuffer *pads[3];
} Scene;

static void
print_one (const InkEntry *entry, const Scene *scene, const char *property, int value)
{
  static const char *const pads[] = { "input", "aux", "aux2" };
  g_autofree char *operation = g_strconcat ("inkfacet:", entry->name, NULL);
  g_autoptr (GeglNode) parent = gegl_node_new ();
  GeglNode *node = gegl_node_new_child (parent, "operation", operation, NULL);
  InkControl *control = ink_control_of (node);
  gsize size = sizeof (float) * 4 * frame.width * frame.height;
  g_autofree float *pixels = g_malloc0 (size);

  if (property)
    gegl_node_set (node, property, value, NULL);
  for (int i = 0; i < 3 && gegl_node_has_pad (node, pads[i]); i++)
    gegl_node_connect (gegl_node_new_child (parent, "operation", "gegl:buffer-source", "buffer",
                                            scene->pads[i], NULL),
                       "output", node, pads[i]);
  gegl_node_blit (node, 1, &frame, babl_format ("R'G'B'A float"), pixels, GEGL_AUTO_ROWSTRIDE,
                  GEGL_BLIT_DEFAULT);
  printf ("%s %s %s=%d", entry->name, scene->name, property ? property : "defaults", value);
  /* What passes through is converted by babl, whose last bits vary. */
  if (control->error)
    printf (" refused");
  else
    print_digest (pixels, size);

  InkDrawing drawing = { 0 };
  if (entry->filter->trace
      && control->trace (gegl_node_get_gegl_operation (node), scene->pads[0], &drawing, NULL))
    {
      g_autoptr (GString) svg = g_string_new (NULL);

      ink_svg_add (svg, &drawing, "", &(int){ 0 });
      print_digest (svg->str, svg->len);
    }
  ink_drawing_clear (&drawing);
  printf ("\n");
}

static void
print_all (const InkEntry *entry, const Scene *scene)
{
  g_autofree char *operation = g_strconcat ("inkfacet:", entry->name, NULL);
  guint count;
  g_autofree GParamSpec **specs = gegl_operation_list_properties (operation, &count);

  print_one (entry, scene, NULL, 0);
  for (guint i = 0; i < count; i++)
    if (G_IS_PARAM_SPEC_BOOLEAN (specs[i]))
      print_one (entry, scene, specs[i]->name, !G_PARAM_SPEC_BOOLEAN (specs[i])->default_value);
    else if (G_IS_PARAM_SPEC_ENUM (specs[i]))
      {
        for (int value = 0; value <= G_PARAM_SPEC_ENUM (specs[i])->enum_class->maximum; value++)
          if (value != G_PARAM_SPEC_ENUM (specs[i])->default_value)
            print_one (entry, scene, specs[i]->name, value);
      }
    else if (g_str_equal (specs[i]->name, "colors"))
      print_one (entry, scene, "colors", 6);
}

int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, ==, 2);
  start_gegl ();

  GeglBuffer *depth = read_picture (argv[1], "depth", "RGBA float"),
             *normal = read_picture (argv[1], "normal", "RGBA float");
  const Scene scenes[] = {
    { "cat", { read_picture (argv[1], "cat", "R'G'B'A u8"), depth, normal } },
    { "rocket", { read_picture (argv[1], "rocket", "R'G'B'A u8"), depth, normal } },
    { "writing", { read_picture (argv[1], "writing", "R'G'B'A u8"), depth, normal } },
    { "horse", { read_picture (argv[1], "horse", "R'G'B'A u8"), depth, normal } },
    { "depth", { depth, depth, normal } },
  };
  const InkEntry *entries = g_object_get_data (G_OBJECT (gegl_config ()), INK_CATALOGUE_KEY);

  g_assert_nonnull (entries);
  for (const InkEntry *entry = entries; entry->name; entry++)
    for (gsize i = 0; i < G_N_ELEMENTS (scenes); i++)
      if ((scenes[i].pads[0] == depth)
          == (entry->inputs[0].is_pad || g_str_equal (entry->name, "pass-edges")))
        print_all (entry, &scenes[i]);
  return 0;
}
