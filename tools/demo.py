"""Runs inside GIMP: demo.py PICTURE FOLDER writes one picture for each filter, and a sheet."""
import sys
from pathlib import Path

from gi.repository import Gegl, Gimp, Gio

PREFIX = "plug-in-inkfacet-"
NEED_PASSES = {"outline", "pass-edges", "intersection"}
# A photo need not have one, so these may refuse.
NEED_A_SUBJECT = {"subject", "hull"}
COLUMNS, CELL, CAPTION = 6, 320, 28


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


def write_sheet(pictures: list[Path], path: Path) -> None:
    rows = -(-len(pictures) // COLUMNS)
    sheet = Gimp.Image.new(COLUMNS * CELL, rows * (CELL + CAPTION), Gimp.ImageBaseType.RGB)
    Gimp.context_set_foreground(Gegl.Color.new("black"))
    Gimp.context_set_background(Gegl.Color.new("#ddd"))
    for number, picture in enumerate(pictures):
        x, y = number % COLUMNS * CELL + 4, number // COLUMNS * (CELL + CAPTION)
        layer = Gimp.file_load_layer(Gimp.RunMode.NONINTERACTIVE, sheet,
                                     Gio.File.new_for_path(str(picture)))
        sheet.insert_layer(layer, None, 0)
        scale = (CELL - 8) / max(layer.get_width(), layer.get_height())
        layer.scale(*(max(round(scale * side), 1)
                      for side in (layer.get_width(), layer.get_height())), False)
        layer.set_offsets(x, y + CAPTION)
        Gimp.text_font(sheet, None, x, y + 5, picture.stem, 0, True, 17, Gimp.context_get_font())
    sheet.flatten()
    if not Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, sheet, Gio.File.new_for_path(str(path))):
        sys.exit(f"cannot write {path}")
    print(f"Open {path} to see them all.", flush=True)


def main(picture: str, folder: Path) -> None:
    source = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(picture))
    if not source:
        sys.exit(f"GIMP cannot open {picture}")
    folder.mkdir(parents=True, exist_ok=True)
    for procedure in filters() or sys.exit("GIMP does not see the plug-in"):
        name = procedure.get_name().removeprefix(PREFIX)
        (folder / f"{name}.png").unlink(missing_ok=True)
        write_picture(procedure, source, folder / f"{name}.png")
    write_sheet(sorted(folder.glob("*.png")), folder / "sheet.jpg")


main(sys.argv[1], Path(sys.argv[2]))
