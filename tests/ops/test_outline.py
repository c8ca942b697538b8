import numpy as np
import pytest
from measures import EIGHT, f_measure, is_one_thin_loop
from operations import HARD_LINES, Graph, color, to_buffer
from pictures import disc, flat, linearised, outside_data, rgba
from renders import boundaries, load, normalised, outline, pass_buffer, reference, traced
from scipy import ndimage

DEPTH, NORMAL, FACE = traced(0)
HIT = DEPTH < 1e9
TRUTH = boundaries(FACE)


def assert_matches(found, truth, least=0.995):
    assert f_measure(found > 0, truth) >= least
    assert found.sum() <= 1.1 * truth.sum()


@pytest.mark.parametrize("scene", ["courtyard", "board"])
def test_reference_renders(scene):
    depth, normal, truth = reference(scene)
    assert_matches(outline(depth=depth, normal=normal), truth)
    assert_matches(outline(depth=depth), truth, 0.99)


@pytest.mark.parametrize("orthographic", [False, True])
@pytest.mark.parametrize("seed", range(1, 5))
def test_other_views(seed, orthographic):
    depth, normal, face = traced(seed, orthographic)
    found = outline(depth=depth, normal=normal)
    assert_matches(found, boundaries(face))
    assert ndimage.binary_erosion(found, np.ones((2, 2))).sum() < 0.003 * found.sum()


def between(values):
    return np.where(HIT, (values - values[HIT].min()) / np.ptp(values[HIT]), 1)


@pytest.mark.parametrize("encoding, depth", [
    ("distance", DEPTH * 1000), ("distance", np.where(HIT, DEPTH / 1e4, np.inf)),
    ("distance", np.where(HIT, DEPTH, 0)), ("distance", -DEPTH),
    ("distance", np.where(HIT, DEPTH, np.inf).astype(np.float16)),
    ("near-black", normalised(DEPTH)), ("near-white", 1 - normalised(DEPTH, 16)),
    ("inverse", np.where(HIT, 1 / DEPTH, 0)), ("logarithmic", between(np.log(DEPTH))),
])
def test_depth_encodings(encoding, depth):
    for setting in encoding, "auto":
        assert_matches(outline(depth=depth, normal=NORMAL, depth_encoding=setting), TRUTH, 0.98)


@pytest.mark.parametrize("bits", [8, 16])
@pytest.mark.parametrize("opened", [np.asarray, linearised])
def test_the_steps_of_a_coarse_pass_are_no_lines(bits, opened):
    found = outline(depth=opened(normalised(DEPTH, bits))) > 0
    assert found.sum() > 200
    assert ndimage.binary_dilation(TRUTH, EIGHT, 2)[found].mean() > 0.98


@pytest.mark.parametrize("normal", [
    NORMAL / 2 + 0.5, ((NORMAL / 2 + 0.5) * 255).round() / 255, linearised(NORMAL / 2 + 0.5),
    (NORMAL / 2 + 0.5) * HIT[..., None]])
def test_normal_encodings(normal):
    assert f_measure(outline(normal=normal) > 0, outline(normal=NORMAL) > 0) > 0.999


def test_antialiased_normals_give_one_line():
    fine = traced(0, width=1440, height=900)[1].reshape(300, 3, 480, 3, 3).mean((1, 3))
    assert_matches(outline(depth=DEPTH, normal=fine), TRUTH, 0.99)


@pytest.mark.parametrize("angle, lines", [(40, 0), (50, 1)])
def test_the_crease_angle(angle, lines):
    normal = flat([0, 0, 1])[..., :3]
    normal[:, 32:] = -np.sin(np.radians(angle)), 0, np.cos(np.radians(angle))
    assert outline(normal=normal).sum() == 64 * lines
    assert outline(normal=normal, crease_angle=30).sum() == 64


def test_the_numbering_of_ids_does_not_matter():
    ids = (FACE // 3) % 7
    expected = outline(id=ids)
    assert_matches(expected, boundaries(ids))
    renumbered = np.array([900, 3, 0.5, -2, 901, 0, 1e6])[ids]
    coloured = np.random.default_rng(0).random((7, 3))[ids]
    assert (outline(id=renumbered) == expected).all() and (outline(id=coloured) == expected).all()


def test_specks_go():
    depth = np.where(disc(20, 64) > 0.5, 5.0, 9.0)
    depth[5, 5] = depth[32, 32] = 7
    assert is_one_thin_loop(outline(depth=depth) > 0)


def test_colour_finds_a_label_and_does_not_double_a_silhouette():
    shape = disc(40, 100) > 0.5
    picture = rgba(shape * 0.8)
    picture[40:60, 40:60, :3] = 0.2
    depth = np.where(shape, 5.0, 9.0)
    plain, labelled = (outline(picture, depth=depth, color_edges=on) > 0 for on in (False, True))
    assert is_one_thin_loop(plain) and is_one_thin_loop(labelled & ~plain)


def test_views_show_each_source():
    passes = dict(depth=DEPTH, normal=NORMAL, id=FACE // 3)
    for view in "normal", "id":
        assert (outline(view=view, fillet_width=0, **passes)
                == outline(fillet_width=0, **{view: passes[view]})).all()
    assert 0 < outline(view="depth", **passes).sum() < outline(**passes).sum()


def ridge_and_cliff():
    """A crease at x = 29, and breaks at x = 59 (near) and 89 (far)."""
    x = np.tile(np.arange(120), (64, 1))
    normal = np.where((x < 30)[..., None], [-1, 0, 0], [0, 0, 1])
    return dict(depth=np.select([x < 60, x < 90], [5, 50], 51.0), normal=normal)


def widths(**settings):
    row = outline(**ridge_and_cliff(), antialias=True, width=4, **settings)[32]
    return [row[x - 10:x + 10].sum() for x in (30, 60, 90)]


def test_weights_and_distance():
    assert widths(silhouette_weight=2, crease_weight=0.5) == pytest.approx([2, 8, 8], abs=0.05)
    assert widths(crease_weight=0) == pytest.approx([0, 4, 4], abs=0.05)
    _, near, far = widths(distance_fade=0.8)
    assert near == pytest.approx(4, abs=0.05) and far < 2


def test_small_parts_stay_readable():
    ids = np.tile(np.arange(96) // 4, (96, 1))
    assert outline(id=ids, width=5, antialias=True, max_density=1)[20:70, 20:70].mean() > 0.8
    assert outline(id=ids, width=5, antialias=True)[20:70, 20:70].mean() < 0.55


def test_a_shallow_slope_has_no_stairs():
    y, x = np.mgrid[:40, :400]
    ink = outline(id=y > 12.3 + x / 37, antialias=True, width=2)
    middle = ((ink * y).sum(0) / ink.sum(0))[5:-5]
    assert np.ptp(middle - x[0, 5:-5] / 37) < 0.15


def pass_edges(values, **settings):
    return Graph("pass-edges", pass_buffer(values), **HARD_LINES, **settings).render()[..., 0]


@pytest.mark.parametrize("kind, values", [("depth", DEPTH), ("normal", NORMAL), ("id", FACE)])
def test_pass_edges_has_the_same_detectors(kind, values):
    assert (pass_edges(values, **{"pass": kind}) == outline(**{kind: values})).all()


def test_packed_passes():
    in_alpha = np.dstack([NORMAL / 2 + 0.5, normalised(DEPTH) * 0.99 + 0.01])
    in_blue = np.dstack([NORMAL[..., :2] / 2 + 0.5, between(np.log(DEPTH))])
    for packed in in_alpha, in_blue:
        assert_matches(pass_edges(packed, **{"pass": "packed"}), TRUTH, 0.98)


def test_third_party_passes_give_whole_lines():
    folder = outside_data("third-party-passes/creativeflow")
    depth, normal, ids = (load(folder / f"{name}000004.png", "R'G'B'A float")
                          for name in ("depth", "normal", "objectid"))
    found = outline(depth=depth, normal=normal, id=ids) > 0
    assert ndimage.binary_dilation(found, EIGHT)[outline(id=ids) > 0].mean() > 0.99
    assert found.mean() < 0.015


def foam(surface, scene, **settings):
    graph = Graph("intersection", to_buffer(flat(0, 100, 4)), False, ink=color(1, 0, 0), **settings)
    graph.connect("aux", pass_buffer(surface))
    graph.connect("aux2", pass_buffer(scene))
    return graph.render()[0]


def test_foam_lies_where_the_depths_meet():
    water, shore = np.full((4, 100), 0.5), np.tile(0.4505 + np.arange(100) / 1000, (4, 1))
    nearness = 1 - abs(shore - water)[0] / 0.01
    band = np.outer(nearness > 0, [1, 0, 0])
    np.testing.assert_allclose(foam(water, shore)[:, :3], band, 0, 1e-5)
    t = nearness.clip(0, 1)
    np.testing.assert_allclose(foam(water, shore, softness=1)[:, 0], 3 * t**2 - 2 * t**3, 0, 1e-3)
    assert not foam(water * 2e10, water * 2e10)[:, 0].any()
