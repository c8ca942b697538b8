/* What only the edges of a pass, or its transparent pixels, can tell. */
#include "pass.h"

#include <math.h>

/* So many rows are looked at, and so many columns. */
#define LINES 24
/* In pixels as seen from the side: a break that nothing else could be. */
#define CLEAR_BREAK 12
#define CLEAR_TURN 0.5f
/* A step is a part of a break if it has this share of it. */
#define TAIL 0.004f

typedef struct
{
  gsize sharp, spread;
  /* Of all pixels, those that lie on no smooth surface. */
  gsize all, rough;
  /* How many breaks are spread over each number of steps. */
  gsize of_width[2 * INK_MAX_SPREAD + 2];
} Edges;

/* A photo's edges are spread too, but it is no render. */
static gboolean
are_spread (Edges edges)
{
  return edges.spread > 3 && 2 * edges.spread > edges.sharp && edges.rough < edges.all / 6;
}

/* Along a plane that is one row or one column. */
static gssize
step_of (const InkPlane *line)
{
  return line->rect.width > 1 ? 1 : line->stride;
}

static void
count_breaks (const InkDepthPass *pass, const InkPlane *depth, Edges *edges)
{
  gssize next = step_of (depth);

  for (const float *at = depth->data + 2 * next;
       at + 3 * next < depth->data + next * depth->rect.width * depth->rect.height; at += next)
    {
      edges->all++;
      edges->rough +=
          fabsf (at[next] - 2 * at[0] + at[-next]) > ink_depth_min_break (pass, 1, at[0]);
      if (ink_depth_spread_break (at, next, 1)
          > ink_depth_min_break (pass, CLEAR_BREAK, MIN (at[-next], at[2 * next])))
        {
          gboolean is_spread = fabsf (at[next] - at[0]) < 0.9f * fabsf (at[2 * next] - at[-next]);

          edges->spread += is_spread;
          edges->sharp += !is_spread;
        }
    }
}

static void
count_widths (const InkDepthPass *pass, const InkPlane *depth, Edges *edges)
{
  gssize next = step_of (depth), reach = (INK_MAX_SPREAD + 1) * next;

  for (const float *at = depth->data + reach;
       at + reach + next < depth->data + next * depth->rect.width * depth->rect.height; at += next)
    {
      float jump = ink_depth_spread_break (at, next, INK_MAX_SPREAD),
            slope =
                MAX (fabsf (at[next - reach] - at[-reach]), fabsf (at[reach + next] - at[reach]));
      int width = 0;

      if (!(jump > ink_depth_min_break (pass, CLEAR_BREAK, MIN (at[-reach], at[reach]))))
        continue;
      for (gssize k = next - reach; k < reach; k += next)
        width +=
            fabsf (at[k + next] - at[k]) > TAIL * jump + 2 * slope + ink_depth_step (pass, at[k]);
      edges->of_width[width]++;
    }
}

/* A line that meets an edge aslant finds it wider, so the narrow ones count. */
static int
usual_spread (const Edges *edges)
{
  gsize all = 0, narrower = 0;
  int width = 0;

  for (gsize k = 0; k < G_N_ELEMENTS (edges->of_width); k++)
    all += edges->of_width[k];
  while (3 * (narrower += edges->of_width[width]) < all)
    width++;
  return width < 3 ? 1 : MIN (width / 2 + 1, INK_MAX_SPREAD);
}

/* A mean of two normals is shorter than both. */
static void
count_turns (const InkPixels *normals, Edges *edges)
{
  gssize next = step_of (normals->plane);

  for (int i = 0; i + 2 < normals->plane->rect.width * normals->plane->rect.height; i++)
    {
      float turn = 0, length = 0;

      for (int c = 0; c < 3; c++)
        {
          const float *at = normals->plane[c].data + i * next;

          turn += (at[2 * next] - at[0]) * (at[2 * next] - at[0]);
          length += at[next] * at[next];
        }
      edges->all++;
      edges->rough += length > 0.02f && fabsf (length - 1) > 0.1f;
      if (turn > CLEAR_TURN)
        *(length > 0.02f && length < 0.9f ? &edges->spread : &edges->sharp) += 1;
    }
}

void
ink_passes_survey_edges (InkJob *job, InkPasses *passes)
{
  g_autoptr (InkScratch) scratch = ink_scratch_new ();
  InkNormalPass raw = passes->normal;
  Edges breaks = { 0 }, turns = { 0 };

  raw.keeps_length = TRUE;
  for (int i = 0; i < 2 * LINES; i++, ink_scratch_reset (scratch))
    {
      InkRect area = passes->area,
              line = i < LINES
                         ? (InkRect){ area.x, area.y + (2 * i + 1) * area.height / (2 * LINES),
                                      area.width, 1 }
                         : (InkRect){ area.x + (2 * (i - LINES) + 1) * area.width / (2 * LINES),
                                      area.y, 1, area.height };

      if (passes->depth.source && !ink_job_stopped (job))
        {
          InkPlane depth = ink_depth_read (&passes->depth, area, line, scratch);

          count_breaks (&passes->depth, &depth, &breaks);
          count_widths (&passes->depth, &depth, &breaks);
        }
      if (raw.source && !ink_job_stopped (job))
        {
          InkPixels normals = ink_normals_read (&raw, area, line, scratch);

          count_turns (&normals, &turns);
        }
    }
  passes->depth.spread = are_spread (breaks) ? usual_spread (&breaks) : 0;
  /* Each edge is counted at two or three pixels, of which one or two are mixed. */
  turns.sharp /= 3;
  passes->normal.is_antialiased = are_spread (turns);
}

/* By Cryptomatte's specification, coverages are sorted and add up to at most 1. So what would be
 * alpha is never above green, where in any other pass it is 1 on every object. */
gboolean
ink_is_cryptomatte (const InkSource *source, InkRect area)
{
  g_autoptr (InkScratch) scratch = ink_scratch_new ();
  gboolean has_whole_pixel = FALSE;

  if (!source || source->data_channels != 4)
    return FALSE;
  for (InkRect row = { area.x, area.y, area.width, 1 }; row.y < ink_rect_bottom (area);
       row.y += has_whole_pixel ? area.height / LINES + 1 : 1, ink_scratch_reset (scratch))
    {
      InkData data = ink_source_read_data (source, row, scratch);

      for (const float *at = data.values; at < data.values + (gsize)4 * area.width; at += 4)
        {
          if (at[3] > at[1] || at[1] + at[3] > 1.01f)
            return FALSE;
          has_whole_pixel |= at[1] > 0.99f && at[3] == 0 && at[0] != 0 && at[0] != at[1];
        }
    }
  return has_whole_pixel;
}
