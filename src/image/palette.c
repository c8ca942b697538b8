#include "palette.h"

#include "lab.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define SEPARATORS " \t\r\n,;"

static gboolean
read_color (const char *word, gsize length, guint8 rgb[3])
{
  gsize digits = length / 3;

  if ((length != 3 && length != 6) || strspn (word, "0123456789abcdefABCDEF") != length)
    return FALSE;
  for (gsize c = 0; c < 3; c++)
    rgb[c] = (guint8)(16 * g_ascii_xdigit_value (word[c * digits])
                      + g_ascii_xdigit_value (word[c * digits + digits - 1]));
  return TRUE;
}

InkGivenColors
ink_given_colors_parse (const char *text)
{
  InkGivenColors given = { 0 };

  while (text && *(text += strspn (text, SEPARATORS)))
    {
      gsize length = strcspn (text, SEPARATORS), mark = *text == '#';
      guint8 rgb[3];
      int index = 0;

      /* "255,128,100" is no three colours. */
      if ((!mark && length != 6) || !read_color (text + mark, length - mark, rgb))
        return (InkGivenColors){ .count = INK_UNREADABLE_PALETTE };
      while (index < given.count && memcmp (given.rgb[index], rgb, sizeof rgb) != 0)
        index++;
      if (index == INK_MAX_GIVEN_COLORS)
        return (InkGivenColors){ .count = INK_UNREADABLE_PALETTE };
      memcpy (given.rgb[index], rgb, sizeof rgb);
      given.count = MAX (given.count, index + 1);
      text += length;
    }
  return given;
}

gboolean
ink_given_colors_check (InkJob *job, const InkGivenColors *given)
{
  if (given->count == INK_UNREADABLE_PALETTE)
    ink_job_fail (job, G_IO_ERROR_INVALID_ARGUMENT,
                  _ ("The palette is not a list of up to %d colors, such as “#000000 #d02020”."),
                  INK_MAX_GIVEN_COLORS);
  return !ink_job_stopped (job);
}

static gboolean
is_taken (const InkPalette *palette, int index)
{
  for (int k = 0; k < index; k++)
    if (ink_color_squared (palette->rgb[k] - palette->rgb[index]) == 0)
      return TRUE;
  return FALSE;
}

void
ink_palette_set (InkPalette *palette, int index, InkColor lab)
{
  InkColor rgb = ink_lab_to_rgb (lab) * 255;
  float nudge = rgb[2] < 128 ? 1 : -1;

  do
    {
      for (int c = 0; c < 3; c++)
        palette->rgb[index][c] = roundf (rgb[c]) / 255;
      palette->rgb[index][3] = 1;
      rgb[2] += nudge;
    }
  while (is_taken (palette, index));
  palette->lab[index] = ink_lab_from_rgb (palette->rgb[index]);
}

static InkColor
given_color (const InkGivenColors *given, int index)
{
  const guint8 *rgb = given->rgb[index];

  return (InkColor){ rgb[0], rgb[1], rgb[2], 255 } / 255;
}

/* Each colour gives way to the nearest given one that is still free. */
static void
take_given (const InkGivenColors *given, InkPalette *palette)
{
  InkColor labs[INK_MAX_GIVEN_COLORS];

  for (int k = 0; k < given->count; k++)
    labs[k] = ink_lab_from_rgb (given_color (given, k));
  for (int k = 0; k < palette->count; k++)
    {
      int nearest = ink_clusters_nearest (labs, given->count, palette->lab[k]);

      palette->rgb[k] = given_color (given, nearest);
      palette->lab[k] = labs[nearest];
      labs[nearest] += 1e6f;
    }
}

InkPalette
ink_palette_choose (InkJob *job, const InkPaletteSettings *settings, const InkSample *samples,
                    gsize count)
{
  const InkGivenColors *given = &settings->given;
  int wanted = settings->colors ? settings->colors : INK_MAX_COLORS;
  InkPalette palette = { 0 };

  if (!ink_given_colors_check (job, given))
    return palette;
  if (given->count && given->count <= wanted)
    for (; palette.count < given->count; palette.count++)
      palette.lab[palette.count] = ink_lab_from_rgb (given_color (given, palette.count));
  else
    palette.count = MAX (ink_clusters_find (samples, count, wanted, palette.lab), 1);
  if (given->count)
    take_given (given, &palette);
  for (int k = 0; k < palette.count && !given->count; k++)
    ink_palette_set (&palette, k, palette.lab[k]);
  return palette;
}

InkColor
ink_palette_match (const InkPalette *palette, InkColor rgb)
{
  return palette->rgb[ink_clusters_nearest (palette->lab, palette->count, ink_lab_from_rgb (rgb))];
}

void
ink_palette_order (const InkPalette *palette, int *order)
{
  for (int k = 0; k < palette->count; k++)
    {
      int place = k;

      for (; place > 0 && palette->lab[order[place - 1]][0] < palette->lab[k][0]; place--)
        order[place] = order[place - 1];
      order[place] = k;
    }
}
