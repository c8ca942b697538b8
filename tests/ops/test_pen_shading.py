import numpy as np
import pytest
from operations import apply
from pictures import flat, rgba
from portraits import likeness, portraits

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
    mean = apply("pen-shading", flat((0.75, 0.45, 0.7), 200), **pens).mean((0, 1))
    assert mean[:3] == pytest.approx((0.75, 0.45, 0.7), abs=0.07)


@pytest.mark.score
@each_method
def test_faces_stay_readable(method):
    for photo, box in list(portraits())[2:10:4]:
        assert likeness(photo, apply("pen-shading", photo, method=method, pen_width=2), box) > 0.5
