/* Between the inkfacet-batch command and the plug-in in its GIMP.
 *
 * The job is a GVariant in a file, so no name or value is ever part of a script. Reports come back
 * as lines on standard output: the mark, a kind, and a message escaped by g_strescape().
 */
#pragma once

#define INK_JOB_VARIABLE "INKFACET_BATCH_JOB"
/* List only, filter, preset, settings, files, output, format, overwrite. */
#define INK_JOB_TYPE "(bssasaayaysb)"
#define INK_JOB_FORMAT "(bss^as^aay^aysb)"
#define INK_REPORT_MARK "inkfacet-report:"

typedef enum
{
  INK_REPORT_PROGRESS = 'p',
  INK_REPORT_FAILURE = 'f',
  /* The job is wrong, and nothing was done. */
  INK_REPORT_REFUSAL = 'r',
  INK_REPORT_LISTING = 'l',
  INK_REPORT_END = 'e',
} InkReport;
