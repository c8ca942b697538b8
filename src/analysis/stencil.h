/* Making a stencil that can be cut: a sheet in one piece, with no part too thin to hold. */
#pragma once

#include "grid.h"

typedef struct
{
  /* Of a bridge, of the frame, and of the thinnest part; in cells. */
  float width;
  /* The sheet keeps its right angles, as letters need. Else they are rounded. */
  gboolean keeps_corners;
  /* Bridges keep out of where this is above 0. It may be NULL, or smaller by a whole factor. */
  const InkGrid *spared;
} InkStencil;

/* `cut` is above 0 where the sheet is cut out. Near an edge, it is the distance to that. */
void ink_stencil_tie (InkJob *job, const InkGrid *cut, InkStencil stencil);
