#include "rulings.h"

#include "lab.h"
#include "portable.h"

#define EDGE_BLUR 1.3f
/* Colours are softer than tones in a photo. */
#define COLOR_BLUR 1.7f
#define COLOR_SHARE 0.8f
/* A slope: an edge is held against this, and against those around it. */
#define CALM 1.5f
#define STRONGEST 2.2f
/* From a slope to a contrast. */
#define AS_CONTRAST 0.0128f
/* At how many distances the colours beside an edge are compared, and a plain difference. */
#define SIDE_STEPS 5
#define PLAIN_STEP 20
/* The share of long edges, among the strong ones of a coat. */
#define LONG_IN_FUR 0.5f
/* Edges are counted by their direction, in cells so much larger. */
#define DIRECTIONS 12
#define COMPANY_CELL 8

typedef struct
{
  const InkSource *picture;
  InkGrid channels[3];
  /* The structure tensor's doubled angle. */
  InkGrid cosine, sine;
  InkGrid slope;
  InkVec *across;
} Gradient;

/* A step counts for more in the dark. */
static void
read_row (int y, InkScratch *scratch, gpointer data)
{
  const Gradient *self = data;
  InkPixels pixels =
      ink_source_read (self->picture, (InkRect){ 0, y, self->picture->width, 1 }, scratch);

  for (int x = 0; x < self->picture->width; x++)
    {
      InkColor rgba = { 0 };

      for (int c = 0; c < 4; c++)
        rgba[c] = *ink_plane_at (&pixels.plane[c], x, y);

      InkColor lab = ink_lab_from_rgb (rgba + 1 - rgba[3]);
      for (int c = 0; c < 3; c++)
        ink_grid_row (&self->channels[c], y)[x] =
            c ? COLOR_SHARE * lab[c] : 14 * sqrtf (MAX (lab[0], 0.0f) + 6);
    }
}

static void
differentiate_row (int y, InkScratch *scratch, gpointer data)
{
  const Gradient *self = data;
  int width = self->slope.width;

  for (int x = 0; x < width; x++)
    {
      InkVec sum = { 0 };

      for (const InkGrid *grid = self->channels; grid < self->channels + 3; grid++)
        sum = ink_plus (
            sum, ink_double_angle ((InkVec){ ink_grid_row (grid, y)[MIN (x + 1, width - 1)]
                                                 - ink_grid_row (grid, y)[MAX (x - 1, 0)],
                                             ink_grid_row (grid, MIN (y + 1, grid->height - 1))[x]
                                                 - ink_grid_row (grid, MAX (y - 1, 0))[x] }));
      ink_grid_row (&self->cosine, y)[x] = sum.x;
      ink_grid_row (&self->sine, y)[x] = sum.y;
      ink_grid_row (&self->slope, y)[x] = AS_CONTRAST * sqrtf (ink_length (sum)) / 2;
    }
}

static void
soften (InkJob *job, InkGrid *grid, float sigma)
{
  g_auto (InkGrid) sharp = *grid;

  *grid = ink_grid_blur (job, &sharp, sigma);
}

/* Leaves only `slope`, as a contrast, and `across`. */
static Gradient
find_gradient (InkJob *job, const InkSource *picture)
{
  Gradient self = { picture, .slope = ink_grid_new (job, picture->width, picture->height) };
  InkGrid *spent[] = { self.channels, self.channels + 1, self.channels + 2, &self.cosine,
                       &self.sine };

  for (gsize k = 0; k < G_N_ELEMENTS (spent); k++)
    *spent[k] = ink_grid_like (job, &self.slope);
  ink_job_for_each (job, picture->height, read_row, &self);
  for (int c = 0; c < 3; c++)
    soften (job, &self.channels[c], c ? COLOR_BLUR : EDGE_BLUR);
  ink_job_for_each (job, picture->height, differentiate_row, &self);
  soften (job, &self.cosine, 1);
  soften (job, &self.sine, 1);
  self.across = ink_job_new (job, InkVec, ink_grid_cells (job, &self.slope));
  INK_EACH_CELL (i, job, &self.slope)
    self.across[i] = ink_half_angle (self.cosine.at[i], self.sine.at[i]);
  for (gsize k = 0; k < G_N_ELEMENTS (spent); k++)
    ink_grid_clear (spent[k]);
  return self;
}

static InkColor
color_at (const InkFigure *figure, InkVec at)
{
  return figure->colors[ink_grid_index (&figure->edges, ink_times (at, 0.5f))];
}

static float
in_grain (const InkGrid *texture, const InkEdgePiece *piece)
{
  return ink_ramp (ink_grid_sample (texture, piece->arc.middle), 0.012f, 0.035f);
}

/* Grain and stripes have the same colour on both sides, at least from afar. */
static float
judge_piece (const InkRulings *self, const InkFigure *figure, const InkGrid *texture,
             const InkEdgePiece *piece, const InkVec *point)
{
  InkVec aside = { -piece->arc.way.y, piece->arc.way.x };
  InkColor step = { 0 };
  float sum = 0, count = (float)piece->span.count;

  for (int i = 0; i < piece->span.count; i++)
    {
      sum += self->edges.at[ink_grid_index (&self->edges, point[i])];
      for (int reach = 3; reach < 3 + 2 * SIDE_STEPS; reach += 2)
        step += color_at (figure, ink_plus (point[i], ink_times (aside, (float)reach)))
                - color_at (figure, ink_minus (point[i], ink_times (aside, (float)reach)));
    }
  float plainness =
      MIN (sqrtf (ink_color_squared (step)) / (SIDE_STEPS * count * PLAIN_STEP), 1.3f);
  return sum / count * (1 + (0.45f + 0.3f * in_grain (texture, piece)) * (plainness - 1));
}

static float
direction_of (const InkEdgePiece *piece)
{
  return DIRECTIONS * (ink_atan2 (piece->arc.way.y, piece->arc.way.x) / (float)G_PI + 1);
}

/* In what is built, short edges run the way of others. Among leaves or reflections they do not, and
 * count for less. The rulings are those of the pieces. */
static void
judge_company (InkJob *job, const InkRulings *self, const InkEdgePieces *pieces,
               const InkGrid *texture)
{
  InkGrid lengths[DIRECTIONS];

  for (int k = 0; k < DIRECTIONS; k++)
    lengths[k] = ink_grid_new (job, self->edges.width / COMPANY_CELL + 1,
                               self->edges.height / COMPANY_CELL + 1);
  for (gsize k = 0; k < self->list.count && !ink_job_stopped (job); k++)
    {
      const InkRuling *ruling = &self->list.at[k];
      float direction = direction_of (&pieces->list.at[k]), share = direction - floorf (direction);

      for (int i = 0; i < ruling->span.count; i++)
        for (int next = 0; next < 2; next++)
          lengths[((int)direction + next) % DIRECTIONS].at[ink_grid_index (
              lengths, ink_times (self->points.at[ruling->span.first + i], 1.0f / COMPANY_CELL))] +=
              ruling->strength * (next ? share : 1 - share);
    }
  for (int k = 0; k < DIRECTIONS; k++)
    soften (job, &lengths[k], 3);
  for (gsize k = 0; k < self->list.count && !ink_job_stopped (job); k++)
    {
      InkRuling *ruling = &self->list.at[k];
      gsize cell =
          ink_grid_index (lengths, ink_times (pieces->list.at[k].arc.middle, 1.0f / COMPANY_CELL));
      float direction = direction_of (&pieces->list.at[k]), share = direction - floorf (direction),
            alike = (1 - share) * lengths[(int)direction % DIRECTIONS].at[cell]
                    + share * lengths[((int)direction + 1) % DIRECTIONS].at[cell],
            all = 1e-6f;

      for (int other = 0; other < DIRECTIONS; other++)
        all += lengths[other].at[cell];

      float is_stray =
          ink_ramp (alike / all, 0.17f, 0.08f) * ink_ramp ((float)ruling->span.count, 55, 20);
      ruling->strength *= 1 - (0.35f + 0.3f * in_grain (texture, &pieces->list.at[k])) * is_stray;
      ruling->is_firm = (float)ruling->span.count
                        > (pieces->list.at[k].arc.is_straight ? 12 : 24) + 24 * is_stray;
    }
  for (int k = 0; k < DIRECTIONS; k++)
    ink_grid_clear (&lengths[k]);
}

static void
add_piece (InkJob *job, InkRulings *self, const InkEdgePiece *piece, float strength)
{
  const InkArc *arc = &piece->arc;
  InkSpan span = { .first = self->points.count, .count = (int)(arc->to - arc->from) + 2 };

  for (int i = 0; i < span.count; i++)
    (void)ink_list_push (
        job, &self->points,
        ink_arc_point (arc,
                       arc->from + (arc->to - arc->from) * (float)i / (float)(span.count - 1)));
  (void)ink_list_push (job, &self->list, (InkRuling){ span, .strength = strength });
}

/* The edges of a coat are short. */
static gboolean
is_furry (InkJob *job, const InkRulings *self, const InkFigure *figure)
{
  float all = 0, of_long = 0;

  for (gsize k = 0; k < self->list.count && !ink_job_stopped (job); k++)
    {
      const InkRuling *ruling = &self->list.at[k];
      float length = (float)ruling->span.count;

      if (ruling->strength > 1
          && ink_grid_sample (&figure->body,
                              self->points.at[ruling->span.first + ruling->span.count / 2])
                 > 0.02f)
        {
          all += length;
          of_long += length * ink_ramp (length, 30, 70);
        }
    }
  return of_long < LONG_IN_FUR * all;
}

/* A plain or dull picture has few strong edges, and needs its faint ones. */
static float
find_richness (const InkRulings *self)
{
  float length = 0;

  for (gsize k = 0; k < self->list.count; k++)
    if (ink_ruling_merit (self->list.at[k].strength, self->list.at[k].span) > 5)
      length += (float)self->list.at[k].span.count;
  return 0.7f + 0.36f * ink_ramp (length, 3000, 24000);
}

static gpointer
rule (const InkRun *run)
{
  InkJob *job = run->job;
  const InkFigureSettings *settings = run->params;
  const InkFigure *figure = ink_get_figure (run, *settings);
  const InkGrid *texture = &ink_get_photo_cues (run, settings->cues)->texture;
  InkRulings *self = g_new0 (InkRulings, 1);

  /* Ruled, clothes and coats would be a jigsaw. */
  if (!figure->colors || (run->sight.faces && run->sight.subject && figure->body.at)
      || figure->pets.count)
    return self;

  Gradient gradient =
      find_gradient (job, ink_working_source (run, ink_photo_cues_flow (&settings->cues).size));
  g_auto (InkGrid) slope = gradient.slope;
  g_autofree InkVec *across = gradient.across;
  g_autoptr (InkStrokes) crests = ink_link_crests (job, &slope, across, 8);

  self->edges = ink_grid_blur (job, &slope, 12);
  INK_EACH_CELL (i, job, &self->edges)
    self->edges.at[i] =
        MIN (slope.at[i] / (AS_CONTRAST * CALM + 0.7f * self->edges.at[i]), STRONGEST);
  if (ink_job_stopped (job))
    return self;

  InkEdgePieces pieces = ink_edge_pieces_find (job, &crests->set);
  for (gsize k = 0; k < pieces.list.count && !ink_job_stopped (job); k++)
    {
      const InkEdgePiece *piece = &pieces.list.at[k];

      add_piece (job, self, piece,
                 judge_piece (self, figure, texture, piece, pieces.points.at + piece->span.first));
    }
  judge_company (job, self, &pieces, texture);
  if (figure->body.at && !run->sight.faces && !figure->is_toy && is_furry (job, self, figure))
    ink_grid_clear (&self->edges);
  else
    ink_rulings_add_rounds (job, self, &pieces, across, figure);
  self->richness = find_richness (self);
  g_free (pieces.points.at);
  g_free (pieces.list.at);
  return self;
}

static void
list_needs (gconstpointer data, InkNeeds *needs)
{
  const InkFigureSettings *settings = data;

  ink_need_figure (needs, *settings);
  ink_need_photo_cues (needs, settings->cues);
  ink_need_working_copy (needs, ink_photo_cues_flow (&settings->cues).size);
}

static void
free_rulings (gpointer data)
{
  InkRulings *self = data;

  ink_grid_clear (&self->edges);
  g_free (self->points.at);
  g_free (self->list.at);
  g_free (self->wheels.at);
  g_free (self);
}

const InkAnalysis ink_rulings_analysis = {
  .name = "rulings", .list_needs = list_needs, .run = rule, .free = free_rulings
};
