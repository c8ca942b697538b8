"""Helpers for tests that run inside GIMP."""
import contextlib
from pathlib import Path

import numpy as np
from gi.repository import Gimp, Gio
from operations import FLOAT, to_array

PREFIX = "plug-in-inkfacet-"
QUIET = Gimp.RunMode.NONINTERACTIVE


class Refused(Exception):
    pass


def gfile(path):
    return Gio.File.new_for_path(str(path))


def new_image(picture, precision=Gimp.Precision.U8_NON_LINEAR, alpha=False):
    height, width = picture.shape[:2]
    image = Gimp.Image.new_with_precision(width, height, Gimp.ImageBaseType.RGB, precision)
    image.undo_disable()
    layer = add_layer(image, picture, alpha=alpha)
    image.undo_enable()
    image.clean_all()
    return image, layer


def add_layer(image, picture, name="picture", offset=(0, 0), alpha=False, encoding=FLOAT):
    kind = Gimp.ImageType.RGBA_IMAGE if alpha else Gimp.ImageType.RGB_IMAGE
    height, width = picture.shape[:2]
    layer = Gimp.Layer.new(image, name, width, height, kind, 100, Gimp.LayerMode.NORMAL)
    image.insert_layer(layer, None, 0)
    layer.set_offsets(*offset)
    buffer = layer.get_buffer()
    buffer.set(buffer.get_extent(), encoding, np.ascontiguousarray(picture, np.float32).tobytes())
    buffer.flush()
    layer.update(0, 0, width, height)
    return layer


def pixels(drawable, encoding=FLOAT):
    return to_array(drawable.get_buffer(), encoding=encoding)


def amounts(mask):
    return pixels(mask, "Y float")[..., 0]


def visible(image):
    return pixels(Gimp.Layer.new_from_visible(image, image, "visible"))


def run(name, **arguments):
    """Calls one of our procedures, and returns its values after the status."""
    procedure = Gimp.get_pdb().lookup_procedure(PREFIX + name)
    config = procedure.create_config()
    for key, value in {"run_mode": QUIET, **arguments}.items():
        if key == "drawables":
            config.set_core_object_array(key, value)
        else:
            config.set_property(key.replace("_", "-"), value)
    values = procedure.run(config)
    if values.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise Refused(Gimp.get_pdb().get_last_error())
    return [values.index(i) for i in range(1, values.length())]


def call(name, drawables, **arguments):
    drawables = drawables if isinstance(drawables, list) else [drawables]
    return run(name, image=drawables[0].get_image(), drawables=drawables, **arguments)[0]


def evaluate(interpreter, script):
    procedure = Gimp.get_pdb().lookup_procedure(interpreter)
    config = procedure.create_config()
    config.set_property("run-mode", QUIET)
    config.set_property("script", script)
    status = procedure.run(config).index(0)
    assert status == Gimp.PDBStatusType.SUCCESS, Gimp.get_pdb().get_last_error()


@contextlib.contextmanager
def fault(kind, count=1):
    """See faults.c."""
    path = Path(Gimp.directory(), "fault")
    path.write_text(f"{kind} {count}")
    try:
        yield
    finally:
        path.unlink()


def reopened(image, folder):
    assert Gimp.file_save(QUIET, image, gfile(folder / "saved.xcf"))
    return Gimp.file_load(QUIET, gfile(folder / "saved.xcf"))


def select(image, x, y, width, height):
    image.select_rectangle(Gimp.ChannelOps.REPLACE, x, y, width, height)


def assert_same_bytes(a, b):
    """Equal but for rounding to 8 bits, and for colours that cannot be seen."""
    def weighted(picture):
        return np.dstack([picture[..., :3].clip(0, 1) * picture[..., 3:], picture[..., 3]])
    assert a.shape == b.shape
    assert np.abs(weighted(a) - weighted(b)).max() <= 1.01 / 255
