"""Swatches, layers and the subject, in GIMP's window."""
import re
import subprocess

import numpy as np
import pytest
from desktop import Atspi, Dialog, click_menu, descendants, find, is_in, wait_for
from flat_score import codes
from gi.repository import Gimp
from pictures import portrait
from scipy.ndimage import binary_erosion


@pytest.fixture
def photo():
    return portrait(400, 300)


@pytest.fixture
def poster(layer):
    dialog = Dialog("Filters", "Artistic", "Toon Shading...")
    dialog.reset()
    dialog["Colors"].set_current_value(5)
    dialog.preview()
    return dialog


def swatches(dialog):
    dialog.preview()
    return {each.get_name(): each for each in descendants(dialog.window)
            if re.fullmatch("#[0-9a-f]{6}", each.get_name())
            and is_in(each, Atspi.StateType.SHOWING)}


def click(widget, x=5, y=5):
    box = widget.get_extents(Atspi.CoordType.SCREEN)
    subprocess.run(f"xdotool mousemove {box.x + x} {box.y + y} click 1 sleep 0.5".split(),
                   check=True)


def choose_for(swatch, item):
    click(swatch)
    subprocess.run(["xdotool", "key", *["Down"] * (item + 1), "Return"], check=True)


def test_a_pinned_swatch_stays_while_the_others_change(poster):
    first = swatches(poster)
    shown = np.unique(codes(poster.preview(400, 300)), return_counts=True)
    assert {f"#{code:06x}" for code in shown[0][shown[1] > 1000]} == set(first)
    pinned = sorted(first)[1]
    choose_for(first[pinned], 0)
    poster["Colors"].set_current_value(3)
    assert len(swatches(poster)) == 3 and pinned in swatches(poster)
    choose_for(swatches(poster)[pinned], 0)
    assert pinned not in swatches(poster)


def test_a_swatch_is_picked_from_the_preview_and_then_changed(poster, photo):
    choose_for(min(swatches(poster).items())[1], 2)
    height, width = poster.preview().shape[:2]
    click(poster["Preview"], (width - 399) // 2 + 150, (height - 299) // 2 + 250)
    picked = f"#{codes(photo)[250, 150]:06x}"
    area = codes(poster.preview(400, 300)) == codes(photo)[250, 150]
    choose_for(swatches(poster)[picked], 1)
    chooser = poster.other_window()
    find(chooser, "Color Name").set_text_contents("#00ff00")
    find(chooser, "Color Name").do_action(0)
    find(chooser, "Select").do_action(0)
    assert "#00ff00" in swatches(poster)
    assert (codes(poster.preview(400, 300))[binary_erosion(area)] == 0x00ff00).mean() > 0.99


def test_layers_are_one_undo_step(poster, layer):
    poster.choose("Result", 4)
    poster.close("OK")
    image = layer.get_image()
    assert len(image.get_layers()[0].get_children()) == 5
    click_menu("Edit", "Undo Toon Shading")
    wait_for(lambda: image.get_layers() == [layer], "the undo")


def test_select_subject_is_in_the_select_menu(layer, first_visit):
    dialog = Dialog("Select", "Select Subject...")
    dialog.preview()
    dialog.close("OK")
    image = layer.get_image()
    assert (Gimp.Selection.value(image, 190, 95), Gimp.Selection.value(image, 10, 50)) == (255, 0)
