/* Colour, hatching and ink lines, each drawn by its own filter. */
#include "comic.h"

static InkComicParams
share_settings (gconstpointer given)
{
  InkComicParams params = *(const InkComicParams *)given;

  params.style.mode = params.hatch.style.mode = INK_STYLE_INK_ON_CLEAR;
  params.line_art.style = params.outline.style = params.style;
  params.hatch.style.ink = params.style.ink;
  params.hatch.style.nib.antialias = params.style.nib.antialias;
  params.toon.levels = params.distort.levels = params.levels;
  params.distort.seed = params.hatch.seed = params.seed;
  params.line_art.lines.detail = params.detail;
  return params;
}

/* The filter that draws the lines. `run` gets its parameters. */
static const InkFilter *
choose_lines (const InkComicParams *params, InkRun *run)
{
  run->params = ink_run_has_passes (run) ? (gconstpointer)&params->outline : &params->line_art;
  return ink_run_has_passes (run) ? &ink_outline : &ink_line_art;
}

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  InkComicParams params = share_settings (run->params);
  InkRun part = *run;

  if (params.has_lines)
    choose_lines (&params, &part)->list_analyses (&part, needs);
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
    ink_lay_over (out + i, *(InkColor *)(ink + i), ink[i + 3]);
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  InkComicParams params = share_settings (run->params);
  gboolean is_toon = params.coloring == INK_COLORING_TOON;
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
  if (params.has_lines)
    draw_over (choose_lines (&params, &part), &part, tile, scratch, out);
}

const InkFilter ink_comic = {
  .params_size = sizeof (InkComicParams),
  .list_analyses = list_analyses,
  .halo = halo,
  .draw = draw,
};
