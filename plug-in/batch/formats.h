#pragma once

/* The extensions that a batch can write. */
#define INK_BATCH_FORMATS "png", "jpg", "jpeg", "tif", "tiff", "webp", "bmp", "exr", "xcf", "svg"
/* In place of one: each input's own, or else png. */
#define INK_SAME_FORMAT "same"
#define INK_DEFAULT_QUALITY 90
