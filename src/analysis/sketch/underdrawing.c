#include "artist.h"

void
ink_need_artist (InkNeeds *needs, const InkInkingSettings *settings)
{
  ink_need_photo_cues (needs, settings->cues);
  ink_need_figure (needs, ink_figure_settings (settings));
  if (settings->hatches)
    ink_need_scenery (needs, ink_figure_settings (settings));
}

InkArtist
ink_artist_new (const InkRun *run)
{
  const InkInkingSettings *settings = run->params;
  InkArtist artist = { .job = run->job,
                       .settings = settings,
                       .cues = ink_get_photo_cues (run, settings->cues),
                       .figure = ink_get_figure (run, ink_figure_settings (settings)),
                       .sight = run->sight };

  if (settings->hatches && artist.figure->interest.at)
    artist.scenery = ink_get_scenery (run, ink_figure_settings (settings));
  artist.threshold = ink_grid_like (run->job, &artist.cues->valley);
  artist.taken = ink_grid_like (run->job, &artist.threshold);
  return artist;
}

static gpointer
draw (const InkRun *run)
{
  InkJob *job = run->job;
  InkUnderdrawing *self = g_new0 (InkUnderdrawing, 1);
  InkArtist artist = ink_artist_new (run);

  artist.reserved = self->reserved = ink_grid_like (job, &artist.threshold);
  artist.delicate = self->delicate = ink_grid_like (job, &artist.threshold);
  artist.framed = self->framed = ink_grid_like (job, &artist.threshold);
  artist.canvas = self->canvas = ink_grid_new (job, INK_CANVAS_FINENESS * artist.threshold.width,
                                               INK_CANVAS_FINENESS * artist.threshold.height);
  INK_EACH_CELL (i, job, &artist.canvas)
    artist.canvas.at[i] = -2;
  /* A colouring page starts with its areas, which depend on the detail. */
  if (!artist.settings->closed_only && ink_artist_knows_figure (&artist))
    {
      ink_artist_draw_faces (&artist);
      ink_artist_draw_silhouette (&artist);
      ink_artist_reserve_animal_eyes (&artist);
      ink_artist_draw_strands (&artist);
      self->dress = ink_artist_dress_figure (&artist);
      self->black_cloth = ink_artist_find_black_cloth (&artist);
    }
  if (!artist.settings->closed_only)
    ink_artist_sound_spots (&artist, &self->spot_depths, &self->spot_bottoms);
  self->hatching = ink_artist_hatch (&artist);
  ink_grid_clear (&artist.threshold);
  ink_grid_clear (&artist.taken);
  return self;
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_artist (needs, settings);
}

static void
free_underdrawing (gpointer data)
{
  InkUnderdrawing *self = data;
  InkGrid *grids[] = { &self->canvas,      &self->reserved,     &self->delicate,
                       &self->framed,      &self->dress,        &self->black_cloth,
                       &self->spot_depths, &self->spot_bottoms, &self->hatching };

  for (gsize k = 0; k < G_N_ELEMENTS (grids); k++)
    ink_grid_clear (grids[k]);
  g_free (self);
}

const InkAnalysis ink_underdrawing_analysis = {
  .name = "underdrawing", .list_needs = list_needs, .run = draw, .free = free_underdrawing
};
