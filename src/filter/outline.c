/* Ink lines from render passes: detect, join into one thin line, and draw. */
#include "outline.h"

#include "crowding.h"
#include "hysteresis.h"
#include "passes/sample.h"
#include "specks.h"
#include "stroke-pen.h"
#include "thinning.h"

#include <glib/gi18n-lib.h>

/* A joined pixel's weight: this bit, and its nearness from 1 to 127. */
#define SILHOUETTE 128
#define COLOR_SIGMA 1.0f
/* A colour edge this close to a line from a pass is the same edge. */
#define SAME_EDGE 2
#define SMOOTHING_PASSES 12

typedef struct
{
  InkPassLines lines;
  InkDepthEncoding depth_encoding;
  InkNormalEncoding normal_encoding;
} Found;

static void
free_found (gpointer data)
{
  Found *found = data;

  g_clear_pointer (&found->lines.flags, ink_line_map_free);
  g_free (found->lines.farness);
  g_free (found);
}

static gpointer
detect (const InkRun *run, InkPasses *passes)
{
  const InkOutlineParams *params = run->params;
  Found *found = g_new0 (Found, 1);

  passes->depth.encoding = params->depth_encoding ? params->depth_encoding : passes->depth.encoding;
  passes->normal.encoding = params->normal_encoding;
  ink_passes_survey (run->job, passes);
  found->depth_encoding = passes->depth.source ? passes->depth.encoding : INK_DEPTH_AUTO;
  found->normal_encoding = passes->normal.source ? passes->normal.encoding : INK_NORMAL_AUTO;
  found->lines.flags = ink_line_map_new (run->job, run->input->width, run->input->height);
  if (passes->depth.source)
    found->lines.farness =
        ink_job_new (run->job, guint8, ink_framed_size (run->input->width, run->input->height));
  ink_passes_detect (run->job, passes, params->detection, &found->lines);
  return found;
}

static gpointer
detect_in_sides (const InkRun *run)
{
  InkPasses passes = { .area = run->shared,
                       .depth.source = run->side[0],
                       .normal.source = run->side[1],
                       .id = run->side[2] };

  return detect (run, &passes);
}

static InkPackedLayout
guess_layout (const InkRun *run)
{
  g_auto (InkPassSamples) samples =
      ink_pass_samples_new (run->job, run->input, ink_source_rect (run->input));
  gsize between = 0, clear = 0;

  for (gsize i = 0; i < samples.list.count; i++)
    {
      clear += samples.list.at[i].here[3] == 0;
      between += samples.list.at[i].here[3] != 0 && samples.list.at[i].here[3] != 1;
    }
  return 5 * between > samples.list.count - clear ? INK_LAYOUT_DEPTH_IN_ALPHA
                                                  : INK_LAYOUT_DEPTH_IN_BLUE;
}

static gpointer
detect_in_input (const InkRun *run)
{
  const InkOutlineParams *params = run->params;
  InkPasses passes = { .area = ink_source_rect (run->input) };

  if (params->pass == INK_PASS_DEPTH || params->pass == INK_PASS_PACKED)
    passes.depth.source = run->input;
  if (params->pass == INK_PASS_NORMAL || params->pass == INK_PASS_PACKED)
    passes.normal.source = run->input;
  if (params->pass == INK_PASS_ID)
    passes.id = run->input;
  if (params->pass == INK_PASS_PACKED)
    {
      passes.normal.lacks_z =
          (params->layout ? params->layout : guess_layout (run)) == INK_LAYOUT_DEPTH_IN_BLUE;
      passes.depth.channel = passes.normal.lacks_z ? 2 : 3;
      passes.depth.encoding = passes.normal.lacks_z ? INK_DEPTH_LOGARITHMIC : INK_DEPTH_AUTO;
    }
  return detect (run, &passes);
}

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

static void
add_color_edges (const InkRun *run, const InkLineMap *from_passes, InkLineMap *map)
{
  const InkOutlineParams *params = run->params;
  InkRidges *ridges = ink_ridges_find (run->job, run->input, COLOR_SIGMA);
  InkLineMap *edges = NULL;

  if (!ink_job_stopped (run->job))
    edges = ink_hysteresis_for_detail (run->job, ridges, params->color_detail);
  if (edges)
    INK_EACH_LINE_PIXEL (x, y, edges)
      if (params->view == INK_VIEW_COLOR || !has_line_near (from_passes, x, y))
        map->weight[ink_framed_index (map->stride, x, y)] = SILHOUETTE - 1;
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

        if (*at < SILHOUETTE
            && ink_crowding_at (&crowding, (InkVec){ (float)x, (float)y }) > max_density)
          *at = 0;
      }
}

static gpointer
join (const InkRun *run)
{
  static const int shown[] = { [INK_VIEW_RESULT] = INK_BY_DEPTH | INK_BY_NORMAL | INK_BY_ID,
                               [INK_VIEW_DEPTH] = INK_BY_DEPTH,
                               [INK_VIEW_NORMAL] = INK_BY_NORMAL,
                               [INK_VIEW_ID] = INK_BY_ID,
                               [INK_VIEW_COLOR] = 0 };
  const InkOutlineParams *params = run->params;
  const Found *found = run->stage[INK_OUTLINE_DETECT];
  const InkLineMap *flags = found->lines.flags;
  InkLineMap *map = ink_line_map_new (run->job, flags->width, flags->height);

  if (!map)
    return NULL;
  INK_EACH_LINE_PIXEL (x, y, flags)
    {
      gssize i = ink_framed_index (map->stride, x, y);
      gboolean is_silhouette = (flags->weight[i] & INK_IS_SILHOUETTE) != 0;

      if (flags->weight[i] & shown[params->view]
          && (is_silhouette ? params->silhouette_weight : params->crease_weight) > 0)
        map->weight[i] = is_silhouette * SILHOUETTE + 127
                         - (found->lines.farness ? found->lines.farness[i] * 126 / 255 : 0);
    }
  if (params->view == INK_VIEW_COLOR || (params->view == INK_VIEW_RESULT && params->color_edges))
    add_color_edges (run, flags, map);
  ink_line_map_thin (run->job, map, 0);
  drop_crowded_creases (run->job, map, params->max_density);
  ink_line_map_drop_specks (run->job, map, (int)ceilf (params->min_length));
  return map;
}

static gpointer
join_sides (const InkRun *run)
{
  const InkOutlineParams *params = run->params;

  if (!run->side[0] && !run->side[1] && !run->side[2] && !params->color_edges
      && params->view != INK_VIEW_COLOR)
    ink_job_fail (run->job, G_IO_ERROR_INVALID_ARGUMENT,
                  _ ("There is nothing to find lines in. Export a depth, normal or ID pass as "
                     "float OpenEXR and choose its layer, or turn on edges from color."));
  return join (run);
}

static float
widest_line (const InkOutlineParams *params)
{
  return params->style.width * MAX (params->silhouette_weight, params->crease_weight);
}

static void
weigh (const InkRun *run, InkStrokes *strokes)
{
  const InkOutlineParams *params = run->params;
  g_auto (InkCrowding) crowding = ink_crowding_new (run->job, run->stage[INK_OUTLINE_JOIN],
                                                    widest_line (params) / params->max_density);

  if (ink_job_stopped (run->job))
    return;
  for (gsize i = 0; i < strokes->weight.count; i++)
    {
      int code = (int)strokes->weight.at[i];
      float weight = (code >= SILHOUETTE ? params->silhouette_weight : params->crease_weight)
                     * (1 - 0.85f * params->distance_fade * (float)(127 - code % SILHOUETTE) / 126);
      float affordable =
          params->max_density / (ink_crowding_at (&crowding, strokes->set.points.at[i]) + 1e-3f);

      strokes->weight.at[i] = MIN (weight, MAX (affordable, 1) / params->style.width);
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
  ink_line_map_thin (job, map, 0);

  InkStrokes *strokes =
      ink_strokes_link (job, map, (InkLinking){ .whisker.base = 4, .crossing.base = 1 });
  ink_line_map_free (map);
  return strokes;
}

static gpointer
make_pen (const InkRun *run)
{
  const InkOutlineParams *params = run->params;
  InkStrokes *strokes = link_lines (run->job, run->stage[INK_OUTLINE_JOIN]);

  ink_strokes_smooth (run->job, strokes, SMOOTHING_PASSES, TRUE);
  weigh (run, strokes);
  return ink_stroke_pen_new (run->job, strokes, &params->style, ink_source_rect (run->input));
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkOutlineParams *params = run->params;
  InkStyle widest = params->style;

  widest.width = widest_line (params);
  InkPlane coverage = ink_draws_bare_pixels (&widest)
                          ? ink_pen_draw_map (run->stage[INK_OUTLINE_JOIN], &widest, tile, scratch)
                          : ink_stroke_pen_draw (run->stage[INK_OUTLINE_PEN], tile, scratch);
  ink_style_paint (&params->style, run, &coverage, NULL, scratch, out);
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  const InkOutlineParams *params = run->params;
  ink_stroke_pen_trace (run->job, run->stage[INK_OUTLINE_PEN], params->style.ink, params->tolerance,
                        drawing);
}

static char *
describe (const InkRun *run)
{
  static const char *const depths[] = { NULL,
                                        N_ ("depth: distance"),
                                        N_ ("depth: near is black"),
                                        N_ ("depth: near is white"),
                                        N_ ("depth: inverse"),
                                        N_ ("depth: logarithmic") };
  static const char *const normals[] = { NULL, N_ ("normals: −1 to 1"), N_ ("normals: 0 to 1") };
  const Found *found = run->stage[INK_OUTLINE_DETECT];
  g_autofree char *strokes =
      ink_describe_strokes (((const InkStrokePen *)run->stage[INK_OUTLINE_PEN])->strokes);
  GString *text = g_string_new (strokes);

  if (found->depth_encoding)
    g_string_append_printf (text, " · %s", _ (depths[found->depth_encoding]));
  if (found->normal_encoding)
    g_string_append_printf (text, " · %s", _ (normals[found->normal_encoding]));
  return g_string_free (text, FALSE);
}

const InkFilter ink_outline = {
  .params_size = sizeof (InkOutlineParams),
  .stages = { { detect_in_sides, free_found },
              { join_sides, ink_line_map_free },
              { make_pen, ink_stroke_pen_free } },
  .makes_alpha = ink_style_makes_alpha,
  .is_grey = ink_style_is_grey,
  .draw = draw,
  .trace = trace,
  .describe = describe,
};

const InkFilter ink_pass_edges = {
  .params_size = sizeof (InkOutlineParams),
  .stages = { { detect_in_input, free_found },
              { join, ink_line_map_free },
              { make_pen, ink_stroke_pen_free } },
  .makes_alpha = ink_style_makes_alpha,
  .is_grey = ink_style_is_grey,
  .draw = draw,
  .trace = trace,
  .describe = describe,
};
