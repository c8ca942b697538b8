/* Thin lines are found across the flow, and smoothed along it. */
#include "photo-cues.h"

#include "edges/hysteresis.h"
#include "flow.h"
#include "lines/linking.h"
#include "lines/specks.h"

#define NEAR_SIDE 2.2f
#define FAR_SIDE 4.0f
/* The edge of a shadow rises on one side only. Drawn in full, it would age a face. */
#define STEP_SHARE 0.25f
#define FAINTEST 0.009f
#define SMOOTHING_PASSES 14

typedef struct
{
  const InkVec *across;
  const InkGrid *light;
  InkGrid valley, ridge;
} Profile;

static void
measure_row (int y, InkScratch *scratch, gpointer data)
{
  const Profile *self = data;
  const InkGrid *light = self->light;

  for (int x = 0; x < light->width; x++)
    {
      gsize i = (gsize)y * light->width + x;
      InkVec at = { (float)x + 0.5f, (float)y + 0.5f };
      float rise[2], fall[2];

      for (int side = 0; side < 2; side++)
        {
          InkVec way = ink_times (self->across[i], side ? 1 : -1);
          float close = ink_grid_sample (light, ink_plus (at, ink_times (way, NEAR_SIDE))),
                distant = ink_grid_sample (light, ink_plus (at, ink_times (way, FAR_SIDE)));

          rise[side] = (close + distant) / 2 - light->at[i];
          fall[side] = light->at[i] - close;
        }
      self->valley.at[i] = MIN (rise[0], rise[1]) + STEP_SHARE * fabsf (rise[0] - rise[1]);
      self->ridge.at[i] = MIN (fall[0], fall[1]);
    }
}

typedef struct
{
  const InkGrid *contrast;
  const InkVec *across;
  InkRidges *ridges;
} Cresting;

static void
crest_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Cresting *self = data;
  InkRect around = ink_rect_grow (tile, 1, 1);
  InkTensor tensor = { ink_grid_read (self->contrast, around, scratch),
                       ink_plane_new_filled (scratch, around, 0),
                       ink_plane_new_filled (scratch, around, 0) };

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x; x < ink_rect_right (tile); x++)
      {
        InkVec doubled = ink_double_angle (self->across[(gsize)y * self->contrast->width + x]);
        InkTensorRow row = ink_tensor_row (&tensor, x, y);

        *row.cos2 = doubled.x;
        *row.sin2 = doubled.y;
      }
  for (int y = 0; y < around.height; y++)
    for (float *at = tensor.magnitude.data + y * tensor.magnitude.stride, *end = at + around.width;
         at < end; at++)
      *at = MAX (*at, 0.0f);
  ink_ridges_store (self->ridges, &tensor, tile, scratch);
}

InkStrokes *
ink_link_crests (InkJob *job, const InkGrid *contrast, const InkVec *across, int shortest)
{
  Cresting cresting = { contrast, across, ink_ridges_new (job, contrast->width, contrast->height) };
  InkLineMap *map = NULL;
  InkStrokes *lines = NULL;

  if (ink_job_for_tiles (job, (InkRect){ 0, 0, contrast->width, contrast->height }, 1, crest_tile,
                         &cresting))
    map = ink_hysteresis (job, cresting.ridges, FAINTEST, 2 * FAINTEST);
  if (map && !ink_job_stopped (job))
    {
      ink_line_map_drop_specks (job, map, shortest);
      lines = ink_strokes_link (job, map, (InkLinking){ .whisker = 4, .crossing = 2 });
    }
  if (lines && !ink_job_stopped (job))
    {
      for (gsize i = 0; i < lines->weight.count; i++)
        lines->weight.at[i] = ink_grid_sample (contrast, lines->set.points.at[i]);
      ink_strokes_even_weights (lines);
      ink_strokes_smooth (job, lines, SMOOTHING_PASSES, FALSE);
    }
  g_clear_pointer (&map, ink_line_map_free);
  g_clear_pointer (&cresting.ridges, ink_ridges_free);
  return lines;
}

void
ink_photo_cues_find_lines (InkJob *job, InkPhotoCues *cues, const InkVec *across)
{
  Profile profile = { across, &cues->light, ink_grid_like (job, &cues->light),
                      ink_grid_like (job, &cues->light) };

  ink_job_for_each (job, cues->light.height, measure_row, &profile);
  cues->valley = ink_flow_smooth (job, across, &profile.valley, 3);
  ink_grid_clear (&profile.valley);

  g_auto (InkGrid) ridge = ink_flow_smooth (job, across, &profile.ridge, 4);
  ink_grid_clear (&profile.ridge);
  cues->dark_lines = ink_link_crests (job, &cues->valley, across, 6);
  cues->light_lines = ink_link_crests (job, &ridge, across, 20);
}
