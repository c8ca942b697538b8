/* A procedure's rendering: the analyses, then the result piece by piece. It holds little at a time,
 * by freeing what the scene no longer needs. */
#pragma once

#include "graph.h"

/* Gives the scene to the graph. A scene that is still blank is filled. */
gboolean ink_run_analyses (const InkRequest *request, GimpDrawable *drawable, InkScene *scene,
                           InkGraph *graph, GError **error);

/* The part of the progress bar that one drawable fills. */
typedef struct
{
  double start, share;
} InkProgress;

/* `spent`, if given, is the graph's scene, and is emptied on the way. */
gboolean ink_render_pieces (const InkEntry *entry, InkGraph *graph, InkScene *spent,
                            GeglBuffer *pixels, InkProgress progress, GError **error);

/* For a window of this process that can cancel the runs from now on. `now_and_then` lets it hear
 * its events. Both may be NULL. */
void ink_pieces_watch (GCancellable *cancellable, void (*now_and_then) (void));
