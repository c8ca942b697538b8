/* The grain of hair and fur: ripples and the photo's own tone, both drawn out along the flow (the
 * line integral convolution of Cabral and Leedom). Cut at any level, it gives tapered strands. */
#include "figure.h"

#include "hash.h"

/* To each side of a cell. */
#define STEPS 14
/* In cells: of a step in fur and on a small head, and in sleek hair. */
#define SHORT_STEP 1.3f
#define LONG_STEP 2.35f
/* The blur of their ripples. With less, a step would skip some. */
#define FINE_RIPPLE 0.8f
#define WIDE_RIPPLE 0.98f
/* How much a lock stands out from the hair around it, and how much noise joins its own strands. */
#define FOR_LOCKS 1.4f
#define FOR_NOISE 0.25f
/* Less hair than this close by has no grain. */
#define WISP 0.02f

enum
{
  RIPPLE,
  TONE,
  HAIR,
  WEIGHT
};

typedef struct
{
  const InkFigure *figure;
  InkGrain grain;
  InkGrid near_hair;
  /* Those four for each cell. The tone is multiplied by the weight. */
  InkColor *tangle;
  /* One step along the flow, for each of its cells. */
  InkVec *steps;
  InkColor kernel[STEPS];
} Brush;

static inline InkColor
sample_tangle (const Brush *self, InkVec at)
{
  int width = self->near_hair.width, column = (int)at.x, row = (int)at.y;
  const InkColor *upper = self->tangle + (gsize)row * width + column, *lower = upper + width;
  float u = at.x - (float)column;
  InkColor above = upper[0] + u * (upper[1] - upper[0]),
           below = lower[0] + u * (lower[1] - lower[0]);

  return above + (at.y - (float)row) * (below - above);
}

static inline InkVec
step_at (const Brush *self, InkVec at)
{
  return self->steps[(gsize)((int)at.y / 2) * self->figure->edges.width + (int)at.x / 2];
}

/* Places here are measured from the middle of the first cell. */
static void
brush_row (int y, InkScratch *scratch, gpointer data)
{
  const Brush *self = data;
  const InkGrain *grain = &self->grain;
  InkVec last = { (float)self->near_hair.width - 1.01f, (float)self->near_hair.height - 1.01f };

  INK_EACH_CELL_OF_ROW (i, &self->near_hair, y)
    if (self->near_hair.at[i] > WISP)
      {
        InkVec start = ink_minus (ink_grid_middle (&self->near_hair, i), (InkVec){ 0.5f, 0.5f }),
               at[] = { start, start },
               ways[] = { step_at (self, start), ink_times (step_at (self, start), -1) };
        InkColor sum = self->tangle[i] * self->kernel[0];

        for (int k = 1; k < STEPS; k++)
          for (int side = 0; side < 2; side++)
            {
              at[side] = (InkVec){ MIN (MAX (at[side].x + ways[side].x, 0.0f), last.x),
                                   MIN (MAX (at[side].y + ways[side].y, 0.0f), last.y) };

              InkVec way = step_at (self, at[side]);
              ways[side] = ink_times (way, copysignf (1, ink_dot (way, ways[side])));
              sum += sample_tangle (self, at[side]) * self->kernel[k];
            }
        grain->ripples.at[i] = sum[RIPPLE];
        grain->tone.at[i] = (sum[TONE] + 1e-4f) / (sum[WEIGHT] + 1e-4f);
        grain->hair.at[i] = sum[HAIR];
      }
}

/* Each falls off as a parabola, and adds up to 1. Tone and hair are drawn out less far. */
static void
shape_kernel (Brush *self)
{
  InkColor reaches = { STEPS, 0.7f * STEPS, 0.5f * STEPS, 0.7f * STEPS }, sum = { 0 };

  for (int k = 0; k < STEPS; k++)
    {
      for (int c = 0; c < 4; c++)
        self->kernel[k][c] = MAX (1 - (float)(k * k) / (reaches[c] * reaches[c]), 0.0f);
      sum += self->kernel[k] * (k ? 2.0f : 1.0f);
    }
  for (int k = 0; k < STEPS; k++)
    self->kernel[k] /= sum;
}

/* In place, so that they are about 1 high everywhere. */
static void
level_ripples (InkJob *job, const InkGrid *ripples, float reach)
{
  g_auto (InkGrid) heights = ink_grid_like (job, ripples);

  INK_EACH_CELL (i, job, &heights)
    heights.at[i] = fabsf (ripples->at[i]);

  g_auto (InkGrid) usual = ink_grid_blur (job, &heights, reach);
  INK_EACH_CELL (i, job, &usual)
    ripples->at[i] /= 1.25f * usual.at[i] + 1e-5f;
}

static InkGrid
find_ripples (InkJob *job, const InkGrid *tone, float width)
{
  g_auto (InkGrid) noise = ink_grid_like (job, tone);

  INK_EACH_CELL (i, job, &noise)
    noise.at[i] = FOR_NOISE * (ink_random (7, (guint32)i) - 0.5f) + tone->at[i];

  g_auto (InkGrid) coarse = ink_grid_blur (job, &noise, 1.5f * width);
  InkGrid ripples = ink_grid_blur (job, &noise, width);
  INK_EACH_CELL (i, job, &ripples)
    ripples.at[i] -= coarse.at[i];
  return ripples;
}

InkGrain
ink_figure_grain (InkJob *job, const InkFigure *figure)
{
  const InkGrid *tone = &figure->tone;
  g_auto (InkGrid) ripples = find_ripples (
                       job, tone, FINE_RIPPLE + (WIDE_RIPPLE - FINE_RIPPLE) * figure->sleekness),
                   fine = ink_grid_blur (job, tone, 1.1f), coarse = ink_grid_blur (job, tone, 6);
  g_autofree InkColor *tangle = ink_job_new (job, InkColor, ink_grid_cells (job, tone));
  g_autofree InkVec *steps = ink_job_new (job, InkVec, ink_grid_cells (job, &figure->edges));
  Brush self = { figure,
                 { ink_grid_like (job, tone), ink_grid_like (job, tone),
                   ink_grid_like (job, tone) },
                 ink_grid_blur (job, &figure->hair, 2.5f),
                 tangle,
                 .steps = steps };
  float step = SHORT_STEP + (LONG_STEP - SHORT_STEP) * figure->sleekness;

  INK_EACH_CELL (i, job, tone)
    {
      float hair = figure->hair.at[i], lock = fine.at[i] + FOR_LOCKS * (fine.at[i] - coarse.at[i]);

      tangle[i] = (InkColor){ ripples.at[i], hair * lock, hair, hair };
    }
  INK_EACH_CELL (i, job, &figure->edges)
    steps[i] =
        ink_times (ink_half_angle (figure->flow.way[0].at[i], figure->flow.way[1].at[i]), step);
  shape_kernel (&self);
  if (tone->width > 1 && tone->height > 1)
    ink_job_for_each (job, tone->height, brush_row, &self);
  level_ripples (job, &self.grain.ripples, 2.5f);
  ink_grid_clear (&self.near_hair);
  return self.grain;
}

void
ink_grain_clear (InkGrain *grain)
{
  ink_grid_clear (&grain->ripples);
  ink_grid_clear (&grain->tone);
  ink_grid_clear (&grain->hair);
}
