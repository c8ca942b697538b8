/* Strokes: which stretches of the outlines and of the thin lines are drawn, and how wide. */
#include "artist.h"

#define TAPER_LENGTH 12.0f
/* Without pressure, every stroke has this radius. */
#define EVEN_RADIUS 0.9f
#define SIDE_REACH 2.5f
#define BEND_REACH 9
#define AGAINST_BENDS 4
#define AGAINST_SPOTS 0.8f
#define FOR_STEP 1.7f
#define FOR_TINT 2.5f
#define FOR_SURENESS 1.5f
#define EVEN_SURENESS 0.42f
/* From end to end, in plain cloth; and the texture that doubles it. */
#define SHORTEST_FOLD 18
#define WEAVE 0.012f
/* A tone. */
#define DARK_HAIR 0.45f
/* On a colouring page, a line between fingers is far shorter than a fold. */
#define FINGER 30
/* Length counts up to this many times a manner's. */
#define LONG_STROKE 3.5f
#define HEM_ROOM 3.0f

typedef struct
{
  InkVec at;
  /* How much it deserves ink: 1 is just enough. */
  float merit, radius;
} Dab;

typedef struct
{
  /* A stroke goes on while its merit is above this. */
  float faintest;
  /* The length at which a stroke of merit 1 is drawn. A stronger one may be shorter. */
  float length, shortest;
  /* How far to its sides no other line is drawn. */
  float room;
} Manner;

static void
draw_stroke (InkArtist *self, const Dab *dabs, int count, const gboolean tapers[2], float room)
{
  const InkInkingSettings *settings = self->settings;
  float reach = MIN (TAPER_LENGTH, 0.45f * (float)count);

  for (int i = 0; i + 1 < count; i++)
    {
      float to_end = MIN (tapers[0] ? (float)i : reach, tapers[1] ? (float)(count - 2 - i) : reach),
            rest = 1 - MIN (to_end / reach, 1.0f),
            pressed = dabs[i].radius * (1 - 0.75f * rest * rest),
            radius = settings->closed_only
                         ? ink_artist_page_radius (self)
                         : settings->weight
                               * (EVEN_RADIUS + settings->pressure * (pressed - EVEN_RADIUS));

      ink_artist_stamp (self, dabs[i].at, dabs[i + 1].at, radius);
      if (room > 0)
        ink_grid_stamp (&self->taken, dabs[i].at, dabs[i + 1].at, room + radius, 0);
    }
}

static void
even_out (Dab *dabs, int count, float memory)
{
  for (int pass = 0; pass < 2; pass++)
    for (int k = 1; k < count; k++)
      {
        Dab *dab = dabs + (pass ? count - 1 - k : k), *last = pass ? dab + 1 : dab - 1;

        dab->merit += memory * (last->merit - dab->merit);
        dab->radius += memory * (last->radius - dab->radius);
      }
}

/* Strokes in black cloth are paper, and so they stand out. Only long and calm ones are folds. */
static gboolean
is_lint (const InkArtist *self, const Dab *dabs, int count)
{
  return ink_artist_knows_figure (self) && !self->settings->closed_only
         && ink_artist_is_black_cloth (self, ink_grid_index (&self->threshold, dabs[count / 2].at))
         && ink_distance (dabs[0].at, dabs[count - 1].at)
                < SHORTEST_FOLD
                      * (1 + ink_grid_sample (&self->cues->texture, dabs[count / 2].at) / WEAVE);
}

/* Whole stretches are drawn or left out, never single dabs. There is room for one more of those. */
static void
draw_worthy (InkArtist *self, Dab *dabs, InkSpan line, guint loose, Manner manner)
{
  int count = line.count + line.closed;

  dabs[line.count] = dabs[0];
  for (int from = 0, to; from < count; from = to + 1)
    {
      float sum = 0;

      for (to = from; to < count && dabs[to].merit > manner.faintest; to++)
        sum += dabs[to].merit;

      float length = (float)(to - from);
      gboolean is_finger =
          self->settings->closed_only && to > from
          && ink_figure_on_limb (self->figure,
                                 ink_grid_index (&self->threshold, dabs[(from + to) / 2].at))
                 > 0.5f;
      if (length >= manner.shortest && !is_lint (self, dabs + from, to - from)
          && sum / length * sqrtf (MIN (length / (is_finger ? FINGER : manner.length), LONG_STROKE))
                 >= 1)
        draw_stroke (self, dabs + from, to - from,
                     (gboolean[]){ from > 0 || loose & 1, to < count || loose & 2 }, manner.room);
    }
}

/* An arm can be as light as its sleeve. Shade changes no tint, so in ink this parts the two. */
static float
tint_step (const InkArtist *self, InkVec at, InkVec aside)
{
  const InkFigure *figure = self->figure;
  InkVec tints[2];

  if (!ink_artist_knows_person (self) || self->settings->closed_only)
    return 0;
  for (int side = 0; side < 2; side++)
    tints[side] = ink_lab_tint (figure->colors[ink_grid_index (
        &figure->edges,
        ink_times (ink_plus (at, ink_times (aside, (side ? 2 : -2) * SIDE_REACH)), 0.5f))]);
  return ink_distance (tints[0], tints[1]);
}

/* Its radius is, for now, how far to its dark side the outline moves. */
static Dab
judge_outline (const InkArtist *self, InkVec at, InkVec aside, float sureness, float leniency)
{
  const InkPhotoCues *cues = self->cues;
  InkVec one = ink_plus (at, ink_times (aside, SIDE_REACH)),
         other = ink_minus (at, ink_times (aside, SIDE_REACH));
  float step = ink_grid_sample (&cues->light, other) - ink_grid_sample (&cues->light, one),
        of_spot = ink_grid_sample (&cues->spot, step > 0 ? one : other) / (fabsf (step) + 0.05f);
  /* The side of a brow or a lip is no outline: that is one dark mark. Nor is a soft shadow's. */
  float is_apart = 1 - AGAINST_SPOTS * CLAMP (of_spot, 0.0f, 1.3f),
        is_clear = MIN (FOR_STEP * fabsf (step) + FOR_TINT * tint_step (self, at, aside)
                            + FOR_SURENESS * (sureness - EVEN_SURENESS),
                        1.0f);

  is_clear += leniency * cues->focus.at[ink_grid_index (&cues->focus, at)] * (1 - is_clear);
  return (Dab){ at, is_apart * is_clear, CLAMP (6 * step, -1.0f, 1.0f) };
}

/* A shadow on a face has no outline, and neither has a lock among strands. */
static float
welcome_for_outline (const InkArtist *self, InkVec at)
{
  gsize cell = ink_grid_index (&self->threshold, at);

  if (self->reserved.at[cell] > 0 || (self->settings->closed_only && self->taken.at[cell] > 0))
    return 0;
  if (!ink_artist_knows_figure (self))
    {
      float interest = ink_figure_interest_at (self->figure, at);

      return self->settings->closed_only ? interest * interest : 1;
    }
  return (1
          - 0.45f * self->figure->skin.at[cell]
                * (self->settings->closed_only ? 1 : 1 - ink_figure_on_limb (self->figure, cell)))
         * (self->settings->strands > 0 && (self->sight.faces || !self->settings->closed_only)
                ? ink_ramp (self->figure->hair.at[cell], 1, 0.8f)
                : 1);
}

void
ink_artist_draw_outlines (InkArtist *self, const InkStrokes *outlines)
{
  g_autofree Dab *dabs = ink_job_new (self->job, Dab, outlines->set.points.count + 1);
  float amount = self->settings->outlines, leniency = 2 * MAX (amount - 0.5f, 0.0f);

  for (gsize k = 0; k < outlines->set.lines.count && !ink_job_stopped (self->job); k++)
    {
      InkSpan line = outlines->set.lines.at[k];
      const InkVec *point = outlines->set.points.at + line.first;
      const float *sureness = outlines->weight.at + line.first;

      for (int i = 0; i < line.count; i++)
        dabs[i] = judge_outline (self, ink_times (point[i], 1 / self->cues->scale),
                                 ink_aside_at (point, line.count, i), sureness[i], leniency);
      even_out (dabs, line.count, 0.9f);
      for (int i = 0; i < line.count; i++)
        dabs[i] = (Dab){ ink_plus (dabs[i].at,
                                   ink_times (ink_aside_at (point, line.count, i), dabs[i].radius)),
                         dabs[i].merit, (0.4f + 1.2f * amount) * (0.5f + 1.5f * sureness[i]) };
      for (int i = 0; i < line.count; i++)
        dabs[i].merit *= welcome_for_outline (self, dabs[i].at);
      draw_worthy (self, dabs, line, outlines->loose.at[k],
                   self->settings->closed_only
                       ? (Manner){ 0.2f, ink_artist_knows_person (self) ? 40 : 28, 16, 4 }
                       : (Manner){ 0.12f, 20, 6, 2 });
    }
}

/* Grain and pores wriggle; hairs, folds and whiskers flow. */
static float
straightness (const InkVec *point, int count, int i)
{
  InkVec here = ink_aside_at (point, count, i);
  float bend = 1
               - fabsf (ink_dot (ink_aside_at (point, count, i - BEND_REACH), here)
                        * ink_dot (ink_aside_at (point, count, i + BEND_REACH), here));

  return 1 / (1 + AGAINST_BENDS * bend);
}

/* A hem is left to an outline that runs beside it, and to the edge of black cloth. */
static gboolean
has_room_for_hem (const InkArtist *self, InkVec at, InkVec aside)
{
  for (int side = -1; side <= 1; side++)
    {
      gsize cell = ink_grid_index (&self->threshold,
                                   ink_plus (at, ink_times (aside, (float)side * HEM_ROOM)));

      if (self->taken.at[cell] > 0 || self->reserved.at[cell] > 0
          || ink_artist_is_black_cloth (self, cell))
        return FALSE;
    }
  return TRUE;
}

void
ink_artist_draw_hems (InkArtist *self, const InkStrokes *hems)
{
  g_autofree Dab *dabs = ink_job_new (self->job, Dab, hems->set.points.count + 1);

  for (gsize k = 0; k < hems->set.lines.count && !ink_job_stopped (self->job); k++)
    {
      InkSpan line = hems->set.lines.at[k];
      const InkVec *point = hems->set.points.at + line.first;

      for (int i = 0; i < line.count; i++)
        dabs[i] = (Dab){ point[i],
                         has_room_for_hem (self, point[i], ink_aside_at (point, line.count, i))
                             ? MIN (hems->weight.at[line.first + i], 1.5f)
                                   * straightness (point, line.count, i)
                             : 0,
                         0.4f + 1.2f * self->settings->outlines };
      draw_worthy (self, dabs, line, 0, (Manner){ 0.15f, 25, 8, HEM_ROOM });
    }
}

/* Dark hair has its strands, which a line from the photo would cross. */
static gboolean
has_room_for_line (const InkArtist *self, gsize cell)
{
  return self->taken.at[cell] <= 0 && self->reserved.at[cell] <= 0
         && !(ink_artist_knows_person (self) && !self->settings->closed_only
              && self->settings->strands > 0 && self->figure->hair.at[cell] > 0.8f
              && self->figure->tone.at[cell] < DARK_HAIR && self->framed.at[cell] <= 0
              && self->figure->stubble.at[cell] <= 0);
}

static void
draw_lines (InkArtist *self, const InkStrokes *lines, float max_radius, Manner manner)
{
  g_autofree Dab *dabs = ink_job_new (self->job, Dab, lines->set.points.count + 1);

  for (gsize k = 0; k < lines->set.lines.count && !ink_job_stopped (self->job); k++)
    {
      InkSpan line = lines->set.lines.at[k];
      const InkVec *point = lines->set.points.at + line.first;

      for (int i = 0; i < line.count; i++)
        {
          float contrast = lines->weight.at[line.first + i],
                merit = straightness (point, line.count, i) * contrast
                        / self->threshold.at[ink_grid_index (&self->threshold, point[i])];

          dabs[i] = (Dab){ point[i], MIN (merit, 4.0f), MIN (0.42f + 3.5f * contrast, max_radius) };
        }
      even_out (dabs, line.count, 0.7f);
      for (int i = 0; i < line.count; i++)
        if (!has_room_for_line (self, ink_grid_index (&self->threshold, point[i])))
          dabs[i].merit = 0;
      draw_worthy (self, dabs, line, lines->loose.at[k], manner);
    }
}

/* A light line is drawn only if it is long, as a whisker is. Its dark sides are then left out. A
 * colouring page takes only the plainest lines, such as the frame of glasses or a window. */
void
ink_artist_draw_lines (InkArtist *self)
{
  if (self->settings->closed_only)
    {
      draw_lines (self, self->cues->dark_lines, 1,
                  (Manner){ 0.6f, ink_artist_knows_person (self) ? 130 : 80, 16,
                            ink_artist_knows_figure (self) ? 6 : 11 });
      return;
    }
  draw_lines (self, self->cues->light_lines, 0.5f, (Manner){ 0.2f, 60, 45, 4.5f });
  draw_lines (self, self->cues->dark_lines, 1.25f, (Manner){ 0.35f, 20, 6, 0 });
}
