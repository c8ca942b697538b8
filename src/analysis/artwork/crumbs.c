/* A small piece stays if its area, times its contrast with what surrounds it, is more than noise
 * can make. So the dot of an i stays, and a fleck of ringing goes. */
#include "steps.h"

#include <string.h>

#define LARGEST_CRUMB 96
/* In pixels times steps of 1/255: without ringing, and for each step of that. */
#define LEAST_MARK 100.0f
#define FOR_RINGING 45.0f

/* In the place of TRUE in `is_mixed`. */
enum
{
  IN_PIECE = 2,
  SETTLED,
};

typedef struct
{
  const InkRaster *raster;
  const InkSwatches *swatches;
  guint8 *labels, *state;
  guint32 cells[LARGEST_CRUMB + 4];
  int count;
  /* How long the piece's border with each colour is. */
  int border[INK_MAX_COLORS];
} Sweep;

/* Returns whether the piece is small. */
static gboolean
flood (Sweep *self, guint32 start)
{
  memset (self->border, 0, sizeof *self->border * self->swatches->count);
  self->state[self->cells[0] = start] = IN_PIECE;
  self->count = 1;
  for (int k = 0; k < self->count; k++)
    {
      guint32 around[4];

      ink_cells_around (self->cells[k], self->raster->width, self->raster->height, around);
      for (int side = 0; side < 4; side++)
        if (self->labels[around[side]] != self->labels[start])
          self->border[self->labels[around[side]]]++;
        else if (self->state[around[side]] == SETTLED || self->count > LARGEST_CRUMB)
          return FALSE;
        else if (self->state[around[side]] != IN_PIECE)
          self->state[self->cells[self->count++] = around[side]] = IN_PIECE;
    }
  return TRUE;
}

/* Returns `otherwise` if no border is left. */
static int
take_longest_border (Sweep *self, int otherwise)
{
  int longest = 0;

  for (int k = 1; k < self->swatches->count; k++)
    longest = self->border[k] > self->border[longest] ? k : longest;
  if (!self->border[longest])
    return otherwise;
  self->border[longest] = 0;
  return longest;
}

static void
judge (Sweep *self)
{
  const InkColor *color = self->swatches->color;
  int own = self->labels[self->cells[0]], first = take_longest_border (self, own),
      second = take_longest_border (self, first);
  float mark = 0, bleeding = ink_swatches_bleeding (self->swatches);

  for (int k = 0; k < self->count; k++)
    mark += ink_off_mixture (ink_ycc (ink_unpack (self->raster->at[self->cells[k]])), color[first],
                             color[second], bleeding);
  if (mark > LEAST_MARK + FOR_RINGING * self->swatches->ringing)
    return;
  for (int k = 0; k < self->count; k++)
    self->labels[self->cells[k]] =
        (guint8)(ink_share_of (ink_ycc (ink_unpack (self->raster->at[self->cells[k]])),
                               color[second], color[first])
                         > 0.5f
                     ? second
                     : first);
}

void
ink_raster_drop_crumbs (InkJob *job, const InkRaster *raster, const InkSwatches *swatches,
                        guint8 *labels, guint8 *is_mixed)
{
  Sweep self = { raster, swatches, .labels = labels, .state = is_mixed };
  const guint8 *end = is_mixed + (gsize)raster->width * raster->height;

  /* What a crumb was shared out into may be crumbs again. */
  for (int round = 0; round < 2 && !ink_job_stopped (job); round++)
    {
      INK_LIST (guint32) again = { 0 };

      for (const guint8 *at = is_mixed; (at = memchr (at, TRUE, end - at)); at++)
        {
          gboolean is_small = flood (&self, (guint32)(at - is_mixed));

          if (is_small)
            judge (&self);
          for (int k = 0; k < self.count; k++)
            {
              is_mixed[self.cells[k]] = SETTLED;
              (void)(is_small && ink_list_push (job, &again, self.cells[k]));
            }
        }
      for (gsize k = 0; k < again.count; k++)
        is_mixed[again.at[k]] = TRUE;
      g_free (again.at);
    }
}
