from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from gi.repository import Gimp
from host import (Refused, add_layer, amounts, assert_same_bytes, call, gfile, new_image, pixels,
                  select, visible)
from operations import Graph, to_buffer
from pictures import disc, flat, horse, rgba
from vectors import SVG, along, strokes

DISC = rgba(flat(0.5, 44), disc(20, 44))


def cut_lines(layer, **arguments):
    found = strokes(call("hull", layer, result="paths", **arguments))
    assert all(closed for _, closed in found)
    return [shapely.Polygon(along(*stroke).round(4)) for stroke in found]


@pytest.mark.parametrize("offset", [5, -5])
def test_a_disc_is_offset_even_past_the_canvas(offset):
    (line,) = cut_lines(new_image(DISC, alpha=True)[1], offset=offset)
    radius = np.linalg.norm(np.array(line.exterior.coords) - 22, axis=1)
    assert abs(radius - 20 - offset).max() <= 0.5


@pytest.mark.parametrize("offset", [0, 3])
@pytest.mark.parametrize("opaque", [[], [(9, 9)], [(9, 9), (25, 20)], [(x, 9) for x in range(20)],
                                    [(x, 9 - (x == 7)) for x in range(20)]])
def test_degenerate_points(opaque, offset):
    picture = np.zeros((32, 32, 4))
    for x, y in opaque:
        picture[y, x] = 1
    lines = cut_lines(new_image(picture, alpha=True)[1], offset=offset)
    assert len(lines) == bool(opaque)
    assert all(line.is_valid and line.covers(shapely.MultiPoint(np.add(opaque, 0.5)))
               for line in lines)


@pytest.mark.parametrize("settings", [dict(offset=6), dict(offset=6, smoothing=15, concavity=1)])
def test_one_cut_line_around_the_horse_and_three_dots(settings):
    picture = np.pad(horse(), ((40, 40), (40, 40), (0, 0)))
    for x, y in (30, 40), (450, 250), (200, 30):
        picture[y - 6:y + 6, x - 6:x + 6, 3] = disc(5, 12)
    (line,) = cut_lines(new_image(picture, alpha=True)[1], **settings)
    inked = shapely.MultiPoint(np.argwhere(picture[..., 3] > 0.5)[:, ::-1] + 0.5)
    assert line.is_valid and line.covers(inked) and line.exterior.distance(inked) > 5.5
    assert line.area < 0.8 * inked.convex_hull.buffer(6).area


@pytest.mark.parametrize("result", ["replace", "new-layer", "filter"])
@pytest.mark.parametrize("grow_canvas", [False, True])
def test_an_outline_that_leaves_the_layer_is_drawn_whole(result, grow_canvas):
    image, layer = new_image(DISC, alpha=True)
    add_layer(image, DISC).set_visible(False)  # An image's only layer would clip its filter.
    expected = Graph("hull", to_buffer(pixels(layer)), offset=10)
    call("hull", layer, offset=10, result=result, grow_canvas=grow_canvas)
    assert (image.get_width() > 64) == grow_canvas
    if result == "new-layer":
        layer.set_visible(False)
    size = image.get_width()
    image.resize(100, 100, (100 - size) // 2, (100 - size) // 2)
    assert_same_bytes(visible(image), expected.render((-28, -28, 100, 100)))


def test_the_selection_as_the_points():
    image, layer = new_image(flat(1, 100))
    with pytest.raises(Refused, match="selection, but there is none"):
        call("hull", layer, source="selection")
    select(image, 10, 20, 10, 10)
    image.select_rectangle(Gimp.ChannelOps.ADD, 70, 20, 10, 10)
    call("hull", layer, source="selection", concavity=0)
    assert pixels(layer)[18, 45, 0] == 0 and amounts(image.get_selection()).sum() == 200
    call("hull", layer, source="selection", concavity=0, result="selection")
    assert amounts(image.get_selection()).sum() == 700


def test_a_paths_anchors_as_the_points(tmp_path):
    image, layer = new_image(flat(1, 100))
    corners = [(-20.5, 10), (80, 10), (50, 40), (80, 90), (10, 90)]
    path = Gimp.Path.new(image, "points")
    path.stroke_new_from_points(0, np.repeat(corners, 3, 0).ravel().tolist(), False)
    image.insert_path(path, None, 0)
    (line,) = cut_lines(layer, path=path, concavity=0, svg_file=gfile(tmp_path / "cut.svg"))
    assert line.symmetric_difference(shapely.MultiPoint(corners).convex_hull).area < 0.1
    (cut,) = ElementTree.parse(tmp_path / "cut.svg").iter(SVG + "path")
    assert cut.get("d").endswith("Z")


def test_mask():
    _, layer = new_image(DISC, alpha=True)
    mask = call("hull", layer, result="mask", offset=-10)
    assert amounts(mask).sum() == pytest.approx(np.pi * 10.2**2, rel=0.05)
