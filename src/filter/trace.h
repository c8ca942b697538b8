#pragma once

#include "artwork/artwork.h"
#include "filter.h"

typedef struct
{
  InkArtworkSettings artwork;
  gboolean stacked, antialias;
} InkTraceParams;

extern const InkFilter ink_trace;
