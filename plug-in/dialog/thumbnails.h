/* Small pictures of a layer under many settings, drawn on a thread of their own. */
#pragma once

#include "run/graph.h"

#include <gtk/gtk.h>

typedef struct InkThumbnails InkThumbnails;

/* Of pictures that fit that size. Nothing is drawn before ink_thumbnails_start(). */
InkThumbnails *ink_thumbnails_new (int width, int height);
/* A widget that will show the request's result, or else why there is none. Those in view are drawn
 * first. `scene` has the filter's inputs. */
GtkWidget *ink_thumbnails_add (InkThumbnails *thumbnails, const InkRequest *request,
                               InkScene *scene);
void ink_thumbnails_start (InkThumbnails *thumbnails);
/* Only before the start: a graph of the request on the small copy, with its analyses done. It is
 * NULL if they fail. */
InkGraph *ink_thumbnails_analyse (InkThumbnails *thumbnails, const InkRequest *request,
                                  InkScene *scene);
void ink_thumbnails_free (InkThumbnails *thumbnails);
