"""Preset files as people save them."""
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from operations import apply
from PIL import Image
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
    lambda text: "\ufeff" + text.replace("=", "  = ").replace("/", " / ").replace("\n", " \r\n\t"),
    lambda text: text.replace("Label", "label").replace("# A", "; A").replace("]", "] ; mine")
    .replace("0.75", "0.75;more").replace("ink-on-white", '"ink-on-white" ; not; black'),
    lambda text: text.replace("0.75", "'0.75'  # more").replace("Label", "version=3\nLABEL")])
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


def test_a_later_version_is_refused(tmp_path):
    done = batch(tmp_path, b"[canny/a]\nVersion=99\n", "a")
    assert done.returncode == 2 and "line 2: This Inkfacet reads versions 1 to 3" in done.stderr


def test_millimetres_are_millimetres_on_any_photo(tmp_path):
    (tmp_path / "mine.ini").write_text("[pen-shading/a4]\npage=a4\npen-width=0.4mm\n"
                                       "palette=#000 ; #c00 ; two pens\nfollow-scale=true\n")
    for name, size in {"a": (1224, 816), "b": (4242, 2828)}.items():
        Image.new("L", size, 200).save(tmp_path / f"{name}.jpg")
    subprocess.run("inkfacet-batch pen-shading --presets mine.ini -p a4 -f svg -o out a.jpg b.jpg"
                   .split(), cwd=tmp_path, check=True)
    for name in "ab":
        svg = ElementTree.parse(tmp_path / f"out/{name}.svg").getroot()
        per_unit = float(svg.get("width").removesuffix("mm")) / float(svg.get("viewBox").split()[2])
        widths = [float(each.get("stroke-width")) for each in svg.iter()
                  if each.get("stroke-width")]
        assert widths and [width * per_unit for width in widths] == pytest.approx(
            [0.4] * len(widths), abs=0.003)
