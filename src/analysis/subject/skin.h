#pragma once

#include "faces.h"
#include "reduced.h"

/* Sets each face's skin colour and the grids, from a copy at the faces' `scale`. */
void ink_faces_find_skin (InkJob *job, InkFaces *faces, const InkReduced *picture);
