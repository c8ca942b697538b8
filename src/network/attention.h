/* The layers with which the face network looks closer at the lips and the eyes. */
#pragma once

#include "network.h"

void ink_attention_frame (const InkNetworkLayer *layer, const guint16 *points, float *memory);
void ink_attention_crop (const InkNetworkLayer *layer, float *memory);
void ink_attention_unframe (const InkNetworkLayer *layer, float *memory);
