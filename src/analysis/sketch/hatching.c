/* A garment or an area of a scene is hatched as a whole if its tone is middling. Skin is clean, but
 * for a light hatching where it is dark. */
#include "artist.h"

#include "grid-specks.h"
#include "quantile.h"

/* Skin is dark if most of the face is under the first, and its cheeks in the photo under the
 * second. */
#define DARK_FACE 0.395f
#define DARK_CHEEKS 0.56f
#define HATCH_SPACING 6.0f
/* The share that it covers. Finer lines would crumble where they are printed in black and white. */
#define SKIN_HATCH 0.175f
/* In cells. Up to this size, it leaves no hole in that hatching. */
#define LARGEST_SHINE 600

typedef struct
{
  const InkArtist *artist;
  /* The share of the paper that the hatching covers, for each cell of the canvas. */
  InkGrid cover;
} Hatching;

static void
hatch_row (int y, InkScratch *scratch, gpointer data)
{
  const Hatching *self = data;
  float spacing = HATCH_SPACING * INK_CANVAS_FINENESS;
  int width = self->cover.width;
  const float *covers = ink_grid_row (&self->cover, y);
  float *restrict canvas = ink_grid_row (&self->artist->canvas, y);
  guint8 *restrict plates = self->artist->plates + (gsize)y * width;

  for (int x = 0; x < width; x++)
    {
      float place = (0.8f * ((float)x + 0.5f) + 0.6f * ((float)y + 0.5f)) / spacing,
            half_width = MIN (covers[x], 2 * covers[x] - 0.14f) / 2,
            depth = covers[x] > 0.02f
                        ? spacing * (half_width - fabsf (place - (float)(int)place - 0.5f))
                        : -INFINITY;

      canvas[x] = MAX (canvas[x], depth);
      plates[x] |= ink_plate_bit (INK_PLATE_HATCHING, depth);
    }
}

/* The cheeks alone would not tell: dark skin shines there, and pale skin is dim in a dim photo. */
static gboolean
has_dark_skin (const InkArtist *self, const InkFace *face)
{
  enum
  {
    REACH = 10,
    SIDE = 2 * REACH + 1
  };
  float tones[SIDE * SIDE];

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      {
        InkVec away = ink_times ((InkVec){ (float)(x - REACH), (float)(y - REACH) },
                                 0.3f * face->size / REACH);

        tones[y * SIDE + x] = ink_grid_sample (
            &self->figure->tone, ink_times (ink_plus (face->centre, away), 1 / self->cues->scale));
      }
  return ink_quantile (tones, G_N_ELEMENTS (tones), 0.5) < DARK_FACE
         && face->skin[0] * ink_luma[0] + face->skin[1] * ink_luma[1] + face->skin[2] * ink_luma[2]
                < DARK_CHEEKS;
}

/* Lips and lids have the skin's tone, whatever their colour. Only eyes and teeth are paper. */
static void
tone_features (const InkArtist *self, const InkFace *face, const InkGrid *cover)
{
  static const InkFacePart parts[] = { INK_FACE_OVAL, INK_FACE_EYE, INK_FACE_EYE + 1,
                                       INK_FACE_MOUTH };

  for (gsize k = 0; k < G_N_ELEMENTS (parts); k++)
    {
      InkFaceOutline outline = ink_face_outline (face, parts[k], 1 / self->cues->scale);

      INK_EACH_CELL_NEAR (i, at, &outline, 1, cover)
        if (self->delicate.at[i] > 0 && ink_outline_depth (&outline, at) > -1)
          cover->at[i] = parts[k] == INK_FACE_OVAL ? SKIN_HATCH : 0;
    }
}

static void
cover_figure (const InkArtist *self, const InkGrid *cover)
{
  const InkFigure *figure = self->figure;
  g_auto (InkGrid) calm = ink_grid_blur (self->job, &figure->tone, 4),
                   skin = ink_grid_like (self->job, cover);
  const InkFaces *faces = self->sight.faces;
  gboolean is_dark[INK_MAX_FACES] = { 0 }, is_any_dark = FALSE;

  for (gsize k = 0; faces && k < faces->list.count && !ink_job_stopped (self->job); k++)
    is_any_dark |= is_dark[k] = has_dark_skin (self, &faces->list.at[k]);
  INK_EACH_CELL (i, self->job, &skin)
    skin.at[i] = figure->skin.at[i] - 0.5f;
  if (is_any_dark)
    ink_grid_drop_specks (self->job, &skin, 0, LARGEST_SHINE, NULL);
  INK_EACH_CELL (i, self->job, cover)
    if (faces && skin.at[i] > 0)
      {
        const InkFace *face =
            ink_nearest_face (faces, ink_times (ink_grid_middle (cover, i), self->cues->scale));

        cover->at[i] = is_dark[face - faces->list.at] ? SKIN_HATCH : 0;
      }
    else if (ink_artist_is_hatched_cloth (self, i))
      cover->at[i] =
          INK_LIGHTEST_HATCH
          + 0.4f * ink_ramp ((figure->garment_tone.at[i] + calm.at[i]) / 2, INK_HATCHED_TONE, 0.1f)
          + 0.22f * ink_ramp (calm.at[i], 0.22f, 0.08f);
  for (gsize k = 0; faces && k < faces->list.count && !ink_job_stopped (self->job); k++)
    if (is_dark[k])
      tone_features (self, &faces->list.at[k], cover);
}

InkGrid
ink_artist_plan_hatching (const InkArtist *self)
{
  if (!self->settings->hatches || !(self->scenery || ink_artist_knows_figure (self)))
    return (InkGrid){ 0 };

  g_auto (InkGrid) cover = ink_grid_like (self->job, &self->threshold);
  if (self->scenery)
    INK_EACH_CELL (i, self->job, &cover)
      cover.at[i] = self->scenery->hatching.at[i];
  if (ink_artist_knows_figure (self))
    cover_figure (self, &cover);
  return ink_grid_blur (self->job, &cover, 1.35f);
}

void
ink_artist_hatch (const InkArtist *self)
{
  if (!self->underdrawing->hatching.at)
    return;

  Hatching hatching = { self, ink_grid_double (self->job, &self->underdrawing->hatching) };
  ink_job_for_each (self->job, self->canvas.height, hatch_row, &hatching);
  ink_grid_clear (&hatching.cover);
}
