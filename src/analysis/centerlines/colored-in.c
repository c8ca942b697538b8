/* What was coloured in, such as an eye or a mouth, may be no wider than a bold line. But it has
 * another colour than the lines, and is not much longer than it is wide. */
#include "cleaning.h"

#include "darkness.h"
#include "grid.h"
#include "lines/linker.h"
#include "portable.h"
#include "reduced.h"

#define WORKING_PIXELS 400000
/* How wide the finest strokes are in the copy, at most. */
#define STROKE_CELLS 2.6f
/* Colours are logs of ratios, which no shadow changes. */
#define VEIL 0.05f
#define PALEST 0.15f
#define PAPER_DARKNESS 8
/* Depths are kept in thirds of a cell. */
#define THIRDS 3
/* A patch's depth, in the finest strokes' width; and its area, in squares of that depth. */
#define SHALLOWEST 1.45f
#define MOST_SPREAD 15.0f
/* A line on a patch has that share of the main ink. So much of a patch may lie near one,
 * unless it has that depth, and room for both. */
#define DRAWN_ON 0.4f
#define MOST_LINED 0.6f
#define ROOMY 4

typedef struct
{
  InkJob *job;
  /* Of the finest strokes, in cells; and the darkness of the main ink. */
  float width, ink;
  /* The darkness; the same without the lines; and how much each cell counts as a stroke. */
  InkGrid dark, ground, relief;
  InkGrid near_line;
} Study;

static InkGrid
darkness_under (InkJob *job, const InkLineMap *darkness, const InkSource *copy)
{
  InkGrid dark = ink_grid_new (job, copy->width, copy->height);

  INK_EACH_CELL (i, job, &dark)
    {
      InkVec at = ink_grid_middle (&dark, i);

      dark.at[i] = ink_darkness_at (
          darkness, (InkVec){ at.x * (float)darkness->width / (float)dark.width,
                              at.y * (float)darkness->height / (float)dark.height });
    }
  return dark;
}

/* The main ink is that of the lines, however much was coloured in. */
static void
find_lines (Study *self)
{
  InkJob *job = self->job;
  int radius = (int)(self->width + 0.5f);
  g_auto (InkGrid) lightest = ink_grid_erode (job, &self->dark, radius),
                   lines = ink_grid_like (job, &self->dark);

  self->ground = ink_grid_dilate (job, &lightest, radius);
  self->relief = ink_grid_like (job, &self->dark);
  INK_EACH_CELL (i, job, &self->dark)
    {
      float rise = self->dark.at[i] - lightest.at[i];

      self->relief.at[i] = rise > PAPER_DARKNESS ? rise * rise : 0;
    }
  self->ink = ink_grid_quantile (job, &self->dark, &self->relief, 0.5f);
  INK_EACH_CELL (i, job, &self->dark)
    lines.at[i] = self->dark.at[i] - self->ground.at[i] > DRAWN_ON * self->ink;
  self->near_line = ink_grid_dilate (job, &lines, radius);
}

/* How far each place's colour is from that of the main ink on the paper. */
static InkGrid
find_foreign_color (const Study *self, const InkReduced *copy)
{
  InkJob *job = self->job;
  const InkColor *colors = (const InkColor *)copy->pixels;
  const InkGrid *dark = &self->dark;
  InkGrid foreign = ink_grid_like (job, dark);
  g_auto (InkGrid) hue = ink_grid_like (job, dark), slope = ink_grid_like (job, dark);

  for (int c = 0; c < 3; c += 2)
    {
      INK_EACH_CELL (i, job, &hue)
        {
          InkColor color = colors[i] + 1 - colors[i][3];

          hue.at[i] = ink_log ((CLAMP (color[c], 0.0f, 1.0f) + VEIL)
                               / (CLAMP (color[1], 0.0f, 1.0f) + VEIL));
        }

      float paper = ink_grid_quantile (job, &hue, NULL, 0.5f);
      INK_EACH_CELL (i, job, &hue)
        slope.at[i] = (hue.at[i] - paper) / (dark->at[i] + 1);

      float of_ink = ink_grid_quantile (job, &slope, &self->relief, 0.5f);
      INK_EACH_CELL (i, job, &hue)
        foreign.at[i] =
            ink_length ((InkVec){ foreign.at[i], hue.at[i] - paper - of_ink * dark->at[i] })
            * ink_ramp (dark->at[i], 0, 2 * PAPER_DARKNESS);
    }
  return foreign;
}

/* A chamfer distance, from the left and above or from the right and below. */
static void
deepen (const InkLineMap *map, gboolean is_backwards)
{
  for (gssize k = 0, size = (gssize)ink_framed_size (map->width, map->height); k < size; k++)
    {
      guint8 *at = map->weight + (is_backwards ? size - 1 - k : k);

      for (int way = is_backwards ? 0 : 4; *at && way < (is_backwards ? 4 : 8); way++)
        *at = MIN (*at, at[ink_line_map_step (map, way)] + THIRDS + way % 2);
    }
}

/* A thumb at the picture's edge is none. Colour between many lines has its outline already. */
static gboolean
is_patch (const Study *self, const InkLineMap *map, const InkPiece *piece)
{
  float depth = 0, lines = 0;

  for (gsize k = 0; k < piece->count; k++)
    {
      InkVec at = ink_line_map_place (map, piece->at[k].pixel);

      if (at.x < 1 || at.y < 1 || at.x > (float)map->width - 1 || at.y > (float)map->height - 1)
        return FALSE;
      depth = MAX (depth, (float)piece->at[k].weight / THIRDS);
      lines += self->near_line.at[ink_grid_index (&self->dark, at)];
    }
  return depth > SHALLOWEST * self->width && (float)piece->count < MOST_SPREAD * depth * depth
         && (lines < MOST_LINED * (float)piece->count || depth > ROOMY * self->width);
}

/* Leaves the field at 1 only on the patches. Returns whether there is one. */
static gboolean
keep_patches (const Study *self, const InkGrid *field)
{
  InkLineMap *map = ink_line_map_new (self->job, field->width, field->height);
  InkPiece piece = { 0 };
  gboolean has_any = FALSE;

  if (!map)
    return FALSE;
  INK_EACH_CELL (i, self->job, field)
    map->weight[ink_framed_index (map->stride, (int)(i % field->width), (int)(i / field->width))] =
        field->at[i] > 0 ? INK_FULL_WEIGHT : 0;
  deepen (map, FALSE);
  deepen (map, TRUE);
  INK_EACH_LINE_PIXEL (x, y, map)
    {
      ink_take_piece (self->job, map, ink_framed_index (map->stride, x, y), &piece);

      gboolean stays = !ink_job_stopped (self->job) && is_patch (self, map, &piece);
      for (gsize k = 0; k < piece.count && !stays; k++)
        field->at[ink_grid_index (field, ink_line_map_place (map, piece.at[k].pixel))] = 0;
      has_any |= stays;
    }
  ink_line_map_free (map);
  g_free (piece.at);
  return has_any;
}

/* The patches fade out over a stroke's width, and the outline is drawn on that slope. What is much
 * darker than a patch was drawn on it, and stays. */
static void
draw_outlines (const Study *self, const InkGrid *patches, InkLineMap *darkness)
{
  InkVec shrink = { (float)patches->width / (float)darkness->width,
                    (float)patches->height / (float)darkness->height };
  g_auto (InkGrid) fill = ink_grid_dilate (self->job, &self->ground, (int)(2 * self->width));

  for (int y = 0; y < darkness->height && !ink_job_stopped (self->job); y++)
    for (int x = 0; x < darkness->width; x++)
      {
        InkVec at = { ((float)x + 0.5f) * shrink.x, ((float)y + 0.5f) * shrink.y };

        if (patches->at[ink_grid_index (patches, at)] < 0.001f)
          continue;

        guint8 *own = darkness->weight + ink_framed_index (darkness->stride, x, y);
        float inside = ink_grid_sample (patches, at), off = (inside - 0.45f) / 0.24f,
              level = (ink_grid_sample (&fill, at) + DRAWN_ON * self->ink / 2)
                      * ink_ramp (inside, 0.002f, 0.03f);

        *own = (guint8)fmaxf (self->ink * ink_exp (-off * off), (float)*own - level);
      }
}

/* An eye's lashes stay strokes. */
static void
outline_cores (const Study *self, const InkGrid *field, InkLineMap *darkness)
{
  int radius = (int)(0.8f * self->width + 0.5f);
  g_auto (InkGrid) cores = ink_grid_erode (self->job, field, radius),
                   opened = ink_grid_dilate (self->job, &cores, radius);

  g_auto (InkGrid) patches = ink_grid_blur (self->job, &opened, 0.8f * self->width);
  draw_outlines (self, &patches, darkness);
}

gboolean
ink_outline_colored_in (InkJob *job, const InkSource *picture, InkLineMap *darkness,
                        float stroke_width)
{
  float factor =
      MAX (stroke_width / STROKE_CELLS,
           MAX (sqrtf ((float)picture->width * (float)picture->height / WORKING_PIXELS), 1.0f));
  g_autoptr (InkReduced) copy = ink_reduced_new (job, picture, factor);

  if (!copy)
    return FALSE;

  Study self = { job, .width = MAX (stroke_width / factor, 1.5f),
                 .dark = darkness_under (job, darkness, &copy->source) };
  int radius = (int)(self.width + 0.5f);
  find_lines (&self);

  g_auto (InkGrid) foreign = find_foreign_color (&self, copy),
                   field = ink_grid_blur (job, &foreign, 0.5f * self.width),
                   peaks = ink_grid_dilate (job, &field, 3 * radius);
  INK_EACH_CELL (i, job, &field)
    field.at[i] = field.at[i] > MAX (peaks.at[i] / 2, PALEST);

  gboolean has_any = keep_patches (&self, &field);
  if (has_any)
    outline_cores (&self, &field, darkness);
  ink_grid_clear (&self.dark);
  ink_grid_clear (&self.ground);
  ink_grid_clear (&self.relief);
  ink_grid_clear (&self.near_line);
  return has_any;
}
