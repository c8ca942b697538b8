/* A figure falls into patches of like colour. Each is hair or skin, or else cloth of one tone. */
#include "figure.h"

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
/* Chromas. */
#define TINTED_FUR 22
#define GAUDIEST_FUR 68
#define GAUDY_SHARE 0.45f
#define DYED_HAIR_HANGS 0.4f
/* Patches that differ by less, in tone and in hue, are of one garment. */
#define SAME_CLOTH_TONE 0.12f
#define SAME_CLOTH_HUE 7.0f
/* Dyed ones may differ more in tone. These are chromas, a cosine between hues, and a tone. */
#define DYED 14.0f
#define DYED_WARM 42.0f
#define SAME_DYE 0.97f
#define SAME_DYED_TONE 0.22f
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

/* Sums over a region. */
typedef struct
{
  InkColor color;
  float cells, tone, texture, on_head, on_crown, near_head, on_face, on_neck, below_chin;
  /* Of the cosine of twice the angle between the flow and the upright. */
  float hanging;
  gboolean is_body;
  float cloth_tone;
} Patch;

/* No animal is blue, green or scarlet, though black fur takes a little of any light's colour. */
static gboolean
is_too_gaudy (InkColor lab)
{
  float chroma = ink_length ((InkVec){ lab[1], lab[2] });

  return chroma > GAUDIEST_FUR
         || (chroma > TINTED_FUR
             && (lab[1] < -0.3f * lab[2] || lab[2] < 0.75f * lab[1] || lab[2] < 0));
}

/* What has such colours on most of its "head" is a toy, or no creature at all. */
static gboolean
is_toy (const Judge *self)
{
  const InkFigure *figure = self->out;
  float balance = 0;

  INK_EACH_CELL (i, self->run->job, &figure->edges)
    if (figure->zones[i] != INK_ZONE_GROUND
        && ink_figure_on_head (figure, ink_figure_place (figure, i)) > 0.5f)
      balance += (float)is_too_gaudy (figure->colors[i]) - GAUDY_SHARE;
  return balance > 0;
}

static gboolean
is_too_red (InkColor lab)
{
  return lab[1] > MAX (22.0f, 1.15f * lab[2]);
}

/* `cell` is one of the patch's. */
static gboolean
is_hair (const Judge *self, const Patch *patch, InkColor hair_color, gsize cell)
{
  InkColor lab = patch->color / patch->cells,
           apart = (lab - hair_color) * (InkColor){ 0.4f, 1, 1, 0 };
  float texture = patch->texture / patch->cells;

  /* What the network finds without a face is an animal. The user's subject may be a car. */
  if (!self->run->sight.faces)
    return !self->out->is_toy && !is_too_gaudy (lab)
           && (self->run->sight.subject->sureness <= INK_SUBJECT_SURE || texture > SLEEK_FUR);
  /* A hat may be blue, green or scarlet. Red hair is nearer to orange, and black hair takes a
   * little of any light's colour. Dyed hair differs from a hat by its strands, which hang. */
  if ((MIN (lab[1], lab[2]) < (lab[0] < 30 ? -15.0f : -7.0f) || is_too_red (lab))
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
  float chroma = ink_length (hue) / (ink_length (own_hue) + 0.01f),
        agreement = ink_dot (ink_unit (hue), ink_unit (own_hue)),
        texture = patch->texture / patch->cells;

  /* So is a rosy cheek or ear, which is too red for hair. */
  if (patch->on_head + patch->on_face > 0.6f * patch->cells && lab[0] > 0.45f * own[0]
      && is_too_red (lab) && lab[1] < own[1] + 18 && agreement > 0.93f)
    return TRUE;
  /* And a bald head. Fair hair, and white hair in warm light, are yellower. */
  if (patch->on_head + patch->on_neck > 0.6f * patch->cells && texture < SCALP
      && lab[0] > 0.8f * own[0] && chroma > 0.45f && agreement > 0.98f
      && lab[2] * own[1] < lab[1] * MAX (1.5f * own[1], 1.15f * own[2]))
    return TRUE;
  /* Where dark skin is lit only by the sky or a shirt, it is greyer, but hardly darker. */
  return patch->on_face + patch->on_neck > 0.55f * patch->cells && texture < SHADED_SKIN
         && ((lab[0] > 0.14f * own[0] && chroma > 0.45f && agreement > 0.9f)
             || (lab[0] > 0.5f * own[0] && own[0] < DARK_SKIN && chroma > 0.25f
                 && agreement > 0.85f));
}

static void
add_to_patch (const Judge *self, gsize i, const InkVec *across, Patch *patch)
{
  const InkFigure *figure = self->out;
  const InkFaces *faces = self->run->sight.faces;
  InkVec at = ink_times (ink_figure_place (figure, i), self->cues->scale);
  gsize cell = ink_grid_index (&figure->tone, ink_figure_place (figure, i));

  patch->color += figure->colors[i];
  patch->cells++;
  patch->tone += figure->tone.at[cell];
  patch->texture += self->cues->texture.at[cell];
  patch->on_head += (float)(self->heads->at[i] == 1);
  patch->near_head += self->heads->at[i];
  patch->hanging += across[cell].x * across[cell].x - across[cell].y * across[cell].y;
  patch->is_body |= figure->zones[i] == INK_ZONE_BODY;
  if (!faces || figure->zones[i] != INK_ZONE_BODY)
    return;

  InkVec place = ink_face_place (ink_nearest_face (faces, at), at);
  gboolean is_on_face = ink_faces_at (faces, &faces->ovals, at) > 0.5f;
  patch->on_face += (float)(is_on_face && place.y > -0.2f);
  patch->on_neck +=
      (float)(!is_on_face && fabsf (place.x) < 0.4f && fabsf (place.y - 0.6f) < 0.35f);
  patch->on_crown += (float)(self->heads->at[i] == 1 && place.y < -0.5f);
  patch->below_chin += (float)(place.y > 0.55f);
}

/* A hand that was not found as skin must not go with a brown tie. */
static gboolean
is_dyed (InkColor lab)
{
  return ink_length ((InkVec){ lab[1], lab[2] }) > (MIN (lab[1], lab[2]) < -5 ? DYED : DYED_WARM);
}

static gboolean
is_same_cloth (const Patch *own, const Patch *other)
{
  InkColor one = own->color / own->cells, two = other->color / other->cells;
  InkVec hues[] = { { one[1], one[2] }, { two[1], two[2] } };
  float apart = fabsf (own->tone / own->cells - other->tone / other->cells);
  gboolean is_on_head = other->on_head >= 0.3f * other->cells;

  if (is_dyed (one) && is_dyed (two) && ink_dot (ink_unit (hues[0]), ink_unit (hues[1])) > SAME_DYE
      && apart < SAME_DYED_TONE)
    return is_on_head == (own->on_head >= 0.3f * own->cells);
  return !is_on_head && apart < SAME_CLOTH_TONE && ink_distance (hues[0], hues[1]) < SAME_CLOTH_HUE;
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

          if (n == k || is_same_cloth (own, other))
            {
              sum += other->tone;
              cells += other->cells;
            }
        }
      own->cloth_tone = sum / cells;
    }
  g_free (cloths.at);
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

static void
judge_regions (const Judge *self, const InkVec *across)
{
  static const InkMerging garments = { { INFINITY, 1.25f, INFINITY, INFINITY },
                                       { 100, 450, 100, 100 },
                                       .for_color = 0.022f };
  InkJob *job = self->run->job;
  InkFigure *figure = self->out;
  g_autofree guint8 *ends = mark_ends_of_heads (self);
  InkRegions regions = ink_regions_find (
      job, (InkTerrain){ &figure->edges, figure->colors, figure->zones, ends }, &garments);
  g_autofree Patch *patches = ink_job_new (job, Patch, regions.count);
  g_auto (InkGrid) hair = ink_grid_like (job, &figure->edges),
                   tone = ink_grid_like (job, &figure->edges),
                   shaded = ink_grid_like (job, &figure->edges);
  const InkFaces *faces = self->run->sight.faces;
  InkColor hair_color = { 0 };

  INK_EACH_CELL (i, job, &hair)
    {
      add_to_patch (self, i, across, &patches[regions.of_cell[i]]);
      if (self->heads->at[i] == 1 && figure->zones[i] == INK_ZONE_BODY)
        hair_color += figure->colors[i] + (InkColor){ 0, 0, 0, 1 };
    }
  hair_color /= hair_color[3] + 1;
  match_cloth (job, patches, regions.count);
  INK_EACH_CELL (i, job, &hair)
    {
      const Patch *patch = &patches[regions.of_cell[i]];
      InkVec at = ink_times (ink_figure_place (figure, i), self->cues->scale);

      if (faces && figure->zones[i] == INK_ZONE_BODY
          && is_shaded_skin (patch, ink_nearest_face (faces, at)->skin))
        {
          figure->zones[i] =
              patch->on_face > patch->on_neck
                      || ink_is_above_brows (ink_face_place (ink_nearest_face (faces, at), at))
                  ? INK_ZONE_FACE
                  : INK_ZONE_SKIN;
          shaded.at[i] = 1;
        }
      tone.at[i] = figure->zones[i] == INK_ZONE_BODY ? patch->cloth_tone : 1;
      hair.at[i] = figure->zones[i] == INK_ZONE_BODY && is_hair (self, patch, hair_color, i);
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

void
ink_figure_judge_patches (const InkRun *run, InkFigure *figure, const InkPhotoCues *cues,
                          const InkGrid *heads, const InkVec *across)
{
  Judge self = { run, cues, figure, heads };

  figure->is_toy = is_toy (&self);
  judge_regions (&self, across);
}
