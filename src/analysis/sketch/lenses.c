/* Both rims are one shape, mirrored. It is the smooth loop around the eyes that follows the most
 * line, found by dynamic programming over rays from the lenses' middles. */
#include "lenses.h"

#include "portable.h"
#include "quantile.h"

#define RAYS 32
#define SIZES 24
/* In the eyes' distance: a usual lens's half width, and how far its middle lies outside the eye. */
#define HALF_WIDTH 0.41f
#define OUTWARDS 0.03f
/* Against that lens. */
#define SMALLEST 0.68f
#define LARGEST 1.5f
/* Half that of sunglasses, against the face's size. */
#define DARK_LENS_HEIGHT 0.14f
/* Among the sizes. */
#define SNUG 5
#define USUAL 9
/* In contrast: what a ray can gain at most, what a step in size costs, and a size that is unusual.
 */
#define CLEAR_RIM 0.22f
#define FOR_STEP 0.02f
#define FOR_ODD_SIZE 0.25f
/* In sizes, and against a line's contrast. */
#define ACROSS_STEP 4.5f
#define FOR_DARK_STEP 0.35f

/* A deep lens reaches the cheekbone, whose shadow is no rim. */
#define FAINTEST_DEEP_RIM 0.08f

typedef struct
{
  const InkVec *eyes;
  /* In their distance too; the second is how far its middle lies below them. */
  float half_height, downwards;
  /* Its rim is a step from dark to light, and no line. */
  gboolean is_dark;
} Lens;

static InkVec
on_ray (Lens lens, int side, int ray, float size)
{
  const InkVec *eyes = lens.eyes;
  InkVec inwards = ink_minus (eyes[!side], eyes[side]), across = ink_minus (eyes[1], eyes[0]),
         down = { -across.y, across.x };
  float angle = 2 * (float)G_PI * (float)ray / RAYS, x = ink_cos (angle), y = ink_sin (angle),
        /* Between an ellipse and a rectangle. */
      reach = (SMALLEST + (LARGEST - SMALLEST) * size / (SIZES - 1))
              / ink_cbrt (fabsf (x * x * x) + fabsf (y * y * y));

  return ink_plus (eyes[side],
                   ink_plus (ink_times (inwards, MIN (HALF_WIDTH * reach * x - OUTWARDS, 0.45f)),
                             ink_times (down, lens.half_height * reach * y + lens.downwards)));
}

/* A dark lens's step counts against the light outside it, so it is as clear in the shade. */
static float
contrast_on (const InkGrid *grid, Lens lens, int side, int ray, float size)
{
  if (!lens.is_dark)
    return fabsf (ink_grid_sample (grid, on_ray (lens, side, ray, size)));

  float inside = ink_grid_sample (grid, on_ray (lens, side, ray, size - ACROSS_STEP)),
        outside = ink_grid_sample (grid, on_ray (lens, side, ray, size + ACROSS_STEP));
  return FOR_DARK_STEP * (outside - inside) / (fmaxf (outside, inside) + 0.2f);
}

static float
contrast_at (const InkGrid *grid, Lens lens, int ray, int size)
{
  float sum = 0;

  for (int side = 0; side < 2; side++)
    sum += fminf (contrast_on (grid, lens, side, ray, (float)size), CLEAR_RIM);
  return sum / 2;
}

static float
fit_rims (const InkGrid *grid, Lens lens, InkFaceOutline rims[2])
{
  float gain[2][SIZES] = { 0 }, lower_half[RAYS / 2];
  guint8 came_from[3 * RAYS][SIZES] = { 0 };
  int sizes[RAYS], size = 0;

  /* Three times round, of which the middle turn has no loose ends. */
  for (int step = 0; step < 3 * RAYS; step++)
    for (int k = 0; k < SIZES; k++)
      {
        float best = -INFINITY, odd = SMALLEST + (LARGEST - SMALLEST) * (float)k / (SIZES - 1) - 1;

        for (int j = MAX (k - 2, 0); j <= MIN (k + 2, SIZES - 1); j++)
          {
            float total = gain[!(step % 2)][j] - FOR_STEP * (float)((j - k) * (j - k));

            came_from[step][k] = total > best ? (guint8)j : came_from[step][k];
            best = MAX (best, total);
          }
        gain[step % 2][k] =
            best + contrast_at (grid, lens, step % RAYS, k) - FOR_ODD_SIZE * odd * odd;
      }
  for (int k = 1; k < SIZES; k++)
    size = gain[1][k] > gain[1][size] ? k : size;
  for (int step = 3 * RAYS - 1; step >= RAYS; size = came_from[step--][size])
    sizes[step % RAYS] = size;

  /* A loop that clings to the eye has found the bag under it. */
  gboolean is_bag = !lens.is_dark && sizes[RAYS / 4] < SNUG;
  for (int ray = 0; ray < RAYS && is_bag; ray++)
    sizes[ray] = USUAL;
  for (int ray = 0; ray <= RAYS; ray++)
    {
      int sum = 0;

      for (int k = -3; k <= 3; k++)
        sum += (4 - ABS (k)) * sizes[(ray + k + RAYS) % RAYS];
      for (int side = 0; side < 2; side++)
        {
          rims[side].at[ray] = on_ray (lens, side, ray % RAYS, (float)sum / 16);
          rims[side].count = RAYS + 1;
        }
      if (ray < RAYS / 2)
        lower_half[ray] = contrast_at (grid, lens, ray, sizes[ray]);
    }
  /* A dark lens often runs into dark hair. */
  return is_bag ? 0 : ink_quantile (lower_half, RAYS / 2, lens.is_dark ? 0.6 : 0.35);
}

float
ink_find_lenses (const InkGrid *valley, const InkVec eyes[2], InkFaceOutline rims[2])
{
  InkFaceOutline deep_rims[2];
  float usual = fit_rims (valley, (Lens){ eyes, 0.29f, 0.05f, FALSE }, rims),
        deep = fit_rims (valley, (Lens){ eyes, 0.37f, 0.17f, FALSE }, deep_rims);

  if (deep < MAX (1.3f * usual, FAINTEST_DEEP_RIM))
    return usual;
  rims[0] = deep_rims[0];
  rims[1] = deep_rims[1];
  return deep;
}

float
ink_find_dark_lenses (const InkGrid *tone, const InkVec eyes[2], float size, InkFaceOutline rims[2])
{
  /* A turn of the head narrows them, but takes nothing from their height. */
  float height = DARK_LENS_HEIGHT * size / (ink_distance (eyes[0], eyes[1]) + 1);

  return fit_rims (tone, (Lens){ eyes, height, 0.33f * height, TRUE }, rims);
}
