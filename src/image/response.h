/* From edge strength to line coverage. */
#pragma once

#include "plane.h"

typedef enum
{
  INK_RESPONSE_LINEAR,
  INK_RESPONSE_THRESHOLD,
  INK_RESPONSE_SIGMOID,
} InkResponseCurve;

typedef struct
{
  InkResponseCurve curve;
  float midpoint, steepness;
} InkResponse;

void ink_response_apply (const InkResponse *response, const InkPlane *plane);
