/* Four floats: R, G, B and A, unless their user says otherwise. Arithmetic works on all at once. */
#pragma once

typedef float InkColor __attribute__ ((vector_size (16)));
