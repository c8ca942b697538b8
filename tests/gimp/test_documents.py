"""Locks, layer masks, channel toggles and colour profiles."""
import numpy as np
import pytest
from gi.repository import Gimp
from host import Refused, amounts, assert_same_bytes, call, gfile, new_image, pixels, visible
from operations import apply, names
from pictures import disc, flat, rgba, sample
from profiles import PROPHOTO, icc
from vectors import along, render, strokes

PHOTO = sample()[100:200, 200:300]
RESULTS = "replace", "filter", "new-layer", "mask", "selection", "paths"


def state(image):
    def tree(layers):
        return [(layer.get_offsets(), layer.get_mask(), len(layer.get_filters()),
                 pixels(layer).tobytes(), tree(layer.get_children()) if layer.is_group() else None)
                for layer in layers]
    return (image.get_width(), image.get_height(), tree(image.get_layers()), image.get_paths(),
            Gimp.Selection.is_empty(image))


def locked(locks, on_group):
    image, layer = new_image(rgba(PHOTO[:24, :24, :3], disc(11, 24)), alpha=True)
    holder = layer
    if on_group:
        holder = Gimp.GroupLayer.new(image, "group")
        image.insert_layer(holder, None, 0)
        image.reorder_item(layer, holder, 0)
    for lock in locks.split():
        getattr(holder, "set_lock_" + lock)(True)
    return image, layer


@pytest.mark.parametrize("name, locks, on_group", [
    *((name, locks, False) for name in names()
      for locks in ("content", "position alpha visibility")),
    ("hull", "position", False), ("hull", "position", True), ("hull", "content", True),
])
def test_under_any_lock_it_is_done_or_nothing_changes(name, locks, on_group):
    growing = dict(shading="sticker", offset=10, grow_canvas=True) if name == "hull" else {}
    procedure = Gimp.get_pdb().lookup_procedure("plug-in-inkfacet-" + name)
    has_vectors = procedure.find_argument("tolerance") or name in ("sketch", "low-poly")
    for result in RESULTS if has_vectors or name == "sobel" else RESULTS[:3]:
        image, layer = locked(locks, on_group)
        before = state(image)
        try:
            call(name, layer, result=result, **growing)
        except Refused as refusal:
            assert state(image) == before and "GIMP did not take" not in str(refusal), result
        else:
            assert not growing or result != "replace" or layer.get_width() > 40
        image.delete()


def cut_out():
    image, layer = new_image(PHOTO)
    image.select_ellipse(Gimp.ChannelOps.REPLACE, 20, 20, 60, 60)
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.SELECTION))
    Gimp.Selection.none(image)
    return image, layer, rgba(PHOTO[..., :3], amounts(layer.get_mask()))


def test_a_hull_goes_around_what_a_mask_shows():
    image, layer, shown = cut_out()
    (stroke,) = strokes(call("hull", layer, result="paths", offset=5))
    assert abs(np.linalg.norm(along(*stroke) - 50, axis=1) - 35).max() < 0.8
    with pytest.raises(Refused, match="mask"):
        call("hull", layer, result="filter")
    call("hull", layer, offset=5)
    assert_same_bytes(visible(image), apply("hull", shown, offset=5))


def test_a_new_layer_has_nothing_that_the_mask_hid():
    _, layer, shown = cut_out()
    result = pixels(call("toon", layer, result="new-layer"))
    assert_same_bytes(result, apply("toon", shown))
    assert result[shown[..., 3] == 0, 3].max() < 0.01  # Toon smooths alpha too.
    layer.set_apply_mask(False)
    assert_same_bytes(pixels(call("toon", layer, result="new-layer")), apply("toon", PHOTO))


def test_replacing_keeps_the_mask_and_its_svg_shows_no_more(tmp_path):
    _, layer, _ = cut_out()
    call("low-poly", layer, vertices=200, svg_file=gfile(tmp_path / "a.svg"))
    assert layer.get_mask() and pixels(layer)[..., 3].min() == 1
    drawn = render(tmp_path / "a.svg", 100, 100)[..., 3]
    assert drawn[disc(33, 100) == 0].max() == 0 and drawn[disc(27, 100) > 0].min() > 0.9


def test_a_new_layer_ignores_the_channel_toggles():
    image, layer = new_image(PHOTO)
    for channel in Gimp.ChannelType.RED, Gimp.ChannelType.ALPHA:
        image.set_component_active(channel, False)
    assert_same_bytes(pixels(call("toon", layer, result="new-layer")), apply("toon", PHOTO))
    assert not image.get_component_active(Gimp.ChannelType.RED)


def in_prophoto(picture):
    image, layer = new_image(picture, Gimp.Precision.FLOAT_NON_LINEAR)
    image.convert_color_profile(Gimp.ColorProfile.new_from_icc_profile(icc(PROPHOTO)),
                                Gimp.ColorRenderingIntent.RELATIVE_COLORIMETRIC, False)
    return layer


@pytest.mark.parametrize("name", ["toon", "sobel", "sigmoid", "canny", "hatch", "comic"])
def test_the_same_colours_give_the_same_result_under_any_profile(name):
    layer = in_prophoto(PHOTO)
    colours = pixels(layer)
    assert abs(colours - PHOTO).max() < 0.01
    call(name, layer)
    assert (abs(pixels(layer) - apply(name, colours)) > 0.01).mean() < 0.005


def test_colours_beyond_srgb_survive():
    image, layer = new_image(flat((0.1, 0.9, 0.05)), Gimp.Precision.U16_NON_LINEAR)
    image.set_color_profile(Gimp.ColorProfile.new_from_icc_profile(icc(PROPHOTO)))
    before = pixels(layer)
    call("bilateral", layer)
    assert before.min() < -0.1 and abs(pixels(layer) - before).max() < 0.002
