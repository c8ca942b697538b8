/* Flat colour as washes on paper. */
#pragma once

#include "filter.h"
#include "flat/washes.h"

void ink_watercolor_list_analyses (const InkWashSettings *settings, InkNeeds *needs);
void ink_watercolor_paint (const InkRun *run, const InkWashSettings *settings, InkRect tile,
                           InkScratch *scratch, InkColor *out);
