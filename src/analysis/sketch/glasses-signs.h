/* What tells that a face wears glasses, and of which kind. `eyes` are its pupils. */
#pragma once

#include "face-pen.h"

/* A contrast, and how far glasses reach from a pupil. */
#define INK_FAINTEST_BRIDGE 0.11f
#define INK_LENS_REACH 105

/* A line across the top of the nose, where skin has none. */
typedef struct
{
  float contrast;
  InkVec at;
} InkBridge;

static inline InkVec
ink_face_pupil (const InkFacePen *self, int side)
{
  return ink_face_pen_outline (self, INK_FACE_IRIS + side).at[0];
}

InkBridge ink_face_find_bridge (const InkFacePen *self, const InkVec eyes[2]);
/* By the contrasts of the bridge and of the fitted rims. */
gboolean ink_face_wears_glasses (const InkFacePen *self, const InkVec eyes[2], float bridge,
                                 float rim);
/* Whether a dark line runs under both eyes, wherever the lenses were fitted. */
gboolean ink_face_has_bold_rims (const InkFacePen *self, const InkVec eyes[2]);
/* Of the tops of the cheeks, against the lower face. */
float ink_face_shade_under_eyes (const InkFacePen *self, const InkVec eyes[2]);
/* For a face whose eyes are both dark. */
gboolean ink_face_may_wear_sunglasses (const InkFacePen *self);
gboolean ink_face_has_tinted_lenses (const InkFacePen *self);
