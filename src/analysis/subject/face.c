#include "face.h"

#include "grid.h"

#define FOREHEAD 10
#define CHIN 152
/* In the face's size. */
#define HEAD_BEHIND_PROFILE 0.3f
/* Turns. */
#define ONE_CHEEK_SHOWS 0.95f
#define FULL_PROFILE 1.5f
/* Against the width of the nearer eye. */
#define NARROWEST_EYE 0.42f

#define PART(...)                                                                                  \
  { (const guint16[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const guint16[]){ __VA_ARGS__ })) }
#define JAW                                                                                        \
  93, 132, 58, 172, 136, 150, 149, 176, 148, 152, 377, 400, 378, 379, 365, 397, 288, 361, 323
#define LOWER_LIP_BOTTOM 61, 146, 91, 181, 84, 17, 314, 405, 321, 375, 291
#define LOWER_LIP_TOP 78, 95, 88, 178, 87, 14, 317, 402, 318, 324, 308
#define FIRST_LOWER_LID 33, 7, 163, 144, 145, 153, 154, 155, 133
#define SECOND_LOWER_LID 263, 249, 390, 373, 374, 380, 381, 382, 362

/* The numbers of MediaPipe's face mesh, in the order of InkFacePart. */
static const struct
{
  const guint16 *numbers;
  int count;
} parts[INK_FACE_PARTS] = {
  PART (JAW, 454, 356, 389, 251, 284, 332, 297, 338, 10, 109, 67, 103, 54, 21, 162, 127, 234),
  PART (JAW),
  PART (64, 98, 97, 2, 326, 327, 294, 278, 4, 48),
  PART (LOWER_LIP_BOTTOM, 409, 270, 269, 267, 0, 37, 39, 40, 185),
  PART (LOWER_LIP_TOP, 415, 310, 311, 312, 13, 82, 81, 80, 191),
  PART (61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291),
  PART (78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308),
  PART (LOWER_LIP_TOP),
  PART (LOWER_LIP_BOTTOM),
  PART (FIRST_LOWER_LID, 173, 157, 158, 159, 160, 161, 246),
  PART (SECOND_LOWER_LID, 398, 384, 385, 386, 387, 388, 466),
  PART (33, 246, 161, 160, 159, 158, 157, 173, 133),
  PART (263, 466, 388, 387, 386, 385, 384, 398, 362),
  PART (FIRST_LOWER_LID),
  PART (SECOND_LOWER_LID),
  PART (70, 63, 105, 66, 107, 55, 65, 52, 53, 46),
  PART (300, 293, 334, 296, 336, 285, 295, 282, 283, 276),
  PART (468, 469, 470, 471, 472),
  PART (473, 474, 475, 476, 477),
  PART (49, 129, 64, 98),
  PART (279, 358, 294, 327),
  PART (75, 60, 97, 2, 326, 290, 305),
  PART (50, 280, 101, 330, 205, 425, 6, 197, 9, 151, 117, 346, 195),
  PART (167, 393, 165, 391, 92, 322),
  PART (199, 175, 208, 428, 171, 396, 32, 262),
  PART (135, 364, 138, 367, 214, 434, 192, 416),
  PART (203, 206, 216, 212),
  PART (423, 426, 436, 432),
  PART (164, 167, 165, 216, 207, 147, 137, 234),
  PART (164, 393, 391, 436, 427, 376, 366, 454),
  PART (164, 167, 165, 216, 212, 210, 169, 150),
  PART (164, 393, 391, 436, 432, 430, 394, 379),
  PART (164, 167, 165, 216, 212, 57, 61),
  PART (164, 393, 391, 436, 432, 287, 291),
  PART (127, 234, 93, 132),
  PART (356, 454, 323, 361),
  PART (193, 122, 196, 3, 51, 45, 44),
  PART (417, 351, 419, 248, 281, 275, 274),
  PART (6, 46, 117, 50, 207, 214, 170, 17),
  PART (6, 276, 346, 280, 427, 434, 395, 17),
  PART (235, 59, 75, 60, 20),
  PART (455, 289, 305, 290, 250),
  PART (4, 1, 2, 164),
  PART (205, 425, 207, 427, 214, 434, 187, 411, 4, 199),
};

int
ink_face_part_numbers (InkFacePart part, const guint16 **numbers)
{
  *numbers = parts[part].numbers;
  return parts[part].count;
}

InkFaceOutline
ink_face_outline (const InkFace *face, InkFacePart part, float factor)
{
  InkFaceOutline outline = { .count = parts[part].count };
  gboolean is_one_sided =
      part >= INK_FACE_CHEEKS && part <= INK_FACE_JOWLS && fabsf (face->turn) > ONE_CHEEK_SHOWS;

  for (int k = 0; k < outline.count; k++)
    {
      int shown = !is_one_sided ? k : face->turn > 0 ? k & ~1 : MIN (k | 1, outline.count - 1);

      outline.at[k] = ink_times (face->points[parts[part].numbers[shown]], factor);
    }
  return outline;
}

static InkVec
point_of (const InkFace *face, InkFacePart part, int number)
{
  return face->points[parts[part].numbers[number]];
}

/* In profile the eyes lie together, and only forehead and chin tell which way is down. */
void
ink_face_find_pose (InkFace *face)
{
  InkVec eyes = ink_minus (point_of (face, INK_FACE_EYE + 1, 0), point_of (face, INK_FACE_EYE, 0)),
         length = ink_minus (face->points[CHIN], face->points[FOREHEAD]);
  float widths[2];

  face->down = ink_unit (ink_plus (length, (InkVec){ -eyes.y, eyes.x }));
  for (int side = 0; side < 2; side++)
    widths[side] = ink_cross (ink_minus (point_of (face, INK_FACE_SIDE + side, 1),
                                         point_of (face, INK_FACE_NOSE_FLANK + side, 1)),
                              face->down);
  face->turn = -(widths[0] + widths[1]) / MAX (widths[1] - widths[0], 0.01f * face->size);

  float behind = HEAD_BEHIND_PROFILE * face->size * ink_ramp (fabsf (face->turn), 0.3f, 2);
  face->head = ink_plus (face->centre, ink_times ((InkVec){ -face->down.y, face->down.x },
                                                  copysignf (behind, face->turn)));
}

gboolean
ink_face_hides_side (const InkFace *face, int side)
{
  float turn = ink_face_turn_to (face, side), widths[2];

  for (int k = 0; k < 2; k++)
    widths[k] = ink_distance (point_of (face, INK_FACE_UPPER_LID + k, 0),
                              point_of (face, INK_FACE_UPPER_LID + k, 8));
  return turn > FULL_PROFILE || (turn > 1 && widths[side] < NARROWEST_EYE * widths[!side]);
}

float
ink_outline_depth (const InkFaceOutline *outline, InkVec at)
{
  float least = INFINITY;
  gboolean is_inside = FALSE;

  for (int k = 0, last = outline->count - 1; k < outline->count; last = k++)
    {
      InkVec a = outline->at[last], b = outline->at[k], away = ink_from_segment (at, a, b);

      least = MIN (least, ink_dot (away, away));
      if ((a.y > at.y) != (b.y > at.y))
        is_inside ^= (ink_cross (ink_minus (b, a), ink_minus (at, a)) > 0) == (b.y > a.y);
    }
  return is_inside ? sqrtf (least) : -sqrtf (least);
}

InkRect
ink_outline_box (const InkFaceOutline *outline, float margin, int width, int height)
{
  InkVec min = outline->at[0], max = min;

  for (int k = 1; k < outline->count; k++)
    {
      min = (InkVec){ MIN (min.x, outline->at[k].x), MIN (min.y, outline->at[k].y) };
      max = (InkVec){ MAX (max.x, outline->at[k].x), MAX (max.y, outline->at[k].y) };
    }
  return ink_rect_intersect ((InkRect){ (int)(min.x - margin) - 1, (int)(min.y - margin) - 1,
                                        (int)(max.x - min.x + 2 * margin) + 3,
                                        (int)(max.y - min.y + 2 * margin) + 3 },
                             (InkRect){ 0, 0, width, height });
}
