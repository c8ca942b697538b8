"""Runs inside GIMP: draws the manual's pictures, as docs/gallery.json lists them."""
import json
import sys
from pathlib import Path
from typing import Any

from gi.repository import Gegl, Gimp, Gio

PROJECT = Path(__file__).resolve().parents[1]
QUIET = Gimp.RunMode.NONINTERACTIVE


def load(name: str) -> Gimp.Image:
    file = Gio.File.new_for_path(str(PROJECT / "data/samples" / name))
    if not name.endswith(".exr"):
        return Gimp.file_load(QUIET, file)
    procedure = Gimp.get_pdb().lookup_procedure("plug-in-inkfacet-open-passes")
    config = procedure.create_config()
    config.set_property("file", file)
    return procedure.run(config).index(1)


def cut_out(image: Gimp.Image) -> None:
    """Leaves the horse's shape of the picture, and three dots."""
    horse = load("horse.png")
    shape = Gimp.Layer.new_from_drawable(horse.get_layers()[0], image)
    image.insert_layer(shape, None, 0)
    shape.set_offsets(90, 40)
    image.select_color(Gimp.ChannelOps.REPLACE, shape, Gegl.Color.new("black"))
    image.remove_layer(shape)
    for x, y in (250, 70), (500, 170), (290, 310):
        image.select_ellipse(Gimp.ChannelOps.ADD, x, y, 18, 18)
    Gimp.Selection.invert(image)
    image.get_layers()[0].add_alpha()
    image.get_layers()[0].edit_clear()
    Gimp.Selection.none(image)


def draw(name: str, picture: str, settings: dict[str, Any]) -> Gimp.Image:
    image = load(picture)
    if settings.pop("cut-out", False):
        cut_out(image)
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
    if picture.endswith(".exr"):
        image.convert_precision(Gimp.Precision.U8_NON_LINEAR)
    return image


for file, entry in json.loads((PROJECT / "docs/gallery.json").read_text()).items():
    if file.startswith(tuple(sys.argv[1:] or [""])):
        target = Gio.File.new_for_path(str(PROJECT / "docs/images" / file))
        if not Gimp.file_save(QUIET, draw(*entry), target):
            sys.exit(f"cannot write {file}")
        print(target.get_path())
