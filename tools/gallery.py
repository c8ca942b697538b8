"""Runs inside GIMP: draws the manual's pictures, as docs/gallery.json lists them."""
import json
import sys
from pathlib import Path
from typing import Any

from gi.repository import Gegl, Gimp, Gio

PROJECT = Path(__file__).resolve().parents[1]
QUIET = Gimp.RunMode.NONINTERACTIVE


def load(name: str) -> Gimp.Image:
    return Gimp.file_load(QUIET, Gio.File.new_for_path(str(PROJECT / "data/samples" / name)))


def draw(name: str, picture: str, settings: dict[str, Any]) -> Gimp.Image:
    image = load(picture)
    procedure = Gimp.get_pdb().lookup_procedure("plug-in-inkfacet-" + name)
    config = procedure.create_config()
    config.set_property("run-mode", QUIET)
    config.set_property("image", image)
    config.set_core_object_array("drawables", image.get_layers())
    for key, value in settings.items():
        kind = procedure.find_argument(key).value_type
        if kind.is_a(Gegl.Color):
            value = Gegl.Color.new(value)
        elif kind.is_a(Gimp.Drawable):
            value = load(value).get_layers()[0]
        config.set_property(key, value)
    if procedure.run(config).index(0) != Gimp.PDBStatusType.SUCCESS:
        sys.exit(Gimp.get_pdb().get_last_error())
    return image


for file, entry in json.loads((PROJECT / "docs/gallery.json").read_text()).items():
    if file.startswith(tuple(sys.argv[1:] or [""])):
        target = Gio.File.new_for_path(str(PROJECT / "docs/images" / file))
        if not Gimp.file_save(QUIET, draw(*entry), target):
            sys.exit(f"cannot write {file}")
        print(target.get_path())
