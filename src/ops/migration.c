#include "migration.h"

#include <math.h>

typedef struct
{
  const char *filter, *name;
  /* The format that brought the setting; 0 if the filter always had it. */
  int added;
  /* In a format before this one, a missing setting stands for the value. */
  int before;
  double value;
} Change;

#define ADDED(format, filter, name, value) { filter, name, format, format, value }
#define ADDED_SUBJECT(format, filter)                                                              \
  ADDED (format, filter, "background", INK_BACKGROUND_KEEP),                                       \
      ADDED (format, filter, "faces", FALSE), ADDED (format, filter, "show-subject", FALSE)
#define NEW_DEFAULT(format, filter, name, old_default) { filter, name, 0, format, old_default }

/* Of two rows for one setting, the earlier format comes first. */
static const Change changes[] = {
  ADDED (2, "color-distort", "lift", 0),
  ADDED (2, "color-distort", "follow-scale", FALSE),
  ADDED (2, "comic", "colors", 0),
  ADDED (2, "comic", "palette", NAN),
  ADDED (2, "comic", "line-source", 0),
  ADDED (2, "comic", "size", 1),
  ADDED (2, "comic", "blacks", 0.5),
  ADDED (2, "comic", "outlines", 0.5),
  ADDED (2, "comic", "texture", 0.5),
  ADDED (2, "comic", "lift", 0),
  ADDED (2, "comic", "mask-strength", 0.5),
  ADDED (2, "hatch", "lift", 0),
  ADDED (2, "hatch", "follow-scale", FALSE),
  ADDED (2, "hull", "artwork", FALSE),
  ADDED (2, "hull", "bleed", 24),
  ADDED (2, "hull", "corner-marks", FALSE),
  ADDED (2, "line-art", "max-bridge", 250),
  ADDED (2, "line-art", "mask-strength", 0.5),
  ADDED (2, "line-art", "solid-areas", 0),
  ADDED (2, "line-art", "keep-width", FALSE),
  ADDED (2, "line-art", "inks", 1),
  ADDED (2, "line-art", "refine", FALSE),
  ADDED (2, "low-poly", "mask-strength", 1),
  ADDED (2, "low-poly", "colors", 0),
  ADDED (2, "low-poly", "palette", NAN),
  ADDED (2, "low-poly", "follow-scale", FALSE),
  ADDED (2, "outline", "fillet-width", 0),
  ADDED (2, "pass-edges", "fillet-width", 0),
  ADDED (2, "toon", "colors", 0),
  ADDED (2, "toon", "palette", NAN),
  ADDED (2, "toon", "lift", 0),
  ADDED (2, "toon", "follow-scale", FALSE),
  ADDED (2, "toon", "mask-strength", 0.5),

  ADDED (3, "comic", "in-pixels", 0),
  ADDED (3, "comic", "fillet-width", 0),
  ADDED (3, "hull", "follow-scale", FALSE),
  ADDED (3, "comic", "strands", 0),
  ADDED (3, "sketch", "strands", 0),
  ADDED (3, "sketch", "closed-only", FALSE),
  ADDED (3, "sketch", "bridge-width", 0),
  ADDED (3, "pen-shading", "max-lifts", 0),
  ADDED (3, "pen-shading", "angle", 46.98),
  ADDED (3, "pen-shading", "color-lift", 1),
  ADDED (3, "comic", "pinned", NAN),
  ADDED (3, "low-poly", "pinned", NAN),
  ADDED (3, "toon", "pinned", NAN),
  ADDED (3, "comic", "flat-art", FALSE),
  ADDED (3, "pen-shading", "flat-art", FALSE),
  ADDED (3, "toon", "flat-art", FALSE),
  ADDED (3, "hull", "clip", FALSE),
  ADDED (3, "line-art", "overdraw", 0),
  ADDED (3, "line-art", "clean-up", FALSE),
  ADDED (3, "outline", "follow-scale", FALSE),
  ADDED (3, "pass-edges", "follow-scale", FALSE),
  ADDED (3, "pen-shading", "follow-scale", FALSE),
  ADDED_SUBJECT (3, "color-distort"),
  ADDED_SUBJECT (3, "hatch"),
  ADDED_SUBJECT (3, "line-art"),
  ADDED_SUBJECT (3, "low-poly"),
  ADDED_SUBJECT (3, "pen-shading"),
  ADDED_SUBJECT (3, "sketch"),
  ADDED_SUBJECT (3, "comic"),
  ADDED_SUBJECT (3, "toon"),
  NEW_DEFAULT (3, "hull", "source", 0),
  NEW_DEFAULT (3, "color-distort", "lift", 0),
  NEW_DEFAULT (3, "color-distort", "follow-scale", FALSE),
  NEW_DEFAULT (3, "comic", "smoothing", 8),
  NEW_DEFAULT (3, "comic", "spacing", 5),
  NEW_DEFAULT (3, "comic", "hatch-width", 1),
  NEW_DEFAULT (3, "comic", "colors", 0),
  NEW_DEFAULT (3, "comic", "line-source", 0),
  NEW_DEFAULT (3, "comic", "blacks", 0.5),
  NEW_DEFAULT (3, "comic", "texture", 0.5),
  NEW_DEFAULT (3, "comic", "lift", 0),
  NEW_DEFAULT (3, "hatch", "lift", 0),
  NEW_DEFAULT (3, "hatch", "follow-scale", FALSE),
  NEW_DEFAULT (3, "line-art", "width", 1),
  NEW_DEFAULT (3, "line-art", "follow-scale", FALSE),
  NEW_DEFAULT (3, "line-art", "refine", FALSE),
  NEW_DEFAULT (3, "low-poly", "follow-scale", FALSE),
  NEW_DEFAULT (3, "low-poly", "mask-strength", 1),
  NEW_DEFAULT (3, "outline", "fillet-width", 0),
  NEW_DEFAULT (3, "pass-edges", "fillet-width", 0),
  NEW_DEFAULT (3, "toon", "lift", 0),
  NEW_DEFAULT (3, "toon", "follow-scale", FALSE),
};

const char *
ink_retired_switch (const InkEntry *entry)
{
  return g_str_equal (entry->name, "comic") ? "all-follow-scale" : NULL;
}

/* The last of that name, or NULL. */
static const InkStoredValue *
find (GArray *values, const char *name)
{
  for (guint i = values->len; i-- > 0;)
    if (g_str_equal (g_array_index (values, InkStoredValue, i).name, name))
      return &g_array_index (values, InkStoredValue, i);
  return NULL;
}

static int
format_that_added (const InkEntry *entry, const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    if (changes[i].added && g_str_equal (changes[i].filter, entry->name)
        && g_str_equal (changes[i].name, name))
      return changes[i].added;
  return 0;
}

/* What lacks a setting that the filter always had is a call, and takes today's defaults. */
static int
infer_format (const InkEntry *entry, GArray *stored)
{
  int format = INK_FORMAT;

  for (const InkProperty *row = entry->properties; row->name; row++)
    if (ink_property_is_in_operation (row) && !find (stored, row->name))
      {
        int added = format_that_added (entry, row->name);

        if (!added)
          return INK_FORMAT;
        format = MIN (format, added - 1);
      }
  return format;
}

static double
value_of (GArray *stored, GArray *filled, const char *name, double otherwise)
{
  const InkStoredValue *found = find (stored, name) ? find (stored, name) : find (filled, name);

  return found ? found->value : otherwise;
}

/* Comic's `follow-scale` was for line art's contours alone, and the retired switch for all else. */
static void
join_scale_switches (const InkEntry *entry, GArray *stored, GArray *filled)
{
  gboolean others = value_of (stored, filled, ink_retired_switch (entry), FALSE) != 0,
           has_contours = value_of (stored, filled, "lines", TRUE)
                          && !value_of (stored, filled, "line-source", 0),
           contours =
               has_contours ? value_of (stored, filled, INK_FOLLOW_SCALE, TRUE) != 0 : others;
  const InkStoredValue joined[] = { { INK_FOLLOW_SCALE, contours || others },
                                    { "in-pixels", contours == others ? 0
                                                   : others           ? 1
                                                                      : 2 } };

  g_array_append_vals (filled, joined, G_N_ELEMENTS (joined));
}

GArray *
ink_migrate (const InkEntry *entry, GArray *stored, int format)
{
  GArray *filled = g_array_new (FALSE, FALSE, sizeof (InkStoredValue));

  format = format == INK_FORMAT_UNKNOWN ? infer_format (entry, stored) : format;
  for (const Change *each = changes; each < changes + G_N_ELEMENTS (changes); each++)
    if (format < each->before && g_str_equal (each->filter, entry->name) && !isnan (each->value)
        && !find (stored, each->name) && !find (filled, each->name))
      g_array_append_vals (filled, &(InkStoredValue){ each->name, each->value }, 1);
  if (format < 3 && ink_retired_switch (entry))
    join_scale_switches (entry, stored, filled);
  /* Centre lines were traced at full size, whatever `scale` said. */
  if (format < 3 && g_str_equal (entry->name, "line-art") && value_of (stored, filled, "mode", 0))
    g_array_append_vals (filled, &(InkStoredValue){ "scale", 1 }, 1);
  return filled;
}
