/* What a program that runs our operations in its own process can ask of them beyond pixels.
 * None of it is a property, so none of it reaches XCF files or procedure signatures.
 */
#pragma once

#include "drawing.h"
#include "plate.h"
#include "property.h"

#include <gegl.h>

/* Its number is that of INK_CATALOGUE_KEY. */
#define INK_CONTROL_KEY "inkfacet-control-5"

/* Analyses index pixels with 32 bits. */
#define INK_MAX_ANALYSED_MEGAPIXELS 1000

typedef struct
{
  /* Set by the program. */
  GCancellable *cancellable;
  void (*heartbeat) (void);
  /* See InkJob. */
  int failing_allocation;
  GHashTable *glances;
  /* Aux inputs, in place of pads where there are any. Setting one takes effect when the input next
   * changes. */
  GeglBuffer *aux[INK_MAX_AUX];
  /* Likewise, counted from the input's corner. */
  const InkVecs *points;
  /* If set, tiles are drawn into this, and the output stays empty. Each thread then converts its
   * own, where GEGL would copy and convert all of them on one. */
  GeglBuffer *target;
  /* What is drawn into that. */
  InkPlate plate;

  /* Set by the operation: why it passes its input through, or NULL. */
  const GError *error;
  gboolean (*makes_alpha) (GeglOperation *operation);
  /* How far a pixel's result depends on the input; −1 if on all of it. */
  int (*reach) (GeglOperation *operation);
  /* How far from a pixel the inputs are read, once the analyses are done. */
  int (*halo) (GeglOperation *operation);
  gboolean (*analyses_only_aux) (GeglOperation *operation);
  /* What `follow-scale` multiplies lengths by, in a picture of that size. */
  float (*scale) (GeglOperation *operation, int width, int height);
  /* `input` is what is connected to the operation. Colours are sRGB. */
  gboolean (*trace) (GeglOperation *operation, GeglBuffer *input, InkDrawing *drawing,
                     GError **error);
  /* These need a pixel to have been rendered since the last change. */
  char *(*describe) (GeglOperation *operation);
  /* Why the result is not quite what was asked for, or NULL. */
  const char *(*remark) (GeglOperation *operation);
  /* Where the filter has drawn, if it may draw outside its input; else empty. */
  InkRect (*inked) (GeglOperation *operation);
  /* Whether it has found a face, or is sure of a person or an animal. */
  gboolean (*has_figure) (GeglOperation *operation);
  /* Each is empty if there is none. */
  InkPlates (*plates) (GeglOperation *operation);
  InkPalette (*palette) (GeglOperation *operation);
  /* The low and the high threshold in force; FALSE if the filter has none. */
  gboolean (*thresholds) (GeglOperation *operation, float levels[2]);
} InkControl;

/* NULL if the node's operation comes from another version of the module. */
static inline InkControl *
ink_control_of (GeglNode *node)
{
  GeglOperation *operation = gegl_node_get_gegl_operation (node);

  return operation ? g_object_get_data (G_OBJECT (operation), INK_CONTROL_KEY) : NULL;
}
