/* A brow is a tapered stroke, or its hairs, as heavy as it is wide and dark. Lengths are the face's
 * 400ths. */
#include "face-pen.h"

#include "hash.h"

/* How far above and below its landmarks a brow is sought, and how far it keeps from the lid. */
#define REACH 26
#define ABOVE_LID 9
/* Against the forehead. */
#define CLEAR_BROW 0.62f
#define ARCH_STEP 2.5f
#define AGAINST_MOVING 0.003f
/* Light from the side makes two like brows look unlike. */
#define FOR_FELLOW 0.4f
/* From this cover, the hairs lie on a stroke. */
#define SOLID_BROW 0.75f
/* In cells: the width from which it shows its hairs, and between their roots. */
#define HAIRY_BROW 6.5f
#define HAIR_SPACING 5.0f

typedef struct
{
  InkFaceCurve curve;
  /* From where the landmarks have it. */
  float drop;
  /* As in the photo, and the share of that which is ink. */
  float width, cover;
} Brow;

/* The mean from that point on. */
static float
shade_along (const InkFacePen *self, const InkFaceCurve *curve, int first, float drop)
{
  float sum = 0;

  for (int i = first; i < curve->count; i++)
    sum += ink_face_pen_shade_at (self, ink_face_pen_lower (self, curve->at[i], drop));
  return sum / (float)(curve->count - first);
}

/* The landmarks give every brow a usual height and width. A clear dark band corrects both. */
static void
fit_band (const InkFacePen *self, int side, Brow *brow)
{
  const InkFaceCurve *curve = &brow->curve;
  InkFaceCurve lid = ink_face_pen_curve (self, INK_FACE_UPPER_LID + side, 0);
  InkVec to_lid = ink_minus (lid.at[lid.count / 2], curve->at[curve->count / 2]);
  float shades[2 * REACH + 1] = { 0 }, room = ink_dot (to_lid, self->down) / self->unit - ABOVE_LID,
                           socket = 0;
  int last = REACH + (int)CLAMP (room, 0.0f, (float)REACH), darkest = REACH;

  for (int k = 0; k <= last; k++)
    shades[k] = shade_along (self, curve, curve->count / 4, (float)(k - REACH));
  for (int k = REACH - 6; k <= MIN (last, REACH + 14); k++)
    darkest = shades[k] < shades[darkest] ? k : darkest;
  for (int k = darkest; k <= last; k++)
    socket = MAX (socket, shades[k]);
  if (shades[darkest] > CLEAR_BROW * shades[0] || socket < 1.2f * shades[darkest])
    return;

  int top = darkest, bottom = darkest;
  while (top > 0 && shades[top - 1] < (shades[darkest] + shades[0]) / 2)
    top--;
  while (bottom < last && shades[bottom + 1] < (shades[darkest] + MIN (socket, shades[0])) / 2)
    bottom++;
  brow->drop = (float)(top + bottom) / 2 - REACH;
  brow->width = CLAMP ((float)(bottom - top + 1), 0.4f * brow->width, 1.6f * brow->width);
}

/* Its slant and its arch carry the expression. The two ends and the middle each move up or down. */
static void
fit_arch (const InkFacePen *self, Brow *brow)
{
  enum
  {
    TRIES = 4,
    SIDE = 2 * TRIES + 1
  };
  InkFaceCurve *curve = &brow->curve;
  float merits[INK_MAX_CURVE_POINTS][SIDE], best[INK_MAX_CURVE_POINTS] = { 0 }, most = -INFINITY,
                                            aside = 0.6f * brow->width + 3;

  for (int i = 0; i < curve->count; i++)
    for (int k = 0; k < SIDE; k++)
      {
        float shades[5];

        for (int j = 0; j < 5; j++)
          shades[j] = ink_face_pen_shade_at (
              self, ink_face_pen_lower (self, curve->at[i],
                                        ARCH_STEP * (float)(k - TRIES)
                                            + aside * (float[]){ -1, -0.3f, 0, 0.3f, 1 }[j]));
        merits[i][k] = 0.6f * shades[0] + 0.4f * shades[4] - (shades[1] + shades[2] + shades[3]) / 3
                       - AGAINST_MOVING * (float)((k - TRIES) * (k - TRIES));
      }
  for (int n = 0; n < SIDE * SIDE * SIDE; n++)
    {
      int outer = n % SIDE, middle = n / SIDE % SIDE, inner = n / SIDE / SIDE;
      float places[INK_MAX_CURVE_POINTS], merit = 0;

      for (int i = 0; i < curve->count; i++)
        {
          float along = (float)i / (float)(curve->count - 1);

          places[i] = (1 - along) * ((1 - along) * (float)outer + 2 * along * (float)middle)
                      + along * along * (float)inner;
          merit += merits[i][(int)(places[i] + 0.5f)];
        }
      for (int i = 0; i < curve->count && merit > most; i++)
        best[i] = ARCH_STEP * (places[i] - TRIES);
      most = MAX (most, merit);
    }
  for (int i = 0; i < curve->count; i++)
    curve->at[i] = ink_face_pen_lower (self, curve->at[i], best[i]);
}

static Brow
find_brow (const InkFacePen *self, int side)
{
  InkFaceOutline outline = ink_face_pen_outline (self, INK_FACE_BROW + side),
                 middle = { .count = 5 };
  Brow brow = { 0 };

  for (int k = 0; k < middle.count; k++)
    {
      InkVec one = outline.at[k], other = outline.at[outline.count - 1 - k];

      middle.at[k] = ink_lerp (one, other, 0.55f);
      brow.width += ink_distance (one, other) / (float)middle.count / self->unit;
    }
  brow.curve = ink_face_curve_through (middle, 0, middle.count - 1);
  fit_band (self, side, &brow);
  for (int i = 0; i < brow.curve.count; i++)
    brow.curve.at[i] = ink_face_pen_lower (self, brow.curve.at[i], brow.drop);
  fit_arch (self, &brow);

  /* Under a fringe, the darkness is not the brow's. */
  float shade = MAX (shade_along (self, &brow.curve, 0, 0),
                     0.7f * ink_ramp (shade_along (self, &brow.curve, 0, -REACH), 0.5f, 0.3f));
  brow.cover =
      0.27f + 0.48f * ink_ramp (shade, 0.92f, 0.45f) + 0.45f * ink_ramp (shade, 0.45f, 0.2f);
  return brow;
}

/* `along` runs from 0 at the temple to 1 at the nose. */
static float
fullness_at (float along)
{
  return 0.12f + 0.88f * MIN (sqrtf (along / 0.7f), 1.0f);
}

static InkVec
point_of (const InkFaceCurve *curve, float along)
{
  float place = CLAMP (along, 0.0f, 0.999f) * (float)(curve->count - 1);

  return ink_lerp (curve->at[(int)place], curve->at[(int)place + 1], place - floorf (place));
}

/* Hairs rise at the nose, and lie flatter towards the temple. */
static void
draw_hairs (const InkFacePen *self, const Brow *brow)
{
  const InkFaceCurve *curve = &brow->curve;
  float length = ink_distance (curve->at[0], curve->at[curve->count - 1]);
  int count = (int)(length / HAIR_SPACING);

  for (int k = 0; k < count; k++)
    {
      float root = 1 - ((float)k + 0.5f * ink_random (1, k)) / (float)count * 0.85f,
            run = (0.07f + 0.25f * ink_ramp (root, 1, 0.7f)) * (0.8f + 0.4f * ink_random (2, k)),
            low = 0.5f - 0.25f * ink_random (3, k), high = 0.55f - 0.3f * ink_random (4, k);
      InkFaceCurve hair = { .count = 8 };

      for (int i = 0; i < hair.count; i++)
        {
          float share = (float)i / (float)(hair.count - 1), along = MAX (root - run * share, 0.0f);

          hair.at[i] =
              ink_face_pen_lower (self, point_of (curve, along),
                                  brow->width * fullness_at (along)
                                      * (low - (low + high) * share * (1.5f - 0.5f * share)));
        }
      ink_face_pen_draw (self, &hair,
                         2.2f * brow->cover * HAIR_SPACING / self->unit * 0.3f
                             * (1 - 0.35f * ink_ramp (root, 0.8f, 1)),
                         0.7f, 0);
    }
}

static void
draw_brow (const InkFacePen *self, int side, const Brow *brow)
{
  const InkFaceCurve *curve = &brow->curve;
  InkFaceOutline outline = ink_face_pen_outline (self, INK_FACE_BROW + side);
  gboolean is_page = self->artist->settings->closed_only,
           has_hairs = !is_page && self->artist->settings->strands > 0
                       && brow->width * self->unit > HAIRY_BROW;
  float widths[INK_MAX_CURVE_POINTS],
      core = has_hairs ? (float)(brow->cover > SOLID_BROW) * (brow->cover - 0.3f)
                       : brow->cover * (is_page ? 0.8f : 1);

  for (int i = 0; i + 1 < curve->count; i++)
    {
      float along = ((float)i + 0.5f) / (float)(curve->count - 1);

      widths[i] =
          brow->width * core * fullness_at (along)
          * (has_hairs ? ink_ramp (along, 0.95f, 0.7f) : 1 - 0.55f * ink_ramp (along, 0.7f, 1));
    }
  ink_face_pen_stroke (self, curve, widths, 0);
  if (has_hairs)
    draw_hairs (self, brow);
  for (int k = 0; k < outline.count; k++)
    outline.at[k] = ink_face_pen_lower (self, outline.at[k], brow->drop / 2);
  ink_face_pen_reserve (self, &outline, 3 + fabsf (brow->drop) / 2);
}

/* It would cut a hole in the fringe. On a colouring page, a face always has its brows. */
static gboolean
is_under_fringe (const InkFacePen *self, const Brow *brow)
{
  float hair = 0;

  for (int i = 0; i < brow->curve.count; i++)
    for (int way = -1; way <= 0; way++)
      hair += ink_grid_sample (&self->artist->figure->hair,
                               ink_face_pen_lower (self, brow->curve.at[i], (float)way * REACH));
  return !self->artist->settings->closed_only && self->artist->settings->strands > 0
         && hair > 1.6f * (float)brow->curve.count;
}

void
ink_face_draw_brows (const InkFacePen *self, const gboolean shows[2])
{
  Brow brows[] = { find_brow (self, 0), find_brow (self, 1) };

  for (int side = 0; side < 2; side++)
    if (shows[side] && !is_under_fringe (self, brows + side))
      {
        Brow brow = brows[side];
        float share = shows[!side] ? FOR_FELLOW : 0;

        brow.width += share * (brows[!side].width - brow.width);
        brow.cover += share * (brows[!side].cover - brow.cover);
        draw_brow (self, side, &brow);
      }
}
