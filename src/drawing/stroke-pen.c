#include "stroke-pen.h"

#include <string.h>

#define PIECE_POINTS 16
#define BIN_SIZE 128

static InkRect
piece_box (int index, gconstpointer data)
{
  const InkStrokePen *pen = data;
  InkStrokePiece piece = pen->pieces.at[index];
  InkVec min = { INFINITY, INFINITY }, max = { -INFINITY, -INFINITY };
  float weight = 0;

  for (int i = 0; i <= piece.count; i++)
    {
      gsize point = i < piece.count ? piece.first + i : piece.after;
      InkVec at = pen->strokes->set.points.at[point];

      min = (InkVec){ MIN (min.x, at.x), MIN (min.y, at.y) };
      max = (InkVec){ MAX (max.x, at.x), MAX (max.y, at.y) };
      weight = MAX (weight, pen->strokes->weight.at[point]);
    }
  int reach = 3 + (int)(weight * pen->nib.width / 2);
  return ink_rect_grow (
      (InkRect){ (int)min.x, (int)min.y, (int)(max.x - min.x), (int)(max.y - min.y) }, reach,
      reach);
}

InkStrokePen *
ink_stroke_pen_new (InkJob *job, InkStrokes *strokes, const InkNib *nib, InkRect picture)
{
  InkStrokePen *pen = g_new0 (InkStrokePen, 1);

  pen->strokes = strokes;
  pen->nib = *nib;
  for (gsize i = 0; i < strokes->set.lines.count && !ink_job_stopped (job); i++)
    {
      InkSpan line = strokes->set.lines.at[i];

      for (int from = 0; from < line.count; from += PIECE_POINTS)
        {
          int to = MIN (from + PIECE_POINTS, line.count), after = to < line.count ? to
                                                                  : line.closed   ? 0
                                                                                  : to - 1;

          (void)ink_list_push (
              job, &pen->pieces,
              (InkStrokePiece){ line.first + from, line.first + after, to - from });
        }
    }
  pen->bins = ink_bins_new (job, picture, BIN_SIZE, (int)pen->pieces.count, piece_box, pen);
  return pen;
}

void
ink_stroke_pen_free (gpointer data)
{
  InkStrokePen *pen = data;

  ink_strokes_free (pen->strokes);
  g_free (pen->pieces.at);
  ink_bins_clear (&pen->bins);
  g_free (pen);
}

typedef struct
{
  const InkStrokePen *pen;
  InkPlane coverage;
} Inking;

static void
draw_cell (InkRect part, const int *pieces, int count, gpointer data)
{
  const Inking *self = data;
  const InkStrokes *strokes = self->pen->strokes;
  InkPlane cell = ink_plane_part (&self->coverage, part);
  float radius = self->pen->nib.width / 2;

  for (int k = 0; k < count; k++)
    {
      InkStrokePiece piece = self->pen->pieces.at[pieces[k]];

      for (gsize from = piece.first, end = from + piece.count; from < end; from++)
        {
          gsize to = from + 1 < end ? from + 1 : piece.after;
          InkVec at = strokes->set.points.at[from],
                 way = ink_minus (strokes->set.points.at[to], at);
          int x = (int)at.x, y = (int)at.y;
          InkCapsule capsule = { at.x - (float)x - 0.5f,
                                 at.y - (float)y - 0.5f,
                                 way.x,
                                 way.y,
                                 radius * strokes->weight.at[from],
                                 radius * strokes->weight.at[to] };

          ink_pen_capsule (&cell, x, y, capsule, self->pen->nib.antialias);
        }
    }
}

InkPlane
ink_stroke_pen_draw (const InkStrokePen *pen, InkRect tile, InkScratch *scratch)
{
  Inking inking = { pen, ink_plane_new_filled (scratch, tile, 0) };

  ink_bins_visit (&pen->bins, tile, draw_cell, &inking);
  if (!pen->nib.antialias)
    ink_pen_harden (&inking.coverage);
  return inking.coverage;
}
