#include "copies.h"

static GeglRectangle
place_of (GimpDrawable *drawable, GimpDrawable *viewpoint)
{
  GeglRectangle place = { 0, 0, gimp_drawable_get_width (drawable),
                          gimp_drawable_get_height (drawable) };
  int x, y;

  gimp_drawable_get_offsets (drawable, &place.x, &place.y);
  gimp_drawable_get_offsets (viewpoint, &x, &y);
  place.x -= x;
  place.y -= y;
  return place;
}

GeglBuffer *
ink_blank_as_seen_from (GimpDrawable *drawable, GimpDrawable *viewpoint)
{
  GeglRectangle place = place_of (drawable, viewpoint);

  return gegl_buffer_new (&place, gimp_drawable_get_format (drawable));
}

void
ink_fill_from (GeglBuffer *blank, GimpDrawable *drawable)
{
  g_autoptr (GeglBuffer) remote = gimp_drawable_get_buffer (drawable);

  gegl_buffer_copy (remote, NULL, GEGL_ABYSS_NONE, blank, gegl_buffer_get_extent (blank));
}

GeglBuffer *
ink_copy_as_seen_from (GimpDrawable *drawable, GimpDrawable *viewpoint)
{
  GeglBuffer *copy = ink_blank_as_seen_from (drawable, viewpoint);

  ink_fill_from (copy, drawable);
  return copy;
}

/* By their bits, so that NaN is itself. */
static gboolean
keep_one_channel (guint32 *pixels, gsize count, gsize channels)
{
  const guint32 one = 0x3f800000;
  guint32 differs = 0;

  for (gsize i = 0; i < count; i++)
    {
      const guint32 *pixel = pixels + i * channels;

      differs |=
          (pixel[0] ^ pixel[1]) | (pixel[0] ^ pixel[2]) | (channels == 4 ? pixel[3] ^ one : 0);
      pixels[i] = pixel[0];
    }
  return !differs;
}

/* NULL unless it is grey and opaque, and in the floats that render passes come in. */
static GeglBuffer *
copy_grey (GimpDrawable *pass, GimpDrawable *viewpoint)
{
  const Babl *format = gimp_drawable_get_format (pass);
  const char *encoding = babl_format_get_encoding (format);

  if (!g_str_equal (encoding, "RGB float") && !g_str_equal (encoding, "RGBA float"))
    return NULL;

  GeglRectangle place = place_of (pass, viewpoint);
  const Babl *grey = babl_format_with_space ("Y float", format);
  g_autoptr (GeglBuffer) copy = gegl_buffer_new (&place, grey);
  int across = (int)gimp_tile_width (), down = (int)gimp_tile_height ();
  g_autofree guint32 *pixels = g_new (guint32, (gsize)4 * across * down);

  for (int y = 0; y < place.height; y += down)
    {
      /* A buffer keeps all that it has fetched. */
      g_autoptr (GeglBuffer) remote = gimp_drawable_get_buffer (pass);

      for (int x = 0; x < place.width; x += across)
        {
          GeglRectangle tile = { x, y, MIN (across, place.width - x),
                                 MIN (down, place.height - y) };

          gegl_buffer_get (remote, &tile, 1, format, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
          if (!keep_one_channel (pixels, (gsize)tile.width * tile.height,
                                 babl_format_get_n_components (format)))
            return NULL;
          gegl_buffer_set (copy, GEGL_RECTANGLE (place.x + x, place.y + y, tile.width, tile.height),
                           0, grey, pixels, GEGL_AUTO_ROWSTRIDE);
        }
    }
  return g_steal_pointer (&copy);
}

GeglBuffer *
ink_copy_pass_as_seen_from (GimpDrawable *pass, GimpDrawable *viewpoint)
{
  GeglBuffer *grey = copy_grey (pass, viewpoint);

  return grey ? grey : ink_copy_as_seen_from (pass, viewpoint);
}
