/* Where a scan may have ink. */
#pragma once

#include "darkness.h"

/* 1 on the dark side of the edges nearby and on thin ridges, however faint; else 0. */
InkLineMap *ink_mask_of_ink (InkJob *job, const InkLineMap *darkness, const InkPaper *paper);
