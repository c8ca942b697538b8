/* A drawing's parts, as a printer would have them: each is a picture of its own, clear where it has
 * nothing. Laid over each other in perceptual light, they are the whole. */
#pragma once

#include "palette.h"

typedef enum
{
  INK_PLATE_ALL,
  INK_PLATE_PAPER,
  INK_PLATE_COLOR,
  INK_PLATE_SHADING,
  INK_PLATE_HATCHING,
  INK_PLATE_BLACKS,
  INK_PLATE_LINES,
} InkPlateKind;

typedef struct
{
  InkPlateKind kind;
  /* Counts a kind's colours or pens from 1. At 0, the plate has them all. */
  int number;
  InkColor color;
  /* It darkens what lies below, as ink does. */
  gboolean multiplies;
} InkPlate;

/* The lowest first. */
typedef struct
{
  int count;
  InkPlate at[INK_MAX_COLORS + INK_PLATE_LINES];
} InkPlates;

static inline void
ink_plates_add (InkPlates *plates, InkPlateKind kind)
{
  plates->at[plates->count++] = (InkPlate){ .kind = kind };
}

static inline void
ink_plates_add_color (InkPlates *plates, InkPlateKind kind, int index, InkColor color)
{
  plates->at[plates->count++] = (InkPlate){ kind, index + 1, color, FALSE };
}

static inline gboolean
ink_plate_has (InkPlate plate, InkPlateKind kind)
{
  return plate.kind == INK_PLATE_ALL || plate.kind == kind;
}
