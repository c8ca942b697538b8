/* Finding and starting a headless GIMP, on each system. */
#pragma once

#include <gio/gio.h>

/* It runs the job in that file, and all that it prints comes through its standard output's pipe.
 * On Unix it leads a process group with its plug-ins; on Windows they all end with this process. */
GSubprocess *ink_gimp_start (const char *job_path, GError **error);
