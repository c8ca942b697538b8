#include "darkness.h"

#include "blur.h"
#include "desk.h"
#include "grid.h"
#include "reduced.h"

#include <math.h>

/* Paper is the lightest tone within a few cells. A stroke as wide as that counts as shadow. */
#define CELLS_ACROSS 96
#define MIN_CELLS 8
#define CLOSING_CELLS 4
#define GRAIN_SIGMA 0.7f
/* What is darker than this share of the lightest paper is no shadow, however large. */
#define DARKEST_PAPER 0.2f
#define NOISE_SAMPLES 40000
#define MIN_NOISE 0.15f
/* Of the steps between pixels: the most that may be soft, and the least that are of hairlines. */
#define MOST_SOFT 0.03
#define FEWEST_HAIRLINES 0.2

typedef struct
{
  const InkSource *picture;
  /* The tone, in which paper is light, is base + R, G, B and A times these. */
  float base, of_color[3], of_alpha;
  InkPlane paper;
  int cell;
  InkBlur blur;
  InkLineMap *darkness;
  /* Of the pixels on a lattice of that spacing. */
  InkGrid slopes;
  int spacing;
  gboolean is_sharp;
  /* Of the steps from a pixel to the next. */
  gint soft, hard, hairlines;
} Scan;

static float
tone_of (const Scan *self, const float *rgba)
{
  return self->base + (rgba[0] + rgba[1] + rgba[2]) * self->of_color[0] + rgba[3] * self->of_alpha;
}

static void
set_tone (Scan *self, float base, float of_color, float of_alpha)
{
  self->base = base;
  self->of_color[0] = self->of_color[1] = self->of_color[2] = of_color / 3;
  self->of_alpha = of_alpha;
}

/* Strokes are the fewer pixels, so differences from the surroundings are skewed their way. */
static void
choose_tone (Scan *self, const InkReduced *small)
{
  int width = small->source.width, height = small->source.height;
  double alpha = 0, skew = 0, lightness = 0;

  set_tone (self, 1, 1, -1);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        double own = tone_of (self, ink_reduced_at (small, x, y)), lift = own;

        for (int k = 0; k < 8; k++)
          lift -=
              tone_of (self, ink_reduced_at (small, CLAMP (x + 2 * ink_around_x[k], 0, width - 1),
                                             CLAMP (y + 2 * ink_around_y[k], 0, height - 1)))
              / 8;
        alpha += ink_reduced_at (small, x, y)[3];
        lightness += own;
        skew += lift * lift * lift;
      }
  if (alpha < 0.3 * width * height)
    set_tone (self, 1, 0, -1);
  else if (skew > 0 && lightness < 0.5 * width * height)
    set_tone (self, 0, -1, 1);
}

/* With `sign` 1 each cell takes the lightest tone near it, with −1 the darkest. */
static InkPlane
spread (const InkPlane *in, float sign, InkScratch *scratch)
{
  InkPlane out = ink_plane_new (scratch, ink_rect_grow (in->rect, -CLOSING_CELLS, -CLOSING_CELLS));

  for (int y = out.rect.y; y < ink_rect_bottom (out.rect); y++)
    for (int x = out.rect.x; x < ink_rect_right (out.rect); x++)
      {
        float max = -INFINITY;

        for (int v = -CLOSING_CELLS; v <= CLOSING_CELLS; v++)
          for (int u = -CLOSING_CELLS; u <= CLOSING_CELLS; u++)
            max = MAX (max, sign * *ink_plane_at (in, x + u, y + v));
        *ink_plane_at (&out, x, y) = sign * max;
      }
  return out;
}

/* Lightest, then darkest: that removes strokes, and keeps a shadow's edge in its place. */
static InkPlane
find_paper (InkJob *job, const Scan *self, const InkReduced *small, gboolean omits_desk,
            InkScratch *scratch)
{
  InkRect cells = ink_source_rect (&small->source);
  InkPlane tones =
      ink_plane_new (scratch, ink_rect_grow (cells, 2 * CLOSING_CELLS + 1, 2 * CLOSING_CELLS + 1));

  for (int y = 0; y < cells.height; y++)
    for (int x = 0; x < cells.width; x++)
      *ink_plane_at (&tones, x, y) = tone_of (self, ink_reduced_at (small, x, y));
  ink_plane_extend (&tones, cells);

  InkPlane lightest = spread (&tones, 1, scratch);
  InkPlane paper = spread (&lightest, -1, scratch);
  float white = 0;

  for (int y = 0; y < cells.height; y++)
    for (int x = 0; x < cells.width; x++)
      white = MAX (white, *ink_plane_at (&paper, x, y));
  if (omits_desk)
    ink_mark_desk (job, &paper, white);
  for (int y = 0; y < paper.rect.height; y++)
    for (float *at = paper.data + y * paper.stride, *end = at + paper.rect.width; at < end; at++)
      *at = *at < DARKEST_PAPER * white && *at != INK_DESK ? white : *at;
  if (omits_desk)
    ink_widen_shadows (job, &paper);
  return paper;
}

/* Interpolates between the cells' middles. */
static void
read_paper (const Scan *self, InkRect row, float *out)
{
  int cell = self->cell, top = (int)ink_floor_div (row.y - cell / 2, cell);
  float per_pixel = 1 / (float)cell, middle = (float)(cell - 1) / 2,
        down = ((float)(row.y - top * cell) - middle) * per_pixel;

  for (int column = (int)ink_floor_div (row.x - cell / 2, cell), x = row.x;
       x < ink_rect_right (row); column++)
    {
      const float *upper = ink_plane_at (&self->paper, column, top),
                  *lower = upper + self->paper.stride;
      float left = upper[0] + down * (lower[0] - upper[0]),
            right = upper[1] + down * (lower[1] - upper[1]);

      for (int end = MIN ((column + 1) * cell + cell / 2, ink_rect_right (row)); x < end; x++)
        out[x - row.x] =
            left + (right - left) * (((float)(x - column * cell) - middle) * per_pixel);
    }
}

/* Along the rows and columns of the lattice. */
static void
count_steps (Scan *self, const InkPlane *tone, InkRect tile)
{
  const float step = INK_HARD_STEP / 255.0f;
  int soft = 0, hard = 0, hairlines = 0;

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int is_column = 0; is_column < 2; is_column++)
      for (int x = is_column ? tile.x + (self->spacing - tile.x % self->spacing) % self->spacing
                             : tile.x;
           x < ink_rect_right (tile) && (is_column || y % self->spacing == 0);
           x += is_column ? self->spacing : 1)
        {
          const float *at = ink_plane_at (tone, x, y);
          gssize next = is_column ? tone->stride : 1;
          float before = at[-next] - *at, after = at[next] - *at;

          soft += before * after < 0 || (before != 0 && fabsf (before) < step);
          hard += before >= step;
          hairlines += before >= step && after >= step;
        }
  /* No picture has enough of them to overflow, since their lattice has few lines. */
  g_atomic_int_add (&self->soft, soft);
  g_atomic_int_add (&self->hard, hard);
  g_atomic_int_add (&self->hairlines, hairlines);
}

static void
darken_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  Scan *self = data;
  InkPixels pixels = ink_source_read (
      self->picture, ink_rect_grow (tile, self->blur.radius + 1, self->blur.radius + 1), scratch);
  InkPlane tone = ink_pixels_mix (&pixels, self->of_color, scratch);

  for (int y = 0; y < tone.rect.height; y++)
    for (gssize i = y * tone.stride, end = i + tone.rect.width; i < end; i++)
      tone.data[i] += self->base + self->of_alpha * pixels.plane[3].data[i];
  if (!self->is_sharp)
    {
      count_steps (self, &tone, tile);
      tone = ink_blur_apply (&self->blur, &tone, ink_rect_grow (tile, 1, 1), scratch);
    }
  float *restrict paper = ink_scratch_row (scratch, tile.width);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      const float *own = ink_plane_at (&tone, tile.x, y);
      guint8 *restrict out =
          self->darkness->weight + ink_framed_index (self->darkness->stride, tile.x, y);

      read_paper (self, (InkRect){ tile.x, y, tile.width, 1 }, paper);
      for (int i = (self->spacing - tile.x % self->spacing) % self->spacing;
           y % self->spacing == 0 && i < tile.width; i += self->spacing)
        ink_grid_row (&self->slopes, y / self->spacing)[(tile.x + i) / self->spacing] =
            127.5f
            * ink_length (
                (InkVec){ own[i + 1] - own[i - 1], own[i + tone.stride] - own[i - tone.stride] })
            / (paper[i] < 0.02f ? 1 : MAX (paper[i], 0.05f));
      for (int i = 0; i < tile.width; i++)
        paper[i] = (1 - own[i] / MAX (paper[i], 0.05f)) * (paper[i] < 0.02f ? 0.0f : 255.0f);
      for (int i = 0; i < tile.width; i++)
        out[i] = (guint8)(MIN (MAX (paper[i], 0.0f), 255.0f) + 0.37f);
    }
}

InkLineMap *
ink_darkness_new (InkJob *job, const InkSource *picture, gboolean omits_desk, InkPaper *paper)
{
  Scan scan = { .picture = picture,
                .cell = CLAMP (MIN (MAX (picture->width, picture->height) / CELLS_ACROSS,
                                    MIN (picture->width, picture->height) / MIN_CELLS),
                               3, 256),
                .blur = ink_blur_new (GRAIN_SIGMA) };
  g_autoptr (InkReduced) small = ink_reduced_new (job, picture, scan.cell);
  g_autoptr (InkScratch) scratch = ink_scratch_new ();

  if (!small)
    return NULL;
  choose_tone (&scan, small);
  scan.paper = find_paper (job, &scan, small, omits_desk, scratch);
  scan.darkness = ink_line_map_new (job, picture->width, picture->height);
  scan.spacing = 1 + (int)sqrt ((double)picture->width * picture->height / NOISE_SAMPLES);
  scan.slopes = ink_grid_new (job, (picture->width - 1) / scan.spacing + 1,
                              (picture->height - 1) / scan.spacing + 1);
  ink_job_for_tiles (job, ink_source_rect (picture), 0, darken_tile, &scan);
  paper->has_hairlines = scan.is_sharp =
      scan.soft < MOST_SOFT * scan.hard && scan.hairlines > FEWEST_HAIRLINES * scan.hard;
  if (scan.is_sharp)
    ink_job_for_tiles (job, ink_source_rect (picture), 0, darken_tile, &scan);
  paper->noise = ink_grid_quantile (job, &scan.slopes, NULL, 0.4f) + MIN_NOISE;
  ink_grid_clear (&scan.slopes);
  return scan.darkness;
}

float
ink_darkness_reach (const InkLineMap *darkness, InkVec from, InkVec way, int max)
{
  float last = ink_darkness_at (darkness, from), half = last / 2;

  for (int step = 1; step <= max; step++)
    {
      float next = ink_darkness_at (darkness, ink_plus (from, ink_times (way, (float)step)));

      if (next < half)
        return (float)step - (half - next) / (last - next);
      last = next;
    }
  return NAN;
}

float
ink_dot_width (const InkLineMap *darkness, InkVec *at, int depth)
{
  float widths[2] = { 1, 1 };

  for (int i = 0; i < 4; i++)
    {
      InkVec way = { (float)(i % 2), (float)!(i % 2) };
      float ahead = ink_darkness_reach (darkness, *at, way, 3 * depth + 3),
            behind = ink_darkness_reach (darkness, *at, ink_times (way, -1), 3 * depth + 3);

      if (isfinite (ahead + behind))
        {
          *at = ink_plus (*at, ink_times (way, (ahead - behind) / 2));
          widths[i % 2] = ahead + behind;
        }
    }
  return (widths[0] + widths[1]) / 2;
}
