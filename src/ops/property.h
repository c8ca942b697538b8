/* A parameter's one declaration. It gives the GEGL property, and through that the procedure's
 * argument and the dialog's widget; and it says where the filter finds the value.
 */
#pragma once

#include <gegl.h>
#include <glib/gi18n-lib.h>

/* Stored as float, int, gboolean, an enum and InkColor. XCF keeps numbers as floats too, so a
 * reopened filter gives the same picture. */
typedef enum
{
  INK_NUMBER = 1,
  INK_INTEGER,
  INK_SWITCH,
  INK_CHOICE,
  INK_COLOR,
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

typedef struct
{
  const char *name;
  InkPropertyKind kind;
  gsize offset;
  const char *label, *help;
  double initial, least, most;
  /* Where a slider ends, if before `most`; and above 1 for more room at its low end. */
  double slider_most, slider_gamma;
  const InkChoices *choices;
  const char *initial_color;
  /* When the control shows, as GIMP reads it: "! auto", "response {threshold, sigmoid} & x". */
  const char *visible;
  /* Shown under the dialog's expander. */
  gboolean advanced;
  /* INK_FEEDS() the first stage that reads it; unset if only drawing does. */
  int feeds;
} InkProperty;

#define INK_FEEDS(stage) ((stage) + 1)
/* The first fields of a property. The file defines Params. */
#define INK_PROPERTY(property_name, property_kind, field)                                          \
  .name = (property_name), .kind = (property_kind), .offset = offsetof (Params, field)

GParamSpec *ink_property_new_spec (const InkProperty *property);
/* Writes the default into a filter's parameters, unless it is a colour. */
void ink_property_store_initial (const InkProperty *property, gpointer params);
/* Writes a value into a filter's parameters; a colour is converted to `color_format`. */
void ink_property_store (const InkProperty *property, const GValue *value, const Babl *color_format,
                         gpointer params);
