/* Which files a batch reads, and where each one's result goes. */
#pragma once

#include <glib.h>

typedef struct
{
  char *input, *output;
  /* Writing the output would destroy one of the inputs. */
  gboolean hits_input;
} InkTask;

/* An array of InkTask, no two with one output. A folder gives the pictures directly in it. */
GArray *ink_plan_new (char *const *files, const char *output_folder, const char *extension);
