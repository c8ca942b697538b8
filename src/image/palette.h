/* A few colours for a picture: found in it, or taken from those that the user gives. */
#pragma once

#include "clusters.h"

#define INK_MAX_COLORS 64
#define INK_MAX_GIVEN_COLORS 256
#define INK_UNREADABLE_PALETTE (-1)

typedef struct
{
  /* Or INK_UNREADABLE_PALETTE. */
  int count;
  /* The colour that is painted, and the picture's that it stands for. */
  guint8 rgb[INK_MAX_GIVEN_COLORS][3], stands_for[INK_MAX_GIVEN_COLORS][3];
} InkGivenColors;

typedef struct
{
  /* How many colours there are to be; at 0, all that are given. */
  int colors;
  /* The pinned ones are among them in any case. */
  InkGivenColors given, pinned;
} InkPaletteSettings;

typedef struct
{
  /* The first `fixed` are not fitted to the picture. */
  int count, fixed;
  InkColor lab[INK_MAX_COLORS];
  /* Opaque, and exact in 8 bits. */
  InkColor rgb[INK_MAX_COLORS];
} InkPalette;

/* As 0xrrggbb. */
static inline guint
ink_color_code (InkColor rgb)
{
  guint code = 0;

  for (int c = 0; c < 3; c++)
    code = code << 8 | (guint)(CLAMP (rgb[c], 0.0f, 1.0f) * 255 + 0.5f);
  return code;
}

/* Colours as #rgb or #rrggbb, between spaces, commas or semicolons. "#00f=#f00" is red in the place
 * of blue. `text` may be NULL. */
InkGivenColors ink_given_colors_parse (const char *text);
/* Fails the job if their text was unreadable. */
gboolean ink_given_colors_check (InkJob *job, const InkGivenColors *given);

static inline gboolean
ink_palette_is_wanted (const InkPaletteSettings *settings)
{
  return settings->colors || settings->given.count;
}

/* For samples in L*a*b*. Where they are not so many different ones, there are fewer colours.
 * `wishes` is NULL, or colours that a palette from the picture is to have, the most needed first.
 */
InkPalette ink_palette_choose (InkJob *job, const InkPaletteSettings *settings,
                               const InkPalette *wishes, const InkSample *samples, gsize count);
/* Sets a colour to the one nearest to `lab` that 8 bits hold and no earlier colour has. */
void ink_palette_set (InkPalette *palette, int index, InkColor lab);
/* The index of the palette's nearest colour. It must have one. */
int ink_palette_match (const InkPalette *palette, InkColor rgb);
/* Writes the colours' indices, from the lightest to the darkest. */
void ink_palette_order (const InkPalette *palette, int *order);
