/* A figure falls into patches of like colour. Each is hair or skin, or else cloth of one tone. */
#include "patches.h"

#include "lab.h"
#include "subject/subject.h"

/* The texture of skin in shadow, of a scalp, and of the sleekest hair and fur. */
#define SHADED_SKIN 0.016f
#define SCALP 0.007f
#define SLEEK_HAIR 0.005f
#define SLEEK_FUR 0.01f
/* The most L* of dark skin, and the least a* of a bare throat. */
#define DARK_SKIN 50
#define PALEST_THROAT 4
/* Skin with less b* lies in blue light. */
#define PALEST_SKIN 10
/* Against the brightness of the cheeks. */
#define DEEPEST_SHADOW 0.38f
#define GAUDY_SHARE 0.45f
/* An a*. */
#define REDDEST_HAIR 32
#define DYED_HAIR_HANGS 0.4f
/* A white hat's least L* and most chroma, and its area against the square of the face's size. */
#define WHITE_HAT 72
#define TINTED_HAT 9
#define SMALLEST_HAT 0.35f

typedef struct
{
  const InkRun *run;
  const InkPhotoCues *cues;
  InkFigure *out;
  const InkGrid *heads;
} Judge;

/* What is too gaudy for fur on most of its "head" is a toy, or no creature at all. */
static gboolean
is_toy (const Judge *self)
{
  const InkFigure *figure = self->out;
  float balance = 0;

  INK_EACH_CELL (i, self->run->job, &figure->edges)
    if (figure->zones[i] != INK_ZONE_GROUND
        && ink_figure_on_head (figure, ink_figure_place (figure, i)) > 0.5f)
      balance += (float)ink_is_too_gaudy_for_fur (figure->colors[i]) - GAUDY_SHARE;
  return balance > 0;
}

static gboolean
is_too_red (InkColor lab)
{
  return lab[1] > MAX (22.0f, 1.15f * lab[2]);
}

/* `cell` is one of the patch's. */
static gboolean
is_hair (const Judge *self, const InkPatch *patch, InkColor hair_color, gsize cell)
{
  InkColor lab = patch->color / patch->cells;
  float texture = patch->texture / patch->cells;

  /* What the network finds without a face is an animal. The user's subject may be a car. */
  if (!self->run->sight.faces)
    return !self->out->is_toy && !ink_is_too_gaudy_for_fur (lab)
           && (self->run->sight.subject->sureness <= INK_SUBJECT_SURE || texture > SLEEK_FUR);
  /* A hat may be blue, green or scarlet. Red hair is nearer to orange, and black hair takes a
   * little of any light's colour. Dyed hair differs from a hat by its strands, which hang. */
  float blue_light = MAX (PALEST_SKIN - ink_lab_from_rgb (patch->face->skin)[2], 0.0f);
  gboolean is_auburn = lab[1] < REDDEST_HAIR && texture > SLEEK_HAIR;
  if ((MIN (lab[1], lab[2] + blue_light) < -7 - 8 * ink_ramp (lab[0], 55, 35)
       || (is_too_red (lab) && !is_auburn))
      && patch->hanging < DYED_HAIR_HANGS * patch->cells)
    return FALSE;
  /* Dark hair can run into a dark coat without a border. Around the head, it is hair. */
  if (patch->on_crown > 0)
    {
      InkVec at = ink_times (ink_figure_place (self->out, cell), self->cues->scale);
      const InkFace *face = ink_nearest_face (self->run->sight.faces, at);
      InkVec place = ink_face_place (face, at);
      float size = face->size / (2 * self->cues->scale);

      /* So much white hair would show its strands. */
      if (lab[0] > WHITE_HAT && ink_length ((InkVec){ lab[1], lab[2] }) < TINTED_HAT
          && texture < 0.8f * SLEEK_HAIR && patch->on_crown > 0.25f * patch->cells
          && patch->cells > SMALLEST_HAT * size * size)
        return FALSE;
      if (ink_length ((InkVec){ 0.85f * place.x, place.y + 0.3f }) < 0.85f)
        return TRUE;
    }
  /* Hair that reaches the chest hangs, and a knitted jumper does not. */
  gboolean may_be_coat = patch->tone < 0.2f * patch->cells && patch->below_chin > patch->face_area
                         && texture < SHADED_SKIN;
  if (patch->below_chin > 0.6f * patch->cells
      && patch->hanging < (may_be_coat ? 0.35f : 0.12f) * patch->cells)
    return FALSE;
  return patch->on_head > 0.3f * patch->cells
         || (patch->near_head > 0.35f * patch->cells && texture > SLEEK_HAIR
             && ink_lab_apart_squared (lab, hair_color) < 70
             && patch->tone > 0.045f * patch->cells);
}

/* On a cheek or a neck, what is smooth and has the skin's hue is skin, however deep its shadow. */
static gboolean
is_shaded_skin (const InkPatch *patch, const InkFace *face)
{
  InkColor lab = patch->color / patch->cells, own = ink_lab_from_rgb (face->skin);
  InkVec hue = { lab[1], lab[2] }, own_hue = { own[1], own[2] };
  float chroma = ink_length (hue) / (ink_length (own_hue) + 0.01f),
        agreement = ink_dot (ink_unit (hue), ink_unit (own_hue)),
        texture = patch->texture / patch->cells;
  gboolean may_be_skin =
      patch->on_face + patch->on_neck > 0.55f * patch->cells && texture < SHADED_SKIN;

  /* Without hues, a deep shadow may as well be hair or a scarf. */
  if (face->is_grey)
    return may_be_skin && lab[0] > DEEPEST_SHADOW * own[0] && lab[0] < own[0];
  /* So is a rosy cheek or ear, which is too red for hair. */
  if (patch->on_head + patch->on_face > 0.6f * patch->cells && lab[0] > 0.45f * own[0]
      && patch->on_crown < 0.4f * patch->cells && is_too_red (lab) && lab[1] < own[1] + 18
      && agreement > 0.93f)
    return TRUE;
  /* And a bald head. Fair hair, and white hair in warm light, are yellower. */
  if (patch->on_head + patch->on_neck > 0.6f * patch->cells && texture < SCALP
      && lab[0] > 0.8f * own[0] && chroma > 0.45f && agreement > 0.98f
      && lab[2] * own[1] < lab[1] * MAX (1.5f * own[1], 1.15f * own[2]))
    return TRUE;
  /* Where dark skin is lit only by the sky or a shirt, it is greyer, but hardly darker. */
  return may_be_skin
         && ((lab[0] > 0.14f * own[0] && chroma > 0.45f && agreement > 0.9f)
             || (lab[0] > 0.5f * own[0] && own[0] < DARK_SKIN && chroma > 0.25f
                 && agreement > 0.85f));
}

/* A shadow can be of one patch with the hair or the collar that it touches. Hair may hang over the
 * sides and the top of a face, but what does so in its middle is rough or nearly black. */
static gboolean
is_shadow_on_face (const Judge *self, gsize cell, InkVec at)
{
  const InkFaces *faces = self->run->sight.faces;
  const InkFace *face = ink_nearest_face (faces, at);

  if (ink_faces_at (faces, &faces->ovals, at) < 0.9f)
    return FALSE;

  InkVec place = ink_face_place (face, at);
  float shade = ink_lab_brightness (self->out->colors[cell])
                / ink_lab_brightness (ink_lab_from_rgb (face->skin));
  if (self->out->zones[cell] == INK_ZONE_BODY)
    return shade > 0.85f * DEEPEST_SHADOW;
  return shade > DEEPEST_SHADOW && fabsf (place.x) < 0.28f && place.y > -0.26f
         && ink_grid_sample (&self->cues->texture, ink_figure_place (self->out, cell))
                < SHADED_SKIN;
}

static void
add_to_patch (const Judge *self, gsize i, const InkVec *across, InkPatch *patch)
{
  const InkFigure *figure = self->out;
  const InkFaces *faces = self->run->sight.faces;
  InkVec at = ink_times (ink_figure_place (figure, i), self->cues->scale);
  gsize cell = ink_grid_index (&figure->tone, ink_figure_place (figure, i));

  patch->color += figure->colors[i];
  patch->cells++;
  patch->rows += at.y;
  patch->squared_rows += at.y * at.y;
  patch->tone += figure->tone.at[cell];
  patch->texture += self->cues->texture.at[cell];
  patch->on_head += (float)(self->heads->at[i] == 1);
  patch->near_head += self->heads->at[i];
  patch->hanging += across[cell].x * across[cell].x - across[cell].y * across[cell].y;
  patch->zone = figure->zones[i];
  if (!faces || patch->zone == INK_ZONE_GROUND)
    return;
  patch->face = ink_nearest_face (faces, at);
  patch->face_area =
      patch->face->size * patch->face->size / (4 * self->cues->scale * self->cues->scale);

  InkVec place = ink_face_place (patch->face, at);
  gboolean is_on_face = ink_faces_at (faces, &faces->ovals, at) > 0.5f;
  patch->on_face += (float)(is_on_face && place.y > -0.2f);
  patch->on_neck +=
      (float)(!is_on_face && fabsf (place.x) < 0.4f && fabsf (place.y - 0.6f) < 0.35f);
  patch->on_crown += (float)(self->heads->at[i] == 1 && place.y < -0.5f);
  patch->below_chin += (float)(place.y > 0.55f);
}

/* The shadow beside a face would join its crown and a bare throat into one patch. */
static guint8 *
mark_ends_of_heads (const Judge *self)
{
  const InkFigure *figure = self->out;
  const InkFaces *faces = self->run->sight.faces;
  guint8 *ends =
      ink_job_new (self->run->job, guint8, ink_grid_cells (self->run->job, &figure->edges));

  INK_EACH_CELL (i, self->run->job, &figure->edges)
    if (faces && figure->zones[i] == INK_ZONE_BODY)
      {
        InkVec at = ink_times (ink_figure_place (figure, i), self->cues->scale),
               place = ink_face_place (ink_nearest_face (faces, at), at);

        if (fabsf (place.x) < 0.2f && fabsf (fabsf (place.y) - 0.62f) < 0.1f)
          ends[i] = place.y < 0 ? 1 : figure->colors[i][1] > PALEST_THROAT ? 2 : 0;
      }
  return ends;
}

/* Finds hair and shaded skin, each patch by itself. */
static void
judge_alone (const Judge *self, const InkVec *across, InkRegions regions)
{
  InkJob *job = self->run->job;
  InkFigure *figure = self->out;
  g_autofree InkPatch *patches = ink_job_new (job, InkPatch, regions.count);
  const InkFaces *faces = self->run->sight.faces;
  InkColor hair_color = { 0 };

  INK_EACH_CELL (i, job, &figure->edges)
    {
      add_to_patch (self, i, across, &patches[regions.of_cell[i]]);
      if (self->heads->at[i] == 1 && figure->zones[i] == INK_ZONE_BODY)
        hair_color += figure->colors[i] + (InkColor){ 0, 0, 0, 1 };
    }
  hair_color /= hair_color[3] + 1;
  INK_EACH_CELL (i, job, &figure->edges)
    if (figure->zones[i] == INK_ZONE_BODY)
      {
        const InkPatch *patch = &patches[regions.of_cell[i]];
        InkVec at = ink_times (ink_figure_place (figure, i), self->cues->scale);

        if (faces && is_shaded_skin (patch, ink_nearest_face (faces, at)))
          figure->zones[i] =
              patch->on_face > patch->on_neck
                      || ink_is_above_brows (ink_face_place (ink_nearest_face (faces, at), at))
                  ? INK_ZONE_FACE
                  : INK_ZONE_SKIN;
        else if (is_hair (self, patch, hair_color, i))
          figure->zones[i] = INK_ZONE_HAIR;
        if (faces && !ink_zone_is_skin (figure->zones[i]) && is_shadow_on_face (self, i, at))
          figure->zones[i] = INK_ZONE_FACE;
      }
}

/* Gives each zone of a region a number of its own, and leaves no number unused. */
static void
split_by_zones (InkJob *job, const InkFigure *figure, InkRegions *regions)
{
  g_autofree guint32 *numbers = ink_job_new (job, guint32, (gsize)regions->count * INK_MAX_ZONES);

  regions->count = 0;
  INK_EACH_CELL (i, job, &figure->edges)
    {
      guint32 *number = &numbers[regions->of_cell[i] * INK_MAX_ZONES + figure->zones[i]];

      *number = *number ? *number : ++regions->count;
      regions->of_cell[i] = *number - 1;
    }
}

static void
judge_together (const Judge *self, const InkVec *across, InkRegions regions, const InkGrid *tone)
{
  InkJob *job = self->run->job;
  InkFigure *figure = self->out;
  const InkFaces *faces = self->run->sight.faces;
  g_auto (InkGrid) lightness = ink_grid_like (job, &figure->edges);

  split_by_zones (job, figure, &regions);

  g_autofree InkPatch *patches = ink_job_new (job, InkPatch, regions.count);
  INK_EACH_CELL (i, job, &lightness)
    {
      add_to_patch (self, i, across, &patches[regions.of_cell[i]]);
      lightness.at[i] = figure->colors[i][0];
    }

  g_auto (InkGrid) calm = ink_grid_blur (job, &lightness, INK_STEP_BLUR);
  InkRegionBorders borders = ink_regions_steps (job, &calm, regions.of_cell);
  InkPatchwork work = { job, patches, regions.count, borders, regions.of_cell, &calm };
  if (!ink_job_stopped (job) && faces)
    ink_patchwork_follow_body (&work);
  if (!ink_job_stopped (job))
    ink_patchwork_join_garments (&work, faces && faces->list.count == 1);
  g_free (work.borders.at);
  INK_EACH_CELL (i, job, tone)
    {
      const InkPatch *patch = &patches[regions.of_cell[i]];

      figure->zones[i] = patch->zone;
      tone->at[i] =
          patch->zone == INK_ZONE_BODY || patch->zone == INK_ZONE_HAIR ? patch->cloth_tone : 1;
    }
}

void
ink_figure_judge_patches (const InkRun *run, InkFigure *figure, const InkPhotoCues *cues,
                          const InkGrid *heads, const InkVec *across)
{
  static const InkMerging merging = { { INFINITY, 1.25f, INFINITY, INFINITY },
                                      { 100, 450, 100, 100 },
                                      .for_color = 0.022f };
  InkJob *job = run->job;
  Judge self = { run, cues, figure, heads };
  g_autofree guint8 *ends = mark_ends_of_heads (&self);
  InkRegions regions = ink_regions_find (
      job, (InkTerrain){ &figure->edges, figure->colors, figure->zones, ends }, &merging);
  g_auto (InkGrid) hair = ink_grid_like (job, &figure->edges), skin = ink_grid_like (job, &hair),
                   tone = ink_grid_like (job, &hair);

  figure->is_toy = is_toy (&self);
  INK_EACH_CELL (i, job, &skin)
    skin.at[i] = -(float)ink_zone_is_skin (figure->zones[i]);
  judge_alone (&self, across, regions);
  judge_together (&self, across, regions, &tone);
  g_free (regions.of_cell);
  INK_EACH_CELL (i, job, &hair)
    {
      hair.at[i] = figure->zones[i] == INK_ZONE_HAIR;
      skin.at[i] += (float)ink_zone_is_skin (figure->zones[i]);
    }

  g_auto (InkGrid) soft = ink_grid_blur (job, &hair, 1),
                   changes = ink_grid_enlarge (job, &skin, &figure->tone);
  figure->hair = ink_grid_enlarge (job, &soft, &figure->tone);
  figure->garment_tone = ink_grid_like (job, &figure->tone);
  INK_EACH_CELL (i, job, &figure->hair)
    {
      InkVec at = ink_times (ink_grid_middle (&figure->hair, i), 0.5f);

      figure->skin.at[i] = CLAMP (figure->skin.at[i] + changes.at[i], 0.0f, 1.0f);
      figure->garment_tone.at[i] = tone.at[ink_grid_index (&tone, at)];
    }
}
