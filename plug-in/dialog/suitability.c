#include "suitability.h"

#include "settings/arguments.h"

#define SAMPLED_SIDE 300
/* Paper is light and has little colour. Strokes leave most of it bare, and few pixels lie in a
 * stroke with all their neighbours. */
#define DARKEST_PAPER 110
#define PAPER_SPREAD 45
#define LEAST_BARE 0.7
#define MOST_SOLID 0.4

static gboolean
is_drawing_on_paper (GeglBuffer *picture)
{
  const GeglRectangle *whole = gegl_buffer_get_extent (picture);
  double scale = MIN ((double)SAMPLED_SIDE / MAX (whole->width, whole->height), 1);
  gssize width = MAX ((int)(whole->width * scale), 1),
         height = MAX ((int)(whole->height * scale), 1), count = width * height, tones[256] = { 0 },
         inked = 0, solid = 0;
  g_autofree guint8 *grey = g_malloc (count);
  int paper = 0;

  gegl_buffer_get (picture, GEGL_RECTANGLE (0, 0, width, height), scale, babl_format ("Y' u8"),
                   grey, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);
  for (gssize i = 0; i < count; i++)
    tones[grey[i]]++;
  for (gssize darker = 0; (darker += tones[paper]) <= count / 2;)
    paper++;
  for (gssize i = 2 * width; i < count - 2 * width; i++)
    if (ABS (grey[i] - paper) > PAPER_SPREAD)
      {
        inked++;
        solid +=
            MAX (MAX (grey[i - 2], grey[i + 2]), MAX (grey[i - 2 * width], grey[i + 2 * width]))
                < paper - PAPER_SPREAD
            || grey[i] > paper;
      }
  return paper > DARKEST_PAPER && (double)inked < (1 - LEAST_BARE) * (double)count
         && (double)solid < MOST_SOLID * (double)inked;
}

static gboolean
has_passes (InkRequest request)
{
  gboolean has_any = FALSE, is_sound = ink_look_request ("outline", &request, NULL);
  g_autoptr (GimpProcedureConfig) config = request.config;

  for (const InkProperty *input = request.entry->inputs; is_sound && input->name; input++)
    has_any |= ink_arguments_input (config, input) != NULL;
  return has_any;
}

static InkGraph *
analysed (InkThumbnails *thumbnails, const char *look, InkRequest request, InkScene *scene)
{
  gboolean is_sound = ink_look_request (look, &request, NULL);
  G_GNUC_UNUSED g_autoptr (GimpProcedureConfig) config = request.config;

  return is_sound ? ink_thumbnails_analyse (thumbnails, &request, scene) : NULL;
}

InkSuitability
ink_find_suitability (InkThumbnails *thumbnails, InkRequest request, InkScene *scene)
{
  if (has_passes (request))
    return (InkSuitability){ INK_FOR_RENDERS, NULL };

  /* Hatching is the quickest filter that looks for the subject. Tracing remarks on a photo. */
  InkGraph *hatching = analysed (thumbnails, "hatch", request, scene),
           *tracing = analysed (thumbnails, "trace", request, scene);
  gboolean is_photo = !tracing || ink_graph_remark (tracing);

  if (is_photo && hatching && ink_graph_has_figure (hatching))
    return (InkSuitability){ INK_FOR_PORTRAITS, NULL };
  if (is_drawing_on_paper (scene->pixels))
    return (InkSuitability){ INK_FOR_TRACING, "line-art/scanned-sketch" };
  return (InkSuitability){ is_photo ? INK_FOR_COLOR : INK_FOR_TRACING, NULL };
}
