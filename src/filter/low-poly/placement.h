/* Where low-poly's vertices go. */
#pragma once

#include "low-poly.h"
#include "mesh.h"
#include "survey.h"

/* The picture's frame and its silhouette, with room for the rest of the vertices. */
InkMesh *ink_place_outline (InkJob *job, const InkSurvey *survey, int vertices);

/* These two fill that room. */
void ink_place_on_edges (InkJob *job, const InkSurvey *survey, const InkLowPolyParams *params,
                         InkMesh *mesh);
void ink_place_optimized (InkJob *job, const InkSurvey *survey, const InkLowPolyParams *params,
                          InkMesh *mesh);
