/* What low-poly learns from the picture before it knows the number of vertices. */
#pragma once

#include "analysis.h"
#include "reduced.h"

/* Mesh coordinates count sixteenths of a pixel. */
#define INK_SUBPIXELS 16
/* Below this alpha, a pixel is one of the picture's empty parts. */
#define INK_MIN_ALPHA 0.1f

typedef struct
{
  int width, height;
  InkReduced *picture;
  /* For each reduced pixel, how much its colour matters, from 0 to 1. */
  float *weight;
  /* The outline of the empty parts, and how much each of its points matters. */
  InkPolylines silhouette;
  float *rank;
} InkSurvey;

typedef struct
{
  float mask_strength;
} InkSurveySettings;

INK_DECLARE_ANALYSIS (survey, InkSurvey, InkSurveySettings)
