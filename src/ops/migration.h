/* What files and settings from earlier releases need to keep their meaning. */
#pragma once

#include "entry.h"

/* Of what is stored today. It rises with each release that adds a setting or changes a default. */
#define INK_FORMAT 3
/* For something that holds every setting of its day, whatever day that was. */
#define INK_FORMAT_UNKNOWN 0

/* A choice or a switch is its number. Of colours, only the name counts. */
typedef struct
{
  const char *name;
  double value;
} InkStoredValue;

/* Both arrays are of InkStoredValue. Returns the settings to apply after the stored ones. */
GArray *ink_migrate (const InkEntry *entry, GArray *stored, int format);

/* A switch that the filter once had, or NULL. GIMP complains of an XCF file that names a property
 * which is gone, so the operation keeps it, hidden and without effect. */
const char *ink_retired_switch (const InkEntry *entry);
