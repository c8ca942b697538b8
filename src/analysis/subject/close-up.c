#include "close-up.h"

#include "portable.h"

/* Added to the tones, so that noise in black counts for little. */
#define VEIL 0.13f
#define MIRROR_STEPS 12

static float
log_of (float tone)
{
  return ink_log (CLAMP (tone, 0.0f, 1.0f) + VEIL);
}

InkCloseUp
ink_close_up_new (const InkSitter *sitter, InkGlance place, int size)
{
  InkJob *job = sitter->job;
  InkCloseUp self = { place, .grey = ink_grid_new (job, size, size) };
  g_autofree InkColor *colors = ink_job_new (job, InkColor, (gsize)size * size);
  float shrink = 1 / sitter->pyramid.scale;

  for (int c = 0; c < 3; c++)
    self.light[c] = ink_grid_like (job, &self.grey);
  if (ink_job_stopped (job))
    return self;
  ink_glance_read (&sitter->pyramid,
                   (InkGlance){ ink_times (place.corner, shrink), ink_times (place.across, shrink),
                                ink_times (place.down, shrink) },
                   size, colors);
  INK_EACH_CELL (i, job, &self.grey)
    for (int c = 0; c < 3; c++)
      {
        self.light[c].at[i] = log_of (colors[i][c]);
        self.grey.at[i] += self.light[c].at[i] / 3;
      }
  return self;
}

InkCloseUp
ink_close_up_of_eyes (const InkSitter *sitter, const InkVec eyes[2], int size, float apart,
                      float eye_line)
{
  InkVec right = ink_times (ink_minus (eyes[1], eyes[0]), 1 / apart), down = { -right.y, right.x },
         centre = ink_plus (ink_lerp (eyes[0], eyes[1], 0.5f),
                            ink_times (down, (float)size / 2 - eye_line));

  return ink_close_up_new (
      sitter, ink_glance_square (centre, (float)size * ink_length (right), ink_unit (right)), size);
}

InkGlance
ink_sitter_glance (const InkSitter *sitter, const InkVec eyes[2], float side, float drop)
{
  float shrink = 1 / sitter->pyramid.scale;
  InkVec right = ink_times (ink_minus (eyes[1], eyes[0]), shrink), down = { -right.y, right.x };

  return ink_glance_square (
      ink_plus (ink_times (ink_lerp (eyes[0], eyes[1], 0.5f), shrink), ink_times (down, drop)),
      side * ink_length (right), ink_unit (right));
}

void
ink_take_logs (const InkReduced *picture)
{
  InkColor *colors = (InkColor *)picture->pixels;

  for (gsize i = 0; i < (gsize)picture->source.width * picture->source.height; i++)
    {
      InkColor seen = ink_glance_color (colors[i]);

      colors[i] = (InkColor){ log_of (seen[0]), log_of (seen[1]), log_of (seen[2]), 1 };
    }
}

InkCloseUp
ink_close_up_of_logs (InkJob *job, const InkReduced *logs)
{
  InkCloseUp self = { .grey = ink_grid_new (job, logs->source.width, logs->source.height) };

  for (int c = 0; c < 3; c++)
    {
      self.light[c] = ink_grid_like (job, &self.grey);
      INK_EACH_CELL (i, job, &self.grey)
        {
          self.light[c].at[i] = logs->pixels[4 * i + c];
          self.grey.at[i] += self.light[c].at[i] / 3;
        }
    }
  return self;
}

void
ink_close_up_clear (InkCloseUp *self)
{
  for (int c = 0; c < 3; c++)
    ink_grid_clear (&self->light[c]);
  ink_grid_clear (&self->grey);
}

InkSlopes
ink_close_up_slopes (InkJob *job, const InkCloseUp *self, float sigma)
{
  InkSlopes out = { ink_grid_like (job, &self->grey), ink_grid_like (job, &self->grey),
                    ink_grid_like (job, &self->grey) };

  for (int c = 0; c < 3; c++)
    {
      g_auto (InkGrid) calm = ink_grid_blur (job, &self->light[c], sigma);

      for (int y = 1; y + 1 < calm.height && !ink_job_stopped (job); y++)
        for (gsize i = (gsize)y * calm.width + 1, end = i + calm.width - 2; i < end; i++)
          {
            InkVec rise = { (calm.at[i + 1] - calm.at[i - 1]) / 2,
                            (calm.at[i + calm.width] - calm.at[i - calm.width]) / 2 };

            out.slope.at[i] += ink_dot (rise, rise) / 3;
            out.cos2.at[i] += ink_double_angle (rise).x / 3;
            out.sin2.at[i] += ink_double_angle (rise).y / 3;
          }
    }
  INK_EACH_CELL (i, job, &out.slope)
    {
      out.slope.at[i] = sqrtf (out.slope.at[i]) + 1e-6f;
      out.cos2.at[i] /= out.slope.at[i];
      out.sin2.at[i] /= out.slope.at[i];
    }
  return out;
}

void
ink_slopes_clear (InkSlopes *self)
{
  ink_grid_clear (&self->slope);
  ink_grid_clear (&self->cos2);
  ink_grid_clear (&self->sin2);
}

InkGrid
ink_find_hollows (InkJob *job, const InkGrid *light, float fine, float coarse)
{
  InkGrid around = ink_grid_blur (job, light, coarse);
  g_auto (InkGrid) own = ink_grid_blur (job, light, fine);

  INK_EACH_CELL (i, job, &own)
    around.at[i] -= own.at[i];
  return around;
}

float
ink_mirror_match (const InkGrid channels[3], InkVec centre, InkVec right, InkVec from, InkVec to)
{
  InkColor sums[2] = { 0 }, both = { 0 }, squares = { 0 };
  const float count = MIRROR_STEPS * MIRROR_STEPS;

  for (int row = 0; row < MIRROR_STEPS; row++)
    for (int column = 0; column < MIRROR_STEPS; column++)
      {
        InkVec on_axis = ink_plus (
                   centre, ink_times ((InkVec){ -right.y, right.x },
                                      ink_lerp (from, to, (float)row / (MIRROR_STEPS - 1)).y)),
               aside = ink_times (right, ink_lerp (from, to, (float)column / (MIRROR_STEPS - 1)).x);
        gsize cells[2] = { ink_grid_index (channels, ink_plus (on_axis, aside)),
                           ink_grid_index (channels, ink_minus (on_axis, aside)) };

        for (int c = 0; c < 3; c++)
          {
            float one = channels[c].at[cells[0]], other = channels[c].at[cells[1]];

            sums[0][c] += one;
            sums[1][c] += other;
            both[c] += one * other;
            squares[c] += one * one + other * other;
          }
      }
  both -= sums[0] * sums[1] / count;
  squares -= (sums[0] * sums[0] + sums[1] * sums[1]) / count;
  return 2 * (both[0] + both[1] + both[2]) / (squares[0] + squares[1] + squares[2] + 0.01f);
}
