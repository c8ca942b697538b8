/* Ruling is a family of straight lines across the page, all paler than what is drawn on it. */
#include "cleaning.h"

#include "quantile.h"

#include <math.h>

/* A line is looked at in so many places, and may lean by up to a tenth. */
#define PROBES 160
/* Most lines are ruled out by a glance at every so many of them. */
#define GLANCE 13
#define LEANINGS 121
#define MOST_LEANING 0.1f
#define LEAST_INKED 0.45f
#define FEWEST_RULES 7
#define ALIKE 0.3f
#define GHOST 0.45f
#define WHOLE_PAGE 0.85f
/* Against the darkness of the drawing's own ink. A margin's rule is darker than the others. */
#define PALE 0.62f
#define PALE_MARGIN 0.85f
/* In pixels: how far a rule's ink lies from its straight line. */
#define HALF_WIDTH 5
/* What is this much darker than its rule was drawn on it. */
#define DRAWN_OVER 1.55f

typedef struct
{
  gboolean is_upright;
  float middle, leaning, darkness, share;
} Rule;
typedef INK_LIST (Rule) Rules;

static int
length_of (const InkLineMap *map, gboolean is_upright)
{
  return is_upright ? map->height : map->width;
}

/* NULL outside the picture. */
static guint8 *
pixel_of (const InkLineMap *map, const Rule *rule, int along, int aside)
{
  int across = aside
               + (int)floorf (
                   rule->middle + 0.5f
                   + rule->leaning * ((float)along - (float)length_of (map, rule->is_upright) / 2));

  return across < 0 || across >= length_of (map, !rule->is_upright)
             ? NULL
             : map->weight
                   + ink_framed_index (map->stride, rule->is_upright ? across : along,
                                       rule->is_upright ? along : across);
}

static int
probe_place (const InkLineMap *map, const Rule *rule, int probe)
{
  return (int)((gint64)length_of (map, rule->is_upright) * (2 * probe + 1) / (2 * (gint64)PROBES));
}

static int
count_ink (const InkLineMap *ink, const Rule *rule, int stride)
{
  int count = 0;

  for (int probe = 0; probe < PROBES; probe += stride)
    {
      const guint8 *pixel = pixel_of (ink, rule, probe_place (ink, rule, probe), 0);

      count += pixel && *pixel;
    }
  return count;
}

static float
darkest_across (const InkLineMap *darkness, const Rule *rule, int along)
{
  guint8 darkest = 0;

  for (int aside = -2; aside <= 2; aside++)
    {
      const guint8 *pixel = pixel_of (darkness, rule, along, aside);

      darkest = pixel ? MAX (darkest, *pixel) : darkest;
    }
  return darkest;
}

typedef struct
{
  const InkLineMap *ink;
  /* For each place across the picture, the line through it that has most ink. */
  Rule *best;
  gboolean is_upright;
} Search;

static void
find_best (int middle, InkScratch *scratch, gpointer data)
{
  const Search *self = data;

  for (int k = 0; k < LEANINGS; k++)
    {
      Rule rule = { self->is_upright, (float)middle,
                    .leaning = MOST_LEANING * (2 * (float)k / (LEANINGS - 1) - 1) };

      if (count_ink (self->ink, &rule, GLANCE) < PROBES / GLANCE / 4)
        continue;
      rule.share = (float)count_ink (self->ink, &rule, 1) / PROBES;
      self->best[middle] = rule.share > self->best[middle].share ? rule : self->best[middle];
    }
}

static void
find_rules (InkJob *job, const InkLineMap *darkness, const InkLineMap *ink, gboolean is_upright,
            Rules *rules)
{
  int count = length_of (ink, !is_upright);
  g_autofree Rule *best = ink_job_new (job, Rule, count);

  ink_job_for_each (job, count, find_best, &(Search){ ink, best, is_upright });
  for (int i = 0; i < count && !ink_job_stopped (job); i++)
    {
      gboolean is_best = best[i].share > LEAST_INKED;
      float values[PROBES];

      for (int k = MAX (i - HALF_WIDTH, 0); is_best && k <= MIN (i + HALF_WIDTH, count - 1); k++)
        is_best = k < i ? best[k].share < best[i].share : best[k].share <= best[i].share;
      if (!is_best)
        continue;
      for (int probe = 0; probe < PROBES; probe++)
        values[probe] = darkest_across (darkness, best + i, probe_place (ink, best + i, probe));
      best[i].darkness = ink_quantile (values, PROBES, 1 - 0.4 * best[i].share);
      (void)ink_list_push (job, rules, best[i]);
    }
}

/* A quarter of the ink that is clearly darker than `least` is darker still. 0 if there is hardly
 * any.
 */
static float
own_ink (const InkLineMap *darkness, const InkLineMap *ink, float least)
{
  gsize counts[256] = { 0 }, all = 0, total = 0, above = 0;
  int level = 255;

  INK_EACH_LINE_PIXEL (x, y, ink)
    {
      guint8 own = darkness->weight[ink_framed_index (ink->stride, x, y)];

      counts[own]++;
      all++;
      total += (float)own > least;
    }
  while (level > 0 && (above += counts[level]) < total / 4)
    level--;
  return total > all / 200 ? (float)level : 0;
}

static void
erase (InkLineMap *darkness, const Rule *rule)
{
  for (int along = 0; along < length_of (darkness, rule->is_upright); along++)
    for (int aside = -HALF_WIDTH; aside <= HALF_WIDTH; aside++)
      {
        guint8 *pixel = pixel_of (darkness, rule, along, aside);

        if (pixel && (float)*pixel < DRAWN_OVER * rule->darkness)
          {
            /* A stroke that crosses is as dark on both sides of the rule. */
            const guint8 *one = pixel_of (darkness, rule, along, -HALF_WIDTH),
                         *other = pixel_of (darkness, rule, along, HALF_WIDTH);
            float rest =
                MAX ((float)*pixel - rule->darkness, one && other ? (float)MIN (*one, *other) : 0);

            *pixel = (guint8)CLAMP (rest, 0.0f, (float)*pixel);
          }
      }
}

/* The ruling of the page's other side shows through, between the rules of this one. Returns how
 * many are left. */
static gsize
drop_ghosts (InkJob *job, Rule *rules, gsize count)
{
  g_autofree float *values = ink_job_new (job, float, count);
  gsize kept = 0;

  if (!values)
    return 0;
  for (gsize i = 0; i < count; i++)
    values[i] = rules[i].darkness;

  float faintest = GHOST * ink_quantile (values, count, 0.75);
  for (gsize i = 0; i < count; i++)
    if (rules[i].darkness >= faintest)
      rules[kept++] = rules[i];
  return kept;
}

/* Whether most rules of one direction are alike, and evenly spaced. They are listed in their order.
 */
static gboolean
is_family (InkJob *job, const Rule *rules, gsize count, float *usual)
{
  g_autofree float *values = count >= FEWEST_RULES ? ink_job_new (job, float, count) : NULL;
  gsize even = 0;

  if (!values)
    return FALSE;
  for (gsize i = 0; i < count; i++)
    values[i] = rules[i].darkness;
  *usual = ink_quantile (values, count, 0.5);
  for (gsize i = 1; i < count; i++)
    values[i - 1] = rules[i].middle - rules[i - 1].middle;

  float spacing = ink_quantile (values, count - 1, 0.5);
  for (gsize i = 1; i < count; i++)
    even += fabsf (rules[i].middle - rules[i - 1].middle - spacing) < ALIKE * spacing / 2 + 1
            && fabsf (rules[i].darkness - *usual) < ALIKE * *usual;
  return even >= MAX (FEWEST_RULES - 1, count / 2);
}

gboolean
ink_erase_ruling (InkJob *job, InkLineMap *darkness, const InkLineMap *ink)
{
  Rules rules = { 0 };
  float drawn = 0;

  for (int is_upright = 0; is_upright < 2; is_upright++)
    {
      gsize first = rules.count;
      float usual = 0;

      find_rules (job, darkness, ink, is_upright, &rules);
      if (drawn > 0 || rules.count == first)
        continue;

      g_autofree Rule *front = g_memdup2 (rules.at + first, sizeof (Rule) * (rules.count - first));
      if (is_family (job, front, drop_ghosts (job, front, rules.count - first), &usual))
        {
          drawn = own_ink (darkness, ink, 1.3f * usual);
          drawn = usual < PALE * drawn ? drawn : 0;
        }
    }
  for (gsize i = 0; i < rules.count; i++)
    if (rules.at[i].darkness < (rules.at[i].share > WHOLE_PAGE ? PALE_MARGIN : PALE) * drawn)
      erase (darkness, rules.at + i);
  g_free (rules.at);
  return drawn > 0;
}
