"""A face that is lit from one side is drawn as an evenly lit one, except by a pencil."""
import numpy as np
import pytest
from operations import apply
from presets import preset
from scipy import ndimage
from sitter import OVAL, X, grain, ink_of, inside, with_hair

CHEEKS = [50, 280]


@pytest.fixture
def even(face):
    return with_hair(face, (1 + 0.15 * grain((12, 1))) * (0.4, 0.28, 0.15))


def side_lit(photo, face, side):
    """The light falls to a quarter from the nose to that cheek."""
    aside = (X - face[168, 0]) / (face[CHEEKS[side], 0] - face[168, 0])
    shaded = photo.copy()
    shaded[..., :3] *= 4 ** -aside.clip(0, 1)[..., None]
    return shaded


@pytest.mark.parametrize("side", [0, 1])
def test_the_shaded_half_gets_no_more_ink(face, even, side):
    skin = ndimage.binary_erosion(inside(face, OVAL), iterations=5)
    assert ink_of(side_lit(even, face, side))[skin].mean() < ink_of(even)[skin].mean() + 0.02


@pytest.mark.parametrize("side", [0, 1])
def test_a_pencil_keeps_the_shadow(face, even, side):
    lead = 1 - apply("sketch", side_lit(even, face, side), **preset("sketch/pencil"))[..., 0]
    cheeks = [lead[y - 8:y + 8, x - 8:x + 8].mean() for x, y in np.int32(face[CHEEKS])]
    assert cheeks[side] > cheeks[1 - side] + 0.12
