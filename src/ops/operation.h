/* A filter as a GEGL operation. */
#pragma once

#include "entry.h"

/* Takes an entry of the catalogue. */
void ink_operation_register (const InkEntry *entry);
