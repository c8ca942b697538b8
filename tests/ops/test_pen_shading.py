from colorsys import rgb_to_hsv

import numpy as np
import pytest
from operations import apply
from pictures import flat, portrait, rgba
from portraits import likeness, portraits
from presets import preset

each_method = pytest.mark.parametrize("method", ["hatch", "flow", "stipple", "one-line"])


@each_method
@pytest.mark.parametrize("pen", [1.3, 3])
def test_the_tone_is_right_on_a_ramp(method, pen):
    width, height = 10 * int(30 * pen), int(110 * pen)
    ramp = np.tile(np.linspace(0, 1, width), (height, 1))
    shaded = apply("pen-shading", rgba(ramp), method=method, pen_width=pen)[..., 0]
    assert abs((shaded - ramp).reshape(height, 10, -1).mean((0, 2))).max() < 0.05


@each_method
def test_lights_stay_clean(method):
    assert apply("pen-shading", flat(0.97, 100), method=method).min() == 1


def test_given_pens_mix_a_colour():
    pens = dict(palette="#0000ff #ff0000")
    mean = apply("pen-shading", flat((0.75, 0.75 * 0.7, 0.7), 200), **pens).mean((0, 1))
    assert mean[:3] == pytest.approx((0.75, 0.75 * 0.7, 0.7), abs=0.07)


@pytest.mark.parametrize("color", [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 0.55, 0), (0.9, 0.7, 0.58)])
def test_four_inks_keep_a_hue(color):
    mean = apply("pen-shading", flat(color, 160), **preset("pen-shading/four-pens")).mean((0, 1))
    found, wanted = rgb_to_hsv(*mean[:3]), rgb_to_hsv(*color)
    assert abs((found[0] - wanted[0] + 0.5) % 1 - 0.5) < 15 / 360
    assert found[1] > 0.8 * wanted[1] and found[2] > 0.45


def test_three_pens_keep_a_dark_photo_dark():
    photo = portrait(300, 300) * (0.45, 0.45, 0.45, 1)
    plain, lifted = (apply("pen-shading", photo, pens=3, background="keep", **more)[..., :3].mean()
                     for more in ({}, {"color_lift": 1}))
    assert abs(plain - photo[..., :3].mean()) < 0.1 and lifted > plain + 0.15


@pytest.mark.parametrize("pens", [dict(pens=3), preset("pen-shading/four-pens")])
def test_greys_take_the_black_pen_alone(pens):
    bands = np.vstack([flat(color, 200, 60) for color in ((1, 0, 0), (0, 0, 1), 0.5, 0.78)])
    greys = apply("pen-shading", bands, **pens)[126:, :, :3]
    assert np.ptp(greys, axis=2).max() < 1e-4 and greys[:50].mean() == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize("method, lifts", [("hatch", 30), ("flow", 300), ("stipple", 2500)])
def test_the_tone_is_right_with_few_lifts(method, lifts):
    ramp = np.tile(np.linspace(0, 1, 600), (220, 1))
    shaded = apply("pen-shading", rgba(ramp), method=method, pen_width=2, max_lifts=lifts)[..., 0]
    assert abs((shaded - ramp).reshape(220, 10, -1).mean((0, 2))).max() < 0.07


@pytest.mark.parametrize("tone", [0.15, 0.45, 0.75])
def test_a_flat_area_is_filled_evenly_up_to_its_outline(tone):
    picture = flat(1.0, 400)
    picture[50:350, 50:350] = flat(tone, 300)
    columns = apply("pen-shading", picture, pen_width=1.5)[60:340, :, 0].mean(0)
    strips = [columns[x:x + 6].mean() for x in range(52, 343, 6)]
    assert strips == pytest.approx([tone] * len(strips), abs=0.08) and columns[:48].min() == 1


@pytest.mark.score
@each_method
def test_faces_stay_readable(method):
    for photo, box in list(portraits())[2:10:4]:
        assert likeness(photo, apply("pen-shading", photo, method=method, pen_width=2), box) > 0.5
