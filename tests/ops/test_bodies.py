"""Necks, hands, skin and patterns, which are painted at known places."""
import numpy as np
import pytest
from scipy import ndimage
from sitter import (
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
from skimage.draw import polygon2mask

WHITE_SHIRT = np.full((*X.shape, 3), (0.93, 0.93, 0.98))


def with_neck(face, color):
    """And the part of the neck just under the chin."""
    photo, _ = with_coat(face, WHITE_SHIRT)
    neck = (abs(X - face[152, 0]) < 55) & (abs(Y - face[152, 1] - 30) < 70)
    neck &= ~polygon2mask(X.shape, face[OVAL][:, ::-1])
    photo[neck] = np.dstack([color * np.ones((*X.shape, 1)), np.ones(X.shape)])[neck].clip(0, 1)
    return photo, ellipse(face[152] + (0, 20), 25, 7)


@pytest.mark.parametrize("light, is_hatched", [(0.58, True), (0.95, False)])
def test_the_shadow_of_a_chin_is_hatched(face, light, is_hatched):
    photo, under_chin = with_neck(face, light * skin_of(face))
    ink = ink_of(photo)[under_chin].mean()
    assert 0.1 < ink < 0.35 if is_hatched else ink == 0


def test_a_grainy_throat_is_no_hair(face):
    fair = (1 + 0.1 * grain((12, 1))) * (0.72, 0.6, 0.36)
    photo, under_chin = with_neck(face, fair)
    hair = ellipse(face[168], 170, 180) & ~polygon2mask(X.shape, face[OVAL][:, ::-1])
    photo[hair, :3] = fair[hair]
    assert ink_of(photo)[under_chin].mean() < 0.02


@pytest.mark.parametrize("exposure", [1, 0.8])
@pytest.mark.parametrize("skin, is_toned", [(0.64, True), (1, False)])
def test_brown_skin_beside_a_white_shirt_has_a_tone(face, skin, is_toned, exposure):
    photo, _ = with_coat(face, WHITE_SHIRT)
    darken_skin(photo, face, skin, inside(face, OVAL))
    photo[..., :3] *= exposure
    ink = ink_of(photo)[ellipse(face[50], 9, 9) | ellipse(face[280], 9, 9)].mean()
    assert 0.08 < ink < 0.3 if is_toned else ink < 0.02


@pytest.mark.parametrize("draw", [ink_of, lambda photo: 1 - page_of(photo)], ids=["ink", "page"])
def test_a_hand_has_fingers(face, draw):
    x, y = np.int32(face[168] + (0, 390))
    hand = (abs(X - x) < 60) & (abs(Y - y) < 50)
    gaps = sum(np.exp(-((X - x - shift) / 2) ** 2) for shift in (-30, 0, 30)) * (Y > y + 10)
    skin = (1 - 0.14 * gaps[..., None]) * skin_of(face)
    photo, _ = with_coat(face, np.where(hand[..., None], skin, (0.2, 0.3, 0.6)))
    assert ndimage.label(draw(photo)[y + 30, x - 45:x + 45] > 0.3)[1] == 3


@pytest.mark.parametrize("tint, lines", [((-0.02, 0.03, -0.08), 1), ((0, 0, 0), 0)],
                         ids=["sequins", "rough-skin"])
def test_a_dress_as_light_as_the_skin_has_one_neckline(face, tint, lines):
    x, y = np.int32(face[168] + (0, 330))
    is_dress = ndimage.gaussian_filter(1.0 * (Y - y > 0.3 * (x - X)), 2)[..., None]
    photo, _ = with_coat(face, skin_of(face) + is_dress * (tint + 0.1 * grain(1)))
    ink = ink_of(photo)
    for shift in range(-100, 101, 25):
        middle = y - int(0.3 * shift)
        assert ndimage.label(ink[middle - 12:middle + 9, x + shift] > 0.3)[1] == lines


def test_a_white_shirt_has_its_faint_folds(face):
    x, y = np.int32(face[168] + (0, 390))
    folds = sum(np.exp(-((X - x - shift) / 2) ** 2) for shift in (-60, 0, 60)) * (abs(Y - y) < 70)
    photo, _ = with_coat(face, (1 - 0.028 * folds[..., None]) * WHITE_SHIRT)
    assert ndimage.label(ink_of(photo)[y, x - 90:x + 90] > 0.3)[1] == 3


def test_a_boldly_printed_coat_is_one_area_of_a_page(face):
    photo, inside = with_coat(face, np.where(grain(3) > 0, (0.9, 0.9, 0.95), (0.1, 0.15, 0.5)))
    assert (page_of(photo)[inside] < 0.5).mean() < 0.015


@pytest.mark.parametrize("tone, is_bald", [(0.45, True), (0.85, False)])
def test_a_dark_scalp_that_shines_is_skin_and_white_hair_is_not(face, tone, is_bald):
    skin = 0.5 * skin_of(face)
    crown = np.clip((face[9, 1] - 10 - Y) / 60, 0, 1)[..., None]
    photo = with_hair(face, skin)
    photo[..., :3] = np.where((Y < face[9, 1] - 10)[..., None], skin + crown * (tone - skin),
                              np.where(ellipse(face[168], 105, 160)[..., None], 0.5, 1)
                              * photo[..., :3])
    photo[(Y < face[152, 1]) & ~ellipse(face[168], 105, 160), 3] = 0
    x, y = np.int32(face[10] - (0, 65))
    assert area_at(page_of(photo), face[205])[y - 5:y + 5, x].any() == is_bald


def test_gravel_around_a_scenes_motif_is_no_jigsaw():
    photo = np.ones((*X.shape, 4), np.float32)
    photo[..., :3] = (np.where(grain(4) + 0.5 * grain(2) > 0.3, 0.9, (0.1, 0.2, 0.05))
                      * (1 + 0.15 * grain(25)).clip(0, 1))
    ball = ellipse((384, 384), 150, 150)
    photo[ball, :3] = 0.9, 0.3, 0.2
    ink = page_of(photo) < 0.5
    assert ink[~ellipse((384, 384), 260, 260)].mean() < 0.015
    assert ndimage.distance_transform_edt(~ink)[ball & ~ndimage.binary_erosion(ball)].max() < 8


@pytest.mark.parametrize("skin, is_hatched", [(1, False), (0.55, True)])
def test_under_a_dim_lamp_only_dark_skin_is_hatched(face, skin, is_hatched):
    photo, _ = with_coat(face, np.full((*X.shape, 3), 0.4))
    darken_skin(photo, face, skin, inside(face, OVAL))
    photo[..., :3] *= 0.53 * np.array((1, 0.8, 0.5))
    assert (ink_of(photo)[ellipse(face[50], 8, 8)].mean() > 0.05) == is_hatched


@pytest.mark.parametrize("channels, is_bare", [([0, 1, 2], True), ([2, 1, 0], False)],
                         ids=["bare", "in blue"])
def test_a_leg_in_the_shade_is_skin_unless_it_has_another_hue(face, channels, is_bare):
    photo, _ = with_coat(face, WHITE_SHIRT)
    x, y = np.int32(face[168] + (0, 330))
    leg = (abs(X - x) < 45) & (Y > y)
    photo[Y > y, 3] = 0
    photo[leg] = *(0.55 * skin_of(face)[channels]), 1
    ink = ink_of(photo)[ndimage.binary_erosion(leg, iterations=20)].mean()
    assert ink < 0.02 if is_bare else ink > 0.1


@pytest.mark.parametrize("is_lopsided", [True, False], ids=["side light", "a vest"])
def test_the_two_sides_of_a_coat_get_one_treatment(face, is_lopsided):
    x, y = np.int32(face[168] + (0, 390))
    is_dark = X < x if is_lopsided else abs(X - x) < 130
    photo, _ = with_coat(face, np.where(is_dark[..., None], (0.14, 0.15, 0.14), (0.33, 0.35, 0.33)))
    ink = ink_of(photo)
    dark, light = (ink[ellipse((x + shift, y), 30, 30)].mean() for shift in (-60, 200))
    assert 0.1 < light < 0.7
    assert 0.1 < dark < 0.7 if is_lopsided else dark > 0.95


@pytest.mark.parametrize("strands, is_bare", [(0, True), (0.16, False)], ids=["neck", "tress"])
def test_what_is_far_lighter_than_dark_hair_is_skin_unless_it_has_strands(face, strands, is_bare):
    middle = face[397] + (48, -10)
    nearness = np.clip(2.2 - np.hypot(X - middle[0], Y - middle[1]) / 30, 0, 1)[..., None]
    hair = (1 + 0.15 * grain((12, 1))) * (0.13, 0.09, 0.06)
    light = (1 + strands * grain((12, 1))) * 0.6 * skin_of(face) * (1, 0.92, 0.72)
    ink = ink_of(with_hair(face, hair + nearness * (light - hair)))[ellipse(middle, 14, 14)].mean()
    assert ink < 0.01 if is_bare else ink > 0.1
