"""Flat colour as vectors, in files and in the batch."""
import subprocess
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from flat_score import codes
from host import (Refused, add_layer, assert_same_bytes, call, gfile, new_image, pixels, reopened,
                  select, visible)
from operations import apply
from pictures import PROJECT, horse, read, rgba, sample
from skimage.measure import label
from vectors import SVG, render, strokes

CAT = sample("chelsea.png")[40:240, 80:380]
LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"


def sides(root):
    """Each curve of each loop, as its points."""
    for path in root.iter(SVG + "path"):
        for loop in path.get("d").split("M")[1:]:
            at, *rest = loop.replace("L", "C").replace("Z", "").split("C")
            at = at.strip()
            for curve in rest:
                yield at, *curve.split()
                at = curve.split()[-1]


def test_a_layer_for_each_colour_whose_shapes_share_their_borders(tmp_path):
    layer = new_image(CAT)[1]
    call("toon", layer, colors=6, softness=0, svg_file=gfile(tmp_path / "a.svg"))
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    names = {group.get(LABEL).split()[1] for group in root}
    assert names == {f"#{code:06x}" for code in np.unique(codes(pixels(layer)))} and len(root) == 6

    def is_on_rim(side):
        points = np.array([point.split(",") for point in side], float)
        return any((points[:, k] == edge).all() for k, edge in ((0, 0), (0, 300), (1, 0), (1, 200)))
    inner = Counter(side for side in sides(root) if not is_on_rim(side))
    assert len(inner) > 500 and inner == Counter(side[::-1] for side in inner.elements())
    drawn = render(tmp_path / "a.svg", 300, 200)
    assert drawn[..., 3].min() == 1 and (codes(drawn) == codes(pixels(layer))).mean() > 0.9


def test_what_is_transparent_or_not_selected_has_no_shape(tmp_path):
    image, layer = new_image(horse(), alpha=True)
    select(image, 0, 0, 200, 328)
    call("toon", layer, colors=3, svg_file=gfile(tmp_path / "a.svg"))
    expected = horse()[..., 3] * (np.arange(400) < 200)
    assert (abs(render(tmp_path / "a.svg", 400, 328)[..., 3] - expected) > 0.7).mean() < 0.01


@pytest.mark.parametrize("name, settings, last", [
    ("comic", dict(hatching=False, line_source="sketch"), "ink"),
    ("low-poly", dict(wire_width=1, vertices=100), "wire")])
def test_the_others_have_those_layers_too(name, settings, last, tmp_path):
    call(name, new_image(CAT)[1], palette="#000 #fed #a63", svg_file=gfile(tmp_path / "a.svg"),
         **settings)
    assert [group.get(LABEL) for group in ElementTree.parse(tmp_path / "a.svg").getroot()] == [
        "1 #ffeedd", "2 #aa6633", "3 #000000", "4 " + last]


def test_its_path_is_closed_shapes():
    found = strokes(call("toon", new_image(CAT)[1], colors=4, result="paths"))
    assert len(found) > 8 and all(closed for _, closed in found)


@pytest.mark.parametrize("name, settings, cause", [
    ("toon", dict(palette="#12"), "The palette is not a list"),
    ("toon", dict(palette="#12", result="filter"), "The palette is not a list"),
    ("pen-shading", dict(palette="blue"), "The palette is not a list"),
    ("toon", dict(result="paths"), "Only flat color"),
    ("comic", dict(result="paths", colors=4), "Hatching and washes")])
def test_a_refusal_names_its_cause(name, settings, cause):
    image, layer = new_image(CAT)
    with pytest.raises(Refused, match=cause):
        call(name, layer, **settings)
    assert not image.is_dirty()


def test_an_xcf_holds_the_colours_themselves(tmp_path):
    image, layer = new_image(CAT)
    settings = dict(palette="#102030 #c08050 #f0e0d0", softness=0)
    call("toon", layer, result="filter", **settings)
    assert_same_bytes(visible(reopened(image, tmp_path)), apply("toon", CAT, **settings))


@pytest.mark.parametrize("name, settings", [
    ("toon", {}), ("comic", dict(hatching=False, lines=False))])
def test_the_detail_mask_gives_more_pieces_or_fewer(name, settings):
    def pieces(strength):
        image, layer = new_image(CAT)
        mask = add_layer(image, rgba(np.tile(np.arange(300) < 150, (200, 1))))
        call(name, layer, colors=6, softness=0, detail_mask=mask, mask_strength=strength,
             **settings)
        return label(codes(pixels(layer))[:, :140], background=-1).max()
    assert 1.5 * pieces(-1) < pieces(0) < pieces(1) / 1.5


def test_the_batch_takes_a_palette_and_says_what_it_makes_idle(tmp_path):
    def batch(palette):
        return subprocess.run(
            ["inkfacet-batch", "toon", "-s", "palette=" + palette, "-s", "softness=0", "-s",
             "levels=3", "-o", tmp_path, PROJECT / "data/samples/chelsea.png"],
            capture_output=True, text=True)
    assert "is not a valid value for palette" in batch("#000,nothing").stderr
    assert "levels has no effect without an empty palette" in batch("#000,#fff").stderr
    assert set(np.unique(read(tmp_path / "chelsea.png"))) == {0, 1}
