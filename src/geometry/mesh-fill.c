/* Inserting many points. Rounds of growing random samples keep the number of flips low, and a
 * Z-shaped order within each round keeps the walks short.
 */
#include "hash.h"
#include "mesh.h"
#include "portable.h"

typedef struct
{
  guint64 order;
  InkPoint point;
} Entry;

static guint64
spread_bits (int coordinate)
{
  guint64 bits = (guint32)(coordinate + (1 << 28)), spread = 0;

  for (int i = 0; i < 29; i++)
    spread |= (bits >> i & 1) << 2 * i;
  return spread;
}

static int
compare (const void *a, const void *b)
{
  guint64 first = ((const Entry *)a)->order, second = ((const Entry *)b)->order;

  return (first > second) - (first < second);
}

void
ink_mesh_insert_all (InkJob *job, InkMesh *mesh, const InkPoint *points, gsize count)
{
  g_autofree Entry *entries = ink_job_new (job, Entry, count);

  if (!entries)
    return;
  for (gsize i = 0; i < count; i++)
    {
      guint64 round = 15 - __builtin_ctz (ink_hash (points[i].x, points[i].y) | 1u << 30) / 2;

      entries[i] =
          (Entry){ round << 58 | spread_bits (points[i].y) << 1 | spread_bits (points[i].x),
                   points[i] };
    }
  ink_sort (entries, count, sizeof *entries, compare);
  for (gsize i = 0; i < count && (i % 4096 || !ink_job_stopped (job)); i++)
    ink_mesh_insert (mesh, entries[i].point);
}
