"""Ears, hair, glasses and coats, which are painted onto a portrait at known places."""
import numpy as np
import pytest
from networks import IRISES
from operations import apply
from presets import preset
from scipy import ndimage
from sitter import (
    BEFORE_EARS,
    OVAL,
    PHOTO,
    X,
    Y,
    area_at,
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
from skimage.draw import polygon2mask


def test_an_ear_is_an_area_where_it_shows(face):
    hair = (1 + 0.15 * grain((12, 1))) * (0.2, 0.17, 0.12)
    covered = with_hair(face, hair)
    bare = covered.copy()
    middles = face[BEFORE_EARS] + [(-10, 8), (10, 8)]
    ears = [ellipse(middle, 16, 27) for middle in middles]
    bare[ears[0] | ears[1], :3] = skin_of(face) * (0.95, 0.85, 0.85)
    for photo, shows in (bare, True), (covered, False):
        page = page_of(photo)
        for middle, ear in zip(middles, ears):
            area = area_at(page, middle)
            assert ((area & ear).sum() / (area | ear).sum() > 0.45) == shows


def marks_in_hair(face, photo):
    marks = ndimage.label(page_of(photo) < 0.5, np.ones((3, 3)))[0]
    in_hair = ellipse(face[168], 168, 178) & ~polygon2mask(X.shape, face[OVAL][:, ::-1])
    return [marks[box].shape for k, box in enumerate(ndimage.find_objects(marks), 1)
            if in_hair[marks == k].all()]


@pytest.mark.parametrize("sigma, is_curly", [(1.5, True), ((12, 1), False)])
def test_curly_hair_is_ringlets_and_straight_hair_is_locks(face, sigma, is_curly):
    shapes = marks_in_hair(face, with_hair(face, (1 + 0.3 * grain(sigma)) * (0.3, 0.22, 0.15)))
    round_ones = sum(max(shape) < 1.5 * min(shape) for shape in shapes)
    assert len(shapes) >= 6 and (round_ones > len(shapes) / 2) == is_curly


def test_hair_of_the_skins_colour_is_hair(face):
    page = page_of(with_hair(face, (1 + 0.05 * grain((12, 1))) * skin_of(face)))
    cheek = area_at(page, face[205])
    assert not cheek[tuple(np.int32(face[10] - (50, 45))[::-1])]
    for x, y in np.int32(face[BEFORE_EARS] + [(-45, 0), (45, 0)]):
        assert page[y - 30:y + 30, x - 20:x + 20].min() < 0.5


def test_a_bald_head_is_one_area_with_its_face(face):
    ruddy = np.array([0.9, 0.7, 0.7])
    scalp = greyer(ruddy * skin_of(face), 0.45)
    photo = with_hair(face, scalp / ruddy)
    photo[..., :3] *= ruddy
    photo[Y < face[9, 1] - 8, :3] = scalp
    photo[(Y < face[152, 1]) & ~ellipse(face[168], 105, 160), 3] = 0
    assert area_at(page_of(photo), face[205])[tuple(np.int32(face[10] - (0, 50))[::-1])]


def test_the_grey_shadow_on_a_dark_neck_is_skin(face):
    photo = with_hair(face, (0.2, 0.4, 0.7))
    photo[..., :3] *= 0.45
    photo[Y > face[152, 1] + 70, :3] = 1
    neck = (abs(X - face[152, 0]) < 55) & (abs(Y - face[152, 1]) < 70)
    neck &= ~polygon2mask(X.shape, face[OVAL][:, ::-1])
    photo[neck] = *(0.3 * greyer(skin_of(face), 0.55)), 1
    x, y = np.int32(face[152] + (0, 35))
    assert 0.08 < 1 - apply("sketch", photo)[y - 15:y + 15, x - 30:x + 30, 0].mean() < 0.3


@pytest.mark.parametrize("sigma", [1.5, 3, 5])
def test_a_neckline_keeps_its_course(face, sigma):
    photo = with_hair(face, (0.2, 0.17, 0.12))
    chin_x, chin_y = face[152]
    outside = 0.8 * abs(X - chin_x) + 0.6 * (Y - chin_y - 260)
    chest = Y > chin_y + 20
    photo[chest, :3] = (np.where(outside[..., None] < 0, 0.95 * skin_of(face), (0.9, 0.9, 0.95))
                        * (1 + 0.015 * grain(sigma)))[chest]
    ink = (page_of(photo) < 0.5) & (Y > chin_y + 110) & (abs(X - chin_x) < 170)
    assert ink.sum() > 600 and abs(outside[ink]).max() < 6


def test_a_fringe_makes_no_heavy_brows(face):
    hair = (1 + 0.15 * grain((12, 1))) * (0.12, 0.1, 0.08)
    photo = with_hair(face, hair)
    fringe = Y < face[[55, 285], 1].mean() + 2
    photo[fringe, :3] = hair[fringe]
    page = page_of(photo)
    brows = ellipse(face[105], 25, 14) | ellipse(face[334], 25, 14)
    assert 0 < ndimage.distance_transform_edt(page < 0.5)[brows].max() < 4


def lenses_on(face):
    apart = np.linalg.norm(np.subtract(*face[IRISES]))
    return [ellipse(eye + (0, 0.05 * apart), 0.42 * apart, 0.32 * apart) for eye in face[IRISES]]


def test_sunglasses_are_areas_without_eyes(face):
    eyes, lenses = face[IRISES], lenses_on(face)
    apart = np.linalg.norm(eyes[1] - eyes[0])
    photo = PHOTO.copy()
    photo[lenses[0] | lenses[1], :3] *= 0.12
    page = page_of(photo)
    for eye, lens in zip(eyes, lenses):
        area = area_at(page, eye + (0, 0.15 * apart))
        assert (area & lens).sum() / (area | lens).sum() > 0.6


def two_people(face):
    one = with_hair(face, (1 + 0.15 * grain((12, 1))) * (0.2, 0.17, 0.12))
    photo = np.zeros((768, 1168, 4), np.float32)
    photo[:, :768] = one
    photo[:, 400:] = np.where(one[..., 3:] > 0, one, photo[:, 400:])
    return photo


def test_two_people_in_like_coats_are_two_areas(face):
    page = page_of(two_people(face))
    x, y = np.int32(face[168] + (0, 400))
    assert not area_at(page, (x, y))[y, x + 400]


@pytest.mark.parametrize("roughness, has_locks", [(0, False), (0.08, True)])
def test_a_white_hat_has_no_locks_and_white_hair_has(face, roughness, has_locks):
    page = page_of(with_hair(face, (1 + roughness * grain((12, 1))) * (0.82, 0.82, 0.8)))
    oval = ndimage.binary_dilation(polygon2mask(X.shape, face[OVAL][:, ::-1]), iterations=25)
    crown = ellipse(face[168], 150, 160) & ~oval & (Y < face[168, 1])
    assert ((page[crown] < 0.5).mean() > 0.01) == has_locks


def test_a_dyed_coat_is_drawn_alike_in_light_and_shade(face):
    is_shaded = X < face[168, 0]
    photo, inside = with_coat(face, np.where(is_shaded[..., None], (0.04, 0.15, 0.29),
                                             (0.07, 0.26, 0.5)))
    ink, apart = ink_of(photo), abs(X - face[168, 0]) > 20
    shade, light = (ink[inside & apart & side].mean() for side in (is_shaded, ~is_shaded))
    assert abs(shade - light) < 0.2


def test_a_sheen_leaves_a_coat_one_treatment(face):
    sheen = np.clip((X - face[168, 0] - 90) / 25, 0, 1)[..., None]
    photo, inside = with_coat(face, (0.36, 0.1, 0.2) + 0.42 * sheen)
    assert 0.1 < ink_of(photo)[inside & (sheen[..., 0] == 1)].mean() < 0.6


def test_a_coat_of_the_hairs_colour_is_no_hair(face):
    brown = (1 + 0.15 * grain((12, 1))) * (0.4, 0.28, 0.15)
    photo = with_hair(face, brown)
    coat = ellipse(face[168] + (0, 300), 170, 130)
    neck = (abs(X - face[152, 0]) < 45) & (Y > face[152, 1] - 20) & (Y < face[168, 1] + 200)
    oval = polygon2mask(X.shape, face[OVAL][:, ::-1])
    photo[(Y > face[168, 1]) & ~oval] = 0
    photo[neck & ~oval] = *skin_of(face), 1
    photo[coat] = np.dstack([brown, np.ones(X.shape)])[coat]
    thin, heavy = (apply("sketch", photo, strands=weight)[..., 0] for weight in (0.2, 0.8))
    inside = ndimage.binary_erosion(coat, iterations=15)
    assert abs(thin - heavy)[inside].mean() < 0.01 < abs(thin - heavy)[Y < face[10, 1]].mean()


def test_an_arm_in_shade_is_as_clean_as_the_face(face):
    arm = ellipse(face[168] + (0, 350), 130, 35)
    light = np.interp(X - face[168, 0], (-10, 20), (1, 0.5))[..., None]
    photo, _ = with_coat(face, np.where(arm[..., None], light * skin_of(face), (0.9, 0.9, 0.95)))
    assert ink_of(photo)[ndimage.binary_erosion(arm, iterations=8)].mean() < 0.03


def test_a_fold_in_a_black_coat_is_one_line_of_paper(face):
    x, y = np.int32(face[168] + (0, 350))
    fold = (abs(X - x) < 2) & (abs(Y - y) < 80)
    photo, _ = with_coat(face, np.dstack([np.where(fold, 0.28, 0.1)] * 3))
    ink = ink_of(photo)[y - 60:y + 60, x - 20:x + 20]
    assert (ink.min(1) < 0.6).all() and ink.mean() > 0.85


def test_white_hair_gets_a_few_strands(face):
    ink = ink_of(with_hair(face, (1 + 0.04 * grain((12, 1))) * (0.92, 0.92, 0.9)))
    oval = ndimage.binary_dilation(polygon2mask(X.shape, face[OVAL][:, ::-1]), iterations=15)
    assert 0.02 < ink[ellipse(face[168], 155, 165) & ~oval].mean() < 0.2


def test_lint_on_a_black_coat_is_left_out_and_a_button_stays(face):
    lint = ndimage.binary_dilation(np.random.default_rng(5).random(X.shape) < 0.002, iterations=2)
    button = face[168] + (0, 330)
    tone = np.where(ellipse(button, 5, 5), 0.9, np.where(lint, 0.25, 0.1))
    photo, inside = with_coat(face, np.dstack([tone] * 3))
    ink = ink_of(photo)
    assert ink[ellipse(button, 3, 3)].mean() < 0.7
    assert (ink[inside & ~ellipse(button, 20, 20)] < 0.5).mean() < 0.001


@pytest.mark.parametrize("drop, thickness", [(0, 3), (3, 7)])
def test_a_brow_is_as_low_and_as_heavy_as_in_the_photo(face, drop, thickness):
    photo = PHOTO.copy()
    arches = face[[[70, 63, 105, 66, 107], [336, 296, 334, 293, 300]]] + (0, 2)
    belows = [Y - np.interp(X, *arch.T, left=1e4, right=1e4) for arch in arches]
    for below in belows:
        photo[abs(below + 5) < 14, :3] = skin_of(face)
        photo[abs(below - drop) < thickness / 2, :3] = 0.1, 0.07, 0.05
    ink = ink_of(photo)
    for arch, below in zip(arches, belows):
        strip = (abs(below) < 9) & (abs(X - int(arch[2, 0])) < 4)
        assert ink[strip].sum() / 7 == pytest.approx(thickness, abs=2.5)
        assert np.average(below[strip], weights=ink[strip]) == pytest.approx(drop, abs=1.5)


@pytest.mark.parametrize("is_short", [True, False])
def test_short_hair_has_tufts_and_long_hair_a_smooth_crown(face, is_short):
    photo = with_hair(face, (1 + 0.15 * grain((12, 1))) * (0.2, 0.17, 0.12))
    photo = np.pad(photo, [(60, 0), (0, 0), (0, 0)])[:-60]
    middle = face[168] + (0, 60)
    if is_short:
        inside = polygon2mask(X.shape, face[OVAL][:, ::-1] + (60, 0))
        photo[ellipse(middle, 172, 182) & (Y > middle[1] - 10) & ~inside
              & ((Y < middle[1] + 100) | (abs(X - middle[0]) > 40)), 3] = 0
    x = int(middle[0])
    crown = (page_of(photo)[:, x - 110:x + 110] < 0.5).argmax(0)
    assert (abs(crown - ndimage.gaussian_filter1d(crown * 1.0, 6))[10:-10].max() > 2) == is_short


def test_light_from_the_side_leaves_both_irises_alike(face):
    photo = PHOTO.copy()
    for iris, tone in zip(face[IRISES], (0.45, 0.18)):
        photo[ellipse(iris, 7, 7), :3] = tone
        photo[ellipse(iris, 2, 2), :3] = 0.02
    ink = 1 - apply("sketch", photo, **preset("sketch/portrait"))[..., 0]
    one, other = (ink[ellipse(iris + (0, 3), 4, 2)].mean() for iris in face[IRISES])
    assert abs(one - other) < 0.2


def test_the_shadow_of_a_nose_is_no_moustache(face):
    photo, shadow = PHOTO.copy(), ellipse(face[2] + (0, 6), 9, 3)
    photo[shadow, :3] *= 0.2
    assert apply("sketch", photo, **preset("sketch/portrait"))[shadow, 0].mean() > 0.8


def test_auburn_hair_is_hair(face):
    hair = (1 + 0.2 * grain((1, 12))) * (0.47, 0.27, 0.245)
    ink = 1 - apply("sketch", with_hair(face, hair), **preset("sketch/portrait"))[..., 0]
    down, across = np.abs(np.gradient(ink))[:, ellipse(face[10] - (0, 45), 50, 15)].mean(1)
    assert down > max(2 * across, 0.05)


def test_cropped_hair_has_no_tufts(face):
    photo = with_hair(face, (1 + 0.15 * grain((12, 1))) * (0.2, 0.17, 0.12))
    head = ellipse(face[168], 100, 105) & (Y < face[168, 1])
    head |= polygon2mask(X.shape, face[OVAL][:, ::-1])
    photo[~head & ((Y < face[168, 1] + 100) | (abs(X - face[168, 0]) > 40)) & (Y < 400), 3] = 0
    x = int(face[168, 0])
    crown = (page_of(photo)[:, x - 70:x + 70] < 0.5).argmax(0)
    assert abs(crown - ndimage.gaussian_filter1d(crown * 1.0, 6))[10:-10].max() < 2


@pytest.mark.parametrize("sigma, is_hair", [((14, 1), True), ((1, 14), False)])
def test_a_fair_fringe_is_hair_and_a_lined_forehead_is_not(face, sigma, is_hair):
    photo = with_hair(face, 0.85 * (1 + 0.1 * grain((14, 1))) * skin_of(face))
    forehead = polygon2mask(X.shape, face[OVAL][:, ::-1]) & (Y < face[9, 1] - 12)
    photo[forehead, :3] = (0.92 * (1 + 0.07 * grain(sigma)) * skin_of(face))[forehead].clip(0, 1)
    middle = np.int32(face[151])
    assert area_at(page_of(photo), face[205])[middle[1] - 5:middle[1], middle[0]].any() != is_hair


@pytest.mark.parametrize("tone, contrast, is_curly", [(0.04, 0.9, True), (0.4, 0.02, False)])
def test_black_curls_are_ringlets_and_noise_is_not(face, tone, contrast, is_curly):
    hair = tone * (1 + contrast * grain(1.5)) * (1, 0.8, 0.6)
    shapes = marks_in_hair(face, with_hair(face, hair))
    round_ones = sum(max(shape) < min(1.5 * min(shape), 35) for shape in shapes)
    assert (round_ones >= 6) == is_curly


def test_short_hair_has_short_locks(face):
    photo = with_hair(face, (1 + 0.15 * grain((1, 12))) * (0.3, 0.2, 0.12))
    beside_jaw = (ellipse(face[168], 172, 182) & (Y > face[168, 1] - 10)
                  & ~polygon2mask(X.shape, face[OVAL][:, ::-1])
                  & ((Y < face[168, 1] + 100) | (abs(X - face[168, 0]) > 40)))
    photo[beside_jaw, 3] = 0
    lengths = [np.hypot(*shape) for shape in marks_in_hair(face, photo)]
    assert len(lengths) >= 6 and max(lengths) < 0.5 * np.ptp(face[OVAL, 1])


def test_eyes_in_the_shadow_of_their_brows_are_drawn(face):
    eyes = face[IRISES]
    apart = np.linalg.norm(eyes[1] - eyes[0])
    sockets = np.any([ellipse(eye, 0.38 * apart, 0.28 * apart) for eye in eyes], 0)
    photo = PHOTO.copy()
    photo[..., :3] *= 1 - 0.8 * ndimage.gaussian_filter(sockets * 1.0, 7)[..., None]
    ink, in_light = ink_of(photo), ink_of(PHOTO)
    for eye in eyes:
        around = ellipse(eye, 0.3 * apart, 0.16 * apart)
        assert np.corrcoef(ink[around], in_light[around])[0, 1] > 0.75


def test_plain_rims_are_glasses_though_their_bridge_does_not_show(face):
    eyes = face[IRISES]
    apart = np.linalg.norm(eyes[1] - eyes[0])
    middles = eyes + (0, 0.05 * apart)
    lenses = [ellipse(middle, 0.39 * apart, 0.31 * apart) for middle in middles]
    photo = PHOTO.copy()
    for middle, lens in zip(middles, lenses):
        photo[ellipse(middle, 0.42 * apart, 0.34 * apart) & ~lens, :3] *= 0.25
    page = page_of(photo)
    for middle in middles:
        assert area_at(page, middle + (0, 0.2 * apart)).sum() < 1.2 * lenses[0].sum()


@pytest.mark.parametrize("shade", [0.12, 0.35])
def test_sunglasses_are_solid_in_ink_but_for_a_glint(face, shade):
    lenses = lenses_on(face)
    photo = PHOTO.copy()
    photo[lenses[0] | lenses[1], :3] *= shade
    ink = ink_of(photo)
    assert all(0.85 < ink[lens].mean() < 0.99 for lens in lenses)


def test_the_shadow_of_a_brim_is_no_pair_of_sunglasses(face):
    photo = PHOTO.copy()
    photo[inside(face, OVAL) & (Y < face[4, 1]), :3] *= 0.4
    ink = ink_of(photo)
    assert all(ink[lens].mean() < 0.5 for lens in lenses_on(face))


def test_a_table_before_two_people_is_one_area(face):
    photo = two_people(face)
    x, y = np.int32(face[168] + (0, 440))
    photo[y - 60:] = 0.8, 0.85, 0.9, 1
    assert area_at(page_of(photo), (x, y))[y, x + 400]
