/* A brow is one tapered stroke, as heavy as it is wide and dark. Lengths are the face's 400ths. */
#include "face-pen.h"

/* How far above and below its landmarks a brow is sought, and how far it keeps from the lid. */
#define REACH 26
#define ABOVE_LID 9
/* Against the forehead. */
#define CLEAR_BROW 0.62f
/* Light from the side makes two like brows look unlike. */
#define FOR_FELLOW 0.4f

typedef struct
{
  InkFaceCurve curve;
  /* From where the landmarks have it. */
  float drop;
  float width;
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
  ink_face_pen_settle (self, &brow.curve, brow.drop != 0 ? 3 : 6, FALSE, NULL);

  /* Under a fringe, the darkness is not the brow's. */
  float shade = MAX (shade_along (self, &brow.curve, 0, 0),
                     0.7f * ink_ramp (shade_along (self, &brow.curve, 0, -REACH), 0.5f, 0.3f));
  brow.width *=
      (0.27f + 0.48f * ink_ramp (shade, 0.92f, 0.45f) + 0.45f * ink_ramp (shade, 0.45f, 0.2f))
      * (self->artist->settings->closed_only ? 0.8f : 1);
  return brow;
}

static void
draw_brow (const InkFacePen *self, int side, const Brow *brow, float width)
{
  const InkFaceCurve *curve = &brow->curve;
  InkFaceOutline outline = ink_face_pen_outline (self, INK_FACE_BROW + side);

  for (int i = 0; i + 1 < curve->count; i++)
    {
      float along = ((float)i + 0.5f) / (float)(curve->count - 1);

      ink_artist_stamp (
          self->artist, curve->at[i], curve->at[i + 1],
          ink_face_pen_radius (self, width * (0.12f + 0.88f * MIN (sqrtf (along / 0.7f), 1.0f))
                                         * (1 - 0.45f * ink_ramp (along, 0.8f, 1))));
    }
  for (int k = 0; k < outline.count; k++)
    outline.at[k] = ink_face_pen_lower (self, outline.at[k], brow->drop / 2);
  ink_face_pen_reserve (self, &outline, 3 + fabsf (brow->drop) / 2);
}

void
ink_face_draw_brows (const InkFacePen *self, const gboolean shows[2])
{
  Brow brows[] = { find_brow (self, 0), find_brow (self, 1) };

  for (int side = 0; side < 2; side++)
    if (shows[side])
      draw_brow (self, side, brows + side,
                 brows[side].width
                     + (shows[!side] ? FOR_FELLOW : 0) * (brows[!side].width - brows[side].width));
}
