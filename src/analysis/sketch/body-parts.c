/* Hair grows from a head, and skin goes on into its shadows. What has only their colour is cloth.
 */
#include "patches.h"

#include "lab.h"

/* The most texture of an arm, which has edges close by. */
#define ROUGHEST_ARM 0.03f
/* The least of hair that shows its strands. */
#define STRANDS 0.009f
/* Against the brightness of the cheeks. Anything darker is skin only as the shadow of skin. */
#define LIT_SKIN 0.68f
/* The most L* of the cheeks under a dark scalp, and the least of white hair. */
#define DARK_SCALP 58
#define WHITE_HAIR 74
/* Of the square of a face's size. */
#define SMALLEST_HAND 0.12f
#define LEAST_HAIR 0.13f

typedef gboolean (*Passes) (const InkPatchwork *work, const InkRegionBorder *border,
                            const InkPatch *from, const InkPatch *to);

/* Marks what can be reached from the marked patches. */
static void
spread (const InkPatchwork *work, guint8 *is_marked, Passes passes)
{
  for (gboolean has_grown = TRUE; has_grown;)
    {
      has_grown = FALSE;
      for (gsize i = 0; i < work->borders.count; i++)
        {
          const InkRegionBorder *border = &work->borders.at[i];
          guint32 from = is_marked[border->one] ? border->one : border->other,
                  to = border->one + border->other - from;

          if (is_marked[from] && !is_marked[to]
              && passes (work, border, &work->patches[from], &work->patches[to]))
            has_grown = is_marked[to] = TRUE;
        }
    }
}

/* `leeway` is 1 for a patch that stands alone. */
static gboolean
has_skins_tint (const InkPatch *patch, float leeway)
{
  InkVec own = ink_lab_tint (ink_lab_from_rgb (patch->face->skin)),
         tint = ink_lab_tint (ink_patch_color (patch));
  float along = ink_dot (tint, own) / (ink_dot (own, own) + 1e-6f),
        aside = fabsf (ink_cross (tint, ink_unit (own)));

  return ink_length (own) > 0.09f && aside < leeway * (0.025f + 0.14f * ink_length (tint))
         && along > 1 / (1 + 0.4f * leeway) && along < 1 + 0.5f * leeway;
}

static float
shade_of (const InkPatch *patch)
{
  return ink_lab_brightness (ink_patch_color (patch))
         / ink_lab_brightness (ink_lab_from_rgb (patch->face->skin));
}

static gboolean
is_smooth_cloth (const InkPatch *patch)
{
  return patch->zone == INK_ZONE_BODY && patch->texture < ROUGHEST_ARM * patch->cells;
}

static gboolean
is_more_skin (const InkPatchwork *work, const InkRegionBorder *border, const InkPatch *from,
              const InkPatch *to)
{
  float abruptness = ink_border_abruptness (work, border);

  if (border->length < INK_SHORTEST_BORDER || from->cells < INK_CRUMB || to->zone == INK_ZONE_GROUND
      || shade_of (to) < 0.42f || (shade_of (to) < LIT_SKIN && to->cells > to->face_area))
    return FALSE;
  /* The light that reaches under a chin can have any warm colour. */
  if ((is_smooth_cloth (to) || to->texture < STRANDS / 2 * to->cells)
      && to->on_neck > 0.3f * to->cells
      && MIN (ink_patch_color (to)[1], ink_patch_color (to)[2]) > 2 && abruptness < 0.5f
      && from->cells > 0.03f * to->face_area)
    return TRUE;
  return is_smooth_cloth (to) && abruptness < 0.75f
         && has_skins_tint (to, to->on_face + to->on_neck > 0.55f * to->cells ? 4 : 1.7f);
}

/* Long hair can be lighter at its ends, and lie far from the head. */
static gboolean
is_more_hair (const InkPatchwork *work, const InkRegionBorder *border, const InkPatch *from,
              const InkPatch *to)
{
  InkColor one = ink_patch_color (from), other = ink_patch_color (to);
  float ratio = ink_lab_brightness (other) / ink_lab_brightness (one);

  if (to->zone != INK_ZONE_BODY)
    return to->zone == INK_ZONE_HAIR
           && (to->cells < INK_CRUMB
               || (from->cells >= INK_CRUMB && border->length >= INK_SHORTEST_BORDER));
  return border->length > 0.8f * sqrtf (to->cells) && from->cells > INK_CRUMB
         && to->near_head > 0.3f * to->cells && to->texture > STRANDS * to->cells
         && to->hanging > 0.15f * to->cells && ratio > 0.55f && ratio < 1.7f
         && ink_distance (ink_lab_tint (one), ink_lab_tint (other))
                < 0.05f + 0.3f * ink_length (ink_lab_tint (one));
}

/* Where fair hair passes for skin, what hangs below it is cut off from the head. */
static gboolean
is_fair_tress (const InkPatch *patch)
{
  return patch->cells < patch->face_area && patch->hanging > 0.2f * patch->cells
         && patch->texture > STRANDS * patch->cells && has_skins_tint (patch, 1.7f);
}

static void
follow_hair (const InkPatchwork *work, guint8 *is_hair)
{
  for (guint32 k = 0; k < work->count; k++)
    {
      const InkPatch *patch = &work->patches[k];

      is_hair[k] = patch->zone == INK_ZONE_HAIR
                   && (patch->on_crown > 0 || patch->on_head + patch->on_face > 0.3f * patch->cells
                       || is_fair_tress (patch));
    }
  spread (work, is_hair, is_more_hair);
  for (guint32 k = 0; k < work->count; k++)
    if (is_hair[k] || work->patches[k].zone == INK_ZONE_HAIR)
      work->patches[k].zone = is_hair[k] ? INK_ZONE_HAIR : INK_ZONE_BODY;
}

static gboolean
is_skin_or_more (const InkPatchwork *work, const InkRegionBorder *border, const InkPatch *from,
                 const InkPatch *to)
{
  return to->zone == INK_ZONE_SKIN || is_more_skin (work, border, from, to);
}

static void
follow_skin (const InkPatchwork *work, guint8 *is_skin)
{
  for (guint32 k = 0; k < work->count; k++)
    {
      const InkPatch *patch = &work->patches[k];

      is_skin[k] = patch->zone == INK_ZONE_FACE
                   || (patch->cells >= MIN (INK_CRUMB, SMALLEST_HAND / 4 * patch->face_area)
                       && (patch->zone == INK_ZONE_SKIN
                           || (is_smooth_cloth (patch) && shade_of (patch) > LIT_SKIN
                               && has_skins_tint (patch, 1))));
    }
  spread (work, is_skin, is_skin_or_more);
  for (guint32 k = 0; k < work->count; k++)
    if (is_skin[k] ? work->patches[k].zone != INK_ZONE_FACE
                   : work->patches[k].zone == INK_ZONE_SKIN)
      work->patches[k].zone = is_skin[k] ? INK_ZONE_SKIN : INK_ZONE_BODY;
}

/* A gleam on brown or red cloth has the colour of skin, but unlike a hand it has no edge. */
static void
cover_gleams (const InkPatchwork *work)
{
  g_autofree float *softness = ink_job_new (work->job, float, work->count);

  for (gsize i = 0; i < work->borders.count && !ink_job_stopped (work->job); i++)
    {
      const InkRegionBorder *border = &work->borders.at[i];
      gboolean is_soft = ink_border_abruptness (work, border) < 0.45f
                         && (work->patches[border->one].zone == INK_ZONE_BODY
                             || work->patches[border->other].zone == INK_ZONE_BODY);

      softness[border->one] += (is_soft ? 1.0f : -2.0f) * border->length;
      softness[border->other] += (is_soft ? 1.0f : -2.0f) * border->length;
    }
  for (guint32 k = 0; k < work->count && !ink_job_stopped (work->job); k++)
    {
      InkPatch *patch = &work->patches[k];

      if (patch->zone == INK_ZONE_SKIN && softness[k] > 0 && patch->on_neck + patch->on_head == 0
          && patch->cells < SMALLEST_HAND * patch->face_area)
        patch->zone = INK_ZONE_BODY;
    }
}

/* A patch's borders with one zone. */
typedef struct
{
  float length, abruptness;
} Contact;

static Contact
contact_with (const InkPatchwork *work, guint32 k, InkZone zone)
{
  Contact sum = { 1, 1 };

  for (gsize i = 0; i < work->borders.count; i++)
    {
      const InkRegionBorder *border = &work->borders.at[i];

      if ((border->one == k || border->other == k)
          && work->patches[border->one + border->other - k].zone == zone)
        {
          sum.length += border->length;
          sum.abruptness += border->length * MIN (ink_border_abruptness (work, border), 1.2f);
        }
    }
  return (Contact){ sum.length, sum.abruptness / sum.length };
}

/* The cells on that head that are taken for hair, up to that shade. */
static float
hair_on_head (const InkPatchwork *work, const InkFace *face, float lightest)
{
  float cells = 0;

  for (const InkPatch *patch = work->patches; patch < work->patches + work->count; patch++)
    if (patch->zone == INK_ZONE_HAIR && patch->face == face && shade_of (patch) < lightest)
      cells += patch->on_head;
  return cells;
}

static InkZone
zone_on_head (const InkPatchwork *work, guint32 k)
{
  const InkPatch *patch = &work->patches[k];
  InkColor lab = ink_patch_color (patch);
  Contact face = contact_with (work, k, INK_ZONE_FACE);

  /* White hair can be as smooth as a white hat, but it has no brim. */
  if (patch->zone == INK_ZONE_BODY && patch->on_crown > 0 && lab[0] > 70
      && ink_length (ink_lab_tint (lab)) < 0.12f && face.abruptness < 0.55f)
    return INK_ZONE_HAIR;
  /* A dark scalp shines in the sky's colour. Grey hair would be rougher. */
  if (patch->zone == INK_ZONE_HAIR && ink_lab_from_rgb (patch->face->skin)[0] < DARK_SCALP
      && shade_of (patch) > 0.9f && lab[0] < WHITE_HAIR && patch->texture < STRANDS * patch->cells
      && face.abruptness < 0.55f)
    return INK_ZONE_FACE;
  if (patch->zone != INK_ZONE_HAIR || !has_skins_tint (patch, 3))
    return patch->zone;

  float hair = hair_on_head (work, patch->face, INFINITY);
  /* So little is the shadow on a bald head. And under dark hair, what is light is forehead. */
  return (hair < LEAST_HAIR * patch->face_area && patch->texture < STRANDS * patch->cells
          && has_skins_tint (patch, 2))
                 || (shade_of (patch) > 0.78f
                     && hair_on_head (work, patch->face, LIT_SKIN) > 0.45f * hair
                     && face.abruptness < 0.9f
                     && contact_with (work, k, INK_ZONE_GROUND).length < 0.3f * face.length)
             ? INK_ZONE_FACE
             : INK_ZONE_HAIR;
}

void
ink_patchwork_follow_body (const InkPatchwork *work)
{
  g_autofree guint8 *marks = ink_job_new (work->job, guint8, work->count);

  if (ink_job_stopped (work->job))
    return;
  for (guint32 k = 0; k < work->count; k++)
    if (work->patches[k].cells >= INK_CRUMB
        && work->patches[k].on_head > 0.6f * work->patches[k].cells)
      work->patches[k].zone = zone_on_head (work, k);
  follow_hair (work, marks);
  follow_skin (work, marks);
  ink_patchwork_judge_bareness (work);
  cover_gleams (work);
}
