#pragma once

#include "filter.h"
#include "response.h"
#include "style.h"

typedef enum
{
  INK_SOBEL_SOBEL,
  INK_SOBEL_SCHARR,
  INK_SOBEL_PREWITT,
} InkSobelKernel;

typedef enum
{
  INK_SOBEL_BOTH,
  INK_SOBEL_HORIZONTAL,
  INK_SOBEL_VERTICAL,
} InkSobelDirection;

typedef enum
{
  INK_SOBEL_COLOR,
  INK_SOBEL_LUMINANCE,
  INK_SOBEL_PER_CHANNEL,
} InkSobelSource;

typedef struct
{
  InkStyle style;
  InkSobelKernel kernel;
  InkSobelDirection direction;
  InkSobelSource source;
  gboolean direction_as_hue;
  float gain;
  gboolean denoise;
  InkResponse response;
} InkSobelParams;

extern const InkFilter ink_sobel;
