/* A result carries a mark that says what it was made from, and how. */
#pragma once

#include <glib.h>

/* Digests, as text. Results of the first two releases have only the name. */
typedef struct
{
  /* Of the source's name, and of its whole path. */
  char name[9], path[9];
  /* Of the source's bytes and the settings. */
  char work[17];
} InkMark;

/* With no work yet. */
InkMark ink_mark_for (const char *input);
/* To be stored as it is, near the start or the end of the result. */
char *ink_mark_text (const InkMark *mark);
/* All empty if the file has none. */
InkMark ink_mark_read (const char *path);
