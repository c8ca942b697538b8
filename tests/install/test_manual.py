"""The manual's examples run, and its reference and links are current."""
import os
import re
import shutil
import subprocess

import pytest
from pictures import PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
GIMP = ["gimp-console", "-i", "-d", "-f", "--quit", "-b", "-"]
RUNNERS = {"sh": ["bash", "-e"], "python": GIMP + ["--batch-interpreter=python-fu-eval"],
           "scheme": GIMP + ["--batch-interpreter=plug-in-script-fu-eval"]}
SAMPLES = {"photos": "coffee.png", "portraits": "astronaut.png"}
EXAMPLES = [example for page in PAGES
            for example in re.findall(r"```(\w+)\n(.*?)```", page.read_text(), re.S)]


@pytest.mark.parametrize("language, code", EXAMPLES, ids=[language for language, _ in EXAMPLES])
def test_an_example_writes_a_picture(language, code, tmp_path):
    for folder, name in SAMPLES.items():
        (tmp_path / folder).mkdir()
        shutil.copy(PROJECT / "data/samples" / name, tmp_path / folder)
    subprocess.run(RUNNERS[language], input=code, text=True, cwd=tmp_path, check=True, timeout=100)
    (made,) = (path for path in tmp_path.rglob("*.*") if path.parent.name not in SAMPLES)
    assert os.path.getsize(made) > (2000 if made.suffix == ".svg" else 5000)


def test_the_reference_is_current(tmp_path):
    subprocess.run([PROJECT / "tools/gimp-python", PROJECT / "tools/reference.py",
                    tmp_path / "reference.md"], check=True)
    assert (tmp_path / "reference.md").read_text() == (PROJECT / "docs/reference.md").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for to, heading in re.findall(r"]\((.*?)(?:#(.*?))?\)", page.read_text()):
        assert (page.parent / to).exists()
        if heading:
            text = (page.parent / to).read_text().lower()
            assert f"# {heading}\n" in re.sub(r"(?<=\w) ", "-", text)
