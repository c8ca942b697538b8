#include "passes.h"

#include "pass-words.h"

#include <string.h>

void
ink_exr_pass_free (gpointer data)
{
  InkExrPass *pass = data;

  g_free (pass->name);
  g_clear_object (&pass->pixels);
  g_free (pass);
}

gboolean
ink_exr_names_data (const char *name)
{
  return g_regex_match_simple ("(" INK_PASS_WORDS "|" INK_OTHER_DATA_WORDS ")[^.]*$", name,
                               G_REGEX_CASELESS, 0);
}

typedef struct
{
  const char *part;
  const char *const *names;
  int count;
  gboolean *is_taken;
  GPtrArray *passes;
} Sorting;

/* The length of "ViewLayer.Normal." in "ViewLayer.Normal.X". */
static gsize
prefix_length (const char *name)
{
  const char *dot = strrchr (name, '.');

  return dot ? dot + 1 - name : 0;
}

static gboolean
are_siblings (const char *one, const char *other)
{
  return prefix_length (one) == prefix_length (other)
         && strncmp (one, other, prefix_length (one)) == 0;
}

/* Nuke spells a colour's channels out. */
static gboolean
is_spelt (const char *suffix, char letter)
{
  static const char *const words[] = { "red", "green", "blue", "alpha", NULL };
  g_autofree char *lower = g_ascii_strdown (suffix, -1);

  return g_ascii_toupper (suffix[0]) == letter && (!suffix[1] || g_strv_contains (words, lower));
}

static int
find_sibling (const Sorting *self, int of, char letter)
{
  for (int i = 0; i < self->count; i++)
    {
      const char *suffix = self->names[i] + prefix_length (self->names[i]);

      if (!self->is_taken[i] && is_spelt (suffix, letter)
          && are_siblings (self->names[of], self->names[i]))
        return i;
    }
  return INK_NO_CHANNEL;
}

static InkExrPass *
add_pass (Sorting *self, const char *name, gsize length, const int channel[4])
{
  InkExrPass *pass = g_new0 (InkExrPass, 1);

  pass->name = g_utf8_make_valid (name, (gssize)length);
  for (int c = 0; c < 4; c++)
    if ((pass->channel[c] = channel[c]) != INK_NO_CHANNEL)
      self->is_taken[channel[c]] = TRUE;
  g_ptr_array_add (self->passes, pass);
  return pass;
}

/* Named by the channels' prefix; failing that by the part; failing that by `fallback`. */
static InkExrPass *
add_group (Sorting *self, int member, const char *fallback, const int channel[4])
{
  gsize prefix = prefix_length (self->names[member]);
  const char *name = prefix > 1                  ? self->names[member]
                     : self->part && *self->part ? self->part
                                                 : fallback;

  return add_pass (self, name, prefix > 1 ? prefix - 1 : strlen (name), channel);
}

static void
try_letters (Sorting *self, int member, const char *letters, const char *fallback)
{
  int channel[4];

  for (int c = 0; c < 4; c++)
    channel[c] = find_sibling (self, member, letters[c]);
  if (channel[0] == INK_NO_CHANNEL || channel[1] == INK_NO_CHANNEL
      || (letters[0] == letters[1] && channel[3] == INK_NO_CHANNEL))
    return;

  InkExrPass *pass = add_group (self, member, fallback, channel);
  if (letters[0] == 'R' && !ink_exr_names_data (pass->name))
    pass->beauty = 1
                   + g_regex_match_simple ("(^|\\.)(" INK_PICTURE_WORDS "|c)$", pass->name,
                                           G_REGEX_CASELESS, 0);
}

void
ink_exr_sort_channels (const char *part, const char *const *names, int count, GPtrArray *passes)
{
  g_autofree gboolean *is_taken = g_new0 (gboolean, count);
  Sorting sorting = { part, names, count, is_taken, passes };

  for (int i = 0; i < count; i++)
    if (!is_taken[i])
      {
        try_letters (&sorting, i, "RGBA", "RGB");
        try_letters (&sorting, i, "XYZW", "XYZ");
        try_letters (&sorting, i, "UVWA", "UV");
        try_letters (&sorting, i, "YYYA", "Y");
      }
  for (int i = 0; i < count; i++)
    if (!is_taken[i])
      {
        const int channel[4] = { i, i, i, INK_NO_CHANNEL };
        int siblings = 0;

        for (int k = 0; k < count; k++)
          siblings += are_siblings (names[i], names[k]);
        if (siblings == 1 && strlen (names[i] + prefix_length (names[i])) == 1)
          add_group (&sorting, i, names[i], channel);
        else
          add_pass (&sorting, names[i], strlen (names[i]), channel);
      }
}
