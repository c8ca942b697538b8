/* Which files a batch reads, and where each one's result goes. */
#pragma once

#include <glib.h>

typedef struct
{
  char *input, *output;
  /* The outputs of pages are this, a hyphen, a number and the extension. */
  char *pages;
  /* Where a result is written until it is whole. */
  char *partial;
  /* Writing the output would destroy one of the inputs. */
  gboolean hits_input;
} InkTask;

typedef struct
{
  /* Of InkTask, no two with one output. */
  GArray *tasks;
  /* How many files were left out, as they are results of the others. */
  guint own_results;
} InkPlan;

/* A folder gives the pictures in it. */
InkPlan ink_plan_new (char *const *files, gboolean is_recursive, const char *output_folder,
                      const char *format);
InkPlan ink_plan_empty (void);
void ink_plan_clear (InkPlan *plan);
/* What the user is to know of the files that were passed over; NULL if there are none. */
char *ink_plan_describe_skips (const InkPlan *plan, guint existing_results);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkPlan, ink_plan_clear)
