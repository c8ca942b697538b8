#pragma once

/* Runs the job that the inkfacet-batch command has left in a file, and reports to it. */
void ink_batch_serve (const char *job_path);
