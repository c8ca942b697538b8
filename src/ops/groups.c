#include "groups.h"

const InkChoices ink_style_choices = { "InkfacetStyle",
                                       {
                                           { "white-on-black", N_ ("White on black") },
                                           { "ink-on-white", N_ ("Ink on white") },
                                           { "ink-on-clear", N_ ("Ink on transparency") },
                                           { "overlay", N_ ("Ink over the picture") },
                                       } };

const InkChoices ink_response_choices = { "InkfacetResponse",
                                          {
                                              { "linear", N_ ("Linear") },
                                              { "threshold", N_ ("Threshold") },
                                              { "sigmoid", N_ ("Sigmoid") },
                                          } };
