"""Whatever goes wrong in the plug-in, the image and the user's files stay whole."""
import itertools
from xml.etree import ElementTree

import pytest
from gi.repository import Gimp
from host import (Refused, add_layer, assert_same_bytes, call, fault, gfile, new_image, pixels,
                  select)
from operations import apply, names
from pictures import horse, read, sample
from vectors import SVG

PHOTO = sample()[80:240, 150:450]


def assert_untouched(image, layer, picture=PHOTO):
    assert not image.is_dirty() and image.undo_is_enabled()
    assert_same_bytes(pixels(layer), picture)


@pytest.mark.parametrize("name, stride", [("canny", 1), ("line-art", 9), ("pass-edges", 9),
                                          ("low-poly", 9), ("hull", 9), ("comic", 9)])
def test_a_lack_of_memory_is_reported(name, stride, tmp_path):
    """tests/unit/stress.c fails every allocation of every operation; here a call takes longer."""
    picture = horse()[::8, ::8] * (0.5 + PHOTO[:41, :50] / 2)
    image, layer = new_image(picture, alpha=True)
    select(image, 0, 0, 30, 30)
    image.clean_all()
    before, drawing = pixels(layer), tmp_path / "earlier.svg"
    drawing.write_text("earlier")
    for count in itertools.count(1, stride):
        with fault("allocation", count):
            try:
                call(name, layer, **({} if name == "comic" else {"svg_file": gfile(drawing)}))
                break
            except Refused as refusal:
                assert "not enough memory" in str(refusal)
        assert_untouched(image, layer, before)
        assert drawing.read_text() == "earlier"
    assert count > 1 + stride and image.is_dirty()
    if name != "comic":  # No failure on the way has passed for an empty or a partial drawing.
        image, layer = new_image(picture, alpha=True)
        select(image, 0, 0, 30, 30)
        call(name, layer, svg_file=gfile(tmp_path / "whole.svg"))
        assert drawing.read_text() == (tmp_path / "whole.svg").read_text()


@pytest.mark.parametrize("kind, count", [("kill-in-progress", 1), ("kill-in-progress", 2),
                                         ("kill-in-merge", 1)])
def test_a_killed_plug_in_changes_nothing(kind, count):
    image, layer = new_image(PHOTO)
    upper = add_layer(image, PHOTO)
    image.clean_all()
    with fault(kind, count), pytest.raises(Refused):
        call("canny", [upper, layer])
    for each in layer, upper:
        assert_same_bytes(pixels(each), PHOTO)
    assert kind == "kill-in-merge" or not image.is_dirty()
    assert call("canny", layer) == layer


def test_a_layer_that_is_removed_meanwhile_is_reported(tmp_path):
    _, layer = new_image(PHOTO)
    with fault("remove-in-progress"), pytest.raises(Refused, match="has been deleted"):
        call("canny", layer, svg_file=gfile(tmp_path / "a.svg"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", names())
def test_too_large_a_layer_is_refused(name):
    """An empty layer takes no memory, but reading this one would take 30 GB."""
    image, _ = new_image(PHOTO)
    layer = Gimp.Layer.new(image, "vast", 100000, 100000, Gimp.ImageType.RGB_IMAGE, 100, 0)
    image.insert_layer(layer, None, 0)
    with pytest.raises(Refused, match="100000 × 100000.*at most [14]000 megapixels"):
        call(name, layer)


def test_too_large_a_pass_is_refused():
    image, layer = new_image(PHOTO)
    depth = Gimp.Layer.new(image, "vast", 40000, 30000, Gimp.ImageType.RGB_IMAGE, 100, 0)
    image.insert_layer(depth, None, 0)
    with pytest.raises(Refused, match="at most 1000 megapixels"):
        call("outline", layer, depth=depth)


def test_a_name_stays_text(tmp_path):
    name = "</title><b>&amp; %s%n \"'"
    image, layer = new_image(PHOTO)
    layer.set_name(name)
    call("canny", layer, svg_file=gfile(tmp_path / "a.svg"))
    assert next(ElementTree.parse(tmp_path / "a.svg").iter(SVG + "title")).text == name
    layer.set_lock_content(True)
    with pytest.raises(Refused) as refusal:
        call("canny", layer)
    assert f"“{name}”" in str(refusal.value)


@pytest.mark.parametrize("name", ["bilateral", "canny", "sketch", "hull"])
def test_a_lack_of_a_tiles_memory_is_reported(name):
    for count in 1, 3, 9:
        image, layer = new_image(horse()[::2, ::2], alpha=True)
        before = pixels(layer)
        with fault("scratch", count), pytest.raises(Refused, match="not enough memory"):
            call(name, layer)
        assert_untouched(image, layer, before)


def test_too_large_a_layer_is_refused_for_the_settings_in_force():
    image = Gimp.Image.new(33000, 33000, Gimp.ImageBaseType.GRAY)
    layer = Gimp.Layer.new(image, "a", 33000, 33000, Gimp.ImageType.GRAY_IMAGE, 100, 0)
    image.insert_layer(layer, None, 0)
    with pytest.raises(Refused, match="33000 × 33000 .* at most 1000 megapixels"):
        call("toon", layer, preset="poster")


@pytest.mark.parametrize("name", ["toon", "comic", "low-poly", "pen-shading"])
def test_a_palette_needs_an_image_that_can_hold_it(name):
    grey, indexed = new_image(PHOTO), new_image(PHOTO)
    grey[0].convert_grayscale()
    indexed[0].convert_indexed(0, Gimp.ConvertPaletteType.MONO, 2, False, False, "")
    for _, layer in grey, indexed:
        with pytest.raises(Refused, match="Convert the image"):
            call(name, layer, palette="#1d2b53 #c8553d #f2e8cf", result="new-layer")
        call(name, layer, palette="#000 #fff")


def test_an_editable_hull_does_not_enlarge_the_export(tmp_path):
    image, layer = new_image(horse(), alpha=True)
    call("hull", layer, result="filter", offset=4.0)
    Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, gfile(tmp_path / "a.png"))
    assert_same_bytes(read(tmp_path / "a.png"), apply("hull", horse(), "R'G'B'A u8", offset=4))
