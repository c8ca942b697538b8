/* Finding the shapes that may touch a part of the picture. */
#pragma once

#include "job.h"

/* A grid of square cells, each with the numbers of the shapes whose boxes meet it, ascending. */
typedef struct
{
  InkRect area;
  int size, columns;
  gsize *start;
  int *shapes;
} InkBins;

/* An empty box leaves the shape out. */
typedef InkRect (*InkBoxFunc) (int shape, gconstpointer data);

InkBins ink_bins_new (InkJob *job, InkRect area, int size, int shapes, InkBoxFunc box,
                      gconstpointer data);
void ink_bins_clear (InkBins *bins);

/* Calls `func` for each cell that meets `rect`, with the part that they share. */
typedef void (*InkBinFunc) (InkRect part, const int *shapes, int count, gpointer data);
void ink_bins_visit (const InkBins *bins, InkRect rect, InkBinFunc func, gpointer data);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkBins, ink_bins_clear)
