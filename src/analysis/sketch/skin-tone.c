/* Whether skin is dark, or only lies in dim light. */
#include "figure.h"

#include "lab.h"
#include "quantile.h"

/* Skin is dark if most of the face is under the first tone, and its cheeks in the photo under the
 * second. */
#define DARK_FACE 0.395f
#define DARK_CHEEKS 0.56f
/* Where a tenth of it is lighter, it is pale and half in shadow. */
#define PALE_IN_LIGHT 0.79f
/* Up to this tone, it is brown if it is evenly lit, and so much darker than the whites. */
#define BROWN_FACE 0.5f
#define EVEN_LIGHT 1.72f
#define BROWN_AGAINST_WHITE 0.615f
/* A rich brown may be so much lighter. */
#define FOR_RICH_BROWN 0.09f
/* A brown that is so red and so yellow is dark however it shines, if the cheeks are so much darker
 * than the whites. */
#define RICH_RED 0.33f
#define RICH_YELLOW 0.42f
#define CHEEKS_AGAINST_WHITE 0.53f
#define DIMMEST_WHITE 0.7f
/* Under a dim lamp nothing is white, and all skin is brown. Dark skin is then under this tone,
 * before any gain. */
#define LAMPLIT_WHITE 0.79f
#define LAMPLIT_TINT 0.4f
#define DARK_BY_LAMP 0.3f

/* Half by the eyes and the teeth, and half by the lightest that the figure has. */
static float
find_white (InkJob *job, const InkFigure *figure, const InkFace *face, float scale)
{
  static const InkFacePart parts[] = { INK_FACE_EYE, INK_FACE_EYE + 1, INK_FACE_MOUTH };
  float white = DIMMEST_WHITE;

  for (gsize k = 0; k < G_N_ELEMENTS (parts); k++)
    {
      InkFaceOutline outline = ink_face_outline (face, parts[k], 1 / scale);

      INK_EACH_CELL_NEAR (i, at, &outline, 0, &figure->tone)
        if (figure->tone.at[i] > white && ink_outline_depth (&outline, at) > 0)
          white = figure->tone.at[i];
    }
  return (white
          + fmaxf (ink_grid_quantile (job, &figure->tone, &figure->body, 0.97f), DIMMEST_WHITE))
         / 2;
}

/* The cheeks alone would not tell: dark skin shines there, and pale skin is dim in a dim photo. */
gboolean
ink_figure_has_dark_skin (InkJob *job, const InkFigure *figure, const InkFace *face, float scale)
{
  enum
  {
    REACH = 10,
    SIDE = 2 * REACH + 1
  };
  float tones[SIDE * SIDE];
  gsize count = 0;

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      {
        InkVec away = ink_times ((InkVec){ (float)(x - REACH), (float)(y - REACH) },
                                 0.3f * face->size / REACH),
               at = ink_times (ink_plus (face->centre, away), 1 / scale);

        /* A beard or a fringe has no say. */
        if (count == 0 || ink_grid_sample (&figure->hair, at) < 0.5f)
          tones[count++] = ink_grid_sample (&figure->tone, at);
      }

  float usual = ink_quantile (tones, count, 0.5), lit = ink_quantile (tones, count, 0.9),
        cheeks = figure->gain
                 * (face->skin[0] * ink_luma[0] + face->skin[1] * ink_luma[1]
                    + face->skin[2] * ink_luma[2]);
  InkVec tint = ink_lab_tint (ink_lab_from_rgb (face->skin));
  float white = find_white (job, figure, face, scale), richness = ink_ramp (tint.y, 0.4f, 0.48f);

  if (white < LAMPLIT_WHITE && tint.y > LAMPLIT_TINT)
    return usual < DARK_BY_LAMP * figure->gain;
  return (usual < DARK_FACE && cheeks < DARK_CHEEKS && lit < PALE_IN_LIGHT)
         || (tint.x > RICH_RED && tint.y > RICH_YELLOW && cheeks < CHEEKS_AGAINST_WHITE * white)
         || (usual < BROWN_FACE + richness * FOR_RICH_BROWN / 2 && lit < EVEN_LIGHT * usual
             && (usual + lit) / 2 < (BROWN_AGAINST_WHITE + richness * FOR_RICH_BROWN) * white);
}
