#include "cut-out.h"
#include "operations.h"

typedef InkCutOutParams Params;

static const InkProperty properties[] = {
  { INK_PROPERTY ("as-mask", INK_SWITCH, is_mask), .label = N_ ("White on black"),
    .help = N_ ("Draw the subject in white on black, as a mask for other programs"),
    .is_paint = TRUE, .for_mask = "true" },
  { .name = "preset" },
  { 0 },
};

const InkEntry ink_subject_operation = {
  .name = "subject",
  .title = N_ ("Select Subject"),
  .description = N_ ("Select or cut out the people and animals in a photo"),
  .categories = "edge-detect",
  .filter = &ink_cut_out,
  .properties = properties,
  .menu = INK_MENU_EDGE_DETECT,
  .selects = TRUE,
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_MASKS,
  .page = "subject",
};
