#pragma once

#include "bilateral-blur.h"
#include "filter.h"

extern const InkFilter ink_bilateral;
