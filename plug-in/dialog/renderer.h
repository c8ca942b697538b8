/* Runs the real operation on a thread of its own, for the part of the picture that is in view. */
#pragma once

#include "histogram.h"
#include "palette.h"
#include "pen-order.h"

typedef struct InkRenderer InkRenderer;

typedef struct
{
  /* The view is whole before the histogram is. */
  gboolean is_busy, view_is_whole;
  /* Why there is no result, or NULL. */
  char *failure;
  /* What the filter found, or NULL. */
  char *summary;
  /* Why that is not quite what was asked for, or NULL. */
  const char *remark;
  InkHistogram histogram;
  InkEffort effort;
  InkPalette palette;
} InkRenderStatus;

void ink_render_status_clear (InkRenderStatus *status);

/* `changed` is called in the main loop when there is more to show. */
InkRenderer *ink_renderer_new (const InkEntry *entry, GSourceFunc changed, gpointer data);
void ink_renderer_free (InkRenderer *renderer);

/* Cancels the work on earlier settings. Their pixels stay until new ones replace them. */
void ink_renderer_start (InkRenderer *renderer, InkScene *scene, GHashTable *settings,
                         InkResult result);
void ink_renderer_set_view (InkRenderer *renderer, const GeglRectangle *view);

/* Reads the result as gegl_buffer_get() does, in cairo's ARGB32. */
void ink_renderer_read (InkRenderer *renderer, const GeglRectangle *rect, double scale,
                        guchar *pixels, int stride);
GeglRectangle ink_renderer_bounds (InkRenderer *renderer);
InkRenderStatus ink_renderer_status (InkRenderer *renderer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkRenderStatus, ink_render_status_clear)
