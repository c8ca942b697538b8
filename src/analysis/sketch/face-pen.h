/* Drawing on one face. The landmarks say where to look, and the photo where the line is. Widths are
 * 400ths of the face's size. */
#pragma once

#include "artist.h"
#include "subject/faces.h"

#define INK_STEPS_PER_LANDMARK 5
#define INK_MAX_CURVE_POINTS (INK_STEPS_PER_LANDMARK * INK_MAX_PART_POINTS)

typedef struct
{
  InkArtist *artist;
  const InkFace *face;
  /* Of its skin. */
  float tone;
  float size, unit;
  InkVec right, down;
} InkFacePen;

typedef struct
{
  int count;
  InkVec at[INK_MAX_CURVE_POINTS];
} InkFaceCurve;

/* Towards the chin, by a `drop` in 400ths. */
static inline InkVec
ink_face_pen_lower (const InkFacePen *self, InkVec at, float drop)
{
  return ink_plus (at, ink_times (self->down, drop * self->unit));
}

InkFacePen ink_face_pen (InkArtist *artist, const InkFace *face);
InkFaceOutline ink_face_pen_outline (const InkFacePen *self, InkFacePart part);
/* 1 for the face's own skin. */
float ink_face_pen_shade_at (const InkFacePen *self, InkVec at);
/* Catmull and Rom's spline through some of the points. */
InkFaceCurve ink_face_curve_through (InkFaceOutline outline, int first, int last);
/* The same through an outline or a part, without `trim` points at each end. */
InkFaceCurve ink_face_curve_along (InkFaceOutline outline, int trim);
InkFaceCurve ink_face_pen_curve (const InkFacePen *self, InkFacePart part, int trim);
/* Moves a curve onto the darkest line, or the steepest edge, within `reach`. Neighbours decide
 * together. Writes how clear that is at each point, if `clarity` is not NULL. */
void ink_face_pen_settle (const InkFacePen *self, InkFaceCurve *curve, float reach,
                          gboolean on_edge, float *clarity);
float ink_face_pen_radius (const InkFacePen *self, float width);
/* With a width from each point to the next, or a gap for 0. No other line is drawn within `room`.
 */
void ink_face_pen_stroke (const InkFacePen *self, const InkFaceCurve *curve, const float *widths,
                          float room);
/* The same, with ends that are thinner by the share `taper`. */
void ink_face_pen_draw (const InkFacePen *self, const InkFaceCurve *curve, float width, float taper,
                        float room);

/* Nothing else is drawn within `margin` of it, and the smallest mark there counts. */
void ink_face_pen_reserve (const InkFacePen *self, const InkFaceOutline *outline, float margin);
/* No mark near the curve is swept away as a speck. */
void ink_face_pen_spare (const InkFacePen *self, const InkFaceCurve *curve, float margin);
InkFaceOutline ink_outline_on_canvas (InkFaceOutline outline);
/* `margin` is in cells. */
float ink_face_pen_mean_shade (const InkFacePen *self, const InkFaceOutline *outline, float margin);
void ink_face_pen_erase (const InkFacePen *self, const InkFaceOutline *outline);

/* With their brows. */
void ink_face_draw_eyes (const InkFacePen *self);
void ink_face_draw_brows (const InkFacePen *self, const gboolean shows[2]);
void ink_face_draw_nose (const InkFacePen *self, InkBeard beard);
void ink_face_draw_mouth (const InkFacePen *self);
void ink_face_draw_ear (const InkFacePen *self, const InkEar *ear);
/* If there are any. In ink, it only lets a bold frame be drawn from the photo. */
void ink_face_draw_glasses (const InkFacePen *self);
/* Returns whether there are any. */
gboolean ink_face_draw_sunglasses (const InkFacePen *self);

/* For a colouring page, whose areas have been drawn. */
void ink_face_draw_beard (const InkFacePen *self, InkBeard kind);
