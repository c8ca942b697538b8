"""Drawings of houses, cars and trees, which are painted at known places."""
import numpy as np
import pytest
from operations import apply
from pictures import rgba, sample
from scipy import ndimage
from sitter import X, Y, area_at, ellipse, grain, ink_of, page_of
from skimage.draw import polygon2mask
from skimage.measure import perimeter

WALL = [(150, 330), (600, 290), (610, 620), (160, 640)]
ROOF = [(130, 332), (370, 130), (620, 288)]
WINDOWS = [(x, y) for x in (230, 310, 390, 470, 540) for y in (400, 490)]


def polygon(corners):
    return polygon2mask(X.shape, np.array(corners)[:, ::-1])


def box(middle, wide, high):
    return (abs(X - middle[0]) < wide) & (abs(Y - middle[1]) < high)


def painted(ground, *shapes):
    """Softened and grainy, in uneven light."""
    colors = np.full((*X.shape, 3), ground, float)
    for shape, color in shapes:
        colors = np.where(shape[..., None], color, colors)
    colors = ndimage.gaussian_filter(colors, (0.8, 0.8, 0))
    return rgba((colors * (1 + 0.03 * grain(40)) + 0.012 * grain(0.7)).clip(0, 1))


def overlap(area, shape):
    return (area & shape).sum() / (area | shape).sum()


def house():
    windows = np.any([box(middle, 11, 15) for middle in WINDOWS], 0)
    # Ivy frays the wall's foot.
    ivy = ellipse((380, 632), 200, 7) & (grain(2.5)[..., 0] > 0.5)
    return painted((0.6, 0.75, 0.95), (polygon(WALL), (0.9, 0.8, 0.6)),
                   (polygon(ROOF), (0.6, 0.2, 0.15)), (windows, (0.2, 0.25, 0.35)), (ivy, 0.3))


@pytest.fixture(scope="module")
def house_page():
    return page_of(house())


def test_a_house_has_straight_lines(house_page):
    for start, end in (WALL[1], WALL[2]), (WALL[3], WALL[0]), ROOF[:2], ROOF[1:]:
        way = np.subtract(end, start) / np.hypot(*np.subtract(end, start))
        steps = np.linspace(-5, 5, 41)
        places = (np.linspace(start, end, 40)[3:-3, None]
                  + steps[:, None] * (-way[1], way[0]))
        ink = 1 - ndimage.map_coordinates(house_page, places.T[::-1], order=1).T
        assert np.ptp(ink @ steps / ink.sum(1)) < 0.7


def test_small_windows_are_areas_with_corners(house_page):
    for middle in WINDOWS:
        area = area_at(house_page, middle)
        assert overlap(area, box(middle, 10, 14)) > 0.8
        assert area[ndimage.find_objects(area.astype(int))[0]].mean() > 0.9


def test_a_car_has_whole_tyres_though_they_merge_with_its_shadow():
    wheels = (230, 470), (540, 470)
    shapes = [(box((384, 500), 300, 45), 0.06), (box((384, 400), 290, 70), (0.8, 0.15, 0.1))]
    for middle in wheels:
        shapes += [(ellipse(middle, 60, 66), 0.06), (ellipse(middle, 33, 37), 0.75)]
    page = page_of(painted(0.7, *shapes))
    for middle in wheels:
        tyre = ellipse(middle, 50, 55) & ~ellipse(middle, 33, 37)
        assert overlap(area_at(page, (middle[0], middle[1] + 46)), tyre) > 0.7


def test_a_plate_on_a_dark_table_is_round_and_has_no_tyre():
    page = page_of(painted(0.08, (ellipse((384, 384), 110, 110), 0.85)))
    radii = np.hypot(X - 384, Y - 384)[page < 0.5]
    assert radii.size > 1000 and abs(radii - 110).max() < 3.5


def test_a_spoon_in_a_red_shadow_is_no_wheel():
    page = page_of(painted((0.75, 0.25, 0.1), (box((384, 384), 85, 85), (0.25, 0.04, 0.02)),
                           (ellipse((384, 384), 40, 48), 0.8)))
    assert (page[ellipse((384, 384), 70, 78) & ~ellipse((384, 384), 46, 54)] > 0.5).all()
    assert (page[ellipse((384, 384), 46, 54)] < 0.5).any()


def test_a_ragged_shape_is_one_closed_area():
    heap = np.hypot(X - 384, Y - 384) + 9 * grain(2)[..., 0] < 220
    page = page_of(painted((0.7, 0.8, 0.95), (heap, (0.45, 0.25, 0.3) * (1 + 0.3 * grain(1.5)))))
    assert overlap(area_at(page, (384, 384)), ellipse((384, 384), 220, 220)) > 0.85


def waviness_of_crown(color):
    crown = np.hypot(X - 384, Y - 384) + 2.5 * grain(1)[..., 0] < 220
    page = page_of(painted((0.7, 0.8, 0.95), (crown, color * (1 + 0.3 * grain(1.5)))))
    area = area_at(page, (384, 384))
    assert overlap(area, crown) > 0.85
    return perimeter(area) / perimeter(ndimage.gaussian_filter(area * 1.0, 8) > 0.5) - 1


def test_a_tree_is_scalloped():
    assert waviness_of_crown((0.2, 0.45, 0.12)) > 1.5 * waviness_of_crown((0.45, 0.25, 0.3))


def test_a_thing_that_is_cut_out_gets_no_fur():
    photo = painted((0.5, 0.3, 0.15), (box((384, 384), 200, 40), (0.8, 0.7, 0.5)))
    photo[..., 3] = box((384, 384), 200, 260)
    ink = page_of(photo) < 0.5
    assert ink[box((384, 344), 150, 5)].any() and not ink[box((384, 240), 180, 85)].any()


@pytest.mark.parametrize("name", ["coffee.png", "rocket.jpg"])
def test_nearly_all_areas_of_a_photo_take_a_crayon(name):
    photo = ndimage.zoom(sample(name), (2, 2, 1), order=1)
    sizes = np.bincount(ndimage.label(page_of(photo) > 0.5)[0].ravel())[1:]
    # 2 mm square, on a sheet of A4.
    assert len(sizes) >= 15 and np.mean(sizes > photo[..., 0].size / 15000) >= 0.9


def test_grass_is_strokes_that_run_with_it_and_a_wall_is_hatched():
    wall, lawn = box((384, 230), 230, 110), box((384, 540), 300, 130)
    grass = (1 + 0.25 * grain((3, 1))) * (0.25, 0.36, 0.15)
    ink = ink_of(painted((0.85, 0.9, 0.97), (wall, (0.55, 0.3, 0.25)), (lawn, grass)))
    down, aside = np.abs(np.gradient(ink))
    for shape, is_upright in (lawn, True), (wall, False):
        middle = ndimage.binary_erosion(shape, iterations=25)
        assert 0.1 < ink[middle].mean() < 0.6
        assert (aside[middle].sum() > 2.5 * down[middle].sum()) == is_upright


def test_a_smooth_shadow_between_rough_things_stays_black():
    under_cup = np.s_[250:275, 270:300]
    assert sample()[under_cup][..., :3].mean() < 0.15
    assert 1 - apply("sketch", sample())[under_cup][..., 0].mean() > 0.9
