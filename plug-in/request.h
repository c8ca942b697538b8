#pragma once

#include "catalogue.h"

#include <libgimp/gimp.h>

/* One call of a filter's procedure. It owns nothing. */
typedef struct
{
  const InkEntry *entry;
  GimpImage *image;
  /* Ended by NULL. */
  GimpDrawable **drawables;
  GimpProcedureConfig *config;
} InkRequest;
