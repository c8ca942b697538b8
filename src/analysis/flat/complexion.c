/* A face is painted before the palette is chosen, and its colours are then wished for. Left to the
 * nearest colour, skin would take a wall's, and teeth the sky's. */
#include "canvas.h"

#include "quantile.h"
#include "subject/faces.h"

/* Faces whose skin differs by less share their tones. */
#define SAME_SKIN 4.5f
/* How much darker or lighter than the cheeks a place has to be for another tone. */
#define SHADOW_FROM 7.5f
#define LIGHT_FROM 8.0f
/* A tone needs this share of the skin. What is darker than the shadow by so much is a mark. */
#define LEAST_SHARE 0.05f
#define MARK_FROM 13.0f
/* The share of a palette that faces may take. */
#define MOST_WISHES 0.6f
/* In cells. A smaller face has no features to paint. */
#define SMALLEST_FACE 45

enum
{
  PLAIN,
  SHADOW,
  LIGHT,
  TONES
};

typedef struct
{
  /* While they are summed, the fourth channel counts. */
  InkColor tones[TONES];
  float cells;
} Complexion;

typedef struct
{
  InkCanvas *canvas;
  const InkFaces *faces;
  Complexion complexions[INK_MAX_FACES];
  int count, room;
  /* For each face, its complexion. */
  int own[INK_MAX_FACES];
  /* Of the skin alone, without pores and freckles. */
  InkGrid lightness, surroundings;
} Painter;

static const InkColor counted = { 0, 0, 0, 1 };

static InkColor
mean_of (InkColor sum)
{
  return sum / MAX (sum[3], 1.0f) * (1 - counted);
}

static void
wish (const Painter *self, InkColor lab)
{
  InkPalette *wishes = &self->canvas->wishes;

  if (wishes->count < self->room)
    wishes->lab[wishes->count++] = lab;
}

static void
paint (const Painter *self, gsize i, InkColor lab)
{
  if (!self->canvas->photo[i][3])
    self->canvas->simple[i] = lab;
}

static void
sort_faces (Painter *self)
{
  InkColor skins[INK_MAX_FACES];

  for (gsize k = 0; k < self->faces->list.count; k++)
    {
      InkFaceOutline cheeks = ink_face_outline (&self->faces->list.at[k], INK_FACE_CHEEKS,
                                                1 / self->canvas->out->labels.scale);
      float reach = 0.03f * self->faces->list.at[k].size / self->canvas->out->labels.scale;
      InkColor skin = { 0 };

      for (int c = 0; c < 3; c++)
        {
          float values[9 * INK_MAX_PART_POINTS];

          for (int n = 0; n < 9 * cheeks.count; n++)
            {
              int row = n / 3 % 3 - 1, column = n % 3 - 1;
              InkVec at = ink_plus (cheeks.at[n / 9],
                                    ink_times ((InkVec){ (float)column, (float)row }, reach));

              values[n] = self->canvas->photo[ink_grid_index (&self->lightness, at)][c];
            }
          skin[c] = ink_quantile (values, (gsize)9 * cheeks.count, 0.5);
        }
      self->own[k] = ink_clusters_nearest (skins, self->count, skin);
      if (!self->count
          || (self->count < self->room
              && ink_color_squared (skin - skins[self->own[k]]) > SAME_SKIN * SAME_SKIN))
        {
          self->complexions[self->count].tones[PLAIN] = skins[self->count] = skin;
          self->own[k] = self->count++;
        }
    }
}

/* By a share of the largest face's size. */
static void
smooth_skin (const Painter *self, const InkColor *picture, float share, const InkGrid *smooth)
{
  const InkCanvas *canvas = self->canvas;
  float sigma =
      share * CLAMP (self->faces->list.at->size / canvas->out->labels.scale, 60.0f, 560.0f);

  INK_EACH_CELL (i, canvas->job, &canvas->skin)
    smooth->at[i] = canvas->skin.at[i] * picture[i][0];

  g_auto (InkGrid) sum = ink_grid_blur (canvas->job, smooth, sigma),
                   total = ink_grid_blur (canvas->job, &canvas->skin, sigma);
  INK_EACH_CELL (i, canvas->job, &canvas->skin)
    smooth->at[i] = sum.at[i] / (total.at[i] + 1e-6f);
}

/* NULL off the skin. */
static Complexion *
complexion_at (Painter *self, gsize i, int *tone)
{
  if (self->canvas->skin.at[i] < 0.5f)
    return NULL;

  const InkFace *face = ink_nearest_face (self->faces, ink_canvas_place (self->canvas, i));
  Complexion *complexion = &self->complexions[self->own[face - self->faces->list.at]];
  float lighter = self->lightness.at[i] - complexion->tones[PLAIN][0];

  *tone = lighter < -SHADOW_FROM ? SHADOW : lighter > LIGHT_FROM ? LIGHT : PLAIN;
  return complexion;
}

/* A shadow keeps the skin's hue: the photo's own would be mauve or olive. */
static void
find_tones (Painter *self)
{
  INK_EACH_CELL (i, self->canvas->job, &self->lightness)
    {
      int tone;
      Complexion *complexion = complexion_at (self, i, &tone);

      if (!complexion
          || ink_faces_at (self->faces, &self->faces->ovals, ink_canvas_place (self->canvas, i))
                 < 0.5f)
        continue;
      complexion->cells++;
      if (tone != PLAIN)
        complexion->tones[tone] += self->canvas->photo[i] * (1 - counted) + counted;
    }
  for (Complexion *each = self->complexions; each < self->complexions + self->count; each++)
    for (int tone = SHADOW; tone < TONES; tone++)
      {
        InkColor plain = each->tones[PLAIN], mean = mean_of (each->tones[tone]);
        float chroma = ink_length ((InkVec){ mean[1], mean[2] })
                       / (ink_length ((InkVec){ plain[1], plain[2] }) + 0.1f),
              factor = tone == SHADOW ? CLAMP (chroma, 0.95f, 1.2f) : CLAMP (chroma, 0.75f, 1.0f),
              lightness = tone == SHADOW ? plain[0] - 1.6f * SHADOW_FROM : plain[0];

        if (each->tones[tone][3] > LEAST_SHARE * each->cells)
          lightness = CLAMP (mean[0], plain[0] - 2 * SHADOW_FROM, plain[0] + 14);
        else
          factor = 1;
        each->tones[tone] =
            (InkColor){ MAX (lightness, 0.55f * plain[0]), plain[1] * factor, plain[2] * factor };
      }
}

static void
paint_skin (Painter *self)
{
  INK_EACH_CELL (i, self->canvas->job, &self->lightness)
    {
      int tone;
      const Complexion *complexion = complexion_at (self, i, &tone);
      float own = self->canvas->simple[i][0];

      if (!complexion || own < complexion->tones[SHADOW][0] - MARK_FROM)
        continue;

      /* The nose, the brows and the creases are finer than the shading. */
      float feature =
          ink_faces_at (self->faces, &self->faces->features, ink_canvas_place (self->canvas, i));
      if (own < self->surroundings.at[i] - (1.3f - 0.6f * feature) * SHADOW_FROM)
        tone = tone == LIGHT ? PLAIN : SHADOW;
      paint (self, i, complexion->tones[tone]);
    }
}

static InkFaceOutline
outline_of (const Painter *self, const InkFace *face, InkFacePart part)
{
  return ink_face_outline (face, part, 1 / self->canvas->out->labels.scale);
}

/* Of teeth and eyes: light beside the skin, and a little warm. */
static InkColor
white_beside (InkColor skin)
{
  return (InkColor){ CLAMP (skin[0] + 24, 76.0f, 95.0f), 0.1f * skin[1], 0.2f * skin[2] };
}

/* Returns the lips' colour. */
static InkColor
paint_mouth (const Painter *self, const InkFace *face, InkColor skin, InkColor white)
{
  const InkCanvas *canvas = self->canvas;
  InkFaceOutline lips = outline_of (self, face, INK_FACE_LIPS),
                 mouth = outline_of (self, face, INK_FACE_MOUTH);
  InkColor sum = { 0 };

  INK_EACH_CELL_NEAR (i, at, &lips, 0, &canvas->unit)
    if (ink_outline_depth (&lips, at) > 0.5f && ink_outline_depth (&mouth, at) < -0.5f)
      sum += canvas->photo[i] * (1 - counted) + counted;

  InkColor red = mean_of (sum);
  float size = face->size / canvas->out->labels.scale, line = MAX (size / 170, 1.0f);
  gboolean is_open = ink_distance (mouth.at[5], mouth.at[15]) > size / 45;
  /* Lips under a beard or a hand are no redder than the skin. */
  if (red[1] < skin[1] + 0.5f)
    red = skin;
  else
    red = (InkColor){ MIN (red[0], skin[0] - 6), MAX (red[1], skin[1] + 4), red[2] };
  INK_EACH_CELL_NEAR (i, at, &lips, 2, &canvas->unit)
    {
      InkColor own = canvas->photo[i];
      float inside = ink_outline_depth (&mouth, at);

      if (fabsf (inside) < line && !is_open)
        paint (self, i, (InkColor){ 0.45f * red[0], red[1], red[2] });
      else if (inside > 0 && own[0] > 0.72f * skin[0]
               && own[1] < 0.85f * MAX (skin[1], 0.8f * red[1]))
        paint (self, i, white);
      else if (red[1] > skin[1] && ink_outline_depth (&lips, at) > 0
               && own[0] > red[0] - MARK_FROM - 4)
        paint (self, i, red);
    }
  return red;
}

/* Both irises get one colour, around their pupils. */
static void
paint_eyes (const Painter *self, const InkFace *face, InkColor skin, InkColor white)
{
  const InkCanvas *canvas = self->canvas;
  InkColor sum = { 0 };

  for (int step = 0; step < 4; step++)
    {
      InkFaceOutline eye = outline_of (self, face, INK_FACE_EYE + step % 2),
                     iris = outline_of (self, face, INK_FACE_IRIS + step % 2);
      float radius = ink_iris_depth (&iris, iris.at[0]);

      INK_EACH_CELL_NEAR (i, at, &eye, 0, &canvas->unit)
        {
          InkColor own = canvas->photo[i], color = mean_of (sum);
          float depth = ink_iris_depth (&iris, at) / radius;

          if (ink_outline_depth (&eye, at) < 0.3f)
            continue;
          if (step < 2)
            sum += depth > 0.1f && depth < 0.6f && own[0] < skin[0] + 10
                       ? own * (1 - counted) + counted
                       : 0 * own;
          else if (depth > 0)
            paint (self, i,
                   own[0] > MAX (color[0] + 35, skin[0]) ? white
                   : depth > 0.55f                       ? color * 0.3f
                                                         : color * (InkColor){ 0.9f, 1, 1 });
          else if (own[0] > MAX (0.55f * skin[0], color[0] + 6))
            paint (self, i, white);
        }
    }
}

/* Lashes are finer than any area, and an eye is known by them. */
static void
paint_lashes (const Painter *self, const InkFace *face, int side)
{
  InkFaceOutline eye = outline_of (self, face, INK_FACE_EYE + side),
                 lid = outline_of (self, face, INK_FACE_UPPER_LID + side);
  float width = MAX (face->size / self->canvas->out->labels.scale / 75, 1.5f);

  INK_EACH_CELL_NEAR (i, at, &lid, width, &self->canvas->unit)
    {
      float outside = -ink_outline_depth (&eye, at);

      if (outside > 0 && outside < width && fabsf (outside + ink_outline_depth (&lid, at)) < 0.01f)
        paint (self, i, self->canvas->photo[i] * 0.45f);
    }
}

void
ink_canvas_paint_faces (InkCanvas *canvas, int colors)
{
  g_auto (InkGrid) lightness = ink_grid_like (canvas->job, &canvas->unit),
                   surroundings = ink_grid_like (canvas->job, &canvas->unit);
  Painter self = { canvas, canvas->sight.faces, .room = (int)(MOST_WISHES * (float)colors),
                   .lightness = lightness, .surroundings = surroundings };
  InkColor lips[INK_MAX_FACES], white = { 0 };
  int painted = 0;

  /* Fewer colours are for light and shade alone. */
  if (self.room < 2 || ink_job_stopped (canvas->job))
    return;
  sort_faces (&self);
  smooth_skin (&self, canvas->photo, 0.016f, &lightness);
  smooth_skin (&self, canvas->simple, 0.045f, &surroundings);
  find_tones (&self);
  paint_skin (&self);
  for (int k = 0; k < self.count; k++)
    {
      InkColor own = white_beside (self.complexions[k].tones[PLAIN]);

      white = own[0] > white[0] ? own : white;
      wish (&self, self.complexions[k].tones[PLAIN]);
    }
  for (const InkFace *face = self.faces->list.at;
       painted < (int)self.faces->list.count
       && face->size > SMALLEST_FACE * canvas->out->labels.scale;
       face++, painted++)
    {
      InkColor skin = self.complexions[self.own[painted]].tones[PLAIN];

      lips[painted] = paint_mouth (&self, face, skin, white);
      paint_eyes (&self, face, skin, white);
      for (int side = 0; side < 2; side++)
        paint_lashes (&self, face, side);
    }
  wish (&self, self.complexions->tones[SHADOW]);
  if (painted)
    {
      wish (&self, white);
      wish (&self, lips[0]);
    }
  for (int k = 1; k < self.count; k++)
    wish (&self, self.complexions[k].tones[SHADOW]);
  wish (&self, self.complexions->tones[LIGHT]);
}
