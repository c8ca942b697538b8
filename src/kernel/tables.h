/* What the versions of the kernels share. */
#pragma once

#include "kernels.h"

extern const InkKernels ink_kernels_plain, ink_kernels_baseline, ink_kernels_avx2,
    ink_kernels_avx512;

/* 2^−t is split into a whole power and 2^−f for |f| ≤ 1/2. Adding this rounds t to a whole number.
 */
#define EXP2_ROUNDER 12582912.0f
/* Smaller powers would become denormal, and slow, once multiplied by a colour. */
#define EXP2_LIMIT 60.0f
/* 2^−f within 1.1e-4, and exactly 1 at 0. */
#define EXP2_LINEAR (-0.69328293f)
#define EXP2_SQUARE 0.24221096f
#define EXP2_CUBE (-0.05500893f)
#define EXP2_FRACTION(f) (1.0f + (f) * (EXP2_LINEAR + (f) * (EXP2_SQUARE + (f) * EXP2_CUBE)))
/* It fits an int. */
#define MAX_LEVEL 1e9f

#define LOG2_E 1.44269504f
/* Keeps a divisor from 0. */
#define TINY 1e-30f
