/* Bare skin that its patches do not show. Ears, the shadow along a jaw, a throat and the shine on a
 * forehead can pass for hair, and would make a hood, a beard or a tuft. Hands can pass for cloth.
 */
#include "figure.h"

#include "lab.h"
#include "quantile.h"

/* Of a face's size. */
#define THINNEST_HAIR 0.055f
#define SHINE 0.05f
#define THROAT_DEPTH 1.2f
#define THROAT_WIDTH 0.26f
#define HAIRLINE 0.66f
/* Against the skin's lightness. */
#define FRINGE 0.62f
#define LIT_CHEEK 0.8f
#define LIT_THROAT 0.68f
/* Hair is dark under this share of the skin's brightness. Skin lies so far on the way from it to
 * the cheeks. */
#define DARK_HAIR 0.5f
#define SHADED 0.25f
/* Against the brightness: how far a cell of skin differs from those around it. */
#define SMOOTH 0.03f
/* Of a face's size. A gleam or a soft hairline is narrower. */
#define NARROWEST_SKIN 0.03f

static void
mark_jaws (InkJob *job, const InkFigure *figure, const InkFaces *faces, float scale,
           const InkGrid *bare)
{
  int radius = 1 + (int)(THINNEST_HAIR * faces->list.at->size / (2 * scale));
  g_auto (InkGrid) hair = ink_grid_like (job, bare);

  INK_EACH_CELL (i, job, &hair)
    hair.at[i] = figure->zones[i] == INK_ZONE_HAIR;

  g_auto (InkGrid) core = ink_grid_erode (job, &hair, radius),
                   thick = ink_grid_dilate (job, &core, 2 * radius);
  INK_EACH_CELL (i, job, &thick)
    if (hair.at[i] > thick.at[i])
      {
        InkVec at = ink_times (ink_grid_middle (bare, i), 2 * scale);
        const InkFace *face = ink_nearest_face (faces, at);
        InkVec place = ink_face_place (face, at);

        bare->at[i] = figure->beards[face - faces->list.at] < INK_BEARD_GOATEE && place.y > 0.04f
                      && fabsf (place.x) < 0.55f && ink_length (place) < 0.7f;
      }
}

/* A shine has lost the skin's colour. A fringe that reaches as far is darker. */
static void
mark_foreheads (InkJob *job, const InkFigure *figure, const InkFaces *faces, float scale,
                const InkGrid *bare)
{
  g_auto (InkGrid) is_face = ink_grid_like (job, bare);

  INK_EACH_CELL (i, job, &is_face)
    is_face.at[i] = figure->zones[i] == INK_ZONE_FACE;

  g_auto (InkGrid) around =
      ink_grid_blur (job, &is_face, 1 + SHINE * faces->list.at->size / (2 * scale));
  INK_EACH_CELL (i, job, &around)
    if (around.at[i] > 0.42f && figure->zones[i] == INK_ZONE_HAIR)
      {
        InkVec at = ink_times (ink_figure_place (figure, i), scale);
        const InkFace *face = ink_nearest_face (faces, at);

        if (ink_is_above_brows (ink_face_place (face, at))
            && figure->colors[i][0] > FRINGE * ink_lab_from_rgb (face->skin)[0])
          {
            figure->zones[i] = INK_ZONE_FACE;
            bare->at[i] = 1;
          }
      }
}

/* Grain or a tinted light can make strands of a cheek or a throat. Hair that does lie there is
 * darker. */
static void
mark_cheeks_and_throats (InkJob *job, const InkFigure *figure, const InkFaces *faces, float scale,
                         const InkGrid *bare)
{
  g_auto (InkGrid) light = ink_grid_like (job, bare);
  const gboolean *is_dark = figure->has_dark_skin;

  INK_EACH_CELL (i, job, &light)
    light.at[i] = ink_lab_brightness (figure->colors[i]);

  g_auto (InkGrid) calm = ink_grid_blur (job, &light, 1 + 0.01f * faces->list.at->size / scale);
  INK_EACH_CELL (i, job, &calm)
    if (figure->zones[i] == INK_ZONE_HAIR)
      {
        InkVec at = ink_times (ink_figure_place (figure, i), scale);
        const InkFace *face = ink_nearest_face (faces, at);
        InkVec place = ink_face_place (face, at);
        gboolean is_on_face = ink_faces_at (faces, &faces->ovals, at) > 0.5f,
                 is_bare = is_on_face ? place.y > -0.12f
                                      : place.y > 0.3f && place.y < THROAT_DEPTH
                                            && fabsf (place.x) < THROAT_WIDTH;

        /* Nor is hair on a forehead as light as dark skin. On pale skin it may be. */
        gboolean is_brow = is_dark[face - faces->list.at] && place.y <= -0.12f
                           && ink_length ((InkVec){ 1.3f * place.x, place.y }) < HAIRLINE;

        is_on_face |= is_brow;
        if ((is_brow || (is_bare && !figure->beards[face - faces->list.at]))
            && calm.at[i] > (is_on_face && !is_dark[face - faces->list.at] ? LIT_CHEEK : LIT_THROAT)
                                * ink_lab_brightness (ink_lab_from_rgb (face->skin)))
          {
            figure->zones[i] = is_on_face ? INK_ZONE_FACE : INK_ZONE_SKIN;
            bare->at[i] = 1;
          }
      }
}

/* The median brightness of the hair on the upper half of each head. */
static void
measure_crowns (InkJob *job, const InkFigure *figure, const InkFaces *faces, float scale,
                float crowns[INK_MAX_FACES])
{
  g_autofree double *counts = ink_job_new (job, double, 256 * faces->list.count);

  INK_EACH_CELL (i, job, &figure->edges)
    if (figure->zones[i] == INK_ZONE_HAIR)
      {
        InkVec at = ink_times (ink_figure_place (figure, i), scale);
        const InkFace *face = ink_nearest_face (faces, at);

        if (ink_face_place (face, at).y < 0)
          counts[256 * (face - faces->list.at)
                 + (int)fminf (ink_lab_brightness (figure->colors[i]), 255)]++;
      }
  for (gsize k = 0; k < faces->list.count && !ink_job_stopped (job); k++)
    crowns[k] = (float)ink_histogram_quantile (counts + 256 * k, 0.5);
}

static gboolean
is_lighter_than_hair (InkColor lab, float brightness, float crown, const InkFace *face)
{
  InkColor skin = ink_lab_from_rgb (face->skin);
  InkVec tint = ink_lab_tint (lab), own = ink_lab_tint (skin);

  return !face->is_grey && crown < DARK_HAIR * ink_lab_brightness (skin)
         && brightness > crown + SHADED * (ink_lab_brightness (skin) - crown)
         && ink_dot (ink_unit (tint), ink_unit (own)) > 0.92f
         && ink_length (tint) > 0.6f * ink_length (own);
}

/* A temple or the side of a neck can be of one patch with dark hair, though it is far lighter.
 * Bleached ends are as light, but show their strands. */
static void
mark_beside_dark_hair (InkJob *job, const InkFigure *figure, const InkFaces *faces, float scale,
                       const InkGrid *bare)
{
  float size = faces->list.at->size / (2 * scale), crowns[INK_MAX_FACES] = { 0 };
  int radius = 1 + (int)(NARROWEST_SKIN * size);
  g_auto (InkGrid) light = ink_grid_like (job, bare), marks = ink_grid_like (job, bare);

  measure_crowns (job, figure, faces, scale, crowns);
  INK_EACH_CELL (i, job, &marks)
    light.at[i] = ink_lab_brightness (figure->colors[i]);

  g_auto (InkGrid) calm = ink_grid_blur (job, &light, 1.5f);
  INK_EACH_CELL (i, job, &calm)
    light.at[i] = MIN (fabsf (light.at[i] / calm.at[i] - 1), 2.5f * SMOOTH);

  g_auto (InkGrid) roughness = ink_grid_blur (job, &light, (float)radius);
  INK_EACH_CELL (i, job, &roughness)
    if (figure->zones[i] == INK_ZONE_HAIR && roughness.at[i] < SMOOTH)
      {
        InkVec at = ink_times (ink_figure_place (figure, i), scale);
        const InkFace *face = ink_nearest_face (faces, at);

        marks.at[i] =
            (!figure->beards[face - faces->list.at] || ink_face_place (face, at).y < -0.12f)
            && is_lighter_than_hair (figure->colors[i], calm.at[i], crowns[face - faces->list.at],
                                     face);
      }

  g_auto (InkGrid) core = ink_grid_erode (job, &marks, radius),
                   wide = ink_grid_dilate (job, &core, 3 * radius);
  INK_EACH_CELL (i, job, &wide)
    if (wide.at[i] > 0 && figure->zones[i] == INK_ZONE_HAIR && marks.at[i] > 0)
      {
        InkVec at = ink_times (ink_figure_place (figure, i), scale);

        bare->at[i] = 1;
        if (ink_faces_at (faces, &faces->ovals, at) > 0.5f
            || ink_is_above_brows (ink_face_place (ink_nearest_face (faces, at), at)))
          figure->zones[i] = INK_ZONE_FACE;
      }
}

/* Fingers are too rough to pass for skin, so the colour alone decides. */
void
ink_figure_find_limbs (InkJob *job, InkFigure *figure, const InkFaces *faces, float scale)
{
  g_auto (InkGrid) bare = ink_grid_like (job, &figure->body);

  INK_EACH_CELL (i, job, &bare)
    if (figure->body.at[i] > 0.5f && figure->hair.at[i] < 0.5f)
      {
        InkVec at = ink_times (ink_grid_middle (&bare, i), scale),
               place = ink_face_place (ink_nearest_face (faces, at), at);

        if (ink_length (place) > 0.75f && (fabsf (place.x) > 0.55f || place.y > 1.5f))
          bare.at[i] = ink_faces_at (faces, &faces->skin, at);
      }
  figure->limbs = ink_grid_blur (job, &bare, 5);
  INK_EACH_CELL (i, job, &bare)
    figure->limbs.at[i] = ink_ramp (figure->limbs.at[i], 0.3f, 0.5f);
}

void
ink_figure_bare_skin (InkJob *job, InkFigure *figure, const InkFaces *faces, float scale)
{
  g_auto (InkGrid) bare = ink_grid_like (job, &figure->edges);

  mark_jaws (job, figure, faces, scale, &bare);
  mark_foreheads (job, figure, faces, scale, &bare);
  mark_cheeks_and_throats (job, figure, faces, scale, &bare);
  mark_beside_dark_hair (job, figure, faces, scale, &bare);
  for (gsize k = 0; k < 2 * faces->list.count && !ink_job_stopped (job); k++)
    if (ink_ear_shows (&figure->ears[k / 2][k % 2]))
      {
        InkFaceOutline ear = ink_ear_outline (&figure->ears[k / 2][k % 2], 0.5f);

        INK_EACH_CELL_NEAR (i, at, &ear, 1, &bare)
          if (ink_outline_depth (&ear, at) > -1 && figure->zones[i] != INK_ZONE_GROUND)
            bare.at[i] = 1;
      }
  INK_EACH_CELL (i, job, &bare)
    if (bare.at[i] > 0 && figure->zones[i] != INK_ZONE_FACE)
      figure->zones[i] = INK_ZONE_SKIN;

  g_auto (InkGrid) soft = ink_grid_blur (job, &bare, 1),
                   shares = ink_grid_enlarge (job, &soft, &figure->hair);
  INK_EACH_CELL (i, job, &figure->hair)
    {
      float share = MIN (2 * shares.at[i], 1.0f);

      figure->hair.at[i] *= 1 - share;
      figure->skin.at[i] = MAX (figure->skin.at[i], share * figure->body.at[i]);
      figure->garment_tone.at[i] = share > 0.5f ? 1 : figure->garment_tone.at[i];
    }
}
