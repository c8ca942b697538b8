/* One network finds boxes in windows of four sizes. Another puts the landmarks into each box. */
#include "faces.h"

#include "animal-signs.h"
#include "fill-light.h"
#include "landmarks.h"
#include "portable.h"
#include "skin.h"

#define WORKING_PIXELS 1400000
/* The finder sees a face of a tenth of its window. Windows overlap by a quarter at least. */
#define WINDOW_STEP 0.75f
#define SMALLEST_WINDOW 100
#define MAX_WINDOWS 40
#define BOXES_PER_WINDOW 64
/* Logits. A dog can pass narrowly with both networks, and a profile fails with the second. So what
 * is not clear to both gets a second look, whose score has to reach one of the last two. */
#define FAINTEST_BOX 0.45f
#define CLEAR_BOX 1.2f
#define CLEAR_FIT 13.0f
#define FAINTEST_WITH_FIT 0.0f
#define FAINTEST_WITHOUT_FIT 0.3f

typedef struct
{
  InkJob *job;
  const InkPyramid *pyramid;
  int windows, count;
  InkGlance parts[MAX_WINDOWS];
  /* First a row for each window; then the best of them all. Unused ones have no side. */
  InkFaceBox *boxes;
  InkFace *faces;
  float fits[INK_MAX_FACES];
} Search;

static void
lay_windows (Search *self)
{
  InkVec size = { (float)self->pyramid->levels[0]->source.width,
                  (float)self->pyramid->levels[0]->source.height };
  /* The finder misses a face that fills its window, so the first is larger than the picture. */
  static const float shares[] = { 2, 1, 0.58f, 0.31f };

  for (gsize k = 0; k < G_N_ELEMENTS (shares); k++)
    {
      float side = shares[k] * MAX (size.x, size.y);
      InkVec room = { MAX (size.x - side, 0.0f), MAX (size.y - side, 0.0f) };
      int columns = 1 + (int)ceilf (room.x / (WINDOW_STEP * side)),
          rows = 1 + (int)ceilf (room.y / (WINDOW_STEP * side));

      for (int i = 0; i < columns * rows && (shares[k] >= 1 || side >= SMALLEST_WINDOW); i++)
        {
          int column = i % columns, row = i / columns;
          InkVec centre = {
            size.x / 2 + (columns > 1 ? room.x * ((float)column / (float)(columns - 1) - 0.5f) : 0),
            size.y / 2 + (rows > 1 ? room.y * ((float)row / (float)(rows - 1) - 0.5f) : 0)
          };

          self->parts[self->windows++] = ink_glance_square (centre, side, (InkVec){ 1, 0 });
        }
    }
}

static void
search_window (int index, InkScratch *scratch, gpointer data)
{
  const Search *self = data;
  InkFaceBox *found;
  int count = ink_find_face_boxes (self->job, self->pyramid, self->parts[index], FAINTEST_BOX,
                                   scratch, &found);

  for (int i = 0; i < count; i++)
    ink_add_face_box (self->boxes + (gssize)index * BOXES_PER_WINDOW, BOXES_PER_WINDOW, found[i]);
}

/* One that is no face has no size. */
static void
examine_box (int index, InkScratch *scratch, gpointer data)
{
  Search *self = data;
  InkFaceBox box = self->boxes[index];
  InkFace *face = &self->faces[index];

  self->fits[index] = ink_fit_landmarks (self->job, self->pyramid, box, scratch, face);

  gboolean fits = self->fits[index] > CLEAR_FIT;
  if (fits && box.score > CLEAR_BOX)
    return;
  box = ink_look_again (self->job, self->pyramid, box, scratch);
  if (!(box.score > (fits ? FAINTEST_WITH_FIT : FAINTEST_WITHOUT_FIT)))
    face->size = 0;
  else if (!fits)
    face->is_vague = ink_seek_landmarks (self->job, self->pyramid, box, scratch, face) < CLEAR_FIT;
}

static int
best_first (const void *one, const void *other)
{
  const InkFaceBox *a = one, *b = other;

  return (a->score < b->score) - (a->score > b->score);
}

static int
largest_first (const void *one, const void *other)
{
  const InkFace *a = one, *b = other;

  return (a->size < b->size) - (a->size > b->size);
}

static void
keep_best_boxes (Search *self)
{
  InkFaceBox best[INK_MAX_FACES] = { 0 };

  ink_sort (self->boxes, (gsize)self->windows * BOXES_PER_WINDOW, sizeof (InkFaceBox), best_first);
  for (int i = 0; i < self->windows * BOXES_PER_WINDOW; i++)
    if (self->boxes[i].side > 0)
      ink_add_face_box (best, INK_MAX_FACES, self->boxes[i]);
  for (; self->count < INK_MAX_FACES && best[self->count].side > 0; self->count++)
    self->boxes[self->count] = best[self->count];
}

static gpointer
find_faces (const InkRun *run)
{
  InkJob *job = run->job;
  g_auto (InkPyramid) pyramid = ink_pyramid_new (job, run->input, WORKING_PIXELS);
  g_autofree InkFaceBox *boxes =
      ink_job_new (job, InkFaceBox, (gsize)MAX_WINDOWS * BOXES_PER_WINDOW);
  g_autofree InkFace *found = ink_job_new (job, InkFace, INK_MAX_FACES);
  Search search = { job, &pyramid, .boxes = boxes, .faces = found };

  if (ink_job_stopped (job))
    return NULL;

  InkFaces *faces = g_new0 (InkFaces, 1);
  faces->gain = ink_pyramid_push (job, &pyramid, 1);
  lay_windows (&search);
  ink_job_for_each (job, search.windows, search_window, &search);
  keep_best_boxes (&search);
  ink_job_for_each (job, search.count, examine_box, &search);
  for (int i = 0; i < search.count; i++)
    {
      gboolean is_new = found[i].size > 0;

      for (gsize k = 0; k < faces->list.count; k++)
        is_new &= !ink_is_same_face (found[i].centre, found[i].size, faces->list.at[k].centre,
                                     faces->list.at[k].size);
      if (is_new && !ink_face_is_animals (job, &pyramid, found + i, boxes[i], search.fits[i]))
        (void)ink_list_push (job, &faces->list, found[i]);
    }
  if (!faces->list.count)
    return faces;

  int level = (gint64)pyramid.levels[0]->source.width * pyramid.levels[0]->source.height
              > WORKING_PIXELS / 2;
  ink_sort (faces->list.at, faces->list.count, sizeof (InkFace), largest_first);
  faces->scale = pyramid.scale * (float)(1 + level);
  ink_faces_find_fill (job, faces, pyramid.levels[level]);
  ink_faces_cast_fill (job, faces, NULL, pyramid.levels[level], faces->scale);
  ink_faces_find_skin (job, faces, pyramid.levels[level]);
  return faces;
}

static void
free_faces (gpointer data)
{
  InkFaces *faces = data;

  g_free (faces->list.at);
  g_free (faces->owners);
  ink_grid_clear (&faces->skin);
  ink_grid_clear (&faces->features);
  ink_grid_clear (&faces->ovals);
  ink_grid_clear (&faces->fill);
  g_free (faces);
}

const InkAnalysis ink_faces_analysis = { .name = "faces", .run = find_faces, .free = free_faces };
