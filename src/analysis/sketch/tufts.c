/* On a colouring page, the border of hair or fur breaks into tufts that point the way it grows. A
 * smooth one would be a cap's. */
#include "artist.h"

#include "hash.h"

/* A tuft's width, against the size of the face or the head; and its bounds, in cells. */
#define TUFT_WIDTH 0.17f
#define NARROWEST_TUFT 24.0f
#define WIDEST_TUFT 70.0f
/* Its height against that: in fur, on top of short hair, and at a hairline. */
#define IN_FUR 0.3f
#define ON_CROWN 0.19f
#define AT_HAIRLINE 0.4f
/* In that width too. Thinner hair is shaved, and thinner fur is an ear or a leg. */
#define THINNEST_HAIR 0.75f
#define THINNEST_FUR 1.3f
/* The share of a coat's border that stays smooth, in stretches of so many tufts. */
#define SMOOTH_SHARE 0.3f
#define STRETCH 4
/* In points. A border's ends stay on the borders that they meet. */
#define END 2

typedef struct
{
  /* From the border to its tip. */
  InkVec reach;
  /* Where that lies along the border, from 0 to 1. */
  float peak;
} Tuft;

static float
hair_at (const InkFigure *figure, InkVec at)
{
  return ink_grid_sample (&figure->hair, at) - ink_grid_sample (&figure->stubble, at);
}

/* About 1 if the hair lies behind `aside`, and -1 if before it. A head's fur lies over the chest.
 */
static float
side_of_hair (const InkFigure *figure, InkVec at, InkVec aside)
{
  InkVec behind = ink_minus (at, aside), before = ink_plus (at, aside);
  float side = hair_at (figure, behind) - hair_at (figure, before);

  if (fabsf (side) < 0.2f && fabsf (ink_figure_head_depth (figure, at)) < 0.3f)
    return copysignf (1, ink_figure_head_depth (figure, behind)
                             - ink_figure_head_depth (figure, before));
  return side;
}

/* `crossing` is 1 where the hair runs straight at the border. */
static float
height_in_hair (const InkArtist *self, InkVec at, InkVec outwards, float crossing)
{
  const InkFaces *faces = self->sight.faces;
  InkVec pixel = ink_times (at, self->cues->scale);
  const InkFace *face = ink_nearest_face (faces, pixel);
  float level = ink_face_place (face, pixel).y;
  gboolean is_hairline = ink_dot (outwards, ink_minus (face->centre, pixel)) > 0;

  if (self->figure->is_curly[face - faces->list.at] || level > -0.22f)
    return 0;
  /* Other hair has them only in a fringe. They are cut into the hair, to keep off the brows. */
  if (self->figure->is_tufted[face - faces->list.at])
    return is_hairline ? -AT_HAIRLINE * ink_ramp (crossing, 0.2f, 0.5f) : ON_CROWN;
  return is_hairline && level > -0.4f ? -AT_HAIRLINE * ink_ramp (crossing, 0.6f, 0.9f) : 0;
}

/* An animal's back is smooth. */
static float
height_in_fur (InkVec at, InkVec outwards, float width)
{
  return outwards.y > -0.75f
                 && ink_random ((guint32)(at.x / (STRETCH * width)),
                                (guint32)(at.y / (STRETCH * width)))
                        > SMOOTH_SHARE
             ? IN_FUR
             : 0;
}

/* Between two points of a border, with `at` half way. A corner has none. */
static Tuft
plan_tuft (const InkArtist *self, InkVec from, InkVec at, InkVec to, float usual_width)
{
  const InkFigure *figure = self->figure;
  float width = ink_distance (from, to), depth = self->sight.faces ? THINNEST_HAIR : THINNEST_FUR;
  InkVec along = ink_unit (ink_minus (to, from)), aside = { -along.y, along.x };
  float side = side_of_hair (figure, at, ink_times (aside, 0.35f * width));
  InkVec outwards = ink_times (aside, copysignf (1, side));

  if (fabsf (side) < 0.6f
      || hair_at (figure, ink_minus (at, ink_times (outwards, depth * width))) < 0.5f
      || ink_distance (at, ink_lerp (from, to, 0.5f)) > 0.2f * width)
    return (Tuft){ .peak = 0.5f };

  InkVec way = ink_hair_flow_at (&figure->flow, ink_minus (at, ink_times (outwards, 0.4f * width)),
                                 outwards);
  float crossing = ink_dot (way, outwards),
        /* Along a border, hair falls. */
      lean = ink_dot (way, along) * (crossing < 0.5f && way.y < 0 ? -1.0f : 1.0f),
        height = self->sight.faces ? height_in_hair (self, at, outwards, crossing)
                                   : height_in_fur (at, outwards, usual_width);

  way = ink_unit (ink_plus (ink_times (along, lean), ink_times (outwards, MAX (crossing, 0.7f))));
  return (Tuft){ ink_times (way, width * height),
                 0.5f + copysignf (0.4f, height) * ink_dot (way, along) };
}

/* Its long side bulges, and its short one is hollow. */
static void
raise_tuft (Tuft tuft, InkVec *point, int count)
{
  int tip = CLAMP ((int)(tuft.peak * (float)count + 0.5f), 1, count - 1);

  for (int i = 1; i < count; i++)
    {
      float rise = i <= tip ? (float)i / (float)tip : (float)(count - i) / (float)(count - tip),
            bulge = (i <= tip) == (tuft.peak > 0.5f) ? 0.5f : -0.6f;

      point[i] = ink_plus (point[i], ink_times (tuft.reach, rise * (1 + bulge * (1 - rise))));
    }
}

void
ink_artist_tuft_border (const InkArtist *self, InkVec *point, InkSpan line)
{
  /* What has no face may be a boot. */
  if (!ink_artist_knows_figure (self) || self->settings->strands == 0
      || !(self->sight.faces || self->figure->pets.count))
    return;

  float size = self->sight.faces ? ink_artist_face_size (self) : self->figure->head.size,
        width = CLAMP (TUFT_WIDTH * size, NARROWEST_TUFT, WIDEST_TUFT);
  for (int from = END, to = END; to < line.count - END; to++)
    if (ink_distance (point[from], point[to])
        >= width * (0.7f + 0.7f * ink_random ((guint32)line.first, (guint32)from)))
      {
        raise_tuft (plan_tuft (self, point[from], point[(from + to) / 2], point[to], width),
                    point + from, to - from);
        from = to;
      }
}
