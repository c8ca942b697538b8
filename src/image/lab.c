#include "lab.h"

#include "portable.h"

#include <math.h>

/* Where the cube root gives way to a straight line. */
#define KNEE (6.0f / 29)
/* What chroma is multiplied by near grey, and the chroma at which half of that is left. */
#define CHROMA_GAIN 1.75f
#define CHROMA_BEND 36.0f

static float
within_unit (float value)
{
  return value > 0 ? (value < 1 ? value : 1) : 0;
}

/* Both curves are read from tables, as pow() and cbrt() took a tenth of a poster's time. */
#define STEPS 4080

typedef struct
{
  /* sRGB's, and the cube root's over the square root, which is smooth near 0. */
  float linear[STEPS + 2], root[STEPS + 2];
} Curves;

static const Curves *
curves (void)
{
  static Curves tables;
  static gsize is_made;

  if (g_once_init_enter (&is_made))
    {
      for (int i = 0; i < STEPS + 2; i++)
        {
          float value = (float)i / STEPS, square = value * value;

          tables.linear[i] =
              value > 0.04045f ? ink_pow ((value + 0.055f) / 1.055f, 2.4f) : value / 12.92f;
          tables.root[i] = square > KNEE * KNEE * KNEE ? ink_cbrt (square)
                                                       : square / (3 * KNEE * KNEE) + 4.0f / 29;
        }
      g_once_init_leave (&is_made, TRUE);
    }
  return &tables;
}

static inline float
look_up (const float *table, float value)
{
  float place = within_unit (value) * STEPS;
  int index = (int)place;

  return table[index] + (place - (float)index) * (table[index + 1] - table[index]);
}

InkColor
ink_lab_from_rgb (InkColor rgb)
{
  static const InkColor primaries[3] = { { 0.43395f, 0.21267f, 0.01776f },
                                         { 0.37621f, 0.71516f, 0.10948f },
                                         { 0.18984f, 0.07217f, 0.87276f } };
  const Curves *tables = curves ();
  InkColor xyz = { 0 };

  for (int c = 0; c < 3; c++)
    xyz += primaries[c] * look_up (tables->linear, rgb[c]);
  for (int c = 0; c < 3; c++)
    xyz[c] = look_up (tables->root, sqrtf (xyz[c]));

  float a = 500 * (xyz[0] - xyz[1]), b = 200 * (xyz[1] - xyz[2]),
        chroma = sqrtf (a * a + b * b) / CHROMA_BEND + 1e-3f,
        gain = CHROMA_GAIN * ink_log (1 + chroma) / chroma;
  return (InkColor){ 116 * xyz[1] - 16, gain * a, gain * b, 0 };
}

InkColor
ink_lab_to_rgb (InkColor lab)
{
  static const InkColor axes[3] = { { 3.07995f, -0.92126f, 0.05289f },
                                    { -1.53714f, 1.87601f, -0.20403f },
                                    { -0.54281f, 0.04525f, 1.15114f } };
  float chroma = sqrtf (lab[1] * lab[1] + lab[2] * lab[2]) / (CHROMA_GAIN * CHROMA_BEND) + 1e-9f,
        gain = ink_expm1 (chroma) / (CHROMA_GAIN * chroma), y = (lab[0] + 16) / 116,
        roots[3] = { y + gain * lab[1] / 500, y, y - gain * lab[2] / 200 };
  InkColor rgb = { 0 };

  for (int c = 0; c < 3; c++)
    rgb += axes[c]
           * (roots[c] > KNEE ? roots[c] * roots[c] * roots[c]
                              : 3 * KNEE * KNEE * (roots[c] - 4.0f / 29));
  for (int c = 0; c < 3; c++)
    rgb[c] = within_unit (rgb[c] > 0.0031308f ? 1.055f * ink_pow (rgb[c], 1 / 2.4f) - 0.055f
                                              : 12.92f * rgb[c]);
  return rgb;
}
