"""Outlines of antialiased renders with rounded edges."""
import cv2
import numpy as np
import pytest
from measures import EIGHT, f_measure, is_one_thin_loop
from operations import Graph
from pictures import disc
from presets import preset
from renders import (boundaries, cryptomatte, marched, outline, pass_buffer, reference, rounded_box,
                     traced)
from scipy import ndimage
from scipy.spatial import cKDTree

HALF, SIZE = 55, 200


def ridges(radius, project, whole=False):
    """Of the three fillets that face the viewer: their straight parts, or on to the corners."""
    side = HALF - radius * (1 - 0.5**0.5)
    along = np.linspace(-1, 1, 200) * (HALF if whole else HALF - radius)
    for axis in range(3):
        points = np.tile([-side, -side, side], (200, 1))
        points[:, axis] = along
        yield project(points)


def ink_points(ink):
    return np.argwhere(ink > 0.5)[:, ::-1] + 0.5


def rim(depth):
    return np.argwhere(boundaries(depth < 1e9))[:, ::-1] + 1


@pytest.mark.parametrize("width, samples, turn", [
    (3, 3, 0.6), (6, 3, 0.9), (10, 3, 0.5), (15, 3, 0.7), (4, 1, 0.8), (15, 1, 0.6)])
@pytest.mark.parametrize("antialias", [False, True])
def test_each_fillet_has_one_line(width, samples, turn, antialias):
    radius = width / 2**0.5
    depth, normal, project = marched(rounded_box(HALF, radius), SIZE, turn, samples=samples)
    ink = ink_points(outline(depth=depth, normal=normal, fillet_width=16, antialias=antialias,
                             width=1 + 0.3 * antialias))
    if samples == 1 or not antialias:
        ink += 0.5  # A pixel stands for the edge at its lower right.
    for ridge in ridges(radius, project):
        assert (cKDTree(ink).query(ridge)[0] < 1.5).mean() >= 0.95
    truth = np.vstack([*ridges(radius, project, True), rim(depth)])
    assert (cKDTree(truth).query(ink)[0] > 2).mean() < 0.02


def test_a_much_wider_fillet_has_none():
    depth, normal, _ = marched(rounded_box(HALF, 14), SIZE)
    assert is_one_thin_loop(outline(depth=depth, normal=normal, fillet_width=8) > 0)
    assert not is_one_thin_loop(outline(depth=depth, normal=normal) > 0)


@pytest.mark.parametrize("name", ["outline/manual", "outline/comic"])
@pytest.mark.parametrize("zoom", [1, pytest.param(5.4, marks=pytest.mark.score)])
def test_the_presets_draw_a_wide_fillet_at_any_size(name, zoom):
    """It is 20 pixels wide at 400, and the larger render is 3840 by 2160."""
    radius = 20 / 2**0.5
    depth, normal, project = marched(rounded_box(HALF, radius), SIZE, samples=1)
    depth = cv2.resize(depth, None, None, zoom, zoom, cv2.INTER_NEAREST_EXACT)
    normal = cv2.resize(normal, None, None, zoom, zoom, cv2.INTER_LINEAR) * (depth < 1e9)[..., None]
    margins = (np.array([400, 400] if zoom == 1 else [2160, 3840]) - len(depth)) // 2
    normal = np.pad(normal, [(margins[0],) * 2, (margins[1],) * 2, (0, 0)])
    settings = {**preset(name), "style": "white-on-black", "antialias": True}
    ink = ink_points(2 * outline(normal=normal, **settings)) - margins[::-1]
    for ridge in ridges(radius, project):
        assert (cKDTree(ink).query(zoom * ridge)[0] < 1.5 * zoom).mean() >= 0.95
    truth = np.vstack([*ridges(radius, project, True), rim(depth) / zoom])
    assert (cKDTree(zoom * truth).query(ink)[0] > 4 * zoom).mean() < 0.02


def test_a_fillet_at_the_limit_is_drawn_whole_or_not_at_all():
    depth, normal, project = marched(rounded_box(HALF, 14), SIZE)
    for limit in range(13, 22, 2):
        ink = cKDTree(ink_points(outline(depth=depth, normal=normal, fillet_width=limit)))
        for ridge in ridges(14, project):
            assert not 0.1 < (ink.query(ridge)[0] < 2).mean() < 0.9


def enlarged(values, times, how):
    return cv2.resize(values, None, None, times, times, how)


@pytest.mark.parametrize("soften", [
    lambda depth: depth, lambda depth: ndimage.gaussian_filter(depth, 0.7),
    lambda depth: ndimage.gaussian_filter(depth, 1.5),
    lambda depth: enlarged(depth, 2, cv2.INTER_LINEAR),
    lambda depth: enlarged(depth, 2, cv2.INTER_CUBIC),
    lambda depth: enlarged(ndimage.gaussian_filter(depth, 0.7), 2, cv2.INTER_LINEAR),
    lambda depth: enlarged(depth, 3, cv2.INTER_LINEAR)])
@pytest.mark.parametrize("is_hard", [False, True])
@pytest.mark.parametrize("bits", [8, 24])
def test_soft_depth_gives_one_ring(soften, is_hard, bits):
    cover = disc(60, 200).round() if is_hard else disc(60, 200)
    depth = (soften(0.8 - 0.5 * cover) * (2**bits - 1)).round() / (2**bits - 1)
    ring, middle = outline(depth=depth) > 0, len(depth) / 2
    assert ndimage.label(ring, EIGHT)[1] == 1 and ndimage.label(~ring)[1] == 2
    assert abs(np.hypot(*(ink_points(ring) + 0.5 - middle).T) - 0.6 * middle).max() < 2


def test_a_rim_keeps_its_curve_where_others_meet_it():
    """A ball touches the horizon, and a smaller one is half behind it."""
    y, x = (np.mgrid[:800, :1040] + 0.5) / 4
    front, back = np.hypot(x - 100, y - 91) < 60, np.hypot(x - 172, y - 130) < 45
    label = np.where(front, 1, np.where(back, 2, 3 * (y > 30)))
    normal = np.array([(0, 0, 0), (0, 0, 1), (0.8, 0, 0.6), (0, 1, 0)])[label]
    ink = outline(depth=np.array([1e10, 5, 7, 9])[label[2::4, 2::4]], antialias=True, width=1.5,
                  normal=normal.reshape(200, 4, 260, 4, 3).mean((1, 3)))
    turn = np.linspace(0, 2 * np.pi, 720)
    on_rim = ndimage.map_coordinates(ink, [90.5 + 60 * np.sin(turn), 99.5 + 60 * np.cos(turn)],
                                     order=1)
    assert on_rim.min() > 0.3


@pytest.mark.parametrize("scene", ["courtyard", "board"])
def test_sharp_scenes_keep_their_lines(scene):
    depth, normal, truth = reference(scene)
    assert f_measure(outline(depth=depth, normal=normal, fillet_width=16) > 0, truth) > 0.995


def ball(radius):
    return lambda p: np.linalg.norm(p, axis=1) - radius


def torus(tube):
    return lambda p: np.hypot(np.hypot(p[:, 0], p[:, 1]) - 40, p[:, 2]) - tube


@pytest.mark.parametrize("shape", [ball(6), ball(14), ball(50), torus(4), torus(8), torus(15)])
def test_nothing_on_a_sphere_or_a_torus(shape):
    depth, normal, _ = marched(shape, 120, tilt=1)
    ink = outline(depth=depth, normal=normal, fillet_width=16) > 0
    assert ink.any() and ndimage.binary_dilation(boundaries(depth < 1e9), EIGHT, 2)[ink].all()


def test_pass_edges_finds_them_in_the_normals_alone():
    _, normal, project = marched(rounded_box(HALF, 7), SIZE)
    ink = Graph("pass-edges", pass_buffer(normal), fillet_width=16, style="white-on-black",
                width=1.3, **{"pass": "normal"}).render()[..., 0]
    for ridge in ridges(7, project):
        assert (cKDTree(ink_points(ink)).query(ridge)[0] < 1.5).mean() >= 0.95


@pytest.mark.parametrize("degrees", [0.3, 3, 20, 44])
def test_a_straight_edge_lies_within_a_quarter_of_a_pixel(degrees):
    """Its depth is taken anywhere in each pixel, as Cycles does."""
    slope = np.tan(np.radians(degrees))
    y, x = (np.mgrid[:1920, :1600] + 0.5) / 8
    cover = (y > 20.3 + slope * x).reshape(240, 8, 200, 8).mean((1, 3))
    depth = np.where(np.random.default_rng(0).random(cover.shape) < cover, 5, 1e10)
    ink = outline(depth=depth, normal=cover[..., None] * [0, 0.6, 0.8], antialias=True, width=2)
    middle = (ink * (np.arange(240)[:, None] + 0.5)).sum(0) / ink.sum(0)
    miss = (middle - 20.3 - slope * (np.arange(200) + 0.5)) * np.cos(np.radians(degrees))
    assert abs(miss[4:-4]).max() < 0.25


def test_a_thin_rod_is_one_line():
    def rod(p):
        return np.hypot(p[:, 0] - 0.2 * p[:, 2], p[:, 1]).clip(abs(p[:, 2]) - 60) - 1
    depth, normal, _ = marched(rod, 140, turn=1.4, tilt=0.2)
    ink = outline(depth=depth, normal=normal, antialias=True)
    assert ndimage.label(ink < 0.4)[1] == 1, "no rungs enclose anything"
    np.testing.assert_allclose(ink[40:100].sum(1), 1.02, atol=0.15)


def test_a_weak_crease_is_decided_along_its_whole_line():
    """An angle that wavers about the threshold gives no dashes."""
    def pieces(mean):
        angle = np.radians(mean + 6 * np.sin(np.arange(200) / 5))[:, None]
        turned = np.dstack([-np.sin(angle), 0 * angle, np.cos(angle)])
        share = (np.arange(60) - 29.5).clip(0, 1)[:, None]
        normal = (1 - share) * [0, 0, 1] + share * turned
        normal[:, :8] *= [[0]] * 6 + [[0.5], [1]]
        return ndimage.label(outline(normal=normal)[:, 20:], EIGHT)[1]
    assert (pieces(46), pieces(36)) == (1, 0)


def mist(bits=None, stretch=1):
    """Antialiased, and with the square of the distance."""
    fine = (traced(3, width=1440, height=900)[0] / 60).clip(0, 1) ** 2
    values = fine.reshape(300, 3, 480, 3).mean((1, 3))
    return (values**0.5 * 255).round() / 255 * stretch if bits else values


def test_mist_gives_the_breaks_of_depth():
    depth, normal, _ = traced(3)
    depth = np.where(depth < 60, depth, 1e10)
    breaks = outline(depth=depth, normal=normal, view="depth", depth_step=3) > 0
    found = outline(depth=mist()) > 0
    assert ndimage.binary_dilation(found, EIGHT, 2)[breaks & (depth < 40)].mean() > 0.95


@pytest.mark.parametrize("stretch", [1, 0.937])
def test_mist_of_8_bits_has_no_terraces(stretch):
    found = outline(depth=mist(8, stretch)) > 0
    near_an_edge = ndimage.binary_dilation(boundaries(traced(3)[2]), EIGHT, 3)
    assert found.sum() > 1000 and near_an_edge[found & (traced(3)[0] < 50)].mean() > 0.97


@pytest.mark.parametrize("outside", [7.4e17, 0])
def test_cryptomatte_gives_one_ring(outside):
    ring = outline(id=cryptomatte(disc(45, 120), outside=outside)) > 0
    assert is_one_thin_loop(ring) and f_measure(ring, boundaries(disc(45, 120) > 0.5)) == 1
