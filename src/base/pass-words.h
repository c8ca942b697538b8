/* What renderers call their passes, as regular expressions that ignore case. */
#pragma once

#define INK_WORD(words) "(?<![a-z])(" words ")(?![a-z])"

#define INK_DEPTH_WORDS "depth|" INK_WORD ("z")
#define INK_MIST_WORDS INK_WORD ("mist")
#define INK_NORMAL_WORDS "normals?(?!i[sz])|" INK_WORD ("n")
#define INK_ID_WORDS "indexob|(object|render).?i(d|ndex)|" INK_WORD ("id")
#define INK_CRYPTOMATTE_WORDS "crypto[a-z]*?.?(object|asset|material).?00"
/* The passes that our filters read. */
#define INK_PASS_WORDS                                                                             \
  INK_DEPTH_WORDS "|" INK_MIST_WORDS "|" INK_NORMAL_WORDS "|" INK_ID_WORDS "|" INK_CRYPTOMATTE_WORDS
/* With those, all that hold numbers and not colours. */
#define INK_OTHER_DATA_WORDS "crypto|mist|index|position|vector|motion|" INK_WORD ("p|uv")
#define INK_PICTURE_WORDS "image|beauty|combined|colou?r|rgba?"
