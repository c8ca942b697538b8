/* A person's lids, lashes and irises. */
#include "glasses-signs.h"

/* In a small face and in a large one. */
#define SMALL_EYE_SIZE 1.13f
#define EYE_SIZE 1.06f
/* In 400ths of the face's size, from the lashes; and against the cheeks' tone. */
#define LOWEST_CREASE 6
#define HIGHEST_CREASE 19
#define FAINTEST_CREASE 0.03f
/* A tone. */
#define PALE_IRIS 0.28f
/* Against the skin: the shade of an eye that is covered, and of one whose fellow shows. */
#define COVERED_EYE 0.36f
#define COVERED_ALONE 0.24f
#define LASH_STEPS 4
/* An eye's height against its width: open, squinting, and wide open. */
#define OPEN_EYE 0.13f
#define SQUINT 0.1f
#define WIDE_EYE 0.17f

/* The lightest place near the pupil, if the eye has a light; else above it to the right. */
static InkVec
find_glint (const InkFacePen *self, const InkFaceOutline *eye, InkVec centre, float radius)
{
  InkVec best = ink_minus (ink_times (self->right, 0.33f), ink_times (self->down, 0.2f));
  float most = ink_face_pen_shade_at (self, centre) + 0.25f;

  for (int i = 0; i < 25; i++)
    {
      int column = i % 5 - 2, row = i / 5 - 2;
      InkVec away = ink_times ((InkVec){ (float)column, (float)row }, 0.2f),
             at = ink_plus (centre, ink_times (away, radius));

      if (ink_length (away) < 0.5f && ink_length (away) > 0.25f
          && ink_outline_depth (eye, at) > 0.3f * radius && ink_face_pen_shade_at (self, at) > most)
        {
          most = ink_face_pen_shade_at (self, at);
          best = away;
        }
    }
  return ink_plus (centre, ink_times (best, radius));
}

static float
radius_of (const InkFaceOutline *iris)
{
  float radius = 0;

  for (int k = 1; k < iris->count; k++)
    radius += ink_distance (iris->at[k], iris->at[0]) / 4;
  return radius;
}

/* Both are judged together, or light from the side would give a person two colours. */
static gboolean
has_pale_irises (const InkFacePen *self)
{
  float tone = 0, radius = 0;

  for (int side = 0; side < 2; side++)
    {
      InkFaceOutline iris = ink_face_pen_outline (self, INK_FACE_IRIS + side);
      InkVec low = ink_plus (iris.at[0], ink_times (self->down, 0.3f * radius_of (&iris))),
             aside = ink_times (self->right, 0.6f * radius_of (&iris));

      radius += radius_of (&iris) / 2;
      tone += self->tone / 2
              * fminf (ink_face_pen_shade_at (self, ink_plus (low, aside)),
                       ink_face_pen_shade_at (self, ink_minus (low, aside)));
    }
  return radius > 6 && (self->artist->settings->closed_only || tone > PALE_IRIS);
}

/* A pale iris is a rim and a pupil under the lid's shadow. */
static void
draw_iris (const InkFacePen *self, const InkFaceOutline *eye, InkFaceOutline iris)
{
  const InkGrid *canvas = &self->artist->canvas;
  InkFaceOutline opening = ink_outline_on_canvas (*eye);
  float radius = radius_of (&iris);
  InkVec centre = iris.at[0], glint = find_glint (self, eye, centre, radius);
  gboolean is_pale = has_pale_irises (self);

  INK_EACH_CELL_NEAR (i, at, &opening, 2, canvas)
    {
      InkVec cell = ink_times (at, 1.0f / INK_CANVAS_FINENESS);
      float distance = ink_distance (cell, centre),
            depth = MIN (radius - distance, ink_distance (cell, glint)
                                                - (radius > 1.8f ? MAX (0.2f * radius, 0.7f) : -9));

      if (is_pale)
        depth = MIN (depth, MAX (fabsf (distance - 0.66f * radius) - 0.14f * radius,
                                 -ink_dot (ink_minus (cell, centre), self->down) - 0.05f * radius));
      depth = MIN (INK_CANVAS_FINENESS * depth, ink_outline_depth (&opening, at) + 1);
      canvas->at[i] = MAX (canvas->at[i], depth);
    }
}

/* Of the eye, or of what lies just under it if that is lighter. */
static float
shade_of_eye (const InkFacePen *self, int side)
{
  InkFaceOutline eye = ink_face_pen_outline (self, INK_FACE_EYE + side), below = eye;

  for (int k = 0; k < below.count; k++)
    below.at[k] = ink_face_pen_lower (self, below.at[k], 18);
  return fmaxf (ink_face_pen_mean_shade (self, &eye, 6 * self->unit),
                0.9f * ink_face_pen_mean_shade (self, &below, 0));
}

/* A line drawing's eyes look smaller than the photo's, where lashes and shade surround them. */
static InkFaceOutline
part_of_eye (const InkFacePen *self, InkFacePart part, int side)
{
  InkFaceOutline outline = ink_face_pen_outline (self, part + side),
                 lid = ink_face_pen_outline (self, INK_FACE_UPPER_LID + side);
  InkVec middle = ink_lerp (lid.at[0], lid.at[lid.count - 1], 0.5f);

  for (int k = 0; k < outline.count; k++)
    outline.at[k] =
        ink_lerp (middle, outline.at[k],
                  EYE_SIZE + (SMALL_EYE_SIZE - EYE_SIZE) * ink_ramp (self->size, 350, 150));
  return outline;
}

/* The lashes weigh on the outer half, and run out beyond the corner as far as they are dark. */
static void
draw_upper_lid (const InkFacePen *self, InkFaceCurve lid)
{
  InkVec outwards = ink_unit (ink_minus (lid.at[0], lid.at[lid.count - 1]));
  InkFaceCurve lashes = { .count = 0 };
  int half = lid.count / 2;
  float shade = 0;

  for (int i = 0; i < half; i++)
    shade += ink_face_pen_shade_at (
                 self, ink_face_pen_lower (
                           self, ink_plus (lid.at[i], ink_times (outwards, 2 * self->unit)), -3))
             / (float)half;

  float weight = ink_ramp (shade, 0.6f, 0.25f);
  for (int i = 0; i < lid.count; i++)
    lid.at[i] = ink_face_pen_lower (self, lid.at[i], -2);
  ink_face_pen_draw (self, &lid, 6, 0.65f, 3);
  for (int i = LASH_STEPS; i > 0; i--)
    lashes.at[lashes.count++] = ink_face_pen_lower (
        self, ink_plus (lid.at[0], ink_times (outwards, 2 * weight * self->unit * (float)i)),
        -weight * (2 + 0.5f * (float)i));
  for (int i = 0; i < 2 * lid.count / 3; i++)
    lashes.at[lashes.count++] = ink_face_pen_lower (
        self, lid.at[i], -2 * weight * (1 - 1.2f * (float)i / (float)lid.count));
  ink_face_pen_draw (self, &lashes, 3 + 4 * weight, 0.8f, 2);
  /* The rest of their darkness would be a blot. */
  ink_face_pen_reserve (self,
                        &(InkFaceOutline){ 1, { ink_face_pen_lower (self, lashes.at[0], 3) } }, 8);
}

/* It runs like the lid, at the height where the photo has a dark line. */
static void
draw_crease (const InkFacePen *self, const InkFaceCurve *lid)
{
  InkVec middle = ink_lerp (lid->at[0], lid->at[lid->count - 1], 0.5f);
  InkFaceCurve best = { .count = 0 };
  float most = FAINTEST_CREASE;

  for (int height = LOWEST_CREASE; height <= HIGHEST_CREASE; height++)
    {
      InkFaceCurve crease = { .count = 0 };
      float depth = 0;

      for (int i = 3; i + 3 < lid->count; i++)
        {
          float from_middle = (float)(2 * i) / (float)(lid->count - 1) - 1;
          InkVec at = ink_face_pen_lower (self, ink_lerp (middle, lid->at[i], 1.12f),
                                          -(float)height * (1 - 0.3f * from_middle * from_middle));

          crease.at[crease.count++] = at;
          depth += (ink_face_pen_shade_at (self, ink_face_pen_lower (self, at, -3.5f))
                    + ink_face_pen_shade_at (self, ink_face_pen_lower (self, at, 3.5f)))
                       / 2
                   - ink_face_pen_shade_at (self, at);
        }
      best = depth > most * (float)crease.count ? crease : best;
      most = MAX (most, depth / (float)crease.count);
    }
  ink_face_pen_draw (self, &best, 2, 0.7f, 5);
  ink_face_pen_spare (self, &best, 0);
}

static float
opening_of (const InkFacePen *self, int side)
{
  InkFaceOutline above = ink_face_pen_outline (self, INK_FACE_UPPER_LID + side),
                 below = ink_face_pen_outline (self, INK_FACE_LOWER_LID + side);

  return ink_distance (above.at[above.count / 2], below.at[below.count / 2])
         / (ink_distance (above.at[0], above.at[above.count - 1]) + 1e-3f);
}

static void
draw_eye (const InkFacePen *self, int side)
{
  InkFaceOutline eye = part_of_eye (self, INK_FACE_EYE, side),
                 above = part_of_eye (self, INK_FACE_UPPER_LID, side),
                 below = part_of_eye (self, INK_FACE_LOWER_LID, side);
  gboolean is_page = self->artist->settings->closed_only;

  ink_face_pen_reserve (self, &eye, 3.5f);
  /* A squint is far more common than a wink. */
  if (opening_of (self, side) > (opening_of (self, !side) > WIDE_EYE ? SQUINT : OPEN_EYE))
    {
      InkFaceCurve lower = ink_face_curve_through (below, 0, is_page ? below.count - 1 : 6);

      draw_iris (self, &eye, part_of_eye (self, INK_FACE_IRIS, side));
      for (int i = 0; i < lower.count; i++)
        lower.at[i] = ink_face_pen_lower (self, lower.at[i], 1.6f);
      if (self->size > INK_DETAILED_FACE)
        ink_face_pen_draw (self, &lower, 2, 0.5f, 3);
    }

  InkFaceCurve lid = ink_face_curve_through (above, 0, above.count - 1);
  draw_upper_lid (self, lid);
  if (self->size > (is_page ? 3.5f : 2) * INK_DETAILED_FACE)
    draw_crease (self, &lid);
}

/* Behind dark glasses or hair there are landmarks too, but nothing to draw. */
void
ink_face_draw_eyes (const InkFacePen *self)
{
  float shades[] = { shade_of_eye (self, 0), shade_of_eye (self, 1) };
  gboolean shows[2],
      are_shaded = MAX (shades[0], shades[1]) < COVERED_EYE && !ink_face_may_wear_sunglasses (self);

  for (int side = 0; side < 2; side++)
    {
      shows[side] = self->artist->settings->closed_only || are_shaded
                    || shades[side] >= (shades[!side] < COVERED_EYE ? COVERED_EYE : COVERED_ALONE);
      shows[side] &= !ink_face_hides_side (self->face, side);
      if (shows[side])
        draw_eye (self, side);
      /* The rest of the shadow would be a blot. */
      if (are_shaded)
        {
          InkFaceOutline eye = ink_face_pen_outline (self, INK_FACE_EYE + side);

          ink_face_pen_reserve (self, &eye, 40);
        }
    }
  ink_face_draw_brows (self, shows);
}
