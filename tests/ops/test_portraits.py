"""Floors for drawings of people. They guard against a fault; sheets tell whether one is good."""
import numpy as np
import pytest
from face_score import closed_faces, ink_behind_and_in_darks, large_faces, solid_pupils
from networks import IRISES, faces
from operations import apply
from pictures import distance_from, outside_data, portrait, sample
from portraits import doubled, portraits, resized, specks
from presets import preset
from scipy import ndimage
from sitter import BEARD, LIPS, LOWER_LIP, MOUTH, X, Y, darken_skin
from skimage.draw import polygon2mask

PHOTO = portrait(768, 768)
HEAD = (abs(X - 375) < 145) & (abs(Y - 240) < 180)
CHEEK_POINTS = [50, 280, 9]
SHINY_POINTS = [50, 280, 101, 330, 205, 425, 6, 197, 9, 151, 117, 346, 195]
MIDDLE_OF_FACE = [105, 334, 425, 200, 205]
MOUSTACHE = [2, 98, 216, 57, 61, 0, 291, 287, 436, 327]


def drawn(name):
    return [(photo, apply("sketch", photo, **preset(name))) for photo, _ in portraits()]


@pytest.fixture(scope="module")
def inked():
    return drawn("sketch/portrait")


@pytest.mark.score
def test_pupils_are_solid(inked):
    solid = [each for pair in inked for each in solid_pupils(*pair)]
    assert len(solid) >= 20 and np.mean(solid) >= 0.95


@pytest.mark.score
def test_a_removed_background_is_bare_and_darks_stay_dark(inked):
    removed = [(photo, drawing) for photo, drawing in inked
               if (apply("toon", photo, background="remove")
                   != apply("toon", photo, background="calm")).any()]
    behind, kept, dark = np.transpose([ink_behind_and_in_darks(*pair) for pair in removed])
    assert len(removed) >= 10 and behind.max() <= 0.01 and kept.sum() >= 0.93 * dark.sum()


@pytest.mark.score
def test_a_coloring_page_has_closed_faces_and_no_specks():
    pages = drawn("sketch/coloring-page")
    closed = [each for pair in pages for each in closed_faces(*pair)]
    assert len(closed) >= 15 and np.mean(closed) >= 0.9
    assert max(specks(page) for _, page in pages) <= 15
    assert min(page[..., 0].mean() for _, page in pages) >= 0.85


def on_cheeks(drawing):
    (face,) = faces(PHOTO)
    return [1 - drawing[y - 8:y + 8, x - 8:x + 8, 0].mean()
            for x, y in face[CHEEK_POINTS].astype(int)]


def darkened(factor):
    return darken_skin(PHOTO.copy(), faces(PHOTO)[0], factor, HEAD)


def test_pale_skin_is_paper_and_dark_skin_has_a_light_tone():
    assert max(on_cheeks(apply("sketch", PHOTO))) < 0.02
    darker = darkened(0.5)
    assert len(large_faces(darker)) == 1
    assert all(0.08 < ink < 0.3 for ink in on_cheeks(apply("sketch", darker)))


def test_dark_skin_keeps_its_tone_where_its_cheeks_shine():
    (face,) = faces(PHOTO)
    shine = sum(np.exp(-(distance_from(x, y, 768, 768) / 9) ** 2) for x, y in face[SHINY_POINTS])
    darker = darkened(0.45 + 0.2 * shine.clip(0, 1)[..., None])
    assert all(0.08 < ink < 0.3 for ink in on_cheeks(apply("sketch", darker)))


@pytest.mark.parametrize("light", [0.65, 0.5])
def test_pale_skin_in_the_shade_is_paper(light):
    shaded = PHOTO.copy()
    shaded[HEAD, :3] *= light
    assert max(on_cheeks(apply("sketch", shaded))) < 0.02


def test_only_eyes_and_teeth_are_paper_on_dark_skin():
    (face,) = faces(PHOTO)
    ink = 1 - apply("sketch", darkened(0.4))[..., 0]
    lower_lip, opening = (polygon2mask(ink.shape, face[points][:, ::-1])
                          for points in (LOWER_LIP, MOUTH))
    eyes = [distance_from(x, y, 768, 768) < 22 for x, y in face[IRISES]]
    skin = polygon2mask(ink.shape, face[MIDDLE_OF_FACE][:, ::-1]) & ~(eyes[0] | eyes[1] | opening)
    from_ink = ndimage.distance_transform_edt(ink < 0.25)
    assert from_ink[skin | lower_lip].max() <= 4
    assert ink[ndimage.binary_erosion(opening, iterations=3)].mean() < 0.1


def test_a_pencil_keeps_a_dark_arm_dark():
    drawing = apply("sketch", PHOTO * (0.55, 0.55, 0.55, 1), **preset("sketch/pencil"))
    assert 0.15 < 1 - drawing[560:640, 120:200, 0].mean() < 0.7


def test_a_single_line_is_one_piece_and_keeps_off_the_cheeks():
    ink = apply("pen-shading", PHOTO, method="one-line", pen_width=1.5)[..., 0] < 0.7
    assert ndimage.label(ink, np.ones((3, 3)))[1] == 1
    (face,) = faces(PHOTO)
    for x, y in face[[50, 280]].astype(int):
        assert not ink[y - 10:y + 10, x - 6:x + 6].any()


def test_red_hair_is_drawn_as_strands():
    hair = np.s_[40:125, 280:420]
    photo = PHOTO.copy()
    photo[hair][..., :3] = photo[hair][..., :1] * (1, 0.5, 0.2)
    light, heavy = (1 - apply("sketch", photo, strands=weight)[70:115, 300:400, 0].mean()
                    for weight in (0.25, 0.75))
    assert heavy > light + 0.15


@pytest.mark.parametrize("way, is_hair", [((12, 1), True), ((1, 12), False)])
def test_blue_on_a_head_is_hair_only_if_it_hangs(way, is_hair):
    streaks = ndimage.gaussian_filter(np.random.default_rng(2).normal(size=PHOTO.shape[:2]), way)
    photo = PHOTO.copy()
    top = np.s_[30:125, 270:430]
    photo[top][..., :3] = (1 + 0.12 * streaks[top][..., None] / streaks.std()) * (0.3, 0.4, 0.8)
    light, heavy = (1 - apply("sketch", photo, strands=weight)[70:110, 310:390, 0].mean()
                    for weight in (0.25, 0.75))
    assert (heavy > light + 0.15) == is_hair


def test_a_face_that_fills_the_frame_is_found():
    (whole,) = faces(PHOTO)
    (left, top), (right, bottom) = whole.min(0).astype(int), whole.max(0).astype(int)
    zoom = 600 / (bottom - top)
    (close,) = faces(resized(PHOTO[top:bottom, left:right], round(zoom * (right - left)), 600))
    assert np.abs(close[IRISES] / zoom + (left, top) - whole[IRISES]).max() < 6


@pytest.mark.parametrize("drop, high", [(0.05, 0.33), (0.2, 0.42)], ids=["usual", "deep"])
def test_a_coloring_page_closes_thin_glasses(drop, high):
    (face,) = faces(PHOTO)
    eyes = face[IRISES]
    apart = np.linalg.norm(eyes[1] - eyes[0])
    y, x = np.indices(PHOTO.shape[:2])
    photo = PHOTO.copy()
    for eye_x, eye_y in eyes:
        reach = np.hypot((x - eye_x) / 0.42, (y - eye_y - drop * apart) / high) / apart
        photo[np.abs(reach - 1) < 0.05, :3] *= 0.55
    middle_x, middle_y = eyes.mean(0)
    photo[(np.abs(x - middle_x) < 0.12 * apart) & (np.abs(y - middle_y) < 2), :3] *= 0.3
    for picture, is_parted in (photo, True), (PHOTO, False):
        page = apply("sketch", picture, **preset("sketch/coloring-page"))
        areas = ndimage.label(page[..., 0] > 0.5)[0]
        for (eye_x, eye_y), (cheek_x, cheek_y) in zip(eyes, face[[205, 425]].astype(int)):
            lens = areas[int(eye_y + (drop + high - 0.14) * apart), int(eye_x)]
            cheek = areas[cheek_y + int((drop - 0.05) * apart), cheek_x]
            assert lens and cheek and (lens != cheek) == is_parted


def bearded(outline=BEARD, is_grizzled=False):
    """Stubble below the nose, which leaves the lips free."""
    (face,) = faces(PHOTO)
    inside = [polygon2mask(PHOTO.shape[:2], face[points][:, ::-1]) for points in (outline, LIPS)]
    stubble = ndimage.gaussian_filter(np.random.default_rng(1).normal(size=PHOTO.shape[:2]), 1)
    photo, beard = PHOTO.copy(), inside[0] & ~inside[1]
    if is_grizzled:
        photo[..., :3] *= 0.75
        colors = photo[beard, :3]
        photo[beard, :3] = ((0.6 * colors + 0.4 * colors.mean(1, keepdims=True))
                            * (1.08 + 1.2 * stubble[beard, None])).clip(0, 1)
    else:
        photo[beard, :3] *= (0.55 + 0.5 * stubble[beard, None]).clip(0.1, 1)
    return photo, face.astype(int)


def test_stubble_is_drawn_as_many_strands():
    photo, face = bearded()
    x, y = face[199]
    for picture, least, most in (photo, 0.15, 0.8), (PHOTO, 0, 0.05):
        chin = 1 - apply("sketch", picture)[y - 8:y + 8, x - 25:x + 25, 0]
        assert least <= chin.mean() <= most


def areas_at(photo, points):
    areas = ndimage.label(apply("sketch", photo, **preset("sketch/coloring-page"))[..., 0] > 0.5)[0]
    return [np.bincount(areas[y - 6:y + 6, x - 6:x + 6].ravel())[1:].argmax() for x, y in points]


def test_a_coloring_page_parts_a_beard_from_the_cheeks():
    photo, face = bearded()
    grizzled, _ = bearded(is_grizzled=True)
    for picture, is_parted in (photo, True), (grizzled, True), (PHOTO, False):
        chin, cheek = areas_at(picture, face[[199, 101]])
        assert (chin != cheek) == is_parted


def test_a_black_beard_in_a_soft_photo_is_black():
    (face,) = faces(PHOTO)
    inside = [polygon2mask(PHOTO.shape[:2], face[points][:, ::-1]) for points in (BEARD, LIPS)]
    beard = inside[0] & ~inside[1]
    grain = ndimage.gaussian_filter(np.random.default_rng(1).normal(size=beard.shape), 1.5)
    photo = ndimage.gaussian_filter(PHOTO, (2, 2, 0))
    photo[beard, :3] *= (0.26 + 0.2 * grain[beard, None]).clip(0.05, 1)
    ink = 1 - apply("sketch", photo, **preset("sketch/portrait"))[..., 0]
    assert ink[ndimage.binary_erosion(beard, iterations=6)].mean() > 0.6
    cheek, chin = areas_at(photo, face[[50, 199]].astype(int))
    assert cheek != chin


def test_a_coloring_page_parts_a_moustache_and_leaves_the_chin_bare():
    photo, face = bearded(MOUSTACHE)
    for picture, is_parted in (photo, True), (PHOTO, False):
        lip, chin, cheek = areas_at(picture, face[[92, 199, 101]])
        assert (lip != cheek) == is_parted and chin == cheek


def test_a_coloring_page_gives_a_cat_solid_pupils():
    page = apply("sketch", resized(sample("chelsea.png"), 902, 600),
                 **preset("sketch/coloring-page"))[..., 0]
    for x, y in (340, 230), (628, 272):
        assert ndimage.maximum_filter(page[y - 20:y + 20, x - 20:x + 20], 7).min() < 0.1
    assert page.mean() > 0.85


@pytest.mark.score
def test_the_grain_of_a_felt_hat_makes_no_worms():
    """Nearby marks run one way, or there are none."""
    photo = doubled(outside_data("bsds500/val/images/189080.jpg"))
    down, across = np.gradient(apply("sketch", photo, **preset("sketch/portrait"))[..., 0])
    ways = (across + 1j * down) ** 2
    hat = np.s_[70:270, 190:490]
    agreed = abs(ndimage.gaussian_filter(ways, 12))[hat].sum()
    assert agreed >= 0.6 * ndimage.gaussian_filter(abs(ways), 12)[hat].sum()
