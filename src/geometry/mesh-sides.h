/* Making a mesh run along given lines. */
#pragma once

#include "mesh.h"

/* Flips edges until fixed sides join two vertices. FALSE if another fixed side is in the way. */
gboolean ink_mesh_fix_side (InkMesh *mesh, int from, int to);
/* Makes all other edges Delaunay again. */
void ink_mesh_relax (InkMesh *mesh);
