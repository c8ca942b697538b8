#include "artist.h"

void
ink_need_artist (InkNeeds *needs, const InkInkingSettings *settings)
{
  ink_need_photo_cues (needs, settings->cues);
  ink_need_figure (needs, ink_figure_settings (settings));
  if (settings->hatches)
    ink_need_scenery (needs, ink_figure_settings (settings));
  if (settings->closed_only)
    ink_need_rulings (needs, ink_figure_settings (settings));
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
  if (settings->closed_only && ink_get_rulings (run, ink_figure_settings (settings))->edges.at)
    artist.rulings = ink_get_rulings (run, ink_figure_settings (settings));
  return artist;
}

void
ink_artist_take_paper (InkArtist *self, const InkUnderdrawing *under)
{
  InkJob *job = self->job;
  const InkGrid *like = &self->cues->valley;

  self->underdrawing = under;
  self->threshold = ink_grid_like (job, like);
  self->taken = ink_grid_like (job, like);
  self->reserved = under ? ink_grid_copy (job, &under->reserved) : ink_grid_like (job, like);
  self->delicate = under ? ink_grid_copy (job, &under->delicate) : ink_grid_like (job, like);
  self->framed = under ? under->framed : ink_grid_like (job, like);
  self->canvas = under ? ink_grid_copy (job, &under->canvas)
                       : ink_grid_new (job, INK_CANVAS_FINENESS * like->width,
                                       INK_CANVAS_FINENESS * like->height);
  if (!under)
    INK_EACH_CELL (i, job, &self->canvas)
      self->canvas.at[i] = -2;
}
