"""Runs inside GIMP: says where its profile is, and with "check" what it sees of Inkfacet."""
import os
import sys
from pathlib import Path

from gi.repository import Gimp, GLib


def show(title: str, folders: list[str], pattern: str) -> None:
    print(title)
    for folder in folders:
        found = ", ".join(str(path.relative_to(folder)) for path in Path(folder).glob(pattern))
        print(f"  {folder}: {found or 'nothing of Inkfacet'}")


def system_folder() -> str:
    """This script runs in SYSTEM/plug-ins/python-eval/python-eval.py."""
    return str(Path(Gimp.get_progname()).parents[2])


def module_folders() -> list[str]:
    if "GEGL_PATH" in os.environ:
        return os.environ["GEGL_PATH"].split(os.pathsep)
    libraries = Path(system_folder()).parents[1]
    return [str(libraries / "gegl-0.4"), f"{GLib.get_user_data_dir()}/gegl-0.4/plug-ins"]


def check() -> None:
    path = (Gimp.gimprc_query("plug-in-path").replace("${gimp_dir}", Gimp.directory())
            .replace("${gimp_plug_in_dir}", system_folder()))
    show("Plug-in folders:", path.split(os.pathsep), "inkfacet/inkfacet*")
    show("GEGL module folders:", module_folders(), "inkfacet-ops.*")
    names = Gimp.get_pdb().query_procedures("plug-in-inkfacet-", *[".*"] * 7)
    if "plug-in-inkfacet-canny" not in names:
        print("GIMP does not see Inkfacet's filters. They need both the plug-in and the module.")
        return
    print(f"GIMP {Gimp.version()} sees the plug-in, with {len(names)} procedures.")
    image = Gimp.Image.new(1, 1, Gimp.ImageBaseType.RGB)
    layer = Gimp.Layer.new(image, "", 1, 1, Gimp.ImageType.RGB_IMAGE, 100, Gimp.LayerMode.NORMAL)
    image.insert_layer(layer, None, 0)
    try:
        Gimp.DrawableFilter.new(layer, "inkfacet:canny", "")
        print("It sees the GEGL module too.")
    except TypeError:  # The binding's word for "no such operation".
        print("Only the plug-in sees the GEGL module, so filters cannot stay editable.")
    image.delete()


print(f"Profile: {Gimp.directory()}")
if sys.argv[1] == "check":
    check()
