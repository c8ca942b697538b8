#include "operations.h"

const InkOperationInfo *const ink_operations[] = {
  &ink_bilateral_operation,     &ink_canny_operation,
  &ink_color_distort_operation, &ink_comic_operation,
  &ink_gradient_operation,      &ink_hatch_operation,
  &ink_hull_operation,          &ink_intersection_operation,
  &ink_line_art_operation,      &ink_low_poly_operation,
  &ink_outline_operation,       &ink_pass_edges_operation,
  &ink_sigmoid_operation,       &ink_sobel_operation,
  &ink_toon_operation,          NULL,
};
