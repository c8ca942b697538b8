/* The form of data/presets.ini, read so that a bad line spoils only its own preset. */
#pragma once

#include <glib.h>

typedef struct
{
  /* Of its group, FILTER/NAME. Both NULL for lines that are in no sound group. */
  char *filter, *name;
  /* Its group is INK_PRESET_GROUP. */
  GKeyFile *keys;
  /* NULL for a built-in one. */
  char *path;
  /* Its lines, counted from 0, up to the next group. */
  guint first_line, end_line;
  /* Why it cannot be used, with its file and line; or NULL. */
  char *problem;
} InkPreset;

#define INK_PRESET_GROUP "preset"

void ink_preset_free (gpointer preset);
/* Appends InkPresets. `check` refuses a key or its value. */
typedef gboolean (*InkKeyCheck) (const char *filter, const char *key, const char *value,
                                 GError **error);
void ink_preset_file_parse (const char *text, const char *path, InkKeyCheck check,
                            GPtrArray *presets);
/* Without a byte order mark. */
char *ink_preset_file_read (const char *path, GError **error);
/* Puts text in the place of some of a file's lines, and deletes a file that is left empty. */
gboolean ink_preset_file_splice (const char *path, guint first_line, guint end_line,
                                 const char *text, GError **error);
