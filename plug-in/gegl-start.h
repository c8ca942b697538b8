/* Starting GEGL with no more of its modules than the plug-in uses. */
#pragma once

void ink_gegl_start (void);
