/* Sorting colours into a few groups. */
#pragma once

#include "job.h"

typedef struct
{
  InkColor color;
  float weight;
} InkSample;

/* Weighted k-means, without chance, around the first `fixed` means, which stay. Returns how many
 * there are: `wanted`, unless the samples are not so many different ones. */
int ink_clusters_add (const InkSample *samples, gsize count, int fixed, int wanted,
                      InkColor *means);

static inline int
ink_clusters_find (const InkSample *samples, gsize count, int wanted, InkColor *means)
{
  return ink_clusters_add (samples, count, 0, wanted, means);
}

/* The same, but each new mean splits the most scattered one. That fits less well, and a similar
 * picture gets similar means. */
int ink_clusters_split (const InkSample *samples, gsize count, int wanted, InkColor *means);
int ink_clusters_nearest (const InkColor *means, int count, InkColor color);
