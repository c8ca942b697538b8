/* Finding a line's corners, and smoothing what lies between them. Its points are about evenly
 * spaced. */
#pragma once

#include "polyline.h"

/* Sets is_corner[i] where the line turns sharply over `reach` points each way, and at open ends. */
void ink_line_find_corners (const InkVec *point, InkSpan line, int reach, guint8 *is_corner);
/* Adds those between two straight sides that only points finer than pixels can show. */
void ink_line_add_blunt_corners (const InkVec *point, InkSpan line, guint8 *is_corner);
/* Smooths over about √passes points, without shrinking curves. `spare` is as long as the line. */
void ink_line_smooth (InkVec *point, InkSpan line, const guint8 *is_corner, int passes,
                      InkVec *spare);
/* Corners that are rounded over so many points each way move to where their straight sides meet. */
void ink_line_sharpen_corners (InkVec *point, InkSpan line, const guint8 *is_corner, int rounded);
