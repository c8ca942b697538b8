/* The halves of a face mirror each other, so what one lacks against the other is light. */
#include "fill-light.h"

#include "portable.h"
#include "quantile.h"
#include "subject.h"

/* The face is read from its middle line to its outline, and from its forehead to its lips. */
#define COLUMNS 10
#define ROWS 24
#define TOP (-0.42f)
#define BOTTOM 0.3f
/* Shadows are logs of ratios. From the first a face gets some light, and from the second all. */
#define EVEN 0.1f
#define SIDE_LIT 0.24f
#define DEEPEST 1.3f
/* Against the shadow on the cheek. What is darker still is hair. */
#define DEEPEST_AT_OUTLINE 2
/* A cast shadow is so much deeper than its column, and a patch of light has that share of it. */
#define CAST_SHADOW 0.5f
#define PATCH_OF_LIGHT 0.6f
/* Turns. Beyond them, too little shows of the far half. */
#define HALF_TURN 0.75f
#define PROFILE 1.0f
/* In the face's size: half the widths of head and neck, and half their height. The light has
 * faded at the last multiple of those. */
#define HEAD_WIDTH 0.68f
#define NECK_WIDTH 0.45f
#define HEAD_HEIGHT 0.8f
#define FADED 1.4f
#define VEIL 0.03f

typedef struct
{
  const InkFace *face;
  /* Sideways, as in ink_face_place(): its middle line, and from there to each outline. */
  float middle, widths[2];
  int shaded_side;
  /* That of each column, and what each place has beyond that. */
  float shadows[COLUMNS], cast[ROWS * COLUMNS];
} Lighting;

static float
sideways_place (const InkFace *face, InkFacePart part, int number)
{
  return ink_face_place (face, ink_face_outline (face, part, 1).at[number]).x;
}

/* A face narrows towards its forehead and its chin. */
static float
width_at (float level)
{
  float height = (CLAMP (level, TOP, BOTTOM) + 0.05f) / 0.62f;

  return sqrtf (1 - height * height);
}

static float
light_at (const Lighting *self, const InkReduced *picture, float scale, int side, int row,
          int column)
{
  const InkFace *face = self->face;
  InkGrid shape = { .width = picture->source.width, .height = picture->source.height };
  float sum = 0;

  for (int k = 0; k < 4; k++)
    {
      float level = TOP + (BOTTOM - TOP) * ((float)row + (k < 2 ? 0.25f : 0.75f)) / ROWS,
            aside = self->middle
                    + self->widths[side] * width_at (level)
                          * ((float)column + (k % 2 ? 0.25f : 0.75f)) / COLUMNS;
      InkVec away = ink_plus (ink_times ((InkVec){ face->down.y, -face->down.x }, aside),
                              ink_times (face->down, level));
      InkColor color = ((const InkColor *)picture->pixels)[ink_grid_index (
          &shape, ink_times (ink_plus (face->head, ink_times (away, face->size)), 1 / scale))];

      /* Weighted as in InkTones, with what is clear as paper. */
      sum += 0.3f * color[0] + 0.55f * color[1] + 0.15f * color[2] + 1 - color[3];
    }
  return ink_log (CLAMP (sum / 4, 0.0f, 1.0f) + VEIL);
}

/* The median of some columns. */
static float
shadow_of (const float *lacks, int first, int count)
{
  float values[ROWS * COLUMNS];

  for (int k = 0; k < ROWS * count; k++)
    values[k] = lacks[k / count * COLUMNS + first + k % count];
  return ink_quantile (values, (gsize)ROWS * count, 0.5);
}

/* Returns the share of its shadow that the face is to get as light. */
static float
measure (Lighting *self, const InkReduced *picture, float scale)
{
  float *lacks = self->cast;

  for (int k = 0; k < ROWS * COLUMNS; k++)
    lacks[k] = light_at (self, picture, scale, 1, k / COLUMNS, k % COLUMNS)
               - light_at (self, picture, scale, 0, k / COLUMNS, k % COLUMNS);

  float on_cheek = shadow_of (lacks, 2, COLUMNS - 4);
  self->shaded_side = on_cheek < 0;
  for (int k = 0; k < ROWS * COLUMNS; k++)
    lacks[k] *= self->shaded_side ? -1 : 1;
  on_cheek = fabsf (on_cheek);
  for (int column = 0; column < COLUMNS; column++)
    {
      /* The last may lie on the background. */
      float shadow = shadow_of (lacks, MIN (column, COLUMNS - 3), column ? 2 : 1);

      self->shadows[column] = CLAMP (shadow, 0.0f, fminf (DEEPEST_AT_OUTLINE * on_cheek, DEEPEST));
    }
  for (int k = 0; k < ROWS * COLUMNS; k++)
    {
      float shadow = self->shadows[k % COLUMNS];

      self->cast[k] =
          CLAMP (lacks[k], PATCH_OF_LIGHT * shadow, shadow + fminf (CAST_SHADOW, on_cheek))
          - shadow;
    }
  return ink_ramp (on_cheek, EVEN, SIDE_LIT)
         * ink_ramp (fabsf (self->face->turn), PROFILE, HALF_TURN);
}

static float
on_head (InkVec place)
{
  float width = HEAD_WIDTH + (NECK_WIDTH - HEAD_WIDTH) * ink_ramp (place.y, BOTTOM, HEAD_HEIGHT);

  return ink_ramp (ink_length ((InkVec){ place.x / width, place.y / HEAD_HEIGHT }), FADED, 1);
}

static void
add_fill (InkJob *job, const InkFaces *faces, Lighting *self, float share)
{
  const InkFace *face = self->face;
  InkGrid shadows = { .width = COLUMNS, .height = 1, .at = self->shadows };
  g_auto (InkGrid) cast =
      ink_grid_blur (job, &(InkGrid){ .width = COLUMNS, .height = ROWS, .at = self->cast }, 0.8f);
  InkFaceOutline head = { 1, { ink_times (face->head, 1 / faces->scale) } };

  if (ink_job_stopped (job))
    return;
  INK_EACH_CELL_NEAR (i, at, &head, FADED * HEAD_HEIGHT * face->size / faces->scale, &faces->fill)
    {
      InkVec place = ink_face_place (face, ink_times (at, faces->scale)),
             cell = { COLUMNS * (place.x - self->middle)
                          / (self->widths[self->shaded_side] * width_at (place.y)),
                      ROWS * (place.y - TOP) / (BOTTOM - TOP) };

      if (cell.x <= 0)
        continue;

      float on_face = ink_ramp (cell.x, COLUMNS, COLUMNS - 2)
                      * ink_ramp (fabsf (cell.y - ROWS / 2.0f), ROWS / 2.0f + 1, ROWS / 2.0f - 2),
            shadow = ink_grid_sample (&shadows, (InkVec){ cell.x, 0.5f })
                     + on_face * ink_grid_sample (&cast, cell);

      faces->fill.at[i] =
          fmaxf (faces->fill.at[i], share * on_head (place) * ink_ramp (cell.x, 0, 1) * shadow);
    }
}

void
ink_faces_find_fill (InkJob *job, InkFaces *faces, const InkReduced *picture)
{
  for (const InkFace *face = faces->list.at;
       face < faces->list.at + faces->list.count && !ink_job_stopped (job); face++)
    {
      Lighting self = { face, .middle = (sideways_place (face, INK_FACE_NOSE_FLANK, 1)
                                         + sideways_place (face, INK_FACE_NOSE_FLANK + 1, 1))
                                        / 2 };

      for (int side = 0; side < 2; side++)
        self.widths[side] = sideways_place (face, INK_FACE_SIDE + side, 1) - self.middle;

      float share = measure (&self, picture, faces->scale);
      if (!(share > 0))
        continue;
      if (!faces->fill.at)
        faces->fill = ink_grid_new (job, picture->source.width, picture->source.height);
      add_fill (job, faces, &self, share);
    }
}

typedef struct
{
  const InkFaces *faces;
  const InkSubject *subject;
  const InkReduced *picture;
  float scale;
} Casting;

static void
light_row (int y, InkScratch *scratch, gpointer data)
{
  const Casting *self = data;
  InkColor *colors = (InkColor *)ink_reduced_at (self->picture, 0, y);

  for (int x = 0; x < self->picture->source.width; x++)
    {
      InkVec at = ink_times ((InkVec){ (float)x + 0.5f, (float)y + 0.5f }, self->scale);
      float fill = ink_faces_fill_at (self->faces, at), alpha = colors[x][3];

      if (!(fill > 0 && alpha > 0))
        continue;

      float gain = ink_exp (fill * (self->subject ? ink_subject_at (self->subject, at) : 1)),
            lightest = fminf (fmaxf (colors[x][0], fmaxf (colors[x][1], colors[x][2])) / alpha, 1);
      /* A white collar stays as it is. */
      colors[x] *= gain / (1 + (gain - 1) * lightest * lightest);
      colors[x][3] = alpha;
    }
}

void
ink_faces_cast_fill (InkJob *job, const InkFaces *faces, const InkSubject *subject,
                     const InkReduced *picture, float scale)
{
  if (faces->fill.at && !ink_job_stopped (job))
    ink_job_for_each (job, picture->source.height, light_row,
                      &(Casting){ faces, subject, picture, scale });
}
