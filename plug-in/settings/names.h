/* Names as people type them: in any case, and with "_" or a space for "-". */
#pragma once

#include "catalogue.h"

/* Its index among the known ones, or −1. */
int ink_name_find (const char *typed, const char *const *known);
/* A sentence that offers the nearest of the known names, or all if none is near. */
char *ink_name_suggest (const char *typed, const char *const *known);

const InkEntry *ink_filter_named (const char *typed, GError **error);
const InkProperty *ink_setting_named (const InkEntry *entry, const char *typed, GError **error);
