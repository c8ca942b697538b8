"""Which colours flat colour chooses: a person's own, an artwork's own, and the pinned ones."""
import numpy as np
import pytest
from face_score import skin_errors
from flat_score import codes
from networks import IRISES, faces
from operations import apply
from pictures import flat, portrait, rgba, sample, to_bytes
from portraits import portraits
from presets import preset
from scipy.spatial.distance import pdist
from skimage.color import rgb2lab
from skimage.measure import label

PHOTO = portrait(768, 768)
SMALL = sample()[::3, ::3]
FLAT_PRESETS = ["toon/poster", "comic/ligne-claire"]


def paint(name, picture, **settings):
    return apply(name.split("/")[0], picture, **{**preset(name), **settings})


def colours(picture):
    return {f"#{code:06x}" for code in np.unique(codes(picture))}


@pytest.mark.score
@pytest.mark.parametrize("name, most", [
    ("toon/poster", 7), ("comic/ligne-claire", 7), ("comic", 7), ("comic/watercolor", 12),
    ("low-poly", 7)])
def test_skin_keeps_its_colour(name, most):
    errors = np.array([error for photo, _ in portraits()
                       for error in skin_errors(photo, paint(name, photo))])
    assert len(errors) >= 15 and (errors <= most).mean() >= 0.9


def test_a_dim_photo_of_a_person_is_lightened():
    dim = PHOTO * (0.3, 0.3, 0.3, 1)
    assert paint("toon/poster", dim)[240, 340, 0] > 1.5 * dim[240, 340, 0]


def test_eyes_are_alike_and_teeth_are_light_beside_a_sky():
    photo = PHOTO.copy()
    photo[:, 600:, :3] = 0.72, 0.82, 0.97
    (face,), result = faces(photo), paint("toon/poster", photo)
    left, right = (np.bincount(codes(result[y - 2:y + 5, x - 6:x + 7]).ravel()).argmax()
                   for x, y in face[IRISES].astype(int))
    assert left == right
    x, y = face[[13, 14]].mean(0).astype(int)
    lightness, _, yellowness = rgb2lab(result[y, x, :3])
    assert lightness > 80 and yellowness > 0
    x, y = face[[14, 17]].mean(0).astype(int)
    assert rgb2lab(result[y, x, :3])[1] > rgb2lab(result[240, 340, :3])[1] + 4


def test_a_calm_background_has_few_shapes_and_a_gentle_sky_no_bands():
    subject = apply("subject", PHOTO)[..., 3:]
    sky = rgba(np.linspace((0.35, 0.55, 0.9), (0.5, 0.66, 0.92), 768)[:, None].repeat(768, 1))
    assert len(colours(paint("toon/poster", sky + subject * (PHOTO - sky))[:330, 620:])) == 1
    calm, kept = (label(codes(paint("toon/poster", PHOTO, background=how)[:330, 560:])).max()
                  for how in ("calm", "keep"))
    assert calm <= kept / 2


def artwork(inks):
    picture = flat(1, 100 * len(inks) + 20, 300)
    for i, ink in enumerate(inks):
        picture[60:240, 100 * i + 20:100 * i + 100, :3] = np.divide(ink, 255)
    return picture


@pytest.mark.parametrize("name", FLAT_PRESETS + ["comic"])
@pytest.mark.parametrize("ground", [1, 0.1])
def test_flat_art_keeps_its_colours(name, ground):
    inks = [(200, 16, 46), (29, 43, 83), (40, 120, 200)]
    picture = artwork(inks)
    picture[(picture == 1).all(2), :3] = ground
    plain = {} if name.startswith("toon") else dict(hatching=False, blacks=0)
    assert abs(to_bytes(paint(name, picture, **plain))[150, 60::100, :3] - inks).max() <= 1


@pytest.mark.parametrize("grain", [0, 0.01])
def test_no_two_colours_are_twins(grain):
    inks = np.random.default_rng(3).integers(0, 256, (10, 3))
    picture = artwork(inks)
    picture[..., :3] += np.random.default_rng(0).normal(0, grain, picture[..., :3].shape)
    result = paint("toon/poster", picture.clip(0, 1), colors=12)
    found = np.unique(result.reshape(-1, 4), axis=0)[:, :3]
    assert len(found) == 11 and pdist(rgb2lab(found)).min() > 2.3


@pytest.mark.parametrize("name, settings", [
    ("toon", dict(softness=0)), ("comic", dict(softness=0, hatching=False, lines=False)),
    ("low-poly", dict(antialias=False, vertices=100))])
def test_the_other_colours_are_found_around_a_pinned_one(name, settings):
    result = colours(apply(name, SMALL, colors=5, pinned="#b4602c", **settings))
    assert len(result) == 5 and "#b4602c" in result


def test_a_changed_colour_keeps_its_areas():
    before, after = (apply("toon", SMALL, colors=5, softness=0, pinned=pin)
                     for pin in ("#b4602c", "#b4602c=#00f"))
    before[codes(before) == 0xb4602c] = 0, 0, 1, 1
    np.testing.assert_array_equal(after, before)


def test_a_pinned_colour_joins_a_palette():
    result = apply("toon", SMALL, softness=0, palette="#000 #fed #c63", pinned="#fed=#0f0 #822")
    assert colours(result) == {"#000000", "#00ff00", "#cc6633", "#882222"}


@pytest.mark.parametrize("pins", ["#f00=", "=#f00", "#f00=#0f0=#00f", "#f00 #0f0 #00f"])
def test_pins_that_cannot_be_kept_leave_the_picture(pins):
    np.testing.assert_array_equal(apply("toon", SMALL, colors=2, pinned=pins), SMALL)


def test_a_calm_background_keeps_what_stands_out_beside_the_subject():
    subject = apply("subject", PHOTO)[..., 3:]
    photo = 1 + subject * (PHOTO - 1)
    photo[90:110, 440:520, :3] = 0.1, 0.5, 0.1
    assert rgb2lab(paint("toon/poster", photo, background="calm")[100, 490, :3])[0] < 70
