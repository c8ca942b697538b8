/* Ink takes a bold frame from the photo. A thin one is fitted, as are all on a colouring page,
 * which needs the lenses closed. */
#include "glasses-signs.h"
#include "lenses.h"

/* A fainter rim would have gaps in ink. */
#define WHOLE_RIM 0.17f
/* Widths; and how far beside a frame the photo's own lines would double it. */
#define FRAME 4.5f
#define BOLD_FRAME 8
#define WIRE 2.6f
#define GLINT 7
#define BESIDE_FRAME 18
/* Against the skin. */
#define DARK_LENS 0.52f
#define BLACK_LENS 0.27f
#define SHADOW_OF_HAT 0.38f
/* The contrast of a black lens's rim. A paler one needs more, or it may be the shadow of a hat. */
#define FAINTEST_STEP 0.065f
#define PLAIN_STEP 0.105f
/* Against the face's size. In profile, ink takes them from the photo. */
#define NEAREST_LENSES 0.24f

static void
draw_frame (const InkFacePen *self, const InkFaceOutline rims[2], InkBridge bridge, float width)
{
  InkFaceOutline ends = { .count = 3 };

  for (int side = 0; side < 2; side++)
    {
      InkFaceCurve rim = ink_face_curve_through (rims[side], 0, rims[side].count - 1);
      const InkVec *end = &rims[side].at[rims[side].count - 3];

      ink_face_pen_draw (self, &rim, width, 0, BESIDE_FRAME);
      /* Of the places that face the nose, the one that is level with the bridge. */
      for (int k = -5; k < 0 && bridge.contrast > INK_FAINTEST_BRIDGE; k++)
        {
          const InkVec *other = &rims[side].at[rims[side].count + k];

          if (fabsf (ink_dot (ink_minus (*other, bridge.at), self->down) - 3 * self->unit)
              < fabsf (ink_dot (ink_minus (*end, bridge.at), self->down) - 3 * self->unit))
            end = other;
        }
      ends.at[side ? 2 : 0] = *end;
    }
  ends.at[1] = ink_face_pen_lower (self, ink_lerp (ends.at[0], ends.at[2], 0.5f), -4);

  InkFaceCurve arch = ink_face_curve_through (ends, 0, 2);
  ink_face_pen_draw (self, &arch, width, 0, BESIDE_FRAME);
}

/* Lets ink take lines and spots from the photo around the eyes, where skin and hair have none. */
static void
expect_frame (const InkFacePen *self, const InkVec eyes[2])
{
  const InkGrid *framed = &self->artist->framed;

  for (int side = 0; side < 2; side++)
    INK_EACH_CELL_NEAR (i, at, (&(InkFaceOutline){ 1, { eyes[side] } }),
                        INK_LENS_REACH * self->unit, framed)
      if (ink_distance (at, eyes[side])
          < MIN (INK_LENS_REACH * self->unit, ink_distance (at, eyes[!side])))
        framed->at[i] = 1;
}

void
ink_face_draw_glasses (const InkFacePen *self)
{
  InkVec eyes[2] = { ink_face_pupil (self, 0), ink_face_pupil (self, 1) };
  InkFaceOutline rims[2];
  gboolean is_page = self->artist->settings->closed_only;
  InkBridge bridge = ink_face_find_bridge (self, eyes);

  if (!is_page)
    {
      gboolean are_tinted = ink_face_has_tinted_lenses (self);

      if (bridge.contrast > INK_FAINTEST_BRIDGE || are_tinted)
        expect_frame (self, eyes);
      if (are_tinted || bridge.contrast <= INK_FAINTEST_BRIDGE || self->size < INK_DETAILED_FACE
          || ink_face_has_bold_rims (self, eyes))
        return;
    }
  /* In profile, the nose itself would pass for a bridge and a rim. */
  if (ink_face_hides_side (self->face, self->face->turn > 0))
    return;

  float rim = ink_find_lenses (&self->artist->cues->valley, eyes, rims);
  if ((is_page || rim < WHOLE_RIM) && ink_face_wears_glasses (self, eyes, bridge.contrast, rim))
    draw_frame (self, rims, bridge, is_page ? FRAME : WIRE);
}

/* From the lens to the temple, where that shows. */
static void
draw_arm (const InkFacePen *self, const InkFaceOutline *rim, int side)
{
  InkVec hinge = rim->at[(rim->count - 1) * 9 / 16],
         temple = ink_face_pen_outline (self, INK_FACE_SIDE + side).at[0];

  if ((side ? 1.0f : -1.0f) * ink_dot (ink_minus (temple, hinge), self->right) > 0)
    ink_face_pen_draw (self, &(InkFaceCurve){ 2, { hinge, temple } }, BOLD_FRAME, 0, BESIDE_FRAME);
}

static void
fill_lens (const InkFacePen *self, const InkFaceOutline *rim, const InkFaceCurve *glint)
{
  const InkGrid *canvas = &self->artist->canvas;
  InkFaceOutline shape = ink_outline_on_canvas (*rim);
  InkVec from = ink_times (glint->at[0], INK_CANVAS_FINENESS),
         to = ink_times (glint->at[1], INK_CANVAS_FINENESS);
  float radius = INK_CANVAS_FINENESS * ink_face_pen_radius (self, GLINT);

  INK_EACH_CELL_NEAR (i, at, &shape, 1, canvas)
    canvas->at[i] =
        fmaxf (canvas->at[i], fminf (ink_outline_depth (&shape, at),
                                     ink_length (ink_from_segment (at, from, to)) - radius));
}

/* Each lens has a glint in place of the eye. It is black in ink, and an area on a page. */
gboolean
ink_face_draw_sunglasses (const InkFacePen *self)
{
  InkVec eyes[2] = { ink_face_pupil (self, 0), ink_face_pupil (self, 1) },
         slant = ink_times (ink_minus (self->right, self->down), 13 * self->unit);
  InkFaceOutline rims[2];
  gboolean is_page = self->artist->settings->closed_only;

  if (ink_distance (eyes[0], eyes[1]) < NEAREST_LENSES * self->size)
    return FALSE;

  float shade = ink_face_shade_under_eyes (self, eyes);
  if (!(shade < DARK_LENS)
      || !(ink_find_dark_lenses (&self->artist->figure->tone, eyes, self->size, rims)
           > FAINTEST_STEP
                 + (PLAIN_STEP - FAINTEST_STEP) * ink_ramp (shade, BLACK_LENS, SHADOW_OF_HAT)))
    return FALSE;
  for (int side = 0; side < 2; side++)
    {
      InkFaceCurve glint = { 2, { ink_minus (eyes[side], slant), ink_plus (eyes[side], slant) } };

      ink_face_pen_erase (self, &rims[side]);
      ink_face_pen_reserve (self, &rims[side], 10);
      if (is_page)
        ink_face_pen_draw (self, &glint, 3, 0, 0);
      else
        fill_lens (self, &rims[side], &glint);
      draw_arm (self, &rims[side], side);
    }
  draw_frame (self, rims, ink_face_find_bridge (self, eyes), is_page ? FRAME : BOLD_FRAME);
  return TRUE;
}
