/* Results that lie above their source. Each returns what it has made, or NULL if GIMP refused. */
#pragma once

#include "results.h"

GimpItem *ink_add_layer (const InkRequest *request, InkOutcome *outcome);
/* A group, with a layer for each plate. */
GimpItem *ink_add_plates (const InkRequest *request, InkOutcome *outcome);
