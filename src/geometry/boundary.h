/* The outlines of a mask's areas. */
#pragma once

#include "predicates.h"

/* A byte a pixel, 1 inside and 0 outside. */
typedef struct
{
  guint8 *at;
  int width, height;
} InkMask;

/* `corners` are the pixel corners at which the outline turns. It runs clockwise around an area,
 * where `area` is positive, and the other way around a hole. */
typedef void (*InkBoundaryFunc) (const InkPoint *corners, int count, gint64 area, gpointer data);

/* Pixels that touch at a corner are one area. Leaves marks in the mask's upper bits. */
void ink_mask_trace (InkJob *job, InkMask *mask, InkBoundaryFunc func, gpointer data);
