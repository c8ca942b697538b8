/* The steps from a scan's skeleton to its strokes, in their order. */
#pragma once

#include "centerlines.h"
#include "scan.h"

/* The skeleton's sure strokes, and the fainter ones that go on from them. */
InkLineMap *ink_choose_strokes (const InkRun *run, const InkScan *scan,
                                const InkLineSettings *settings);
/* Takes what is too wide for a stroke out of the map, and adds its outlines. */
void ink_take_solids (InkJob *job, const InkScan *scan, InkLineMap *map, InkCurves *loops);
/* Takes out the faint strokes that only run between or beside firm ones. */
void ink_take_rungs (InkJob *job, const InkScan *scan, InkLineMap *map);
/* Takes out the short, pale dead ends that grain and a slipping hand leave on a stroke. */
void ink_take_spurs (InkJob *job, const InkScan *scan, InkLineMap *map);
/* Takes out dots, whiskers and pieces that are too short. Adds the deepest pixel of each dot. */
void ink_take_dots (InkJob *job, const InkScan *scan, InkLineMap *map, float min_length,
                    InkIndices *dots);
/* With `is_round`, a stroke ends where a round pen of its width would reach the end of the ink. A
 * point's weight is its depth, or 0 inside a junction. */
InkStrokes *ink_link_strokes (InkJob *job, const InkScan *scan, const InkLineMap *map,
                              gboolean is_round);
/* Adds the dots, centres and smooths the strokes, and makes the weights their widths. Confident
 * ones are long curves, which take more smoothing than letters. */
void ink_finish_strokes (InkJob *job, const InkScan *scan, InkStrokes *strokes,
                         const InkIndices *dots, float smoothness, gboolean is_confident);
/* For each stroke, the number of its ink. Sets `inks` and `colors`. */
guint8 *ink_sort_by_ink (const InkRun *run, const InkStrokes *strokes, int wanted,
                         InkCenterlines *lines);
