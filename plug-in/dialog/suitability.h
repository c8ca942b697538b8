/* Which looks a picture is most likely wanted in. */
#pragma once

#include "looks.h"
#include "thumbnails.h"

typedef struct
{
  InkPurpose purpose;
  /* The name of the best among those, or NULL. */
  const char *look;
} InkSuitability;

/* Of the request, only the image and the drawables count. */
InkSuitability ink_find_suitability (InkThumbnails *thumbnails, InkRequest request,
                                     InkScene *scene);
