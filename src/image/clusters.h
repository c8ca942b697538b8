/* Sorting colours into a few groups. */
#pragma once

#include "job.h"

typedef struct
{
  InkColor color;
  float weight;
} InkSample;

/* Weighted k-means, without chance. Returns how many means it wrote: `wanted`, unless the samples
 * are not so many different ones. */
int ink_clusters_find (const InkSample *samples, gsize count, int wanted, InkColor *means);
/* The same, but each new mean splits the most scattered one. That fits less well, and a similar
 * picture gets similar means. */
int ink_clusters_split (const InkSample *samples, gsize count, int wanted, InkColor *means);
int ink_clusters_nearest (const InkColor *means, int count, InkColor color);
