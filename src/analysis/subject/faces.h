/* The faces in a picture, and where their skin is. */
#pragma once

#include "analysis.h"
#include "face.h"
#include "grid.h"

#define INK_MAX_FACES 64

struct InkFaces
{
  /* In the picture's pixels, the largest first. */
  INK_LIST (InkFace) list;
  /* From 0 to 1, without cells if there is no face. Skin includes necks and arms. The features are
   * eyes, brows, nostrils and lips. */
  InkGrid skin, features, ovals;
  /* The log of the light that the shaded halves lack. It has no cells if all are lit evenly. */
  InkGrid fill;
  /* For each cell, the face that it is nearest to. */
  guint8 *owners;
  /* How many pixels a cell is wide. */
  float scale;
  /* They were found in the photo times this, and their colours are those; see push.h. */
  float gain;
};

INK_DECLARE_ANALYSIS (faces, InkFaces, InkNoSettings)

/* Of one of those grids, at a place in the picture. `faces` has some. */
static inline float
ink_faces_at (const InkFaces *faces, const InkGrid *grid, InkVec at)
{
  return ink_grid_sample (grid, ink_times (at, 1 / faces->scale));
}

/* `faces` may be NULL. */
static inline float
ink_faces_fill_at (const InkFaces *faces, InkVec at)
{
  return faces && faces->fill.at ? ink_faces_at (faces, &faces->fill, at) : 0;
}

static inline const InkFace *
ink_nearest_face (const InkFaces *faces, InkVec at)
{
  return &faces->list
              .at[faces->owners[ink_grid_index (&faces->skin, ink_times (at, 1 / faces->scale))]];
}

/* How much a place is somebody's skin, if that has a colour. Without a subject, only a face is.
 * `sight` has faces. */
float ink_skin_at (const InkSight *sight, InkVec at);
