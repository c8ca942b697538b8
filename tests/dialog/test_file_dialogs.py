"""The batch's dialog, and that of Open Render Passes."""
import subprocess
import time
from pathlib import Path

import exr
import numpy as np
import pytest
from desktop import (Atspi, Dialog, children, click_menu, find, is_in, wait_for)
from gi.repository import Gimp
from host import assert_same_bytes
from operations import apply
from pictures import read, write
from renders import traced, write_as_blender_does

pytestmark = pytest.mark.usefixtures("first_visit", "layer")


def remember(name, settings):
    """As an earlier run would have left them."""
    stored = Path(Gimp.directory(), "plug-in-settings")
    stored.mkdir(exist_ok=True)
    (stored / f"GimpProcedureConfigRun-plug-in-inkfacet-{name}.last").write_text(settings)


def open_batch(source, target):
    remember("batch", f'(filter "sobel")\n(settings 1 "gain=3")\n(files 1 "{source}")\n'
                      f'(output "{target.as_uri()}")\n')
    return Dialog("File", "Batch with Inkfacet...")


def summary(dialog):
    def ended():
        dialog.window = dialog.find_window()
        return dialog.window and find(dialog.window, "Close")
    wait_for(ended, "the summary")
    said = "\n".join(dialog.texts())
    dialog.close("Close")
    return said


def test_the_batch_needs_its_folders():
    dialog = Dialog("File", "Batch with Inkfacet...")
    assert dialog.shows("Close gaps") and not is_in(dialog["OK"], Atspi.StateType.SENSITIVE)


def test_the_batch_keeps_the_meaning_of_an_earlier_releases_settings():
    remember("batch", '(filter "hatch")\n(settings 1 "angle=20")\n')
    dialog = Dialog("File", "Batch with Inkfacet...")
    dialog["More settings"].do_action(0)
    assert dialog["Angle"].get_current_value() == 20
    assert dialog["Lighten a dark photo"].get_current_value() == 0


def test_the_batch_has_real_controls_and_names_each_failure(tmp_path, photo):
    (tmp_path / "out").mkdir()
    write(tmp_path / "a.png", photo)
    (tmp_path / "b.png").write_text("")
    dialog = open_batch(tmp_path, tmp_path / "out")
    assert dialog["Gain"].get_current_value() == 3
    filters = [each.get_name() for each in children(children(dialog["Filter"])[0])]
    dialog.choose("Filter", filters.index("Canny"))
    dialog["Detail"].set_current_value(0.7)
    wait_for(lambda: is_in(dialog["OK"], Atspi.StateType.SENSITIVE), "the folders")
    dialog["OK"].do_action(0)
    said = summary(dialog)
    assert "Done: 1. Failed: 1." in said and "b.png”: The file is empty" in said
    assert_same_bytes(read(tmp_path / "out/a.png"), apply("canny", photo, detail=0.7))
    dialog = Dialog("File", "Batch with Inkfacet...")
    wait_for(lambda: is_in(dialog["OK"], Atspi.StateType.SENSITIVE), "the same folders")
    assert dialog["Detail"].get_current_value() == pytest.approx(0.7)


def test_the_batch_can_be_cancelled(tmp_path, photo):
    (tmp_path / "out").mkdir()
    for number in range(200):
        write(tmp_path / f"{number}.png", photo[:20, :20])
    dialog = open_batch(tmp_path, tmp_path / "out")
    wait_for(lambda: is_in(dialog["OK"], Atspi.StateType.SENSITIVE), "the folders")
    dialog["OK"].do_action(0)
    wait_for(lambda: list((tmp_path / "out").glob("[0-9]*")), "a result")
    subprocess.run(["xdotool", "search", "--sync", "--onlyvisible", "--name", "^Batch with",
                    "windowactivate", "--sync", "key", "Escape"], check=True)
    said, done = summary(dialog), len(list((tmp_path / "out").iterdir()))
    assert done < 200 and f"Done: {done}. Failed: 0. Skipped or cancelled: {200 - done}." in said


def test_the_batch_can_be_cancelled_within_a_file(tmp_path, photo):
    """The file takes several times as long as the wait."""
    (tmp_path / "out").mkdir()
    write(tmp_path / "a.png", np.tile(photo, (12, 3, 1)))
    remember("batch", f'(filter "bilateral")\n(settings 1 "radius=64")\n(files 1 "{tmp_path}")\n'
                      f'(output "{(tmp_path / "out").as_uri()}")\n')
    dialog = Dialog("File", "Batch with Inkfacet...")
    wait_for(lambda: is_in(dialog["OK"], Atspi.StateType.SENSITIVE), "the folders")
    dialog["OK"].do_action(0)
    time.sleep(2)
    subprocess.run(["xdotool", "key", "Escape"], check=True)
    assert "Done: 0. Failed: 0. Skipped or cancelled: 1." in summary(dialog)
    assert not list((tmp_path / "out").iterdir())


def test_passes_are_chosen_in_a_file_chooser(tmp_path):
    before = Gimp.get_images()
    path = write_as_blender_does(tmp_path / "scene.exr", *traced(0)[:2])
    exr.write(tmp_path / "more.exr", {"id": np.zeros((300, 480), np.float32)})
    remember("open-passes", f'(file "{path.as_uri()}")\n')
    dialog = Dialog("File", "Open Render Passes...")
    files = wait_for(lambda: find(dialog.window, "Files", "table"), "the list")
    wait_for(lambda: Atspi.Table.get_n_rows(files) == 2 and Atspi.Table.get_selected_rows(files),
             "the last file")
    for row in range(2):
        Atspi.Table.add_row_selection(files, row)
    dialog.close("Open")
    (image,) = set(Gimp.get_images()) - set(before)
    assert len(image.get_layers()) == 4
    click_menu("File", "Close View")
    wait_for(lambda: not image.is_valid(), "its closing")
