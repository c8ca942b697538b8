/* Whether skin is dark, or only lies in shade. In a photo the two are often equally light, so
 * several signs add up to the odds. Most compare a part with the skin, which takes the light out.
 */
#include "figure.h"

#include "portable.h"
#include "quantile.h"

/* The head is sampled in so many steps each way from its middle, out to that share of its size. */
#define REACH 20
#define SIDE (2 * REACH + 1)
#define HEAD 0.8f
/* So many samples without a colour count among those of the hair. */
#define BLACK_HAIRS 8
/* What each sign adds to the log of the odds. Tones are logs too. On dark skin the whites, the
 * brows and the lower lip are lighter against the skin, and the upper lip is darker. */
#define FOR_LIT_SKIN (-4.1f)
#define FOR_EYES 4.6f
#define FOR_TEETH 1.5f
#define FOR_BROWS 1.2f
#define FOR_LOWER_LIP 9.1f
#define FOR_UPPER_LIP (-5.5f)
/* These two count a yellow tint. A photo without colour has neither, and gets the third. */
#define FOR_YELLOW_LIP (-10.6f)
#define FOR_YELLOW_HAIR (-3.4f)
#define FOR_GREY 0.75f
/* Beyond these, it is the background, a hat or a dye. */
#define BLUEST_HAIR (-0.05f)
#define YELLOWEST_HAIR 0.4f
/* To bleach dark skin is the worse fault, so a small chance is enough. Between the two
 * tones it takes more and more, and lighter skin is paper whatever the signs. */
#define DARK_SKIN 3.45f
#define FOR_LIGHT_SKIN 0.5f
#define MIDDLE_BROWN 0.42f
#define LIGHTEST_BROWN 0.61f
/* Tones of a face and of its lightest tenth. Under both, it is dark whatever the signs. */
#define DEEPEST_SHADE 0.23f
#define DIMMEST_SHINE 0.5f
/* Against the skin: the range beyond which a lower lip is painted. */
#define DARKEST_LIP (-0.45f)
#define LIGHTEST_LIP 0.35f
/* The same for lips among whiskers, which shade or hide them. */
#define DARKEST_IN_BEARD (-0.1f)
#define UPPER_IN_BEARD (-0.25f)
#define FAR_TURN 0.8f

typedef struct
{
  const InkFigure *figure;
  const InkFace *face;
  float scale;
  /* The skin's usual tone, that of its lightest tenth, and its yellow tint. */
  float tone, lit, yellow;
  float yellow_of_hair;
} Complexion;

typedef struct
{
  /* Both against the skin's. */
  float tone, yellow;
} Lip;

static float
log_tone (float tone)
{
  return ink_log (CLAMP (tone, 0.0f, 1.0f) + 0.04f);
}

static InkFaceOutline
outline_of (const Complexion *self, InkFacePart part)
{
  return ink_face_outline (self->face, part, 1 / self->scale);
}

/* The landmarks on that side may lie on the background. */
static gboolean
is_turned_away (const Complexion *self, int side)
{
  return ink_face_turn_to (self->face, side) > FAR_TURN;
}

static InkColor
color_at (const InkFigure *figure, InkVec at)
{
  return figure->colors[ink_grid_index (&figure->edges, ink_times (at, 0.5f))];
}

/* A beard, a fringe and the band where sunglasses would be have no say about the skin. */
static void
sample_head (Complexion *self)
{
  const InkFigure *figure = self->figure;
  InkFaceOutline oval = outline_of (self, INK_FACE_OVAL), lips = outline_of (self, INK_FACE_LIPS);
  float tones[SIDE * SIDE], yellows[SIDE * SIDE], hairs = BLACK_HAIRS,
                                                  size = self->face->size / self->scale;
  gsize count = 0;

  for (int row = -REACH; row <= REACH; row++)
    for (int column = -REACH; column <= REACH; column++)
      {
        InkVec away = ink_times ((InkVec){ (float)column, (float)row }, HEAD / REACH),
               at = ink_plus (ink_times (self->face->centre, 1 / self->scale),
                              ink_times (away, size));
        float level = ink_dot (away, self->face->down),
              depth = ink_outline_depth (&oval, at) / size,
              yellow = ink_lab_tint (color_at (figure, at)).y;
        gboolean is_hair = ink_grid_sample (&figure->hair, at) > 0.5f;

        if (is_hair && depth < 0 && level < 0.2f)
          {
            self->yellow_of_hair += yellow;
            hairs++;
          }
        if ((row == 0 && column == 0)
            || (!is_hair && depth > 0.03f && (level < -0.3f || level > 0)
                && ink_outline_depth (&lips, at) < 0))
          {
            yellows[count] = yellow;
            tones[count++] = ink_grid_sample (&figure->tone, at);
          }
      }
  self->yellow_of_hair /= hairs;
  self->yellow = ink_quantile (yellows, count, 0.5);
  self->tone = log_tone (ink_quantile (tones, count, 0.5));
  self->lit = log_tone (ink_quantile (tones, count, 0.9));
}

/* How much lighter than the skin its lightest place is. */
static float
white_of (const Complexion *self, InkFacePart part)
{
  const InkGrid *tone = &self->figure->tone;
  InkFaceOutline outline = outline_of (self, part);
  float lightest = 0;

  INK_EACH_CELL_NEAR (i, at, &outline, 0, tone)
    if (tone->at[i] > lightest && ink_outline_depth (&outline, at) > 0)
      lightest = tone->at[i];
  return fmaxf (log_tone (lightest) - self->tone, 0);
}

static Lip
look_at_lip (const Complexion *self, InkFacePart top)
{
  InkFaceOutline upper = outline_of (self, top), lower = outline_of (self, top + 1);
  InkColor color = { 0 };
  float tone = 0, count = 0;

  for (int k = is_turned_away (self, 0) ? upper.count / 2 + 2 : 1;
       k < (is_turned_away (self, 1) ? upper.count / 2 - 1 : upper.count - 1); k++)
    {
      InkVec at = ink_lerp (upper.at[k], lower.at[k], 0.5f);

      color += color_at (self->figure, at);
      tone += ink_grid_sample (&self->figure->tone, at);
      count++;
    }
  return (Lip){ log_tone (tone / count) - self->tone,
                ink_lab_tint (color / count).y - self->yellow };
}

static float
tone_of_brows (const Complexion *self)
{
  float tones[INK_MAX_PART_POINTS];
  int count = 0;

  for (int side = 0; side < 2; side++)
    {
      InkFaceOutline brow = outline_of (self, INK_FACE_BROW + side);

      for (int k = 0; k < brow.count / 2; k++)
        tones[count++] = ink_grid_sample (&self->figure->tone,
                                          ink_lerp (brow.at[k], brow.at[brow.count - 1 - k], 0.5f));
    }
  return log_tone (ink_quantile (tones, count, 0.35)) - self->tone;
}

static float
weigh_whites (const Complexion *self)
{
  float eyes = 0, teeth = white_of (self, INK_FACE_MOUTH);

  for (int side = 0; side < 2; side++)
    if (is_turned_away (self, side))
      teeth = 0;
    else
      eyes = fmaxf (eyes, white_of (self, INK_FACE_EYE + side));
  return FOR_EYES * eyes + FOR_TEETH * teeth;
}

static float
weigh_lips (const Complexion *self, InkBeard beard)
{
  Lip lower = look_at_lip (self, INK_FACE_LOWER_LIP_TOP);
  float upper = beard ? UPPER_IN_BEARD : look_at_lip (self, INK_FACE_UPPER_LIP_TOP).tone,
        darkest = beard ? DARKEST_IN_BEARD : DARKEST_LIP;

  return FOR_LOWER_LIP * CLAMP (lower.tone, darkest, LIGHTEST_LIP) + FOR_UPPER_LIP * upper
         + FOR_YELLOW_LIP * lower.yellow;
}

static gboolean
is_dark (Complexion self, InkBeard beard)
{
  sample_head (&self);
  if (self.tone > log_tone (LIGHTEST_BROWN))
    return FALSE;
  if (self.tone < log_tone (DEEPEST_SHADE) && self.lit < log_tone (DIMMEST_SHINE))
    return TRUE;

  float odds = FOR_LIT_SKIN * self.lit + weigh_whites (&self) + weigh_lips (&self, beard)
               + FOR_BROWS * tone_of_brows (&self)
               + FOR_YELLOW_HAIR * CLAMP (self.yellow_of_hair, BLUEST_HAIR, YELLOWEST_HAIR)
               + (self.face->is_grey ? FOR_GREY : 0),
        lightness = ink_ramp (self.tone, log_tone (MIDDLE_BROWN), log_tone (LIGHTEST_BROWN));
  return odds > DARK_SKIN + FOR_LIGHT_SKIN * lightness;
}

void
ink_figure_judge_complexions (InkJob *job, InkFigure *figure, const InkFaces *faces, float scale)
{
  for (gsize k = 0; k < faces->list.count && !ink_job_stopped (job); k++)
    figure->has_dark_skin[k] =
        is_dark ((Complexion){ figure, faces->list.at + k, .scale = scale }, figure->beards[k]);
}
