/* The colouring page of a place or a thing. Its rulings come first, and the borders of its large
 * regions fill in where there is none. Of the areas between them, those that matter stay. */
#include "artist.h"

#include "portable.h"

/* The least merit of a wall, and of one that is drawn though it parts no areas. */
#define LEAST_MERIT 4.4f
#define PLAIN_MERIT 11
/* In octaves, over the whole of that setting. */
#define DETAIL_RANGE 1.4f
/* In cells, between two lines that run side by side. */
#define ROOM 7.5f
#define SHORTEST_FILLING 8
/* In points. A longer edge among leaves is that of a trunk, a roof or a lawn. */
#define LONGEST_LEAF 60
/* What a ruling gains on the border of a region and on the motif, and what it loses in gravel and
 * among leaves. */
#define FOR_BORDER 0.45f
#define FOR_MOTIF 0.7f
#define AGAINST_PATTERN 0.6f
#define AGAINST_LEAVES 0.75f
/* Heights of walls: the least that parts two areas, one that always does, and one that only
 * closes a gap. */
#define LOWEST 0.9f
#define SURE 9
#define STOPGAP 0.15f
/* In cells. */
#define SMALLEST_AREA 210
#define NARROWEST_AREA 7

typedef struct
{
  const InkArtist *artist;
  /* Above 0 near the border of a region. */
  InkGrid bordered;
  InkWalls walls;
  /* What an edge's strength is held against. */
  float demand;
} Page;

typedef struct
{
  const InkRuling *ruling;
  float strength, merit;
} Candidate;

/* Either the stretches between zones, which stay as they are, or the others. */
static void
lay_borders (Page *self, const InkPolylines *borders, const guint8 *parts_zones,
             gboolean wants_sure)
{
  InkJob *job = self->artist->job;
  InkWallKind sure = { SURE, .is_firm = TRUE, .room = ROOM, .insists = TRUE };
  InkVecs path = { 0 };

  for (gsize k = 0; k < borders->lines.count && !ink_job_stopped (job); k++)
    {
      InkSpan line = borders->lines.at[k];
      const InkVec *point = borders->points.at + line.first;

      for (int i = 0; i <= ink_span_sides (line); i++)
        if (i < ink_span_sides (line) && parts_zones[line.first + i] == wants_sure)
          ink_walls_add_straight (job, &path, point[i], point[(i + 1) % line.count]);
        else
          {
            ink_walls_lay (&self->walls, path.at, (InkSpan){ .count = (int)path.count },
                           wants_sure ? sure : (InkWallKind){ 0 },
                           wants_sure ? 0 : SHORTEST_FILLING);
            path.count = 0;
          }
    }
  g_free (path.at);
}

/* What a detail mask multiplies an edge's strength by. */
static float
stress_at (const InkArtist *artist, InkVec at)
{
  float extra = ink_extra_detail (artist->emphasis, artist->settings->mask_strength,
                                  ink_times (at, artist->cues->scale));

  return extra == 0 ? 1 : ink_exp2 (DETAIL_RANGE * extra);
}

/* 1 for the usual place. */
static float
welcome_at (const Page *self, InkVec at, float is_short)
{
  const InkFigure *figure = self->artist->figure;

  return (1 + FOR_BORDER * (float)(self->bordered.at[ink_grid_index (&self->bordered, at)] > 0))
         * (1 + FOR_MOTIF * (ink_figure_interest_at (figure, at) - 1.1f))
         * (1 - AGAINST_PATTERN * is_short * ink_figure_half_at (&figure->pattern, at))
         * (1 - AGAINST_LEAVES * is_short * ink_figure_half_at (&figure->foliage, at))
         * stress_at (self->artist, at);
}

static Candidate
weigh (const Page *self, const InkRuling *ruling)
{
  const InkVec *point = self->artist->rulings->points.at + ruling->span.first;
  int samples = ruling->span.count / 5 + 1;
  float strength = 0, is_short = ink_ramp ((float)ruling->span.count, 110, 25);

  for (int k = 0; k < samples; k++)
    strength +=
        ruling->strength
        * welcome_at (self, point[ruling->span.count * (2 * k + 1) / (2 * samples)], is_short)
        / (float)samples;
  return (Candidate){ ruling, strength, ink_ruling_merit (strength, ruling->span) };
}

static void
lay_rounds (Page *self)
{
  const InkRulings *rulings = self->artist->rulings;

  for (const InkRuling *each = rulings->list.at; each < rulings->list.at + rulings->list.count;
       each++)
    if (each->span.closed && weigh (self, each).strength > self->demand)
      ink_walls_lay (&self->walls, rulings->points.at + each->span.first, each->span,
                     (InkWallKind){ SURE, .is_firm = TRUE, .room = 0.6f * ROOM }, 0);
  for (gsize k = 0; k < rulings->wheels.count && !ink_job_stopped (self->artist->job); k++)
    {
      const InkEllipse *wheel = &rulings->wheels.at[k];
      int reach = (int)ink_length (wheel->major);

      for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++)
          {
            InkVec at = ink_plus (wheel->centre, (InkVec){ (float)x, (float)y });

            if (ink_length (ink_ellipse_place (wheel, at)) < 1)
              ink_walls_keep_off (&self->walls, ink_grid_index (&self->bordered, at));
          }
    }
}

/* Faces are drawn later, and what was removed stays bare. */
static void
spare_faces_and_ground (const Page *self)
{
  const InkArtist *artist = self->artist;

  INK_EACH_CELL (i, artist->job, &artist->figure->body)
    if (artist->sight.subject ? artist->sight.removes && artist->figure->body.at[i] < 0.5f
                              : artist->figure->body.at[i] > 0.2f)
      ink_walls_keep_off (&self->walls, i);
}

static int
by_merit (const void *one, const void *other)
{
  const Candidate *a = one, *b = other;

  return (a->merit < b->merit) - (a->merit > b->merit);
}

static gboolean
is_leaf (const Page *self, const InkRuling *ruling)
{
  InkVec middle = self->artist->rulings->points.at[ruling->span.first + ruling->span.count / 2];

  return ruling->span.count < LONGEST_LEAF
         && ink_figure_half_at (&self->artist->figure->foliage, middle) > 0.2f;
}

static void
lay_arcs (Page *self)
{
  InkJob *job = self->artist->job;
  const InkRulings *rulings = self->artist->rulings;
  g_autofree Candidate *candidates = ink_job_new (job, Candidate, rulings->list.count);
  float least = LEAST_MERIT * self->demand;
  gsize count = 0;

  for (gsize k = 0; k < rulings->list.count && !ink_job_stopped (job); k++)
    {
      candidates[count] = weigh (self, &rulings->list.at[k]);
      count += !rulings->list.at[k].span.closed && candidates[count].merit > least;
    }
  if (count)
    ink_sort (candidates, count, sizeof *candidates, by_merit);
  for (gsize k = 0; k < count; k++)
    {
      const InkRuling *ruling = candidates[k].ruling;
      float strength = candidates[k].strength,
            /* What a stronger line leaves of it has to be well worth drawing. */
          shortest = 6 + 2.2f * least * least / (strength * strength);

      ink_walls_lay (
          &self->walls, rulings->points.at + ruling->span.first, ruling->span,
          (InkWallKind){ strength, ruling->is_firm && !is_leaf (self, ruling), .room = ROOM },
          (int)MIN (shortest, 0.7f * (float)ruling->span.count));
    }
}

/* Of a wall that is no ruling. The border of a blur, or of a shadow on what is built, is low. */
static float
height_by_photo (const Page *self, gsize cell)
{
  const InkArtist *artist = self->artist;
  InkVec at = ink_grid_middle (&self->bordered, cell);
  float edge = artist->rulings->edges.at[cell];

  if (self->bordered.at[cell] <= 0)
    return 0.01f + 0.35f * edge;
  return 0.35f + 0.45f * edge + 0.2f * artist->cues->focus.at[cell]
         + 0.6f
               * MAX (ink_figure_half_at (&artist->figure->pattern, at),
                      ink_figure_half_at (&artist->figure->foliage, at));
}

static void
raise_line (const InkGrid *heights, const InkVec *point, InkSpan line, float height)
{
  for (int i = 0; i < ink_span_sides (line); i++)
    {
      InkVec from = point[i], to = point[(i + 1) % line.count];
      int steps = (int)(2 * ink_distance (from, to)) + 1;

      for (int k = 0; k < steps; k++)
        {
          float *cell =
              &heights->at[ink_grid_index (heights, ink_lerp (from, to, (float)k / (float)steps))];

          *cell = MAX (*cell, height);
        }
    }
}

/* How well each wall parts what lies beside it: a long one better. */
static InkGrid
find_heights (const Page *self, const InkPolylines *borders)
{
  InkJob *job = self->artist->job;
  const InkWalls *walls = &self->walls;
  InkGrid heights = ink_grid_like (job, &walls->owners);

  INK_EACH_CELL (i, job, &heights)
    if (walls->owners.at[i] > 0)
      heights.at[i] =
          height_by_photo (self, i) * stress_at (self->artist, ink_grid_middle (&heights, i));
  for (gsize k = 0; k < walls->list.count && !ink_job_stopped (job); k++)
    {
      const InkWall *wall = &walls->list.at[k];

      raise_line (&heights, walls->points.at + wall->span.first, wall->span,
                  wall->kind.strength * MIN (0.6f + (float)wall->span.count / 125, 1.4f));
    }
  /* Where walls stand in for a border, they may leave a gap. Elsewhere it is merged away. */
  for (gsize k = 0; k < borders->lines.count && !ink_job_stopped (job); k++)
    raise_line (&heights, borders->points.at + borders->lines.at[k].first, borders->lines.at[k],
                STOPGAP);
  return heights;
}

/* For g_free(): the number of each cell's area. */
static guint32 *
find_areas (const Page *self, const InkPolylines *borders)
{
  const InkArtist *artist = self->artist;
  g_auto (InkGrid) heights = find_heights (self, borders);
  InkMerging merging = { { LOWEST * self->demand },
                         { SMALLEST_AREA
                           * ink_exp2 (2 * MAX (0.5f - artist->settings->detail, -0.1f)) },
                         0.007f,
                         NARROWEST_AREA };

  return ink_regions_behind_walls (
             artist->job, (InkTerrain){ &heights, .colors = artist->figure->colors }, &merging)
      .of_cell;
}

void
ink_artist_rule_page (const InkArtist *artist, const InkPolylines *borders,
                      const guint8 *parts_zones)
{
  InkJob *job = artist->job;
  Page self = { artist, ink_grid_like (job, &artist->taken), ink_walls_new (job, &artist->taken),
                artist->rulings->richness
                    * ink_exp2 (DETAIL_RANGE * (0.5f - artist->settings->detail)) };

  for (gsize i = 0; i < borders->points.count && !ink_job_stopped (job); i++)
    ink_grid_stamp (&self.bordered, borders->points.at[i], borders->points.at[i], 4, 0);
  lay_borders (&self, borders, parts_zones, TRUE);
  spare_faces_and_ground (&self);
  if (!ink_job_stopped (job))
    lay_rounds (&self);
  lay_arcs (&self);
  lay_borders (&self, borders, parts_zones, FALSE);
  ink_walls_extend (&self.walls);

  g_autofree guint32 *area = find_areas (&self, borders);
  ink_grid_clear (&self.bordered);
  ink_artist_draw_walls (artist, &self.walls, area, PLAIN_MERIT * self.demand);
  ink_walls_clear (&self.walls);
}
