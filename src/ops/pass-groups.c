#include "pass-groups.h"

const InkChoices ink_depth_choices = { "InkfacetDepthEncoding",
                                       {
                                           { "auto", N_ ("Automatic") },
                                           { "distance", N_ ("Distance") },
                                           { "near-black", N_ ("0 to 1, near is black") },
                                           { "near-white", N_ ("0 to 1, near is white") },
                                           { "inverse", N_ ("Inverse distance") },
                                           { "logarithmic", N_ ("Logarithmic") },
                                       } };

const InkChoices ink_normal_choices = { "InkfacetNormalEncoding",
                                        {
                                            { "auto", N_ ("Automatic") },
                                            { "signed", N_ ("−1 to 1") },
                                            { "unsigned", N_ ("0 to 1") },
                                        } };
