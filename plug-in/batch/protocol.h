/* Between the inkfacet-batch command and the plug-in in each of its GIMPs.
 *
 * The job is a GVariant in a file, so no name or value is ever part of a script. Reports come back
 * through another file, as on Windows a plug-in's output goes to the console. Each is a kind, a
 * message and a NUL.
 */
#pragma once

#define INK_JOB_VARIABLE "INKFACET_BATCH_JOB"
/* List only, filter, preset, settings, format, quality, overwrite, preset files, tasks, reports'
 * file. */
#define INK_JOB_TYPE "(bssassibaaya(ayayayayb)ay)"
#define INK_JOB_FORMAT "(bss^assib^aay@a(ayayayayb)^ay)"
#define INK_TASK_FORMAT "(^ay^ay^ay^ayb)"

typedef enum
{
  /* The job is wrong, and nothing was done. */
  INK_REPORT_REFUSAL = 'r',
  INK_REPORT_WARNING = 'w',
  /* What is worth knowing of a result. */
  INK_REPORT_NOTE = 'n',
  INK_REPORT_LISTING = 'l',
  /* The next task begins; then one of these four ends it. */
  INK_REPORT_BEGIN = 'b',
  INK_REPORT_DONE = 'd',
  INK_REPORT_SKIPPED = 's',
  /* The file is a render pass, and is read with its picture. */
  INK_REPORT_PASS = 'p',
  INK_REPORT_FAILURE = 'f',
  INK_REPORT_END = 'e',
} InkReport;
