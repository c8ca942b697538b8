/* Which way hair runs. Directions are kept at twice their angle, so that they can be averaged. */
#include "figure.h"

#include "portable.h"

/* The slope of tone at which a direction counts half. */
#define PLAIN_SLOPE 0.012f
/* In cells. Along its border, hair seems to run as the border does. */
#define BORDER 7
/* How much the usual way counts: in long hair, in the short hair of a small head, and in fur. */
#define FOR_HABIT 0.14f
#define FOR_HABIT_IN_CROP 0.9f
#define FOR_HABIT_IN_FUR 0.14f
/* A weaker flow may be noise, unless it runs along such an edge. */
#define PLAIN_FLOW 0.6f
#define PLAIN_EDGE 1.1f
/* In the face's size, from its middle. */
#define PARTING 0.2f
/* Hair is curly if its directions agree less than this, or than the second if it is very full. */
#define CURLY 0.44f
#define CURLY_MANE 0.59f
/* In the face's size: how far they are compared. */
#define CURL_REACH 0.045f
/* In the flow's cells. */
#define TIGHT_CURL 3.0f
/* Of the square of that size: less hair shows no curls. */
#define LEAST_CURLS 0.28f
/* Nor do they show in a face of fewer cells, or in hair that is less plain: that is noise. */
#define SMALLEST_CURLY_HEAD 150
#define ONLY_NOISE 0.5f
/* Ink follows only plainer ones. It would make worms of felt or of a shaved head. */
#define PLAIN_CURLS 0.6f
/* In that square too: short hair has less beside the cheeks, and hair that is cropped or tied back
 * has less in all. */
#define SHORT_HAIR 0.025f
#define CLOSE_HAIR 0.285f
/* In the face's size: the locks of short hair, and how much longer they are if it is sleek. */
#define SHORTEST_CROP 0.1f
#define LONGEST_CROP 0.32f

static float
doubled (InkVec way, int k)
{
  return k ? ink_double_angle (way).y : ink_double_angle (way).x;
}

/* The cell of the cues that one of the flow's lies on. */
static gsize
cell_under (const InkFigure *figure, gsize i)
{
  return ink_grid_index (&figure->tone, ink_figure_place (figure, i));
}

static InkHairFlow
blur_flow (InkJob *job, const InkHairFlow *flow, float sigma)
{
  return (InkHairFlow){ { ink_grid_blur (job, &flow->way[0], sigma),
                          ink_grid_blur (job, &flow->way[1], sigma) } };
}

/* Where the hair shows no direction of its own, it takes that of the hair farther around. Given
 * `edges`, so does a weak flow away from them, which would make worms. */
static InkHairFlow
spread (InkJob *job, const InkHairFlow *seen, float near, float far, const InkGrid *edges)
{
  g_auto (InkHairFlow) wide = blur_flow (job, seen, far);
  InkHairFlow flow = blur_flow (job, seen, near);

  INK_EACH_CELL (i, job, &wide.way[1])
    {
      float strength = ink_length ((InkVec){ wide.way[0].at[i], wide.way[1].at[i] }),
            plainness = ink_ramp (strength, 0, PLAIN_FLOW),
            trust = edges ? MAX (plainness * plainness,
                                 ink_ramp (edges->at[i], 0.6f * PLAIN_EDGE, PLAIN_EDGE))
                          : 1;

      for (int k = 0; k < 2; k++)
        flow.way[k].at[i] = trust * flow.way[k].at[i] + 0.6f * wide.way[k].at[i];
    }
  return flow;
}

/* Fur runs away from the muzzle, and farther off it hangs. */
static InkVec
usual_way_of_fur (InkHead head, InkVec at)
{
  InkVec away = ink_times (ink_minus (at, head.centre), 1 / head.size);

  return ink_unit ((InkVec){ away.x, away.y + 0.5f * MAX (ink_length (away) - 0.6f, 0.0f) });
}

/* Each place's own direction, and a little of the usual one. In a scene, that is level. */
static InkHairFlow
read_flow (InkJob *job, const InkFigure *figure, const InkVec *across)
{
  g_auto (InkGrid) slope = ink_grid_slope (job, &figure->tone);
  InkHairFlow seen = { { ink_grid_like (job, &figure->edges),
                         ink_grid_like (job, &figure->edges) } };

  INK_EACH_CELL (i, job, &seen.way[1])
    {
      gsize cell = cell_under (figure, i);
      float weight =
          (0.15f + figure->hair.at[cell]) * slope.at[cell] / (slope.at[cell] + PLAIN_SLOPE);
      InkVec usual = figure->head.size > 0
                         ? usual_way_of_fur (figure->head, ink_figure_place (figure, i))
                         : (InkVec){ figure->body.at ? 0 : 1, 0 };

      for (int k = 0; k < 2; k++)
        seen.way[k].at[i] =
            FOR_HABIT_IN_FUR * doubled (usual, k) - weight * doubled (across[cell], k);
      /* Stubble shows no direction, and grows downwards. */
      seen.way[0].at[i] -= figure->stubble.at ? 0.5f * figure->stubble.at[cell] : 0;
    }
  return seen;
}

InkHairFlow
ink_figure_fur_flow (InkJob *job, const InkFigure *figure, const InkVec *across,
                     gboolean wants_locks)
{
  g_auto (InkHairFlow) seen = read_flow (job, figure, across);

  if (wants_locks)
    return spread (job, &seen, 8, 20, NULL);
  return figure->head.size > 0 || !figure->body.at ? spread (job, &seen, 2.6f, 14, &figure->edges)
                                                   : spread (job, &seen, 2.6f, 9, NULL);
}

/* How plainly each place shows strands. Light and shade, which follow the skull, do not count. */
static InkGrid
find_plainness (InkJob *job, const InkFigure *figure)
{
  g_auto (InkGrid) fine = ink_grid_blur (job, &figure->tone, 2.5f),
                   inner = ink_grid_erode (job, &figure->hair, BORDER);

  INK_EACH_CELL (i, job, &fine)
    fine.at[i] = (figure->tone.at[i] - fine.at[i]) / (MAX (fine.at[i], 0.0f) + 0.25f);

  g_auto (InkGrid) slope = ink_grid_slope (job, &fine);
  InkGrid plainness = ink_grid_like (job, &figure->edges);
  INK_EACH_CELL (i, job, &plainness)
    {
      gsize cell = cell_under (figure, i);

      plainness.at[i] = inner.at[cell] * slope.at[cell] / (slope.at[cell] + PLAIN_SLOPE);
    }
  return plainness;
}

/* Up and away from a parting, which lies so far from the middle, and then down the head's sides.
 * With less `comb` than 1, it stands up more. */
static InkVec
usual_way (const InkFace *face, float parting, float comb, InkVec at)
{
  InkVec place = ink_face_place (face, at), down = face->down;
  float fall = ink_ramp (fabsf (place.x) + 0.6f * place.y, -0.25f, 0.3f), aside = place.x - parting,
        sweep =
            comb * MIN (0.2f + 0.9f * fabsf (aside) + 2.6f * MAX (-0.52f - place.y, 0.0f), 1.25f),
        from_up = copysignf (sweep * (1 - fall) + 2.9f * fall, aside);

  return ink_plus (ink_times (down, -ink_cos (from_up)),
                   ink_times ((InkVec){ down.y, -down.x }, ink_sin (from_up)));
}

/* Sums over the hair on one head. The last two are weighted by plainness. */
typedef struct
{
  float cells, area, beside_jaw, plainness, agreement, slant;
} Hairdo;

static void
survey_hairdos (InkJob *job, const InkFigure *figure, const InkFaces *faces, float scale,
                const InkGrid *plainness, const InkHairFlow *seen, Hairdo *hairdos)
{
  float reach = MAX (CURL_REACH * faces->list.at->size / (2 * scale), 3.0f);
  g_auto (InkGrid) cosine = ink_grid_blur (job, &seen->way[0], reach),
                   sine = ink_grid_blur (job, &seen->way[1], reach),
                   weight = ink_grid_blur (job, plainness, reach);

  INK_EACH_CELL (i, job, plainness)
    if (plainness->at[i] > 0.05f)
      {
        InkVec at = ink_times (ink_grid_middle (plainness, i), 2 * scale);
        const InkFace *face = ink_nearest_face (faces, at);
        Hairdo *hairdo = &hairdos[face - faces->list.at];

        if (ink_face_place (face, at).y > 0.3f || figure->stubble.at[cell_under (figure, i)] > 0)
          continue;
        hairdo->area += 4 * scale * scale / (face->size * face->size);
        if (ink_face_place (face, at).y > 0)
          hairdo->beside_jaw += 4 * scale * scale / (face->size * face->size);
        hairdo->slant += seen->way[1].at[i];
        hairdo->plainness += weight.at[i];
        hairdo->agreement += ink_length ((InkVec){ cosine.at[i], sine.at[i] });
        hairdo->cells++;
      }
}

static gboolean
is_curly (const Hairdo *hairdo, float face_size)
{
  return face_size > SMALLEST_CURLY_HEAD && hairdo->area > LEAST_CURLS
         && hairdo->plainness > ONLY_NOISE * hairdo->cells
         && hairdo->agreement
                < hairdo->plainness
                      * (CURLY + (CURLY_MANE - CURLY) * ink_ramp (hairdo->area, 0.4f, 1.1f));
}

/* From 0 for hair that is cropped, to 1 for a full head of hair that is combed one way. */
static float
sleekness_of (const Hairdo *hairdo)
{
  return ink_ramp (hairdo->area, 0.1f, 0.5f)
         * ink_ramp (hairdo->agreement / (hairdo->plainness + 1e-6f), 0.4f, 0.8f);
}

/* Returns the directions that it went by, each as long as it is plain. */
static InkHairFlow
judge_hairdos (InkJob *job, InkFigure *figure, const InkVec *across, const InkFaces *faces,
               float scale, Hairdo *hairdos)
{
  g_auto (InkGrid) plainness = find_plainness (job, figure);
  InkHairFlow seen = { { ink_grid_like (job, &plainness), ink_grid_like (job, &plainness) } };

  INK_EACH_CELL (i, job, &plainness)
    for (int k = 0; k < 2; k++)
      seen.way[k].at[i] = -plainness.at[i] * doubled (across[cell_under (figure, i)], k);
  survey_hairdos (job, figure, faces, scale, &plainness, &seen, hairdos);
  for (gsize k = 0; k < faces->list.count; k++)
    {
      figure->is_curly[k] = is_curly (&hairdos[k], faces->list.at[k].size / scale);
      figure->is_tufted[k] = hairdos[k].beside_jaw < SHORT_HAIR && hairdos[k].area > CLOSE_HAIR;
      figure->crops[k] = hairdos[k].beside_jaw < SHORT_HAIR
                             ? faces->list.at[k].size / scale
                                   * (SHORTEST_CROP + LONGEST_CROP * sleekness_of (&hairdos[k]))
                             : 0;
    }
  return seen;
}

/* Away from the middle of the lip. Upright, its strands would be a row of bars. */
static void
comb_moustaches (InkJob *job, const InkFigure *figure, const InkFaces *faces, float scale,
                 const InkHairFlow *flow)
{
  INK_EACH_CELL (i, job, &flow->way[1])
    if (figure->stubble.at[cell_under (figure, i)] > 0.05f)
      {
        InkVec at = ink_times (ink_figure_place (figure, i), scale);
        const InkFace *face = ink_nearest_face (faces, at);
        InkFaceOutline lip = ink_face_outline (face, INK_FACE_UPPER_LIP_TOP, 1);
        InkVec down = face->down, right = { down.y, -down.x },
               place = ink_minus (ink_face_place (face, at),
                                  ink_face_place (face, lip.at[lip.count / 2])),
               way =
                   ink_unit (ink_plus (down, ink_times (right, CLAMP (22 * place.x, -1.5f, 1.5f))));
        float share = ink_ramp (place.y, 0.07f, 0.02f) * ink_ramp (fabsf (place.x), 0.24f, 0.15f);

        for (int k = 0; k < 2; k++)
          flow->way[k].at[i] += share * (doubled (way, k) - flow->way[k].at[i]);
      }
}

InkHairFlow
ink_figure_strand_flow (InkJob *job, InkFigure *figure, const InkVec *across, const InkFaces *faces,
                        float scale)
{
  Hairdo hairdos[INK_MAX_FACES] = { 0 };
  InkHairFlow plain = judge_hairdos (job, figure, across, faces, scale, hairdos);
  g_auto (InkHairFlow) seen = read_flow (job, figure, across);
  InkHairFlow flow =
      spread (job, &seen, 2.6f + 1.6f * figure->sleekness, 9 + 3 * figure->sleekness, NULL);
  gboolean is_any_curly = FALSE;

  ink_hair_flow_clear (&plain);
  comb_moustaches (job, figure, faces, scale, &flow);
  for (gsize k = 0; k < faces->list.count; k++)
    {
      figure->is_curly[k] &= hairdos[k].plainness > PLAIN_CURLS * hairdos[k].cells;
      is_any_curly |= figure->is_curly[k];
    }
  if (!is_any_curly)
    return flow;

  /* Curls would be combed out. */
  g_auto (InkHairFlow) tight = blur_flow (job, &seen, TIGHT_CURL),
                       wide = blur_flow (job, &seen, 4 * TIGHT_CURL);
  INK_EACH_CELL (i, job, &wide.way[1])
    {
      const InkFace *face =
          ink_nearest_face (faces, ink_times (ink_figure_place (figure, i), scale));

      for (int k = 0; k < 2 && figure->is_curly[face - faces->list.at]
                      && figure->stubble.at[cell_under (figure, i)] <= 0;
           k++)
        flow.way[k].at[i] = tight.way[k].at[i] - 0.7f * wide.way[k].at[i];
    }
  return flow;
}

InkHairFlow
ink_figure_style_hair (InkJob *job, InkFigure *figure, const InkVec *across, const InkFaces *faces,
                       float scale)
{
  float reach = CLAMP (faces->list.at->size / scale / 40, 3.0f, 8.0f);
  Hairdo hairdos[INK_MAX_FACES] = { 0 };
  g_auto (InkHairFlow) seen = judge_hairdos (job, figure, across, faces, scale, hairdos);

  INK_EACH_CELL (i, job, &seen.way[1])
    if (figure->hair.at[cell_under (figure, i)] > 0.3f)
      {
        InkVec at = ink_times (ink_figure_place (figure, i), scale);
        const InkFace *face = ink_nearest_face (faces, at);
        const Hairdo *hairdo = &hairdos[face - faces->list.at];
        float bristle = hairdo->beside_jaw < SHORT_HAIR ? 1 - sleekness_of (hairdo) : 0;
        InkVec usual = usual_way (face, copysignf (PARTING, hairdo->slant), 1 - 0.5f * bristle, at);
        float habit = FOR_HABIT
                      + (FOR_HABIT_IN_CROP - FOR_HABIT) * ink_ramp (hairdo->area, 0.7f, 0.3f)
                            * (0.25f + 0.75f * ink_ramp (face->size / scale, 450, 200));

        for (int k = 0; k < 2; k++)
          seen.way[k].at[i] += MAX (habit, 0.5f * bristle) * doubled (usual, k);
      }
  return spread (job, &seen, reach, 2.5f * reach, NULL);
}
