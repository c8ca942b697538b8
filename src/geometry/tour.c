/* Nearest neighbour first; then 2-opt and Or-opt moves between ends that lie close together. */
#include "tour.h"

#include "bins.h"

#define NEIGHBOURS 10
#define PASSES 10
#define LONGEST_CHAIN 3
/* A move that shifts more ends than this would make the time grow as their square. */
#define MAX_SHIFT 12000
#define MIN_GAIN 1e-3f

typedef struct
{
  const InkVec *at;
  int count;
  /* The ends in the pen's order, and each one's place in that. */
  int *order, *place;
  /* The ends that are in `bins`. */
  int *listed, listed_count;
  InkBins bins;
  guint8 *is_done;
  int (*neighbours)[NEIGHBOURS];
} Tour;

typedef struct
{
  const Tour *tour;
  InkVec from;
  int own, wanted, found[NEIGHBOURS];
  float distance[NEIGHBOURS];
} Search;

static InkRect
pixel_of (InkVec point)
{
  return (InkRect){ (int)floorf (point.x), (int)floorf (point.y), 1, 1 };
}

static InkRect
end_box (int index, gconstpointer data)
{
  const Tour *self = data;

  return pixel_of (self->at[self->listed[index]]);
}

/* A grid of about two ends a cell, for the strokes that are not done. */
static void
index_ends (InkJob *job, Tour *self)
{
  int count = 0, left = G_MAXINT, top = G_MAXINT, right = G_MININT, bottom = G_MININT;

  for (int i = 0; i < self->listed_count; i++)
    if (!self->is_done[self->listed[i] / 2])
      {
        InkRect at = end_box (i, self);

        left = MIN (left, at.x);
        top = MIN (top, at.y);
        right = MAX (right, at.x + 1);
        bottom = MAX (bottom, at.y + 1);
        self->listed[count++] = self->listed[i];
      }
  self->listed_count = count;

  InkRect area = { left, top, right - left, bottom - top };
  ink_bins_clear (&self->bins);
  self->bins =
      ink_bins_new (job, area, 1 + (int)sqrt (2.0 * area.width * area.height / MAX (count, 1)),
                    count, end_box, self);
}

static void
look_in_cell (InkRect part, const int *indices, int count, gpointer data)
{
  Search *search = data;

  for (int i = 0; i < count; i++)
    {
      int end = search->tour->listed[indices[i]], k = search->wanted - 1;
      float distance = ink_distance (search->from, search->tour->at[end]);

      if (search->tour->is_done[end / 2] || end / 2 == search->own
          || distance >= search->distance[k])
        continue;
      for (; k > 0 && distance < search->distance[k - 1]; k--)
        {
          search->distance[k] = search->distance[k - 1];
          search->found[k] = search->found[k - 1];
        }
      search->distance[k] = distance;
      search->found[k] = end;
    }
}

/* There have to be so many ends left, but for those of the stroke `own`. */
static Search
find_nearest (const Tour *self, InkVec from, int own, int wanted)
{
  Search search = { .tour = self, .from = from, .own = own, .wanted = wanted };

  for (int reach = self->bins.size;; reach *= 2)
    {
      for (int k = 0; k < NEIGHBOURS; k++)
        search.distance[k] = INFINITY;
      ink_bins_visit (&self->bins, ink_rect_grow (pixel_of (from), reach, reach), look_in_cell,
                      &search);
      if (search.distance[wanted - 1] <= (float)reach)
        return search;
    }
}

static void
list_neighbours (int task, InkScratch *scratch, gpointer data)
{
  const Tour *self = data;
  int wanted = MIN (NEIGHBOURS, self->count - 2);

  for (int end = 1024 * task; end < MIN (1024 * (task + 1), self->count); end++)
    {
      Search search = find_nearest (self, self->at[end], end / 2, wanted);

      for (int k = 0; k < NEIGHBOURS; k++)
        self->neighbours[end][k] = search.found[MIN (k, wanted - 1)];
    }
}

static void
go_to_nearest (InkJob *job, Tour *self)
{
  InkVec pen = { 0, 0 };

  for (int done = 0; done < self->count; done += 2)
    {
      if (2 * (self->count - done) < self->listed_count)
        index_ends (job, self);
      if (ink_job_stopped (job))
        return;

      int end = find_nearest (self, pen, -1, 1).found[0];
      self->is_done[end / 2] = TRUE;
      self->order[done] = end;
      self->order[done + 1] = end ^ 1;
      self->place[end] = done;
      self->place[end ^ 1] = done + 1;
      pen = self->at[end ^ 1];
    }
}

/* Between two places in the order. The tour starts and ends anywhere for free. */
static float
way (const Tour *self, int p, int q)
{
  return MIN (p, q) < 0 || MAX (p, q) >= self->count
             ? 0
             : ink_distance (self->at[self->order[p]], self->at[self->order[q]]);
}

/* The place that the lifted pen comes from or goes to. */
static int
mate (int p)
{
  return p % 2 ? p + 1 : p - 1;
}

static void
reverse (const Tour *self, int from, int to)
{
  for (; from < to; from++, to--)
    {
      int end = self->order[from];

      self->place[self->order[from] = self->order[to]] = from;
      self->place[self->order[to] = end] = to;
    }
}

static void
wake (const Tour *self, int p)
{
  for (int q = MAX (p - 1, 0); q <= MIN (p + 1, self->count - 1); q++)
    self->is_done[self->order[q] / 2] = FALSE;
}

/* Moves the strokes from place p to r so that the end at p follows or precedes the one at q. */
static void
move_chain (const Tour *self, int p, int r, int q)
{
  int first = MIN (p, r), last = MAX (p, r), length = last - first + 1, gap = MIN (q, mate (q)),
      moved = self->order[p], host = self->order[q],
      start = gap > last ? gap - length + 1 : gap + 1;

  reverse (self, MIN (first, gap + 1), MAX (last, gap));
  reverse (self, gap > last ? first : start + length, gap > last ? start - 1 : last);
  if (mate (self->place[moved]) != self->place[host])
    reverse (self, start, start + length - 1);
}

static gboolean
improve (const Tour *self, int p, int q)
{
  float saved = way (self, p, mate (p)) + way (self, q, mate (q)) - way (self, p, q);

  if (ABS (p - q) > MAX_SHIFT || q == mate (p))
    return FALSE;
  if (p % 2 == q % 2 && saved - way (self, mate (p), mate (q)) > MIN_GAIN)
    {
      wake (self, p);
      wake (self, q);
      reverse (self, MIN (p, q) + p % 2, MAX (p, q) - !(p % 2));
      return TRUE;
    }
  for (int step = p % 2 ? -2 : 2, r = p ^ 1, n = 0;
       n < LONGEST_CHAIN && r >= 0 && r < self->count && r / 2 != q / 2 && mate (r) != q;
       r += step, n++)
    if (saved + way (self, r, mate (r)) - way (self, mate (p), mate (r)) - way (self, r, mate (q))
        > MIN_GAIN)
      {
        wake (self, p);
        wake (self, q);
        wake (self, r);
        move_chain (self, p, r, q);
        return TRUE;
      }
  return FALSE;
}

int *
ink_tour_new (InkJob *job, const InkVec *ends, int strokes)
{
  gsize count = 2 * (gsize)strokes;
  g_autofree int *place = ink_job_new (job, int, count), *listed = ink_job_new (job, int, count),
                 *neighbours = ink_job_new (job, int, NEIGHBOURS *count);
  g_autofree guint8 *is_done = ink_job_new (job, guint8, strokes);
  Tour tour = { ends,       (int)count,         ink_job_new (job, int, count),     place, listed,
                (int)count, .is_done = is_done, .neighbours = (gpointer)neighbours };

  if (ink_job_stopped (job) || !strokes)
    return tour.order;
  for (int end = 0; end < tour.count; end++)
    listed[end] = end;
  index_ends (job, &tour);
  if (strokes > 1)
    ink_job_for_each (job, tour.count / 1024 + 1, list_neighbours, &tour);
  go_to_nearest (job, &tour);
  for (int pass = 0; strokes > 1 && pass < PASSES && !ink_job_stopped (job); pass++)
    for (int stroke = 0; stroke < strokes; stroke++)
      if (!pass || !is_done[stroke])
        {
          is_done[stroke] = TRUE;
          for (int end = 2 * stroke; end < 2 * stroke + 2; end++)
            for (int k = 0; k < NEIGHBOURS; k++)
              improve (&tour, place[end], place[tour.neighbours[end][k]]);
        }
  ink_bins_clear (&tour.bins);
  return tour.order;
}

typedef struct
{
  Tour tour;
  /* The two ends of each move, as they were when the bins were made. */
  int (*moves)[2];
} Tangle;

static InkRect
move_box (int index, gconstpointer data)
{
  const Tangle *self = data;
  InkRect a = pixel_of (self->tour.at[self->moves[index][0]]),
          b = pixel_of (self->tour.at[self->moves[index][1]]);

  return (InkRect){ MIN (a.x, b.x), MIN (a.y, b.y), ABS (a.x - b.x) + 1, ABS (a.y - b.y) + 1 };
}

static gboolean
parts (InkVec a, InkVec b, InkVec c, InkVec d)
{
  double x = (double)b.x - a.x, y = (double)b.y - a.y;

  return (x * ((double)c.y - a.y) - y * ((double)c.x - a.x))
             * (x * ((double)d.y - a.y) - y * ((double)d.x - a.x))
         < 0;
}

static gboolean
uncross (const Tour *self, const int one[2], const int other[2])
{
  const InkVec *at = self->at;
  int p = MIN (self->place[one[0]], self->place[one[1]]),
      q = MIN (self->place[other[0]], self->place[other[1]]);

  if (mate (self->place[one[0]]) != self->place[one[1]]
      || mate (self->place[other[0]]) != self->place[other[1]]
      || !parts (at[one[0]], at[one[1]], at[other[0]], at[other[1]])
      || !parts (at[other[0]], at[other[1]], at[one[0]], at[one[1]]))
    return FALSE;
  reverse (self, MIN (p, q) + 1, MAX (p, q));
  return TRUE;
}

/* Each change shortens the tour, so this ends. */
void
ink_tour_untangle (InkJob *job, const InkVec *ends, int points, int *order)
{
  g_autofree int *place = ink_job_new (job, int, 2 * (gsize)points),
                 *moves = ink_job_new (job, int, 2 * (gsize)points);
  Tangle tangle = { { .at = ends, .count = 2 * points, .order = order, .place = place },
                    (gpointer)moves };
  InkRect area = { 0, 0, 1, 1 };

  for (int p = 0; p < 2 * points && !ink_job_stopped (job); p++)
    {
      place[order[p]] = p;
      area = (InkRect){ 0, 0, MAX (area.width, (int)ends[p].x + 1),
                        MAX (area.height, (int)ends[p].y + 1) };
    }
  for (gboolean has_changed = points > 3; has_changed && !ink_job_stopped (job);)
    {
      int size = 1 + (int)sqrt (3.0 * area.width * area.height / points);

      for (int p = 1; p + 1 < 2 * points; p++)
        moves[p - 1] = order[p];

      g_auto (InkBins) bins = ink_bins_new (job, area, size, points - 1, move_box, &tangle);
      has_changed = FALSE;
      for (gsize cell = 0, cells = ink_job_stopped (job)
                                       ? 0
                                       : (gsize)bins.columns * ((area.height - 1) / size + 1);
           cell < cells; cell++)
        for (gsize i = bins.start[cell]; i < bins.start[cell + 1]; i++)
          for (gsize k = bins.start[cell]; k < i; k++)
            has_changed |=
                uncross (&tangle.tour, tangle.moves[bins.shapes[i]], tangle.moves[bins.shapes[k]]);
    }
}
