/* On a colouring page, hair is a few long locks, and fur a few short ones. */
#include "artist.h"

#include "subject/faces.h"

/* In points of a strand. */
#define SHORTEST_LOCK 30
#define LONG_LOCK 110
#define LONGEST_TUFT 44
/* Beside a lock, at the middle `strands`: in the face's size, and in cells: its bounds, and in fur.
 */
#define HAIR_ROOM 0.09f
#define LEAST_ROOM 11.0f
#define MOST_ROOM 50.0f
#define FUR_ROOM 105.0f
/* In that size, from the face's middle. */
#define LONGEST_HAIR 1.6f

/* Below the chin, what does not hang beside the neck is a coat that was taken for hair. */
static gboolean
suits_lock (const InkArtist *self, const InkVec *point)
{
  const InkFaces *faces = self->sight.faces;
  InkVec at = ink_times (*point, self->cues->scale), way = ink_minus (point[1], point[0]);
  gsize cell = ink_grid_index (&self->taken, *point);

  if (self->taken.at[cell] > 0 || self->reserved.at[cell] > 0 || self->delicate.at[cell] > 0
      || ink_artist_is_curly_at (self, *point))
    return FALSE;
  if (!faces)
    return ink_figure_on_head (self->figure, *point) < 0.6f
           && ink_figure_head_depth (self->figure, *point) < -0.15f;

  InkVec place = ink_face_place (ink_nearest_face (faces, at), at);
  return place.y < 0.6f
         || (fabsf (way.y) > fabsf (way.x) && place.y < LONGEST_HAIR && fabsf (place.x) > 0.25f);
}

/* The longest stretch that has room. `near_lock` is at half the size. */
static InkSpan
free_stretch (const InkArtist *self, const InkGrid *near_lock, InkSpan strand)
{
  const InkVec *point = self->figure->locks.points.at + strand.first;
  InkSpan best = { 0 };

  for (int from = 0, i = 0; i < strand.count; i++)
    if (i + 1 == strand.count
        || near_lock->at[ink_grid_index (near_lock, ink_times (point[i], 0.5f))] > 0
        || !suits_lock (self, point + i))
      {
        if (i - from > best.count)
          best = (InkSpan){ .first = strand.first + from, .count = i - from };
        from = i + 1;
      }
  return best;
}

/* Beside a lock of fur runs a shorter one, and closes in on its tip. This is its side `i`. */
static void
draw_fellow (const InkArtist *self, const InkVec *point, int count, int i)
{
  InkVec way = ink_minus (point[count - 1], point[0]), ends[2];

  for (int k = 0; k < 2; k++)
    {
      float along = (float)(i + k) / (float)(count - 1), from_tip = way.y > 0 ? 1 - along : along;

      if (from_tip > 0.7f)
        return;
      ends[k] = ink_plus (point[i + k], ink_times ((InkVec){ -way.y, way.x },
                                                   0.55f * from_tip * (1 - 0.55f * from_tip)));
    }
  if (suits_lock (self, ends) && ink_grid_sample (&self->figure->hair, ends[0]) > 0.5f)
    ink_artist_stamp (self, ends[0], ends[1], ink_artist_page_radius (self));
}

/* The length that locks are cut to there, or 0. */
static float
crop_at (const InkArtist *self, InkVec at)
{
  const InkFaces *faces = self->sight.faces;

  return faces ? self->figure->crops[ink_nearest_face (faces, ink_times (at, self->cues->scale))
                                     - faces->list.at]
               : 0;
}

void
ink_artist_draw_locks (InkArtist *self)
{
  const InkPolylines *strands = &self->figure->locks;
  g_auto (InkGrid) near_lock = ink_grid_like (self->job, &self->figure->edges);
  /* For each path, a length that it has no room for, or 0. Room only gets less. */
  g_autofree int *too_short = ink_job_new (self->job, int, strands->lines.count);
  float room =
      (!self->sight.faces ? FUR_ROOM
                          : CLAMP (HAIR_ROOM * ink_artist_face_size (self), LEAST_ROOM, MOST_ROOM))
      / (0.5f + self->settings->strands);
  int least = (int)CLAMP (ink_artist_face_size (self) / 16, 7.0f, SHORTEST_LOCK);

  for (int shortest = LONG_LOCK; shortest >= least && self->settings->strands > 0;
       shortest = 2 * shortest / 3)
    for (gsize k = 0; k < strands->lines.count && strands->lines.at[k].count >= shortest
                      && !ink_job_stopped (self->job);
         k++)
      {
        if (too_short[k] && too_short[k] <= shortest)
          continue;

        InkSpan lock = free_stretch (self, &near_lock, strands->lines.at[k]);
        const InkVec *point = strands->points.at + lock.first;

        too_short[k] = lock.count + 1;
        if (lock.count < shortest)
          continue;

        float crop = crop_at (self, *point);
        int count = MIN (lock.count, !self->sight.faces ? LONGEST_TUFT + 1
                                     : crop > 0         ? MAX ((int)(crop / 1.5f), least)
                                                        : G_MAXINT);

        /* Short hair grows from the hairline. */
        if (crop > 0 && point[0].y < point[lock.count - 1].y)
          point += lock.count - count;
        for (int i = 0; i + 1 < count; i++)
          {
            ink_artist_stamp (self, point[i], point[i + 1], ink_artist_page_radius (self));
            if (!self->sight.faces)
              draw_fellow (self, point, count, i);
            /* However short, it is no speck. */
            if (self->sight.faces)
              ink_grid_stamp (&self->delicate, point[i], point[i], 1.5f, 0);
            if (i % 4 == 0)
              ink_grid_stamp (&near_lock, ink_times (point[i], 0.5f), ink_times (point[i], 0.5f),
                              (crop > 0 ? 0.4f : 0.5f) * room, 0);
          }
      }
}
