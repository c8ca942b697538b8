/* A subject as an inker sees it: skin, hair and garments. Lengths are cells of the photo's cues. */
#pragma once

#include "hair-flow.h"
#include "photo-cues.h"
#include "regions.h"
#include "subject/animal-face.h"
#include "subject/faces.h"
#include "tones.h"

typedef struct
{
  InkPhotoCueSettings cues;
  /* A colouring page wants locks for strands, and the terrain even where there is no subject. */
  gboolean is_for_page;
  /* The picture is taken as if it had none. */
  gboolean is_ignored;
} InkFigureSettings;

typedef enum
{
  INK_ZONE_GROUND,
  INK_ZONE_BODY,
  INK_ZONE_SKIN,
  INK_ZONE_FACE,
  INK_ZONE_HAIR,
} InkZone;

/* Grows in step with a*, b* and the cube root of the light that falls on it. */
static inline float
ink_lab_brightness (InkColor lab)
{
  return MAX (lab[0], 0.0f) + 16;
}

/* The part of a colour that is the same in light and in shade. */
static inline InkVec
ink_lab_tint (InkColor lab)
{
  return ink_times ((InkVec){ lab[1], lab[2] }, 1 / ink_lab_brightness (lab));
}

static inline gboolean
ink_zone_is_skin (InkZone zone)
{
  return zone == INK_ZONE_SKIN || zone == INK_ZONE_FACE;
}

typedef enum
{
  INK_BEARD_NONE,
  INK_BEARD_MOUSTACHE,
  INK_BEARD_GOATEE,
  INK_BEARD_FULL,
} InkBeard;

#define INK_MAX_DARK_SPOTS 4
/* In cells: a smaller face gets no beard, and no lower lids, lips or nose beyond a hint. */
#define INK_DETAILED_FACE 110

typedef struct
{
  InkVec at;
  /* It ends at this tone. */
  float radius, tone;
} InkDarkSpot;

typedef struct
{
  InkVec tip;
  /* Half its width, or 0 if it does not show. */
  float radius;
} InkTongue;

typedef struct
{
  /* Where it joins the face, and how far it stands out from there: not at all, if it is hidden. */
  InkVec top, lobe, out;
} InkEar;

typedef struct
{
  /* They are about 1 high. Strands lie in their troughs. */
  InkGrid ripples;
  /* The figure's own, drawn out along the flow. */
  InkGrid tone, hair;
} InkGrain;

void ink_grain_clear (InkGrain *grain);

typedef struct
{
  /* From 0 to 1. None has cells unless a subject or a face is known. Hair includes fur. */
  InkGrid body, skin, hair;
  /* From 0 to 1 on hands, and on bare arms and legs. It has cells only if a face is known. */
  InkGrid limbs;
  /* The hair of the beards, and each face's kind. */
  InkGrid stubble;
  InkBeard beards[INK_MAX_FACES];
  InkEar ears[INK_MAX_FACES][2];
  gboolean has_dark_skin[INK_MAX_FACES], is_curly[INK_MAX_FACES], is_tufted[INK_MAX_FACES];
  /* The longest lock of short hair, or 0 if it is long. */
  float crops[INK_MAX_FACES];
  /* From black at 0 to white at 1, and hardly stretched: a black dog stays black. */
  InkGrid tone;
  /* As `tone`, but one value for each garment. */
  InkGrid garment_tone;
  /* From 0 for fur and small heads, to 1 for a large head, whose strands are long and calm. */
  float sleekness;
  InkHairFlow flow;
  /* Only in ink. */
  InkGrain grain;
  /* Only on a colouring page: paths along the hair, the longest first. They overlap, for the artist
   * to choose from. */
  InkPolylines locks;
  /* The first animal's, even if no face is fitted to it. */
  InkHead head;
  /* It has no face, and is too gaudy for an animal. */
  gboolean is_toy;
  InkAnimalFaces pets;
  /* Only on a colouring page. */
  InkTongue tongues[INK_MAX_ANIMALS];
  /* Among them are the eyes and nose of an animal without such a face. Those that are not found
   * have no radius. */
  InkDarkSpot spots[INK_MAX_DARK_SPOTS];
  /* How much an edge counts: more on what a scene is about than around it. It has cells only where
   * a subject is wanted and none is known. */
  InkGrid interest;

  /* At half the size. */
  InkGrid edges;
  InkColor *colors;
  guint8 *zones;
  /* From 0 to 1 in gravel or leaves, and in patterned cloth. It has cells only on a colouring page.
   */
  InkGrid pattern;
  /* The same in trees and bushes, where there is no subject. */
  InkGrid foliage;
} InkFigure;

INK_DECLARE_ANALYSIS (figure, InkFigure, InkFigureSettings)

/* The place of one of the cells of `edges` among those of the photo's cues. */
static inline InkVec
ink_figure_place (const InkFigure *figure, gsize cell)
{
  return ink_times (ink_grid_middle (&figure->edges, cell), 2);
}

/* Whether a place, as ink_face_place() gives it, can be forehead or scalp. */
static inline gboolean
ink_is_above_brows (InkVec place)
{
  return place.y < -0.24f && ink_length (place) < 0.9f;
}

/* Sets `hair`, `garment_tone` and `is_toy`, and corrects `zones` and `skin`. `heads` is as large as
 * `edges`, and tells how near each place is to where hair would be. */
void ink_figure_judge_patches (const InkRun *run, InkFigure *figure, const InkPhotoCues *cues,
                               const InkGrid *heads, const InkVec *across);

/* Sets `tone`. `faces` may be NULL. */
void ink_figure_find_tone (InkJob *job, InkFigure *figure, const InkTones *tones,
                           const InkFaces *faces, float scale);
/* How fast `colors` change, after a blur. It counts for more in the dark. */
InkGrid ink_figure_color_slope (InkJob *job, const InkFigure *figure, float sigma);
/* From 0 to 1: how well the edges around each place keep to two ways at right angles, as in what is
 * built. Each counts by its `slope`. */
InkGrid ink_figure_order (InkJob *job, const InkFigure *figure, const InkGrid *slope);
/* Sets `foliage`. */
void ink_figure_find_foliage (InkJob *job, InkFigure *figure);
/* Sets `pattern`, and takes it out of `edges`. A scene has no `faces`. */
void ink_figure_calm_patterns (InkJob *job, InkFigure *figure, const InkFaces *faces, float scale);

/* Sets `interest`. `picture` is as large as the cues. */
void ink_figure_find_motif (InkJob *job, InkFigure *figure, const InkSource *picture);

static inline float
ink_figure_on_limb (const InkFigure *figure, gsize cell)
{
  return figure->limbs.at ? figure->limbs.at[cell] : 0;
}

/* Of `pattern` or `foliage`, which may have no cells. */
static inline float
ink_figure_half_at (const InkGrid *half, InkVec at)
{
  return half->at ? ink_grid_sample (half, ink_times (at, 0.5f)) : 0;
}

static inline float
ink_figure_interest (const InkFigure *figure, gsize cell)
{
  return figure->interest.at ? figure->interest.at[cell] : 1;
}

static inline float
ink_figure_interest_at (const InkFigure *figure, InkVec at)
{
  return figure->interest.at ? ink_grid_sample (&figure->interest, at) : 1;
}

/* For an animal or a scene, for people's strands, and for their locks. All need `hair` and `tone`,
 * and the last two set `is_curly`, `is_tufted` and `crops`. `scale` is how many pixels a cell is
 * wide. */
InkHairFlow ink_figure_fur_flow (InkJob *job, const InkFigure *figure, const InkVec *across,
                                 gboolean wants_locks);
InkHairFlow ink_figure_strand_flow (InkJob *job, InkFigure *figure, const InkVec *across,
                                    const InkFaces *faces, float scale);
InkHairFlow ink_figure_style_hair (InkJob *job, InkFigure *figure, const InkVec *across,
                                   const InkFaces *faces, float scale);

/* Both go by `hair` and `flow`. The second sets `locks`. */
InkGrain ink_figure_grain (InkJob *job, const InkFigure *figure);
void ink_figure_comb (InkJob *job, InkFigure *figure);

/* There has to be one. */
const InkAnimalFace *ink_figure_nearest_pet (const InkFigure *figure, InkVec at);
/* How far a place lies inside the usual shape of the nearest fitted head, against the distance
 * between its eyes. A dog's is open above, since its ears may be of any shape. */
float ink_figure_head_depth (const InkFigure *figure, InkVec at);

/* From 1 on an animal's face to 0 beside it. */
float ink_figure_on_head (const InkFigure *figure, InkVec at);

/* Takes light and shade out of an animal's `tone`. Needs `hair` and `head`. */
void ink_figure_even_coat (InkJob *job, const InkFigure *figure);
/* Sets `pets`, and moves `head` onto the first. */
void ink_figure_take_pets (InkFigure *figure, const InkAnimalFaces *faces, float scale);
/* Needs `colors`. */
InkTongue ink_figure_find_tongue (const InkFigure *figure, const InkAnimalFace *dog);
/* Sets `spots`. Needs `head`, `body` and `tone`. Among strands a wrong one does no harm, but on a
 * colouring page it would be an eye on a flank. */
void ink_figure_find_spots (InkJob *job, InkFigure *figure);
/* Sets `beards` and `stubble`, and turns that from `skin` into `hair`. */
void ink_figure_find_beards (InkJob *job, InkFigure *figure, const InkPhotoCues *cues,
                             const InkFaces *faces);
/* Sets `ears`. Needs `body` and `colors`. */
void ink_figure_find_ears (InkJob *job, InkFigure *figure, const InkFaces *faces, float scale);
/* Turns ears, throats and beardless jaws from `hair` into `skin`. */
void ink_figure_bare_skin (InkJob *job, InkFigure *figure, const InkFaces *faces, float scale);
/* Turns fringes and tresses that were missed into `hair`. */
void ink_figure_find_tresses (InkJob *job, InkFigure *figure, const InkPhotoCues *cues,
                              const InkFaces *faces);
/* Sets `limbs`. */
void ink_figure_find_limbs (InkJob *job, InkFigure *figure, const InkFaces *faces, float scale);
/* `scale` is how many pixels a cell is wide. */
float ink_figure_cheek_tone (const InkFigure *figure, const InkFace *face, float scale);
/* Sets `has_dark_skin`. Needs `hair` and `beards`. */
void ink_figure_judge_complexions (InkJob *job, InkFigure *figure, const InkFaces *faces,
                                   float scale);

/* 1 for a place that is as light as those cheeks. */
static inline float
ink_figure_shade_at (const InkFigure *figure, float cheek_tone, InkVec at)
{
  return (ink_grid_sample (&figure->tone, at) + 0.04f) / (cheek_tone + 0.04f);
}

/* From under the nose to the jaw, or to the corner of the mouth. */
static inline InkFacePart
ink_beard_border (InkBeard kind, int side)
{
  return (kind == INK_BEARD_FULL     ? INK_FACE_FULL_BEARD
          : kind == INK_BEARD_GOATEE ? INK_FACE_GOATEE
                                     : INK_FACE_MOUSTACHE)
         + side;
}

InkFaceOutline ink_beard_outline (const InkFace *face, InkBeard kind, float factor);

/* `place` runs outwards from the face, and from the top to the lobe, each from 0 to 1. */
static inline InkVec
ink_ear_point (const InkEar *ear, InkVec place)
{
  return ink_plus (ink_lerp (ear->top, ear->lobe, place.y), ink_times (ear->out, place.x));
}

static inline gboolean
ink_ear_shows (const InkEar *ear)
{
  return ink_length (ear->out) > 0;
}

/* From the top around the rim to the lobe, with its places multiplied by `factor`. */
InkFaceOutline ink_ear_outline (const InkEar *ear, float factor);
