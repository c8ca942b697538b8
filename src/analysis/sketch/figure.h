/* A subject as an inker sees it: skin, hair and garments. Lengths are cells of the photo's cues. */
#pragma once

#include "photo-cues.h"
#include "regions.h"

typedef struct
{
  InkPhotoCueSettings cues;
  /* The terrain is wanted even where there is no subject. */
  gboolean needs_terrain;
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

#define INK_MAX_DARK_SPOTS 4

typedef struct
{
  InkVec at;
  /* It ends at this tone. */
  float radius, tone;
} InkDarkSpot;

typedef struct
{
  /* From 0 to 1. None has cells unless a subject or a face is known. Hair includes fur. */
  InkGrid body, skin, hair;
  /* From black at 0 to white at 1, and not stretched: a black dog stays black. */
  InkGrid tone;
  /* The same, but one value for each garment. */
  InkGrid garment_tone;
  /* The paths of the strands: evenly spaced, and along the hair. */
  InkPolylines strands;
  /* Among them are an animal's eyes and nose. Those that are not found have no radius. */
  InkDarkSpot spots[INK_MAX_DARK_SPOTS];

  /* At half the size. */
  InkGrid edges;
  InkColor *colors;
  guint8 *zones;
} InkFigure;

INK_DECLARE_ANALYSIS (figure, InkFigure, InkFigureSettings)

#define INK_STRAND_SPACING 4.6f

/* Sets `strands` from `hair` and `tone`. */
void ink_figure_comb (InkJob *job, InkFigure *figure, const InkVec *across);
/* Sets `spots` from `body` and `tone`. */
void ink_figure_find_eyes (InkJob *job, InkFigure *figure);
