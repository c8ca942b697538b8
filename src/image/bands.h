/* Quantising in HSV. Hue is left alone: quantising R, G and B would give dirty colours. */
#pragma once

#include "source.h"

/* Gives saturation and value `levels` steps each. A step spreads over `softness` of a band, and
 * over a pixel at least. The pixels reach one past `rect`. */
InkPixels ink_bands_apply (const InkPixels *pixels, int levels, float softness, InkRect rect,
                           InkScratch *scratch);
