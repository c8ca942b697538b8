#pragma once

#include "plane.h"

/* Adds smooth noise from −amount to amount, with hills `size` pixels apart, to a row. */
void ink_noise_add (guint32 seed, int size, float amount, InkRect row, float *values);
