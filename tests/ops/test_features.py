"""Brows, lips, strands and beards, which are painted onto a portrait at known places."""
import numpy as np
import pytest
from scipy import ndimage
from sitter import (
    BEARD,
    LIPS,
    OVAL,
    X,
    Y,
    area_at,
    darken_skin,
    ellipse,
    grain,
    ink_of,
    inside,
    page_of,
    skin_of,
    with_coat,
    with_hair,
)

BROWS = [[70, 63, 105, 66, 107, 55, 65, 52, 53, 46],
         [300, 293, 334, 296, 336, 285, 295, 282, 283, 276]]
LOWER_LIP = [95, 88, 178, 87, 14, 317, 402, 318, 324, 375, 321, 405, 314, 17, 84, 181, 91, 146]
UPPER_LIP = [185, 40, 39, 37, 0, 267, 269, 270, 409, 415, 310, 311, 312, 13, 82, 81, 80, 191]
BROWN = (1 + 0.15 * grain((12, 1))) * (0.4, 0.28, 0.15)
pytestmark = pytest.mark.score


def with_brows(face, rise):
    """Straight bars, whose inner ends lie `rise` pixels above their outer ones."""
    photo, bars = with_hair(face, BROWN), []
    for points in BROWS:
        photo[ndimage.binary_dilation(inside(face, points), iterations=5), :3] = skin_of(face)
        (outer, _), (inner, _), level = face[points[0]], face[points[4]], face[points, 1].mean()
        along = (X - outer) / (inner - outer)
        bars.append((abs(along - 0.5) < 0.5) & (abs(Y - level + rise * (along - 0.5)) < 3))
        photo[bars[-1], :3] = 0.3 * skin_of(face)
    return photo, bars


@pytest.mark.parametrize("rise", [-7, 4])
def test_a_brow_has_the_slant_of_the_photos(face, rise):
    photo, bars = with_brows(face, rise)
    ink = page_of(photo) < 0.5
    for bar in bars:
        drawn = ink & (abs(Y - Y[bar].mean()) < 8) & (abs(X - X[bar].mean()) < 0.4 * np.ptp(X[bar]))
        slants = [np.polyfit(X[each], Y[each], 1)[0] for each in (drawn, bar)]
        assert abs(slants[0] - slants[1]) < 0.07


def test_a_dark_brow_shows_its_hairs_at_the_nose(face):
    photo, bars = with_brows(face, 0)
    ink = ink_of(photo) > 0.5
    for bar, points in zip(bars, BROWS):
        end = ndimage.binary_dilation(bar, iterations=2) & (abs(X - face[points[4], 0]) < 12)
        assert np.diff(ink & end, axis=1).sum(1).max() >= 6


@pytest.mark.parametrize("color, least, most", [((0.7, 0.15, 0.22), 0.55, 0.97), (1, 0, 0.3)])
def test_lipstick_is_ink_with_a_shine_and_pale_lips_are_paper(face, color, least, most):
    photo = with_hair(face, BROWN)
    lips = inside(face, LOWER_LIP) | inside(face, UPPER_LIP)
    photo[lips, :3] = skin_of(face) * color
    assert least <= ink_of(photo)[ndimage.binary_erosion(lips, iterations=2)].mean() <= most


@pytest.mark.parametrize("sigma, axis", [((12, 1), 0), ((1, 12), 1)])
def test_strands_run_with_the_hair_and_keep_its_darkness(face, sigma, axis):
    crown = ellipse(face[168], 150, 160) & (Y < face[10, 1] - 30)
    covers = []
    for light in 1.5, 1, 0.5:
        ink = ink_of(with_hair(face, light * (1 + 0.15 * grain(sigma)) * (0.45, 0.33, 0.2)))
        steps = np.gradient(ink)
        assert abs(steps[1 - axis][crown]).sum() > 3 * abs(steps[axis][crown]).sum()
        covers.append(ink[crown].mean())
    assert covers[0] > 0.1 and np.diff(covers).min() > 0.1


def test_long_black_hair_parts_from_a_black_coat(face):
    hair = (1 + 0.3 * grain((12, 1))) * (0.13, 0.11, 0.1)
    photo = with_hair(face, hair)
    photo[(photo[..., 3] > 0) & ~ellipse(face[168], 170, 180), :3] = (0.12, 0.11, 0.11)
    middle, level = face[168]
    tresses = (abs(abs(X - middle) - 120) < 45) & (abs(Y - level - 200) < 170)
    photo[tresses] = np.dstack([hair.clip(0, 1), np.ones(X.shape)])[tresses]
    page = page_of(photo)
    coat = area_at(page, (middle, level + 440))
    assert coat[tresses & (Y > level + 220)].mean() < 0.2
    assert coat[(abs(X - middle) < 200) & (Y > level + 420)].mean() > 0.9


def test_a_jackets_lit_and_shaded_sides_get_one_treatment(face):
    aside = (X - face[168, 0])[..., None]
    jacket = np.where(aside < 0, 1, 0.55) * (0.35, 0.5, 0.85)
    photo, worn = with_coat(face, np.where(abs(aside) < 50, (0.95, 0.93, 0.8), jacket))
    ink = ink_of(photo)
    sides = [ink[worn & (way * aside[..., 0] > 80)].mean() for way in (-1, 1)]
    assert all(0.1 < side < 0.6 for side in sides)


def test_a_long_beard_is_one_area_with_whiskers_to_its_end(face):
    photo, _ = with_coat(face, np.full((*X.shape, 3), (0.93, 0.93, 0.98)))
    beard = (inside(face, BEARD) | ellipse(face[152] + (0, 25), 62, 85)) & ~inside(face, LIPS)
    photo[beard, :3] = ((1 + 0.3 * grain((5, 1))) * (0.3, 0.2, 0.12))[beard].clip(0, 1)
    page = page_of(photo)
    end = ellipse(face[152] + (0, 65), 30, 20)
    assert area_at(page, face[199])[end].mean() > 0.6 and (page[end] < 0.5).mean() > 0.03


def test_a_grainy_dark_forehead_is_skin(face):
    photo, _ = with_coat(face, np.full((*X.shape, 3), 0.93))
    oval = inside(face, OVAL)
    photo[ellipse(face[168], 170, 180) & ~oval, :3] *= 0.35
    darken_skin(photo, face, 0.45, oval)
    forehead = oval & (Y < face[[105, 334], 1].min() - 6)
    photo[forehead, :3] = ((1 + 0.12 * grain(1.2)) * 0.36 * skin_of(face).mean())[forehead]
    assert 0.08 < ink_of(photo)[ndimage.binary_erosion(forehead, iterations=8)].mean() < 0.35
