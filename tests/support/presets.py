"""The built-in presets, as settings for operations.Graph."""
import configparser

from operations import Gegl, GObject, properties
from pictures import PROJECT

FILE = configparser.ConfigParser(interpolation=None)
FILE.optionxform = str
FILE.read(PROJECT / "data/presets.ini", "utf-8")
PIXELS_PER_MM = 400 / 210  # A test picture on A4.


def number(text):
    return float(text[:-2]) * PIXELS_PER_MM if text.endswith("mm") else float(text)


READERS = {GObject.TYPE_DOUBLE: number, GObject.TYPE_INT: int,
           GObject.TYPE_BOOLEAN: {"true": True, "false": False}.__getitem__,
           Gegl.Color.__gtype__: Gegl.Color.new}


def preset(name):
    """A filter's name alone gives its defaults."""
    specs = properties(name.split("/")[0])
    return {key: READERS.get(specs[key].value_type, str)(value)
            for key, value in (FILE[name] if "/" in name else {}).items()
            if not key.startswith(("Label", "page", "margin"))}
