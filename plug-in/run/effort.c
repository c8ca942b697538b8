#include "effort.h"

#include <glib/gi18n-lib.h>

/* Of a desktop plotter at a careful pace: metres a second, and seconds to lift and lower the pen.
 */
#define DRAWING_SPEED 0.04
#define TRAVEL_SPEED 0.12
#define LIFT_SECONDS 0.3

char *
ink_effort_text (InkEffort effort, double pixels_per_metre)
{
  double drawn = effort.drawn / pixels_per_metre, travel = effort.travel / pixels_per_metre;
  int minutes = (int)MIN (
      ceil ((drawn / DRAWING_SPEED + travel / TRAVEL_SPEED + effort.strokes * LIFT_SECONDS) / 60),
      1e9);

  return effort.strokes
             ? g_strdup_printf (
                   g_dngettext (
                       GETTEXT_PACKAGE,
                       "%d pen lift, %.2f m drawn, %.2f m of travel, about %d h %02d min to plot",
                       "%d pen lifts, %.2f m drawn, %.2f m of travel, about %d h %02d min to plot",
                       effort.strokes),
                   effort.strokes, drawn, travel, minutes / 60, minutes % 60)
             : NULL;
}
