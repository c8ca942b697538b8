"""Drawings of a made-up pet, whose eyes and nose are known."""
import numpy as np
import pytest
from networks import faces
from operations import apply
from pictures import outside_data, portrait, read, rgba
from presets import preset
from scipy import ndimage

SIZE = 600
APART = 130
EYES = [(-0.5, 0), (0.5, 0)]
STRIPES = [(-0.25, -0.75), (0, -0.8), (0.25, -0.75)]


def places(tilt):
    """Of each pixel, from between the eyes and in their distance."""
    y, x = np.mgrid[:SIZE, :SIZE]
    turned = (x - 300 + 1j * (y - 270)) / APART * np.exp(-1j * np.radians(tilt))
    return turned.real, turned.imag


def ellipse(tilt, at, wide, high):
    x, y = places(tilt)
    return np.hypot((x - at[0]) / wide, (y - at[1]) / high) < 1


def pet(kind, coat, tilt, has_face=True, roughness=0.5, pants=False):
    """A cut-out, and the middle of its nose."""
    fur = ndimage.gaussian_filter(np.random.default_rng(3).normal(size=(SIZE, SIZE)), (3, 1))
    colors = np.multiply.outer(1 + roughness * fur, coat)
    nose = (0, 0.66 if kind == "cat" else 0.85)
    for stripe in STRIPES:
        colors[ellipse(tilt, stripe, 0.04, 0.22)] *= 0.25
    for eye in EYES if has_face else []:
        if kind == "cat":
            colors[ellipse(tilt, eye, 0.2, 0.16)] = 0.03
            colors[ellipse(tilt, eye, 0.17, 0.13)] = 0.6, 0.7, 0.3
        colors[ellipse(tilt, eye, 0.04 if kind == "cat" else 0.13, 0.11)] = 0.02
    if has_face and kind == "cat":
        colors[ellipse(tilt, nose, 0.13, 0.1)] = np.multiply(coat, (0.9, 0.45, 0.5))
    elif has_face and not pants:
        colors[ellipse(tilt, nose, 0.28, 0.21)] = 0.03
    if pants:
        colors[ellipse(tilt, (0, 0.55), 0.26, 0.19)] = np.multiply(coat, 0.4)
        colors[ellipse(tilt, (0, 1.12), 0.33, 0.25)] = 0.03
        nose = 0, 0.55
    body = ellipse(tilt, (0, 0.2), 1.3, 1.45) | ellipse(tilt, (0, 2.2), 1.5, 1.5)
    return np.dstack([ndimage.gaussian_filter(colors, (1, 1, 0)).clip(0, 1), body]), nose


def solid_marks(picture):
    page = apply("sketch", picture, **preset("sketch/coloring-page"))
    return ndimage.binary_opening((1 - page[..., 0]) * page[..., 3] > 0.5, np.ones((6, 6)))


@pytest.mark.parametrize("kind, coat, tilt", [
    ("cat", (0.8, 0.55, 0.3), 0), ("cat", (0.2, 0.2, 0.22), 15),
    ("dog", (0.9, 0.88, 0.8), -15), ("dog", (0.3, 0.2, 0.15), 0)])
def test_eyes_and_nose_are_the_only_solid_marks(kind, coat, tilt):
    picture, nose = pet(kind, coat, tilt)
    solid = solid_marks(picture)
    features = [ellipse(tilt, at, 0.36, 0.3) for at in [*EYES, nose]]
    assert not (solid & ~np.any(features, 0)).any()
    assert solid[ellipse(tilt, nose, 0.05, 0.05)].all()
    assert all(solid[ellipse(tilt, eye, 0.04, 0.08)].mean() > 0.5 for eye in EYES)
    # A cat's iris is left to be coloured.
    wide = 0.17 if kind == "cat" else 0.11
    filled = [solid[ellipse(tilt, eye, wide, 0.1)].mean() for eye in EYES]
    assert max(filled) < 0.6 if kind == "cat" else min(filled) > 0.7


def test_a_black_cat_is_found_by_its_eyes():
    picture, nose = pet("cat", (0.1, 0.1, 0.11), 0)
    picture[ellipse(0, nose, 0.15, 0.12), :3] = 0.1
    solid = solid_marks(picture)
    assert solid[ellipse(0, nose, 0.15, 0.15)].any()
    assert all(solid[ellipse(0, eye, 0.04, 0.08)].mean() > 0.5 for eye in EYES)


def test_an_open_mouth_is_not_taken_for_the_nose():
    picture, nose = pet("dog", (0.8, 0.7, 0.55), 0, pants=True)
    solid = solid_marks(picture)
    assert solid[ellipse(0, nose, 0.05, 0.05)].all()
    assert not solid[ellipse(0, (0, 1.12), 0.1, 0.1)].any()


@pytest.mark.parametrize("tilt, nose, grey", [(0, 0.6, 0.3), (0, 0.75, 0.1), (15, 0.6, 0.1)])
def test_a_golden_puppy_is_no_person(tilt, nose, grey):
    """With its short muzzle and its lip, both networks take it for one."""
    picture, _ = pet("dog", (0.8, 0.55, 0.3), tilt, has_face=False)
    for eye in EYES:
        picture[ellipse(tilt, eye, 0.15, 0.12), :3] = 0.05
    picture[ellipse(tilt, (0, nose), 0.22, 0.16), :3] = grey
    picture[ellipse(tilt, (0, nose + 0.42), 0.35, 0.04), :3] = 0.2
    picture[picture[..., 3] == 0] = 0.5, 0.5, 0.5, 1
    assert len(faces(picture)) == 0


def test_two_pets_get_a_face_each():
    dog, dogs_nose = pet("dog", (0.9, 0.88, 0.8), 0)
    cat, cats_nose = pet("cat", (0.8, 0.55, 0.3), 0)
    halves = np.hsplit(solid_marks(np.hstack([dog, cat])), 2)
    for solid, nose in zip(halves, (dogs_nose, cats_nose), strict=True):
        assert solid[ellipse(0, nose, 0.05, 0.04)].all()
        assert all(solid[ellipse(0, eye, 0.04, 0.08)].mean() > 0.5 for eye in EYES)


def test_a_pet_seen_from_behind_is_given_no_face():
    solid = solid_marks(pet("cat", (0.8, 0.55, 0.3), 0, has_face=False)[0])
    assert not (solid & (places(0)[1] > -0.4)).any()


def test_a_smooth_toy_is_given_no_pets_face():
    def has_shine(roughness):
        picture, (x, y) = pet("dog", (0.9, 0.88, 0.8), 0, roughness=roughness)
        solid = solid_marks(picture)
        return solid[ellipse(0, (x, y), 0.05, 0.05)].all() and \
            not solid[ellipse(0, (x, y - 0.1), 0.04, 0.04)].all()
    assert has_shine(0.5) and not has_shine(0)


@pytest.mark.parametrize("coat, has_fur", [((0.55, 0.4, 0.25), True), ((0.15, 0.55, 0.2), False)])
def test_a_green_toy_has_no_fur(coat, has_fur):
    picture, _ = pet("dog", coat, 0, roughness=1.5)
    light, heavy = (1 - apply("sketch", picture, strands=weight)[..., 0].mean()
                    for weight in (0.25, 0.75))
    assert (heavy > light + 0.03) == has_fur


def test_a_pet_that_is_not_parted_from_its_background_gets_a_face():
    picture, _ = pet("dog", (0.6, 0.45, 0.3), 0)
    picture[..., 3] = 1
    page = apply("sketch", picture, **{**preset("sketch/coloring-page"), "background": "keep"})
    solid = ndimage.binary_opening(page[..., 0] < 0.5, np.ones((6, 6)))
    assert all(solid[ellipse(0, eye, 0.15, 0.15)].any() for eye in EYES)


def ink_of(picture):
    return 1 - apply("sketch", picture, **preset("sketch/portrait"))[..., 0]


@pytest.mark.parametrize("kind", ["cat", "dog"])
def test_a_head_is_an_area_though_no_edge_parts_it_from_the_chest(kind):
    picture, _ = pet(kind, (0.9, 0.88, 0.8), 0)
    page = apply("sketch", picture, **preset("sketch/coloring-page"))
    areas = ndimage.label(page[..., 0] > 0.5)[0]
    brow, chest = (np.bincount(areas[ellipse(0, at, 0.15, 0.15)])[1:].argmax()
                   for at in [(0, -0.3), (0, 2.3)])
    assert brow != chest


def test_a_faint_light_in_a_dark_eye_is_paper():
    picture, _ = pet("dog", (0.9, 0.88, 0.8), 0)
    lights = [ellipse(0, (x + 0.02, y), 0.02, 0.02) for x, y in EYES]
    picture[np.any(lights, 0), :3] = 0.1
    ink = ink_of(picture)
    for eye, light in zip(EYES, lights):
        assert ink[light].min() < 0.2 and ink[ellipse(0, eye, 0.11, 0.09)].mean() > 0.7


def grainy(picture, amount, sigma):
    noise = ndimage.gaussian_filter(np.random.default_rng(5).normal(size=(SIZE, SIZE)), sigma)
    picture[..., :3] += amount * picture[..., :3] * noise[..., None] / noise.std()
    return picture.clip(0, 1)


def test_a_white_coat_is_pale_in_its_shadow_and_a_black_patch_stays():
    picture, _ = pet("dog", (0.8, 0.78, 0.7), 0)
    picture[..., :3] *= np.interp(places(0)[1], [1.1, 2.2], [1, 0.38])[..., None]
    picture[ellipse(0, (-0.7, 1.7), 0.45, 0.45), :3] = 0.02
    ink = ink_of(grainy(picture, 0.13, (6, 0.7)))
    assert ink[ellipse(0, (0.6, 2.25), 0.4, 0.2)].mean() < 0.33
    assert ink[ellipse(0, (-0.7, 1.7), 0.3, 0.3)].mean() > 0.7


def test_fur_that_shows_only_noise_runs_down_the_chest():
    ink = ink_of(grainy(pet("dog", (0.35, 0.3, 0.25), 0, roughness=0)[0], 0.12, 0.8))
    down, across = np.abs(np.gradient(ink))[:, ellipse(0, (0, 2), 0.6, 0.4)].mean(1)
    assert across > 1.3 * down


@pytest.mark.parametrize("kind, coat", [("cat", (0.1, 0.1, 0.11)), ("dog", (0.8, 0.7, 0.55))])
def test_eyes_that_a_flash_has_lit_get_their_pupils_in_ink(kind, coat):
    picture, _ = pet(kind, coat, 0)
    for eye in EYES:
        picture[ellipse(0, eye, *((0.17, 0.13) if kind == "cat" else (0.07, 0.07))), :3] = 0.9
    ink = ink_of(picture)
    assert all(ink[ellipse(0, (x, y + 0.02), 0.04, 0.04)].mean() > 0.85 for x, y in EYES)


@pytest.mark.parametrize("color, is_tongue", [((0.85, 0.4, 0.45), True), ((0.6, 0.5, 0.35), False)])
def test_a_tongue_hangs_from_a_solid_mouth(color, is_tongue):
    picture, _ = pet("dog", (0.9, 0.88, 0.8), 0)
    picture[ellipse(0, (0, 1.6), 0.22, 0.36), :3] = color
    solid = solid_marks(picture)
    assert [solid[ellipse(0, (x, 1.35), 0.1, 0.14)].any() for x in (-0.3, 0.3)] == [is_tongue] * 2
    assert not solid[ellipse(0, (0, 1.7), 0.12, 0.15)].any()


def mottled(color, shape):
    spots = ndimage.gaussian_filter(np.random.default_rng(1).normal(size=shape), 6)
    return np.multiply.outer(1 + spots, color)


def mask_of(colors):
    return apply("subject", rgba(colors.clip(0, 1)))[..., 3] > 0.5


def test_a_white_cat_on_grass_is_parted_from_it():
    picture, _ = pet("cat", (0.85, 0.85, 0.85), 0)
    body = picture[..., 3] > 0
    grass = np.array((0.3, 0.45, 0.25))
    mask = mask_of(np.where(body[..., None], picture[..., :3],
                            2 * mottled(grass, body.shape) - grass))
    assert (mask & body).sum() > 0.95 * (mask | body).sum()


@pytest.mark.parametrize("kind", ["cat", "dog"])
def test_a_rug_under_a_pets_head_is_not_its_body(kind):
    x, y = places(0)
    head = ellipse(0, (0, 0.2), 1.3, 1.45)
    room = np.where(((y > 1.3) & (abs(x) < 0.42 + 0.6 * y))[..., None],
                    mottled((0.7, 0.15, 0.15), x.shape), mottled((0.7, 0.72, 0.75), x.shape))
    mask = mask_of(np.where(head[..., None], pet(kind, (0.2, 0.2, 0.22), 0)[0][..., :3], room))
    assert (mask & head).sum() > 0.95 * (mask | head).sum()


def test_a_black_back_in_a_dark_room_stays_with_its_dog():
    y, x = np.mgrid[:SIZE, :1000]
    front = np.pad(pet("dog", (0.8, 0.55, 0.3), 0)[0], [(0, 0), (0, 1000 - SIZE), (0, 0)])
    back = (np.hypot((x - 620) / 300, (y - 290) / 160) < 1) & (front[..., 3] == 0)
    room = np.where(back[..., None], mottled((0.08, 0.08, 0.09), x.shape),
                    mottled((0.2, 0.25, 0.18), x.shape))
    mask = mask_of(np.where(front[..., 3:] > 0, front[..., :3], room))
    assert mask[back].mean() > 0.9 and mask[~back & (front[..., 3] == 0)].mean() < 0.1


@pytest.mark.parametrize("grey", [0.6, 0.85])
def test_a_pale_eyed_dog_is_told_from_a_cat_by_its_nose(grey):
    picture, cats_nose = pet("cat", (grey, grey, grey), 0)
    picture[ellipse(0, cats_nose, 0.16, 0.13), :3] = grey
    picture[ellipse(0, (0, 0.8), 0.28, 0.21), :3] = 0.03
    assert solid_marks(picture)[ellipse(0, (0, 0.83), 0.22, 0.11)].mean() > 0.9


def test_red_rocks_get_no_pets_face():
    assert not solid_marks(read(outside_data("bsds500/val/images/295087.jpg"))).any()


def test_a_real_cat_has_its_pupils_on_a_page():
    solid = solid_marks(read(outside_data("photos/chelsea.png")).repeat(2, 0).repeat(2, 1))
    for x, y in (172, 113), (317, 134):
        assert solid[2 * y - 20:2 * y + 20, 2 * x - 20:2 * x + 20].mean() > 0.3


@pytest.mark.parametrize("kind", ["cat", "dog"])
def test_a_pet_beside_a_person_gets_a_face_and_the_person_no_muzzle(kind):
    animal, (x, y) = pet(kind, (0.8, 0.55, 0.3), 0)
    picture = np.hstack([portrait(SIZE, SIZE), np.zeros((SIZE, SIZE // 2, 4))])
    picture[SIZE // 2:, SIZE:] = animal[::2, ::2]
    (person,) = faces(picture)
    page = apply("sketch", picture, **preset("sketch/coloring-page"))
    ink = (1 - page[..., 0]) * page[..., 3]
    assert ink[SIZE // 2:, SIZE:][ellipse(0, (x, y + 0.02), 0.04, 0.04)[::2, ::2]].mean() > 0.9
    column, row = person[4].astype(int)
    assert ink[row - 3:row + 4, column - 3:column + 4].mean() < 0.3


def test_without_care_for_faces_nobody_is_given_a_pets():
    """The drawing of a dog fits a person as well."""
    picture, _ = pet("dog", (0.9, 0.88, 0.8), 0)
    picture[ellipse(0, (0, 0.85), 0.28, 0.21), :3] = 0.5
    noses = [1 - apply("sketch", picture, faces=cares)[ellipse(0, (0, 0.9), 0.1, 0.06), 0].mean()
             for cares in (True, False)]
    assert noses[0] > 0.95 and noses[1] < 0.6


def test_a_cats_head_is_an_area_before_its_own_back():
    picture, _ = pet("cat", (0.6, 0.5, 0.4), 0)
    picture[ellipse(0, (0, 0.3), 2.2, 2.3), 3] = 1
    page = apply("sketch", picture, **preset("sketch/coloring-page"))
    areas = ndimage.label(page[..., 0] > 0.5)[0]
    brow, back = (np.bincount(areas[ellipse(0, at, 0.1, 0.1)])[1:].argmax()
                  for at in [(0, -0.3), (0, -1.7)])
    assert brow != back
