#include "sequence.h"

#include "pass-words.h"
#include "settings/guess.h"

typedef struct
{
  /* The name without its extension and its role: what the files of one frame have in common. */
  char *frame;
  gboolean is_pass, is_picture;
} Member;

static Member
member_of (const InkEntry *entry, const char *name)
{
  static GRegex *noise;
  g_autofree char *stem = g_filename_display_name (name);
  char *dot = strrchr (stem, '.');

  if (!noise)
    noise = g_regex_new (INK_PASS_WORDS "|" INK_PICTURE_WORDS "|render|[-_. ]", G_REGEX_CASELESS, 0,
                         NULL);
  if (!dot)
    return (Member){ 0 };
  *dot = '\0';

  gboolean is_likely = ink_is_likely_input (entry, stem);
  return (Member){ g_regex_replace_literal (noise, stem, -1, 0, "", 0, NULL),
                   is_likely && !g_ascii_strcasecmp (dot + 1, "exr"),
                   !is_likely
                       && g_regex_match_simple ("^(exr|png|tiff?|jpe?g|webp)$", dot + 1,
                                                G_REGEX_CASELESS, 0) };
}

/* Empty if there is none. */
static char *
last_number (const char *name)
{
  const char *end = name + strlen (name), *start;

  while (end > name && !g_ascii_isdigit (end[-1]))
    end--;
  for (start = end; start > name && g_ascii_isdigit (start[-1]);)
    start--;
  return g_strndup (start, end - start);
}

/* The passes of a picture, or the pictures of a pass. */
static GPtrArray *
find_partners (const InkEntry *entry, const char *path, gboolean of_pass)
{
  g_autofree char *folder = g_path_get_dirname (path), *own_name = g_path_get_basename (path);
  Member own = entry->inputs_are_one_view ? member_of (entry, own_name) : (Member){ 0 };
  g_autofree char *frame = own.frame;
  g_autoptr (GDir) entries =
      (of_pass ? own.is_pass : own.is_picture) ? g_dir_open (folder, 0, NULL) : NULL;
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  /* A long sequence has thousands of files, of which few have this frame's number. */
  g_autofree char *number = last_number (own_name);

  for (const char *name; entries && (name = g_dir_read_name (entries));)
    {
      Member other =
          name[0] != '.' && strstr (name, number) ? member_of (entry, name) : (Member){ 0 };

      if ((of_pass ? other.is_picture : other.is_pass) && g_str_equal (other.frame, frame))
        g_ptr_array_add (names, g_strdup (name));
      g_free (other.frame);
    }
  g_ptr_array_sort_values (names, (GCompareFunc)strcmp);
  for (guint i = 0; i < names->len; i++)
    g_ptr_array_add (files, g_file_new_build_filename (folder, names->pdata[i], NULL));
  return files;
}

GPtrArray *
ink_sequence_passes (const InkEntry *entry, const char *path)
{
  return find_partners (entry, path, FALSE);
}

gboolean
ink_sequence_has_picture (const InkEntry *entry, const char *path)
{
  g_autoptr (GPtrArray) pictures = find_partners (entry, path, TRUE);

  return pictures->len > 0;
}
