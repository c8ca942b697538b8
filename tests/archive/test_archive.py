"""The relocatable archive as a German user meets it. The script "unpacked" has set it up."""
import shutil
import subprocess
from pathlib import Path

import pytest
from desktop import Dialog, find, wait_for, wait_until_finished
from gi.repository import Gimp, Gio, GLib
from host import Refused, assert_same_bytes, call, new_image, pixels
from pictures import read, sample, write

HOME = Path(shutil.which("inkfacet-batch")).parent
GEGL = Path(GLib.get_user_data_dir(), "gegl-0.4")
PHOTO = sample()[40:340, 100:500]


@pytest.fixture
def layer():
    image, layer = new_image(PHOTO)
    display = Gimp.Display.new(image)
    yield layer
    if window := Dialog.find_window():
        find(window, "Abbrechen").do_action(0)
    wait_until_finished()
    image.clean_all()
    display.delete()
    shutil.rmtree(GEGL, ignore_errors=True)


def canny():
    dialog = Dialog("Filter", "Kanten finden", "Canny...")
    wait_for(lambda: says(dialog, "Bereit"), "the preview")
    return dialog


def says(dialog, words):
    return any(words in text for text in dialog.texts())


def test_the_dialog_is_german_and_has_help(layer, tmp_path):
    Gio.AppInfo.create_from_commandline(f"cp -t {tmp_path}", "viewer", 0).set_as_default_for_type(
        "text/html")
    dialog = canny()
    assert dialog.shows("Glättung")
    dialog["Hilfe"].do_action(0)
    wait_for(lambda: (tmp_path / "edges.html").exists(), "the page", 10)
    dialog.close("OK")
    made, photo = layer.get_image().get_layers()
    assert_same_bytes(pixels(photo), PHOTO)
    assert pixels(made)[..., 0].std() > 0.1


def test_the_copied_module_serves_the_next_gimp_and_does_this_one_no_harm(layer, tmp_path):
    before = pixels(call("sobel", layer, result="new-layer"))
    dialog = canny()
    dialog["Modul installieren"].do_action(0)
    wait_for(lambda: says(dialog, "Starten Sie GIMP neu"), "the advice")
    dialog.close("Abbrechen")
    with pytest.raises(Refused, match="GEGL-Modul"):
        call("sobel", layer, result="filter")
    call("sobel", layer)
    assert_same_bytes(pixels(layer), before)

    script = """(let* ((image (car (gimp-image-new 9 9 RGB)))
                       (layer (car (gimp-layer-new image "" 9 9 RGB-IMAGE 100 LAYER-MODE-NORMAL))))
      (gimp-image-insert-layer image layer 0 0)
      (plug-in-inkfacet-canny #:run-mode RUN-NONINTERACTIVE #:image image
                              #:drawables (vector layer) #:result "filter")
      (display (gimp-drawable-filter-get-operation-name
                (vector-ref (car (gimp-drawable-get-filters layer)) 0))))"""
    assert "inkfacet:canny" in subprocess.check_output(
        ["gimp-console", "-idf", "--batch-interpreter=plug-in-script-fu-eval", "-b", script,
         "--quit"], text=True, stdin=subprocess.DEVNULL)
    assert "Glättung" in subprocess.check_output(
        ["python3", "-c", "import gi, locale; locale.setlocale(locale.LC_ALL, ''); "
         "gi.require_version('Gegl', '0.4'); "
         "from gi.repository import Gegl; Gegl.init(None); "
         "print(Gegl.Operation.find_property('inkfacet:canny', 'sigma').get_nick())"], text=True)


def test_a_copy_from_another_version_is_replaced(layer):
    own = (HOME / "private/inkfacet-ops.so").read_bytes()
    copy = GEGL / "plug-ins/inkfacet-ops.so"
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(own + b"older")
    dialog = canny()
    assert says(dialog, "anderen Version")
    dialog["Modul installieren"].do_action(0)
    wait_for(lambda: copy.read_bytes() == own, "the new copy")


def test_the_command_runs_from_there(layer, tmp_path):
    assert HOME.parent.parent == Path(Gimp.directory())
    assert "Unterordner" in subprocess.check_output(["inkfacet-batch", "--help"], text=True)
    write(tmp_path / "a.png", PHOTO)
    subprocess.run(["inkfacet-batch", "canny", "-o", tmp_path / "out", tmp_path], check=True)
    call("canny", layer)
    assert_same_bytes(read(tmp_path / "out/a.png"), pixels(layer))
