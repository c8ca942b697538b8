/* Each cell takes its nearest colour. Then borders are straightened, and every piece has to be
 * worth its place: by its size and by how much it differs, so that a pupil stays and a blotch goes.
 */
#include "canvas.h"

#include <string.h>

#define VOTES 3
#define VOTE_REACH 2
/* What a cell pays for having all its neighbours against it. */
#define DISSENT 14.0f
/* What a piece costs, and each step of its border, as cells times a difference of colour. */
#define PIECE_COST 140.0f
#define BORDER_COST 3.3f
/* Colours that differ by less are one. */
#define SAME_COLOR 2.0f
/* So are those that differ by less than this, if one has less than that share of the picture. */
#define LIKE_COLOR 7.0f
#define TRACE 1e-4

typedef struct
{
  const InkCanvas *canvas;
  const guint8 *in;
  guint8 *out;
} Pass;

static inline float
difference (InkColor one, InkColor other)
{
  return sqrtf (ink_color_squared (one - other));
}

static void
take_nearest (int y, InkScratch *scratch, gpointer data)
{
  const InkCanvas *self = data;
  const InkPalette *palette = &self->out->palette;

  for (gsize i = (gsize)y * self->unit.width, end = i + self->unit.width; i < end; i++)
    self->out->labels.at[i] =
        self->photo[i][3] ? INK_NO_AREA
                          : ink_clusters_nearest (palette->lab, palette->count, self->simple[i]);
}

static guint8
elect (const Pass *self, int x, int y)
{
  const InkCanvas *canvas = self->canvas;
  int width = canvas->unit.width, height = canvas->unit.height, voters = 0;
  gsize i = (gsize)y * width + x;
  guint8 votes[INK_NO_AREA + 1], ballots[(2 * VOTE_REACH + 1) * (2 * VOTE_REACH + 1)],
      winner = self->in[i];
  float least = INFINITY;

  for (int v = MAX (y - VOTE_REACH, 0); v <= MIN (y + VOTE_REACH, height - 1); v++)
    for (int u = MAX (x - VOTE_REACH, 0); u <= MIN (x + VOTE_REACH, width - 1); u++)
      votes[ballots[voters++] = self->in[(gsize)v * width + u]] = 0;
  for (int k = 0; k < voters; k++)
    votes[ballots[k]]++;
  for (int k = 0; k < voters; votes[ballots[k++]] = 0)
    if (votes[ballots[k]] && ballots[k] != INK_NO_AREA)
      {
        float cost = difference (canvas->simple[i], canvas->out->palette.lab[ballots[k]])
                     - DISSENT * canvas->unit.at[i] * (float)votes[ballots[k]] / (float)voters;

        winner = cost < least ? ballots[k] : winner;
        least = MIN (least, cost);
      }
  return winner;
}

static void
vote (int y, InkScratch *scratch, gpointer data)
{
  const Pass *self = data;
  int width = self->canvas->unit.width;
  const guint8 *row = self->in + (gsize)y * width, *above = y ? row - width : row,
               *below = y + 1 < self->canvas->unit.height ? row + width : row;

  for (int x = 0; x < width; x++)
    self->out[(gsize)y * width + x] =
        row[x] != INK_NO_AREA
                && (row[x] != above[x] || row[x] != below[x] || row[x] != row[MAX (x - 1, 0)]
                    || row[x] != row[MIN (x + 1, width - 1)])
            ? elect (self, x, y)
            : row[x];
}

/* Connected cells of one label. */
typedef struct
{
  guint32 *cells;
  gsize count;
  guint8 label, *is_seen;
  InkColor mean;
  float unit;
  /* How long its border with each label is. */
  int border[INK_NO_AREA + 1];
} Piece;

static void
flood (const InkCanvas *self, guint32 start, Piece *piece)
{
  const InkLabels *labels = &self->out->labels;
  InkColor first = self->simple[start], sum = { 0 };
  float units = 0;

  memset (piece->border, 0, sizeof piece->border);
  piece->label = labels->at[start];
  piece->is_seen[piece->cells[0] = start] = TRUE;
  piece->count = 1;
  for (gsize k = 0; k < piece->count; k++)
    {
      guint32 i = piece->cells[k], around[4];

      ink_cells_around (i, labels->width, labels->height, around);
      sum += self->simple[i] - first;
      units += self->unit.at[i];
      for (int side = 0; side < 4; side++)
        if (labels->at[around[side]] != piece->label)
          piece->border[labels->at[around[side]]]++;
        else if (!piece->is_seen[around[side]])
          piece->is_seen[piece->cells[piece->count++] = around[side]] = TRUE;
    }
  piece->mean = first + sum / (float)piece->count;
  piece->unit = units / (float)piece->count;
}

static void
relabel (const InkCanvas *self, const Piece *piece, int label, gsize *totals)
{
  for (gsize k = 0; k < piece->count; k++)
    self->out->labels.at[piece->cells[k]] = (guint8)label;
  totals[piece->label] -= piece->count;
  totals[label] += piece->count;
}

/* The label that suits a piece best: its own, or a neighbour's. */
static int
best_label (const InkCanvas *self, const Piece *piece, float severity)
{
  const InkPalette *palette = &self->out->palette;
  float unit = piece->unit, area = (float)piece->count,
        least = area * difference (piece->mean, palette->lab[piece->label]);
  int best = piece->label;

  for (int k = 0; k < palette->count; k++)
    if (piece->border[k])
      {
        float cost =
            area * difference (piece->mean, palette->lab[k])
            - severity * unit * (PIECE_COST * unit + BORDER_COST * (float)piece->border[k]);

        best = cost < least ? k : best;
        least = MIN (least, cost);
      }
  return best;
}

/* Takes out the pieces that are not worth their cost, but never a colour's last one. Returns a cell
 * of the piece that its colour suits worst, of those that are not the last; or G_MAXUINT32. */
static guint32
sweep (const InkCanvas *self, Piece *piece, float severity, gsize *totals)
{
  guint32 worst_cell = G_MAXUINT32;
  float worst = 0;

  memset (piece->is_seen, 0, ink_grid_cells (self->job, &self->unit));
  INK_EACH_CELL (i, self->job, &self->unit)
    if (!piece->is_seen[i] && self->out->labels.at[i] != INK_NO_AREA)
      {
        flood (self, (guint32)i, piece);
        if (piece->count == totals[piece->label])
          continue;

        int best = best_label (self, piece, severity);
        float misfit = (float)piece->count
                       * (difference (piece->mean, self->out->palette.lab[best]) - SAME_COLOR);
        if (best != piece->label)
          relabel (self, piece, best, totals);
        else if (misfit > worst)
          {
            worst = misfit;
            worst_cell = (guint32)i;
          }
      }
  return worst_cell;
}

/* Towards the colour from which its cells of the photo differ least. */
static void
refit (const InkCanvas *self)
{
  InkPalette *palette = &self->out->palette;
  InkColor shift[INK_NO_AREA + 1] = { 0 };
  float total[INK_NO_AREA + 1] = { 0 };

  for (gsize i = 0, end = ink_grid_cells (self->job, &self->unit); i < end; i += 7)
    if (self->out->labels.at[i] != INK_NO_AREA)
      {
        int label = self->out->labels.at[i];
        InkColor change = self->photo[i] - palette->lab[label];
        float weight = 1 / (sqrtf (ink_color_squared (change)) + 0.1f);

        shift[label] += change * weight;
        total[label] += weight;
      }
  for (int k = palette->fixed; k < palette->count; k++)
    ink_palette_set (palette, k, palette->lab[k] + shift[k] / (total[k] + 1e-9f));
}

static void
remove_crumbs (const InkCanvas *self)
{
  gsize cells = ink_grid_cells (self->job, &self->unit), totals[INK_NO_AREA + 1] = { 0 };
  g_autofree guint32 *queue = ink_job_new (self->job, guint32, cells);
  g_autofree guint8 *is_seen = ink_job_new (self->job, guint8, cells);
  Piece piece = { .cells = queue, .is_seen = is_seen };

  INK_EACH_CELL (i, self->job, &self->unit)
    totals[self->out->labels.at[i]]++;
  /* The least of the pieces go first, or they would take their betters with them. */
  for (int round = 0; round < 3 && !ink_job_stopped (self->job); round++)
    sweep (self, &piece, round ? 1 : 0.3f, totals);
  for (int k = self->out->palette.fixed; k < self->out->palette.count; k++)
    {
      guint32 cell =
          totals[k] || ink_job_stopped (self->job) ? G_MAXUINT32 : sweep (self, &piece, 1, totals);

      if (cell == G_MAXUINT32)
        continue;
      memset (is_seen, 0, cells);
      flood (self, cell, &piece);
      relabel (self, &piece, k, totals);
      self->out->palette.lab[k] = piece.mean;
    }
}

/* Whether a colour gives way to one that has more of the picture. */
static gboolean
has_twin (const InkPalette *palette, const gsize *totals, gsize cells, int own)
{
  for (int k = 0; k < palette->count; k++)
    if ((k < palette->fixed || totals[k] > totals[own] || (totals[k] == totals[own] && k < own))
        && difference (palette->lab[k], palette->lab[own])
               < ((double)totals[own] < TRACE * (double)cells ? LIKE_COLOR : SAME_COLOR))
      return TRUE;
  return FALSE;
}

/* A drawing of three colours has no more to give. Twins become one, and the idle ones go. */
static void
drop_twins (const InkCanvas *self)
{
  InkPalette *palette = &self->out->palette, all = *palette;
  guint8 *label = self->out->labels.at,
         successor[INK_NO_AREA + 1] = { [INK_NO_AREA] = INK_NO_AREA };
  gsize totals[INK_NO_AREA + 1] = { 0 };

  INK_EACH_CELL (i, self->job, &self->unit)
    totals[label[i]]++;
  palette->count = all.fixed;
  for (int k = all.fixed; k < all.count; k++)
    if (totals[k] && !has_twin (&all, totals, ink_grid_cells (self->job, &self->unit), k))
      {
        palette->lab[palette->count] = all.lab[k];
        palette->rgb[palette->count++] = all.rgb[k];
      }
  palette->count = MAX (palette->count, 1);
  for (int k = 0; k < all.count; k++)
    successor[k] = (guint8)ink_clusters_nearest (palette->lab, palette->count, all.lab[k]);
  INK_EACH_CELL (i, self->job, &self->unit)
    label[i] = successor[label[i]];
}

void
ink_canvas_label (InkCanvas *self)
{
  InkLabels *labels = &self->out->labels;
  gsize cells = ink_grid_cells (self->job, &self->unit);
  g_autofree guint8 *spare = ink_job_new (self->job, guint8, cells);

  labels->at = ink_job_new (self->job, guint8, cells);
  ink_job_for_each (self->job, labels->height, take_nearest, self);
  if (self->out->palette.fixed < self->out->palette.count)
    {
      refit (self);
      ink_job_for_each (self->job, labels->height, take_nearest, self);
    }
  for (int round = 0; round < VOTES; round++)
    if (ink_job_for_each (self->job, labels->height, vote, &(Pass){ self, labels->at, spare }))
      memcpy (labels->at, spare, cells);
  remove_crumbs (self);
  if (self->out->palette.fixed == self->out->palette.count)
    return;
  for (int round = 0; round < 2; round++)
    refit (self);
  drop_twins (self);
}
