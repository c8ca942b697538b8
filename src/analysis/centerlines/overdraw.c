/* The passes of a line that was drawn over touch and cross, so the paper between them is a long
 * sliver that tapers. Between parallel lines it keeps its width, and at a fork it opens. */
#include "cleaning.h"

#include "lines/linker.h"
#include "quantile.h"

/* Firm ink has this share of the main ink's darkness, and more pixels than a speck. */
#define FIRM 0.3f
#define SPECK 12
/* A gap's width is kept in quarters of a pixel. */
#define QUARTERS 4
/* Gaps are measured so much farther than they are filled, to see whether they open. */
#define LOOK_BEYOND 1.6f
/* Against a sliver's width: its length, that of its narrow part, and what counts as narrow. */
#define SLIMNESS 7.0f
#define TAPER 1.3f
#define NARROW 0.5f
/* Of its length, unless its sides are closer than so many stroke widths. */
#define TAPERED_SHARE 0.16f
#define CLOSE 2.0f
/* Against the diagonal of its box. A longer one winds among other marks. */
#define MOST_WINDING 1.3f
/* In stroke widths: the widest crack in a letter and in a drawn line, and the longest that is no
 * hairline. */
#define LETTER_CRACK 0.3f
#define LINE_CRACK 0.9f
#define LONGEST_CRACK 14
#define HAIRLINE_CRACK 0.5f
/* Of a gap with so much of its sides' darkness, which need not taper. */
#define SMUDGED 0.5f
#define SMUDGED_SLIMNESS 3.0f

enum
{
  WRITTEN = 1,
  DRAWN
};

/* A median in which the darker pixels count for more. */
static int
main_darkness (const InkLineMap *darkness, const InkLineMap *ink)
{
  double weights[256] = { 0 };

  INK_EACH_LINE_PIXEL (x, y, ink)
    {
      int own = darkness->weight[ink_framed_index (ink->stride, x, y)];

      weights[own] += own * own;
    }
  return ink_histogram_quantile (weights, 0.5);
}

InkLineMap *
ink_find_firm_ink (InkJob *job, const InkLineMap *darkness, const InkLineMap *ink, float word,
                   gboolean *is_drawing)
{
  InkLineMap *open = ink_line_map_new (job, ink->width, ink->height),
             *firm = ink_line_map_new (job, ink->width, ink->height);
  float faintest = FIRM * (float)main_darkness (darkness, ink);
  InkPiece piece = { 0 };
  gint64 lead = 0;

  if (open && firm)
    {
      for (gsize i = 0; i < ink_framed_size (ink->width, ink->height); i++)
        open->weight[i] = (float)darkness->weight[i] > faintest ? ink->weight[i] : 0;
      INK_EACH_LINE_PIXEL (x, y, open)
        {
          ink_take_piece (job, open, ink_framed_index (open->stride, x, y), &piece);

          gboolean is_drawn = ink_length (ink_piece_extent (ink, &piece)) > word;
          for (gsize i = 0; i < piece.count && piece.count > SPECK; i++)
            {
              firm->weight[piece.at[i].pixel] = is_drawn ? DRAWN : WRITTEN;
              gint64 own = darkness->weight[piece.at[i].pixel];
              lead += (is_drawn ? 2 : -1) * own * own;
            }
        }
    }
  g_clear_pointer (&open, ink_line_map_free);
  g_free (piece.at);
  *is_drawing = lead > 0;
  return firm;
}

typedef struct
{
  /* Gaps lie between the firm ink, and are filled in the mask too. */
  InkLineMap *darkness, *mask, *ink;
  /* For each pixel of paper: the shortest way across it from ink to ink, or 0; and how dark that
   * ink is. */
  InkLineMap *widths, *sides;
  float stroke_width, widest;
} Gaps;

static int
darkest_behind (const Gaps *self, gssize edge, gssize step)
{
  int darkest = 0;

  for (int k = 0; (float)k < self->stroke_width && self->ink->weight[edge + k * step]; k++)
    darkest = MAX (darkest, self->darkness->weight[edge + k * step]);
  return darkest;
}

static void
measure_gap (const Gaps *self, int x, int y, int way)
{
  const InkLineMap *ink = self->ink;
  gssize from = ink_framed_index (ink->stride, x, y), step = ink_line_map_step (ink, way);
  float stride = way % 2 ? (float)G_SQRT2 : 1,
        farthest =
            LOOK_BEYOND
            * (ink->weight[from] == DRAWN ? self->widest : LETTER_CRACK * self->stroke_width);
  int count = 1;

  for (; !ink->weight[from + count * step]; count++)
    if ((float)count * stride > MIN (farthest, 255.0f / QUARTERS)
        || (guint)(x + count * ink_around_x[way]) >= (guint)ink->width
        || y + count * ink_around_y[way] >= ink->height)
      return;

  if (count == 1)
    return;

  gssize to = from + count * step;
  guint8 width = (guint8)(QUARTERS * stride * (float)(count - 1));
  int side = (darkest_behind (self, from, -step) + darkest_behind (self, to, step)) / 2;
  for (gssize i = from + step; i != to; i += step)
    if (!self->widths->weight[i] || width < self->widths->weight[i])
      {
        self->widths->weight[i] = width;
        self->sides->weight[i] = (guint8)side;
      }
}

static guint8
kind_of_ink_at (const InkLineMap *ink, const InkPiece *gap)
{
  for (gsize i = 0; i < gap->count; i++)
    for (int way = 0; way < 8; way++)
      if (ink->weight[gap->at[i].pixel + ink_line_map_step (ink, way)] == DRAWN)
        return DRAWN;
  return WRITTEN;
}

/* It is shaded, and nearly as grey as its sides. */
static gboolean
is_smudged (const Gaps *self, const InkPiece *gap)
{
  float own = 0, sides = 0;

  for (gsize i = 0; i < gap->count; i++)
    {
      own += self->darkness->weight[gap->at[i].pixel];
      sides += self->sides->weight[gap->at[i].pixel];
    }
  return own > SMUDGED * sides;
}

static gboolean
is_sliver (const Gaps *self, const InkPiece *gap, gboolean is_drawn)
{
  /* How much of its length has each width. */
  float lengths[256] = { 0 }, length = 0, narrow = 0, below = 0;
  int usual = 0;

  for (gsize i = 0; i < gap->count; i++)
    {
      lengths[gap->at[i].weight] += QUARTERS / (float)gap->at[i].weight;
      length += QUARTERS / (float)gap->at[i].weight;
    }
  while (usual < 255 && (below += lengths[usual]) < 0.9f * length)
    usual++;
  for (int k = 0; (float)k <= NARROW * (float)usual; k++)
    narrow += lengths[k];

  float width = (float)usual / QUARTERS;
  if (width < MIN ((is_drawn ? LINE_CRACK : LETTER_CRACK) * self->stroke_width, self->widest)
      && (length < LONGEST_CRACK * self->stroke_width
          || width < HAIRLINE_CRACK * self->stroke_width))
    return TRUE;
  if (is_drawn && width < self->widest && length > SMUDGED_SLIMNESS * width
      && is_smudged (self, gap))
    return TRUE;
  return is_drawn && width < 1.15f * self->widest && length > SLIMNESS * width
         && narrow > TAPER * width
         && (narrow > TAPERED_SHARE * length || width < CLOSE * self->stroke_width)
         && length < MOST_WINDING * ink_length (ink_piece_extent (self->ink, gap));
}

/* The passes' flanks are inked too, or they would be valleys in the merged stroke. */
static void
fill (const Gaps *self, gssize pixel, guint8 kind)
{
  guint8 *darkness = self->darkness->weight, side = self->sides->weight[pixel];

  darkness[pixel] = MAX (darkness[pixel], side);
  self->mask->weight[pixel] = 1;
  self->ink->weight[pixel] = kind;
  for (int way = 0; way < 8; way++)
    {
      gssize other = pixel + ink_line_map_step (self->ink, way);

      darkness[other] = self->ink->weight[other] ? MAX (darkness[other], side) : darkness[other];
    }
}

void
ink_merge_passes (InkJob *job, InkLineMap *darkness, InkLineMap *mask, InkLineMap *ink, float width,
                  float widest)
{
  Gaps gaps = { darkness,
                mask,
                ink,
                ink_line_map_new (job, ink->width, ink->height),
                ink_line_map_new (job, ink->width, ink->height),
                width,
                widest };
  InkPiece gap = { 0 };

  /* What the first round leaves of a sliver is a crack in the second. */
  for (int round = 0; round < 2 && !ink_job_stopped (job); round++)
    {
      INK_EACH_LINE_PIXEL (x, y, ink)
        for (int way = 0; way < 4; way++)
          measure_gap (&gaps, x, y, way);
      INK_EACH_LINE_PIXEL (x, y, gaps.widths)
        {
          ink_take_piece (job, gaps.widths, ink_framed_index (ink->stride, x, y), &gap);
          guint8 kind = kind_of_ink_at (ink, &gap);
          for (gsize i = 0, count = is_sliver (&gaps, &gap, kind == DRAWN) ? gap.count : 0;
               i < count; i++)
            fill (&gaps, gap.at[i].pixel, kind);
        }
    }
  g_clear_pointer (&gaps.widths, ink_line_map_free);
  g_clear_pointer (&gaps.sides, ink_line_map_free);
  g_free (gap.at);
}
