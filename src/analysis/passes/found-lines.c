#include "found-lines.h"

#include "fillets.h"
#include "sample.h"

static void
free_found (gpointer data)
{
  InkFoundLines *found = data;

  g_clear_pointer (&found->lines.flags, ink_line_map_free);
  g_free (found->lines.farness);
  g_free (found);
}

static gpointer
detect (const InkRun *run, InkPasses *passes)
{
  const InkFindingSettings *settings = run->params;
  InkFoundLines *found = g_new0 (InkFoundLines, 1);

  passes->depth.encoding =
      settings->depth_encoding ? settings->depth_encoding : passes->depth.encoding;
  passes->normal.encoding = settings->normal_encoding;
  ink_passes_survey (run->job, passes);
  found->depth_encoding = passes->depth.source ? passes->depth.encoding : INK_DEPTH_AUTO;
  found->normal_encoding = passes->normal.source ? passes->normal.encoding : INK_NORMAL_AUTO;
  found->lines.flags = ink_line_map_new (run->job, run->input->width, run->input->height);
  if (passes->depth.source)
    found->lines.farness =
        ink_job_new (run->job, guint8, ink_framed_size (run->input->width, run->input->height));
  ink_passes_detect (run->job, passes, settings->detection, &found->lines);

  found->has_fillets = settings->detection.fillet_width > 0 && passes->normal.source;
  if (found->has_fillets && !ink_job_stopped (run->job))
    ink_fillets_detect (run->job, passes, settings->detection, found->lines.flags);
  found->normal = passes->normal;
  found->is_soft = passes->normal.is_antialiased || passes->depth.spread;
  return found;
}

static gpointer
detect_in_aux (const InkRun *run)
{
  InkPasses passes = { .area = run->shared,
                       .depth.source = run->aux[INK_AUX_DEPTH],
                       .normal.source = run->aux[INK_AUX_NORMAL],
                       .id = run->aux[INK_AUX_ID] };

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
  const InkFindingSettings *settings = run->params;
  InkPasses passes = { .area = ink_source_rect (run->input) };

  if (settings->pass == INK_PASS_DEPTH || settings->pass == INK_PASS_PACKED)
    passes.depth.source = run->input;
  if (settings->pass == INK_PASS_NORMAL || settings->pass == INK_PASS_PACKED)
    passes.normal.source = run->input;
  if (settings->pass == INK_PASS_ID)
    passes.id = run->input;
  if (settings->pass == INK_PASS_PACKED)
    {
      passes.normal.lacks_z =
          (settings->layout ? settings->layout : guess_layout (run)) == INK_LAYOUT_DEPTH_IN_BLUE;
      passes.depth.channel = passes.normal.lacks_z ? 2 : 3;
      passes.depth.encoding = passes.normal.lacks_z ? INK_DEPTH_LOGARITHMIC : INK_DEPTH_AUTO;
    }
  return detect (run, &passes);
}

static gpointer
find_lines (const InkRun *run)
{
  return ((const InkFindingSettings *)run->params)->reads_input ? detect_in_input (run)
                                                                : detect_in_aux (run);
}

const InkAnalysis ink_found_lines_analysis = { .name = "found lines",
                                               .run = find_lines,
                                               .free = free_found };
