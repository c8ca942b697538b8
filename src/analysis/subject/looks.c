#include "looks.h"

#include "finder.h"
#include "settle.h"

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
/* The most that a sideways look counts against the mask. For that, it needs the second share of the
 * subject, and the second doubt. */
#define FOR_SIDE 1.2f
#define MISSES_SUBJECT 0.4f
#define SHOWS_SUBJECT 0.7f
#define VAGUE_SIDE 1.6f
#define CLEAR_SIDE 0.5f
/* The network lets a body run to the foot of what it sees. So it is asked again with a margin,
 * which is a share of the width. */
#define SIDEWAYS_MARGIN 0.05f
/* Against the subject. A smaller addition is mostly a shadow or a rug. */
#define SMALLEST_BACK 0.1f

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

/* How far a look is to be believed: it has to show the subject, and to be clear. */
static float
weigh_look (InkJob *job, const InkGrid *seen, const InkGrid *mask)
{
  float shared = 0, area = 1;

  INK_EACH_CELL (i, job, mask)
    if (mask->at[i] > 0.5f)
      {
        shared += seen->at[i];
        area++;
      }
  return FOR_SIDE * ink_ramp (shared / area, MISSES_SUBJECT, SHOWS_SUBJECT)
         * ink_ramp ((float)fmin (ink_mask_doubt (job, seen), VAGUE_SIDE), VAGUE_SIDE, CLEAR_SIDE);
}

/* The mask, with what either side adds to it. */
static InkGrid
look_from_sides (InkJob *job, const InkPyramid *pyramid, int margin, const InkGrid *mask)
{
  g_auto (InkGrid) left = ink_grid_like (job, mask), right = ink_grid_like (job, mask);
  InkGrid more = ink_grid_like (job, mask);
  InkRect whole = ink_rect_grow ((InkRect){ 0, 0, mask->width, mask->height }, margin, margin);

  look (job, pyramid, whole, LEFT_ON_TOP, 1, 0, &left);
  look (job, pyramid, whole, RIGHT_ON_TOP, 1, 0, &right);

  float for_left = weigh_look (job, &left, mask), for_right = weigh_look (job, &right, mask);
  INK_EACH_CELL (i, job, &more)
    more.at[i] = fmaxf (mask->at[i], (mask->at[i] + for_left * left.at[i] + for_right * right.at[i])
                                         / (1 + for_left + for_right));
  return more;
}

void
ink_look_sideways (InkJob *job, const InkPyramid *pyramid, const InkGrid *mask)
{
  float enough = (1 + SMALLEST_BACK) * ink_grid_extent (job, mask).area;
  g_auto (InkGrid) more = look_from_sides (job, pyramid, 0, mask);

  if (ink_grid_extent (job, &more).area < enough)
    return;

  g_auto (InkGrid) framed =
      look_from_sides (job, pyramid, (int)(SIDEWAYS_MARGIN * (float)mask->width), mask);
  INK_EACH_CELL (i, job, &framed)
    more.at[i] = fminf (more.at[i], framed.at[i]);
  if (ink_grid_extent (job, &more).area >= enough)
    INK_EACH_CELL (i, job, &more)
      mask->at[i] = more.at[i];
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
