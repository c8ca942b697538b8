"""Runs inside GIMP: says where its profile is, or whether it sees Inkfacet."""
import sys

from gi.repository import Gimp


def check() -> None:
    names = Gimp.get_pdb().query_procedures("plug-in-inkfacet-", *[".*"] * 7)
    if not names:
        sys.exit("GIMP does not see the plug-in.")
    print(f"GIMP {Gimp.version()} sees the plug-in, with {len(names)} procedures.")
    image = Gimp.Image.new(1, 1, Gimp.ImageBaseType.RGB)
    layer = Gimp.Layer.new(image, "", 1, 1, Gimp.ImageType.RGB_IMAGE, 100, Gimp.LayerMode.NORMAL)
    image.insert_layer(layer, None, 0)
    if not Gimp.DrawableFilter.new(layer, "inkfacet:canny", ""):
        sys.exit("GIMP does not see the GEGL module.")
    print("It sees the GEGL module too.")


print(f"profile: {Gimp.directory()}")
if sys.argv[1] == "check":
    check()
