#include "bare.h"

#include "stage.h"

typedef struct
{
  InkSource source;
  const guint8 *pixels;
} Memory;

static void
fetch (const InkSource *source, InkRect rect, InkFetch as, gpointer out)
{
  gsize length = (gsize)rect.width * source->bytes;

  g_assert (as == INK_FETCH_BYTES);
  for (gsize y = 0; y < (gsize)rect.height; y++)
    memcpy ((guint8 *)out + y * length,
            ((const Memory *)source)->pixels
                + ((rect.y + y) * source->width + rect.x) * source->bytes,
            length);
}

typedef struct
{
  const InkStage *stage;
  InkRun run;
  float *out;
} Work;

static void
draw (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Work *work = data;
  float *pixels = ink_scratch_row (scratch, 4 * tile.width * tile.height);

  ink_stage_draw (work->stage, &work->run, tile, scratch, pixels);
  for (gsize y = 0; work->out && y < (gsize)tile.height; y++)
    memcpy (work->out + 4 * ((tile.y + y) * work->run.input->width + tile.x),
            pixels + 4 * y * tile.width, sizeof (float) * 4 * tile.width);
}

gboolean
run_bare (const InkEntry *entry, gconstpointer params, BarePicture picture,
          void (*distribute) (int, InkWorkerFunc, gpointer), float *out)
{
  const InkFilter *filter = entry->filter;
  Memory memory = { { picture.width, picture.height, picture.bytes, picture.bytes, fetch },
                    picture.pixels };
  const InkSource *pass = entry->inputs[0].is_pad ? &memory.source : NULL;
  InkAttention attention =
      ink_entry_row (entry, "faces") ? (InkAttention){ .faces = TRUE } : INK_NO_ATTENTION;
  InkJob job = { .distribute = distribute };
  g_autoptr (InkStage) stage = ink_stage_new (filter);
  Work work = { stage,
                { .params = params,
                  .input = &memory.source,
                  .aux = { pass, pass },
                  .shared = ink_source_rect (&memory.source),
                  .job = &job,
                  .draws_grey =
                      !out && picture.bytes == 3 && filter->is_grey && filter->is_grey (params) },
                out };

  ink_stage_select (stage, &work.run, attention);
  ink_stage_fill (stage, &work.run);

  gboolean is_whole = ink_job_for_tiles (
      &job, work.run.shared, 1 + (filter->halo ? filter->halo (params) : 0), draw, &work);

  g_clear_error (&job.error);
  return is_whole;
}
