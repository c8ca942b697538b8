"""Sketch, on a face made of geometry and on real ones."""
import numpy as np
import pytest
from measures import f_measure
from operations import apply
from pictures import distance_from, rgba, sample
from PIL import Image
from portraits import figures, portraits, resized
from presets import preset
from scipy import ndimage

SIZE = 800
Y, X = np.mgrid[:SIZE, :SIZE] + 0.5
HEAD = distance_from(400, 400, SIZE, SIZE)
PUPILS = np.minimum(*(distance_from(x, 330, SIZE, SIZE) for x in (310, 490)))
BROWS = np.maximum(abs(Y - 280), abs(abs(X - 400) - 90) - 35)
MOUTH = np.maximum(abs(HEAD - 130), abs(X - 400) - 70 + 999 * (Y < 400))
HAIR = np.maximum(HEAD - 250, Y - 220)
CHEEKS = (HEAD < 235) & (Y > 360) & (MOUTH > 15)
LIGHT, DARK = (0.9, 0.72, 0.62), (0.33, 0.2, 0.14)


def face(skin=LIGHT, ground=(0.45, 0.6, 0.8)):
    picture = np.full((SIZE, SIZE, 3), ground, float)
    for distance, paint in ((HEAD - 250, skin), (HAIR, 0.05), (PUPILS - 9, 0.04),
                            (BROWS - 5, np.multiply(skin, 0.3)),
                            (MOUTH - 1.5, np.multiply(skin, 0.6))):
        picture += np.clip(0.5 - distance, 0, 1)[..., None] * (paint - picture)
    return picture


def ink(picture, **settings):
    """As anything is drawn that is no known figure. test_portraits.py has those."""
    unknown = dict(background="keep", faces=False)
    return 1 - apply("sketch", rgba(picture), **{**settings, **unknown})[..., 0]


def crossings(line):
    return ndimage.label(line > 0.5)[1]


def grainy(picture, sigma):
    return picture + np.random.default_rng(0).normal(0, sigma, picture.shape)


@pytest.mark.parametrize("picture", [
    face(), face(DARK), face() * 0.2, face(ground=(5, 5, 5)) * 0.2, grainy(face(), 0.04),
], ids=["light", "dark", "dim", "backlit", "grainy"])
def test_a_face_keeps_its_features_and_its_skin_stays_clean(picture):
    drawing = ink(picture)
    assert drawing[PUPILS < 7].min() > 0.9 and drawing[BROWS < 3].min() > 0.9
    assert drawing[HAIR < -4].mean() > 0.99
    assert drawing[CHEEKS].mean() < 0.001
    assert [crossings(drawing[480:560, x]) for x in range(345, 456, 10)] == [1] * 12


@pytest.mark.parametrize("settings", [{}, preset("sketch/coloring-page")], ids=["default", "page"])
def test_an_outline_is_closed_and_single(settings):
    drawing = ink(face(), **settings)
    areas = ndimage.label(drawing < 0.5)[0]
    assert 0 < areas[400, 400] != areas[5, 5] > 0
    assert [crossings(drawing[600:, x]) for x in range(300, 501, 20)] == [1] * 11
    assert not drawing[(HEAD > 258)].any()


def test_outlines_are_heavier_than_inner_lines_and_can_be_left_out():
    drawing = ink(face())
    assert drawing[600:, 400].sum() > drawing[480:560, 400].sum()
    assert ink(face(ground=(0.6, 0.8, 0.9)), outlines=0)[600:, 400].sum() == 0


def test_without_blacks_only_narrow_things_are_solid():
    drawing = ink(face(), blacks=0)
    assert drawing[HAIR < -15].max() == 0 and drawing[BROWS < 3].min() > 0.9


@pytest.fixture(scope="module")
def cat():
    return resized(sample("chelsea.png")[..., :3], 902, 600)


@pytest.mark.parametrize("setting", ["detail", "texture", "blacks"])
def test_more_of_a_setting_is_more_ink(setting, cat):
    little, some, much = (ink(cat, **{setting: value}).mean() for value in (0.1, 0.5, 0.9))
    assert little * 1.05 < some < much / 1.05


def test_texture_leaves_calm_places_alone():
    fur = ndimage.gaussian_filter(grainy(np.zeros((SIZE, SIZE)), 0.5), (7, 1.2))
    picture = face() + (fur * (HEAD > 250))[..., None]
    bare, furry = (ink(picture, texture=amount) for amount in (0, 1))
    assert bare[HEAD > 300].mean() < 0.005 < 0.05 < furry[HEAD > 300].mean()
    assert abs(bare - furry)[HEAD < 200].mean() < 0.001


@pytest.mark.score
def test_a_large_photo_gives_the_same_drawing_with_sharp_edges(cat):
    large = resized(cat, 3608, 2400)
    drawing = ink(large)
    small = ink(resized(large, 1203, 800, Image.Resampling.BOX))
    assert f_measure(resized(drawing, 1203, 800, Image.Resampling.BOX) > 0.5, small > 0.5) > 0.9
    grey = abs(drawing - 0.5) < 0.45
    assert ndimage.binary_erosion(grey, np.ones((3, 3))).sum() < grey.sum() / 1000


@pytest.mark.score
def test_a_small_size_draws_what_only_the_full_picture_shows():
    columns = np.arange(2400)
    picture = np.full((2400, 2400), 0.8)
    picture[800:1600, (columns % 10 < 3) & (abs(columns - 1200) < 25)] = 0.2
    assert crossings(ink(picture, size=0.35, texture=1)[1200]) == 5


def test_pencil_is_grey_in_the_shadows_on_white_paper():
    picture = face(ground=(1, 1, 1)) * np.clip((700 - X) / 300, 0.35, 1)[..., None]
    drawing = ink(picture, **preset("sketch/pencil"))
    assert drawing[:, :100].max() == 0
    assert 0.1 < drawing[CHEEKS & (X > 580)].mean() < 0.6


@pytest.mark.score
@pytest.mark.parametrize("settings, least_mean, least", [
    ({}, 0.58, 0.35), (dict(background="keep", faces=False), 0.72, 0.5)], ids=["known", "unknown"])
def test_real_faces_are_kept(settings, least_mean, least):
    table = np.array([figures(photo, apply("sketch", photo, **settings), box)
                      for photo, box in portraits()])
    likeness, specks, _, _ = table.mean(0)
    assert likeness >= least_mean and table[:, 0].min() >= least and specks <= 20


@pytest.mark.parametrize("bridge, pieces", [(250, 1), (5, 2)])
def test_a_gap_with_no_edge_in_it_is_bridged_only_so_far(bridge, pieces):
    picture = np.ones((100, 300))
    picture[49:52, 20:140] = picture[49:52, 160:280] = 0
    lines = apply("line-art", rgba(picture), mode="centerline", close_gaps=30, max_bridge=bridge)
    assert crossings(1 - lines[45:56, 20:280, 0].min(0)) == pieces


def test_a_scene_has_paper_hatching_and_black_by_its_areas():
    picture = np.ones((600, 800, 4), np.float32)
    picture[..., :3] = 0.45, 0.6, 0.85
    wall, roof, door = np.s_[290:440, 270:370], np.s_[190:240, 290:510], np.s_[340:440, 430:470]
    picture[270:460, 250:550, :3] = 0.95
    picture[170:270, 250:550, :3] = 0.55, 0.2, 0.15
    picture[320:460, 410:490, :3] = 0.04
    ink = 1 - apply("sketch", picture, **preset("sketch/portrait"))[..., 0]
    assert ink[:120].max() == ink[wall].max() == 0 and ink[door].min() == 1
    assert 0.12 < ink[roof].mean() < 0.5 and ndimage.label(ink[roof] > 0.5)[1] > 20


def test_close_print_on_a_scenes_motif_is_no_litter():
    picture = np.full((900, 900, 4), (0.5, 0.45, 0.4, 1), np.float32)
    picture[250:650, 250:650, :3] = 0.3, 0.8, 0.95
    letters = [np.s_[y:y + 26, x:x + 6] for y in range(330, 570, 34) for x in range(330, 570, 12)]
    for letter in letters:
        picture[(*letter, np.s_[:3])] = 0.05
    ink = 1 - apply("sketch", picture, **preset("sketch/portrait"))[..., 0]
    assert min(ink[letter].mean() for letter in letters) > 0.5
