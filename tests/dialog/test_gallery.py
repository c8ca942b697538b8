"""The gallery of looks. With $INKFACET_SHOTS, screenshots go to that folder."""
import os
import subprocess
import time
from pathlib import Path

import numpy as np
import pictures
import pytest
from desktop import (Atspi, Dialog, click_menu, descendants, is_in, screenshot, wait_for,
                     wait_until_finished)
from gi.repository import Gimp
from host import add_layer, assert_same_bytes, new_image, pixels, visible
from operations import apply
from presets import preset
from renders import normalised, traced

pytestmark = pytest.mark.usefixtures("first_visit", "layer")
HEADINGS = ["Portraits and pets", "Color", "Plotter and cutter", "Tracing", "Edges", "3D renders"]


@pytest.fixture
def gallery_of():
    displays = []

    def open_gallery(picture, **passes):
        image, layer = new_image(picture)
        for name, values in passes.items():
            add_layer(image, pictures.rgba(values), name)
        image.set_selected_layers([layer])
        displays.append((image, Gimp.Display.new(image)))
        return Dialog("Filters", "Artistic", "Inkfacet Gallery..."), image
    yield open_gallery
    if Dialog.find_window():
        subprocess.run(["xdotool", "key", "Escape"], check=True)
    for image, display in displays:
        image.clean_all()
        display.delete()


def tiles(gallery):
    """Those in view, as they are read."""
    found = [each for each in descendants(gallery.window) if each.get_role_name() == "button"
             and ": " in each.get_name() and is_in(each, Atspi.StateType.SHOWING)]
    return sorted(found, key=lambda tile: (tile.get_extents(0).y, tile.get_extents(0).x))


def has_picture(tile):
    return np.ptp(screenshot(tile)[40:120, 70:150, :3]) > 0.3


def keep_shot(gallery, name):
    if "INKFACET_SHOTS" in os.environ:
        subprocess.run("xdotool mousemove 0 0".split(), check=True)
        time.sleep(8)
        pictures.write(Path(os.environ["INKFACET_SHOTS"], name + ".png"),
                       screenshot(gallery.window))


def click(widget):
    box = widget.get_extents(Atspi.CoordType.SCREEN)
    subprocess.run(f"xdotool mousemove {box.x + box.width // 2} {box.y + box.height // 2} "
                   "sleep 0.2 click 1".split(), check=True)


def test_a_colouring_page_is_two_clicks_away_and_can_be_repeated(gallery_of):
    photo = pictures.sample("astronaut.png")
    gallery, image = gallery_of(photo)
    box = gallery.window.get_extents(Atspi.CoordType.SCREEN)
    assert box.width <= 1366 and box.height <= 768
    assert not is_in(gallery["OK"], Atspi.StateType.SENSITIVE)
    wait_for(lambda: has_picture(gallery["Sketch: Coloring page"]), "its picture")
    keep_shot(gallery, "portrait")
    click(gallery["Sketch: Coloring page"])
    page = apply("sketch", photo, "R'G'B' u8", **preset("sketch/coloring-page"))
    assert_same_bytes(gallery.preview(512, 512), page)
    keep_shot(gallery, "editor")
    click(gallery["OK"])
    wait_until_finished()
    assert_same_bytes(visible(image), page)
    assert_same_bytes(pixels(image.get_layers()[0]), photo)

    image.get_layers()[0].get_filters()[0].delete()
    assert_same_bytes(visible(image), photo)
    click_menu("Filters", 'Repeat "Inkfacet Gallery"')
    wait_for(lambda: abs(visible(image) - page).max() < 0.01, "the repeat")


@pytest.mark.parametrize("name, first", [
    ("logo.jpg", "Trace Artwork: Logo"), ("text.png", "Line Art: Scanned sketch"),
    ("coffee.png", "Toon Shading: Poster"), ("render", "Outline from Passes: Assembly manual")])
def test_what_suits_the_picture_comes_first(name, first, gallery_of):
    depth, normal, _ = traced(3)
    gallery, _ = (gallery_of(pictures.rgba(0.6 + 0.35 * normal @ [0.3, 0.5, 0.8]),
                             Depth=normalised(depth), Normal=normal / 2 + 0.5)
                  if name == "render" else gallery_of(pictures.sample(name)))
    assert wait_for(lambda: tiles(gallery), "the looks")[0].get_name() == first
    wait_for(lambda: has_picture(gallery[first]), "its picture")
    keep_shot(gallery, name.split(".")[0])
    labels = {each.get_name() for each in descendants(gallery.window)}
    assert labels >= set(HEADINGS)
    gallery.close("Cancel")


def test_the_keyboard_finds_an_own_preset_and_goes_back(gallery_of, photo):
    folder = Path(Gimp.directory(), "inkfacet-presets")
    folder.mkdir()
    (folder / "own.ini").write_text("[sobel/Glühen <b>]\nVersion=3\ngain=7\n")
    gallery, image = gallery_of(photo)
    wait_for(lambda: tiles(gallery), "the looks")
    subprocess.run(["xdotool", "type", "gluh"], check=True)
    wait_for(lambda: [tile.get_name() for tile in tiles(gallery)] == ["Sobel Edges: Glühen <b>"],
             "the one look")
    subprocess.run(["xdotool", "key", "Return"], check=True)
    assert gallery["Gain"].get_current_value() == 7
    gallery["All Looks"].do_action(0)
    wait_for(lambda: tiles(gallery), "the looks again")
    subprocess.run(["xdotool", "key", "space"], check=True)
    gallery["Gain"].set_current_value(3)
    gallery.preview()
    gallery.close("OK")
    assert_same_bytes(visible(image), apply("sobel", photo, gain=3))
