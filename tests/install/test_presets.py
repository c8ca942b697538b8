"""Preset files as people save them."""
import subprocess

import numpy as np
import pytest
from operations import apply
from pictures import PROJECT, read, sample, write

PHOTO = sample()[100:180, 200:320]
STORED = PROJECT / "tests/gimp/frozen/presets.ini"


def batch(folder, presets, name):
    write(folder / "a.png", PHOTO)
    (folder / "mine.ini").write_bytes(presets)
    return subprocess.run(["inkfacet-batch", "canny", "--presets", "mine.ini", "-p", name, "-q",
                           "-o", "out", "a.png"], cwd=folder, capture_output=True, text=True)


def assert_is_mine(folder):
    expected = apply("canny", PHOTO, detail=0.75, style="ink-on-white")
    np.testing.assert_allclose(read(folder / "out/a.png"), expected, atol=1 / 255)


@pytest.mark.parametrize("saved", [
    lambda text: text,
    lambda text: "\ufeff" + text.replace("=", "  = ").replace("/", " / ").replace("\n", " \r\n\t")])
def test_a_stored_file_reads_the_same_however_it_was_saved(saved, tmp_path):
    done = batch(tmp_path, saved(STORED.read_text()).encode(), "Für mich")
    assert (done.returncode, done.stderr) == (0, "")
    assert_is_mine(tmp_path)


def test_a_bad_line_is_named_and_spoils_only_its_own_preset(tmp_path):
    text = (b"[canny/a]\nnonsense\n[canny/b]\ndetial=1\n[canny/c]\nLabel=\xfc\n"
            + STORED.read_bytes() + b"[canny/d\ndetail=0\n")
    done = batch(tmp_path, text, "Für mich")
    assert done.returncode == 0
    assert_is_mine(tmp_path)
    for cause in "line 2: “nonsense”", "line 4: canny has no setting", "line 6: It is no UTF-8":
        assert "mine.ini”, " + cause in done.stderr
    assert batch(tmp_path, text, "b").returncode == 2


def test_a_file_of_another_encoding_is_refused(tmp_path):
    done = batch(tmp_path, STORED.read_text().encode("utf-16"), "Für mich")
    assert done.returncode == 2 and "is no UTF-8 text" in done.stderr
