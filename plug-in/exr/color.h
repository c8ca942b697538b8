/* An OpenEXR file's colours as GIMP keeps them. */
#pragma once

#include "reader.h"

#include <libgimp/gimp.h>

/* The file has colour multiplied by alpha, and a layer does not. */
void ink_exr_straighten (GeglBuffer *pixels);
/* A linear one. NULL if the file names no chromaticities, sRGB's, or ones that span no space. */
GimpColorProfile *ink_exr_profile (const InkExrFile *file);
