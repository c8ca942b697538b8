/* Colour, hatching and ink lines, each drawn by its own filter. */
#include "comic.h"

/* A stage of the filter that draws the lines; NULL in its place when there are none. */
typedef struct
{
  const InkFilter *filter;
  int index;
  gpointer result;
} LineStage;

static InkComicParams
share_settings (gconstpointer given)
{
  InkComicParams params = *(const InkComicParams *)given;

  params.style.mode = params.hatch.style.mode = INK_STYLE_INK_ON_CLEAR;
  params.line_art.style = params.outline.style = params.style;
  params.hatch.style.ink = params.style.ink;
  params.hatch.style.antialias = params.style.antialias;
  params.toon.levels = params.distort.levels = params.levels;
  params.distort.seed = params.hatch.seed = params.seed;
  params.line_art.detail = params.detail;
  return params;
}

/* The run as the lines' filter sees it after `done` stages. */
static InkRun
lines_run (const InkRun *run, const InkComicParams *params, const InkFilter *filter, int done,
           gpointer *results)
{
  InkRun inner = *run;

  for (int i = 0; i < done; i++)
    results[i] = ((const LineStage *)run->stage[i])->result;
  inner.params = filter == &ink_outline ? (gconstpointer)&params->outline : &params->line_art;
  inner.stage = results;
  return inner;
}

static gpointer
run_line_stage (const InkRun *run, int index)
{
  InkComicParams params = share_settings (run->params);
  const InkFilter *filter =
      run->side[0] || run->side[1] || run->side[2] ? &ink_outline : &ink_line_art;
  gpointer results[INK_MOST_STAGES];

  if (!params.has_lines)
    return NULL;

  InkRun inner = lines_run (run, &params, filter, index, results);
  LineStage stage = { filter, index, filter->stages[index].run (&inner) };
  return g_memdup2 (&stage, sizeof stage);
}

static void
free_line_stage (gpointer data)
{
  LineStage *stage = data;

  if (stage->result)
    stage->filter->stages[stage->index].free (stage->result);
  g_free (stage);
}

static gpointer
find_lines (const InkRun *run)
{
  return run_line_stage (run, INK_COMIC_FIND);
}

static gpointer
choose_lines (const InkRun *run)
{
  return run_line_stage (run, INK_COMIC_CHOOSE);
}

static gpointer
make_pen (const InkRun *run)
{
  return run_line_stage (run, INK_COMIC_PEN);
}

static int
halo (gconstpointer data)
{
  const InkComicParams *params = data;
  int of_color = params->coloring == INK_COLORING_TOON ? ink_toon.halo (&params->toon)
                                                       : ink_color_distort.halo (&params->distort);

  return MAX (of_color, ink_hatch.halo (&params->hatch));
}

static void
draw_over (const InkFilter *filter, const InkRun *run, InkRect tile, InkScratch *scratch,
           float *out)
{
  gsize count = (gsize)4 * tile.width * tile.height;
  float *ink = ink_scratch_take (scratch, sizeof (float) * count);

  filter->draw (run, tile, scratch, ink);
  for (gsize i = 0; i < count; i += 4)
    ink_lay_over (out + i, ink + i, ink[i + 3]);
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  InkComicParams params = share_settings (run->params);
  gboolean is_toon = params.coloring == INK_COLORING_TOON;
  const LineStage *pen = run->stage[INK_COMIC_PEN];
  gpointer results[INK_MOST_STAGES];
  InkRun part = *run;

  part.params = is_toon ? (gconstpointer)&params.toon : &params.distort;
  if (params.has_color)
    (is_toon ? ink_toon : ink_color_distort).draw (&part, tile, scratch, out);
  else
    for (gsize i = 0; i < (gsize)4 * tile.width * tile.height; i++)
      out[i] = 1;
  part.params = &params.hatch;
  if (params.has_hatching)
    draw_over (&ink_hatch, &part, tile, scratch, out);
  if (pen)
    {
      part = lines_run (run, &params, pen->filter, INK_COMIC_PEN + 1, results);
      draw_over (pen->filter, &part, tile, scratch, out);
    }
}

const InkFilter ink_comic = {
  .params_size = sizeof (InkComicParams),
  .stages = { { find_lines, free_line_stage },
              { choose_lines, free_line_stage },
              { make_pen, free_line_stage } },
  .halo = halo,
  .draw = draw,
};
