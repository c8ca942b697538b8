"""The plug-in alone with its private module, in another folder, and in another language."""
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from pictures import PROJECT, read

BUILD = Path(os.environ["INKFACET_BUILD"])
PHOTO = PROJECT / "data/samples/chelsea.png"


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """An environment in which GIMP itself has no module."""
    home = tmp_path_factory.mktemp("alone")
    folder = home / "gimp/plug-ins/inkfacet"
    (folder / "private").mkdir(parents=True)
    shutil.copy(BUILD / "plug-in/inkfacet", folder)
    shutil.copy(BUILD / "src/ops/inkfacet-ops.so", folder / "private")
    shutil.copytree(BUILD / "po", folder / "locale")
    return dict(os.environ, XDG_DATA_HOME=str(home), GIMP3_DIRECTORY=str(home / "gimp"))


def output(command, environment):
    return subprocess.check_output(command, env=environment, text=True, stdin=subprocess.DEVNULL)


def test_the_private_module_draws_the_same(alone, tmp_path):
    for name, environment in ("alone", alone), ("usual", os.environ):
        output(["inkfacet-batch", "canny", "-o", tmp_path / name, PHOTO], environment)
    assert (read(tmp_path / "alone/chelsea.png") == read(tmp_path / "usual/chelsea.png")).all()


def test_the_check_names_what_gimp_found(alone):
    report = output([PROJECT / "tools/install", "--check"], dict(alone, INKFACET_READY="1"))
    assert f"{alone['GIMP3_DIRECTORY']}/plug-ins: inkfacet/inkfacet" in report
    assert "cannot stay editable" in report


def test_german_has_its_words_and_svg_its_decimal_points(alone, tmp_path):
    german = dict(alone, LC_ALL="de_DE.UTF-8", LANGUAGE="de")
    script = tmp_path / "label.py"
    script.write_text("from gi.repository import Gimp\nprint(Gimp.get_pdb().lookup_procedure("
                      "'plug-in-inkfacet-canny').find_argument('sigma').get_nick())")
    assert "Glättung" in output([PROJECT / "tools/gimp-python", script], german)
    for name, environment in ("de", german), ("en", alone):
        output(["inkfacet-batch", "canny", "--set", "width=1.5", "-f", "svg", "-o",
                tmp_path / name, PHOTO], environment)
    svg = (tmp_path / "de/chelsea.svg").read_text().replace("Hintergrund", "Background")
    assert 'stroke-width="1.5"' in svg and svg == (tmp_path / "en/chelsea.svg").read_text()


@pytest.mark.parametrize("language", (PROJECT / "po/LINGUAS").read_text().split())
def test_a_catalogue_is_complete(language, tmp_path):
    subprocess.run(["xgettext", "--from-code=UTF-8", "-k_", "-kN_", "-kg_dngettext:2,3",
                    "-f", "po/POTFILES", "-o", tmp_path / "now.pot"], cwd=PROJECT, check=True)
    subprocess.run(["msgcmp", PROJECT / f"po/{language}.po", tmp_path / "now.pot"], check=True)
    presets = (PROJECT / "data/presets.ini").read_text()
    assert presets.count(f"\nLabel[{language}]=") == presets.count("\nLabel=")
