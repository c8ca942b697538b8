"""What scripts and XCF files rely on. The files in frozen/ are only ever added to."""
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from gi.repository import Gimp, GObject
from host import PREFIX, QUIET, gfile, visible
from operations import names, nicks, properties
from pictures import read

FROZEN = Path(__file__).parent / "frozen"


def interface():
    for name in names():
        for key, spec in properties(name).items():
            default, kind = spec.get_default_value(), spec.value_type
            if kind.is_a(GObject.TYPE_ENUM):
                for number, nick in enumerate(nicks(spec)):
                    yield f"inkfacet:{name} {key} {number} {nick}"
                default = int(default)
            elif kind.name == "GeglColor":
                default = tuple(round(value, 3) for value in default.get_rgba())
            limits = f" {spec.minimum}..{spec.maximum}" if hasattr(spec, "maximum") else ""
            yield f"inkfacet:{name} {key} {kind.name} = {default}{limits}"
    for name in sorted(Gimp.get_pdb().query_procedures(PREFIX, *[".*"] * 7)):
        procedure = Gimp.get_pdb().lookup_procedure(name)
        roles = {"in": procedure.get_arguments(), "out": procedure.get_return_values()}
        for role, specs in roles.items():
            for place, spec in enumerate(specs):
                yield f"{name} {role} {place} {spec.name} {spec.value_type.name}"
                if name == PREFIX + "batch" and spec.value_type.name in ("gchararray", "gboolean"):
                    yield f"{name} {spec.name} = {spec.get_default_value()!r}"
        if result := procedure.find_argument("result"):
            for nick in Gimp.param_spec_choice_get_choice(result).list_nicks():
                yield f"{name} result {nick}" + " by default" * (nick == result.get_default_value())
    usage = subprocess.check_output(["inkfacet-batch", "--help"], text=True)
    for flag in re.findall(r"^  ((?:-\w, )?--\w+)", usage, re.M):
        yield "inkfacet-batch " + flag


def test_nothing_is_taken_away_or_changed():
    assert not set((FROZEN / "interface.txt").read_text().splitlines()) - set(interface())


def test_additions_are_recorded():
    assert not set(interface()) - set((FROZEN / "interface.txt").read_text().splitlines())


@pytest.mark.parametrize("name, filters", [("filters-0.1", 13), ("sketch-and-pens", 5)])
def test_a_stored_xcf_opens_whole(name, filters):
    image = Gimp.file_load(QUIET, gfile(FROZEN / f"{name}.xcf"))
    stored = [each.get_operation_name() for layer in image.get_layers()
              for each in layer.get_filters()]
    assert len(set(stored)) == filters
    np.testing.assert_allclose(visible(image), read(FROZEN / f"{name}.png"), atol=2.1 / 255)
