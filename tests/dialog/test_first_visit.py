"""Presets as pictures, the user's own, and a first OK that loses nothing."""
import os
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from desktop import (Atspi, Dialog, children, click_menu, find, is_in, plug_in_is_running,
                     screenshot, wait_for)
from gi.repository import Gimp
from host import assert_same_bytes, call, fault, new_image, pixels, select, visible
from operations import apply, properties
from pictures import flat
from portraits import resized

pytestmark = pytest.mark.usefixtures("first_visit")


def test_it_starts_on_the_defaults_and_keeps_the_photo(layer, photo):
    dialog = Dialog("Filters", "Artistic", "Toon Shading...")
    expected = apply("toon", photo)
    assert_same_bytes(dialog.preview(400, 300), expected)
    assert dialog.chosen("Preset") == "Defaults"
    dialog.close("OK")
    assert_same_bytes(pixels(layer), photo)
    assert_same_bytes(visible(layer.get_image()), expected)


def test_each_preset_is_a_picture_of_the_layer(layer, photo):
    dialog = Dialog("Filters", "Artistic", "Comic...")

    def likeness(thumbnail):
        shot = screenshot(children(children(thumbnail)[0])[0])
        left = (shot.shape[1] - 120) // 2
        seen = shot[:90, left:left + 120, 1]
        small = resized(photo, 120, 90)[..., 1]
        return np.ptp(seen) and np.corrcoef(seen.ravel(), small.ravel())[0, 1]
    thumbnails = children(dialog["Preset"])
    assert [each.get_name() for each in thumbnails[:2]] == ["Defaults", "Ligne claire"]
    wait_for(lambda: all(likeness(each) > 0.7 for each in thumbnails), "the five pictures")
    assert dialog.shows("Colors") and find(dialog["More settings"], "Depth")
    more, result = (dialog[name].get_extents(0) for name in ("More settings", "Result"))
    assert more.y + more.height < result.y


def test_a_look_opens_with_the_whole_of_a_large_picture(layer):
    image, _ = new_image(flat(0.5, 2400, 1800))
    display = Gimp.Display.new(image)
    dialog = Dialog("Filters", "Artistic", "Hatching...")
    dialog.preview()
    (zoom,) = (int(text[:-1]) for text in dialog.texts() if text.endswith("%"))
    assert 18 * zoom == pytest.approx(dialog["Preview"].get_extents(0).height, abs=10)
    dialog.close("Cancel")
    display.delete()


def test_where_no_filter_can_stay_a_new_layer_lands_on_top(layer):
    layer.set_lock_content(True)
    first = call("sobel", layer, result="new-layer")
    layer.get_image().set_selected_layers([layer])
    dialog = Dialog("Filters", "Edge-Detect", "Canny...")
    dialog.preview()
    dialog.close("OK")
    assert [each.get_name() for each in layer.get_image().get_layers()] == [
        "Canny", first.get_name(), layer.get_name()]


def test_an_own_preset_is_saved_renamed_and_deleted(canny, photo):
    folder = Path(Gimp.directory(), "inkfacet-presets")
    assert not is_in(canny["Delete the preset"], Atspi.StateType.SENSITIVE)
    canny["Detail"].set_current_value(0.75)
    canny["Save as a preset"].do_action(0)
    canny.answer("fine")
    assert "is taken" in canny.answer()
    canny["Save as a preset"].do_action(0)
    canny.answer(" Für <b>mich</b>/2 ")
    wait_for(lambda: canny.chosen("Preset") == "Für <b>mich</b>/2", "the new preset")
    (file,) = folder.iterdir()
    head, *lines = file.read_text().splitlines()
    saved = dict(line.split("=") for line in lines)
    assert (head, saved["Version"], saved["detail"]) == ("[canny/Für <b>mich</b>/2]", "3", "0.75")
    assert set(saved) >= set(properties("canny"))
    other = "\n# Not ours to touch.\n[toon/other]\nno such line\n"
    file.write_text(file.read_text() + other)

    canny["Rename the preset"].do_action(0)
    canny.answer("Mine")
    wait_for(lambda: canny.chosen("Preset") == "Mine", "the new name")
    made = call("canny", new_image(photo)[1], preset="mine")
    assert_same_bytes(pixels(made), apply("canny", photo, detail=0.75))
    made.get_image().delete()
    canny["Delete the preset"].do_action(0)
    canny.answer()
    wait_for(lambda: file.read_text() == other, "the file without it")


def test_a_length_is_saved_as_it_was_typed(canny):
    slider = canny["Line width"]
    slider.grab_focus()
    slider.set_text_contents("0.5 mm")
    canny["Detail"].grab_focus()
    wait_for(lambda: slider.get_current_value() != 1, "the number", 10)
    assert slider.get_current_value() == pytest.approx(0.5 / 25.4 * 300, abs=0.01)
    assert Atspi.Text.get_text(slider, 0, -1) == "0.5 mm"
    canny["Save as a preset"].do_action(0)
    canny.answer("Thick")
    wait_for(lambda: canny.chosen("Preset") == "Thick", "the new preset")
    (file,) = Path(Gimp.directory(), "inkfacet-presets").iterdir()
    assert "\nwidth=0.5 mm\n" in file.read_text()


def test_the_wheel_scrolls_the_column_and_leaves_the_slider(layer):
    dialog = Dialog("Filters", "Artistic", "Comic...")
    dialog["More settings"].do_action(0)
    dialog.preview()
    before, box = dialog["Colors"].get_current_value(), dialog["Colors"].get_extents(0)
    subprocess.run(f"xdotool mousemove {box.x + 60} {box.y + 9} sleep 0.3 click 5".split(),
                   check=True)
    wait_for(lambda: dialog["Colors"].get_extents(0).y < box.y, "the scrolling", 10)
    assert dialog["Colors"].get_current_value() == before


def test_help_says_so_if_there_is_no_page(canny):
    link = Path(Gimp.directory(), "plug-ins/inkfacet/manual")
    link.rename(link.with_name("away"))
    try:
        canny["Help"].do_action(0)
        assert "edges.html" in canny.answer()
    finally:
        link.with_name("away").rename(link)


def test_gimp_survives_a_close_before_it_frees_what_we_returned(layer, photo):
    """It does that once the plug-in has ended and the canvas is redrawn. Reading freed memory
    crashes only under the strict allocator of tests/meson.build."""
    image, _ = new_image(photo)
    display = Gimp.Display.new(image)
    with fault("slow-end"):
        dialog = Dialog("Filters", "Edge-Detect", "Sobel Edges...")
        dialog.choose("Result", 2)
        dialog["OK"].do_action(0)
    wait_for(lambda: len(image.get_layers()) == 2, "the new layer")
    time.sleep(2)
    image.clean_all()
    display.delete()
    wait_for(lambda: not plug_in_is_running(), "the plug-in's end")
    time.sleep(1)
    assert layer.is_valid() and not image.is_valid()


@pytest.mark.parametrize("result", range(6))
def test_the_plug_in_ends_calmly_if_the_image_is_closed_under_its_result(layer, photo, result):
    def signal(*how):
        return not subprocess.run(["pkill", *how, "-P", str(os.getppid()), "inkfacet"]).returncode
    image, _ = new_image(photo)
    select(image, 0, 0, 50, 50)
    display = Gimp.Display.new(image)
    with fault("stop-in-apply"):
        dialog = Dialog("Filters", "Edge-Detect", "Canny...")
        dialog.choose("Result", result)
        dialog["OK"].do_action(0)
    wait_for(lambda: signal("-0", "-r", "T"), "the pause")
    image.clean_all()
    display.delete()
    assert not image.is_valid() and signal("-CONT")
    wait_for(lambda: not plug_in_is_running(), "the plug-in's end")
    Path(Gimp.directory(), "ended").rmdir()


@pytest.mark.parametrize("mode", [Gimp.RunMode.NONINTERACTIVE, Gimp.RunMode.WITH_LAST_VALS])
def test_a_script_gets_its_item_while_a_window_is_open(layer, mode):
    made = call("sobel", layer, run_mode=mode, result="new-layer")
    assert layer.get_image().get_layers() == [made, layer]


@pytest.mark.skipif("INKFACET_CLOSES" not in os.environ, reason="a race, which needs many rounds")
def test_gimp_survives_closing_an_image_right_after_a_run(layer, photo):
    dialog = Dialog("Filters", "Edge-Detect", "Sobel Edges...")
    dialog.reset()
    dialog.choose("Result", 2)
    dialog.close("OK")
    for wait in np.linspace(0, 0.1, int(os.environ["INKFACET_CLOSES"])):
        image, _ = new_image(photo[:60, :80])
        display = Gimp.Display.new(image)
        click_menu("Filters", 'Repeat "Sobel Edges"')
        end = time.monotonic() + 60
        while len(image.get_layers()) < 2:
            assert time.monotonic() < end
        time.sleep(wait)
        image.clean_all()
        display.delete()
        wait_for(lambda: not plug_in_is_running(), "the plug-in's end")
    assert layer.is_valid()
