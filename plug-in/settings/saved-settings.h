/* The files in which GIMP keeps a procedure's last and saved settings. */
#pragma once

#include "catalogue.h"

/* GIMP gives what such a file lacks today's default. This adds what a file from an earlier release
 * meant, before GIMP reads it. `entry` is NULL for the batch. */
void ink_saved_settings_migrate (const char *procedure, const InkEntry *entry);
