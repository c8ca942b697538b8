/* A solid area is the ink under the discs around a skeleton's deepest pixels. */
#include "steps.h"

#include "lines/linker.h"

/* A corner lies farther out than the depth. */
#define DISC_GROWTH 1.45f

static float
least_depth (const InkScan *scan)
{
  float of_picture = (float)MAX (scan->skeleton->width, scan->skeleton->height) / 60;

  return MIN (1.5f * scan->stroke_width + 1.5f, MAX (of_picture, 8.0f));
}

/* Each pixel gets the darkness at which the area ends. */
static void
stamp (InkLineMap *levels, int x, int y, int radius, guint8 level)
{
  for (int row = MAX (y - radius, 0); row <= MIN (y + radius, levels->height - 1); row++)
    {
      int half = (int)sqrtf ((float)(radius * radius - (row - y) * (row - y))),
          left = MAX (x - half, 0);

      memset (levels->weight + ink_framed_index (levels->stride, left, row), level,
              MIN (x + half, levels->width - 1) - left + 1);
    }
}

/* A letter may lie within a disc, and is still no part of the area. */
static void
flood (InkJob *job, const InkLineMap *darkness, const InkLineMap *levels, InkIndices *open,
       InkLineMap *solid)
{
  while (open->count)
    {
      guint32 pixel = open->at[--open->count];

      for (int k = 0; k < 8; k += 2)
        {
          gssize other = pixel + ink_line_map_step (solid, k);

          if (!solid->weight[other] && levels->weight[other]
              && darkness->weight[other] > levels->weight[other]
              && ink_list_push (job, open, (guint32)other))
            solid->weight[other] = 1;
        }
    }
}

static void
outline (InkJob *job, const InkScan *scan, const InkLineMap *levels, const InkLineMap *solid,
         InkCurves *loops)
{
  const InkLineMap *darkness = scan->darkness;
  InkRect picture = { 0, 0, solid->width, solid->height };
  g_autofree float *field = ink_job_new (job, float, (gsize)picture.width *picture.height);

  for (int y = 0; field && y < picture.height; y++)
    for (int x = 0; x < picture.width; x++)
      {
        gssize i = ink_framed_index (solid->stride, x, y);
        float above = levels->weight[i] ? (float)(darkness->weight[i] - levels->weight[i]) : -50;

        field[(gsize)y * picture.width + x] = solid->weight[i] ? MAX (above, 1.0f)
                                              : above > 0      ? -50
                                                               : above;
      }
  ink_shapes_trace (
      job, &(InkShapeField){ field, picture.width, picture.height, scan->scale, scan->picture },
      (InkShapeFinish){ .min_area = 20, .min_hole = 12, .tolerance = 0.3f, .smoothing = 3 }, loops);
}

void
ink_take_solids (InkJob *job, const InkScan *scan, InkLineMap *map, InkCurves *loops)
{
  InkLineMap *levels = ink_line_map_new (job, map->width, map->height),
             *solid = ink_line_map_new (job, map->width, map->height);
  InkIndices open = { 0 };
  float least = least_depth (scan);

  INK_EACH_LINE_PIXEL (x, y, map)
    {
      gssize i = ink_framed_index (map->stride, x, y);

      if ((float)map->weight[i] >= least && !ink_job_stopped (job)
          && ink_list_push (job, &open, (guint32)i))
        stamp (levels, x, y, (int)(DISC_GROWTH * (float)map->weight[i]) + 2,
               MAX (scan->darkness->weight[i] / 2, 1));
    }
  if (open.count && !ink_job_stopped (job))
    {
      flood (job, scan->darkness, levels, &open, solid);
      INK_EACH_LINE_PIXEL (x, y, map)
        map->weight[ink_framed_index (map->stride, x, y)] *=
            !solid->weight[ink_framed_index (map->stride, x, y)];
      outline (job, scan, levels, solid, loops);
    }
  g_clear_pointer (&levels, ink_line_map_free);
  g_clear_pointer (&solid, ink_line_map_free);
  g_free (open.at);
}
