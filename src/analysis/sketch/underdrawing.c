#include "artist.h"

static gpointer
prepare (const InkRun *run)
{
  InkJob *job = run->job;
  InkGroundwork *self = g_new0 (InkGroundwork, 1);
  InkArtist artist = ink_artist_new (run);

  if (ink_artist_knows_figure (&artist))
    {
      self->calm_tone = ink_grid_blur (job, &artist.figure->tone, 2.5f);
      self->calm_hair = ink_grid_blur (job, &artist.figure->hair, 3);
      self->calm_body = ink_grid_blur (
          job, &artist.figure->body,
          run->sight.faces ? CLAMP (ink_artist_face_size (&artist) / 60, 2.5f, 5.5f) : 2.5f);
    }
  if (ink_artist_knows_person (&artist) && run->sight.subject)
    self->hems = ink_figure_trace_hems (job, artist.figure);
  ink_artist_sound_spots (&artist, self);
  self->hatching = ink_artist_hatch (&artist);
  return self;
}

static void
need_figure (gconstpointer settings, InkNeeds *needs)
{
  ink_need_artist (needs, settings);
}

static void
free_groundwork (gpointer data)
{
  InkGroundwork *self = data;
  InkGrid *grids[] = { &self->hatching,       &self->calm_tone,      &self->calm_body,
                       &self->calm_hair,      &self->spot_sharpness, &self->spot_bottoms[0],
                       &self->spot_bottoms[1] };

  for (gsize k = 0; k < G_N_ELEMENTS (grids); k++)
    ink_grid_clear (grids[k]);
  g_clear_pointer (&self->hems, ink_strokes_free);
  g_free (self);
}

const InkAnalysis ink_groundwork_analysis = {
  .name = "groundwork", .list_needs = need_figure, .run = prepare, .free = free_groundwork
};

static gpointer
draw (const InkRun *run)
{
  InkUnderdrawing *self = g_new (InkUnderdrawing, 1);
  InkArtist artist = ink_artist_new (run);

  artist.groundwork = ink_get_groundwork (run, ink_groundwork_settings (artist.settings));
  ink_artist_take_paper (&artist, NULL);
  if (ink_artist_knows_figure (&artist))
    {
      ink_artist_draw_faces (&artist);
      ink_artist_draw_silhouette (&artist);
      ink_artist_reserve_animal_eyes (&artist);
    }
  *self = (InkUnderdrawing){ artist.canvas, artist.reserved, artist.delicate, artist.framed };
  ink_grid_clear (&artist.threshold);
  ink_grid_clear (&artist.taken);
  return self;
}

static void
need_groundwork (gconstpointer settings, InkNeeds *needs)
{
  ink_need_artist (needs, settings);
  ink_need_groundwork (needs, ink_groundwork_settings (settings));
}

static void
free_underdrawing (gpointer data)
{
  InkUnderdrawing *self = data;

  ink_grid_clear (&self->canvas);
  ink_grid_clear (&self->reserved);
  ink_grid_clear (&self->delicate);
  ink_grid_clear (&self->framed);
  g_free (self);
}

const InkAnalysis ink_underdrawing_analysis = {
  .name = "underdrawing", .list_needs = need_groundwork, .run = draw, .free = free_underdrawing
};
