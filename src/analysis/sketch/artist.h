/* The state of a sketch while it is inked. Lengths are cells of the photo's cues. */
#pragma once

#include "figure.h"
#include "rulings.h"
#include "scenery.h"
#include "underdrawing.h"
#include "walls.h"

/* The canvas has this many cells for one of the photo's cues. */
#define INK_CANVAS_FINENESS 2
/* In the canvas's cells. A thinner stroke would fall apart. */
#define INK_MIN_RADIUS 1.2f
#define INK_STAMP_RIM 1.5f
#define INK_NEAR_INK (-0.9f)
/* In a field of solid ink: from contrast to about cells. */
#define INK_MASS_STEEPNESS 10

typedef struct
{
  InkJob *job;
  const InkInkingSettings *settings;
  const InkPhotoCues *cues;
  const InkFigure *figure;
  /* NULL unless there is any to hatch. */
  const InkScenery *scenery;
  /* Only for a colouring page, and the second only if that is ruled. */
  const guint8 *zones;
  const InkRulings *rulings;
  /* NULL until they are made, and on a colouring page. */
  const InkGroundwork *groundwork;
  const InkUnderdrawing *underdrawing;
  const InkDress *dress;
  const InkEmphasis *emphasis;
  InkSight sight;
  /* The contrast that a line needs at each place. */
  InkGrid threshold;
  /* Above 0 where a line would double one that is there. */
  InkGrid taken;
  /* Above 0 where something is drawn from what is known of the figure, and nothing else may be. */
  InkGrid reserved;
  /* Above 0 where the smallest mark counts, as in an eye. */
  InkGrid delicate;
  /* Above 0 where the frame of glasses may lie. */
  InkGrid framed;
  /* Above 0 where there is ink; near the ink's edge, about the distance to that. */
  InkGrid canvas;
  /* As in InkInking. */
  guint8 *plates;
} InkArtist;

/* For an analysis with InkInkingSettings. It has no grids yet. */
void ink_need_artist (InkNeeds *needs, const InkInkingSettings *settings);
InkArtist ink_artist_new (const InkRun *run);
/* Gives it blank ones, or those of an underdrawing. All are then its own, but for a borrowed
 * `framed`. */
void ink_artist_take_paper (InkArtist *artist, const InkUnderdrawing *underdrawing);

static inline void
ink_artist_stamp (const InkArtist *artist, InkVec from, InkVec to, float radius)
{
  ink_grid_stamp (&artist->canvas, ink_times (from, INK_CANVAS_FINENESS),
                  ink_times (to, INK_CANVAS_FINENESS),
                  MAX (INK_CANVAS_FINENESS * radius, INK_MIN_RADIUS), INK_STAMP_RIM);
}

static inline gboolean
ink_artist_knows_figure (const InkArtist *artist)
{
  return artist->figure->body.at != NULL;
}

static inline gboolean
ink_artist_is_on_figure (const InkArtist *artist, gsize cell)
{
  return ink_artist_knows_figure (artist) && artist->figure->body.at[cell] >= 0.5f;
}

static inline gboolean
ink_artist_knows_person (const InkArtist *artist)
{
  return ink_artist_knows_figure (artist) && artist->sight.faces;
}

/* A figure's or a scene's, or NULL. Not for a colouring page. */
static inline const InkGrain *
ink_artist_grain (const InkArtist *artist)
{
  return ink_artist_knows_figure (artist) ? &artist->figure->grain
         : artist->scenery                ? &artist->scenery->grain
                                          : NULL;
}

/* Of the largest face, or of one that would fill a picture. */
static inline float
ink_artist_face_size (const InkArtist *artist)
{
  return ink_artist_knows_person (artist) ? artist->sight.faces->list.at->size / artist->cues->scale
                                          : 1000;
}

/* Of every line of a colouring page. Small people and ruled scenes are drawn with a finer pen. */
static inline float
ink_artist_page_radius (const InkArtist *artist)
{
  return artist->settings->weight
         * (artist->rulings ? 1.3f
                            : 1.05f + 0.45f * ink_ramp (ink_artist_face_size (artist), 70, 260));
}

/* At one of the cells of the figure's `edges`. */
static inline float
ink_artist_texture_at (const InkArtist *artist, gsize cell)
{
  return ink_grid_sample (&artist->cues->texture, ink_figure_place (artist->figure, cell));
}

static inline gboolean
ink_artist_is_curly_at (const InkArtist *artist, InkVec at)
{
  const InkFaces *faces = artist->sight.faces;

  return ink_artist_knows_person (artist)
         && artist->figure->is_curly[ink_nearest_face (faces, ink_times (at, artist->cues->scale))
                                     - faces->list.at];
}

/* A tone, which is multiplied by `blacks`. */
#define INK_BLACK_GARMENT 0.42f

/* Both need a figure. */
static inline gboolean
ink_artist_is_black_cloth (const InkArtist *artist, gsize cell)
{
  return artist->figure->hair.at[cell] <= 0.5f
         && artist->figure->garment_tone.at[cell] < INK_BLACK_GARMENT * artist->settings->blacks;
}

/* Black cloth too is hatched, under its ink. */
static inline gboolean
ink_artist_is_hatched_cloth (const InkArtist *artist, gsize cell)
{
  return artist->settings->hatches && artist->figure->hair.at[cell] <= 0.5f
         && artist->figure->garment_tone.at[cell] < INK_HATCHED_TONE;
}

/* 1 for a mark on a scene's motif that is as dark as print on paper, and so is no litter. */
static inline float
ink_artist_boldness (const InkArtist *artist, gsize cell)
{
  return ink_ramp (artist->cues->hollow.at[cell], 0.6f, 0.8f)
         * ink_ramp (ink_figure_interest (artist->figure, cell), 1, 1.2f);
}

/* From 0 to 1 where a scene's strands are heavy enough to take the place of its other marks. A
 * light motif keeps its eyes and windows. */
static inline float
ink_artist_overgrowth (const InkArtist *artist, gsize cell)
{
  const InkScenery *scenery = artist->scenery;

  if (!scenery || !scenery->grain.hair.at || scenery->grain.hair.at[cell] <= 0)
    return 0;
  return scenery->grain.hair.at[cell] * ink_ramp (scenery->grain.tone.at[cell], 0.6f, 0.4f)
         * (1
            - 0.8f * ink_ramp (ink_figure_interest (artist->figure, cell), 1, 1.2f)
                  * ink_ramp (scenery->around.at[cell], 0.22f, 0.42f));
}

/* At right angles to an open line. */
static inline InkVec
ink_aside_at (const InkVec *point, int count, int i)
{
  i = CLAMP (i, 0, count - 1);

  InkVec way = ink_unit (ink_minus (point[MIN (i + 3, count - 1)], point[MAX (i - 3, 0)]));
  return (InkVec){ -way.y, way.x };
}

/* The lines between regions, through the cells that lie before them. `like` has their size. NULL if
 * the job has stopped. */
InkStrokes *ink_borders_trace (InkJob *job, const InkGrid *like, const guint32 *region);

/* On a colouring page, an InkZone for each cell of the figure's `edges`. */
INK_DECLARE_ANALYSIS (zones, guint8, InkInkingSettings)

static inline InkInkingSettings
ink_zone_settings (const InkInkingSettings *settings)
{
  return (InkInkingSettings){ .cues = settings->cues,
                              .closed_only = TRUE,
                              .ignores_figure = settings->ignores_figure };
}

/* For the underdrawing, in the order of their use. */
void ink_artist_draw_faces (InkArtist *artist);
void ink_artist_draw_silhouette (InkArtist *artist);
void ink_artist_reserve_animal_eyes (const InkArtist *artist);

/* For the groundwork. They need none of the artist's grids. */
void ink_artist_sound_spots (const InkArtist *artist, InkGroundwork *groundwork);
InkGrid ink_artist_hatch (const InkArtist *artist);
/* The borders of the skin. Their weights reach 1 where cloth plainly begins. NULL if the job has
 * stopped. */
InkStrokes *ink_figure_trace_hems (InkJob *job, const InkFigure *figure);

/* For the inking. Outlines are in the picture's pixels. A colouring page has areas and locks, in
 * place of the silhouette, the masses and the strands. */
void ink_artist_draw_areas (InkArtist *artist, const InkStrokes *outlines);
/* Draws the `rulings`, and of those areas' borders what they lack. `parts_zones` is 1 for each
 * point that lies between two zones. */
void ink_artist_rule_page (const InkArtist *artist, const InkPolylines *borders,
                           const guint8 *parts_zones);
/* Those between two areas, and those of `plain_merit` wherever they are. */
void ink_artist_draw_walls (const InkArtist *artist, const InkWalls *walls, const guint32 *area,
                            float plain_merit);
/* With the page's pen. One that ends near the picture's edge goes on to it. */
void ink_artist_draw_borders (const InkArtist *artist, const InkPolylines *borders);
void ink_artist_draw_animals (InkArtist *artist);
void ink_artist_draw_outlines (InkArtist *artist, const InkStrokes *outlines);
void ink_artist_draw_hems (InkArtist *artist, const InkStrokes *hems);
/* Returns a field that is above 0 for solid ink, as large as the canvas. */
InkGrid ink_artist_find_masses (InkArtist *artist);
void ink_artist_draw_lines (InkArtist *artist);
void ink_artist_draw_locks (InkArtist *artist);
void ink_artist_draw_curls (InkArtist *artist);
/* Where a border runs around curly hair, it is moved to go from curl to curl. */
void ink_artist_curl_border (const InkArtist *artist, InkVec *point, InkSpan line);
/* The same around trees and bushes, except where `is_ruled`. */
void ink_artist_scallop_foliage (const InkArtist *artist, InkVec *point, InkSpan line,
                                 const guint8 *is_ruled);
/* The same from tuft to tuft, around straight hair and fur. */
void ink_artist_tuft_border (const InkArtist *artist, InkVec *point, InkSpan line);
/* Into a field that is above 0 for ink. `spots` are the photo's. */
void ink_artist_fill_animal_eyes (const InkArtist *artist, const InkGrid *spots,
                                  const InkGrid *field);
/* Takes the strokes in black cloth off the canvas, and leaves them as paper in `masses`. */
void ink_artist_open_folds (const InkArtist *artist, const InkGrid *masses);
