"""The result `layers`."""
import numpy as np
import pytest
from gi.repository import Gimp
from host import Refused, add_layer, call, evaluate, new_image, pixels, reopened, select, visible
from operations import apply, color
from pictures import disc, portrait, rgba

PHOTO = portrait(384, 384)
COLORS = ["Color"] * 4


def names_in(group):
    """From the bottom, without colours' codes and copies' numbers."""
    return [layer.get_name().split()[0] for layer in reversed(group.get_children())]


def assert_same_picture(group, expected):
    result = visible(group.get_image())
    for each in result, expected:
        each[..., :3] *= each[..., 3:]
    # Each layer is rounded to 8 bits, and smoothed by itself where two edges share a pixel.
    assert abs(result - expected).max() < 5 / 255


@pytest.mark.parametrize("name, settings, names", [
    ("toon", dict(colors=4), COLORS),
    ("toon", dict(colors=4, softness=0.7, background="remove"), ["Paper", *COLORS]),
    ("toon", {}, ["Color"]),
    ("comic", dict(colors=4), [*COLORS, "Hatching", "Blacks", "Lines"]),
    ("comic", dict(coloring="watercolor", hatching=False), ["Color", "Blacks", "Lines"]),
    ("comic", dict(colored=False, line_source="contours"), ["Paper", "Hatching", "Lines"]),
    ("sketch", {}, ["Paper", "Hatching", "Blacks", "Lines"]),
    ("sketch", dict(shading=1, background="remove"), ["Paper", "Shading", "Blacks", "Lines"]),
    ("sketch", dict(style="ink-on-clear", ink=color(1, 0, 0, 0.6), strands=0), ["Blacks", "Lines"]),
    ("line-art", dict(style="overlay"), ["Paper", "Lines"]),
    ("line-art", dict(mode="centerline", inks=2), ["Paper", "Lines", "Lines"]),
    ("canny", {}, ["Paper", "Lines"]),
    ("hatch", {}, ["Paper", "Hatching"]),
    ("pen-shading", dict(pens=2, outlines=True), ["Paper", "Shading", "Shading", "Lines"]),
    ("low-poly", dict(wire_width=1.5), ["Color", "Lines"]),
])
def test_together_they_are_the_flat_result(name, settings, names):
    _, layer = new_image(PHOTO)
    group = call(name, layer, result="layers", **settings)
    layer.set_visible(False)
    assert names_in(group) == names
    assert all(pixels(each)[..., 3].any() for each in group.get_children())
    assert_same_picture(group, apply(name, PHOTO, "R'G'B' u8", **settings))


def test_flat_colour_has_one_colour_a_layer_and_keeps_soft_transparency(tmp_path):
    soft = np.clip(8 * (1 - np.hypot(*np.mgrid[-1:1:384j, -1:1:384j])), 0, 1)
    image, layer = new_image(rgba(PHOTO[..., :3], soft), alpha=True)
    call("toon", layer, result="layers", colors=5)
    layer.set_visible(False)
    group = reopened(image, tmp_path).get_layers()[0]
    for each in group.get_children():
        painted = pixels(each)[pixels(each)[..., 3] > 0, :3]
        assert np.ptp(painted, axis=0).max() == 0
        assert each.get_name() == "Color " + bytes((255 * painted[0]).round().astype("u1")).hex()
    assert_same_picture(group, apply("toon", pixels(layer), "R'G'B'A u8", colors=5))


def test_lines_go_on_over_the_blacks():
    _, layer = new_image(rgba(1 - disc(60, 200)))
    lines, blacks, _ = call("sketch", layer, result="layers").get_children()
    assert pixels(blacks)[100, 100, 3] == 1 and pixels(lines)[100, 100, 3] == 0
    assert pixels(lines)[100, 30:50, 3].max() == 1


def test_they_lie_on_their_source_within_the_selection():
    image, _ = new_image(portrait(500, 500))
    layer = add_layer(image, PHOTO, offset=(30, 40))
    select(image, 100, 100, 50, 60)
    evaluate("plug-in-script-fu-eval",
             f"(plug-in-inkfacet-canny #:run-mode RUN-NONINTERACTIVE #:image {image.get_id()}"
             f' #:drawables (vector {layer.get_id()}) #:result "layers")')
    paper = image.get_layers()[0].get_children()[-1]
    assert paper.get_offsets()[1:] == (30, 40)
    assert pixels(paper)[..., 3].sum() == pixels(paper)[60:120, 70:120, 3].sum() == 3000


@pytest.mark.parametrize("name, settings, is_indexed, cause", [
    ("sobel", {}, False, "cannot give.*layers"), ("sketch", {}, True, "indexed"),
    ("sketch", dict(show_subject=True), False, "no layers"),
    ("toon", dict(colors=2, pinned="#f00 #0f0 #00f"), False, "3 against 2")])
def test_a_refusal_changes_nothing(name, settings, is_indexed, cause):
    image, layer = new_image(PHOTO)
    if is_indexed:
        image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.WEB, 0, 0, 0, "")
    with pytest.raises(Refused, match=cause):
        call(name, layer, result="layers", **settings)
    assert image.get_layers() == [layer]
