#include "figure.h"

#include "flow.h"
#include "lab.h"
#include "pets.h"
#include "subject/faces.h"
#include "subject/subject.h"

/* The texture from which a place is no longer skin; and how much more than the cheeks have. */
#define ROUGH_SKIN 0.02f
#define ROUGHER_THAN_CHEEKS 0.0025f

typedef struct
{
  const InkRun *run;
  const InkPhotoCues *cues;
  InkFigure *out;
  /* At half the size: around the faces, where hair would be. */
  InkGrid heads;
  InkGrid calm_tone;
  float cheek_textures[INK_MAX_FACES], cheek_tones[INK_MAX_FACES];
} Study;

static void
read_colors (int y, InkScratch *scratch, gpointer data)
{
  const Study *self = data;
  const InkFigure *figure = self->out;
  const InkSource *picture = ink_working_source (
      self->run, ink_photo_cues_flow (&((const InkFigureSettings *)self->run->params)->cues).size);
  InkPixels pixels =
      ink_source_read (picture, (InkRect){ 0, 2 * y, 2 * figure->edges.width, 2 }, scratch);

  for (int x = 0; x < figure->edges.width; x++)
    {
      InkColor sum = { 0 };

      for (int k = 0; k < 4; k++)
        for (int c = 0; c < 4; c++)
          sum[c] += *ink_plane_at (&pixels.plane[c], 2 * x + k % 2, 2 * y + k / 2) / 4;
      figure->colors[(gsize)y * figure->edges.width + x] = ink_lab_from_rgb (sum + 1 - sum[3]);
    }
}

InkGrid
ink_figure_color_slope (InkJob *job, const InkFigure *figure, float sigma)
{
  g_auto (InkGrid) channel = ink_grid_like (job, &figure->edges);
  InkGrid sum = ink_grid_like (job, &channel);

  for (int c = 0; c < 3; c++)
    {
      INK_EACH_CELL (i, job, &channel)
        channel.at[i] =
            c ? 1.8f * figure->colors[i][c] : 14 * sqrtf (MAX (figure->colors[i][0], 0.0f) + 6);

      g_auto (InkGrid) calm = ink_grid_blur (job, &channel, sigma),
                       slope = ink_grid_slope (job, &calm);
      INK_EACH_CELL (i, job, &slope)
        sum.at[i] += slope.at[i] * slope.at[i];
    }
  INK_EACH_CELL (i, job, &sum)
    sum.at[i] = sqrtf (sum.at[i]);
  return sum;
}

/* An edge counts for less among others. */
static void
find_edges (InkJob *job, const InkFigure *figure)
{
  g_auto (InkGrid) slope = ink_figure_color_slope (job, figure, 1.3f),
                   around = ink_grid_blur (job, &slope, 7);

  INK_EACH_CELL (i, job, &around)
    figure->edges.at[i] = slope.at[i] / (3 + around.at[i]);
}

static float
mean_on_cheeks (const InkGrid *grid, const InkFace *face, float scale)
{
  InkFaceOutline cheeks = ink_face_outline (face, INK_FACE_CHEEKS, 1 / scale);
  float mean = 0;

  for (int i = 0; i < cheeks.count; i++)
    mean += MAX (ink_grid_sample (grid, cheeks.at[i]), 0.0f) / (float)cheeks.count;
  return mean;
}

float
ink_figure_cheek_tone (const InkFigure *figure, const InkFace *face, float scale)
{
  return mean_on_cheeks (&figure->tone, face, scale);
}

/* 1 on the head and its hair, down to the jaw; then falling to 0 over the length of long hair. */
static float
nearness_to_head (InkVec place)
{
  float distance = ink_length ((InkVec){ place.x, place.y + 0.25f });

  return distance < 0.95f && place.y < 0.22f ? 1 : 0.9f * ink_ramp (distance, 2.3f, 1.5f);
}

/* Blond hair has the skin's colour. So where hair may be, skin is hardly rougher than the cheeks.
 */
static float
roughest_skin (const Study *self, InkVec at)
{
  const InkFaces *faces = self->run->sight.faces;
  const InkFace *face = ink_nearest_face (faces, at);
  InkVec place = ink_face_place (face, at);
  float beside_head = ink_ramp (ink_length (place), 1.5f, 1.2f)
                      * ink_ramp (fabsf (place.x) - 0.6f * place.y, -0.05f, 0.1f);

  return ROUGH_SKIN
         + beside_head
               * MIN (self->cheek_textures[face - faces->list.at] + ROUGHER_THAN_CHEEKS
                          - ROUGH_SKIN,
                      0.0f);
}

/* Within the landmarks, a fringe may have the skin's colour. A forehead is seldom so dark. */
static float
fringe_at (const Study *self, InkVec at, gsize cell)
{
  const InkFaces *faces = self->run->sight.faces;
  const InkFace *face = ink_nearest_face (faces, at);

  return ink_ramp (ink_face_place (face, at).y, -0.2f, -0.25f)
         * ink_ramp (self->calm_tone.at[cell] / (self->cheek_tones[face - faces->list.at] + 0.01f),
                     0.85f, 0.75f);
}

/* Without a sure subject, the body is what lies close around the faces. */
static void
find_body (int y, InkScratch *scratch, gpointer data)
{
  const Study *self = data;
  const InkFigure *figure = self->out;
  const InkFaces *faces = self->run->sight.faces;
  const InkSubject *subject = self->run->sight.subject;

  for (gsize i = (gsize)y * figure->body.width, end = i + figure->body.width; i < end; i++)
    {
      InkVec at = ink_times (ink_grid_middle (&figure->body, i), self->cues->scale);
      float oval = faces ? ink_faces_at (faces, &faces->ovals, at) : 0;

      figure->body.at[i] = subject ? ink_subject_at (subject, at) : oval;

      float skin = faces ? figure->body.at[i] * ink_faces_at (faces, &faces->skin, at) : 0;
      if (faces && skin > 0)
        figure->skin.at[i] =
            skin
            * fmaxf (oval * (1 - fringe_at (self, at, i)),
                     ink_ramp (self->cues->texture.at[i] / roughest_skin (self, at), 2, 1));
    }
}

static void
mark_zones (const Study *self)
{
  const InkFigure *figure = self->out;
  const InkFaces *faces = self->run->sight.faces;

  INK_EACH_CELL (i, self->run->job, &figure->edges)
    {
      InkVec cell = ink_figure_place (figure, i), at = ink_times (cell, self->cues->scale);
      gboolean is_skin = ink_grid_sample (&figure->skin, cell) > 0.5f;

      figure->zones[i] = ink_grid_sample (&figure->body, cell) < 0.5f ? INK_ZONE_GROUND
                         : is_skin                                    ? INK_ZONE_SKIN
                                                                      : INK_ZONE_BODY;
      if (!faces || figure->zones[i] == INK_ZONE_GROUND)
        continue;

      InkVec place = ink_face_place (ink_nearest_face (faces, at), at);
      self->heads.at[i] = nearness_to_head (place);
      /* The landmarks end below the hair, so the forehead goes on above them. */
      if (ink_faces_at (faces, &faces->ovals, at) > 0.5f
              ? is_skin || ink_faces_at (faces, &faces->features, at) > 0.3f
              : is_skin && ink_is_above_brows (place))
        figure->zones[i] = INK_ZONE_FACE;
    }
}

static gpointer
study (const InkRun *run)
{
  InkJob *job = run->job;
  const InkFigureSettings *settings = run->params;
  InkFlowSettings flow = ink_photo_cues_flow (&settings->cues);
  InkFigure *figure = g_new0 (InkFigure, 1);
  Study self = { run, ink_get_photo_cues (run, settings->cues), .out = figure };
  const InkPets *pets = ink_get_pets (run, (InkPetSettings){ settings->is_for_page });
  gboolean is_known = !settings->is_ignored && (run->sight.subject || run->sight.faces);

  if (!run->sight.subject
      && (settings->is_for_page || (run->sight.is_unparted && !settings->is_ignored)))
    ink_figure_find_motif (job, figure, ink_working_source (run, flow.size));
  if (!is_known && !figure->interest.at)
    return figure;
  figure->edges =
      ink_grid_new (job, (self.cues->light.width + 1) / 2, (self.cues->light.height + 1) / 2);
  figure->colors = ink_job_new (job, InkColor, ink_grid_cells (job, &figure->edges));
  figure->zones = ink_job_new (job, guint8, ink_grid_cells (job, &figure->edges));
  ink_job_for_each (job, figure->edges.height, read_colors, &self);
  find_edges (job, figure);
  ink_figure_find_tone (job, figure, ink_get_tones (run, flow.size),
                        is_known ? run->sight.faces : NULL, self.cues->scale);
  figure->head = ink_head_scaled (pets->head, 1 / self.cues->scale);
  ink_figure_take_pets (figure, &pets->faces, self.cues->scale);
  for (int k = 0; settings->is_for_page && k < figure->pets.count && !ink_job_stopped (job); k++)
    if (!figure->pets.at[k].is_cat)
      figure->tongues[k] = ink_figure_find_tongue (figure, figure->pets.at + k);
  if (!is_known)
    {
      if (settings->is_for_page)
        {
          ink_figure_calm_patterns (job, figure, NULL, self.cues->scale);
          ink_figure_find_foliage (job, figure);
        }
      return figure;
    }

  figure->body = ink_grid_like (job, &figure->tone);
  figure->skin = ink_grid_like (job, &figure->tone);
  self.heads = ink_grid_like (job, &figure->edges);
  for (gsize k = 0; run->sight.faces && k < run->sight.faces->list.count && !ink_job_stopped (job);
       k++)
    {
      const InkFace *face = &run->sight.faces->list.at[k];

      self.cheek_textures[k] = mean_on_cheeks (&self.cues->texture, face, self.cues->scale);
      self.cheek_tones[k] = ink_figure_cheek_tone (figure, face, self.cues->scale);
    }
  if (run->sight.faces)
    self.calm_tone = ink_grid_blur (job, &figure->tone, 4);
  ink_job_for_each (job, figure->body.height, find_body, &self);
  ink_grid_clear (&self.calm_tone);
  mark_zones (&self);
  ink_figure_judge_patches (run, figure, self.cues, &self.heads, ink_get_flow (run, flow));
  ink_grid_clear (&self.heads);
  figure->stubble = ink_grid_like (job, &figure->tone);
  if (run->sight.faces)
    {
      figure->sleekness = ink_ramp (run->sight.faces->list.at->size / self.cues->scale, 120, 330);
      ink_figure_find_ears (job, figure, run->sight.faces, self.cues->scale);
      ink_figure_find_beards (job, figure, self.cues, run->sight.faces);
      ink_figure_judge_complexions (job, figure, run->sight.faces, self.cues->scale);
      ink_figure_bare_skin (job, figure, run->sight.faces, self.cues->scale);
      ink_figure_find_tresses (job, figure, self.cues, run->sight.faces);
      ink_figure_find_limbs (job, figure, run->sight.faces, self.cues->scale);
      if (settings->is_for_page)
        ink_figure_calm_patterns (job, figure, run->sight.subject ? run->sight.faces : NULL,
                                  self.cues->scale);
      if (settings->is_for_page && !run->sight.subject)
        ink_figure_find_foliage (job, figure);
    }
  else if (!settings->is_for_page)
    ink_figure_even_coat (job, figure);
  if (figure->head.size > 0 && !settings->is_for_page && !figure->pets.count)
    ink_figure_find_spots (job, figure);

  figure->flow =
      run->sight.faces
          ? (settings->is_for_page ? ink_figure_style_hair : ink_figure_strand_flow) (
                job, figure, ink_get_flow (run, flow), run->sight.faces, self.cues->scale)
          : ink_figure_fur_flow (job, figure, ink_get_flow (run, flow), settings->is_for_page);
  if (settings->is_for_page)
    ink_figure_comb (job, figure);
  else
    figure->grain = ink_figure_grain (job, figure);
  return figure;
}

static void
list_needs (gconstpointer data, InkNeeds *needs)
{
  const InkFigureSettings *settings = data;

  ink_need_pets (needs, (InkPetSettings){ settings->is_for_page });
  ink_need_photo_cues (needs, settings->cues);
  ink_photo_cues_analysis.list_needs (&settings->cues, needs);
}

static void
free_figure (gpointer data)
{
  InkFigure *figure = data;
  InkGrid *grids[] = { &figure->body,         &figure->skin,  &figure->hair,    &figure->tone,
                       &figure->garment_tone, &figure->edges, &figure->stubble, &figure->interest,
                       &figure->pattern,      &figure->limbs, &figure->foliage };

  for (gsize i = 0; i < G_N_ELEMENTS (grids); i++)
    ink_grid_clear (grids[i]);
  ink_hair_flow_clear (&figure->flow);
  ink_grain_clear (&figure->grain);
  ink_polylines_clear (&figure->locks);
  g_free (figure->colors);
  g_free (figure->zones);
  g_free (figure);
}

const InkAnalysis ink_figure_analysis = {
  .name = "figure", .list_needs = list_needs, .run = study, .free = free_figure
};
