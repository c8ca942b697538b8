/* One network finds boxes in windows of four sizes. Another puts the landmarks into each box. */
#include "faces.h"

#include "finder.h"
#include "portable.h"
#include "skin.h"

#define WORKING_PIXELS 1400000
/* The finder sees a face of a tenth of its window. Windows overlap by a quarter at least. */
#define WINDOW_STEP 0.75f
#define SMALLEST_WINDOW 100
#define MAX_WINDOWS 40
#define BOXES_PER_WINDOW 64
/* Logits. Below these, dogs and statues come in. */
#define FAINTEST_BOX 0.55f
#define FAINTEST_FACE 8.0f
/* A cat or a monkey can pass both narrowly. So the second, with the first so many times, has to
 * reach this. */
#define FOR_BOX 5.0f
#define FAINTEST_PERSON 19.5f
/* The landmarks' network wants so much more than the face. */
#define CROP_GROWTH 1.5f
#define MESH_POINTS 468

typedef struct
{
  InkJob *job;
  const InkPyramid *pyramid;
  int windows, count;
  InkGlance parts[MAX_WINDOWS];
  /* First a row for each window; then the best of them all. Unused ones have no side. */
  InkFaceBox *boxes;
  InkFace *faces;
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

static gboolean
is_same_face (InkVec centre, float side, InkVec other_centre, float other_side)
{
  return ink_distance (centre, other_centre) < 0.5f * MAX (side, other_side);
}

/* Of boxes on one face, the best stays. */
static void
add_box (InkFaceBox *boxes, int room, InkFaceBox box)
{
  int k = 0;

  while (k < room && boxes[k].side > 0
         && !is_same_face (box.centre, box.side, boxes[k].centre, boxes[k].side))
    k++;
  if (k < room && (!(boxes[k].side > 0) || box.score > boxes[k].score))
    boxes[k] = box;
}

static void
search_window (int index, InkScratch *scratch, gpointer data)
{
  const Search *self = data;
  InkFaceBox *found;
  int count = ink_find_face_boxes (self->job, self->pyramid, self->parts[index], FAINTEST_BOX,
                                   scratch, &found);

  for (int i = 0; i < count; i++)
    add_box (self->boxes + (gssize)index * BOXES_PER_WINDOW, BOXES_PER_WINDOW, found[i]);
}

/* Takes a closer look's points for some of a part's. Returns those that follow. */
static const float *
take_points (InkFace *face, InkFacePart part, gboolean without_corners, const float *from)
{
  const guint16 *numbers;
  int count = ink_face_part_numbers (part, &numbers);

  for (int k = without_corners; k < count - without_corners; k++, from += 2)
    face->points[numbers[k]] = (InkVec){ from[0], from[1] };
  return from;
}

static void
read_points (InkFace *face, const float *memory)
{
  const InkNetworkTensor *outputs = ink_face_mesh_network.outputs;
  const float *from = memory + outputs[INK_MESH_POINTS].place;

  for (int k = 0; k < MESH_POINTS; k++, from += 3)
    face->points[k] = (InkVec){ from[0], from[1] };
  from =
      take_points (face, INK_FACE_LOWER_LIP_BOTTOM, FALSE, memory + outputs[INK_MESH_LIPS].place);
  from = take_points (face, INK_FACE_UPPER_LIP_TOP, TRUE, from);
  from = take_points (face, INK_FACE_LOWER_LIP_TOP, FALSE, from);
  take_points (face, INK_FACE_UPPER_LIP_BOTTOM, TRUE, from);
  for (int side = 0; side < 2; side++)
    {
      from = take_points (face, INK_FACE_LOWER_LID + side, FALSE,
                          memory + outputs[INK_MESH_EYES + side].place);
      take_points (face, INK_FACE_UPPER_LID + side, TRUE, from);
      take_points (face, INK_FACE_IRIS + side, FALSE,
                   memory + outputs[INK_MESH_IRISES + side].place);
    }
}

/* Twice, as the first points give a better crop than the box. One that is no face has no size. */
static void
mesh_face (int index, InkScratch *scratch, gpointer data)
{
  const Search *self = data;
  const InkNetwork *network = &ink_face_mesh_network;
  InkFaceBox box = self->boxes[index];
  InkFace *face = &self->faces[index];

  for (int round = 0; round < 2; round++, ink_scratch_reset (scratch))
    {
      InkGlance part = ink_glance_square (box.centre, CROP_GROWTH * box.side, box.right);
      const float *memory = ink_glance (self->job, network, self->pyramid, part, 0, scratch);
      InkVec min = { INFINITY, INFINITY }, max = { -INFINITY, -INFINITY };

      if (!memory
          || (round
              && memory[network->outputs[INK_MESH_IS_FACE].place]
                     < MAX (FAINTEST_FACE, FAINTEST_PERSON - FOR_BOX * box.score)))
        return;
      read_points (face, memory);
      for (int k = 0; k < INK_FACE_POINTS; k++)
        {
          InkVec at = ink_glance_place (part, face->points[k], network->input.width);

          min = (InkVec){ MIN (min.x, at.x), MIN (min.y, at.y) };
          max = (InkVec){ MAX (max.x, at.x), MAX (max.y, at.y) };
          face->points[k] = ink_times (at, self->pyramid->scale);
        }
      box.centre = ink_lerp (min, max, 0.5f);
      box.side = MAX (max.x - min.x, max.y - min.y);
      box.right = ink_unit (ink_minus (ink_face_outline (face, INK_FACE_EYE + 1, 1).at[0],
                                       ink_face_outline (face, INK_FACE_EYE, 1).at[0]));
    }
  face->centre = ink_times (box.centre, self->pyramid->scale);
  face->size = box.side * self->pyramid->scale;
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
      add_box (best, INK_MAX_FACES, self->boxes[i]);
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
  lay_windows (&search);
  ink_job_for_each (job, search.windows, search_window, &search);
  keep_best_boxes (&search);
  ink_job_for_each (job, search.count, mesh_face, &search);

  InkFaces *faces = g_new0 (InkFaces, 1);
  for (int i = 0; i < search.count; i++)
    {
      gboolean is_new = found[i].size > 0;

      for (gsize k = 0; k < faces->list.count; k++)
        is_new &= !is_same_face (found[i].centre, found[i].size, faces->list.at[k].centre,
                                 faces->list.at[k].size);
      if (is_new)
        (void)ink_list_push (job, &faces->list, found[i]);
    }
  if (!faces->list.count)
    return faces;

  int level = (gint64)pyramid.levels[0]->source.width * pyramid.levels[0]->source.height
              > WORKING_PIXELS / 2;
  ink_sort (faces->list.at, faces->list.count, sizeof (InkFace), largest_first);
  faces->scale = pyramid.scale * (float)(1 + level);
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
  g_free (faces);
}

const InkAnalysis ink_faces_analysis = { .name = "faces", .run = find_faces, .free = free_faces };
