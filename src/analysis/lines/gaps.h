/* What to do about loose ends. */
#pragma once

#include "line-map.h"

typedef struct
{
  /* How far an end is carried on, and how much of that may be a straight bridge. */
  float length, max_bridge;
  /* Where this has a line that goes on from the end, that is the way. May be NULL. */
  const InkLineMap *faint;
  /* A bridge stays where this is about as dark as at its start, and ends on a darker line. May
   * be NULL. */
  const InkLineMap *darkness;
  /* A gap is closed only at the end of a line that is many times as long, as letters are not. */
  gboolean is_wary;
} InkGaps;

/* Carries each loose end on, if that reaches a line or the border. */
void ink_close_gaps (InkJob *job, InkLineMap *map, InkGaps gaps);

/* Leaves only the lines that part one area from another. */
void ink_drop_loose_lines (InkLineMap *map);
