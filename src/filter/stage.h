/* A filter at work on one set of pictures. First the subject and the faces are found, and the
 * background is treated. The filter and its analyses then see the picture as that leaves it. */
#pragma once

#include "filter.h"

typedef struct InkStage InkStage;

InkStage *ink_stage_new (const InkFilter *filter);
void ink_stage_free (InkStage *stage);
/* For when a picture has changed. */
void ink_stage_forget (InkStage *stage);

/* These look only at the run's parameters, and at which aux inputs it has. */
gboolean ink_stage_is_analysed (const InkStage *stage, const InkRun *run, InkAttention asked);
/* Drops what the settings have outdated. Returns whether all analyses are there. */
gboolean ink_stage_select (InkStage *stage, const InkRun *run, InkAttention asked);

/* Runs the missing analyses, and makes the run one that the filter can draw with. It stays so until
 * the next call. A run without an input can only read what is there. */
void ink_stage_fill (InkStage *stage, InkRun *run);
void ink_stage_draw (const InkStage *stage, const InkRun *run, InkRect tile, InkScratch *scratch,
                     float *out);
/* The filter's remark, or why the background is not treated as was asked; or NULL. */
const char *ink_stage_remark (const InkStage *stage, const InkRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkStage, ink_stage_free)
/* Of a filter that has any, once the stage is filled. */
InkPlates ink_stage_plates (const InkStage *stage, const InkRun *run);
