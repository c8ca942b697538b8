"""Small inputs that edge detectors often get wrong."""
import numpy as np
import pytest
from measures import EIGHT, f_measure, is_one_thin_loop, neighbours
from operations import Graph, apply, color, lines, strength, to_buffer
from pictures import disc, distance_from, flat, rgba, sample, square_on_clear, step
from scipy import ndimage

SOFT = ["gradient", "sobel"]
THIN = ["canny", "line-art"]
TURNS = [lambda a: a, lambda a: a[:, ::-1], lambda a: a.swapaxes(0, 1)]


@pytest.mark.parametrize("name", SOFT + THIN)
@pytest.mark.parametrize("stored", ["R'G'B' u8", "R'G'B'A float", "Y' u16", "Y'A u8"])
@pytest.mark.parametrize("alpha", [1, 0.6])
def test_the_border_is_no_edge(name, stored, alpha):
    assert not strength(name, rgba(np.full((16, 16), 0.7), alpha), stored=stored).any()


@pytest.mark.parametrize("turn", TURNS)
def test_sobel_answers_on_both_sides_of_a_step(turn):
    expected = np.zeros((64, 64))
    expected[:, 31:33] = 0.6
    result = turn(strength("sobel", turn(step(0.2, 0.8)), gain=1))
    np.testing.assert_allclose(result, expected, atol=1e-5)


@pytest.mark.parametrize("name", THIN)
@pytest.mark.parametrize("turn", TURNS)
def test_a_step_gives_one_line(name, turn):
    found = turn(lines(name, turn(step(0.2, 0.8))))
    assert found.sum() == 64
    assert found[:, 31].all() or found[:, 32].all()


@pytest.mark.parametrize("name", THIN)
def test_a_square_gives_one_closed_loop(name):
    picture = flat(0)
    picture[20:40, 20:40] = 1
    found = lines(name, picture)
    assert is_one_thin_loop(found)
    assert 17**2 <= ndimage.binary_fill_holes(found).sum() <= 22**2


@pytest.mark.parametrize("name", SOFT)
def test_dark_and_light_steps_are_equally_strong(name):
    dark, light = (strength(name, step(v / 255, (v + 30) / 255)).max() for v in (10, 215))
    assert dark > 0.1
    assert dark == pytest.approx(light, abs=1e-4)


@pytest.mark.parametrize("tone", [10, 215])
@pytest.mark.parametrize("sigma", [0, 1, 2, 5])
def test_cannys_thresholds_are_step_heights(tone, sigma):
    picture = step(tone / 255, (tone + 30) / 255)
    for threshold, expected in (29 / 255, 64), (31 / 255, 0):
        settings = dict(auto=False, low=threshold, high=threshold, sigma=sigma)
        assert lines("canny", picture, **settings).sum() == expected


@pytest.mark.parametrize("name", SOFT + THIN)
def test_colours_of_equal_brightness_have_an_edge(name):
    picture = step(np.array([200, 60, 60]) / 255, np.array([60, 131, 60]) / 255)
    assert strength(name, picture)[:, 31:33].sum(1).min() > 0.5


@pytest.mark.parametrize("name", SOFT + THIN)
def test_black_on_transparency_has_an_outline(name):
    found = strength(name, square_on_clear()) > 0.25
    regions, _ = ndimage.label(~found)
    assert 0 != regions[16, 16] != regions[0, 0] != 0
    assert not found[13:19, 13:19].any() and not found[:8].any()


@pytest.mark.parametrize("name", SOFT + THIN)
def test_ink_on_clear_has_no_fringe(name):
    result = apply(name, square_on_clear(), style="ink-on-clear", ink=color(1, 0, 0))
    np.testing.assert_allclose(result[..., :3], flat([1, 0, 0], 32)[..., :3], atol=1e-5)
    np.testing.assert_allclose(result[..., 3], strength(name, square_on_clear()), atol=1e-5)


@pytest.mark.parametrize("name", THIN)
@pytest.mark.parametrize("photo", ["coffee.png", "chelsea.png", "rocket.jpg"])
def test_exposure_does_not_change_the_lines(name, photo):
    full = sample(photo)
    dull = rgba(((0.5 + (full[..., :3] - 0.5) / 4) * 255).round() / 255)
    patched = dull.copy()
    patched[:10, :10, :3], patched[:10, 10:20, :3] = 0, 1
    expected = lines(name, full)
    assert f_measure(lines(name, dull), expected) > 0.9
    assert f_measure(lines(name, patched), expected) > 0.9


def test_bilateral_without_tolerance_changes_nothing():
    board = rgba(0.4 + 0.2 * (np.indices((16, 16)).sum(0) % 2))
    np.testing.assert_array_equal(apply("bilateral", board, sigma_range=0), board)


@pytest.mark.parametrize("name", SOFT + THIN + ["bilateral"])
def test_missing_pixels_leave_no_trace(name):
    picture = flat(0.5, 32)
    picture[8, 8, 0], picture[20, 21, :3] = np.nan, np.inf
    expected = flat(0.5 if name == "bilateral" else 0, 32)
    settings = {} if name == "bilateral" else {"style": "white-on-black"}
    np.testing.assert_allclose(apply(name, picture, **settings), expected, atol=1e-6)


def fading_step():
    values = np.zeros((256, 1024))
    values[128:] = np.linspace(1, 0.05, 1024)
    return rgba(values)


@pytest.mark.parametrize("turn", TURNS)
def test_hysteresis_follows_a_line_over_the_whole_layer(turn):
    settings = dict(auto=False, low=0.04, high=0.9, antialias=False)
    assert turn(lines("canny", turn(fading_step()), **settings))[127:129].any(0).all()
    assert not lines("canny", turn(fading_step()[:, 512:]), **settings).any()


@pytest.mark.parametrize("name", THIN)
def test_a_preview_of_the_faint_end_is_the_result(name):
    crop = Graph(name, to_buffer(fading_step())).render((768, 0, 256, 256))
    np.testing.assert_array_equal(crop, apply(name, fading_step())[:, 768:])


@pytest.mark.parametrize("name", THIN)
@pytest.mark.parametrize("width", [0.5, 1, 2.5, 9])
def test_lines_have_their_width_and_follow_the_edge_between_pixels(name, width):
    ink = strength(name, rgba(disc(40.3, 128)), width=width)
    radius = distance_from(64, 64, 128, 128)
    assert ink.sum() == pytest.approx(2 * np.pi * 40.3 * width, rel=0.06)
    ideal = np.clip(width / 2 + 0.5 - abs(radius - 40.3), 0, min(width, 1))
    assert abs(ink - ideal).max() < 0.3


@pytest.mark.parametrize("width", [2, 3, 6])
def test_hard_lines_have_their_width(width):
    assert (lines("canny", step(0, 1), width=width).sum(1) == width).all()


@pytest.mark.parametrize("name", THIN)
def test_more_detail_gives_more_lines(name):
    counts = [lines(name, sample(), detail=detail).sum() for detail in np.linspace(0, 1, 6)]
    assert counts[0] > 0 and (np.diff(counts) > 0).all()


def lines_near_a_disc_in_grain(name, size, **settings):
    """The middle 60×60 pixels, after checking that they hold the circle and the rest little."""
    grain = np.random.default_rng(0).normal(0, 0.03, (size, size, 3))
    found = lines(name, rgba(0.3 + 0.4 * disc(20, size)[..., None] + grain), **settings)
    middle = found[size // 2 - 30:size // 2 + 30, size // 2 - 30:size // 2 + 30]
    assert f_measure(middle, abs(distance_from(30, 30, 60, 60) - 20) < 0.5) > 0.95
    assert found.sum() < 200
    return middle


@pytest.mark.parametrize("name, size, settings", [
    ("canny", 600, {}), ("line-art", 480, {}), ("line-art", 600, dict(scale=1))])
def test_grain_around_a_small_subject_gives_no_lines(name, size, settings):
    assert is_one_thin_loop(lines_near_a_disc_in_grain(name, size, **settings))


def test_a_loop_from_a_reduced_copy_stays_closed_in_grain():
    """Over 0.24 megapixels, line art draws the enlarged strokes of a copy with a pen. With or
    without grain, that fills some corners of their stairs, where a pixel has a third neighbour."""
    found = lines_near_a_disc_in_grain("line-art", 600)
    assert ndimage.label(found, EIGHT)[1] == 1 and ndimage.label(~found)[1] == 2
    assert neighbours(found).min() == 2
    assert not ndimage.binary_erosion(found, np.ones((2, 2))).any()
