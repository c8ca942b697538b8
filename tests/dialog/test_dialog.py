"""The dialog, in GIMP's window on a private desktop."""
import ast
import subprocess

import numpy as np
import pytest
from desktop import (Atspi, Dialog, application, children, click_menu, clipboard, descendants, find,
                     is_in, wait_for, wait_until_finished)
from gi.repository import Gegl, Gimp, Gio
from host import (add_layer, assert_same_bytes, call, evaluate, fault, new_image, pixels, select,
                  visible)
from operations import apply
from pictures import rgba
from presets import preset
from renders import normalised, traced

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


def test_repeat_keeps_a_colour_that_was_set_to_transparent_black(layer, photo):
    dialog = Dialog("Filters", "Artistic", "Hatching...")
    dialog.reset()
    dialog["Ink"].do_action(0)
    chooser = wait_for(lambda: children(application("inkfacet"))[1:], "the colour dialog")[0]
    alpha = [each for each in descendants(chooser) if each.get_role_name() == "spin button"
             and is_in(each, Atspi.StateType.SHOWING) and each.get_current_value() == 100]
    alpha[-1].set_current_value(0)
    find(chooser, "OK").do_action(0)
    assert dialog.preview(*SIZE).min() == 1
    dialog.close("OK")
    click_menu("Edit", "Undo Hatching")
    wait_for(lambda: abs(pixels(layer) - photo).max() < 0.01, "the undo")
    click_menu("Filters", 'Repeat "Hatching"')
    wait_for(lambda: abs(pixels(layer) - photo).max() > 0.01, "the repeat")
    wait_until_finished()
    assert pixels(layer).min() == 1


def test_the_preview_shows_the_selection(layer, photo):
    select(layer.get_image(), 100, 50, 120, 90)
    dialog = Dialog("Filters", "Edge-Detect", "Gradient Edges...")
    dialog.reset()
    shown = dialog.preview(*SIZE)
    dialog.close("OK")
    assert_same_bytes(pixels(layer), shown)
    assert np.any(shown != photo)


def test_a_lock_is_explained_and_moves_the_result_to_a_new_layer(canny, layer):
    layer.set_lock_content(True)
    canny["Detail"].set_current_value(0.4)
    canny.preview()
    assert any("locked" in text and "now a new layer" in text for text in canny.texts())
    canny.close("OK")
    assert len(layer.get_image().get_layers()) == 2


def test_a_moved_result_leaves_the_filters_remark_in_view(layer):
    layer.fill(Gimp.FillType.WHITE)
    dialog = Dialog("Filters", "Artistic", "Sketch...")
    dialog.reset()
    layer.set_lock_content(True)
    dialog.choose("Background", 3)
    dialog.preview()
    (notes,) = [text for text in dialog.texts() if "now a new layer" in text]
    assert "background is kept" in notes


def test_a_preset_sets_every_control(canny, photo):
    canny["Line width"].set_current_value(5)
    canny.choose("Preset", 1)
    assert_same_bytes(canny.preview(*SIZE), apply("canny", photo, **preset("canny/fine")))


def test_a_preset_keeps_the_mask_and_the_result(layer):
    select(layer.get_image(), 100, 50, 120, 90)
    dialog = Dialog("Filters", "Artistic", "Sketch...")
    dialog.reset()
    dialog["More settings"].do_action(0)
    dialog["More detail in the selection"].do_action(0)
    dialog["Mask strength"].set_current_value(-0.5)
    dialog.choose("Result", 5)
    dialog.choose("Preset", 2)
    dialog.preview()
    assert dialog["Mask strength"].get_current_value() == -0.5 and dialog.chosen("Result") == "Path"
    assert is_in(dialog["More detail in the selection"], Atspi.StateType.CHECKED)


def test_only_what_serves_takes_room(canny):
    def is_visible(name):
        return is_in(canny[name], Atspi.StateType.VISIBLE)
    canny["More settings"].do_action(0)
    shown, window = canny.preview(), canny.window.get_extents(Atspi.CoordType.SCREEN)
    assert shown[..., 0].size > 0.45 * window.width * window.height
    assert not is_visible("Margin (mm)") and not is_visible("Save Settings")
    assert not canny.shows("Load Saved Settings")
    canny.choose("Result", 5)
    wait_for(lambda: is_visible("Margin (mm)"), "the page's margin", 10)


def test_a_threshold_is_dragged_on_the_histogram(canny):
    before = canny.preview()
    box = canny["Histogram"].get_extents(Atspi.CoordType.SCREEN)
    subprocess.run(f"xdotool mousemove {box.x + box.width - 5} {box.y + 30} mousedown 1 sleep 0.2"
                   f" mousemove {box.x + box.width * 4 // 5} {box.y + 30} sleep 0.2"
                   " mouseup 1".split(), check=True)
    assert (canny.preview() != before).any() and canny.shows("High threshold")
    low, high = (canny[name + " threshold"].get_current_value() for name in ("Low", "High"))
    assert low < 0.3 and high == pytest.approx(0.8**2, abs=0.02), (low, high)


@pytest.mark.parametrize("language, interpreter", [("Script-Fu", "plug-in-script-fu-eval"),
                                                   ("Python", "python-fu-eval")])
def test_a_copied_call_runs(language, interpreter, canny, layer):
    canny.choose("Preset", 2)
    canny["Detail"].set_current_value(0.7)
    shown = canny.preview(*SIZE)
    canny.copy_as(language)
    canny.preview()
    evaluate(interpreter, clipboard())
    assert_same_bytes(pixels(layer), shown)


def test_help_opens_the_manual(canny, tmp_path):
    Gio.AppInfo.create_from_commandline(f"cp -t {tmp_path}", "viewer", 0).set_as_default_for_type(
        "text/html")
    canny.preview()
    canny["Help"].do_action(0)
    wait_for(lambda: (tmp_path / "edges.html").exists(), "the page", 10)
    assert "<td>Canny</td>" in wait_for((tmp_path / "edges.html").read_text, "its text")
    assert canny.shows("OK")


def test_passes_are_guessed_and_a_wrong_one_is_explained(layer):
    image = layer.get_image()
    depth = add_layer(image, rgba(normalised(traced(2, width=400)[0])), "Scene.Depth")
    image.set_selected_layers([layer])
    dialog = Dialog("Filters", "Edge-Detect", "Outline from Passes...")
    dialog.preview()
    assert any("depth: near is black" in text for text in dialog.texts())
    dialog.choose("Depth", 0)
    dialog.preview()
    assert any("nothing to find lines in" in text for text in dialog.texts())
    assert depth.is_valid() and not is_in(dialog["OK"], Atspi.StateType.SENSITIVE)


@pytest.mark.parametrize("gone", ["layer", "image"])
def test_what_is_closed_under_the_dialog_is_explained(gone, layer, photo):
    image, other = new_image(photo)
    display = Gimp.Display.new(image)
    dialog = Dialog("Filters", "Edge-Detect", "Canny...")
    dialog.preview()
    if gone == "layer":
        image.remove_layer(other)
        image.clean_all()
    else:
        display.delete()
    dialog["Smoothing"].set_current_value(3.21)
    dialog.preview()
    assert not is_in(dialog["OK"], Atspi.StateType.SENSITIVE)
    dialog.close("Cancel")
    if gone == "layer":
        display.delete()
    assert_same_bytes(pixels(layer), photo)


def test_repeat_keeps_the_passes(layer, photo):
    image = layer.get_image()
    add_layer(image, rgba(traced(2, width=400)[1] / 2 + 0.5), "Normal")
    image.set_selected_layers([layer])
    dialog = Dialog("Filters", "Edge-Detect", "Outline from Passes...")
    dialog.choose("Result", 0)
    shown = dialog.preview(*SIZE)
    dialog.close("OK")
    assert_same_bytes(pixels(layer), shown)
    click_menu("Edit", "Undo Outline from Passes")
    wait_for(lambda: abs(pixels(layer) - photo).max() < 0.01, "the undo")
    click_menu("Filters", 'Repeat "Outline from Passes"')
    wait_for(lambda: abs(pixels(layer) - shown).max() < 0.01, "the repeat", 20)


def test_the_preview_of_an_editable_filter_shows_the_stack(layer, photo):
    call("sigmoid", layer, result="filter", midpoint=0.5)
    select(layer.get_image(), 100, 50, 170, 130)
    dialog = Dialog("Filters", "Edge-Detect", "Canny...")
    dialog.reset()
    dialog.choose("Result", 1)
    shown = dialog.preview(*SIZE)
    dialog.close("OK")
    assert len(layer.get_filters()) == 2
    assert_same_bytes(visible(layer.get_image())[1:-1], shown[1:-1])


def test_a_cancel_half_way_leaves_the_image_unmarked(layer, photo):
    def cancel_button():
        return next((each for each in descendants(application("gimp"))
                     if each.get_role_name() == "button" and is_in(each, Atspi.StateType.SHOWING)
                     and each.get_name() == "Cancel"), None)
    with fault("wait-in-progress"):
        dialog = Dialog("Filters", "Edge-Detect", "Canny...")
        dialog.reset()
        dialog.preview()
        dialog["OK"].do_action(0)
    wait_for(cancel_button, "the status bar's button").do_action(0)
    wait_until_finished()
    assert not layer.get_image().is_dirty()
    assert_same_bytes(pixels(layer), photo)


def test_a_kill_between_two_layers_is_one_step_to_undo(layer, photo):
    image = layer.get_image()
    upper = add_layer(image, photo[::-1])
    image.set_selected_layers([upper, layer])
    with fault("kill-in-merge", 2):
        dialog = Dialog("Filters", "Edge-Detect", "Canny...")
        dialog.reset()
        dialog.preview()
        dialog.close("OK")

    def changed():
        return sum(abs(pixels(each) - before).max() > 0.01
                   for each, before in ((layer, photo), (upper, photo[::-1])))
    assert changed() == 1
    Gimp.displays_flush()  # Or the menu keeps its old label.
    click_menu("Edit", "Undo Canny")
    wait_for(lambda: changed() == 0, "the undo")
    click_menu("Edit", "Undo Move Layer")
    click_menu("Edit", "Undo Add Layer")
    wait_for(lambda: image.get_layers() == [layer], "the steps before it")


def test_a_length_can_be_typed_with_its_unit_and_the_pens_work_is_told(layer):
    layer.get_image().set_resolution(254, 254)
    dialog = Dialog("Filters", "Artistic", "Pen Shading...")
    dialog.reset()
    dialog["Pen width"].grab_focus()
    dialog["Pen width"].set_text_contents("0.3mm")
    subprocess.run(["xdotool", "key", "Tab"], check=True)
    wait_for(lambda: dialog["Pen width"].get_current_value() == pytest.approx(3), "3 pixels")
    dialog.preview()
    assert any("m drawn" in text and "m of travel" in text for text in dialog.texts())
    dialog.close("Cancel")


def test_one_of_gimps_palettes_is_copied_and_other_text_stays_text(layer, photo):
    palette = Gimp.Palette.new("A test's own")
    for name in "#102030", "#f0e0d0":
        palette.add_entry(name, Gegl.Color.new(name))
    dialog = Dialog("Filters", "Artistic", "Toon Shading...")
    dialog.reset()
    assert dialog.shows("Levels")
    dialog["GIMP's palettes"].do_action(0)
    wait_for(lambda: find(application("inkfacet"), "A test's own (2)"), "the menu").do_action(0)
    wait_for(lambda: not dialog.shows("Levels"), "the palette")
    palette.delete()
    assert_same_bytes(dialog.preview(*SIZE), apply("toon", photo, palette="#102030 #f0e0d0"))

    text = '") + str(1 / 0) + ("\\'
    dialog["Palette"].set_text_contents(text)
    dialog.preview()
    assert any("The palette is not a list" in each for each in dialog.texts())
    dialog.copy_as("Python")
    dialog.preview()
    assert text in [node.value for node in ast.walk(ast.parse(clipboard()))
                    if isinstance(node, ast.Constant)]
