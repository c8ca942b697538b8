/* How closely lines lie together. */
#pragma once

#include "line-map.h"
#include "polyline.h"

typedef struct
{
  guint32 *counts;
  int cell, columns, rows;
} InkCrowding;

/* Counts over enough room that a lone line is far sparser than lines `spacing` apart. */
InkCrowding ink_crowding_new (InkJob *job, const InkLineMap *map, float spacing);
/* The share of the pixels around a place that are line pixels. */
float ink_crowding_at (const InkCrowding *crowding, InkVec place);

static inline void
ink_crowding_clear (InkCrowding *crowding)
{
  g_free (crowding->counts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkCrowding, ink_crowding_clear)
