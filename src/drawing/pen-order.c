#include "pen-order.h"

#include "bins.h"

/* Ends are numbered 2 · stroke, and that + 1 for the last anchor. */
typedef struct
{
  const InkCurves *curves;
  guint8 *is_drawn;
  int *left, left_count;
  InkVec pen;
  int nearest;
  float distance;
} Search;

static InkVec
end_point (const InkCurves *curves, int end)
{
  InkSpan stroke = curves->paths.at[end / 2];

  return curves->anchors.at[stroke.first + (end % 2 && !stroke.closed ? stroke.count - 1 : 0)].at;
}

static InkRect
pixel_of (InkVec point)
{
  return (InkRect){ (int)floorf (point.x), (int)floorf (point.y), 1, 1 };
}

static InkRect
end_box (int index, gconstpointer data)
{
  const Search *search = data;

  return pixel_of (end_point (search->curves, search->left[index]));
}

static void
look_in_cell (InkRect part, const int *indices, int count, gpointer data)
{
  Search *search = data;

  for (int i = 0; i < count; i++)
    {
      int end = search->left[indices[i]];
      float distance = search->is_drawn[end / 2]
                           ? INFINITY
                           : ink_distance (search->pen, end_point (search->curves, end));

      if (distance < search->distance)
        {
          search->distance = distance;
          search->nearest = end;
        }
    }
}

/* A grid of about one end a cell, for the strokes that are left. */
static InkBins
index_ends (InkJob *job, Search *search)
{
  int count = 0, left = G_MAXINT, top = G_MAXINT, right = G_MININT, bottom = G_MININT;

  for (int i = 0; i < search->left_count; i++)
    if (!search->is_drawn[search->left[i] / 2])
      {
        InkRect at = end_box (i, search);

        left = MIN (left, at.x);
        top = MIN (top, at.y);
        right = MAX (right, at.x + 1);
        bottom = MAX (bottom, at.y + 1);
        search->left[count++] = search->left[i];
      }
  search->left_count = count;

  InkRect area = { left, top, right - left, bottom - top };
  return ink_bins_new (job, area, 1 + (int)sqrt ((double)area.width * area.height / count), count,
                       end_box, search);
}

static void
reverse (InkAnchor *anchors, int count)
{
  for (int i = 0, k = count - 1; i <= k; i++, k--)
    {
      InkAnchor one = anchors[i], other = anchors[k];

      anchors[i] = (InkAnchor){ other.after, other.at, other.before };
      anchors[k] = (InkAnchor){ one.after, one.at, one.before };
    }
}

void
ink_curves_shorten_travel (InkJob *job, InkCurves *curves)
{
  int count = (int)curves->paths.count;
  g_autofree InkSpan *ordered = ink_job_new (job, InkSpan, count);
  g_autofree guint8 *is_drawn = ink_job_new (job, guint8, count);
  g_autofree int *left = ink_job_new (job, int, 2 * (gsize)count);
  Search search = { .curves = curves, .is_drawn = is_drawn, .left = left, .left_count = 2 * count };
  g_auto (InkBins) bins = { 0 };

  for (int end = 0; left && end < 2 * count; end++)
    left[end] = end;
  for (int done = 0; done < count; done++)
    {
      if (!ink_job_stopped (job) && (done == 0 || 4 * (count - done) < search.left_count))
        {
          ink_bins_clear (&bins);
          bins = index_ends (job, &search);
        }
      if (ink_job_stopped (job))
        return;
      search.distance = INFINITY;
      for (int reach = bins.size; search.distance > (float)reach / 2; reach *= 2)
        ink_bins_visit (&bins, ink_rect_grow (pixel_of (search.pen), reach, reach), look_in_cell,
                        &search);

      InkSpan stroke = ordered[done] = curves->paths.at[search.nearest / 2];
      is_drawn[search.nearest / 2] = TRUE;
      search.pen = end_point (curves, search.nearest ^ 1);
      if (search.nearest % 2)
        reverse (curves->anchors.at + stroke.first, stroke.count);
    }
  for (int i = 0; i < count; i++)
    curves->paths.at[i] = ordered[i];
}
