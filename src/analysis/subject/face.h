/* One face: its landmarks, and the parts that they outline. */
#pragma once

#include "polyline.h"

#define INK_FACE_POINTS 478
#define INK_MAX_PART_POINTS 36

/* Of a pair, the first is at the picture's left in an upright face. Lids and lips run from corner
 * to corner, and the jaw from ear to ear. Those and the wings and base of the nose are lines; the
 * others are loops. */
typedef enum
{
  INK_FACE_OVAL,
  INK_FACE_JAW,
  INK_FACE_NOSE,
  INK_FACE_LIPS,
  INK_FACE_MOUTH,
  INK_FACE_UPPER_LIP_TOP,
  INK_FACE_UPPER_LIP_BOTTOM,
  INK_FACE_LOWER_LIP_TOP,
  INK_FACE_LOWER_LIP_BOTTOM,
  INK_FACE_EYE,
  INK_FACE_UPPER_LID = INK_FACE_EYE + 2,
  INK_FACE_LOWER_LID = INK_FACE_UPPER_LID + 2,
  INK_FACE_BROW = INK_FACE_LOWER_LID + 2,
  /* The centre, and four points of the rim. */
  INK_FACE_IRIS = INK_FACE_BROW + 2,
  INK_FACE_NOSE_WING = INK_FACE_IRIS + 2,
  INK_FACE_NOSE_BASE = INK_FACE_NOSE_WING + 2,
  /* Places where there is nearly always bare skin, and three sets where whiskers may grow. They
   * come in pairs. In profile, the one that shows stands for both. */
  INK_FACE_CHEEKS,
  INK_FACE_ABOVE_LIPS,
  INK_FACE_CHIN,
  INK_FACE_JOWLS,
  /* Pairs of lines, from the nose outwards. */
  INK_FACE_SMILE_LINE,
  INK_FACE_FULL_BEARD = INK_FACE_SMILE_LINE + 2,
  INK_FACE_GOATEE = INK_FACE_FULL_BEARD + 2,
  INK_FACE_MOUSTACHE = INK_FACE_GOATEE + 2,
  /* Pairs of lines that run downwards: before the ear, and beside the ridge of the nose. */
  INK_FACE_SIDE = INK_FACE_MOUSTACHE + 2,
  INK_FACE_NOSE_FLANK = INK_FACE_SIDE + 2,
  /* A pair of loops, from brow to chin over the fullest of the cheek. */
  INK_FACE_FRONT = INK_FACE_NOSE_FLANK + 2,
  /* A pair of lines, from the outside inwards. */
  INK_FACE_NOSTRIL = INK_FACE_FRONT + 2,
  /* A line, down towards the lip. */
  INK_FACE_NOSE_TIP = INK_FACE_NOSTRIL + 2,
  /* Places that no glasses cover. */
  INK_FACE_LOWER_CHEEKS,
  INK_FACE_PARTS
} InkFacePart;

typedef struct
{
  InkVec points[INK_FACE_POINTS];
  /* The middle and the longer side of their box. */
  InkVec centre;
  float size;
  /* A unit vector; and the middle of the head, which lies behind that of a face in profile. */
  InkVec down, head;
  /* How far it is turned from the viewer. At -1 the nose reaches its outline at the picture's left,
   * and at 1 that at the right. */
  float turn;
  /* Its own colour, in sRGB. */
  InkColor skin;
  /* That has no hue to tell skin by, as in a black-and-white photo. */
  gboolean is_grey;
  /* The landmarks fit it only roughly, as when it is blurred or half hidden. */
  gboolean is_vague;
} InkFace;

typedef struct
{
  int count;
  InkVec at[INK_MAX_PART_POINTS];
} InkFaceOutline;

/* Writes the landmarks' numbers, and returns how many they are. */
int ink_face_part_numbers (InkFacePart part, const guint16 **numbers);
/* With its places multiplied by `factor`. */
InkFaceOutline ink_face_outline (const InkFace *face, InkFacePart part, float factor);
/* Sets `down`, `head` and `turn`. */
void ink_face_find_pose (InkFace *face);

/* Its `turn` towards that side of the picture, which puts that side of the face farther off. */
static inline float
ink_face_turn_to (const InkFace *face, int side)
{
  return side ? face->turn : -face->turn;
}

/* Whether the eye and the wing of the nose on that side lie behind the nose. */
gboolean ink_face_hides_side (const InkFace *face, int side);

/* Sideways and downwards from the middle of its head, in its own size. */
static inline InkVec
ink_face_place (const InkFace *face, InkVec at)
{
  InkVec away = ink_times (ink_minus (at, face->head), 1 / face->size);

  return (InkVec){ ink_cross (away, face->down), ink_dot (away, face->down) };
}

/* How far a place lies inside the closed outline; below 0 outside. */
float ink_outline_depth (const InkFaceOutline *outline, InkVec at);
/* The same for an iris, which is round. */
static inline float
ink_iris_depth (const InkFaceOutline *iris, InkVec at)
{
  return (ink_distance (iris->at[1], iris->at[3]) + ink_distance (iris->at[2], iris->at[4])) / 4
         - ink_distance (at, iris->at[0]);
}

/* The cells of a grid of that size that lie within `margin` of its box. */
InkRect ink_outline_box (const InkFaceOutline *outline, float margin, int width, int height);

/* Over those cells, with the middle of each. */
#define INK_EACH_CELL_NEAR(i, at, outline, margin, grid)                                           \
  for (InkRect i##_box = ink_outline_box (outline, margin, (grid)->width, (grid)->height);         \
       i##_box.height > 0; i##_box.y++, i##_box.height--)                                          \
    for (gsize i = (gsize)i##_box.y * (grid)->width + i##_box.x, i##_end = i + i##_box.width;      \
         i < i##_end; i++)                                                                         \
      for (InkVec at = ink_grid_middle (grid, i); at.x > 0; at.x = 0)
