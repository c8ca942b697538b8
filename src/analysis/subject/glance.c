#include "glance.h"

#include "push.h"

#include <string.h>

/* A level is read in steps of at most so many of its pixels. */
#define LONGEST_STEP 1.6f

InkPyramid
ink_pyramid_new (InkJob *job, const InkSource *picture, double max_pixels)
{
  InkReduced *first = ink_reduced_to (job, picture, max_pixels);
  InkPyramid pyramid = { { first }, first ? (float)first->factor : 1 };

  for (int k = 1; k < INK_PYRAMID_LEVELS && !ink_job_stopped (job); k++)
    pyramid.levels[k] = ink_reduced_new (job, &pyramid.levels[k - 1]->source, 2);
  return pyramid;
}

float
ink_pyramid_push (InkJob *job, const InkPyramid *pyramid, float ceiling)
{
  float gain = ink_push_needed (job, pyramid->levels[0], ceiling);

  for (int k = 0; k < INK_PYRAMID_LEVELS; k++)
    ink_push (job, pyramid->levels[k], gain);
  return gain;
}

void
ink_pyramid_clear (InkPyramid *pyramid)
{
  for (int k = 0; k < INK_PYRAMID_LEVELS; k++)
    g_clear_pointer (&pyramid->levels[k], ink_reduced_free);
}

/* Black beyond the picture, as in the networks' training. */
static inline InkColor
sample (const InkReduced *level, InkVec at)
{
  int width = level->source.width, height = level->source.height;

  if (!(at.x >= 0 && at.y >= 0 && at.x <= (float)width && at.y <= (float)height))
    return (InkColor){ 0 };

  float x = MAX (at.x - 0.5f, 0.0f), y = MAX (at.y - 0.5f, 0.0f);
  int column = (int)x, row = (int)y, next = column + 1 < width;
  const InkColor *upper = (const InkColor *)ink_reduced_at (level, column, row),
                 *lower = upper + (row + 1 < height ? width : 0);
  InkColor above = upper[0] + (upper[next] - upper[0]) * (x - (float)column),
           below = lower[0] + (lower[next] - lower[0]) * (x - (float)column);
  return ink_glance_color (above + (below - above) * (y - (float)row));
}

G_LOCK_DEFINE_STATIC (glances);

static gsize
bytes_of (InkNetworkTensor tensor)
{
  return sizeof (float) * tensor.height * tensor.width * tensor.channels;
}

static gboolean
run_once (InkJob *job, const InkNetwork *network, float *memory)
{
  g_autofree char *digest = g_compute_checksum_for_data (G_CHECKSUM_MD5,
                                                         (guchar *)(memory + network->input.place),
                                                         bytes_of (network->input)),
                  *key = g_strdup_printf ("%d %s", network->count, digest);
  const InkNetworkTensor *outputs = network->outputs;
  gsize size = 0;

  G_LOCK (glances);
  const char *known = g_hash_table_lookup (job->glances, key);
  G_UNLOCK (glances);
  for (int k = 0; k < INK_MAX_NETWORK_OUTPUTS; size += bytes_of (outputs[k++]))
    if (known)
      memcpy (memory + outputs[k].place, known + size, bytes_of (outputs[k]));
  if (known || !ink_network_run (job, network, memory))
    return known != NULL;

  char *kept = g_malloc (size), *at = kept;
  for (int k = 0; k < INK_MAX_NETWORK_OUTPUTS; at += bytes_of (outputs[k++]))
    memcpy (at, memory + outputs[k].place, bytes_of (outputs[k]));
  G_LOCK (glances);
  /* Another thread may be reading what is there. */
  if (!g_hash_table_contains (job->glances, key))
    g_hash_table_insert (job->glances, g_steal_pointer (&key), g_steal_pointer (&kept));
  G_UNLOCK (glances);
  g_free (kept);
  return TRUE;
}

void
ink_glance_read (const InkPyramid *pyramid, InkGlance glance, int size, InkColor *colors)
{
  int level = 0;

  for (; level + 1 < INK_PYRAMID_LEVELS
         && MIN (ink_length (glance.across), ink_length (glance.down)) > LONGEST_STEP * (float)size;
       level++)
    glance = (InkGlance){ ink_times (glance.corner, 0.5f), ink_times (glance.across, 0.5f),
                          ink_times (glance.down, 0.5f) };
  for (int y = 0; y < size; y++)
    for (int x = 0; x < size; x++)
      *colors++ =
          sample (pyramid->levels[level],
                  ink_glance_place (glance, (InkVec){ (float)x + 0.5f, (float)y + 0.5f }, size));
}

const float *
ink_glance (InkJob *job, const InkNetwork *network, const InkPyramid *pyramid, InkGlance glance,
            float black, InkScratch *scratch)
{
  float *memory = ink_scratch_row (scratch, network->memory), *out = memory + network->input.place;
  int size = network->input.width;
  InkColor *colors = ink_scratch_take (scratch, sizeof *colors * size * size);

  ink_glance_read (pyramid, glance, size, colors);
  for (int i = 0; i < size * size; i++)
    for (int c = 0; c < 3; c++)
      *out++ = black + (1 - black) * CLAMP (colors[i][c], 0.0f, 1.0f);
  return (job->glances ? run_once : ink_network_run) (job, network, memory) ? memory : NULL;
}
