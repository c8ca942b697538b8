/* The patches of like colour that a figure falls into, and which of them touch. */
#pragma once

#include "figure.h"

/* In cells. A smaller patch goes with what lies around it. */
#define INK_CRUMB 50
/* A shorter border is a chance contact. */
#define INK_SHORTEST_BORDER 10
/* In cells too. The steps of L* between patches are measured after this blur. */
#define INK_STEP_BLUR 1.5f

typedef struct
{
  /* Sums over its cells. */
  InkColor color;
  float cells, tone, texture, on_head, on_crown, near_head, on_face, on_neck, below_chin;
  /* Of the cosine of twice the angle between the flow and the upright. */
  float hanging;
  /* Of its cells' rows, and of their squares. */
  float rows, squared_rows;
  InkZone zone;
  /* One that it is near. NULL on an animal. */
  const InkFace *face;
  /* The square of that face's size, in cells. */
  float face_area;
  /* The tone of its whole garment. */
  float cloth_tone;
} InkPatch;

typedef struct
{
  InkJob *job;
  InkPatch *patches;
  guint32 count;
  InkRegionBorders borders;
  /* The patch of each of that grid's cells. */
  const guint32 *of_cell;
  const InkGrid *like;
} InkPatchwork;

static inline InkColor
ink_patch_color (const InkPatch *patch)
{
  return patch->color / patch->cells;
}

/* The square of a distance in L*a*b*, in which light and shade count for little. */
static inline float
ink_lab_apart_squared (InkColor one, InkColor other)
{
  return ink_color_squared ((one - other) * (InkColor){ 0.4f, 1, 1, 0 });
}

/* The share of the difference in L* between two patches that lies on their border: about 1 where
 * two things meet, and less where a thing turns from the light. */
static inline float
ink_border_abruptness (const InkPatchwork *work, const InkRegionBorder *border)
{
  return 3.5f * INK_STEP_BLUR * fabsf (border->strength) / border->length
         / (3
            + fabsf (ink_patch_color (&work->patches[border->one])[0]
                     - ink_patch_color (&work->patches[border->other])[0]));
}

/* Corrects the zones of a person's patches by their neighbours. */
void ink_patchwork_follow_body (const InkPatchwork *work);
/* Corrects which of those that lie away from the head are skin. */
void ink_patchwork_judge_bareness (const InkPatchwork *work);
/* Sets `cloth_tone`. */
void ink_patchwork_join_garments (InkPatchwork *work, gboolean is_one_person);
