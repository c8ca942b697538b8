/* A filter as a GEGL operation. */
#pragma once

#include "filter.h"
#include "property.h"

typedef struct InkOperationInfo
{
  /* The operation is "inkfacet:" and this. */
  const char *name;
  const char *title, *description, *categories;
  const InkFilter *filter;
  /* Ended by an empty one. Scripts pass them in this order: only append. */
  const InkProperty *properties;
  /* The labels of the pads aux, aux2 and aux3, which are the filter's side inputs. GIMP cannot
   * keep a filter with pads editable. */
  const char *pads[INK_MOST_SIDES];
  /* Without pads: whether the guides are render passes, and so must fit the picture. */
  gboolean guides_are_passes;
  /* Operations whose parameters are part of this one's, and give them their defaults. */
  struct
  {
    const struct InkOperationInfo *info;
    gsize offset;
  } parts[6];
} InkOperationInfo;

void ink_operation_register (const InkOperationInfo *info);

/* The filter's parameters, zeroed but for the defaults of its parts. */
gpointer ink_operation_new_params (const InkOperationInfo *info);
