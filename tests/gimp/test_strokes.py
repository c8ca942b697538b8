"""Lines as paths and as SVG."""
from xml.etree import ElementTree

import numpy as np
import pytest
from gi.repository import Gimp
from host import add_layer, call, gfile, new_image, pixels
from measures import f_measure
from operations import color
from pictures import disc, flat, rgba, sample
from renders import DATA, traced
from vectors import SVG, along, length, render, strokes

Y, X = np.mgrid[:128, :128] - 63.5


def centre_strokes(ink, **arguments):
    layer = new_image(rgba(1 - ink))[1]
    return strokes(call("line-art", layer, mode="centerline", result="paths", **arguments))


@pytest.mark.parametrize("width", [2, 5, 12])
def test_a_ring_is_one_closed_stroke(width):
    ((anchors, closed),) = centre_strokes(disc(40 + width / 2, 128) - disc(40 - width / 2, 128))
    points = along(anchors, closed)
    assert closed and len(anchors) <= 12
    assert length(points) == pytest.approx(2 * np.pi * 40, rel=0.02)
    assert abs(np.linalg.norm(points - 64, axis=1) - 40).max() <= 0.75


def bar(angle, width):
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    return (width / 2 + 0.5 - abs(X * sin - Y * cos)).clip(0, 1) * (abs(X * cos + Y * sin) < 50)


@pytest.mark.parametrize("width", [2, 3, 8])
@pytest.mark.parametrize("angles", [(0, 90), (45, 135), (10, 65)])
def test_a_cross_is_two_strokes(angles, width):
    found = centre_strokes(np.maximum(*(bar(angle, width) for angle in angles)))
    assert [length(along(*stroke)) for stroke in found] == pytest.approx([100] * 2, abs=width + 2)


def test_a_bar_is_cut_once():
    ink = np.zeros((64, 64))
    ink[31:34, 10:54] = 1
    ((anchors, closed),) = centre_strokes(ink)
    assert not closed and length(along(anchors, closed)) == pytest.approx(43, abs=3)
    assert abs(along(anchors, closed)[:, 1] - 32.5).max() < 0.5


def test_corners_are_kept():
    ((anchors, closed),) = centre_strokes(1.0 * (abs(np.maximum(abs(X), abs(Y)) - 40.5) < 2))
    for corner in (23.5, 23.5), (104.5, 23.5), (23.5, 104.5), (104.5, 104.5):
        assert np.linalg.norm(anchors[:, 1] - corner, axis=1).min() < 1.6
    assert closed and len(anchors) <= 12


def source(name):
    if name != "outline":
        return new_image(sample())[1], {}
    image, layer = new_image(flat(0.5, 480, 300), Gimp.Precision.FLOAT_LINEAR)
    return layer, {"depth": add_layer(image, rgba(traced(0)[0]), encoding=DATA)}


@pytest.mark.parametrize("name", ["canny", "line-art", "outline"])
def test_paths_and_svg_lie_on_the_raster_result(name, tmp_path):
    layer, passes = source(name)
    image, width, height = layer.get_image(), layer.get_width(), layer.get_height()
    path = call(name, layer, result="paths", svg_file=gfile(tmp_path / "a.svg"), **passes)
    call(name, layer, style="white-on-black", **passes)
    raster, paper = pixels(layer)[..., 0], add_layer(image, flat(0, width, height))
    Gimp.context_set_foreground(color(1, 1, 1))
    Gimp.context_set_stroke_method(Gimp.StrokeMethod.LINE)
    Gimp.context_set_line_width(1)
    paper.edit_stroke_item(path)
    assert f_measure(pixels(paper, DATA)[..., 0] > 0.3, raster > 0.1) > 0.995
    assert f_measure(render(tmp_path / "a.svg", width, height)[..., 3] > 0.3, raster > 0.1) > 0.995
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert len(root.findall(f".//{SVG}g[@fill='none']/{SVG}path")) == len(path.get_strokes())


def test_tolerance_and_pen_travel():
    layer, _ = source("canny")
    fine, coarse = (strokes(call("canny", layer, result="paths", detail=0.8, tolerance=tolerance))
                    for tolerance in (0.2, 3))
    assert sum(len(a) for a, _ in coarse) < 0.6 * sum(len(a) for a, _ in fine)

    def travel(ordered):
        return sum(np.linalg.norm(b[0, 1] - a[0 if closed else -1, 1])
                   for (a, closed), (b, _) in zip(ordered, ordered[1:]))

    assert travel(fine) < travel(sorted(fine, key=lambda stroke: stroke[0][0, 1, 1])) / 4
