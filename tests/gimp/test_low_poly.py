import os
from xml.etree import ElementTree

import numpy as np
import pytest
from gi.repository import Gimp
from host import Refused, add_layer, assert_same_bytes, call, gfile, new_image, pixels, select
from measures import psnr
from pictures import flat, sample
from vectors import SVG, along, render, strokes

CAT = sample("chelsea.png")


def sides(path):
    return [frozenset(map(tuple, anchors[i:i + 2, 1]))
            for anchors, _ in strokes(path) for i in range(len(anchors) - 1)]


@pytest.mark.parametrize("placement", ["optimized", "edges"])
@pytest.mark.parametrize("vertices", [4, 300])
def test_the_path_holds_each_side_once(placement, vertices):
    _, layer = new_image(CAT)
    found = sides(call("low-poly", layer, result="paths", vertices=vertices, placement=placement))
    points = set().union(*found)
    on_frame = sum(x in (0, 451) or y in (0, 300) for x, y in points)
    assert len(points) == vertices
    assert len(found) == len(set(found)) == 3 * vertices - 3 - on_frame
    assert_same_bytes(pixels(layer), CAT)


def test_paths_keep_to_the_offset_and_the_selection():
    image, _ = new_image(sample())
    layer = add_layer(image, CAT, offset=(100, 50))
    select(image, 20, 100, 200, 80)
    path = call("low-poly", layer, result="paths", vertices=200)
    points = np.vstack([along(*stroke) for stroke in strokes(path)])
    np.testing.assert_allclose([points.min(0), points.max(0)], [(100, 100), (220, 180)], atol=0.6)


@pytest.mark.parametrize("kind", ["layer", "channel"])
def test_a_detail_mask_draws_vertices_to_it(kind):
    image, layer = new_image(CAT)
    if kind == "layer":
        mask = add_layer(image, flat(1, 120), offset=(20, 150))
    else:
        select(image, 20, 150, 120, 120)
        mask = Gimp.Selection.save(image)
        Gimp.Selection.none(image)

    def under_mask(**arguments):
        path = call("low-poly", layer, result="paths", vertices=400, **arguments)
        return sum(20 <= x <= 140 and 150 <= y <= 270 for x, y in set().union(*sides(path)))

    assert under_mask(detail_mask=mask) > 2 * under_mask()
    with pytest.raises(Refused, match="editable"):
        call("low-poly", layer, result="filter", detail_mask=mask)


@pytest.mark.parametrize("size", [64, 211])
def test_the_svg_has_no_seams(size, tmp_path):
    _, layer = new_image(flat([1, 0, 0]))
    call("low-poly", layer, vertices=50, svg_file=gfile(tmp_path / "red.svg"))
    np.testing.assert_array_equal(render(tmp_path / "red.svg", size, size), flat([1, 0, 0], size))


def test_the_svg_is_the_picture_at_its_physical_size(tmp_path):
    image, layer = new_image(CAT)
    image.set_resolution(254, 254)
    layer.set_name("<cat> & \"ü\"\x01")
    call("low-poly", layer, vertices=300, wire_width=1.5, svg_file=gfile(tmp_path / "cat.svg"))
    root = ElementTree.parse(tmp_path / "cat.svg").getroot()
    assert [root.get(key) for key in ("width", "height", "viewBox")] == [
        "45.1mm", "30mm", "0 0 451 300"]
    assert root.find(f".//{SVG}title").text == '<cat> & "ü" '
    assert psnr(render(tmp_path / "cat.svg", 451, 300), pixels(layer)) > 32


def test_a_failed_write_is_reported_and_leaves_nothing(tmp_path):
    image, layer = new_image(CAT)
    with pytest.raises(Refused, match="SVG file cannot be written"):
        call("low-poly", layer, vertices=20, svg_file=gfile(tmp_path / "missing/a.svg"))
    assert not os.listdir(tmp_path) and not image.is_dirty()
