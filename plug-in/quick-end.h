/* After a run from the menu, GIMP 3.0 holds on to the returned item until this process has ended,
 * and reads freed memory if its image is closed meanwhile. So the process ends as it answers.
 * To return no item would break scripts: they get the same run modes and display as the menu. */
#pragma once

/* Before the answer: gives back the memory that the end would have to. */
void ink_prepare_quick_end (void);
/* After it: ends the process, if that was prepared. */
void ink_end_if_prepared (void);
