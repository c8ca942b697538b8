/* Small pictures of one layer under several settings, drawn on a thread of their own. */
#pragma once

#include "run/graph.h"

#include <cairo.h>

#define INK_THUMBNAIL_WIDTH 88
#define INK_THUMBNAIL_HEIGHT 60

typedef struct InkThumbnails InkThumbnails;

/* `done` is called in the main loop for each of the GHashTables of `settings` that gives a picture.
 */
typedef void (*InkThumbnailFunc) (guint index, cairo_surface_t *picture, gpointer data);
InkThumbnails *ink_thumbnails_start (const InkEntry *entry, InkScene *scene, GPtrArray *settings,
                                     int scale_factor, InkThumbnailFunc done, gpointer data);
void ink_thumbnails_free (InkThumbnails *thumbnails);
