"""Runs inside GIMP: demo.py PICTURE FOLDER writes one picture for each filter."""
import sys
from pathlib import Path

from gi.repository import Gimp, Gio

PREFIX = "plug-in-inkfacet-"
NEED_PASSES = {"outline", "pass-edges", "intersection"}
# A photo need not have one, so these may refuse.
NEED_A_SUBJECT = {"subject", "hull"}


def filters() -> list[Gimp.Procedure]:
    """The procedures that need nothing but a layer."""
    pdb = Gimp.get_pdb()
    names = sorted(pdb.query_procedures(PREFIX, *[".*"] * 7))
    procedures = [pdb.lookup_procedure(name) for name in names]
    return [procedure for procedure in procedures if procedure.find_argument("result")
            and procedure.get_name().removeprefix(PREFIX) not in NEED_PASSES]


def write_picture(procedure: Gimp.Procedure, source: Gimp.Image, path: Path) -> None:
    image = source.duplicate()
    config = procedure.create_config()
    config.set_property("run-mode", Gimp.RunMode.NONINTERACTIVE)
    config.set_property("image", image)
    config.set_core_object_array(
        "drawables", [image.merge_visible_layers(Gimp.MergeType.CLIP_TO_IMAGE)]
    )
    if procedure.run(config).index(0) != Gimp.PDBStatusType.SUCCESS:
        complaint = f"{procedure.get_name()}: {Gimp.get_pdb().get_last_error()}"
        if path.stem not in NEED_A_SUBJECT:
            sys.exit(complaint)
        print(complaint)
    elif not Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path(str(path))):
        sys.exit(f"cannot write {path}")
    else:
        print(path, flush=True)
    image.delete()


def main(picture: str, folder: Path) -> None:
    source = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(picture))
    if not source:
        sys.exit(f"GIMP cannot open {picture}")
    folder.mkdir(parents=True, exist_ok=True)
    for procedure in filters() or sys.exit("GIMP does not see the plug-in"):
        name = procedure.get_name().removeprefix(PREFIX)
        write_picture(procedure, source, folder / f"{name}.png")


main(sys.argv[1], Path(sys.argv[2]))
