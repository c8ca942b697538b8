"""The dialog, in GIMP's window on a private desktop."""
import subprocess

import numpy as np
from desktop import Atspi, Dialog, click_menu, is_in, wait_for, wait_until_finished
from host import add_layer, assert_same_bytes, pixels, select
from operations import apply

SIZE = (400, 300)


def test_a_slider_changes_the_preview_and_ok_applies_it(canny, layer, photo):
    first = canny.preview(*SIZE)
    assert_same_bytes(first, apply("canny", photo))
    canny["Detail"].set_current_value(0.8)
    second = canny.preview(*SIZE)
    assert (first != second).any()
    canny.close("OK")
    assert_same_bytes(pixels(layer), second)
    assert_same_bytes(second, apply("canny", photo, detail=0.8))


def test_cancel_leaves_the_image_unmarked(canny, layer, photo):
    canny["Smoothing"].set_current_value(4)
    canny.preview()
    canny.close("Cancel")
    assert not layer.get_image().is_dirty()
    assert_same_bytes(pixels(layer), photo)


def test_controls_that_do_not_apply_are_hidden(canny):
    canny.preview()
    assert canny.shows("Detail") and not canny.shows("Low threshold") and not canny.shows("Ink")
    canny["Automatic thresholds"].do_action(0)
    canny.choose("Style", 1)
    canny.preview()
    assert not canny.shows("Detail") and canny.shows("Low threshold") and canny.shows("Ink")


def test_split_zoom_and_pan(canny, photo):
    after = apply("canny", photo)
    canny["Before and after"].do_action(0)
    split = canny.preview(*SIZE)
    assert_same_bytes(split[:, :180], photo[:, :180])
    assert_same_bytes(split[:, 220:], after[:, 220:])
    canny["Before and after"].do_action(0)
    for _ in range(2):
        canny["Zoom in"].do_action(0)
    enlarged = after.repeat(4, 0).repeat(4, 1)
    assert_same_bytes(canny.preview(*SIZE), enlarged[450:750, 600:1000])
    box = canny["Preview"].get_extents(Atspi.CoordType.SCREEN)
    subprocess.run(f"xdotool mousemove {box.x + 99} {box.y + 9} mousedown 1 sleep 0.2"
                   " mousemove_relative 40 20 sleep 0.2 mouseup 1".split(), check=True)
    assert_same_bytes(canny.preview(*SIZE), enlarged[430:730, 560:960])


def test_one_undo_step_then_repeat_and_re_show(layer, photo):
    image = layer.get_image()
    upper = add_layer(image, photo[::-1])
    image.set_selected_layers([upper, layer])
    dialog = Dialog("Filters", "Edge-Detect", "Sobel Edges...")
    dialog.reset()
    dialog["Gain"].set_current_value(5)
    dialog.choose("Style", 2)
    dialog.close("OK")
    expected = apply("sobel", photo, gain=5, style="ink-on-clear")
    assert_same_bytes(pixels(layer), expected)

    click_menu("Edit", "Undo Sobel Edges")
    wait_for(lambda: not layer.has_alpha(), "the undo")
    assert_same_bytes(pixels(layer), photo)
    assert_same_bytes(pixels(upper), photo[::-1])

    click_menu("Filters", 'Repeat "Sobel Edges"')
    wait_for(lambda: layer.has_alpha() and upper.has_alpha(), "the repeat")
    wait_until_finished()
    wait_for(lambda: pixels(upper)[..., 3].min() < 1, "the last layer")
    assert_same_bytes(pixels(layer), expected)
    assert Dialog("Filters", 'Re-Show "Sobel Edges"')["Gain"].get_current_value() == 5


def test_the_preview_shows_the_selection(layer, photo):
    select(layer.get_image(), 100, 50, 120, 90)
    dialog = Dialog("Filters", "Edge-Detect", "Gradient Edges...")
    shown = dialog.preview(*SIZE)
    dialog.close("OK")
    assert_same_bytes(pixels(layer), shown)
    assert np.any(shown != photo)


def test_a_lock_is_explained_and_another_result_is_allowed(canny, layer):
    layer.set_lock_content(True)
    canny["Detail"].set_current_value(0.4)
    canny.preview()
    assert any("locked" in text for text in canny.texts())
    assert not is_in(canny["OK"], Atspi.StateType.SENSITIVE)
    canny.choose("Result", 2)
    canny.preview()
    canny.close("OK")
    assert len(layer.get_image().get_layers()) == 2
