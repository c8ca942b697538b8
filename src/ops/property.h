/* One argument's declaration. It gives the GEGL property or pad, the procedure's argument and the
 * dialog's widget; and it says where the filter finds the value.
 */
#pragma once

#include "analysis.h"

#include <gegl.h>
#include <glib/gi18n-lib.h>

/* Stored as float, int, gboolean, an enum, InkColor and InkGivenColors; a length is always a float.
 * XCF keeps numbers as floats too, so a reopened filter gives the same picture. */
typedef enum
{
  INK_NUMBER = 1,
  INK_INTEGER,
  INK_SWITCH,
  INK_CHOICE,
  INK_COLOR,
  /* The colours themselves, as text, so that a file opens the same anywhere. */
  INK_PALETTE,
  /* The name of one, for scripts. */
  INK_PRESET,
  /* Extra inputs, which are no GEGL properties: a layer or channel, and a path's anchors. */
  INK_LAYER,
  INK_PATH,
} InkPropertyKind;

typedef struct
{
  const char *type_name;
  /* Numbered from 0, and ended by an empty one. */
  struct
  {
    const char *nick, *label;
  } values[9];
} InkChoices;

typedef enum
{
  INK_NO_LENGTH,
  INK_PIXELS,
  /* Which `follow-scale` multiplies, where the filter has it. */
  INK_SCALED_PIXELS,
  INK_MILLIMETRES,
} InkUnit;

typedef struct InkEntry InkEntry;

typedef struct
{
  const char *name;
  InkPropertyKind kind;
  gsize offset;
  const char *label, *help;
  double initial, min, max;
  InkUnit unit;
  /* Where a slider ends, if before `max`; and above 1 for more room at its low end. */
  double slider_max, slider_gamma;
  const InkChoices *choices;
  const char *initial_color;
  /* When the control shows, as GIMP reads it: "! auto", "response {threshold, sigmoid} & x". */
  const char *visible;
  /* A further condition, in terms that GIMP cannot read: "colors {0} & ! palette". */
  const char *also_needs;
  /* Shown under the dialog's expander. */
  gboolean advanced;
  /* Its control comes before the others. */
  gboolean leads;
  /* Only the procedure has it, and the operation does not. */
  gboolean is_for_procedure;
  /* It has no effect on a mask or a selection; or on those, paths and SVG files. */
  gboolean is_paint, is_only_for_pixels;
  /* Its nick, or "false", while a mask or the histogram is made. NULL to leave it. */
  const char *for_mask, *for_histogram;

  /* Of a layer: which aux input it is, and whether that is a pad. GIMP cannot keep a filter with
   * pads editable. */
  InkAux aux;
  gboolean is_pad;
  /* The dialog offers a layer whose name matches one of these expressions; the first is the best.
   */
  const char *likely_names[3];

  /* A row without a kind takes what it leaves out from its namesake in this operation, or else in
   * shared-properties.c. */
  const InkEntry *from;
} InkProperty;

/* As the `initial` of a row that takes the rest from its namesake, where 0 would mean "the same".
 */
#define INK_ZERO (-0.0)
/* The offset of a row that only the operation itself reads. */
#define INK_NOWHERE G_MAXSIZE

/* The first fields of a row. The file defines Params. */
#define INK_PROPERTY(row_name, row_kind, field)                                                    \
  .name = (row_name), .kind = (row_kind), .offset = offsetof (Params, field)
#define INK_SHARED(row_name, field) .name = (row_name), .offset = offsetof (Params, field)
#define INK_UNREAD(row_name) .name = (row_name), .offset = INK_NOWHERE
/* The rows for an InkAttention. The arguments go to each. */
#define INK_SUBJECT_ROWS(...)                                                                      \
  { INK_UNREAD ("background"), __VA_ARGS__ }, { INK_UNREAD ("faces"), __VA_ARGS__ },               \
      { .name = "subject-mask", __VA_ARGS__ },                                                     \
  {                                                                                                \
    INK_UNREAD ("show-subject"), __VA_ARGS__                                                       \
  }
#define INK_BORROWED(operation, row_name, field)                                                   \
  INK_SHARED (row_name, field), .from = &ink_##operation##_operation

static inline gboolean
ink_property_is_input (const InkProperty *row)
{
  return row->kind == INK_LAYER || row->kind == INK_PATH;
}

static inline gboolean
ink_property_is_setting (const InkProperty *row)
{
  return !ink_property_is_input (row) && row->kind != INK_PRESET;
}

static inline gboolean
ink_property_is_in_operation (const InkProperty *row)
{
  return !ink_property_is_input (row) && !row->is_for_procedure;
}

GParamSpec *ink_property_new_spec (const InkProperty *property);
/* Writes the default into a filter's parameters, unless it is of colours. */
void ink_property_store_initial (const InkProperty *property, gpointer params);
/* Writes a value into a filter's parameters; a colour is converted to `color_format`. */
void ink_property_store (const InkProperty *property, const GValue *value, const Babl *color_format,
                         gpointer params);
/* Sets a value of the property's type to a choice's nick, or to "true" or "false". With any other
 * word it returns FALSE and leaves the value. */
gboolean ink_property_choose (const InkProperty *property, const char *word, GValue *value);
/* A number, a switch or a choice as a number; 0 for other values. */
double ink_value_number (const GValue *value);
void ink_value_set_number (GValue *value, double number);
