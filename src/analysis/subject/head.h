/* Where an animal's face is. */
#pragma once

#include "grid.h"
#include "source.h"

/* A square from the brows to the chin, roughly. Without a head, the size is 0. */
typedef struct
{
  InkVec centre;
  float size;
} InkHead;

static inline InkHead
ink_head_scaled (InkHead head, float factor)
{
  return (InkHead){ ink_times (head.centre, factor), head.size * factor };
}

/* `body` is a mask as large as the picture. */
InkHead ink_find_head (InkJob *job, const InkSource *picture, const InkGrid *body);
