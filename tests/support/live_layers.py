"""Layers that GIMP draws from a text, a path or a file, each 30 px inside a 200×160 image."""
import numpy as np
import pytest
from gi.repository import Gimp
from host import gfile, new_image
from operations import color
from pictures import flat, sample, write

NEEDS_3_2 = pytest.mark.skipif(not hasattr(Gimp, "VectorLayer"), reason="new in GIMP 3.2")
KINDS = ["text", pytest.param("vector", marks=NEEDS_3_2), pytest.param("link", marks=NEEDS_3_2)]


def live_layer(kind, folder):
    image, _ = new_image(flat(0.9, 200, 160))
    if kind == "text":
        Gimp.context_set_foreground(color(0.8, 0.1, 0.1, 1))
        layer = Gimp.TextLayer.new(image, "Ink", Gimp.context_get_font(), 60, Gimp.Unit.pixel())
    elif kind == "link":
        write(folder / "linked.png", sample()[100:190, 200:320])
        layer = Gimp.LinkLayer.new(image, gfile(folder / "linked.png"))
    else:
        path = Gimp.Path.new(image, "triangle")
        image.insert_path(path, None, 0)
        corners = np.tile([[40, 40], [150, 50], [90, 120]], 3).ravel().tolist()
        path.stroke_new_from_points(Gimp.PathStrokeType.BEZIER, corners, True)
        layer = Gimp.VectorLayer.new(image, path)
    image.insert_layer(layer, None, 0)
    if kind == "vector":
        layer.refresh()
    else:
        layer.set_offsets(30, 30)
    assert is_live(layer)
    return image, layer


def is_live(layer):
    return not layer.is_rasterized() if hasattr(Gimp, "Rasterizable") else layer.is_text_layer()
