#pragma once

/* The extensions that a batch can write. */
#define INK_BATCH_FORMATS "png", "jpg", "jpeg", "tif", "tiff", "webp", "bmp", "exr", "xcf", "svg"
