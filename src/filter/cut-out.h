#pragma once

#include "filter.h"

typedef struct
{
  /* The subject is white on black. */
  gboolean is_mask;
} InkCutOutParams;

/* The picture, clear outside its subject. */
extern const InkFilter ink_cut_out;
