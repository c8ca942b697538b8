/* Every operation in the module. */
#pragma once

#include "operation.h"

/* Ended by NULL. */
extern const InkOperationInfo *const ink_operations[];

extern const InkOperationInfo ink_bilateral_operation;
extern const InkOperationInfo ink_canny_operation;
extern const InkOperationInfo ink_color_distort_operation;
extern const InkOperationInfo ink_comic_operation;
extern const InkOperationInfo ink_gradient_operation;
extern const InkOperationInfo ink_hatch_operation;
extern const InkOperationInfo ink_hull_operation;
extern const InkOperationInfo ink_intersection_operation;
extern const InkOperationInfo ink_line_art_operation;
extern const InkOperationInfo ink_low_poly_operation;
extern const InkOperationInfo ink_outline_operation;
extern const InkOperationInfo ink_pass_edges_operation;
extern const InkOperationInfo ink_sigmoid_operation;
extern const InkOperationInfo ink_sobel_operation;
extern const InkOperationInfo ink_toon_operation;
