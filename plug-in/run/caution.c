#include "caution.h"

#include "checks.h"
#include "live-layers.h"
#include "settings/arguments.h"

#include <glib/gi18n-lib.h>

const char *
ink_request_caution (const InkRequest *request)
{
  InkResult result = ink_arguments_result (request->config);

  for (GimpDrawable **drawable = request->drawables; *drawable; drawable++)
    if (result == INK_RESULT_REPLACE && ink_is_live (*drawable))
      return _ ("This result turns the layer into plain pixels, which no longer follow its text, "
                "path or linked file. An editable filter or a new layer keeps it as it is.");
  return NULL;
}

void
ink_request_keep_layer (const InkRequest *request)
{
  g_object_set (request->config, "result", request->entry->selects ? "selection" : "filter", NULL);
  if (!ink_check_request (request, NULL) || ink_request_caution (request))
    g_object_set (request->config, "result", "new-layer", NULL);
}
