#include "canvas.h"

#define ROUNDS 2
#define STEPS 3
/* From one sample to the next. */
#define STRIDE_ALONG 1.7f
#define STRIDE_ACROSS 1.5f
/* The difference at which a sample counts for a quarter. */
#define TOLERANCE_ALONG 22.0f
#define TOLERANCE_ACROSS 7.0f
/* A step over two strides from which its middle goes to one side, and goes all the way. */
#define FAINT_EDGE 4.0f
#define CLEAR_EDGE 12.0f

typedef struct
{
  const InkGrid *unit;
  const InkVec *across;
  const InkColor *in;
  InkColor *out;
} Pass;

static inline InkColor
sample (const Pass *self, InkVec middle, InkVec step, int steps)
{
  return self->in[ink_grid_index (self->unit, ink_plus (middle, ink_times (step, (float)steps)))];
}

/* A bilateral filter on a line. */
static inline InkColor
smoothed (const Pass *self, InkVec middle, InkVec step, InkColor own, float tolerance)
{
  InkColor change = { 0 };
  float total = 1, per_squared = 1 / (tolerance * tolerance);

  for (int k = -STEPS; k <= STEPS; k++)
    if (k)
      {
        InkColor difference = sample (self, middle, step, k) - own;
        float nearness = MAX (1 - 0.5f * per_squared * ink_color_squared (difference), 0.0f);

        change += difference * (nearness * nearness);
        total += nearness * nearness;
      }
  return own + change / total;
}

static void
smooth_along (int y, InkScratch *scratch, gpointer data)
{
  const Pass *self = data;
  gsize i = (gsize)y * self->unit->width;

  for (int x = 0; x < self->unit->width; x++, i++)
    self->out[i] = smoothed (self, (InkVec){ (float)x + 0.5f, (float)y + 0.5f },
                             ink_times ((InkVec){ -self->across[i].y, self->across[i].x },
                                        STRIDE_ALONG * self->unit->at[i]),
                             self->in[i], TOLERANCE_ALONG);
}

/* A cell within an edge has a colour between its two sides, which would become a third area. */
static void
sharpen_across (int y, InkScratch *scratch, gpointer data)
{
  const Pass *self = data;
  gsize i = (gsize)y * self->unit->width;

  for (int x = 0; x < self->unit->width; x++, i++)
    {
      InkVec middle = { (float)x + 0.5f, (float)y + 0.5f },
             step = ink_times (self->across[i], STRIDE_ACROSS);
      InkColor own = self->in[i], one = sample (self, middle, step, -1),
               other = sample (self, middle, step, 1);
      float rise = ink_color_squared (one - other), to_one = ink_color_squared (one - own),
            to_other = ink_color_squared (other - own);

      if (rise > FAINT_EDGE * FAINT_EDGE && MAX (to_one, to_other) < rise
          && own[3] + one[3] + other[3] == 0)
        own += ((to_one < to_other ? one : other) - own)
               * MIN ((sqrtf (rise) - FAINT_EDGE) / (CLEAR_EDGE - FAINT_EDGE), 1.0f);
      self->out[i] =
          smoothed (self, middle, ink_times (step, self->unit->at[i]), own, TOLERANCE_ACROSS);
    }
}

void
ink_canvas_simplify (InkCanvas *self, const InkVec *across)
{
  g_autofree InkColor *spare =
      ink_job_new (self->job, InkColor, ink_grid_cells (self->job, &self->unit));

  for (int round = 0; round < ROUNDS; round++)
    {
      ink_job_for_each (self->job, self->unit.height, smooth_along,
                        &(Pass){ &self->unit, across, self->simple, spare });
      ink_job_for_each (self->job, self->unit.height, sharpen_across,
                        &(Pass){ &self->unit, across, spare, self->simple });
    }
}
