"""What makes a sitter known: hairline, ears, skin, beard and glasses, in poor photos too. All are
painted at known places."""
import numpy as np
import pytest
from networks import IRISES
from scipy import ndimage
from sitter import (
    BEARD,
    BEFORE_EARS,
    LIPS,
    OVAL,
    PHOTO,
    X,
    Y,
    area_at,
    darken_skin,
    ellipse,
    grain,
    greyer,
    ink_of,
    inside,
    page_of,
    skin_of,
    with_coat,
    with_hair,
)

DARK_HAIR = (1 + 0.15 * grain((12, 1))) * (0.2, 0.17, 0.12)


def toned(photo, tint):
    return np.dstack([photo[..., :3].mean(2, keepdims=True) * tint, photo[..., 3]])


def holds(area, point):
    return area[int(point[1]), int(point[0])]


@pytest.mark.parametrize("tint", [(1, 1, 1), (1, 0.985, 0.96)], ids=["grey", "warm"])
def test_a_forehead_is_bare_in_a_photo_without_colour(face, tint):
    photo = with_hair(face, DARK_HAIR)
    forehead = ellipse(face[10] + (0, 10), 50, 36)
    photo[forehead, :3] = skin_of(face)
    photo = toned(photo, tint)
    cheek = area_at(page_of(photo), face[205])
    assert holds(cheek, face[10] - (0, 12)) and not holds(cheek, face[10] - (0, 55))
    assert ink_of(photo)[ndimage.binary_erosion(forehead, iterations=8)].mean() < 0.005


@pytest.mark.parametrize("shows", [True, False])
def test_an_ear_shows_by_its_tone_in_a_grey_photo(face, shows):
    photo = with_hair(face, DARK_HAIR)
    middles = face[BEFORE_EARS] + [(-10, 8), (10, 8)]
    ears = [ellipse(middle, 16, 27) for middle in middles]
    photo[(ears[0] | ears[1]) & shows, :3] = 0.88 * skin_of(face)
    page = page_of(toned(photo, (1, 1, 1)))
    for middle, ear in zip(middles, ears):
        area = area_at(page, middle)
        assert ((area & ear).sum() / (area | ear).sum() > 0.45) == shows


@pytest.mark.parametrize("roughness, is_beard", [(0.05, True), (0, False)])
def test_a_soft_white_beard_is_drawn_and_a_pale_chin_is_not(face, roughness, is_beard):
    photo = PHOTO.copy()
    photo[..., :3] *= 0.9
    skin, beard = 0.9 * skin_of(face), inside(face, BEARD) & ~inside(face, LIPS)
    photo[beard, :3] = (greyer(skin, 0.9) * (1 + roughness * grain((3, 1))))[beard]
    assert holds(area_at(page_of(photo), face[101]), face[199] + (6, 0)) != is_beard
    assert (ink_of(photo)[ellipse(face[199], 25, 8)].mean() > 0.05) == is_beard


def with_wires(face, has_arms):
    """A bridge, which alone is as a frown is, and the arms of rimless glasses."""
    eyes = face[IRISES]
    apart = np.linalg.norm(eyes[1] - eyes[0])
    middle = eyes.mean(0)
    aside = abs(X - middle[0]) / apart
    level = abs(Y - middle[1] - (X - middle[0]) * (eyes[1, 1] - eyes[0, 1]) / apart) < 1.5
    photo = PHOTO.copy()
    photo[level & ((aside < 0.12) | (has_arms & (abs(aside - 0.98) < 0.16))), :3] *= 0.6
    return photo, eyes, apart


@pytest.mark.parametrize("has_arms", [True, False], ids=["rimless", "frown"])
@pytest.mark.parametrize("draw", [page_of, lambda photo: 1 - ink_of(photo)], ids=["page", "ink"])
def test_rimless_glasses_have_lenses_and_a_frown_has_none(face, draw, has_arms):
    photo, eyes, apart = with_wires(face, has_arms)
    cheeks = area_at(draw(photo), face[205])
    for eye in eyes:
        assert holds(cheeks, eye + (0, 0.21 * apart)) != has_arms


def cheek_ink_beside_shines(photo, face):
    for point in 36, 266, 4:
        photo[ellipse(face[point], 14, 16), :3] = 0.9
    return ink_of(photo)[ellipse(face[50], 7, 7)].mean()


def test_rich_brown_skin_has_a_tone_however_it_shines(face):
    photo, _ = with_coat(face, np.full((*X.shape, 3), 0.97))
    darken_skin(photo, face, (0.6, 0.36, 0.22) / skin_of(face), inside(face, OVAL))
    assert cheek_ink_beside_shines(photo, face) > 0.08


def test_pale_skin_in_green_light_is_paper(face):
    photo, _ = with_coat(face, np.full((*X.shape, 3), 0.97))
    photo[inside(face, OVAL), :3] *= (0.5, 0.5, 0.2) / skin_of(face)
    assert cheek_ink_beside_shines(photo, face) <= 0.08


@pytest.mark.parametrize("skin, is_toned", [(1, False), (0.45, True)])
def test_skin_keeps_its_kind_in_a_photo_that_is_far_too_dark(face, skin, is_toned):
    photo, shirt = with_coat(face, np.full((*X.shape, 3), 0.95))
    darken_skin(photo, face, skin, inside(face, OVAL))
    photo[..., :3] *= 0.33
    ink = ink_of(photo)
    assert (ink[ellipse(face[50], 8, 8)].mean() > 0.05) == is_toned and ink[shirt].mean() < 0.02


def test_a_black_coat_is_black_in_a_faded_print(face):
    photo, coat = with_coat(face, np.full((*X.shape, 3), 0.06))
    photo[..., :3] = 0.28 + 0.6 * photo[..., :3]
    assert ink_of(photo)[coat].mean() > 0.95
