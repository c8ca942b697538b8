#include "palette.h"

#include "lab.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define SEPARATORS " \t\r\n,;"
/* A wish is met by a colour that is so near. */
#define GRANTED 3.5f

/* Moves past it. */
static gboolean
read_color (const char **text, guint8 rgb[3])
{
  gsize mark = **text == '#', length = strcspn (*text += mark, SEPARATORS "="), digits = length / 3;
  const char *word = *text;

  /* "255,128,100" is no three colours. */
  if ((length != 6 && (length != 3 || !mark)) || strspn (word, "0123456789abcdefABCDEF") != length)
    return FALSE;
  for (gsize c = 0; c < 3; c++)
    rgb[c] = (guint8)(16 * g_ascii_xdigit_value (word[c * digits])
                      + g_ascii_xdigit_value (word[c * digits + digits - 1]));
  *text += length;
  return TRUE;
}

static gboolean
read_entry (const char **text, guint8 stands_for[3], guint8 rgb[3])
{
  if (!read_color (text, stands_for))
    return FALSE;
  memcpy (rgb, stands_for, 3);
  if (**text != '=')
    return TRUE;
  ++*text;
  return read_color (text, rgb);
}

InkGivenColors
ink_given_colors_parse (const char *text)
{
  InkGivenColors given = { 0 };

  while (text && *(text += strspn (text, SEPARATORS)))
    {
      guint8 stands_for[3], rgb[3];
      int index = 0;

      if (!read_entry (&text, stands_for, rgb))
        return (InkGivenColors){ .count = INK_UNREADABLE_PALETTE };
      while (index < given.count && memcmp (given.stands_for[index], stands_for, sizeof rgb) != 0)
        index++;
      if (index == INK_MAX_GIVEN_COLORS)
        return (InkGivenColors){ .count = INK_UNREADABLE_PALETTE };
      memcpy (given.stands_for[index], stands_for, sizeof rgb);
      memcpy (given.rgb[index], rgb, sizeof rgb);
      given.count = MAX (given.count, index + 1);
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
from_bytes (const guint8 rgb[3])
{
  return (InkColor){ rgb[0], rgb[1], rgb[2], 255 } / 255;
}

/* Each colour that is not fixed gives way to the nearest given one that is still free. */
static void
take_given (const InkGivenColors *given, InkPalette *palette)
{
  InkColor labs[INK_MAX_GIVEN_COLORS];
  int free = given->count;

  for (int k = 0; k < given->count; k++)
    labs[k] = ink_lab_from_rgb (from_bytes (given->stands_for[k]));
  for (int k = 0; k < palette->count; k++)
    {
      int nearest = ink_clusters_nearest (labs, given->count, palette->lab[k]);

      if (!free)
        palette->count = k;
      else if (k >= palette->fixed)
        {
          palette->rgb[k] = from_bytes (given->rgb[nearest]);
          palette->lab[k] = labs[nearest];
        }
      else if (ink_color_squared (labs[nearest] - palette->lab[k]) > 0)
        continue;
      labs[nearest] += 1e6f;
      free--;
    }
  palette->fixed = palette->count;
}

static gboolean
has_near (const InkPalette *palette, InkColor lab, float distance)
{
  return palette->count
         && ink_color_squared (
                lab - palette->lab[ink_clusters_nearest (palette->lab, palette->count, lab)])
                <= distance * distance;
}

InkPalette
ink_palette_choose (InkJob *job, const InkPaletteSettings *settings, const InkPalette *wishes,
                    const InkSample *samples, gsize count)
{
  const InkGivenColors *given = &settings->given, *pinned = &settings->pinned;
  int wanted = settings->colors ? settings->colors : INK_MAX_COLORS;
  InkPalette palette = { 0 };

  if (!ink_given_colors_check (job, given) || !ink_given_colors_check (job, pinned))
    return palette;
  if (pinned->count > wanted)
    {
      ink_job_fail (job, G_IO_ERROR_INVALID_ARGUMENT,
                    _ ("More colors are pinned than the picture is to have: %d against %d."),
                    pinned->count, wanted);
      return palette;
    }
  for (; palette.count < pinned->count; palette.count++)
    {
      palette.rgb[palette.count] = from_bytes (pinned->rgb[palette.count]);
      palette.lab[palette.count] =
          ink_lab_from_rgb (from_bytes (pinned->stands_for[palette.count]));
    }
  for (int k = 0; wishes && !given->count && k < wishes->count && palette.count < wanted; k++)
    if (!has_near (&palette, wishes->lab[k], GRANTED))
      ink_palette_set (&palette, palette.count++, wishes->lab[k]);
  palette.fixed = palette.count;
  if (!given->count || given->count > wanted - palette.fixed)
    palette.count = MAX (ink_clusters_add (samples, count, palette.fixed, wanted, palette.lab), 1);
  else
    for (int k = 0; k < given->count; k++)
      {
        InkColor lab = ink_lab_from_rgb (from_bytes (given->stands_for[k]));

        if (!has_near (&palette, lab, 0))
          palette.lab[palette.count++] = lab;
      }
  if (given->count)
    take_given (given, &palette);
  for (int k = palette.fixed; k < palette.count; k++)
    ink_palette_set (&palette, k, palette.lab[k]);
  return palette;
}

int
ink_palette_match (const InkPalette *palette, InkColor rgb)
{
  return ink_clusters_nearest (palette->lab, palette->count, ink_lab_from_rgb (rgb));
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
