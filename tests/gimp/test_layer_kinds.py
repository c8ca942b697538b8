"""Text, vector and linked layers, and groups."""
import numpy as np
import pytest
from gi.repository import Gimp
from host import (QUIET, Refused, add_layer, assert_same_bytes, call, gfile, new_image, pixels,
                  reopened, visible)
from live_layers import KINDS, NEEDS_3_2, is_live, live_layer
from operations import apply
from pictures import disc, flat, read, rgba, sample
from vectors import strokes

PHOTO = sample()[80:200, 150:310]


@pytest.mark.parametrize("name", ["sobel", "canny"])  # GIMP merges the one, and we the other.
@pytest.mark.parametrize("kind", KINDS)
def test_replace_rasterizes(kind, name, tmp_path):
    image, layer = live_layer(kind, tmp_path)
    expected = apply(name, pixels(layer))
    call(name, layer)
    for each in layer, reopened(image, tmp_path).get_layers()[0]:
        assert not (isinstance(each, type(layer)) and is_live(each))
        assert_same_bytes(pixels(each), expected)
    call("sigmoid", layer)


@pytest.mark.parametrize("kind", KINDS)
def test_other_results_keep_the_layer(kind, tmp_path):
    image, layer = live_layer(kind, tmp_path)
    before, paths = pixels(layer), image.get_paths()
    call("sigmoid", layer, result="filter")
    made = call("sobel", layer, result="new-layer")
    assert_same_bytes(pixels(made), apply("sobel", apply("sigmoid", before)))
    assert made.get_offsets() == layer.get_offsets()
    call("canny", layer, result="mask")
    assert is_live(layer) and len(layer.get_filters()) == 1 and image.get_paths() == paths
    np.testing.assert_array_equal(pixels(layer), before)


@pytest.mark.parametrize("result", ["replace", "new-layer", "filter"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_growing_hull_draws_as_on_plain_pixels_and_leaves_the_path_in_place(kind, result,
                                                                              tmp_path):
    image, layer = live_layer(kind, tmp_path)
    plain, _ = new_image(flat(0.9, 200, 160))
    twin = add_layer(plain, pixels(layer), offset=layer.get_offsets()[1:], alpha=True)
    before = [strokes(path)[0][0] for path in image.get_paths()]
    for each in layer, twin:
        call("hull", each, result=result, offset=60, grow_canvas=True)
    assert image.get_width() > 200 and is_live(layer) == (result != "replace")
    assert_same_bytes(visible(image), visible(plain))
    paper = image.get_layers()[-1].get_offsets()[1:]
    for path, points in zip(image.get_paths(), before, strict=True):
        np.testing.assert_allclose(strokes(path)[0][0], np.add(points, paper))


@NEEDS_3_2
def test_a_refusal_leaves_a_vector_layer_live(tmp_path):
    _, layer = live_layer("vector", tmp_path)
    layer.set_lock_position(True)
    with pytest.raises(Refused, match="locked"):
        call("hull", layer, offset=30)
    assert is_live(layer)


def group_of_two():
    """With the picture that it shows, at (20, 30)."""
    image, _ = new_image(flat(0.5, 220, 180), Gimp.Precision.FLOAT_NON_LINEAR)
    group = Gimp.GroupLayer.new(image, "group")
    image.insert_layer(group, None, 0)
    for left in 0, 80:
        half = add_layer(image, PHOTO[:, left:left + 80], offset=(20 + left, 30))
        image.reorder_item(half, group, 0)
    return image, group


@pytest.mark.parametrize("result", ["filter", "new-layer"])
def test_a_group_is_one_picture(result, tmp_path):
    image, group = group_of_two()
    call("sigmoid", group, result="filter")
    call("canny", group, result=result)
    assert len(group.get_children()) == 2 and Gimp.get_images() == [image]
    expected = apply("canny", apply("sigmoid", PHOTO))
    for each in image, reopened(image, tmp_path):
        assert (abs(visible(each)[30:150, 20:180] - expected) > 0.02).mean() < 1e-3


def test_a_group_is_read_as_it_is_now():
    _, group = group_of_two()
    call("sobel", group, result="new-layer")
    group.get_children()[0].transform_flip_simple(Gimp.OrientationType.VERTICAL, True, 0)
    now = np.hstack([PHOTO[:, :80], PHOTO[::-1, 80:]])
    assert_same_bytes(pixels(call("sobel", group, result="new-layer")), apply("sobel", now))


def test_a_group_that_passes_through_is_refused():
    _, group = group_of_two()
    group.set_mode(Gimp.LayerMode.PASS_THROUGH)
    with pytest.raises(Refused, match="Pass through"):
        call("canny", group, result="new-layer")


@pytest.mark.parametrize("operation", ["inkfacet:hull", "gegl:dropshadow"])
def test_gimp_exports_what_any_filter_draws_past_an_only_layer(operation, tmp_path):
    """docs/limits.md and the dialog say so, and what helps."""
    def exported_size():
        assert Gimp.file_save(QUIET, image, gfile(tmp_path / "out.png"))
        return read(tmp_path / "out.png").shape[:2]
    image, layer = new_image(rgba(flat(0.5, 200), disc(99, 200)), alpha=True)
    layer.append_filter(Gimp.DrawableFilter.new(layer, operation, ""))
    assert min(exported_size()) > 200
    add_layer(image, np.zeros((1, 1, 4)), alpha=True)
    assert exported_size() == (200, 200)
