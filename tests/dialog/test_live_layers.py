"""The dialog on a layer that a result could spoil."""
import numpy as np
import pytest
from desktop import Dialog, click_menu, wait_for
from gi.repository import Gimp
from host import pixels
from live_layers import KINDS, is_live, live_layer


def warns(dialog, words):
    dialog.preview()
    return any(words in text for text in dialog.texts())


@pytest.mark.parametrize("kind", KINDS)
def test_it_keeps_the_layer_though_the_last_run_replaced(kind, layer, tmp_path):
    image, live = live_layer(kind, tmp_path)
    display = Gimp.Display.new(image)
    before = pixels(live)

    dialog = Dialog("Filters", "Edge-Detect", "Canny...")
    dialog.reset()
    assert warns(dialog, "plain pixels")
    dialog.close("OK")
    assert not is_live(live)
    click_menu("Edit", "Undo Canny")
    wait_for(lambda: is_live(live), "one undo")
    np.testing.assert_array_equal(pixels(live), before)

    dialog = Dialog("Filters", "Edge-Detect", "Canny...")
    assert not warns(dialog, "plain pixels")
    dialog.close("OK")
    assert is_live(live) and len(live.get_filters()) == 1
    image.clean_all()
    display.delete()
