#include "tones.h"

#include "subject/subject.h"

/* How much a colour's distance from grey counts as light. */
#define FOR_WARMTH 0.7f
#define FOR_COOLNESS 0.2f
/* Contrasts at which a place begins to count as the subject, and counts in full. */
#define CALM 0.01f
#define BUSY 0.06f
/* As shares of the white: a high-key picture is not darkened any further. */
#define LIGHTEST_MIDDLE 0.55f
#define LIGHTEST_BLACK 0.2f

typedef struct
{
  const InkSource *picture;
  InkTones *tones;
  InkGrid alpha;
} Reading;

static void
read_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Reading *self = data;
  InkPixels pixels = ink_source_read (self->picture, tile, scratch);

  ink_grid_write (&self->alpha, &pixels.plane[3]);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x; x < ink_rect_right (tile); x++)
      {
        float red = *ink_plane_at (&pixels.plane[0], x, y),
              green = *ink_plane_at (&pixels.plane[1], x, y),
              blue = *ink_plane_at (&pixels.plane[2], x, y),
              tone = 0.3f * red + 0.55f * green + 0.15f * blue;

        ink_grid_row (&self->tones->tone, y)[x] = tone;
        ink_grid_row (&self->tones->value, y)[x] =
            tone + FOR_WARMTH * MAX (red - tone, 0.0f)
            + FOR_COOLNESS * MAX (MAX (green, blue) - tone, 0.0f);
      }
}

/* That of the subject, or else of where the picture has features: a sky or a backdrop has none. */
static float
middle_tone (const InkRun *run, const InkGrid *tone, const InkGrid *alpha)
{
  InkJob *job = run->job;
  const InkSubject *subject = run->sight.subject;
  float scale = ink_get_working_copy (run, *(const InkWorkingSize *)run->params)->scale;
  g_auto (InkGrid) fine = ink_grid_blur (job, tone, 2.5f), coarse = ink_grid_blur (job, tone, 6),
                   weight = ink_grid_like (job, tone);

  INK_EACH_CELL (i, job, tone)
    {
      float contrast = fabsf (fine.at[i] - coarse.at[i]) / (MAX (coarse.at[i], 0.0f) + 0.08f);

      weight.at[i] = alpha->at[i] * (CLAMP (contrast, CALM, BUSY) - CALM + 1e-4f);
      if (subject)
        weight.at[i] *=
            1e-3f + ink_subject_at (subject, ink_times (ink_grid_middle (tone, i), scale));
    }
  return ink_grid_quantile (job, &fine, &weight, 0.6f);
}

/* A dark frame or a few specks do not set it, and a blue sky does not either. */
static float
find_black (InkJob *job, const InkGrid *tone, const InkGrid *alpha, float white)
{
  float darkest = ink_grid_quantile (job, tone, alpha, 0.003f),
        dark = ink_grid_quantile (job, tone, alpha, 0.02f);

  return MIN (MIN (dark, darkest + 0.1f * (white - darkest)), 0.65f * white);
}

static gpointer
measure (const InkRun *run)
{
  InkJob *job = run->job;
  const InkSource *picture = ink_working_source (run, *(const InkWorkingSize *)run->params);
  InkTones *tones = g_new0 (InkTones, 1);
  g_auto (InkGrid) alpha = ink_grid_new (job, picture->width, picture->height);

  tones->tone = ink_grid_like (job, &alpha);
  tones->value = ink_grid_like (job, &alpha);
  ink_job_for_tiles (job, ink_source_rect (picture), 0, read_tile,
                     &(Reading){ picture, tones, alpha });

  g_auto (InkGrid) calm = ink_grid_blur (job, &tones->tone, 1.5f);
  float white = MAX (ink_grid_quantile (job, &calm, &alpha, 0.995f), 0.05f),
        black = find_black (job, &calm, &alpha, white), per_range = 1 / (white - black);
  /* A colour cast tints the blacks too. */
  g_auto (InkGrid) calm_value = ink_grid_blur (job, &tones->value, 1.5f);
  float cast = find_black (job, &calm_value, &alpha, white) - black;
  cast = MIN (black + CLAMP (cast, 0.0f, 0.1f), LIGHTEST_BLACK * white) - black;

  INK_EACH_CELL (i, job, &alpha)
    {
      float paper = (1 - alpha.at[i]) * white - black;

      tones->tone.at[i] = (tones->tone.at[i] + paper) * per_range;
      tones->value.at[i] = (tones->value.at[i] + paper - cast) * per_range;
    }

  float middle = middle_tone (run, &tones->tone, &alpha);
  tones->levels[0] = black;
  tones->levels[1] = black + middle * (white - black);
  tones->levels[2] = white;
  tones->white = 1 / CLAMP (middle, 0.08f, LIGHTEST_MIDDLE);
  INK_EACH_CELL (i, job, &alpha)
    {
      tones->tone.at[i] *= tones->white;
      tones->value.at[i] *= tones->white;
    }
  return tones;
}

static void
list_needs (gconstpointer size, InkNeeds *needs)
{
  ink_need_working_copy (needs, *(const InkWorkingSize *)size);
}

static void
free_tones (gpointer data)
{
  InkTones *tones = data;

  ink_grid_clear (&tones->tone);
  ink_grid_clear (&tones->value);
  g_free (tones);
}

const InkAnalysis ink_tones_analysis = { .name = "tones",
                                         .list_needs = list_needs,
                                         .run = measure,
                                         .free = free_tones,
                                         .is_transient = TRUE };
