#pragma once

#include "filter.h"
#include "response.h"
#include "style.h"

typedef enum
{
  INK_DERIVATIVE_FORWARD,
  INK_DERIVATIVE_QUAD_FINE,
  INK_DERIVATIVE_QUAD_COARSE,
} InkDerivativeKind;

typedef struct
{
  InkStyle style;
  InkDerivativeKind derivative;
  float gain;
  gboolean denoise;
  InkResponse response;
} InkGradientParams;

extern const InkFilter ink_gradient;
