import shutil
from pathlib import Path

import desktop
import host
import pictures
import pytest
from gi.repository import Gimp


@pytest.fixture
def photo():
    return pictures.sample()[40:340, 100:500]


@pytest.fixture
def layer(photo):
    """The layer of an image that is open in GIMP's window."""
    image, layer = host.new_image(photo)
    display = Gimp.Display.new(image)
    yield layer
    if window := desktop.Dialog.find_window():
        desktop.find(window, "Cancel").do_action(0)
    desktop.wait_until_finished()
    image.clean_all()
    display.delete()


@pytest.fixture
def first_visit():
    """No earlier settings, and no own presets."""
    def forget():
        for path in Path(Gimp.directory()).glob("plug-in-settings/*inkfacet*"):
            path.unlink()
        shutil.rmtree(Path(Gimp.directory(), "inkfacet-presets"), ignore_errors=True)
    forget()
    yield
    forget()


@pytest.fixture
def canny(layer):
    """Canny's dialog at its defaults."""
    dialog = desktop.Dialog("Filters", "Edge-Detect", "Canny...")
    dialog.reset()
    return dialog
