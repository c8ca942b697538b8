"""Small drawings that tracers get wrong, against their geometry."""
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from host import call, gfile, new_image, pixels
from pictures import rgba
from presets import preset
from shapely import LineString, Point
from tracing import apart, assert_match, cover, drawn, trace
from vectors import SVG, render


@pytest.mark.parametrize("cap", ["round", "flat"])
@pytest.mark.parametrize("pen", [3, 8])
@pytest.mark.parametrize("angle", [20, 30, 45, 60, 90])
def test_a_crossing_is_two_straight_strokes(angle, pen, cap):
    lines = []
    for k, tilt in enumerate((0, 17, 80)):
        for turn in np.radians([tilt, tilt + angle]):
            way = 140 * np.array([np.cos(turn), np.sin(turn)])
            middle = np.array([160.3 + 320 * k, 160])
            lines.append(LineString([middle - way, middle + way]))
    found, curves = trace(drawn(lines, pen, 960, 320, cap))
    assert_match(found, lines, 1.5)
    assert all(len(anchors) == 2 and (anchors[:, 0] == anchors[:, 2]).all()
               for anchors, _ in curves)


@pytest.mark.parametrize("settings", [{}, preset("line-art/scanned-sketch")], ids=["", "preset"])
def test_a_dot_is_one_mark_at_any_offset(settings):
    dots = [(Point(30 + 40 * k + shift, 30 + 110 * row + 1.5 * shift), size)
            for row, shift in enumerate((0, 0.25, 0.5, 0.75))
            for k, size in enumerate((3, 4, 6, 10, 14, 20))]
    stems = [LineString([(dot.x, dot.y + 25), (dot.x, dot.y + 70)]) for dot, _ in dots]
    ink = drawn(stems, 4, 270, 450) + cover(
        shapely.union_all([dot.buffer(size / 2) for dot, size in dots]), 270, 450)
    assert_match(trace(ink, **settings)[0], stems + [dot for dot, _ in dots], 1.5)


FOUR = [LineString([(75, 50), (75, 15), (58, 39), (82, 39)])]
LETTERS = [LineString([(15, 27), (15, 50)]), LineString([(40, 27), (40, 54), (37, 59), (31, 60)]),
           LineString([(115, 22), (124, 15), (124, 50)]), *FOUR]
DOTS = [Point(15, 17), Point(40, 17), Point(92, 49), Point(102, 30), Point(102, 47)]


def small_print():
    return drawn(LETTERS, 3, 220, 80) + drawn(DOTS, 3.6, 220, 80)


def test_small_print_keeps_its_dots_and_its_triangle():
    found = trace(small_print())[0]
    assert_match([each for each in found if each.length == 0], DOTS, 1)
    lines = shapely.union_all([each for each in found if each.length > 0])
    assert apart(lines, shapely.union_all(LETTERS)) < 4  # Where the 4's sides overlap.
    assert len(shapely.get_parts(lines.buffer(0.3))) == 4
    assert sum(len(part.interiors) for part in shapely.get_parts(lines.buffer(0.3))) == 1


@pytest.mark.parametrize("solid_areas", ["lines", "outline", "fill"])
def test_a_disc_is_never_a_cross(solid_areas, tmp_path):
    disc = Point(175, 35).buffer(14)
    found = trace(small_print() + cover(disc, 220, 80), solid_areas=solid_areas,
                  svg_file=gfile(tmp_path / "a.svg"))[0]
    assert_match([each for each in found if each.bounds[0] > 150],
                 [disc.centroid if solid_areas == "lines" else disc.exterior], 0.6)
    assert (render(tmp_path / "a.svg", 220, 80)[30, 170, 3] > 0) == (solid_areas == "fill")


def test_close_lines_stay_apart_and_corners_stay_sharp():
    lines = [LineString([(10, y), (110, y + 9)]) for y in (10, 15, 20)]
    lines += [LineString([(130, 15), (150, 95), (170, 15)]),
              LineString([(20, 95), (20, 50), (100, 50)])]
    assert_match(trace(drawn(lines, 3, 190, 110))[0], lines, 1.5)


def test_pale_beside_dark():
    lines = [LineString([(x, 20), (x + 60, 120)]) for x in range(20, 330, 50)]
    ink = drawn(lines, 3, 400, 140) * np.where(np.arange(400) < 200, 0.9, 0.135)
    noise = np.random.default_rng(0).normal(0, 1.5 / 255, ink.shape)
    found = shapely.union_all(trace(ink + 0.05 + noise)[0])
    assert apart(found, shapely.union_all(lines)) < 2


def test_each_ink_gets_a_layer_of_its_colour(tmp_path):
    inks = np.array([(0, 0, 0), (220, 30, 30), (20, 150, 50), (110, 190, 235), (255, 140, 0),
                     (255, 230, 20)])
    picture = np.ones((260, 200, 3))
    for k, ink in enumerate(inks):
        lines = [LineString([(15, y + 40 * k), (185, y + 6 + 40 * k)]) for y in (15, 32)]
        picture += drawn(lines, 4, 200, 260)[..., None] * (ink / 255 - 1)
    layer = new_image(rgba(picture))[1]
    call("line-art", layer, mode="centerline", inks=6, keep_width=True,
         svg_file=gfile(tmp_path / "a.svg"))
    pens = ElementTree.parse(tmp_path / "a.svg").findall(f".//{SVG}g[@stroke]")
    colours = np.array([list(bytes.fromhex(pen.get("stroke")[1:])) for pen in pens])
    assert [len(pen) for pen in pens] == [2] * 6
    assert abs(colours[:, None] - inks).max(2).min(0).max() < 8
    assert abs(pixels(layer)[..., :3] - picture).mean() < 0.005


def test_widths_are_kept_in_pixels_and_in_the_svg(tmp_path):
    widths = 2, 3, 6, 11
    ink = sum(drawn([LineString([(15, 20 + 25 * k), (145, 27 + 25 * k)])], width, 160, 125)
              for k, width in enumerate(widths))
    layer = new_image(rgba(1 - ink))[1]
    call("line-art", layer, mode="centerline", keep_width=True, svg_file=gfile(tmp_path / "a.svg"))
    for result in 1 - pixels(layer)[..., 0], render(tmp_path / "a.svg", 160, 125)[..., 3]:
        assert result[11:111, 80].reshape(4, 25).sum(1) == pytest.approx(widths, abs=0.4)
        assert abs(result - ink).sum() < 0.1 * ink.sum()


def test_the_plotter_preset_places_a_plate_within_a_pixel():
    holes = [Point(x, 600).buffer(r, 64)
             for x, r in ((300, 12), (450, 24), (700, 60), (1100, 140))]
    plate = shapely.box(200, 200, 1400, 1000) - shapely.union_all(holes)
    y, x = np.mgrid[:1200, :1600] + 0.5
    ink = (abs(x - 800) < 600) * (abs(y - 600) < 400.0)
    for hole in holes:
        radius = hole.bounds[2] - hole.centroid.x
        ink = ink * np.clip(np.hypot(x - hole.centroid.x, y - 600) - radius + 0.5, 0, 1)
    found, curves = trace(ink, mode="contours", **{
        key.replace("-", "_"): value for key, value in preset("line-art/plotter").items()})
    assert all(closed for _, closed in curves)
    assert_match(found, [plate.exterior, *plate.interiors], 1)
