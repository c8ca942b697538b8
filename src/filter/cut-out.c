#include "cut-out.h"

#include "subject/subject.h"

#include <glib/gi18n-lib.h>

static void
attend (gconstpointer params, InkAttention *attention)
{
  attention->reads_subject = TRUE;
}

static gboolean
makes_alpha (gconstpointer params)
{
  return !((const InkCutOutParams *)params)->is_mask;
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  InkColor *pixels = (InkColor *)out;

  if (!run->sight.subject)
    {
      ink_job_fail (run->job, G_IO_ERROR_NOT_FOUND,
                    _ ("No person or animal was found in this picture."));
      return;
    }
  ink_source_copy (run->input, tile, scratch, out, (gssize)4 * tile.width);

  const float *cover = ink_subject_cover (run->sight.subject, NULL, tile, pixels, scratch);
  for (gsize i = 0; i < (gsize)tile.width * tile.height; i++)
    {
      float alpha = pixels[i][3] * cover[i];

      /* A file keeps the colour under alpha 0, and with it the background. */
      pixels[i] = !makes_alpha (run->params) ? (InkColor){ alpha, alpha, alpha, 1 }
                  : alpha > 0 ? (InkColor){ pixels[i][0], pixels[i][1], pixels[i][2], alpha }
                              : (InkColor){ 0 };
    }
}

const InkFilter ink_cut_out = {
  .params_size = sizeof (InkCutOutParams),
  .attend = attend,
  .makes_alpha = makes_alpha,
  .draw = draw,
};
