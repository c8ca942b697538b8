/* Sparing each run of the plug-in babl's searches for its fastest conversions. */
#pragma once

/* Before libgimp starts babl. */
void ink_babl_start (void);
/* For the run at GIMP's start: looks for the usual conversions, and keeps them when it ends. */
void ink_babl_keep_conversions (void);
