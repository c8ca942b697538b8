/* A garment or an area of a scene is hatched as a whole if its tone is middling. Skin is clean, but
 * for a light hatching where it is dark, and in the shadow of a chin. */
#include "artist.h"

#include "grid-specks.h"

#define HATCH_SPACING 6.0f
#define CLOSEST_SKIN_SPACING 4.6f
#define WIDEST_SKIN_SPACING 8.0f
/* In cells. Finer lines would crumble where they are printed in black and white. */
#define SKIN_LINE 1.15f
#define CLOSE_SKIN_LINE 0.92f
/* How much wider they are in a shadow. */
#define FOR_SHADE 0.75f
/* In cells. Where hatching ends, a line that is narrower tapers off. */
#define FADE 0.84f
/* Of the square of a face's size. Up to this, it leaves no hole in that hatching. */
#define LARGEST_SHINE 0.08f
/* In cells: how far the lines bend over a body, and from black to white over its folds. */
#define BULGE 26
#define RELIEF 22
/* Against the cheeks' tone, against the face's size, and against the square of that. */
#define NECK_SHADOW 0.68f
#define LONGEST_SHADOW 0.17f
#define SMALLEST_SHADOW 0.02f

/* Across the lines. Those on skin lie the other way, to stand out from the clothes. */
static const InkVec across_cloth = { 0.8f, 0.6f }, across_skin = { -0.6f, 0.8f };

typedef struct
{
  /* For each cell of the canvas: the share of the paper that the lines cover, and how far they are
   * moved. The second has no cells if they are straight. */
  const InkGrid *cover, *bend;
  InkVec across;
  float spacing;
  const InkGrid *depths;
} Layer;

static float
offset_at (const Layer *self, InkVec at)
{
  return ink_dot (at, self->across)
         + (self->bend->at ? INK_CANVAS_FINENESS * self->bend->at[ink_grid_index (self->bend, at)]
                           : 0);
}

static void
hatch_row (int y, InkScratch *scratch, gpointer data)
{
  const Layer *self = data;
  float spacing = self->spacing * INK_CANVAS_FINENESS;

  INK_EACH_CELL_OF_ROW (i, self->depths, y)
    if (self->cover->at[i] > 0.02f)
      {
        InkVec at = ink_grid_middle (self->depths, i);
        float cover = self->cover->at[i], offset = offset_at (self, at), place = offset / spacing;
        /* Where a bend crowds the lines, they keep their width. */
        float crowding =
                  ink_length ((InkVec){ offset_at (self, (InkVec){ at.x + 1, at.y }) - offset,
                                        offset_at (self, (InkVec){ at.x, at.y + 1 }) - offset }),
              depth = spacing
                      * (MIN (cover, 2 * cover - FADE / self->spacing) / 2
                         - fabsf (place - floorf (place) - 0.5f) / MAX (crowding, 0.5f));

        self->depths->at[i] = MAX (self->depths->at[i], depth);
      }
}

static void
hatch (InkJob *job, Layer layer)
{
  g_auto (InkGrid) soft = ink_grid_blur (job, layer.cover, 1.35f),
                   fine = ink_grid_double (job, &soft);

  layer.cover = &fine;
  ink_job_for_each (job, layer.depths->height, hatch_row, &layer);
}

/* Lines that bend over a form show it, as in an engraving. The result is as large as the canvas. */
static InkGrid
find_bend (const InkArtist *self)
{
  g_auto (InkGrid) bulge = ink_grid_blur (self->job, &self->figure->body, 22),
                   relief = ink_grid_blur (self->job, &self->figure->tone, 7);

  INK_EACH_CELL (i, self->job, &bulge)
    bulge.at[i] = BULGE * bulge.at[i] + RELIEF * relief.at[i];
  return ink_grid_double (self->job, &bulge);
}

/* A small face needs close lines to have a tone at all. */
static float
skin_spacing (const InkArtist *self)
{
  return CLAMP (ink_artist_face_size (self) / 34, CLOSEST_SKIN_SPACING, WIDEST_SKIN_SPACING);
}

/* Lips and lids have the skin's tone, whatever their colour. Only eyes and teeth are paper. */
static void
tone_features (const InkArtist *self, const InkFace *face, const InkGrid *is_toned)
{
  static const InkFacePart parts[] = { INK_FACE_OVAL, INK_FACE_EYE, INK_FACE_EYE + 1,
                                       INK_FACE_MOUTH };
  const InkFaces *faces = self->sight.faces;

  for (gsize k = 0; k < G_N_ELEMENTS (parts); k++)
    {
      InkFaceOutline outline = ink_face_outline (face, parts[k], 1 / self->cues->scale);

      INK_EACH_CELL_NEAR (i, at, &outline, 1, is_toned)
        if ((parts[k] != INK_FACE_OVAL
             || ink_faces_at (faces, &faces->features, ink_times (at, self->cues->scale)) > 0.05f)
            && ink_outline_depth (&outline, at) > -1)
          is_toned->at[i] = parts[k] == INK_FACE_OVAL;
    }
}

/* Above 0 in the shadow that a chin casts. */
static InkGrid
find_neck_shadows (const InkArtist *self, const InkGrid *shades)
{
  const InkFigure *figure = self->figure;
  const InkFaces *faces = self->sight.faces;
  float size = ink_artist_face_size (self);
  g_auto (InkGrid) shadows = ink_grid_like (self->job, &figure->tone);

  INK_EACH_CELL (i, self->job, &shadows)
    if (figure->skin.at[i] > 0.5f)
      {
        InkVec at = ink_times (ink_grid_middle (&shadows, i), self->cues->scale);
        const InkFace *face = ink_nearest_face (faces, at);
        InkVec above = ink_minus (at, ink_times (face->down, LONGEST_SHADOW * face->size));

        shadows.at[i] = face->size > INK_DETAILED_FACE * self->cues->scale
                        && shades->at[i] < NECK_SHADOW
                        && ink_faces_at (faces, &faces->ovals, at) < 0.5f
                        && ink_faces_at (faces, &faces->ovals, above) > 0.5f;
      }

  InkGrid smooth = ink_grid_blur (self->job, &shadows, 0.018f * size + 1);
  INK_EACH_CELL (i, self->job, &smooth)
    smooth.at[i] -= 0.5f;
  ink_grid_drop_specks (self->job, &smooth, SMALLEST_SHADOW * size * size,
                        LARGEST_SHINE * size * size, NULL);
  return smooth;
}

/* 1 where skin is hatched. Takes the skin out of the cover of the `cloth`. */
static InkGrid
find_toned_skin (const InkArtist *self, const InkGrid *shades, const InkGrid *cloth)
{
  const InkFaces *faces = self->sight.faces;
  float size = ink_artist_face_size (self);
  g_auto (InkGrid) skin = ink_grid_like (self->job, cloth),
                   shadows = find_neck_shadows (self, shades);
  InkGrid is_toned = ink_grid_like (self->job, cloth);
  const gboolean *is_dark = self->figure->has_dark_skin;
  gboolean is_any_dark = FALSE;

  for (gsize k = 0; k < faces->list.count && !ink_job_stopped (self->job); k++)
    is_any_dark |= is_dark[k];
  INK_EACH_CELL (i, self->job, &skin)
    skin.at[i] = self->figure->skin.at[i] - 0.5f;
  if (is_any_dark)
    ink_grid_drop_specks (self->job, &skin, 0, LARGEST_SHINE * size * size, NULL);
  INK_EACH_CELL (i, self->job, &skin)
    if (skin.at[i] > 0)
      {
        const InkFace *face =
            ink_nearest_face (faces, ink_times (ink_grid_middle (&skin, i), self->cues->scale));

        is_toned.at[i] = is_dark[face - faces->list.at] || shadows.at[i] > 0;
        cloth->at[i] = 0;
      }
  for (gsize k = 0; k < faces->list.count && !ink_job_stopped (self->job); k++)
    if (is_dark[k])
      tone_features (self, &faces->list.at[k], &is_toned);
  return is_toned;
}

/* 1 where it is as light as the nearest cheeks. */
static InkGrid
find_shades (const InkArtist *self)
{
  const InkFaces *faces = self->sight.faces;
  InkGrid shades =
      ink_grid_blur (self->job, &self->figure->tone, 1 + 0.012f * ink_artist_face_size (self));
  float cheeks[INK_MAX_FACES] = { 0 };

  for (gsize k = 0; k < faces->list.count && !ink_job_stopped (self->job); k++)
    cheeks[k] = ink_figure_cheek_tone (self->figure, &faces->list.at[k], self->cues->scale);
  INK_EACH_CELL (i, self->job, &shades)
    {
      InkVec at = ink_times (ink_grid_middle (&shades, i), self->cues->scale);

      shades.at[i] /= cheeks[ink_nearest_face (faces, at) - faces->list.at] + 0.01f;
    }
  return shades;
}

static InkGrid
cover_skin (const InkArtist *self, const InkGrid *cloth)
{
  g_auto (InkGrid) shades = find_shades (self);
  InkGrid cover = find_toned_skin (self, &shades, cloth);
  float spacing = skin_spacing (self), openness = ink_ramp (spacing, CLOSEST_SKIN_SPACING, 7),
        lightest = (CLOSE_SKIN_LINE + (SKIN_LINE - CLOSE_SKIN_LINE) * openness) / spacing;

  INK_EACH_CELL (i, self->job, &cover)
    cover.at[i] *=
        lightest
        * (1 + FOR_SHADE * (0.4f + 0.6f * openness) * ink_ramp (shades.at[i], 0.85f, 0.35f));
  return cover;
}

static void
cover_cloth (const InkArtist *self, const InkGrid *cover)
{
  const InkFigure *figure = self->figure;
  g_auto (InkGrid) calm = ink_grid_blur (self->job, &figure->tone, 4);

  INK_EACH_CELL (i, self->job, cover)
    if (ink_artist_is_hatched_cloth (self, i))
      cover->at[i] =
          INK_LIGHTEST_HATCH
          + 0.4f * ink_ramp ((figure->garment_tone.at[i] + calm.at[i]) / 2, INK_HATCHED_TONE, 0.1f)
          + 0.22f * ink_ramp (calm.at[i], 0.22f, 0.08f);
}

InkGrid
ink_artist_hatch (const InkArtist *self)
{
  InkJob *job = self->job;

  if (!self->settings->hatches || !(self->scenery || ink_artist_knows_figure (self)))
    return (InkGrid){ 0 };

  const InkGrid *like = &self->cues->light;
  InkGrid depths =
      ink_grid_to_fill (job, INK_CANVAS_FINENESS * like->width, INK_CANVAS_FINENESS * like->height);
  g_auto (InkGrid) cover = self->scenery ? ink_grid_copy (job, &self->scenery->hatching)
                                         : ink_grid_like (job, like),
                   bend = self->scenery ? (InkGrid){ 0 } : find_bend (self);
  INK_EACH_CELL (i, job, &depths)
    depths.at[i] = -G_MAXFLOAT;
  if (ink_artist_knows_figure (self))
    cover_cloth (self, &cover);
  if (ink_artist_knows_person (self))
    {
      g_auto (InkGrid) skin = cover_skin (self, &cover);

      /* On a small face, lines that bend would be taken for its features. */
      hatch (job,
             (Layer){ &skin,
                      ink_artist_face_size (self) > 3 * INK_DETAILED_FACE ? &bend : &(InkGrid){ 0 },
                      across_skin, skin_spacing (self), &depths });
    }
  hatch (job, (Layer){ &cover, &bend, across_cloth, HATCH_SPACING, &depths });
  return depths;
}
