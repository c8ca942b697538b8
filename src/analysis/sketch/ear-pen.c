/* An ear gets a fold. On a colouring page it replaces the lines under it, and is an area of its
 * own. */
#include "face-pen.h"

/* In cells, of an ear's width. */
#define ROOM_FOR_FOLD 17

static void
draw_rim (const InkFacePen *self, const InkEar *ear)
{
  InkFaceOutline outline = ink_ear_outline (ear, 1);
  InkFaceCurve rim = ink_face_curve_through (outline, 0, outline.count - 1);

  ink_face_pen_erase (self, &outline);
  for (int i = 0; i < rim.count; i++)
    ink_artist_stamp (self->artist, rim.at[i], rim.at[(i + 1) % rim.count],
                      ink_artist_page_radius (self->artist));
  ink_face_pen_reserve (self, &outline, 10);
}

void
ink_face_draw_ear (const InkFacePen *self, const InkEar *ear)
{
  static const InkVec folds[] = {
    { 0.3f, 0.3f }, { 0.5f, 0.2f }, { 0.7f, 0.32f }, { 0.56f, 0.54f }, { 0.34f, 0.7f }
  };
  InkFaceOutline fold = { .count = G_N_ELEMENTS (folds) };

  if (self->artist->settings->closed_only)
    draw_rim (self, ear);
  if (ink_length (ear->out) < ROOM_FOR_FOLD)
    return;
  for (int k = 0; k < fold.count; k++)
    fold.at[k] = ink_ear_point (ear, folds[k]);

  InkFaceCurve curve = ink_face_curve_through (fold, 0, fold.count - 1);
  ink_face_pen_draw (self, &curve, 2.6f, 0.7f, 4);
}
