#include "looks.h"

#include "finder.h"

/* A second look takes in so much more than the subject's box. */
#define CLOSE_UP_MARGIN 0.15f
#define FOR_CLOSE_UP 0.6f
/* The network learnt on selfies. Their side, and their room above the face's middle, in faces. */
#define SELFIE 3.8f
#define HEADROOM 1.6f
/* With more, it would overrule the other looks, and cut a wide hat in two. */
#define FOR_SELFIE 0.38f
/* Of its side: where it fades into the mask. */
#define SELFIE_RIM 0.1f
/* Of the close-up's long side. A larger selfie would show nothing new. */
#define LARGEST_SELFIE 0.75f
#define MAX_SELFIES 8
/* A logit. */
#define PLAIN_FACE 0.8f
/* Two windows at the ends of the subject's box, each this share of its long side at least. */
#define WINDOW 0.6f

typedef enum
{
  UPRIGHT,
  LEFT_ON_TOP,
  RIGHT_ON_TOP,
} Turn;

/* A part of the picture, seen as it is and in a mirror. */
typedef struct
{
  InkJob *job;
  const InkPyramid *pyramid;
  InkGlance part;
  InkGrid seen[2];
} Look;

static void
glance (int is_mirrored, InkScratch *scratch, gpointer data)
{
  const Look *self = data;
  InkGlance part = is_mirrored ? ink_glance_mirrored (self->part) : self->part;
  const float *memory =
      ink_glance (self->job, &ink_subject_network, self->pyramid, part, 0, scratch);
  const InkGrid *seen = &self->seen[is_mirrored];

  for (int y = 0; memory && y < seen->height; y++)
    for (int x = 0; x < seen->width; x++)
      ink_grid_row (seen, y)[is_mirrored ? seen->width - 1 - x : x] =
          memory[ink_subject_network.outputs[0].place + y * seen->width + x];
}

/* Falls to 0 over a share `rim` of a part, except where the picture ends. */
static float
trust_at (int place, int start, int length, int whole, float rim)
{
  int before = start > 0 ? place : length,
      after = start + length < whole ? length - 1 - place : length;

  return ink_ramp ((float)MIN (before, after), -1, rim * (float)length);
}

static InkGlance
turned (InkRect part, Turn turn)
{
  InkVec corner = { (float)part.x, (float)part.y }, right = { (float)part.width, 0 },
         down = { 0, (float)part.height };

  return turn == UPRIGHT ? (InkGlance){ corner, right, down }
         : turn == LEFT_ON_TOP
             ? (InkGlance){ corner, down, right }
             : (InkGlance){ ink_plus (corner, right), down, ink_times (right, -1) };
}

/* Moves the mask by a share towards what the network sees in a part. */
static void
look (InkJob *job, const InkPyramid *pyramid, InkRect part, Turn turn, float share, float rim,
      const InkGrid *mask)
{
  int side = ink_subject_network.input.width;
  Look self = { job,
                pyramid,
                turned (part, turn),
                { ink_grid_new (job, side, side), ink_grid_new (job, side, side) } };

  ink_job_for_each (job, 2, glance, &self);
  INK_EACH_CELL (i, job, &self.seen[0])
    self.seen[0].at[i] = (self.seen[0].at[i] + self.seen[1].at[i]) / 2;
  for (int y = MAX (-part.y, 0);
       y < MIN (part.height, mask->height - part.y) && !ink_job_stopped (job); y++)
    for (int x = MAX (-part.x, 0); x < MIN (part.width, mask->width - part.x); x++)
      {
        float *value = ink_grid_row (mask, part.y + y) + part.x + x;
        InkVec at = { ((float)x + 0.5f) * (float)side / (float)part.width,
                      ((float)y + 0.5f) * (float)side / (float)part.height };

        if (turn != UPRIGHT)
          at = (InkVec){ at.y, turn == LEFT_ON_TOP ? at.x : (float)side - at.x };
        *value += share * trust_at (x, part.x, part.width, mask->width, rim)
                  * trust_at (y, part.y, part.height, mask->height, rim)
                  * (ink_grid_sample (&self.seen[0], at) - *value);
      }
  ink_grid_clear (&self.seen[0]);
  ink_grid_clear (&self.seen[1]);
}

void
ink_look_at_whole (InkJob *job, const InkPyramid *pyramid, const InkGrid *mask)
{
  look (job, pyramid, (InkRect){ 0, 0, mask->width, mask->height }, UPRIGHT, 1, 0, mask);
}

typedef struct
{
  InkJob *job;
  const InkPyramid *pyramid;
  const InkGrid *mask;
  InkRect box;
  /* For each window. Unused ones have no side. */
  InkFaceBox faces[2][MAX_SELFIES];
} FaceSearch;

/* A face outside the mask is left out, or it would float without its body. */
static void
search_window (int is_last, InkScratch *scratch, gpointer data)
{
  FaceSearch *self = data;
  InkVec size = { (float)self->box.width, (float)self->box.height };
  float side = MAX (MIN (size.x, size.y), WINDOW * MAX (size.x, size.y));
  InkVec room = { MAX (size.x - side, 0.0f), MAX (size.y - side, 0.0f) },
         centre = ink_plus (ink_box_middle (self->box), ink_times (room, is_last ? 0.5f : -0.5f));
  InkFaceBox *found;
  int count = ink_find_face_boxes (self->job, self->pyramid,
                                   ink_glance_square (centre, side, (InkVec){ 1, 0 }), PLAIN_FACE,
                                   scratch, &found);

  for (int i = 0; i < count; i++)
    if (ink_grid_sample (self->mask, found[i].centre) > 0.5f)
      ink_add_face_box (self->faces[is_last], MAX_SELFIES, found[i]);
}

static InkRect
selfie_of (InkHead head)
{
  int side = (int)(SELFIE * head.size);

  return (InkRect){ (int)head.centre.x - side / 2, (int)(head.centre.y - HEADROOM * head.size),
                    side, side };
}

static InkRect
within (const InkGrid *mask, InkRect part)
{
  return ink_rect_intersect (part, (InkRect){ 0, 0, mask->width, mask->height });
}

static InkRect
close_up (InkJob *job, const InkGrid *mask)
{
  InkRect box = ink_grid_extent (job, mask).box;
  int margin = (int)(CLOSE_UP_MARGIN * (float)MAX (box.width, box.height));

  return ink_rect_grow (box, margin, margin);
}

void
ink_look_closer (InkJob *job, const InkPyramid *pyramid, const InkGrid *mask)
{
  look (job, pyramid, within (mask, close_up (job, mask)), UPRIGHT, FOR_CLOSE_UP, 0, mask);
}

void
ink_look_at_head (InkJob *job, const InkPyramid *pyramid, InkHead head, float share,
                  const InkGrid *mask)
{
  look (job, pyramid, within (mask, selfie_of (head)), UPRIGHT, share, SELFIE_RIM, mask);
}

void
ink_look_from_side (InkJob *job, const InkPyramid *pyramid, int side, int margin,
                    const InkGrid *mask)
{
  look (job, pyramid, ink_rect_grow ((InkRect){ 0, 0, mask->width, mask->height }, margin, margin),
        side ? RIGHT_ON_TOP : LEFT_ON_TOP, 1, 0, mask);
}

InkPeople
ink_look_at_heads (InkJob *job, const InkPyramid *pyramid, const InkGrid *mask)
{
  FaceSearch search = { job, pyramid, mask, .box = within (mask, close_up (job, mask)) };
  const InkFaceBox *faces = search.faces[0];
  InkPeople people = INK_NOBODY;

  ink_job_for_each (job, 2, search_window, &search);
  for (int k = 0; k < MAX_SELFIES && search.faces[1][k].side > 0; k++)
    ink_add_face_box (search.faces[0], MAX_SELFIES, search.faces[1][k]);
  for (int k = 0; k < MAX_SELFIES && faces[k].side > 0; k++)
    {
      gboolean is_far = SELFIE * faces[k].side
                        < LARGEST_SELFIE * (float)MAX (search.box.width, search.box.height);

      if (is_far)
        ink_look_at_head (job, pyramid, (InkHead){ faces[k].centre, faces[k].side }, FOR_SELFIE,
                          mask);
      people = MAX (people, is_far ? INK_PEOPLE_FAR : INK_PEOPLE_CLOSE);
    }
  return people;
}
