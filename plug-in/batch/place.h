/* Where a result goes, given what lies in the output folder already. */
#pragma once

#include "mark.h"

#include <gio/gio.h>

typedef struct
{
  /* NULL, with an error, if something is in the way that is not ours to destroy. */
  char *path;
  gboolean is_done;
} InkPlace;

/* The result of a namesake from another folder is never replaced: this one gets a suffix. */
InkPlace ink_place_find (const char *wanted, const InkMark *mark, gboolean overwrites,
                         GError **error);
/* Gives a whole result its name, at the place that is right by now. */
gboolean ink_place_result (GFile *partial, const char *wanted, const InkMark *mark,
                           gboolean overwrites, GError **error);

static inline void
ink_place_clear (InkPlace *place)
{
  g_free (place->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkPlace, ink_place_clear)
