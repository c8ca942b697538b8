#include "pass-strokes.h"

#include "edges/hysteresis.h"
#include "extend.h"
#include "lines/crowding.h"
#include "lines/linking.h"
#include "lines/specks.h"
#include "lines/thinning.h"
#include "place.h"
#include "steady.h"
#include "tidy.h"

#include <glib/gi18n-lib.h>

#define COLOR_SIGMA 1.0f
/* A colour edge this close to a line from a pass is the same edge. */
#define SAME_EDGE 2
#define SMOOTHING_PASSES 12

static gboolean
has_line_near (const InkLineMap *map, int x, int y)
{
  InkRect near = ink_rect_intersect (ink_rect_grow ((InkRect){ x, y, 1, 1 }, SAME_EDGE, SAME_EDGE),
                                     (InkRect){ 0, 0, map->width, map->height });

  for (int v = near.y; v < ink_rect_bottom (near); v++)
    if (ink_line_map_next (map, near.x, ink_rect_right (near), v) < ink_rect_right (near))
      return TRUE;
  return FALSE;
}

static gboolean
has_color_edges (const InkJoiningSettings *settings)
{
  return settings->view == INK_VIEW_COLOR
         || (settings->view == INK_VIEW_RESULT && settings->color_edges);
}

gboolean
ink_joining_reads_input (const InkJoiningSettings *settings)
{
  return settings->found.reads_input || has_color_edges (settings);
}

static void
add_color_edges (const InkRun *run, const InkLineMap *from_passes, InkLineMap *map)
{
  const InkJoiningSettings *settings = run->params;
  InkRidges *ridges = ink_ridges_find (run->job, run->input, COLOR_SIGMA);
  InkLineMap *edges = NULL;

  if (!ink_job_stopped (run->job))
    edges = ink_hysteresis_for_detail (run->job, ridges, settings->color_detail);
  if (edges)
    INK_EACH_LINE_PIXEL (x, y, edges)
      if (settings->view == INK_VIEW_COLOR || !has_line_near (from_passes, x, y))
        map->weight[ink_framed_index (map->stride, x, y)] = INK_SILHOUETTE_BIT - 1;
  g_clear_pointer (&edges, ink_line_map_free);
  g_clear_pointer (&ridges, ink_ridges_free);
}

static void
drop_crowded_creases (InkJob *job, InkLineMap *map, float max_density)
{
  g_auto (InkCrowding) crowding = ink_crowding_new (job, map, 1 / max_density);

  if (crowding.counts)
    INK_EACH_LINE_PIXEL (x, y, map)
      {
        guint8 *at = map->weight + ink_framed_index (map->stride, x, y);

        if (*at < INK_SILHOUETTE_BIT
            && ink_crowding_at (&crowding, (InkVec){ (float)x, (float)y }) > max_density)
          *at = 0;
      }
}

static gpointer
join (const InkRun *run)
{
  static const int shown[] = { [INK_VIEW_RESULT] =
                                   INK_BY_DEPTH | INK_BY_NORMAL | INK_BY_ID | INK_IS_FAINT,
                               [INK_VIEW_DEPTH] = INK_BY_DEPTH,
                               [INK_VIEW_NORMAL] = INK_BY_NORMAL | INK_IS_FAINT,
                               [INK_VIEW_ID] = INK_BY_ID,
                               [INK_VIEW_COLOR] = 0 };
  const InkJoiningSettings *settings = run->params;
  const InkFoundLines *found = ink_get_found_lines (run, settings->found);
  const InkLineMap *flags = found->lines.flags;
  InkLineMap *map = ink_line_map_new (run->job, flags->width, flags->height);

  if (!settings->found.reads_input && !ink_run_has_passes (run) && !settings->color_edges
      && settings->view != INK_VIEW_COLOR)
    ink_job_fail (run->job, G_IO_ERROR_INVALID_ARGUMENT,
                  _ ("There is nothing to find lines in. Export a depth, normal or ID pass as "
                     "float OpenEXR and choose its layer, or turn on edges from color."));
  if (ink_job_stopped (run->job))
    return map;
  INK_EACH_LINE_PIXEL (x, y, flags)
    {
      gssize i = ink_framed_index (map->stride, x, y);
      gboolean is_silhouette = (flags->weight[i] & INK_IS_SILHOUETTE) != 0;

      if (flags->weight[i] & shown[settings->view]
          && (is_silhouette ? settings->silhouette_weight : settings->crease_weight) > 0)
        map->weight[i] = is_silhouette * INK_SILHOUETTE_BIT + 127
                         - (found->lines.farness ? found->lines.farness[i] * 126 / 255 : 0);
    }
  if (has_color_edges (settings))
    add_color_edges (run, flags, map);
  if (found->is_soft)
    ink_pass_map_tidy (run->job, found, map);
  ink_line_map_thin (run->job, map);
  if ((found->is_soft || found->has_fillets) && !ink_job_stopped (run->job))
    {
      ink_pass_map_judge (run->job, flags, map);
      ink_line_map_drop_specks (run->job, map, (int)ceilf (settings->min_length));
      ink_pass_map_extend (run->job, flags, map, settings->found.detection.fillet_width);
      ink_line_map_thin (run->job, map);
    }
  drop_crowded_creases (run->job, map, settings->max_density);
  ink_line_map_drop_specks (run->job, map, (int)ceilf (settings->min_length));
  return map;
}

static void
need_found_lines (gconstpointer settings, InkNeeds *needs)
{
  ink_need_found_lines (needs, ((const InkJoiningSettings *)settings)->found);
}

const InkAnalysis ink_joined_lines_analysis = {
  .name = "joined lines", .list_needs = need_found_lines, .run = join, .free = ink_line_map_free
};

static void
weigh (const InkRun *run, InkStrokes *strokes)
{
  const InkPassStrokeSettings *settings = run->params;
  g_auto (InkCrowding) crowding =
      ink_crowding_new (run->job, ink_get_joined_lines (run, settings->joined),
                        ink_widest_pass_line (settings) / settings->joined.max_density);

  if (ink_job_stopped (run->job))
    return;
  for (gsize i = 0; i < strokes->weight.count; i++)
    {
      int code = (int)strokes->weight.at[i];
      float weight =
          ink_weight_of_kind (&settings->joined,
                              code >= INK_SILHOUETTE_BIT ? INK_LINE_SILHOUETTE : INK_LINE_CREASE)
          * (1 - 0.85f * settings->distance_fade * (float)(127 - code % INK_SILHOUETTE_BIT) / 126);
      float affordable = settings->joined.max_density
                         / (ink_crowding_at (&crowding, strokes->set.points.at[i]) + 1e-3f);

      strokes->weight.at[i] = MIN (weight, MAX (affordable, 1) / settings->nib.width);
    }
  ink_strokes_even_weights (strokes);
}

/* The two sides of a very thin face touch here and there. As pixels that is true to the render,
 * but as strokes it is a ladder. */
static InkStrokes *
link_lines (InkJob *job, const InkLineMap *joined)
{
  InkLineMap *map = ink_line_map_new (job, joined->width, joined->height);

  if (!map)
    return g_new0 (InkStrokes, 1);
  memcpy (map->weight, joined->weight, ink_framed_size (map->width, map->height));
  ink_line_map_fill_pinholes (map);
  ink_line_map_thin (job, map);

  InkStrokes *strokes = ink_strokes_link (job, map, (InkLinking){ .whisker = 4, .crossing = 1 });
  ink_line_map_free (map);
  return strokes;
}

static gpointer
make_strokes (const InkRun *run)
{
  const InkPassStrokeSettings *settings = run->params;
  const InkFindingSettings *finding = &settings->joined.found;
  const InkFoundLines *found = ink_get_found_lines (run, *finding);
  InkStrokes *strokes = link_lines (run->job, ink_get_joined_lines (run, settings->joined));
  InkPassStrokes *out = g_new0 (InkPassStrokes, 1);

  out->kinds = ink_line_kinds_find (
      run->job, found, settings->joined.color_edges || settings->joined.view == INK_VIEW_COLOR,
      strokes);

  g_autofree float *sureness =
      found->is_soft ? ink_pass_strokes_sureness (run->job, found->lines.flags, strokes) : NULL;
  if (found->is_soft)
    ink_pass_strokes_place (run->job, found, finding->detection,
                            !found->normal_encoding ? NULL
                            : finding->reads_input  ? run->input
                                                    : run->aux[INK_AUX_NORMAL],
                            run->shared, strokes);
  else
    ink_strokes_smooth (run->job, strokes, SMOOTHING_PASSES, TRUE);
  weigh (run, strokes);
  if (found->is_soft)
    ink_pass_strokes_steady (run->job, sureness, strokes, out->kinds);
  out->pen = ink_stroke_pen_new (run->job, strokes, &settings->nib, ink_source_rect (run->input));
  return out;
}

static void
free_strokes (gpointer data)
{
  InkPassStrokes *strokes = data;

  ink_stroke_pen_free (strokes->pen);
  g_free (strokes->kinds);
  g_free (strokes);
}

static void
need_joined_lines (gconstpointer settings, InkNeeds *needs)
{
  ink_need_joined_lines (needs, ((const InkPassStrokeSettings *)settings)->joined);
  need_found_lines (&((const InkPassStrokeSettings *)settings)->joined, needs);
}

const InkAnalysis ink_pass_strokes_analysis = {
  .name = "pass strokes", .list_needs = need_joined_lines, .run = make_strokes, .free = free_strokes
};
