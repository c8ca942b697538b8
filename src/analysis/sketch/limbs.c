/* A leg in the shade has lost the cheeks' colour, and a camel coat has it. But a limb is smooth and
 * slender, and stands against the background. These signs add up to the odds that a patch is bare.
 */
#include "patches.h"

#include "lab.h"
#include "portable.h"

/* What each adds to the log of the odds. Hues are radians, and the rest are logs or shares. */
#define FOR_OTHER_HUE (-2.9f)
#define FOR_OTHER_CHROMA (-1.1f)
#define FOR_SHADE (-2.2f)
#define FOR_TEXTURE (-1.1f)
#define FOR_AREA (-0.8f)
#define FOR_WIDTH (-0.55f)
#define FOR_HANGING 1.25f
#define FOR_OUTLINE 2.1f
#define PRIOR (-6.15f)
/* Cloth is skin from the first odds, and skin is cloth under the second. */
#define BARE (-0.4f)
#define COVERED (-1.7f)
/* However it is shaped, no skin is farther from the cheeks in hue or in chroma. */
#define FARTHEST_HUE 0.45f
#define FARTHEST_CHROMA 0.8f
/* A distance in L*a*b*, and a share of the area. */
#define SAME_SKIN 6
#define SMALLEST_FELLOW 0.4f

typedef struct
{
  float length, with_ground;
} Rim;

static float
odds_of_skin (const InkPatch *patch, Rim rim)
{
  InkColor lab = ink_patch_color (patch), cheeks = ink_lab_from_rgb (patch->face->skin);
  InkVec tint = ink_lab_tint (lab), own = ink_lab_tint (cheeks);
  float hue = ink_atan2 (fabsf (ink_cross (tint, own)), ink_dot (tint, own)),
        chroma = fabsf (ink_log ((ink_length (tint) + 0.03f) / (ink_length (own) + 0.03f))),
        shade = ink_log (ink_lab_brightness (cheeks) / ink_lab_brightness (lab)),
        width = 2 * patch->cells / (rim.length + 1) / sqrtf (patch->face_area),
        odds = PRIOR + FOR_OTHER_HUE * fmaxf (hue - 0.1f, 0) + FOR_OTHER_CHROMA * chroma
               + FOR_SHADE * fmaxf (shade - 0.2f, 0)
               + FOR_TEXTURE * ink_log (patch->texture / patch->cells + 0.003f)
               + FOR_AREA * fmaxf (ink_log (patch->cells / patch->face_area), 0)
               + FOR_WIDTH * ink_log (width) + FOR_HANGING * patch->hanging / patch->cells
               + FOR_OUTLINE * rim.with_ground / (rim.length + 1);

  return hue < FARTHEST_HUE && chroma < FARTHEST_CHROMA ? odds : fminf (odds, BARE);
}

static gboolean
may_be_limb (const InkPatch *patch)
{
  return (patch->zone == INK_ZONE_BODY || patch->zone == INK_ZONE_SKIN) && !patch->face->is_grey
         && patch->cells >= INK_CRUMB && patch->on_head + patch->on_face + patch->on_neck == 0;
}

/* Two legs get one treatment. */
static gboolean
has_bare_fellow (const InkPatchwork *work, const float *odds, guint32 own)
{
  const InkPatch *patch = &work->patches[own];

  for (guint32 k = 0; k < work->count; k++)
    if (odds[k] > BARE && work->patches[k].cells > SMALLEST_FELLOW * patch->cells
        && ink_lab_apart_squared (ink_patch_color (&work->patches[k]), ink_patch_color (patch))
               < SAME_SKIN * SAME_SKIN)
      return TRUE;
  return FALSE;
}

void
ink_patchwork_judge_bareness (const InkPatchwork *work)
{
  g_autofree Rim *rims = ink_job_new (work->job, Rim, work->count);
  g_autofree float *odds = ink_job_new (work->job, float, work->count);

  for (gsize i = 0; i < 2 * work->borders.count && !ink_job_stopped (work->job); i++)
    {
      const InkRegionBorder *border = &work->borders.at[i / 2];
      guint32 own = i % 2 ? border->one : border->other;

      rims[own].length += border->length;
      if (work->patches[border->one + border->other - own].zone == INK_ZONE_GROUND)
        rims[own].with_ground += border->length;
    }
  for (guint32 k = 0; k < work->count && !ink_job_stopped (work->job); k++)
    odds[k] = may_be_limb (&work->patches[k]) ? odds_of_skin (&work->patches[k], rims[k]) : COVERED;
  for (guint32 k = 0; k < work->count && !ink_job_stopped (work->job); k++)
    if (odds[k] <= COVERED && may_be_limb (&work->patches[k]))
      work->patches[k].zone = INK_ZONE_BODY;
    else if (odds[k] > BARE || (odds[k] > COVERED && has_bare_fellow (work, odds, k)))
      work->patches[k].zone = INK_ZONE_SKIN;
}
