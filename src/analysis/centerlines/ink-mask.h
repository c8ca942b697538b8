/* Where a scan may have ink. */
#pragma once

#include "line-map.h"

/* 1 on the dark side of the edges nearby and on thin ridges, however faint; else 0. */
InkLineMap *ink_mask_of_ink (InkJob *job, const InkLineMap *darkness, float noise);
