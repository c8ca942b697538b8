#include "figure.h"

#include "flow.h"
#include "lab.h"
#include "subject/faces.h"
#include "subject/subject.h"
#include "tones.h"

/* A dark photo is lightened no further than this is white. */
#define DIMMEST_WHITE 0.72f
#define LIGHTEST_BLACK 0.07f
/* The texture from which a place is no longer skin, and that of the sleekest hair and fur. */
#define ROUGH_SKIN 0.02f
#define SHADED_SKIN 0.016f
#define SLEEK_HAIR 0.005f
#define SLEEK_FUR 0.01f
#define DYED_HAIR_HANGS 0.4f
/* Patches that differ by less, in tone and in hue, are of one garment. */
#define SAME_CLOTH_TONE 0.12f
#define SAME_CLOTH_HUE 7.0f

typedef struct
{
  const InkRun *run;
  const InkPhotoCues *cues;
  InkFigure *out;
  /* At half the size: around the faces, where hair would be. */
  InkGrid heads;
} Study;

/* The place of one of the terrain's cells among those of the photo's cues. */
static InkVec
doubled (const InkFigure *figure, gsize cell)
{
  return ink_times (ink_grid_middle (&figure->edges, cell), 2);
}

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

/* An edge counts for less among others, and for more in the dark. */
static void
find_edges (const Study *self)
{
  InkJob *job = self->run->job;
  InkFigure *figure = self->out;
  g_auto (InkGrid) channel = ink_grid_like (job, &figure->edges);

  for (int c = 0; c < 3; c++)
    {
      INK_EACH_CELL (i, job, &channel)
        channel.at[i] =
            c ? 1.8f * figure->colors[i][c] : 14 * sqrtf (MAX (figure->colors[i][0], 0.0f) + 6);

      g_auto (InkGrid) calm = ink_grid_blur (job, &channel, 1.3f),
                       slope = ink_grid_slope (job, &calm);
      INK_EACH_CELL (i, job, &slope)
        figure->edges.at[i] += slope.at[i] * slope.at[i];
    }
  INK_EACH_CELL (i, job, &channel)
    figure->edges.at[i] = sqrtf (figure->edges.at[i]);

  g_auto (InkGrid) around = ink_grid_blur (job, &figure->edges, 7);
  INK_EACH_CELL (i, job, &around)
    figure->edges.at[i] /= 3 + around.at[i];
}

static void
find_tone (const Study *self, const InkTones *tones)
{
  float black = MIN (tones->levels[0], LIGHTEST_BLACK),
        range = MAX (tones->levels[2], DIMMEST_WHITE) - black;

  self->out->tone = ink_grid_like (self->run->job, &tones->tone);
  INK_EACH_CELL (i, self->run->job, &tones->tone)
    self->out->tone.at[i] =
        (tones->levels[0] + tones->tone.at[i] / tones->white * (tones->levels[2] - tones->levels[0])
         - black)
        / range;
}

float
ink_figure_cheek_tone (const InkFigure *figure, const InkFace *face, float scale)
{
  InkFaceOutline cheeks = ink_face_outline (face, INK_FACE_CHEEKS, 1 / scale);
  float tone = 0;

  for (int i = 0; i < cheeks.count; i++)
    tone += MAX (ink_grid_sample (&figure->tone, cheeks.at[i]), 0.0f) / (float)cheeks.count;
  return tone;
}

/* 1 on the head and its hair, down to the jaw; then falling to 0 over the length of long hair. */
static float
nearness_to_head (InkVec place)
{
  float distance = ink_length ((InkVec){ place.x, place.y + 0.25f });

  return distance < 0.95f && place.y < 0.22f ? 1 : 0.9f * ink_ramp (distance, 2.3f, 1.5f);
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
      if (faces)
        figure->skin.at[i] =
            figure->body.at[i] * ink_faces_at (faces, &faces->skin, at)
            * MAX (oval, ink_ramp (self->cues->texture.at[i], 2 * ROUGH_SKIN, ROUGH_SKIN));
    }
}

static void
mark_zones (const Study *self)
{
  const InkFigure *figure = self->out;
  const InkFaces *faces = self->run->sight.faces;

  INK_EACH_CELL (i, self->run->job, &figure->edges)
    {
      InkVec cell = doubled (figure, i), at = ink_times (cell, self->cues->scale);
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
              : is_skin && place.y < -0.24f && ink_length (place) < 0.9f)
        figure->zones[i] = INK_ZONE_FACE;
    }
}

/* Sums over a region. */
typedef struct
{
  InkColor color;
  float cells, tone, texture, on_head, near_head, on_face, on_neck, below_chin;
  /* Of the cosine of twice the angle between the flow and the upright. */
  float hanging;
  gboolean is_body;
  float cloth_tone;
} Patch;

static gboolean
is_too_red (InkColor lab)
{
  return lab[1] > MAX (22.0f, 1.15f * lab[2]);
}

static gboolean
is_hair (const Study *self, const Patch *patch, InkColor hair_color)
{
  InkColor lab = patch->color / patch->cells,
           apart = (lab - hair_color) * (InkColor){ 0.4f, 1, 1, 0 };
  float texture = patch->texture / patch->cells;

  /* What the network finds without a face is an animal. The user's subject may be a car. */
  if (!self->run->sight.faces)
    return self->run->sight.subject->sureness <= INK_SUBJECT_SURE || texture > SLEEK_FUR;
  /* A hat may be blue, green or scarlet. Red hair is nearer to orange, and black hair takes a
   * little of any light's colour. Dyed hair differs from a hat by its strands, which hang. */
  if ((MIN (lab[1], lab[2]) < (lab[0] < 30 ? -15.0f : -7.0f) || is_too_red (lab))
      && patch->hanging < DYED_HAIR_HANGS * patch->cells)
    return FALSE;
  /* Hair that reaches the chest hangs, and a knitted jumper does not. */
  if (patch->below_chin > 0.6f * patch->cells && patch->hanging < 0.12f * patch->cells)
    return FALSE;
  return patch->on_head > 0.3f * patch->cells
         || (patch->near_head > 0.35f * patch->cells && texture > SLEEK_HAIR
             && ink_color_squared (apart) < 70 && patch->tone > 0.045f * patch->cells);
}

/* On a cheek or a neck, what is smooth and has the skin's hue is skin, however deep its shadow. */
static gboolean
is_shaded_skin (const Patch *patch, InkColor skin)
{
  InkColor lab = patch->color / patch->cells, own = ink_lab_from_rgb (skin);
  InkVec hue = { lab[1], lab[2] }, own_hue = { own[1], own[2] };

  /* So is a rosy cheek or ear, which is too red for hair. */
  if (patch->on_head + patch->on_face > 0.6f * patch->cells && lab[0] > 0.45f * own[0]
      && is_too_red (lab) && lab[1] < own[1] + 18
      && ink_dot (ink_unit (hue), ink_unit (own_hue)) > 0.93f)
    return TRUE;
  return patch->on_face + patch->on_neck > 0.55f * patch->cells
         && patch->texture < SHADED_SKIN * patch->cells && lab[0] > 0.14f * own[0]
         && ink_length (hue) > 0.45f * ink_length (own_hue)
         && ink_dot (ink_unit (hue), ink_unit (own_hue)) > 0.9f;
}

static void
add_to_patch (const Study *self, gsize i, const InkVec *across, Patch *patch)
{
  const InkFigure *figure = self->out;
  const InkFaces *faces = self->run->sight.faces;
  InkVec at = ink_times (doubled (figure, i), self->cues->scale);
  gsize cell = ink_grid_index (&figure->tone, doubled (figure, i));

  patch->color += figure->colors[i];
  patch->cells++;
  patch->tone += figure->tone.at[cell];
  patch->texture += self->cues->texture.at[cell];
  patch->on_head += (float)(self->heads.at[i] == 1);
  patch->near_head += self->heads.at[i];
  patch->hanging += across[cell].x * across[cell].x - across[cell].y * across[cell].y;
  patch->is_body |= figure->zones[i] == INK_ZONE_BODY;
  if (!faces || figure->zones[i] != INK_ZONE_BODY)
    return;

  InkVec place = ink_face_place (ink_nearest_face (faces, at), at);
  gboolean is_on_face = ink_faces_at (faces, &faces->ovals, at) > 0.5f;
  patch->on_face += (float)(is_on_face && place.y > -0.2f);
  patch->on_neck +=
      (float)(!is_on_face && fabsf (place.x) < 0.4f && fabsf (place.y - 0.6f) < 0.35f);
  patch->below_chin += (float)(place.y > 0.55f);
}

/* Light and shade part a garment into patches, which must all get one treatment. */
static void
match_cloth (InkJob *job, Patch *patches, guint32 count)
{
  INK_LIST (Patch *) cloths = { 0 };

  for (guint32 k = 0; k < count && !ink_job_stopped (job); k++)
    if (patches[k].is_body)
      (void)ink_list_push (job, &cloths, patches + k);
  for (gsize k = 0; k < cloths.count; k++)
    {
      Patch *own = cloths.at[k];
      float sum = 0, cells = 0;

      for (gsize n = 0; n < cloths.count; n++)
        {
          const Patch *other = cloths.at[n];
          InkColor apart = own->color / own->cells - other->color / other->cells;

          if (n == k
              || (other->on_head < 0.3f * other->cells
                  && fabsf (own->tone / own->cells - other->tone / other->cells) < SAME_CLOTH_TONE
                  && ink_length ((InkVec){ apart[1], apart[2] }) < SAME_CLOTH_HUE))
            {
              sum += other->tone;
              cells += other->cells;
            }
        }
      own->cloth_tone = sum / cells;
    }
  g_free (cloths.at);
}

/* Each region is hair or skin, or else has one tone. */
static void
judge_regions (const Study *self, const InkVec *across)
{
  static const InkMerging garments = { { INFINITY, 1.25f, INFINITY, INFINITY },
                                       { 100, 450, 100, 100 },
                                       .for_color = 0.022f };
  InkJob *job = self->run->job;
  InkFigure *figure = self->out;
  InkRegions regions = ink_regions_find (
      job, (InkTerrain){ &figure->edges, figure->colors, figure->zones }, &garments);
  g_autofree Patch *patches = ink_job_new (job, Patch, regions.count);
  g_auto (InkGrid) hair = ink_grid_like (job, &figure->edges),
                   tone = ink_grid_like (job, &figure->edges),
                   shaded = ink_grid_like (job, &figure->edges);
  const InkFaces *faces = self->run->sight.faces;
  InkColor hair_color = { 0 };

  INK_EACH_CELL (i, job, &hair)
    {
      add_to_patch (self, i, across, &patches[regions.of_cell[i]]);
      if (self->heads.at[i] == 1 && figure->zones[i] == INK_ZONE_BODY)
        hair_color += figure->colors[i] + (InkColor){ 0, 0, 0, 1 };
    }
  hair_color /= hair_color[3] + 1;
  match_cloth (job, patches, regions.count);
  INK_EACH_CELL (i, job, &hair)
    {
      const Patch *patch = &patches[regions.of_cell[i]];
      InkVec at = ink_times (doubled (figure, i), self->cues->scale);

      if (faces && figure->zones[i] == INK_ZONE_BODY
          && is_shaded_skin (patch, ink_nearest_face (faces, at)->skin))
        {
          figure->zones[i] = patch->on_face > patch->on_neck ? INK_ZONE_FACE : INK_ZONE_SKIN;
          shaded.at[i] = 1;
        }
      tone.at[i] = figure->zones[i] == INK_ZONE_BODY ? patch->cloth_tone : 1;
      hair.at[i] = figure->zones[i] == INK_ZONE_BODY && is_hair (self, patch, hair_color);
      figure->zones[i] = hair.at[i] > 0 ? INK_ZONE_HAIR : figure->zones[i];
    }
  g_free (regions.of_cell);

  g_auto (InkGrid) soft = ink_grid_blur (job, &hair, 1);
  figure->hair = ink_grid_like (job, &figure->tone);
  figure->garment_tone = ink_grid_like (job, &figure->tone);
  INK_EACH_CELL (i, job, &figure->hair)
    {
      InkVec at = ink_times (ink_grid_middle (&figure->hair, i), 0.5f);

      figure->hair.at[i] = ink_grid_sample (&soft, at);
      figure->skin.at[i] = MAX (figure->skin.at[i], ink_grid_sample (&shaded, at));
      figure->garment_tone.at[i] = tone.at[ink_grid_index (&tone, at)];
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
  gboolean is_known = !settings->is_ignored && (run->sight.subject || run->sight.faces);

  if (!is_known && !settings->is_for_page)
    return figure;
  figure->edges =
      ink_grid_new (job, (self.cues->light.width + 1) / 2, (self.cues->light.height + 1) / 2);
  figure->colors = ink_job_new (job, InkColor, ink_grid_cells (job, &figure->edges));
  figure->zones = ink_job_new (job, guint8, ink_grid_cells (job, &figure->edges));
  ink_job_for_each (job, figure->edges.height, read_colors, &self);
  find_edges (&self);
  if (!is_known)
    {
      ink_figure_find_motif (job, figure, ink_working_source (run, flow.size));
      return figure;
    }

  find_tone (&self, ink_get_tones (run, flow.size));
  figure->body = ink_grid_like (job, &figure->tone);
  figure->skin = ink_grid_like (job, &figure->tone);
  self.heads = ink_grid_like (job, &figure->edges);
  ink_job_for_each (job, figure->body.height, find_body, &self);
  if (!run->sight.faces)
    figure->head = ink_find_head (job, ink_working_source (run, flow.size), &figure->body);
  mark_zones (&self);
  judge_regions (&self, ink_get_flow (run, flow));
  ink_grid_clear (&self.heads);
  figure->stubble = ink_grid_like (job, &figure->tone);
  if (run->sight.faces)
    ink_figure_find_beards (job, figure, self.cues, run->sight.faces);
  else if (figure->head.size > 0)
    ink_figure_study_animal (job, figure, ink_working_source (run, flow.size),
                             settings->is_for_page);
  ink_figure_comb (job, figure, ink_get_flow (run, flow), settings->is_for_page);
  return figure;
}

static void
list_needs (gconstpointer data, InkNeeds *needs)
{
  const InkFigureSettings *settings = data;

  ink_need_photo_cues (needs, settings->cues);
  ink_photo_cues_analysis.list_needs (&settings->cues, needs);
}

static void
free_figure (gpointer data)
{
  InkFigure *figure = data;
  InkGrid *grids[] = { &figure->body,         &figure->skin,  &figure->hair,    &figure->tone,
                       &figure->garment_tone, &figure->edges, &figure->stubble, &figure->motif };

  for (gsize i = 0; i < G_N_ELEMENTS (grids); i++)
    ink_grid_clear (grids[i]);
  ink_polylines_clear (&figure->strands);
  g_free (figure->colors);
  g_free (figure->zones);
  g_free (figure);
}

const InkAnalysis ink_figure_analysis = {
  .name = "figure", .list_needs = list_needs, .run = study, .free = free_figure
};
