"""The batch when it is run again, stopped, crashed, or called loosely."""
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from batches import PHOTO, PICTURE, batch
from operations import apply, color
from pictures import PROJECT, read
from presets import preset

SLOW = ["inkfacet-batch", "bilateral", "-s", "radius=40"]


@pytest.mark.parametrize("extension", ["png", "webp", "svg", "exr"])
def test_it_does_not_filter_its_own_results(extension, folder):
    PICTURE.save(folder / "a.jpg")
    first, second = (batch("canny", "-q", "-f", extension, "-o", folder, folder) for _ in range(2))
    assert sorted(os.listdir(folder)) == sorted(["a.jpg", f"a.{extension}"])
    assert (first.returncode, first.stderr, second.returncode) == (0, "", 0)
    assert "its result exists" in second.stderr and "itself a result" in second.stderr


def test_its_own_result_can_be_overwritten_but_an_original_cannot(folder):
    for name in "a.jpg", "b.jpg", "b.png":
        PICTURE.save(folder / name)
    original = (folder / "b.png").read_bytes()
    for ink in "red", "blue":
        batch("canny", "-s", "style=ink-on-white", "-s", f"ink={ink}", "--overwrite", "-o", folder,
              folder)
    assert sorted(os.listdir(folder)) == ["a.jpg", "a.png", "b.jpg", "b.jpg.png", "b.png",
                                          "b.png.png"]
    assert read(folder / "a.png")[..., 2].min() == 1 and (folder / "b.png").read_bytes() == original


@pytest.mark.parametrize("settings, warning", [
    (["low=0.1"], "low has no effect without auto=false"),
    (["ink=red"], "ink has no effect without a style other than white-on-black"),
    (["low=0.1", "auto=no"], ""),
])
def test_an_idle_setting_is_named_with_its_switch(settings, warning, folder, tmp_path):
    PICTURE.save(folder / "a.png")
    done = batch("canny", "-q", *(f"--set={each}" for each in settings), "-o", tmp_path, folder)
    assert done.returncode == 0 and done.stderr == (warning and f"inkfacet-batch: {warning}.\n")


@pytest.mark.parametrize("pens", [2, 3])
def test_lightened_colors_need_three_pens(pens, folder, tmp_path):
    PICTURE.save(folder / "a.png")
    done = batch("pen-shading", "-s", "color-lift=1", "-s", f"pens={pens}", "-o", tmp_path, folder)
    assert done.returncode == 0
    assert ("color-lift has no effect" in done.stderr) == (pens == 2)


def test_a_hulls_shading_has_no_effect_on_its_path(folder, tmp_path):
    PICTURE.save(folder / "a.png")
    done = batch("hull", "-s", "shading=sticker", "-f", "svg", "-o", tmp_path, folder)
    assert "shading has no effect on this kind of result" in done.stderr


def test_what_is_unambiguous_is_accepted(folder, tmp_path):
    PICTURE.save(folder / "a.png")
    settings = "style=Overlay", "min_length=7", "Antialias = yes", "detail=0,6", "ink=#ff000080"
    done = batch("Line_Art", "-p", "Plotter", *(f"--set={each}" for each in settings), "-f", ".PNG",
                 "-o", tmp_path, names=f"\ufeff{folder}/a.png\r\n")
    assert done.returncode == 0, done.stderr
    expected = apply("line-art", PHOTO, **{**preset("line-art/plotter"), "min-length": 7,
                                           "detail": 0.6}, style="overlay", ink=color(1, 0, 0, 0.5))
    np.testing.assert_allclose(read(tmp_path / "a.png"), expected, atol=1.01 / 255)


@pytest.mark.parametrize("arguments, nearest", [
    (["cany"], "canny"), (["line-art", "-s", "gaps=2"], "close-gaps"),
    (["line-art", "-p", "colouring-page"], "coloring-page"),
])
def test_an_unknown_name_gets_the_nearest(arguments, nearest, folder):
    assert f"Did you mean {nearest}?" in batch(*arguments, "-o", folder, folder).stderr


def start_on_slow_files(folder, tmp_path):
    """Returns the command and its GIMP's process, once that is at work on a large a.png."""
    PICTURE.resize((3000, 2000)).save(folder / "a.png", compress_level=1)
    PICTURE.save(folder / "b.png")
    (tmp_path / "tmp").mkdir()
    command = subprocess.Popen([*SLOW, "-o", tmp_path / "out", folder], text=True,
                               env=dict(os.environ, TMPDIR=tmp_path / "tmp"),
                               stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert "a.png" in command.stdout.readline()
    return command, int(subprocess.check_output(["pgrep", "-P", str(command.pid)]))


def living_in_group(leader):
    found = subprocess.run(["pgrep", "-g", str(leader), "-r", "R,S,D"], capture_output=True)
    return found.stdout.split()


def test_a_signal_stops_its_gimp_too(folder, tmp_path):
    command, gimp = start_on_slow_files(folder, tmp_path)
    assert living_in_group(gimp)
    command.terminate()
    assert command.wait() == -signal.SIGTERM
    time.sleep(0.5)
    assert not living_in_group(gimp)
    assert not [*Path(tmp_path).glob("tmp/inkfacet*"), *Path(tmp_path).glob("out/*")]


def test_a_crash_costs_one_file(folder, tmp_path):
    command, gimp = start_on_slow_files(folder, tmp_path)
    os.killpg(gimp, signal.SIGKILL)
    errors = command.communicate()[1]
    assert command.returncode == 1 and "a.png”: GIMP crashed" in errors
    assert "installed" not in errors and os.listdir(tmp_path / "out") == ["b.png"]


def test_a_gimp_that_does_not_start_is_not_blamed_on_a_file(folder):
    PICTURE.save(folder / "a.jpg")
    done = batch("sobel", "-o", folder, folder, env=dict(os.environ, INKFACET_GIMP_CONSOLE="false"))
    assert done.returncode == 3 and "installed" in done.stderr and "a.jpg" not in done.stderr


def test_the_gimp_command_may_be_a_path_with_spaces_and_quotes(folder, tmp_path):
    PICTURE.save(folder / "a.jpg")
    program = tmp_path / "O'Brien's GIMP 3"
    program.symlink_to(shutil.which("gimp-console"))
    done = batch("sobel", "-o", folder, folder, env=dict(os.environ, INKFACET_GIMP_CONSOLE=program))
    assert done.returncode == 0 and (folder / "a.png").exists()


def test_a_flatpak_is_taken_before_a_gimp_that_may_be_version_2(folder, tmp_path):
    """No Flatpak runs here. This shows only what the command asks of it."""
    PICTURE.save(folder / "a.jpg")
    for name in "flatpak", "gimp-console":
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@"\n')
        (tmp_path / name).chmod(0o755)
    (tmp_path / "inkfacet-batch").symlink_to(shutil.which("inkfacet-batch"))
    said = batch("sobel", "-o", folder, folder,
                 env=dict(os.environ, PATH=str(tmp_path), TMPDIR=folder)).stderr
    assert said.startswith("flatpak run ") and f" --filesystem={folder} " in said
    assert " --command=gimp-console org.gimp.GIMP -i " in said


def test_its_gimp_ends_when_the_command_is_killed(folder, tmp_path):
    command, gimp = start_on_slow_files(folder, tmp_path)
    command.kill()
    while living_in_group(gimp):
        time.sleep(0.2)
    assert os.listdir(tmp_path / "out") == ["a.png"] and not [*tmp_path.glob("tmp/inkfacet*")]


def test_an_editable_filter_that_fails_says_so_once():
    """A GIMP without windows prints what it would show in a message box."""
    script = """
from host import *
from pictures import flat
image, layer = new_image(flat(0.5, 600))
broken = Gimp.DrawableFilter.new(layer, "inkfacet:toon", "")
broken.get_config().set_property("palette", "reddish")
broken.update()
layer.append_filter(broken)
for _ in range(2):
    layer.update(0, 0, 600, 600)
    visible(image)
"""
    said = subprocess.run(
        "gimp-console -i -d -f --batch-interpreter=python-fu-eval -b - --quit".split(),
        input=script, text=True, capture_output=True,
        env=dict(os.environ, PYTHONPATH=PROJECT / "tests/support")).stderr
    assert said.count("Toon Shading leaves the layer unchanged. The palette is not") == 1
