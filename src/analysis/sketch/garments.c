/* Light and shade part a garment into patches, which must all get one treatment. */
#include "patches.h"

#include "portable.h"

/* Tints. From the first, cloth is dyed. A warm one needs the second, since it may be skin. */
#define DYED 0.17f
#define DYED_WARM 0.3f
#define SAME_TINT 0.09f
/* The cosine between two shades of one dye. */
#define SAME_DYE 0.92f
/* Ratios of brightness within a garment: across an edge, across one in the same dye, and across a
 * soft border. */
#define AT_EDGE 1.22f
#define AT_DYED_EDGE 1.9f
#define IN_SHADE 2.3f
/* The abruptness of those borders. */
#define EDGE 0.85f
#define SOFT 0.46f
/* Of a garment's area; a tone; and a difference in tone. */
#define GLEAM 0.15f
#define DIMMEST_GLEAM 0.2f
#define BRIGHTEST_GLEAM 0.38f
/* Garments that do not touch are one if they differ by less: in tone, in the tone of one dye,
 * and in a* and b*. */
#define SAME_CLOTH_TONE 0.12f
#define SAME_DYED_TONE 0.22f
#define SAME_CLOTH_HUE 7.0f
/* Cells, a tone, and a difference in tone: such a patch is no shadow of its garment. */
#define SMALLEST_BLACK 150
#define NEARLY_BLACK 0.2f
#define DEEPEST_FOLD 0.3f
/* So many of the largest garments are compared with their mirror images. */
#define MOST_SIDES 12
/* Shares of a garment's image. Of the larger side, less lies on itself; of the smaller, less on
 * itself and more on the larger. */
#define LOPSIDED 0.6f
#define ONE_SIDED 0.35f
#define OPPOSITE 0.3f
/* Sun and sky tint the two sides differently. */
#define SIDES_TINTS 1.5f

typedef struct
{
  InkColor color;
  float cells, tone, on_head, rows, squared_rows;
  guint32 parent;
} Garment;

static Garment *
garment_of (Garment *garments, guint32 patch)
{
  while (garments[patch].parent != patch)
    patch = garments[patch].parent = garments[garments[patch].parent].parent;
  return &garments[patch];
}

static void
join (Garment *one, Garment *other)
{
  one->color += other->color;
  one->cells += other->cells;
  one->tone += other->tone;
  one->on_head += other->on_head;
  one->rows += other->rows;
  one->squared_rows += other->squared_rows;
  other->parent = one->parent;
}

static gboolean
is_dyed (InkVec tint)
{
  return ink_length (tint) > (MIN (tint.x, tint.y) < -0.03f ? DYED : DYED_WARM);
}

/* Shade takes a dye's chroma down with its brightness. A sheen adds only white. */
static gboolean
is_same_dye (InkColor one, InkColor other)
{
  InkColor dark = one[0] < other[0] ? one : other, light = one[0] < other[0] ? other : one;
  InkVec hues[] = { { dark[1], dark[2] }, { light[1], light[2] } };
  float gain = ink_length (hues[1]) / (ink_length (hues[0]) + 0.01f);

  return is_dyed (ink_lab_tint (dark)) && gain > 0.6f
         && gain < 1.3f * ink_lab_brightness (light) / ink_lab_brightness (dark)
         && ink_dot (ink_unit (hues[0]), ink_unit (hues[1])) > SAME_DYE;
}

static float
log_of_shade (InkColor one, InkColor other)
{
  return fabsf (ink_log (ink_lab_brightness (one) / ink_lab_brightness (other)));
}

/* Below 1, the two have one tint. */
static float
tints_apart (InkColor one, InkColor other)
{
  InkVec tints[] = { ink_lab_tint (one), ink_lab_tint (other) };

  return ink_distance (tints[0], tints[1])
         / (SAME_TINT + 0.3f * MIN (ink_length (tints[0]), ink_length (tints[1])));
}

/* Below 1, the two may be one cloth. */
static float
unlikeness (InkColor one, InkColor other, float abruptness)
{
  float ratio = log_of_shade (one, other), softness = ink_ramp (abruptness, EDGE, SOFT);

  if (is_same_dye (one, other))
    return ratio / ink_log (AT_DYED_EDGE + (IN_SHADE - AT_DYED_EDGE) * softness);
  return MAX (ratio / ink_log (AT_EDGE + (IN_SHADE - AT_EDGE) * softness),
              tints_apart (one, other));
}

/* A crumb has no say, and nor has a gleam of any colour that fades into a far larger cloth. */
static gboolean
belong_together (const InkPatchwork *work, const InkRegionBorder *border, const Garment *one,
                 const Garment *other)
{
  const Garment *small = one->cells < other->cells ? one : other;
  float smaller = small->cells;

  if (smaller < INK_CRUMB)
    return TRUE;
  if (MIN (work->patches[border->one].cells, work->patches[border->other].cells) < INK_CRUMB
      || border->length < INK_SHORTEST_BORDER)
    return FALSE;
  if (smaller < GLEAM * MAX (one->cells, other->cells) && border->length > 1.5f * sqrtf (smaller)
      && ink_border_abruptness (work, border) < SOFT && small->tone > DIMMEST_GLEAM * smaller
      && fabsf (one->tone / one->cells - other->tone / other->cells) < BRIGHTEST_GLEAM)
    return TRUE;
  /* Small steps must not lead from a black coat to a white shirt. */
  return border->cost < 1
         && unlikeness (one->color / one->cells, other->color / other->cells, 0) < 1;
}

static void
join_neighbours (InkPatchwork *work, Garment *garments)
{
  InkRegionBorder *borders = work->borders.at;

  for (gsize i = 0; i < work->borders.count; i++)
    {
      const InkPatch *one = &work->patches[borders[i].one],
                     *other = &work->patches[borders[i].other];

      borders[i].cost = one->zone == INK_ZONE_BODY && other->zone == INK_ZONE_BODY
                            ? unlikeness (ink_patch_color (one), ink_patch_color (other),
                                          ink_border_abruptness (work, &borders[i]))
                            : INFINITY;
    }
  ink_region_borders_sort (&work->borders);
  for (gsize i = 0; i < work->borders.count && borders[i].cost < INFINITY; i++)
    {
      Garment *one = garment_of (garments, borders[i].one),
              *other = garment_of (garments, borders[i].other);

      if (one != other && belong_together (work, &borders[i], one, other))
        join (one, other);
    }
}

/* The standard deviation of its rows. */
static float
height_of (const Garment *garment)
{
  float middle = garment->rows / garment->cells;

  return sqrtf (MAX (garment->squared_rows / garment->cells - middle * middle, 0.0f));
}

/* A jacket's lit and shaded sides lie side by side. A shirt lies above its trousers. */
static gboolean
is_same_cloth (const Garment *own, const Garment *other)
{
  InkColor one = own->color / own->cells, two = other->color / other->cells;
  float apart = fabsf (own->tone / own->cells - other->tone / other->cells),
        ratio = log_of_shade (one, two);
  gboolean are_level = fabsf (own->rows / own->cells - other->rows / other->cells)
                       < height_of (own) + height_of (other);

  if ((other->on_head >= 0.3f * other->cells) != (own->on_head >= 0.3f * own->cells))
    return FALSE;
  if (is_same_dye (one, two)
      && (are_level ? ratio < ink_log (AT_DYED_EDGE) : apart < SAME_DYED_TONE))
    return TRUE;
  return apart < SAME_CLOTH_TONE
         && ink_length ((InkVec){ one[1] - two[1], one[2] - two[2] }) < SAME_CLOTH_HUE;
}

static int
largest_first (const void *one, const void *other)
{
  const Garment *first = *(Garment *const *)one, *second = *(Garment *const *)other;

  return first->cells != second->cells ? (first->cells < second->cells ? 1 : -1)
                                       : (first > second) - (first < second);
}

/* How many cells of each side lie on each other one, when every row of the figure is mirrored. */
static void
count_opposites (const InkPatchwork *work, Garment *garments, Garment *const *sides, int count,
                 float opposite[MOST_SIDES + 1][MOST_SIDES + 1])
{
  g_autofree int *side_of = ink_job_new (work->job, int, work->count);

  for (guint32 k = 0; k < work->count && !ink_job_stopped (work->job); k++)
    while (side_of[k] < count && sides[side_of[k]] != garment_of (garments, k))
      side_of[k]++;
  for (int y = 0; y < work->like->height && !ink_job_stopped (work->job); y++)
    {
      const guint32 *row = work->of_cell + (gsize)y * work->like->width;
      int left = 0, right = work->like->width - 1;

      while (left < right && work->patches[row[left]].zone == INK_ZONE_GROUND)
        left++;
      while (left < right && work->patches[row[right]].zone == INK_ZONE_GROUND)
        right--;
      for (int x = left; x <= right; x++)
        opposite[side_of[row[x]]][side_of[row[left + right - x]]]++;
    }
}

/* Clothes are alike on the left and on the right. What lies on one side only is the lit or the
 * shaded half of what lies opposite. `wholes` has the largest first. */
static void
join_sides (const InkPatchwork *work, Garment *garments, Garment *const *wholes, gsize whole_count)
{
  Garment *sides[MOST_SIDES], before[MOST_SIDES];
  float opposite[MOST_SIDES + 1][MOST_SIDES + 1] = { 0 };
  int count = 0;

  for (gsize k = 0; k < whole_count && count < MOST_SIDES; k++)
    if (garments + wholes[k]->parent == wholes[k] && wholes[k]->on_head < 0.3f * wholes[k]->cells)
      {
        before[count] = *wholes[k];
        sides[count++] = wholes[k];
      }
  count_opposites (work, garments, sides, count, opposite);
  for (int k = 1; k < count; k++)
    for (int n = 0; n < k; n++)
      {
        InkColor small = before[k].color / before[k].cells,
                 large = before[n].color / before[n].cells;

        if (opposite[k][k] < ONE_SIDED * before[k].cells
            && opposite[n][n] < LOPSIDED * before[n].cells
            && opposite[k][n] > OPPOSITE * before[k].cells
            && tints_apart (small, large) < SIDES_TINTS
            && log_of_shade (small, large) < ink_log (IN_SHADE))
          {
            join (garment_of (garments, sides[n]->parent), sides[k]);
            break;
          }
      }
}

void
ink_patchwork_join_garments (InkPatchwork *work, gboolean is_one_person)
{
  g_autofree Garment *garments = ink_job_new (work->job, Garment, work->count);
  INK_LIST (Garment *) wholes = { 0 };

  if (ink_job_stopped (work->job))
    return;
  for (guint32 k = 0; k < work->count; k++)
    {
      const InkPatch *patch = &work->patches[k];

      garments[k] = (Garment){
        patch->color, patch->cells, patch->tone, patch->on_head, patch->rows, patch->squared_rows, k
      };
    }
  join_neighbours (work, garments);
  for (guint32 k = 0; k < work->count; k++)
    if (garments[k].parent == k && work->patches[k].zone == INK_ZONE_BODY)
      (void)ink_list_push (work->job, &wholes, garments + k);
  if (wholes.count)
    ink_sort (wholes.at, wholes.count, sizeof (Garment *), largest_first);
  /* An arm or a tie can part a garment's two sides. */
  for (gsize k = 1; k < wholes.count; k++)
    for (gsize n = 0; n < k; n++)
      if (garments + wholes.at[n]->parent == wholes.at[n]
          && is_same_cloth (wholes.at[n], wholes.at[k]))
        {
          join (wholes.at[n], wholes.at[k]);
          break;
        }
  if (is_one_person)
    {
      ink_sort (wholes.at, wholes.count, sizeof (Garment *), largest_first);
      join_sides (work, garments, wholes.at, wholes.count);
    }
  for (guint32 k = 0; k < work->count; k++)
    {
      const Garment *own = garment_of (garments, k);
      InkPatch *patch = &work->patches[k];
      float tone = patch->tone / patch->cells;

      patch->cloth_tone = own->tone / own->cells;
      /* Small steps can join black hair or a black lining to a pale coat. */
      if (patch->cells > SMALLEST_BLACK && tone < NEARLY_BLACK
          && patch->cloth_tone > tone + DEEPEST_FOLD)
        patch->cloth_tone = tone;
    }
  g_free (wholes.at);
}
