/* The plain ground that opaque artwork, or a product, lies on. */
#pragma once

#include "job.h"
#include "source.h"

typedef struct
{
  float color[3];
  /* The picture is made of a few flat colours. */
  gboolean is_flat_art;
  /* Either that, or the colour goes nearly all the way round. */
  gboolean is_found;
} InkGround;

InkGround ink_ground_find (InkJob *job, const InkSource *picture);
