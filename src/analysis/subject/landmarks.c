#include "landmarks.h"

#include "grid.h"

/* The network wants so much more than the face. */
#define CROP_GROWTH 1.5f
#define MESH_POINTS 468
/* In the face's size. */
#define LONGEST_STRETCH 0.45f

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

static float
fit_once (InkJob *job, const InkPyramid *pyramid, InkFaceBox box, InkScratch *scratch,
          InkFace *face)
{
  const InkNetwork *network = &ink_face_mesh_network;
  InkGlance part = ink_glance_square (box.centre, CROP_GROWTH * box.side, box.right);
  InkVec min = { INFINITY, INFINITY }, max = { -INFINITY, -INFINITY };

  ink_scratch_reset (scratch);

  const float *memory = ink_glance (job, network, pyramid, part, 0, scratch);
  if (!memory)
    return -INFINITY;
  read_points (face, memory);
  for (int k = 0; k < INK_FACE_POINTS; k++)
    {
      InkVec at = ink_times (ink_glance_place (part, face->points[k], network->input.width),
                             pyramid->scale);

      min = (InkVec){ MIN (min.x, at.x), MIN (min.y, at.y) };
      max = (InkVec){ MAX (max.x, at.x), MAX (max.y, at.y) };
      face->points[k] = at;
    }
  face->centre = ink_lerp (min, max, 0.5f);
  face->size = MAX (max.x - min.x, max.y - min.y);
  ink_face_find_pose (face);
  return memory[network->outputs[INK_MESH_IS_FACE].place];
}

static InkFaceBox
box_of (const InkPyramid *pyramid, const InkFace *face)
{
  return (InkFaceBox){ .side = face->size / pyramid->scale,
                       .centre = ink_times (face->centre, 1 / pyramid->scale),
                       .right = { face->down.y, -face->down.x } };
}

/* Twice, as the first points give a better crop than the box. */
float
ink_fit_landmarks (InkJob *job, const InkPyramid *pyramid, InkFaceBox box, InkScratch *scratch,
                   InkFace *face)
{
  fit_once (job, pyramid, box, scratch, face);
  return fit_once (job, pyramid, box_of (pyramid, face), scratch, face);
}

/* The network ends a profile in the middle of its cheek. The finder knows where the ear is. */
static void
stretch_to_ear (InkFace *face, InkVec ear)
{
  int side = face->turn < 0;
  InkVec back = ink_times ((InkVec){ face->down.y, -face->down.x }, side ? 1 : -1);
  float eye = ink_dot (ink_face_outline (face, INK_FACE_EYE + side, 1).at[0], back),
        end = ink_dot (ink_face_outline (face, INK_FACE_SIDE + side, 1).at[1], back),
        lack = CLAMP (ink_dot (ear, back) - end, 0.0f, LONGEST_STRETCH * face->size);

  for (int k = 0; k < INK_FACE_POINTS && end > eye; k++)
    face->points[k] =
        ink_plus (face->points[k],
                  ink_times (back, lack * ink_ramp (ink_dot (face->points[k], back), eye, end)));
}

/* Several crops of the box, and last that of the best points so far. */
float
ink_seek_landmarks (InkJob *job, const InkPyramid *pyramid, InkFaceBox box, InkScratch *scratch,
                    InkFace *face)
{
  static const InkVec tilts[] = { { 1, 0 }, { 0.94f, 0.34f }, { 0.94f, -0.34f } };
  static const float sizes[] = { 0.87f, 1.07f };
  gsize crops = G_N_ELEMENTS (tilts) * G_N_ELEMENTS (sizes);
  float best = -INFINITY;

  for (gsize k = 0; k <= crops; k++)
    {
      InkFaceBox crop = box;
      InkFace tried = { 0 };

      if (k < crops)
        {
          crop.side *= sizes[k % G_N_ELEMENTS (sizes)];
          crop.right = ink_turned (box.right, tilts[k / G_N_ELEMENTS (sizes)]);
        }
      else
        crop = box_of (pyramid, face);

      float likeness = fit_once (job, pyramid, crop, scratch, &tried);
      if (likeness > best)
        {
          best = likeness;
          *face = tried;
        }
    }
  if (fabsf (face->turn) > 1)
    stretch_to_ear (face, ink_times (box.ear, pyramid->scale));
  return best;
}
