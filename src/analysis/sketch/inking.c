#include "artist.h"

#include "line-strokes.h"
#include "portable.h"
#include "shapes.h"

/* The contrast that a line needs on a clean, calm ground at the middle `detail`. */
#define CALM_BAR 0.04f
#define AGAINST_NOISE 2
#define AGAINST_TEXTURE 5
/* In octaves, over the whole of each setting. */
#define DETAIL_RANGE 4
#define TEXTURE_RANGE 5
/* In the contours' pixels. A longer one would be an invented line. */
#define MAX_BRIDGE 5

static const InkShapeFinish finish = {
  .min_area = 130, .min_hole = 40, .tolerance = 0.3f, .smoothing = 5
};

static InkLineStrokeSettings
outline_settings (const InkInkingSettings *settings)
{
  return (InkLineStrokeSettings){ .lines = { .contours.octaves = ink_log2 (settings->traits.size),
                                             .detail = 0.3f + 0.3f * settings->detail
                                                       + 0.2f * MIN (settings->outlines, 0.5f),
                                             .min_length = 20,
                                             .close_gaps = settings->close_gaps,
                                             .max_bridge = MAX_BRIDGE,
                                             .in_map_pixels = TRUE,
                                             .mask_strength = 0.3f * settings->mask_strength },
                                  .nib.width = 1,
                                  .smoothness = 0.7f,
                                  .pressure = 1 };
}

static InkGrid
find_bar (const InkArtist *self, const InkEmphasis *emphasis)
{
  const InkInkingSettings *settings = self->settings;
  const InkTraits *traits = self->traits;
  float against_texture = AGAINST_TEXTURE * ink_exp2 (TEXTURE_RANGE * (0.5f - settings->texture));
  InkGrid bar = ink_grid_like (self->job, &traits->valley);

  INK_EACH_CELL (i, self->job, &bar)
    {
      float detail = settings->detail
                     + ink_extra_detail (emphasis, settings->mask_strength,
                                         ink_times (ink_grid_middle (&bar, i), traits->scale));

      bar.at[i] =
          (CALM_BAR + AGAINST_NOISE * traits->noise + against_texture * traits->texture.at[i])
          * ink_exp2 (DETAIL_RANGE * (0.5f - detail));
    }
  return bar;
}

static gpointer
ink (const InkRun *run)
{
  InkJob *job = run->job;
  const InkInkingSettings *settings = run->params;
  InkInking *inking = g_new0 (InkInking, 1);
  InkArtist artist = { .job = job,
                       .settings = settings,
                       .traits = ink_get_traits (run, settings->traits) };

  artist.bar = find_bar (&artist, ink_get_emphasis (run, INK_NO_SETTINGS));
  artist.taken = ink_grid_like (job, &artist.bar);
  artist.canvas = ink_grid_new (job, INK_CANVAS_FINENESS * artist.bar.width,
                                INK_CANVAS_FINENESS * artist.bar.height);
  INK_EACH_CELL (i, job, &artist.canvas)
    artist.canvas.at[i] = -2;
  if (settings->outlines > 0)
    ink_artist_draw_outlines (&artist,
                              ink_get_line_strokes (run, outline_settings (settings))->strokes);
  ink_artist_lay_masses (&artist);
  ink_artist_draw_lines (&artist);
  ink_shapes_trace (job,
                    &(InkShapeField){ artist.canvas.at, artist.canvas.width, artist.canvas.height,
                                      artist.traits->scale / INK_CANVAS_FINENESS,
                                      ink_source_rect (run->input) },
                    finish, &inking->loops);
  ink_grid_clear (&artist.bar);
  ink_grid_clear (&artist.taken);
  ink_grid_clear (&artist.canvas);

  inking->coverage = ink_shapes_cover (job, &inking->loops, run->input->width, run->input->height);
  return inking;
}

static void
list_needs (gconstpointer data, InkNeeds *needs)
{
  const InkInkingSettings *settings = data;

  ink_need_traits (needs, settings->traits);
  ink_need_emphasis (needs, INK_NO_SETTINGS);
  if (settings->outlines > 0)
    ink_need_line_strokes (needs, outline_settings (settings));
}

static void
free_inking (gpointer data)
{
  InkInking *inking = data;

  ink_curves_clear (&inking->loops);
  g_free (inking->coverage.at);
  g_free (inking);
}

const InkAnalysis ink_inking_analysis = {
  .name = "inking", .list_needs = list_needs, .run = ink, .free = free_inking
};
