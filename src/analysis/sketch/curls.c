/* On a colouring page, curly hair has a scalloped border, and open ringlets in place of locks. A
 * tree has such a border too. */
#include "artist.h"

#include "hash.h"
#include "portable.h"

/* In the face's size, and at least in cells. */
#define CURL_RADIUS 0.05f
#define LEAST_RADIUS 6.0f
/* In cells. */
#define LEAF_RADIUS 11.0f
/* In cells. A curl would close a speck against the picture's edge. */
#define FRAME 4
/* In that radius. */
#define CURL_SPACING 3.8f
#define SCALLOP_LENGTH 2.6f
#define SCALLOP_HEIGHT 0.65f
#define CURL_STEPS 20
#define CURL_ANGLE 4.3f

static float
curl_radius (const InkArtist *self)
{
  return MAX (CURL_RADIUS * ink_artist_face_size (self), LEAST_RADIUS);
}

/* How much more of what is scalloped there is on one side of a border than on the other. */
typedef float (*SideFunc) (const InkArtist *self, InkVec at, InkVec aside);

/* Cheeks stay smooth. */
static float
curls_beside (const InkArtist *self, InkVec at, InkVec aside)
{
  if (!ink_artist_is_curly_at (self, at))
    return 0;

  InkVec pixel = ink_times (at, self->cues->scale),
         place = ink_face_place (ink_nearest_face (self->sight.faces, pixel), pixel);
  if (place.y > -0.2f && ink_length (place) < 0.56f)
    return 0;
  return ink_grid_sample (&self->figure->hair, ink_plus (at, aside))
         - ink_grid_sample (&self->figure->hair, ink_minus (at, aside));
}

/* Of two crowns, the lower one is in front. */
static float
leaves_beside (const InkArtist *self, InkVec at, InkVec aside)
{
  float one = ink_figure_half_at (&self->figure->foliage, ink_plus (at, aside)),
        other = ink_figure_half_at (&self->figure->foliage, ink_minus (at, aside));

  return MIN (one, other) > 0.6f ? CLAMP (2 * ink_unit (aside).y, -1.0f, 1.0f)
                                 : CLAMP (1.4f * (one - other), -1.0f, 1.0f);
}

static void
scallop (const InkArtist *self, InkVec *point, int count, float radius, SideFunc beside)
{
  float length = 0, walked = 0, side = 0;
  InkVec before = point[0];

  for (int i = 0; i + 1 < count; i++)
    length += ink_distance (point[i], point[i + 1]);

  /* Whole ones, so that its ends stay on the borders that they meet. */
  float scallops = roundf (length / (SCALLOP_LENGTH * radius));
  for (int i = 1; i + 1 < count && scallops > 0; i++)
    {
      InkVec at = point[i], way = ink_unit (ink_minus (point[i + 1], before)),
             aside = { -way.y, way.x };

      walked += ink_distance (before, at);
      side += 0.3f * (beside (self, at, ink_times (aside, radius)) - side);
      point[i] = ink_minus (
          at, ink_times (aside, side * SCALLOP_HEIGHT * radius
                                    * fabsf (ink_sin ((float)G_PI * scallops * walked / length))));
      before = at;
    }
}

void
ink_artist_curl_border (const InkArtist *self, InkVec *point, InkSpan line)
{
  if (ink_artist_knows_person (self))
    scallop (self, point, line.count, curl_radius (self), curls_beside);
}

void
ink_artist_scallop_foliage (const InkArtist *self, InkVec *point, InkSpan line,
                            const guint8 *is_ruled)
{
  for (int from = 0, to; from < line.count; from = to + 1)
    {
      for (to = from; to < line.count && !is_ruled[to];)
        to++;
      scallop (self, point + from, to - from, LEAF_RADIUS, leaves_beside);
    }
}

static gboolean
has_room (const InkArtist *self, InkVec at)
{
  gsize cell = ink_grid_index (&self->taken, at);

  return MIN (MIN (at.x, (float)self->taken.width - at.x),
              MIN (at.y, (float)self->taken.height - at.y))
             > FRAME
         && self->figure->hair.at[cell] > 0.5f && self->figure->stubble.at[cell] == 0
         && self->taken.at[cell] <= 0 && self->reserved.at[cell] <= 0;
}

/* It winds inwards. Returns whether there was room for it. */
static gboolean
draw_curl (const InkArtist *self, InkVec centre, float radius, float angle)
{
  InkVec path[CURL_STEPS + 1];

  for (int k = 0; k <= CURL_STEPS; k++)
    {
      float along = (float)k / CURL_STEPS, turned = angle + CURL_ANGLE * along;

      path[k] = ink_plus (centre, ink_times ((InkVec){ ink_cos (turned), ink_sin (turned) },
                                             radius * (1.15f - 0.5f * along)));
      if (!has_room (self, path[k]))
        return FALSE;
    }
  for (int k = 0; k < CURL_STEPS; k++)
    {
      ink_artist_stamp (self, path[k], path[k + 1], ink_artist_page_radius (self));
      ink_grid_stamp (&self->delicate, path[k], path[k + 1], 2, 0);
    }
  return TRUE;
}

void
ink_artist_draw_curls (InkArtist *self)
{
  float radius = curl_radius (self),
        spacing = CURL_SPACING * radius / (0.5f + self->settings->strands);

  for (int y = 0;
       y < self->taken.height && self->settings->strands > 0 && !ink_job_stopped (self->job);
       y += (int)(radius / 2))
    for (int x = 0; x < self->taken.width; x += (int)(radius / 2))
      {
        InkVec at = { (float)x, (float)y };
        float chance = ink_random ((guint32)x, (guint32)y);

        if (chance < 0.4f && ink_artist_is_curly_at (self, at) && has_room (self, at)
            && draw_curl (self, at, radius, 50 * chance))
          ink_grid_stamp (&self->taken, at, at, spacing - 1.2f * radius, 0);
      }
}
