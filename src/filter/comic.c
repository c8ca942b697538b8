/* Colour, hatching and ink lines, each drawn by its own filter. */
#include "comic.h"

#include "flat-paint.h"
#include "watercolor.h"

#include <glib/gi18n-lib.h>

#define WATERCOLORS 14
/* The `width` at which Sketch's strokes have their own weight. */
#define USUAL_WIDTH 2

static void
keep_in_pixels (InkComicParams *params)
{
  InkLineSettings *lines = &params->line_art.lines;
  float *const of_contours[] = { &params->line_art.style.nib.width, &lines->min_length,
                                 &lines->close_gaps, &lines->max_bridge, NULL };
  float *const others[] = { &params->outline.style.nib.width,
                            &params->hatch.style.nib.width,
                            &params->hatch.spacing,
                            &params->distort.reduction,
                            &params->distort.stray_distance,
                            &params->distort.wave_size,
                            &params->scale,
                            NULL };
  float scale = params->scale;

  for (float *const *length = params->in_pixels == INK_PART_CONTOURS ? of_contours : others;
       *length; length++)
    **length /= scale;
}

static InkComicParams
share_settings (gconstpointer given)
{
  InkComicParams params = *(const InkComicParams *)given;
  /* Sketch follows the picture's size by itself. */
  float width = params.style.nib.width / params.scale,
        close_gaps = params.line_art.lines.close_gaps / params.scale;

  params.style.mode = params.hatch.style.mode = INK_STYLE_INK_ON_CLEAR;
  params.line_art.style = params.sketch.style = params.outline.style = params.style;
  params.line_art.lines.min_length *= params.scale;
  params.line_art.lines.max_bridge *= params.scale;
  if (params.in_pixels != INK_PART_NONE)
    keep_in_pixels (&params);
  params.hatch.style.ink = params.style.ink;
  params.hatch.style.nib.antialias = params.style.nib.antialias;
  params.toon.levels = params.distort.levels = params.levels;
  params.distort.seed = params.hatch.seed = params.seed;
  params.toon.scale = params.hatch.scale = params.scale;
  params.toon.flat.lift = params.distort.lift = params.hatch.lift = params.lift;
  params.line_art.lines.detail = params.sketch.inking.detail = params.detail;
  params.toon.flat.mask_strength = params.line_art.lines.mask_strength =
      params.sketch.inking.mask_strength = params.mask_strength;
  params.sketch.inking.weight = CLAMP (width / USUAL_WIDTH, 0.4f, 3.0f);
  params.sketch.is_over_tones = TRUE;
  params.sketch.inking.ignores_figure = params.sketch.inking.strands == 0;
  params.sketch.inking.pressure = params.line_art.pressure;
  params.sketch.inking.close_gaps = close_gaps;
  if (params.coloring == INK_COLORING_WATERCOLOR
      && !ink_palette_is_wanted (&params.toon.flat.palette))
    params.toon.flat.palette.colors = WATERCOLORS;
  return params;
}

static InkWashSettings
wash_settings (const InkComicParams *params)
{
  return (InkWashSettings){ params->toon.flat, params->seed };
}

/* These two give a part's filter, and `run` its parameters. Watercolour is toon's, thinned. */
static const InkFilter *
choose_color (const InkComicParams *params, InkRun *run)
{
  gboolean strays = params->coloring == INK_COLORING_DISTORTED;

  run->params = strays ? (gconstpointer)&params->distort : &params->toon;
  return strays ? &ink_color_distort : &ink_toon;
}

static const InkFilter *
choose_lines (const InkComicParams *params, InkRun *run)
{
  gboolean is_sketch = params->line_source == INK_LINES_OF_SKETCH;

  run->params = ink_run_has_passes (run) ? (gconstpointer)&params->outline
                : is_sketch              ? (gconstpointer)&params->sketch
                                         : &params->line_art;
  return ink_run_has_passes (run) ? &ink_outline : is_sketch ? &ink_sketch : &ink_line_art;
}

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  InkComicParams params = share_settings (run->params);
  InkWashSettings washes = wash_settings (&params);
  InkRun part = *run;

  if (params.has_color && params.coloring == INK_COLORING_WATERCOLOR)
    ink_watercolor_list_analyses (&washes, needs);
  else if (params.has_color)
    choose_color (&params, &part)->list_analyses (&part, needs);
  part.params = &params.hatch;
  if (params.has_hatching)
    ink_hatch.list_analyses (&part, needs);
  if (params.has_lines)
    choose_lines (&params, &part)->list_analyses (&part, needs);
}

static int
halo (gconstpointer given)
{
  InkComicParams params = share_settings (given);
  InkRun part;
  const InkFilter *color = choose_color (&params, &part);

  return MAX (color->halo (part.params), ink_hatch.halo (&params.hatch));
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
  InkWashSettings washes = wash_settings (&params);
  InkRun part = *run;

  if (!params.has_color || !ink_plate_has (run->plate, INK_PLATE_COLOR))
    for (gsize i = 0; i < (gsize)4 * tile.width * tile.height; i++)
      out[i] = (float)ink_plate_has (run->plate, INK_PLATE_PAPER);
  else if (params.coloring == INK_COLORING_WATERCOLOR)
    ink_watercolor_paint (run, &washes, tile, scratch, (InkColor *)out);
  else
    choose_color (&params, &part)->draw (&part, tile, scratch, out);
  part.params = &params.hatch;
  if (params.has_hatching && ink_plate_has (run->plate, INK_PLATE_HATCHING))
    draw_over (&ink_hatch, &part, tile, scratch, out);
  if (params.has_lines
      && (ink_plate_has (run->plate, INK_PLATE_BLACKS) || run->plate.kind == INK_PLATE_LINES))
    draw_over (choose_lines (&params, &part), &part, tile, scratch, out);
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  InkComicParams params = share_settings (run->params);
  InkRun part = *run;

  if (params.has_hatching || (params.has_color && params.coloring != INK_COLORING_TOON))
    ink_job_fail (run->job, G_IO_ERROR_NOT_SUPPORTED,
                  _ ("Hatching and washes have no shapes for paths or an SVG file. Use flat color "
                     "and ink lines."));
  else if (params.has_color)
    choose_color (&params, &part)->trace (&part, drawing);
  if (params.has_lines && !ink_job_stopped (run->job))
    choose_lines (&params, &part)->trace (&part, drawing);
}

static void
list_plates (const InkRun *run, InkPlates *plates)
{
  InkComicParams params = share_settings (run->params);
  InkRun part = *run;

  if (params.has_color && params.coloring == INK_COLORING_TOON)
    choose_color (&params, &part)->list_plates (&part, plates);
  else
    ink_plates_add (plates, params.has_color ? INK_PLATE_COLOR : INK_PLATE_PAPER);
  if (params.has_hatching)
    ink_plates_add (plates, INK_PLATE_HATCHING);
  if (params.has_lines)
    choose_lines (&params, &part)->list_plates (&part, plates);
}

static const InkPalette *
palette (const InkRun *run)
{
  InkComicParams params = share_settings (run->params);
  InkRun part = *run;

  return params.has_color && choose_color (&params, &part)->palette ? ink_toon.palette (&part)
                                                                    : NULL;
}

static void
attend (gconstpointer data, InkAttention *attention)
{
  InkComicParams params = share_settings (data);
  InkRun part;

  if (params.has_color)
    {
      const InkFilter *color = choose_color (&params, &part);

      color->attend (part.params, attention);
    }
  else
    ink_attend_with_ink (data, attention);
}

const InkFilter ink_comic = {
  .params_size = sizeof (InkComicParams),
  .attend = attend,
  .list_analyses = list_analyses,
  .halo = halo,
  .draw = draw,
  .list_plates = list_plates,
  .palette = palette,
  .trace = trace,
};
