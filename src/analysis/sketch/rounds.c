/* Wheels, lamps, plates and balls: whole ellipses, where the edges show only parts. */
#include "rulings.h"

#include "portable.h"

#define SPOKES 48
#define LEAST_RADIUS 7.5f
#define FLATTEST 3.6f
/* The sine of the angle by which a piece has to turn, to be a part of one. */
#define LEAST_TURN 0.3f
/* An edge bears an ellipse out if it is so strong, and runs its way by this cosine. */
#define FAINTEST 0.45f
#define ALIGNED 0.95f
/* The share of an ellipse that has to be borne out: of any, of one of middling size, and of a hub.
 */
#define WHOLE 0.86f
#define WHOLE_MIDDLING 0.74f
#define WHOLE_HUB 0.6f
/* Against the hub's radius. */
#define TYRE 1.5f
/* Rubber has a lower tone, and less colour: a shadow keeps that of its ground. */
#define RUBBER 0.27f
#define RUBBER_CHROMA 14
/* Of an ellipse as a ruling. */
#define STRENGTH 1.8f
/* Only so many of the longest are tried, as each is with all others. */
#define MAX_BENDS 1500

typedef struct
{
  const InkEdgePiece *piece;
  /* Its middle, and the way from there to its hollow side. */
  InkVec at, inwards;
  float radius;
} Bend;

typedef struct
{
  InkEllipse ellipse;
  float support;
  gboolean is_hub;
} Round;

typedef struct
{
  InkJob *job;
  const InkGrid *edges;
  const InkFigure *figure;
  const InkVec *across;
  InkVec turns[SPOKES];
  INK_LIST (Bend) bends;
  INK_LIST (Round) rounds;
} Search;

static gboolean
is_likely (const Search *self, const InkEllipse *ellipse)
{
  float major = ink_length (ellipse->major), minor = ink_length (ellipse->minor);

  return minor > LEAST_RADIUS && major < FLATTEST * minor
         && major < (float)MAX (self->edges->width, self->edges->height) / 2;
}

/* Sets `found` to the edges that bear it out, and returns how many. */
static int
find_support (const Search *self, const InkEllipse *ellipse, float reach, InkVec *found)
{
  int count = 0;

  for (int k = 0; k < SPOKES; k++)
    {
      InkVec turn = self->turns[k], at = ink_ellipse_point (ellipse, turn),
             way = ink_unit (ink_minus (ink_times (ellipse->minor, turn.x),
                                        ink_times (ellipse->major, turn.y)));
      float best = FAINTEST;

      for (int step = -2; step <= 2; step++)
        {
          InkVec beside =
              ink_plus (at, ink_times ((InkVec){ way.y, -way.x }, reach * (float)step / 2));
          gsize cell = ink_grid_index (self->edges, beside);

          if (self->edges->at[cell] > best && fabsf (ink_cross (self->across[cell], way)) > ALIGNED)
            {
              best = self->edges->at[cell];
              found[count] = beside;
            }
        }
      count += best > FAINTEST;
    }
  return count;
}

static gboolean
is_rubber (const InkFigure *figure, InkVec at)
{
  InkColor lab = figure->colors[ink_grid_index (&figure->edges, ink_times (at, 0.5f))];

  return ink_grid_sample (&figure->tone, at) < RUBBER
         && ink_length ((InkVec){ lab[1], lab[2] }) < RUBBER_CHROMA;
}

/* The share of a ring that is. `size` is 1 on the ellipse. */
static float
rubber_on_ring (const Search *self, const InkEllipse *ellipse, float size)
{
  float share = 0;

  for (int k = 0; k < SPOKES; k++)
    share += (float)is_rubber (self->figure,
                               ink_ellipse_point (ellipse, ink_times (self->turns[k], size)));
  return share / SPOKES;
}

/* It stands upright in a dark ring, which does not go on all around as a dark table would. */
static gboolean
is_hub (const Search *self, const InkEllipse *ellipse)
{
  float major = ink_length (ellipse->major);

  return major > 1.7f * LEAST_RADIUS && major < 2.4f * ink_length (ellipse->minor)
         && (fabsf (ellipse->major.y) > 0.9f * major || ink_length (ellipse->minor) > 0.88f * major)
         && rubber_on_ring (self, ellipse, 1.18f) + rubber_on_ring (self, ellipse, 1.32f) > 1.65f
         && rubber_on_ring (self, ellipse, 0.9f) < 0.55f
         && rubber_on_ring (self, ellipse, 2.1f) < 0.75f;
}

static void
try_ellipse (Search *self, const InkVec *point, int count)
{
  InkVec found[SPOKES];
  Round round;

  if (!ink_ellipse_fit (point, count, &round.ellipse) || !is_likely (self, &round.ellipse))
    return;
  for (int pass = 0; pass < 3; pass++)
    {
      count =
          find_support (self, &round.ellipse, 1.5f + ink_length (round.ellipse.minor) / 40, found);
      if (count < SPOKES * 2 / 5 || !ink_ellipse_fit (found, count, &round.ellipse)
          || !is_likely (self, &round.ellipse))
        return;
    }

  float minor = ink_length (round.ellipse.minor);
  round.support = (float)find_support (self, &round.ellipse, 0.7f + minor / 100, found) / SPOKES;
  round.is_hub = round.support > WHOLE_HUB && is_hub (self, &round.ellipse);
  /* A small one is found by chance, and a gap in a large one is a long line that is not there. */
  if (round.is_hub
      || round.support > WHOLE
                             + (WHOLE_MIDDLING - WHOLE) * ink_ramp (minor, 10, 30)
                                   * ink_ramp (minor, 100, 60))
    (void)ink_list_push (self->job, &self->rounds, round);
}

static int
longest_first (const void *one, const void *other)
{
  const Bend *a = one, *b = other;

  return b->piece->span.count - a->piece->span.count;
}

static void
list_bends (Search *self, const InkEdgePieces *pieces)
{
  for (gsize k = 0; k < pieces->list.count; k++)
    {
      const InkArc *arc = &pieces->list.at[k].arc;
      float bend = 2 * arc->terms[2];

      if (fabsf (bend) * (arc->to - arc->from) > LEAST_TURN)
        (void)ink_list_push (
            self->job, &self->bends,
            (Bend){ &pieces->list.at[k], ink_arc_point (arc, 0),
                    ink_times ((InkVec){ -arc->way.y, arc->way.x }, copysignf (1, bend)),
                    1 / fabsf (bend) });
    }
  if (self->bends.count)
    ink_sort (self->bends.at, self->bends.count, sizeof *self->bends.at, longest_first);
  self->bends.count = MIN (self->bends.count, MAX_BENDS);
}

static gboolean
embrace (const Bend *one, const Bend *other)
{
  InkVec way = ink_minus (other->at, one->at);
  float apart = ink_length (way);

  return ink_dot (way, one->inwards) > 0.25f * apart
         && ink_dot (way, other->inwards) < -0.25f * apart
         && apart < 2.2f * MAX (one->radius, other->radius)
         && apart < 1.5f * (float)(one->piece->span.count + other->piece->span.count);
}

static void
try_pair (Search *self, const InkEdgePieces *pieces, const Bend *one, const Bend *other)
{
  enum
  {
    EACH = 8
  };
  InkVec points[2 * EACH];

  for (int i = 0; i < 2 * EACH; i++)
    {
      InkSpan span = (i < EACH ? one : other)->piece->span;

      points[i] = pieces->points.at[span.first + (span.count - 1) * (i % EACH) / (EACH - 1)];
    }
  try_ellipse (self, points, 2 * EACH);
}

static int
best_first (const void *one, const void *other)
{
  const Round *a = one, *b = other;

  return a->is_hub != b->is_hub ? b->is_hub - a->is_hub
                                : (a->support < b->support) - (a->support > b->support);
}

/* Ellipses may lie in each other, but not cross or touch. Nothing lies in a tyre. */
static gboolean
is_in_way (const Search *self, const Round *kept, const InkEllipse *ellipse)
{
  float room = 5 / ink_length (kept->ellipse.minor), least = INFINITY, most = 0;

  for (int k = 0; k < SPOKES; k++)
    {
      float size = ink_length (
          ink_ellipse_place (&kept->ellipse, ink_ellipse_point (ellipse, self->turns[k])));

      least = MIN (least, size);
      most = MAX (most, size);
    }
  return kept->is_hub ? least < TYRE : least < 1 + room && most > 1 - room;
}

static InkEllipse
scaled (InkEllipse ellipse, float size)
{
  return (InkEllipse){ ellipse.centre, ink_times (ellipse.major, size),
                       ink_times (ellipse.minor, size) };
}

static void
add_ellipse (InkJob *job, InkRulings *rulings, InkEllipse ellipse)
{
  InkSpan span = { rulings->points.count, (int)(6.3f * ink_length (ellipse.major)), TRUE, 0 };

  for (int i = 0; i < span.count; i++)
    {
      float angle = 2 * (float)G_PI * (float)i / (float)span.count;

      (void)ink_list_push (
          job, &rulings->points,
          ink_ellipse_point (&ellipse, (InkVec){ ink_cos (angle), ink_sin (angle) }));
    }
  (void)ink_list_push (job, &rulings->list, (InkRuling){ span, STRENGTH, TRUE });
}

static void
add_round (InkJob *job, InkRulings *rulings, const Round *round)
{
  add_ellipse (job, rulings, round->ellipse);
  if (!round->is_hub)
    return;
  add_ellipse (job, rulings, scaled (round->ellipse, TYRE));
  if (ink_length (round->ellipse.minor) > 2.5f * LEAST_RADIUS)
    add_ellipse (job, rulings, scaled (round->ellipse, 0.38f));
  (void)ink_list_push (job, &rulings->wheels, scaled (round->ellipse, TYRE));
}

void
ink_rulings_add_rounds (InkJob *job, InkRulings *rulings, const InkEdgePieces *pieces,
                        const InkVec *across, const InkFigure *figure)
{
  Search self = { job, &rulings->edges, figure, .across = across };
  gsize kept = 0;

  for (int k = 0; k < SPOKES; k++)
    self.turns[k] = (InkVec){ ink_cos (2 * (float)G_PI * (float)k / SPOKES),
                              ink_sin (2 * (float)G_PI * (float)k / SPOKES) };
  list_bends (&self, pieces);
  for (gsize k = 0; k < self.bends.count && !ink_job_stopped (job); k++)
    for (gsize other = 0; other < k; other++)
      if (embrace (&self.bends.at[k], &self.bends.at[other]))
        try_pair (&self, pieces, &self.bends.at[k], &self.bends.at[other]);
  if (self.rounds.count)
    ink_sort (self.rounds.at, self.rounds.count, sizeof *self.rounds.at, best_first);
  for (gsize k = 0; k < self.rounds.count; k++)
    {
      gsize other = 0;

      while (other < kept && !is_in_way (&self, &self.rounds.at[other], &self.rounds.at[k].ellipse))
        other++;
      if (other == kept)
        {
          self.rounds.at[kept++] = self.rounds.at[k];
          add_round (job, rulings, &self.rounds.at[k]);
        }
    }
  g_free (self.bends.at);
  g_free (self.rounds.at);
}
