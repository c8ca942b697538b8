/* Every operation in the module. */
#pragma once

#include "entry.h"

/* In the order in which lists show them. Each is ink_NAME_operation, in a file of its own. */
#define INK_EACH_OPERATION(ROW)                                                                    \
  ROW (gradient)                                                                                   \
  ROW (sobel)                                                                                      \
  ROW (sigmoid)                                                                                    \
  ROW (bilateral)                                                                                  \
  ROW (canny)                                                                                      \
  ROW (line_art)                                                                                   \
  ROW (trace)                                                                                      \
  ROW (sketch)                                                                                     \
  ROW (pen_shading)                                                                                \
  ROW (outline)                                                                                    \
  ROW (pass_edges)                                                                                 \
  ROW (intersection)                                                                               \
  ROW (hull)                                                                                       \
  ROW (subject)                                                                                    \
  ROW (low_poly)                                                                                   \
  ROW (toon)                                                                                       \
  ROW (color_distort)                                                                              \
  ROW (hatch)                                                                                      \
  ROW (comic)

#define INK_DECLARE_OPERATION(name) extern const InkEntry ink_##name##_operation;
INK_EACH_OPERATION (INK_DECLARE_OPERATION)

/* The properties that several operations have, ended by an empty one. */
extern const InkProperty ink_shared_properties[];

/* The catalogue: those entries with every row filled in, ended by an empty one. */
const InkEntry *ink_operations (void);

/* Writes the defaults of an entry's parameters, except colours. */
void ink_entry_store_initial (const InkEntry *entry, gpointer params);
/* Parameters for g_free() that hold those. */
gpointer ink_entry_new_params (const InkEntry *entry);
