"""Editable filters with selections, offsets and other filters: one picture, however it is made."""
import numpy as np
import pytest
from gi.repository import Gimp
from host import (add_layer, amounts, assert_same_bytes, call, new_image, pixels, reopened, select,
                  visible)
from operations import apply, names
from pictures import flat, sample

PHOTO = sample()[80:240, 150:450]
EDITABLE = sorted(set(names()) - {"outline", "intersection", "subject"})
FLOAT = Gimp.Precision.FLOAT_NON_LINEAR


def scene(offset=(31, 40), precision=Gimp.Precision.U8_NON_LINEAR):
    image, _ = new_image(flat(0.5, 400, 250), precision)
    return image, add_layer(image, PHOTO, "photo", offset)


@pytest.mark.parametrize("name", EDITABLE)
def test_a_selection_gives_one_picture(name, tmp_path):
    (merged, lower), (image, layer) = scene(), scene()
    for each in merged, image:
        select(each, 91, 60, 100, 50)
    selected = amounts(image.get_selection())
    settings = {"source": "alpha"} if name == "hull" else {}
    call(name, lower, **settings)
    call(name, layer, result="filter", **settings)
    np.testing.assert_array_equal(amounts(image.get_selection()), selected)
    expected = visible(merged)
    corners = [40, 199], [31, 330]  # Of the layer, which are selected by 1/255.
    for shown in visible(image), visible(reopened(image, tmp_path)):
        assert abs(shown[corners] - expected[corners]).max() < 14 / 255
        shown[corners] = expected[corners]
        assert_same_bytes(shown, expected)


def test_past_the_canvas_the_reopened_picture_is_the_merged_one(tmp_path):
    (merged, lower), (image, layer) = scene((-30, -40), FLOAT), scene((-30, -40), FLOAT)
    for each in merged, image:
        select(each, 91, 60, 100, 50)
    call("canny", lower)
    call("canny", layer, result="filter")
    assert_same_bytes(visible(reopened(image, tmp_path)), visible(merged))


@pytest.mark.parametrize("name", sorted(set(EDITABLE) - {"hull", "pass-edges"}))
def test_between_other_filters(name, tmp_path):
    image, layer = scene(precision=FLOAT)
    call("bilateral", layer, result="filter")
    call(name, layer, result="filter")
    layer.append_filter(Gimp.DrawableFilter.new(layer, "gegl:invert-gamma", ""))
    expected = apply("gegl:invert-gamma", apply(name, apply("bilateral", PHOTO)))
    for each in image, reopened(image, tmp_path):
        assert_same_bytes(visible(each)[40:200, 31:331], expected)


def test_a_filter_above_another_draws_what_a_new_layer_gets():
    image, layer = scene()
    call("sigmoid", layer, result="filter", midpoint=0.5)
    made = call("canny", layer, result="new-layer")
    made.set_visible(False)
    call("canny", layer, result="filter")
    assert_same_bytes(visible(image)[40:200, 31:331], pixels(made))


@pytest.mark.parametrize("below", ["whole", "selected", "hidden", "locked", "larger"])
def test_a_new_layer_is_made_from_what_the_filters_show(below):
    image, layer = scene(precision=FLOAT)
    if below == "selected":
        select(image, 91, 60, 100, 50)
    if below == "larger":
        call("hull", layer, result="filter", source="alpha", offset=9)
    call("sigmoid", layer, result="filter", midpoint=0.5)
    Gimp.Selection.none(image)
    layer.get_filters()[0].set_visible(below != "hidden")
    layer.set_lock_content(below == "locked")
    expected = apply("sobel", visible(image)[40:200, 31:331])
    filters = layer.get_filters()
    assert_same_bytes(pixels(call("sobel", layer, result="new-layer")), expected)
    assert layer.get_filters() == filters and Gimp.get_images() == [image]


def test_replace_changes_the_pixels_under_the_filters():
    image, layer = scene(precision=FLOAT)
    call("sigmoid", layer, result="filter")
    call("sobel", layer)
    assert_same_bytes(pixels(layer), apply("sobel", PHOTO))
    assert_same_bytes(visible(image)[40:200, 31:331], apply("sigmoid", apply("sobel", PHOTO)))
