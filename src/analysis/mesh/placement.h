/* Where low-poly's vertices go. */
#pragma once

#include "mesh.h"
#include "survey.h"

#define INK_MAX_VERTICES 250000

typedef enum
{
  INK_PLACEMENT_OPTIMIZED,
  INK_PLACEMENT_EDGES,
} InkPlacement;

typedef struct
{
  int vertices;
  InkPlacement placement;
  float regularity, even_share;
  int seed;
  InkSurveySettings survey;
} InkMeshSettings;

INK_DECLARE_ANALYSIS (mesh, InkMesh, InkMeshSettings)

/* The picture's frame and its silhouette, with room for the rest of the vertices. */
InkMesh *ink_place_outline (InkJob *job, const InkSurvey *survey, int vertices);

/* These two fill that room. */
void ink_place_on_edges (InkJob *job, const InkSurvey *survey, const InkMeshSettings *settings,
                         InkMesh *mesh);
void ink_place_optimized (InkJob *job, const InkSurvey *survey, const InkMeshSettings *settings,
                          InkMesh *mesh);
