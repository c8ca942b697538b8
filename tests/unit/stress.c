/* Every operation in the registry, on hostile pictures and settings, and short of memory.
 * Under the sanitizers this finds crashes and leaks; $INKFACET_STRESS_ROUNDS makes it longer.
 */
#include "control.h"
#include "entry.h"
#include "start-gegl.h"

#include <float.h>
#include <string.h>

enum
{
  NOISE,
  CHECKERS,
  SPIRAL,
  WILD,
  BLOBS,
  CLEAR,
  KINDS
};

static float
some_value (GRand *random, int kind, int x, int y, int channel)
{
  static const float wild[] = { NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, FLT_TRUE_MIN,
                                0,   1,        -1,        1e10f,   0.5f };

  if (kind == WILD)
    return wild[g_rand_int_range (random, 0, G_N_ELEMENTS (wild))];
  if (kind == NOISE || kind == CLEAR)
    return kind == NOISE ? (float)g_rand_double (random) : 0;
  if (kind == BLOBS)
    return 0.5f + sinf ((float)x / 5 + (float)channel) * cosf ((float)y / 7);
  if (channel == 3)
    return 1;
  return kind == CHECKERS ? (float)((x + y) & 1) : (float)(sin (hypot (x, y) + atan2 (y, x)) > 0);
}

static GeglBuffer *
some_picture (GRand *random, const GeglRectangle *rect, int kind)
{
  static const char *const formats[] = { "R'G'B'A float", "RGBA float", "R'G'B' u8", "Y'A u8",
                                         "Y half" };
  GeglBuffer *buffer = gegl_buffer_new (
      rect, babl_format (
                formats[g_rand_int_range (random, 0, kind == WILD ? 1 : G_N_ELEMENTS (formats))]));
  g_autofree float *values = g_new (float, 4 * rect->width * rect->height + 1);

  for (int i = 0; i < 4 * rect->width * rect->height; i++)
    values[i] = some_value (random, kind, i / 4 % rect->width - rect->width / 2,
                            i / 4 / rect->width - rect->height / 2, i % 4);
  gegl_buffer_set (buffer, rect, 0, babl_format (formats[0]), values, GEGL_AUTO_ROWSTRIDE);
  return buffer;
}

static void
set_something (GRand *random, GeglNode *node, GParamSpec *spec)
{
  double share =
      g_rand_int_range (random, 0, 3) ? pow (g_rand_double (random), 5) : g_rand_boolean (random);

  if (G_IS_PARAM_SPEC_DOUBLE (spec))
    gegl_node_set (node, spec->name,
                   G_PARAM_SPEC_DOUBLE (spec)->minimum * (1 - share)
                       + G_PARAM_SPEC_DOUBLE (spec)->maximum * share,
                   NULL);
  else if (G_IS_PARAM_SPEC_INT (spec))
    gegl_node_set (node, spec->name,
                   (int)(G_PARAM_SPEC_INT (spec)->minimum * (1 - share)
                         + G_PARAM_SPEC_INT (spec)->maximum * share + 1e-6),
                   NULL);
  else if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    gegl_node_set (node, spec->name, g_rand_boolean (random), NULL);
  else if (G_IS_PARAM_SPEC_STRING (spec))
    gegl_node_set (node, spec->name,
                   share < 0.3 ? ""
                   : share < 1 ? "#000"
                               : "#fff #f80 #123",
                   NULL);
  else if (G_IS_PARAM_SPEC_ENUM (spec))
    gegl_node_set (
        node, spec->name,
        g_rand_int_range (random, 0, (int)G_PARAM_SPEC_ENUM (spec)->enum_class->n_values), NULL);
}

static GeglNode *
connect_filter (GeglNode *parent, const char *operation, GeglNode *source)
{
  GeglNode *node = gegl_node_new_child (parent, "operation", operation, NULL);

  for (const char *const *pad = (const char *const[]){ "input", "aux", "aux2", NULL }; *pad; pad++)
    if (gegl_node_has_pad (node, *pad))
      gegl_node_connect (source, "output", node, *pad);
  return node;
}

static GeglNode *
source_of (GeglNode *parent, GeglBuffer *buffer)
{
  return gegl_node_new_child (parent, "operation", "gegl:buffer-source", "buffer", buffer, NULL);
}

/* In pieces of at most `piece` pixels each way. */
static float *
render (GeglNode *node, const GeglRectangle *rect, int piece)
{
  float *pixels = g_new0 (float, 4 * rect->width * rect->height + 1);

  for (int y = 0; y < rect->height; y += piece)
    for (int x = 0; x < rect->width; x += piece)
      gegl_node_blit (node, 1,
                      GEGL_RECTANGLE (rect->x + x, rect->y + y, MIN (piece, rect->width - x),
                                      MIN (piece, rect->height - y)),
                      babl_format ("R'G'B'A float"), pixels + 4 * (y * rect->width + x),
                      16 * rect->width, GEGL_BLIT_DEFAULT);
  return pixels;
}

static void
assert_finite (const InkCurves *curves)
{
  for (gsize i = 0; i < curves->anchors.count; i++)
    g_assert_true (isfinite (curves->anchors.at[i].before.x + curves->anchors.at[i].at.y
                             + curves->anchors.at[i].after.y));
}

static gboolean
trace (GeglNode *node, GeglBuffer *picture, GError **error)
{
  const InkEntry *entry = g_object_get_data (G_OBJECT (gegl_config ()), INK_CATALOGUE_KEY);
  g_auto (InkDrawing) drawing = { 0 };

  while (!g_str_equal (entry->name, gegl_node_get_operation (node) + strlen ("inkfacet:")))
    entry++;
  if (!entry->filter->trace)
    return TRUE;

  gboolean done =
      ink_control_of (node)->trace (gegl_node_get_gegl_operation (node), picture, &drawing, error);
  for (gsize i = 0; i < drawing.count; i++)
    {
      assert_finite (&drawing.at[i].strokes);
      assert_finite (&drawing.at[i].loops);
    }
  return done;
}

static void
hostile_round (const char *operation, guint32 seed)
{
  static const int sides[] = { 0, 1, 1, 2, 3, 17, 40, 40, 61, 61 };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  GeglRectangle rect = { g_rand_int_range (random, -300, 300), g_rand_int_range (random, -300, 300),
                         sides[g_rand_int_range (random, 0, 10)],
                         sides[g_rand_int_range (random, 1, 10)] };
  g_autoptr (GeglBuffer) picture = some_picture (random, &rect, (int)(seed % KINDS));
  g_autoptr (GeglNode) parent = gegl_node_new ();
  GeglNode *source = source_of (parent, picture),
           *node = connect_filter (parent, operation, source);
  guint count;
  g_autofree GParamSpec **specs = gegl_operation_list_properties (operation, &count);

  for (guint i = 0; i < count; i++)
    if (g_rand_boolean (random))
      set_something (random, node, specs[i]);
  g_object_set (gegl_config (), "threads", 1, NULL);
  g_autofree float *whole = render (node, &rect, 1000);
  gboolean has_failed = ink_control_of (node)->error != NULL;

  for (int i = 0; !has_failed && i < 4 * rect.width * rect.height; i++)
    if (!isfinite (whole[i]))
      g_error ("%s, seed %u: value %d is not finite", operation, seed, i);

  g_autoptr (GError) error = NULL;
  /* Some settings give no shapes. */
  if (!has_failed && rect.width && !trace (node, picture, &error))
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED);

  g_object_set (gegl_config (), "threads", 4, NULL);
  gegl_node_set (source, "buffer", picture, NULL);
  g_autofree float *pieces = render (node, &rect, 37);
  if (memcmp (whole, pieces, sizeof (float) * 4 * rect.width * rect.height) != 0)
    g_error ("%s, seed %u: pieces differ from the whole", operation, seed);

  g_autoptr (GeglBuffer) reduced = gegl_buffer_new (&rect, babl_format ("RGBA float"));
  gegl_node_blit_buffer (node, reduced, &rect, 2, GEGL_ABYSS_NONE);
}

static void
test_hostile (gconstpointer operation)
{
  const char *rounds = g_getenv ("INKFACET_STRESS_ROUNDS");

  for (guint32 seed = 0; seed < (rounds ? g_ascii_strtoull (rounds, NULL, 10) : 36); seed++)
    hostile_round (operation, seed);
}

static void
test_infinite_plane (gconstpointer operation)
{
  g_autoptr (GeglNode) parent = gegl_node_new ();
  GeglNode *node = connect_filter (
      parent, operation, gegl_node_new_child (parent, "operation", "gegl:checkerboard", NULL));
  g_autofree float *pixels = render (node, GEGL_RECTANGLE (-20, -20, 40, 40), 40);

  for (int i = 0; i < 40 * 40; i++)
    g_assert_cmpfloat_with_epsilon (pixels[4 * i + 3], 1, 1e-4);
}

/* Fails each large allocation in turn. Either the input comes through with an error, or all is
 * well. */
static void
starve (const char *operation, GeglBuffer *picture, GParamSpec *choice, int value)
{
  const GeglRectangle *rect = gegl_buffer_get_extent (picture);
  g_autofree float *expected = NULL;
  /* The networks see the same in each round and take most of its time. So only Subject runs them
   * anew, and fails their own allocations. */
  g_autoptr (GHashTable) glances = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (int failing = 0, has_failed = TRUE; has_failed || failing == 1; failing++)
    {
      g_autoptr (GeglNode) parent = gegl_node_new ();
      GeglNode *source = source_of (parent, picture),
               *node = connect_filter (parent, operation, source);
      InkControl *control = ink_control_of (node);
      g_autoptr (GError) error = NULL;

      if (choice)
        gegl_node_set (node, choice->name, value, NULL);
      for (const char *const *name =
               (const char *const[]){ "close-gaps", "smoothing", "offset", "fillet-width", NULL };
           *name; name++)
        if (G_IS_PARAM_SPEC_DOUBLE (gegl_operation_find_property (operation, *name)))
          gegl_node_set (node, *name, 3.0, NULL);
      if (gegl_operation_find_property (operation, "vertices"))
        gegl_node_set (node, "vertices", 60, NULL);
      control->aux[INK_AUX_MASK] = picture;
      control->failing_allocation = failing;
      control->glances = g_str_equal (operation, "inkfacet:subject") ? NULL : glances;

      g_autofree float *pixels = render (node, rect, 1000), *input = render (source, rect, 1000);
      if (!failing)
        g_assert_no_error (control->error);
      if (!failing)
        expected = g_memdup2 (pixels, sizeof (float) * 4 * rect->width * rect->height);
      if (control->error)
        g_assert_error (control->error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
      for (int i = 0; i < 4 * rect->width * rect->height; i++)
        g_assert_cmpfloat_with_epsilon (pixels[i], (control->error ? input : expected)[i], 1e-5);
      has_failed = control->error || !trace (node, picture, &error);
      if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
        has_failed = FALSE;
      else if (error)
        g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
    }
}

static void
test_short_of_memory (gconstpointer operation)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (0);
  g_autoptr (GeglBuffer) picture =
      gegl_buffer_new (GEGL_RECTANGLE (0, 0, 48, 40), babl_format ("R'G'B'A float"));
  guint count;
  g_autofree GParamSpec **specs = gegl_operation_list_properties (operation, &count);

  for (int i = 0; i < 48 * 40; i++)
    {
      float pixel[4];

      for (int c = 0; c < 4; c++)
        pixel[c] = roundf (some_value (random, BLOBS, i % 48, i / 48, c) * 0.7f + 0.1f);
      gegl_buffer_set (picture, GEGL_RECTANGLE (i % 48, i / 48, 1, 1), 0, NULL, pixel,
                       GEGL_AUTO_ROWSTRIDE);
    }
  g_object_set (gegl_config (), "threads", 1, NULL);
  starve (operation, picture, NULL, 0);
  for (guint i = 0; i < MIN (count, 2); i++)
    for (guint value = 1; G_IS_PARAM_SPEC_ENUM (specs[i])
                          && value < G_PARAM_SPEC_ENUM (specs[i])->enum_class->n_values;
         value++)
      starve (operation, picture, specs[i], (int)value);
  if (gegl_operation_find_property (operation, "colors"))
    starve (operation, picture, gegl_operation_find_property (operation, "colors"), 5);
  if (gegl_operation_find_property (operation, "closed-only"))
    starve (operation, picture, gegl_operation_find_property (operation, "closed-only"), TRUE);
}

static void
add_test (const char *operation, const char *what, GTestDataFunc test)
{
  g_autofree char *path = g_strconcat ("/", operation, "/", what, NULL);

  g_test_add_data_func (path, operation, test);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  start_gegl ();
  g_assert_true (gegl_has_operation ("inkfacet:canny"));

  g_autofree char **operations = gegl_list_operations (NULL);
  for (char **operation = operations; *operation; operation++)
    if (g_str_has_prefix (*operation, "inkfacet:"))
      {
        add_test (*operation, "hostile", test_hostile);
        add_test (*operation, "infinite-plane", test_infinite_plane);
        add_test (*operation, "short-of-memory", test_short_of_memory);
      }
  return g_test_run ();
}
