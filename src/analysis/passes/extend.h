#pragma once

#include "line-map.h"

/* Carries a thin map's loose ends straight on, to a line or to each other, where those are near. */
void ink_pass_map_extend (InkJob *job, const InkLineMap *flags, InkLineMap *map,
                          float fillet_width);
