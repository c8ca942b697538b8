/* Lips, and what shows between them. Lengths are the face's 400ths. */
#include "face-pen.h"

#include "lab.h"

/* Against the cheeks' tone: how dark an open mouth has to be inside, and how much less if it is
 * red. */
#define DARK_MOUTH 0.33f
#define FOR_RED_MOUTH 0.3f
/* Against its width. Even on a colouring page, such a mouth is dark inside. */
#define WIDE_OPEN 0.26f
/* How far beyond its landmark a corner is sought. */
#define CORNER_REACH 16
/* In cells, between the strokes along a lip. */
#define LIP_SPACING 3.6f
/* Against the cheeks' tone: lips get strokes from the first, and are solid from the second. */
#define PALE_LIPS 0.64f
#define DARK_LIPS 0.36f
#define FOR_RED_LIPS 0.2f
/* How much lighter the fullest of the lower lip is taken to be. A wider shine would be
 * taken for teeth. */
#define SHINE 0.3f

/* Inks a cell as far as it lies inside the outline. That is slow to ask, and most cells stay paper
 * anyway. */
static void
fill_within (const InkGrid *canvas, gsize cell, float depth, const InkFaceOutline *outline)
{
  if (depth > canvas->at[cell])
    depth = fminf (depth, ink_outline_depth (outline, ink_grid_middle (canvas, cell)));
  canvas->at[cell] = MAX (canvas->at[cell], depth);
}

/* How much redder it is than that tint of the cheeks, however well it is lit. */
static float
redness_at (const InkFacePen *self, InkVec at, float cheeks)
{
  const InkFigure *figure = self->artist->figure;
  float sum = 0;

  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      {
        InkVec beside = { at.x / 2 + (float)x, at.y / 2 + (float)y };

        sum += ink_lab_tint (figure->colors[ink_grid_index (&figure->edges, beside)]).x / 9;
      }
  return sum - cheeks;
}

/* The teeth are one clean shape: only what is really dark beside them is filled. */
static void
fill_mouth (const InkFacePen *self, const InkFaceOutline *mouth, float wideness)
{
  const InkGrid *canvas = &self->artist->canvas;
  InkFaceOutline opening = ink_outline_on_canvas (*mouth);
  float cheeks = ink_lab_tint (ink_lab_from_rgb (self->face->skin)).x;

  INK_EACH_CELL_NEAR (i, at, &opening, 1, canvas)
    {
      float shade = 0;

      for (int k = -2; k <= 2; k++)
        shade += ink_face_pen_shade_at (
                     self, ink_plus (ink_times (at, 1.0f / INK_CANVAS_FINENESS),
                                     ink_times (self->right, 5 * self->unit * (float)k)))
                 / 5;
      /* The upper lip casts a shadow on the teeth. */
      shade = fmaxf (
          shade,
          0.7f
              * ink_face_pen_shade_at (
                  self, ink_face_pen_lower (self, ink_times (at, 1.0f / INK_CANVAS_FINENESS), 6)));
      fill_within (
          canvas, i,
          12
              * (DARK_MOUTH
                 + FOR_RED_MOUTH * wideness
                       * ink_ramp (
                           redness_at (self, ink_times (at, 1.0f / INK_CANVAS_FINENESS), cheeks),
                           0.04f, 0.2f)
                 - shade),
          &opening);
    }
}

/* The landmarks make every mouth a little alike. Its corners, which carry the expression, lie where
 * the dark line between the lips ends. */
static InkVec
find_corner (const InkFacePen *self, InkVec usual, InkVec outwards)
{
  InkVec best = usual;
  float most = 0;

  for (int slant = -4; slant <= 3; slant++)
    {
      InkVec way = ink_unit (ink_plus (outwards, ink_times (self->down, 0.2f * (float)slant))),
             aside = ink_times ((InkVec){ -way.y, way.x }, MAX (6 * self->unit, 2.0f));
      float merit = 0;

      for (int step = -4; step <= CORNER_REACH; step += 2)
        {
          InkVec at = ink_plus (usual, ink_times (way, (float)step * self->unit));
          float beside = fminf (ink_face_pen_shade_at (self, ink_plus (at, aside)),
                                ink_face_pen_shade_at (self, ink_minus (at, aside)));

          merit += 1 - ink_face_pen_shade_at (self, at) / (beside + 0.01f) - 0.1f;
          if (step >= 0 && merit > most)
            {
              best = at;
              most = merit;
            }
        }
    }
  return best;
}

/* With its ends drawn out to the corners. */
static InkFaceOutline
lip_line (const InkFacePen *self, InkFacePart part, const InkVec corners[2])
{
  InkFaceOutline line = ink_face_pen_outline (self, part);

  for (int side = 0; side < 2; side++)
    {
      int end = side ? line.count - 1 : 0, inwards = side ? -1 : 1;
      InkVec shift = ink_minus (corners[side], line.at[end]);

      for (int k = 0; k < 3; k++)
        line.at[end + k * inwards] =
            ink_plus (line.at[end + k * inwards], ink_times (shift, 1.0f / (float)(1 + 2 * k * k)));
    }
  return line;
}

/* Strokes run along a lip that is darker than the skin. Lipstick is solid but for its shine. */
static void
shade_lip (const InkFacePen *self, const InkFaceCurve *inner, const InkFaceCurve *outer,
           float usual, float shine)
{
  int middle = inner->count / 2,
      count = MAX ((int)(ink_distance (inner->at[middle], outer->at[middle]) / LIP_SPACING), 1);

  for (int k = 0; k < count; k++)
    {
      float share = ((float)k + 0.5f) / (float)count;

      for (int i = 1; i + 1 < inner->count; i++)
        {
          float shade = 0,
                fullness = ink_ramp (fabsf ((float)(i - middle)) / (float)middle, 0.42f, 0.1f)
                           * ink_ramp (fabsf (share - 0.45f), 0.3f, 0.08f);

          for (int j = -4; j <= 4; j++)
            {
              int near = CLAMP (i + j, 2, inner->count - 3);

              shade +=
                  ink_face_pen_shade_at (self, ink_lerp (inner->at[near], outer->at[near], share))
                  / 9;
            }

          float cover =
                    1.25f
                    * ink_ramp (MAX ((shade + usual) / 2, DARK_LIPS - shine / 3) + shine * fullness,
                                PALE_LIPS, DARK_LIPS),
                radius = cover * ink_distance (inner->at[i], outer->at[i]) / (float)(2 * count);
          if (radius > 0.45f)
            ink_artist_stamp (self->artist, ink_lerp (inner->at[i], outer->at[i], share),
                              ink_lerp (inner->at[i + 1], outer->at[i + 1], share), radius);
        }
    }
}

/* Both are judged together. Red counts as dark, as it does on old film. */
static void
shade_lips (const InkFacePen *self, const InkFaceCurve *const inner[2], const InkFaceCurve outer[2])
{
  float cheeks = ink_lab_tint (ink_lab_from_rgb (self->face->skin)).x, usual = 0, redness = 0;
  int count = outer->count / 2;

  for (int k = 0; k < 2; k++)
    for (int i = count / 2; i < count / 2 + count; i++)
      {
        InkVec at = ink_lerp (inner[k]->at[i], outer[k].at[i], 0.55f);

        usual += ink_face_pen_shade_at (self, at) / (float)(2 * count);
        redness += redness_at (self, at, cheeks) / (float)(2 * count);
      }
  for (int k = 0; k < 2; k++)
    shade_lip (self, inner[k], outer + k,
               usual - 2 * FOR_RED_LIPS * ink_ramp (redness, 0.3f, 0.55f), (float)k * SHINE);
}

/* Teeth curve away into the dark of a smile's corners. */
static void
darken_corners (const InkFacePen *self, const InkFaceOutline *mouth, const InkVec corners[2])
{
  const InkGrid *canvas = &self->artist->canvas;
  InkFaceOutline opening = ink_outline_on_canvas (*mouth);
  InkVec middle = ink_times (ink_lerp (corners[0], corners[1], 0.5f), INK_CANVAS_FINENESS);
  float reach = 0.365f * INK_CANVAS_FINENESS * ink_distance (corners[0], corners[1]);

  INK_EACH_CELL_NEAR (i, at, &opening, 1, canvas)
    fill_within (canvas, i, ink_distance (at, middle) - reach, &opening);
}

/* The line between the lips is heaviest at its ends, and under the bow. */
static void
draw_parting (const InkFacePen *self, const InkFaceCurve *parting)
{
  float widths[INK_MAX_CURVE_POINTS];

  for (int i = 0; i < parting->count; i++)
    {
      float from_middle = fabsf ((float)(2 * i) / (float)(parting->count - 1) - 1);

      widths[i] = 2.8f + 1.2f * ink_ramp (from_middle, 0.4f, 0.1f)
                  + 2 * ink_ramp (fabsf (from_middle - 0.9f), 0.25f, 0);
    }
  ink_face_pen_stroke (self, parting, widths, 3);
}

static InkFaceOutline
loop_of (InkFaceOutline one, InkFaceOutline other)
{
  for (int k = other.count - 2; k > 0; k--)
    one.at[one.count++] = other.at[k];
  return one;
}

void
ink_face_draw_mouth (const InkFacePen *self)
{
  const InkInkingSettings *settings = self->artist->settings;
  InkFaceOutline lips = ink_face_pen_outline (self, INK_FACE_LIPS);
  InkVec corners[] = { find_corner (self, lips.at[0], ink_times (self->right, -1)),
                       find_corner (self, lips.at[10], self->right) };
  InkFaceOutline top = lip_line (self, INK_FACE_UPPER_LIP_TOP, corners),
                 above = lip_line (self, INK_FACE_UPPER_LIP_BOTTOM, corners),
                 below = lip_line (self, INK_FACE_LOWER_LIP_TOP, corners),
                 bottom = lip_line (self, INK_FACE_LOWER_LIP_BOTTOM, corners),
                 mouth = loop_of (below, above);
  InkFaceCurve upper = ink_face_curve_along (above, 0), lower = ink_face_curve_along (below, 0);
  float gape = ink_distance (above.at[above.count / 2], below.at[below.count / 2]),
        wideness = gape / ink_distance (lips.at[0], lips.at[10]);
  gboolean is_page = settings->closed_only, is_open = gape > 7 * self->unit,
           is_detailed = self->size > INK_DETAILED_FACE,
           are_dark = is_detailed && (is_page || ink_face_pen_mean_shade (self, &lips, 0) < 0.8f);

  lips = loop_of (bottom, top);
  ink_face_pen_reserve (self, &lips, 3);
  ink_face_pen_settle (self, &upper, is_open ? 2 : 5, FALSE, NULL);
  draw_parting (self, &upper);
  if (is_open)
    {
      ink_face_pen_draw (self, &lower, 2.2f, 0, 3);
      darken_corners (self, &mouth, corners);
      if (!is_page || wideness > WIDE_OPEN)
        fill_mouth (self, &mouth, ink_ramp (wideness, 0.2f, 0.3f));
    }
  if (is_detailed && !is_page && settings->blacks >= INK_FEW_BLACKS && settings->strands > 0)
    {
      InkFaceCurve rims[] = { ink_face_curve_along (top, 0), ink_face_curve_along (bottom, 0) };

      shade_lips (self, (const InkFaceCurve *[]){ &upper, is_open ? &lower : &upper }, rims);
    }
  if (self->size < INK_DETAILED_FACE / 2.0f)
    return;

  InkFaceCurve rim = ink_face_curve_along (bottom, !are_dark ? 3 : is_page ? 0 : 2);
  ink_face_pen_settle (self, &rim, 4, TRUE, NULL);
  ink_face_pen_draw (self, &rim, 3, 0.7f, 11);
  /* On a small face, four lines would be a grimace. */
  rim = ink_face_curve_along (top, is_page ? 0 : are_dark ? 1 : 3);
  if (self->size > (is_open ? 1.6f : 1) * INK_DETAILED_FACE)
    ink_face_pen_draw (self, &rim, 1.6f, 0.6f, 3);
}
