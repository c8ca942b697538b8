"""Files that are ready for a plotter or a cutter."""
import re
import subprocess
from colorsys import rgb_to_hsv
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from gi.repository import Gimp
from host import add_layer, call, gfile, new_image, pixels, visible
from pictures import PROJECT, disc, flat, read, rgba, sample, write
from presets import preset
from renders import traced
from scipy import ndimage
from vectors import SVG, along, render, strokes

INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
CAT = sample("chelsea.png")[40:240, 80:380]


def layers(path):
    root = ElementTree.parse(path).getroot()
    assert all(group.get(INKSCAPE + "groupmode") == "layer" for group in root)
    return root, {group.get(INKSCAPE + "label"): group for group in root}


def view(root):
    """The page's box in pixels, and how many of those a millimetre is."""
    x, y, width, height = map(float, root.get("viewBox").split())
    return shapely.box(x, y, x + width, y + height), width / float(root.get("width")[:-2])


def corners(group):
    words = [word for path in group.iter(SVG + "path") for word in path.get("d").split()]
    return shapely.MultiPoint([tuple(map(float, word.lstrip("MLC").split(",")))
                               for word in words if "," in word])


def batch(*arguments):
    subprocess.run(["inkfacet-batch", "-q", "-f", "svg", *arguments], check=True)


def test_one_command_gives_two_pens_on_a4(tmp_path):
    batch("pen-shading", "-s", "pens=2", "-s", "page=a4", "-s", "margin=15mm", "-s",
          "pen-width=0.4mm", "-o", tmp_path, PROJECT / "data/samples/chelsea.png")
    root, pens = layers(tmp_path / "chelsea.svg")
    page, per_mm = view(root)
    assert (root.get("width"), root.get("height")) == ("297mm", "210mm")
    assert list(pens) == [f"{k} pen {pen.find(SVG + 'g').get('stroke')}"
                          for k, pen in enumerate(pens.values(), 1)] and len(pens) == 2
    for pen in pens.values():
        width = float(pen.find(SVG + "g").get("stroke-width"))
        assert width / per_mm == pytest.approx(0.4, abs=0.002)
        assert page.exterior.distance(corners(pen)) / per_mm == pytest.approx(15, abs=1)


def test_a_width_in_points_holds_where_lengths_follow_the_scale(tmp_path):
    batch("line-art", "-p", "plotter", "-s", "scale=3", "-s", "width=2pt", "-s", "page=letter",
          "-o", tmp_path, PROJECT / "data/samples/coffee.png")
    root, _ = layers(tmp_path / "coffee.svg")
    width = float(root.find(f".//{SVG}g[@stroke]").get("stroke-width"))
    assert width / view(root)[1] == pytest.approx(2 * 25.4 / 72, abs=0.002)


@pytest.mark.parametrize("method", ["hatch", "flow", "stipple", "one-line"])
def test_the_pixels_are_what_is_plotted(method, tmp_path):
    layer = new_image(CAT)[1]
    call("pen-shading", layer, method=method, pen_width=3, outlines=True,
         svg_file=gfile(tmp_path / "a.svg"))
    plotted = render(tmp_path / "a.svg", 1200, 800)[..., 3].reshape(200, 4, 300, 4).mean((1, 3))
    assert abs(1 - plotted - pixels(layer)[..., 0]).mean() < 0.025
    assert list(layers(tmp_path / "a.svg")[1]) == ["1 pen #000000", "2 outlines #000000"]


@pytest.mark.parametrize("method", ["hatch", "flow", "stipple", "one-line"])
@pytest.mark.parametrize("lifts", [4, 400])
def test_every_method_keeps_to_the_lifts(method, lifts, tmp_path):
    layer = new_image(CAT)[1]
    call("pen-shading", layer, method=method, pens=2, outlines=True, max_lifts=lifts, pen_width=2,
         svg_file=gfile(tmp_path / "a.svg"))
    assert 0 < len(list(layers(tmp_path / "a.svg")[0].iter(SVG + "path"))) <= lifts
    plotted = render(tmp_path / "a.svg", 1200, 800).reshape(200, 4, 300, 4, 4)
    on_white = (1 - (1 - plotted[..., :3]) * plotted[..., 3:]).mean((1, 3))
    assert abs(on_white - pixels(layer)[..., :3]).mean() < 0.035


def test_stipples_on_a4_end_in_an_evening_and_the_batch_says_so(tmp_path):
    said = subprocess.check_output(
        ["inkfacet-batch", "pen-shading", "-p", "stipples", "-s", "page=a4", "-s", "auto-tone=no",
         "-s", "pen-width=0.4mm", "-f", "svg", "-o", tmp_path, PROJECT / "data/samples/coffee.png"])
    lifts = len(list(layers(tmp_path / "coffee.svg")[0].iter(SVG + "path")))
    assert 25000 < lifts <= 30000 and re.search(rb"%d pen lifts.* [2-5] h \d\d min" % lifts, said)


@pytest.mark.parametrize("angle", [0, 30, 90, -60])
def test_hatching_runs_at_its_angle(angle):
    found = strokes(call("pen-shading", new_image(flat(0.8, 100))[1], angle=angle, result="paths"))
    ways = np.array([anchors[-1, 1] - anchors[0, 1] for anchors, _ in found])
    turns = np.degrees(np.arctan2(-ways[:, 1], ways[:, 0])) - angle
    assert len(found) > 10 and abs((turns + 90) % 180 - 90).max() < 0.1


def test_a_portrait_in_four_inks_keeps_skin_lips_and_eyes(tmp_path):
    photo = sample("astronaut.png")[20:220, 130:330].repeat(4, 0).repeat(4, 1)
    call("pen-shading", new_image(photo)[1], preset="four-pens", result="paths",
         svg_file=gfile(tmp_path / "a.svg"))
    plot = render(tmp_path / "a.svg", 1600, 1600)
    plot = (1 - (1 - plot[..., :3]) * plot[..., 3:]).reshape(200, 8, 200, 8, 3).mean((1, 3))
    cheek, lip, iris = (plot[y - r:y + r + 1, x - s:x + s + 1].mean((0, 1))
                        for x, y, s, r in ((68, 104, 5, 5), (94, 132, 8, 1), (74, 81, 2, 2)))
    hue, saturation, _ = rgb_to_hsv(*cheek)
    assert 5 < 360 * hue < 45 and 0.08 < saturation < 0.45 and iris.mean() < 0.45
    assert lip[1] / lip[0] < cheek[1] / cheek[0] - 0.05


def test_inks_multiply_in_layers_too():
    image, layer = new_image(CAT)
    call("pen-shading", layer, preset="four-pens", pen_width=3, result="layers")
    layered = visible(image)
    call("pen-shading", layer, preset="four-pens", pen_width=3)
    assert abs(layered - pixels(layer)).max() < 5 / 255


def test_a_laser_can_tell_creases_from_silhouettes(tmp_path):
    depth, normal, _ = traced(1)
    image = new_image(flat(0.5, 480, 300), Gimp.Precision.FLOAT_LINEAR)[0]
    passes = {name: add_layer(image, rgba(values), encoding="RGBA float")
              for name, values in dict(depth=depth, normal=normal).items()}
    call("outline", image.get_layers()[-1], svg_file=gfile(tmp_path / "a.svg"), **passes)
    assert {name: group.find(SVG + "g").get("stroke") for name, group in
            layers(tmp_path / "a.svg")[1].items()} == {"1 creases": "#0000ff",
                                                       "2 silhouettes": "#000000"}


def test_only_a_stickers_cut_line_has_its_colour(tmp_path):
    layer = new_image(rgba(flat(0.5, 100), disc(40, 100)), alpha=True)[1]
    call("hull", layer, artwork=True, corner_marks=True, svg_file=gfile(tmp_path / "a.svg"))
    assert [group.get("stroke") for group in layers(tmp_path / "a.svg")[0].iter(SVG + "g")
            if group.get("stroke")] == ["#000000", "#ff00ff"]


def test_a_cut_file_and_its_picture_have_one_size(tmp_path):
    write(tmp_path / "art.png", rgba(flat([1, 0, 0], 200), disc(100, 200)))
    for kind in "svg", "png":
        batch("hull", "-p", "sticker", "-f", kind, "-o", tmp_path / "out", tmp_path / "art.png")
    root, found = layers(tmp_path / "out/art.svg")
    printed = read(tmp_path / "out/art.png")[..., 3]
    left, top, right, bottom = view(root)[0].bounds
    assert list(found) == ["1 cut line"] and root.find(f".//{SVG}image") is None
    assert printed.shape == (bottom - top, right - left)
    cut = render(tmp_path / "out/art.svg", *printed.shape[::-1])[..., 3] > 0.3
    assert abs(ndimage.binary_fill_holes(cut) - printed).mean() < 0.02


def test_one_line_does_not_cross_itself():
    path = call("pen-shading", new_image(CAT)[1], method="one-line", pen_width=1.5, result="paths")
    ((anchors, _),) = strokes(path)
    assert len(anchors) > 2000 and shapely.LineString(anchors[:, 1]).is_simple


@pytest.mark.parametrize("method", ["hatch", "flow"])
def test_strokes_stop_at_outlines(method):
    layer = new_image(rgba(0.7 - 0.4 * disc(60, 200)))[1]
    found = strokes(call("pen-shading", layer, method=method, pen_width=2, result="paths"))
    radii = [np.linalg.norm(along(*stroke) - 100, axis=1) for stroke in found]
    assert sum(each.min() < 57 and each.max() > 63 for each in radii) <= len(found) / 100


def nearest_first(ends):
    left, pen, travel = ends.copy(), np.zeros(2), []
    for _ in ends:
        distance = np.linalg.norm(left - pen, axis=2)
        stroke, end = np.unravel_index(distance.argmin(), distance.shape)
        travel.append(distance.min())
        pen, left[stroke] = ends[stroke, 1 - end], np.inf
    return sum(travel[1:])


@pytest.mark.parametrize("name, settings", [
    ("line-art", dict(detail=0.7)), ("canny", dict(detail=0.7)), ("pen-shading", dict(pen_width=3)),
])
def test_the_pen_travels_less_than_to_each_nearest_end(name, settings):
    found = strokes(call(name, new_image(sample())[1], result="paths", **settings))
    ends = np.array([(a[0, 1], a[0 if closed else -1, 1]) for a, closed in found])
    gaps = np.linalg.norm(ends[1:, 0] - ends[:-1, 1], axis=1)
    assert gaps.sum() < 0.85 * nearest_first(ends)


HOLES = np.roll(disc(45, 400), 70, 1) + np.roll(disc(45, 400), -70, 1)
RINGS = disc(172, 400) - disc(168, 400) + sum(
    np.roll(disc(47, 400) - disc(43, 400), shift, 1) for shift in (-70, 70))


@pytest.mark.parametrize("name, ink, settings", [
    ("hull", disc(170, 400) - HOLES, dict(holes=True, concavity=1)),
    ("line-art", RINGS, dict(mode="centerline")),
])
def test_the_outer_cut_comes_last(name, ink, settings):
    found = strokes(call(name, new_image(rgba(1 - ink))[1], result="paths", **settings))
    assert [np.ptp(anchors[:, 1]) > 200 for anchors, _ in found] == [False, False, True]


def test_a_discs_cut_line_is_smooth():
    layer = new_image(rgba(flat(0.5, 340), disc(150, 340)), alpha=True)[1]
    ((anchors, closed),) = strokes(call("hull", layer, result="paths", **preset("hull/cut-line")))
    points = along(anchors, closed)
    steps = np.diff(points, axis=0)
    headings = np.unwrap(np.arctan2(*steps[np.hypot(*steps.T) > 1e-3].T))
    assert len(anchors) <= 16 and np.degrees(abs(np.diff(headings)).sum()) < 400
    assert abs(np.linalg.norm(points - 170, axis=1) - 158).max() < 0.8


@pytest.mark.parametrize("page", ["image", "a4"])
def test_a_cut_around_art_that_touches_the_edges_lies_on_the_page(page, tmp_path):
    image, layer = new_image(rgba(flat(0.5, 200), disc(100, 200)), alpha=True)
    image.set_resolution(300, 300)
    call("hull", layer, result="paths", page=page, svg_file=gfile(tmp_path / "a.svg"),
         **{**preset("hull/cut-line"), "offset": 3 / 25.4 * 300})
    root, _ = layers(tmp_path / "a.svg")
    ink = render(tmp_path / "a.svg", 600, 600)[..., 3]
    assert view(root)[0].contains(shapely.Point(100, 100).buffer(135)) and ink.sum() > 1000
    assert page == "a4" or view(root)[1] == pytest.approx(300 / 25.4, rel=1e-3)


def test_print_and_cut_is_one_file(tmp_path):
    layer = new_image(rgba(flat([1, 0, 0], 100), disc(50, 100)), alpha=True)[1]
    path = call("hull", layer, result="paths", svg_file=gfile(tmp_path / "a.svg"),
                **{**preset("hull/print-and-cut"), "offset": 10, "bleed": 15})
    root, found = layers(tmp_path / "a.svg")
    assert list(found) == ["%1 bleed", "%2 artwork", "%3 marks", "4 cut line"]
    left, _, right, _ = map(int, view(root)[0].bounds)
    row = render(tmp_path / "a.svg", right - left, right - left)[50 - left, 50 - left:]
    assert row[[20, 55, 70, 78]].round(1).tolist() == [[1, 0, 0, 1], [1] * 4, [1] * 4, [0] * 4]
    assert len(strokes(path)) == 1


def test_low_poly_has_each_triangle_once(tmp_path):
    call("low-poly", new_image(CAT)[1], vertices=50, svg_file=gfile(tmp_path / "a.svg"))
    root, _ = layers(tmp_path / "a.svg")
    areas = [shapely.Polygon([point.split(",") for point in each.get("points").split()]).area
             for each in root.iter(SVG + "polygon")]
    assert sum(areas) == pytest.approx(300 * 200, rel=1e-4) and root.find(f".//{SVG}use") is None
