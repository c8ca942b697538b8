/* A colouring page's lines are the borders of regions, so every area is closed and none is tiny. */
#include "artist.h"

#include "corners.h"
#include "grid-specks.h"
#include "portable.h"
#include "straighten.h"

#include <string.h>

#define SMOOTHING_PASSES 30
#define LOOSE_PASSES 300
#define CORNER_REACH 7
#define SHORTEST_SIDE 14
#define STRAIGHT_SLACK 0.8f
/* The texture of fur or foliage, and how much less an edge counts in it. */
#define ROUGH 0.03f
#define AGAINST_TEXTURE 0.45f
/* What a sure outline adds to the edges under it, and the usual shape of an animal's head. */
#define FOR_OUTLINES 1.25f
#define FOR_USUAL_HEAD 1.2f
/* How much an edge counts between two garments, and within one. */
#define AT_HEM 1.1f
#define WITHIN_GARMENT 0.6f
/* Of a face's size: a narrower area would only double a line. */
#define SLIVER 0.055f
/* In that size too, from the face's middle. */
#define CHEST_DEPTH 3.2f
#define SHOULDER_DEPTH 1.4f
#define CHEST_WIDTH 0.9f
/* An L*. What is lighter shows its edges. Without any, it is one thing, such as a table. */
#define DARK_COAT 35

/* In the terrain's cells, of which a picture has about 200,000. */
static InkMerging
merging_for (const InkArtist *self)
{
  /* Rulings part a scene finely, so it needs only its large regions. */
  float threshold = (self->rulings ? 1.15f * sqrtf (self->rulings->richness) : 1.05f)
                    * ink_exp2 (1.6f * (0.5f - self->settings->detail)),
        size = (self->rulings ? 1.6f : 1) * ink_exp2 (3 * (0.5f - self->settings->detail));
  gboolean is_behind = self->sight.subject != NULL;

  return (InkMerging){ { self->sight.removes ? INFINITY
                         : is_behind         ? 1.5f * threshold
                                             : threshold,
                         (self->sight.faces ? 1.15f : 1) * threshold, 1.2f * threshold, INFINITY,
                         self->sight.faces ? 2.2f * threshold : 1.3f * threshold },
                       { (is_behind && !self->sight.removes ? 1200.0f : 300.0f) * size, 260 * size,
                         300 * size, 60, 400 * size },
                       0.012f,
                       self->sight.faces
                           ? CLAMP (SLIVER * ink_artist_face_size (self) / 2, 3.0f, 11.0f)
                           : 3 };
}

static InkGrid
stamp_outlines (const InkArtist *self, const InkStrokes *outlines)
{
  InkGrid edges = ink_grid_like (self->job, &self->figure->edges);
  float per_pixel = 0.5f / self->cues->scale;

  for (gsize k = 0; outlines && k < outlines->set.lines.count && !ink_job_stopped (self->job); k++)
    for (gsize i = outlines->set.lines.at[k].first, end = i + outlines->set.lines.at[k].count;
         i + 1 < end; i++)
      ink_grid_stamp (&edges, ink_times (outlines->set.points.at[i], per_pixel),
                      ink_times (outlines->set.points.at[i + 1], per_pixel),
                      1.2f + 1.8f * outlines->weight.at[i], 0);
  INK_EACH_CELL (i, self->job, &self->figure->pattern)
    {
      edges.at[i] *= 1 - self->figure->pattern.at[i];
      if (self->figure->pattern.at[i] > 0.4f)
        ink_grid_stamp (&self->taken, ink_figure_place (self->figure, i),
                        ink_figure_place (self->figure, i), 2, 0);
    }
  return edges;
}

static InkGrid
edges_with (const InkArtist *self, const InkGrid *outlined)
{
  InkGrid edges = ink_grid_like (self->job, outlined);

  INK_EACH_CELL (i, self->job, &edges)
    edges.at[i] =
        FOR_OUTLINES / 3 * outlined->at[i]
        + (ink_artist_knows_person (self) ? 0.9f : 0.55f)
              * MIN (self->figure->edges.at[i], 0.9f + 0.25f * self->figure->edges.at[i])
              * (1
                 - AGAINST_TEXTURE
                       * ink_ramp (ink_artist_texture_at (self, i), 0.6f * ROUGH, 2 * ROUGH));
  INK_EACH_CELL (i, self->job, &edges)
    edges.at[i] *=
        ink_figure_interest_at (self->figure, ink_times (ink_grid_middle (&edges, i), 2));
  /* A crown is one shape. */
  INK_EACH_CELL (i, self->job, &self->figure->foliage)
    {
      float leafy = self->figure->foliage.at[i];

      edges.at[i] =
          edges.at[i] * (1 - 0.3f * ink_ramp (leafy, 0.7f, 1)) + 0.35f * 4 * leafy * (1 - leafy);
    }
  return edges;
}

/* Within one garment or on bare skin, an edge is mostly a shadow's, or a pattern's. */
static void
follow_garments (const InkArtist *self, const InkGrid *edges)
{
  const InkFigure *figure = self->figure;
  g_auto (InkGrid) kinds = ink_grid_like (self->job, edges);

  INK_EACH_CELL (i, self->job, edges)
    kinds.at[i] =
        figure->zones[i] == INK_ZONE_BODY
            ? figure->garment_tone.at[ink_grid_index (&figure->tone, ink_figure_place (figure, i))]
        : figure->zones[i] == INK_ZONE_SKIN ? 2
                                            : -1;

  g_auto (InkGrid) most = ink_grid_dilate (self->job, &kinds, 2),
                   least = ink_grid_erode (self->job, &kinds, 2);
  INK_EACH_CELL (i, self->job, edges)
    if (kinds.at[i] >= 0 && figure->pattern.at[i] < 0.5f)
      edges->at[i] *= most.at[i] - least.at[i] > 0.02f ? AT_HEM : WITHIN_GARMENT;
}

/* The shadow on a neck has no border. */
static void
clear_necks (const InkArtist *self, const InkGrid *edges)
{
  const InkFaces *faces = self->sight.faces;
  g_auto (InkGrid) skin = ink_grid_erode (self->job, &self->figure->skin, 5);

  INK_EACH_CELL (i, self->job, edges)
    {
      InkVec cell = ink_times (ink_grid_middle (edges, i), 2),
             at = ink_times (cell, self->cues->scale),
             place = ink_face_place (ink_nearest_face (faces, at), at);

      if (fabsf (place.x) < 0.42f && fabsf (place.y - 0.6f) < 0.45f
          && ink_grid_sample (&skin, cell) > 0.5f)
        {
          edges->at[i] *= 0.3f;
          ink_grid_stamp (&self->taken, cell, cell, 2, 0);
        }
    }
}

/* An animal's eyes, nose and lips are drawn later. */
static void
clear_muzzle (const InkArtist *self, const InkAnimalFace *face, InkTongue tongue,
              const InkGrid *edges)
{
  InkVec across = ink_minus (face->eyes[1], face->eyes[0]),
         mouth = tongue.radius > 0
                     ? tongue.tip
                     : ink_plus (face->nose, ink_times (ink_unit ((InkVec){ -across.y, across.x }),
                                                        1.2f * face->nose_radius));
  float apart = ink_length (across);

  INK_EACH_CELL (i, self->job, edges)
    {
      InkVec at = ink_times (ink_grid_middle (edges, i), 2);
      float distance = MIN (ink_distance (at, face->eyes[0]), ink_distance (at, face->eyes[1]));

      distance =
          MIN (distance - ink_length (face->corners[0]),
               ink_length (ink_from_segment (at, face->nose, mouth)) - 1.3f * face->nose_radius);
      edges->at[i] *= 0.15f + 0.85f * ink_ramp (distance / apart, 0.1f, 0.2f);
      /* In a scene, faint edges make areas too. A face would be all patches. */
      if (!ink_artist_knows_figure (self))
        edges->at[i] *= 1 - 0.45f * ink_figure_on_head (self->figure, at);
    }
}

/* From 0 where a border only closes a gap, to 1 on an outline. */
static InkGrid
find_firmness (const InkArtist *self, const InkGrid *outlined)
{
  g_auto (InkGrid) firmness = ink_grid_dilate (self->job, outlined, 2);

  INK_EACH_CELL (i, self->job, &firmness)
    firmness.at[i] = firmness.at[i] > 0;
  return ink_grid_blur (self->job, &firmness, 2);
}

typedef struct
{
  const InkArtist *artist;
  const InkGrid *firmness;
  const InkPolylines *borders;
  /* One of each for each point. */
  guint8 *is_corner;
  InkVec *spare, *loose;
  float *slack;
} Calming;

/* A firm border keeps its course and its corners. Any other is drawn in a loose curve. */
static void
calm_border (int k, InkScratch *scratch, gpointer data)
{
  const Calming *self = data;
  InkSpan line = self->borders->lines.at[k];
  InkVec *point = self->borders->points.at + line.first, *spare = self->spare + line.first,
         *loose = self->loose + line.first;
  guint8 *is_corner = self->is_corner + line.first;
  float *slack = self->slack + line.first;
  /* Smaller people have smaller shapes. */
  float share = 0.2f + 0.8f * ink_ramp (ink_artist_face_size (self->artist), 60, 300);

  ink_line_find_corners (point, line, CORNER_REACH, is_corner);
  for (int i = 0; i < line.count; i++)
    {
      gboolean is_end = !line.closed && (i == 0 || i == line.count - 1);

      is_corner[i] &= is_end || ink_grid_sample (self->firmness, point[i]) > 0.6f;
      slack[i] = ink_artist_knows_person (self->artist) ? 0.3f * STRAIGHT_SLACK : STRAIGHT_SLACK;
    }
  ink_line_smooth (point, line, is_corner,
                   MIN ((int)(sqrtf (share) * SMOOTHING_PASSES), line.count), spare);
  memcpy (loose, point, sizeof *point * line.count);
  ink_line_smooth (loose, line, is_corner,
                   MIN ((int)(share * LOOSE_PASSES), line.count * line.count / 60), spare);
  for (int i = 0; i < line.count; i++)
    point[i] = ink_lerp (loose[i], point[i],
                         ink_ramp (ink_grid_sample (self->firmness, point[i]), 0.2f, 0.8f));
  ink_line_straighten (point, line, is_corner, SHORTEST_SIDE, slack);
  ink_line_smooth (point, line, is_corner, MIN (12, line.count), spare);
}

static void
calm (const InkArtist *self, const InkGrid *firmness, InkStrokes *borders)
{
  InkJob *job = self->job;
  gsize count = borders->set.points.count;
  g_autofree guint8 *is_corner = ink_job_new (job, guint8, count);
  g_autofree InkVec *spare = ink_job_new (job, InkVec, count),
                    *loose = ink_job_new (job, InkVec, count);
  g_autofree float *slack = ink_job_new (job, float, count);

  ink_job_for_each (job, (int)borders->set.lines.count, calm_border,
                    &(Calming){ self, firmness, &borders->set, is_corner, spare, loose, slack });
  ink_strokes_rejoin (borders);
}

/* Each person's head and chest are theirs, so that two dark coats do not become one. */
static guint8 *
find_owners (const InkArtist *self, const guint8 *zones)
{
  const InkFaces *faces = self->sight.faces;
  const InkGrid *like = &self->figure->edges;
  guint8 *owners = ink_job_new (self->job, guint8, ink_grid_cells (self->job, like));

  if (!ink_artist_knows_person (self) || faces->list.count < 2)
    return owners;
  INK_EACH_CELL (i, self->job, like)
    {
      InkVec at = ink_times (ink_grid_middle (like, i), 2 * self->cues->scale);
      float nearest = 0,
            depth = self->figure->colors[i][0] < DARK_COAT ? CHEST_DEPTH : SHOULDER_DEPTH;

      /* Whoever's face is lowest stands in front. */
      for (gsize k = 0; k < faces->list.count && zones[i] != INK_ZONE_GROUND; k++)
        {
          const InkFace *face = &faces->list.at[k];
          InkVec place = ink_times (ink_minus (at, face->centre), 1 / face->size);

          if (place.y > -0.6f && place.y < depth
              && fabsf (place.x) < (place.y < 0.9f ? 0.45f : CHEST_WIDTH)
              && face->centre.y > nearest)
            {
              owners[i] = fabsf (place.x) < 0.35f ? (guint8)(k + 1) : 0;
              nearest = face->centre.y;
            }
        }
    }
  return owners;
}

/* There, no border of the mask shows a cat's ears. */
static gboolean
is_back_behind_ears (const InkArtist *self, const InkAnimalFace *pet, InkVec at)
{
  InkHead head = ink_animal_head (pet);
  InkVec outwards = ink_times (ink_unit (ink_minus (at, head.centre)), 0.3f * head.size);

  return pet->is_cat && ink_artist_knows_figure (self)
         && ink_grid_sample (&self->figure->body, ink_plus (at, outwards)) > 0.5f;
}

/* An animal's head is an area. Where the photo shows no edge under it, it has the usual shape. */
static void
part_heads_from_bodies (const InkArtist *self, const guint8 *zones, const InkGrid *edges,
                        guint8 *owners)
{
  const InkFigure *figure = self->figure;
  gboolean has_group = self->sight.faces && self->sight.faces->list.count > 1;

  INK_EACH_CELL (i, self->job, edges)
    if (zones[i] != INK_ZONE_GROUND || !ink_artist_knows_figure (self))
      {
        InkVec at = ink_figure_place (figure, i);
        const InkAnimalFace *pet = ink_figure_nearest_pet (figure, at);
        InkHead head = ink_animal_head (pet);
        float depth = ink_figure_head_depth (figure, at),
              level = (at.y - head.centre.y) / head.size;
        gboolean has_back = is_back_behind_ears (self, pet, at);

        edges->at[i] += FOR_USUAL_HEAD * ink_ramp (fabsf (depth), 0.25f, 0)
                        * (has_back ? 1 : ink_ramp (level, -0.6f, -0.2f));
        if (depth > -0.3f)
          owners[i] = depth > 0.3f && level > -1 ? INK_MAX_FACES + 1 : 0;
        else if ((level > 0 || has_back) && !has_group)
          owners[i] = INK_MAX_FACES + 2;
      }
}

static InkStrokes *
find_borders (const InkArtist *self, const InkStrokes *outlines, const guint8 *zones)
{
  InkJob *job = self->job;
  InkMerging merging = merging_for (self);
  g_auto (InkGrid) outlined = stamp_outlines (self, outlines), edges = edges_with (self, &outlined),
                   firmness = find_firmness (self, &outlined);
  g_autofree guint8 *owners = find_owners (self, zones);
  if (ink_artist_knows_person (self))
    {
      follow_garments (self, &edges);
      clear_necks (self, &edges);
    }
  for (int k = 0; k < self->figure->pets.count; k++)
    clear_muzzle (self, self->figure->pets.at + k, self->figure->tongues[k], &edges);
  if (self->figure->pets.count)
    part_heads_from_bodies (self, zones, &edges, owners);

  g_autofree guint32 *region =
      ink_regions_find (job, (InkTerrain){ &edges, self->figure->colors, zones, owners }, &merging)
          .of_cell;
  InkStrokes *borders = ink_borders_trace (job, &edges, region);

  if (borders && !ink_job_stopped (job))
    calm (self, &firmness, borders);
  return borders;
}

/* For g_free(): 1 for each point that has two zones close by. */
static guint8 *
mark_zone_borders (const InkArtist *self, const InkVecs *points, const guint8 *zones)
{
  const InkGrid *like = &self->figure->edges;
  guint8 *parts_zones = ink_job_new (self->job, guint8, points->count);

  for (gsize i = 0; i < points->count && !ink_job_stopped (self->job); i++)
    for (int k = 0; k < 8; k++)
      {
        InkVec at = ink_times (points->at[i], 0.5f),
               beside = { at.x + 3 * (float)ink_around_x[k], at.y + 3 * (float)ink_around_y[k] };

        parts_zones[i] |= zones[ink_grid_index (like, at)] != zones[ink_grid_index (like, beside)];
      }
  return parts_zones;
}

void
ink_artist_draw_areas (InkArtist *self, const InkStrokes *outlines)
{
  const guint8 *zones = self->zones;
  g_autoptr (InkStrokes) borders = find_borders (self, outlines, zones);

  /* No lock is drawn on hair that went to another zone. */
  INK_EACH_CELL (i, self->job, &self->figure->edges)
    if (zones[i] != INK_ZONE_HAIR && self->figure->zones[i] == INK_ZONE_HAIR)
      ink_grid_stamp (&self->taken, ink_figure_place (self->figure, i),
                      ink_figure_place (self->figure, i), 3, 0);
  for (gsize k = 0; !ink_job_stopped (self->job) && k < borders->set.lines.count; k++)
    {
      InkSpan line = borders->set.lines.at[k];
      InkVec *point = borders->set.points.at + line.first;

      /* A border's cell lies before the border. */
      for (int i = 0; i < line.count; i++)
        point[i] = (InkVec){ 2 * point[i].x + 1, 2 * point[i].y + 1 };
      ink_artist_curl_border (self, point, line);
      ink_artist_tuft_border (self, point, line);
    }
  if (ink_job_stopped (self->job))
    return;
  ink_strokes_rejoin (borders);
  if (self->rulings)
    {
      g_autofree guint8 *parts_zones = mark_zone_borders (self, &borders->set.points, zones);

      ink_artist_rule_page (self, &borders->set, parts_zones);
    }
  else
    ink_artist_draw_borders (self, &borders->set);
}
