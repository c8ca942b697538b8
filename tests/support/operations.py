"""Running GEGL operations on numpy arrays."""
import gi
import numpy as np

gi.require_version("Gegl", "0.4")
from gi.repository import Gegl, GObject  # noqa: E402

Gegl.config().props.application_license = "GPL3"  # Or some stock operations do nothing.
Gegl.init(None)
FLOAT = "R'G'B'A float"
HARD_LINES = dict(style="white-on-black", width=1, antialias=False)
# On an opaque photo without a person or an animal, these refuse.
NEED_A_SUBJECT = {"subject", "hull"}
NEEDS = {
    "line-art solid-areas": {"mode": "centerline"},
    "line-art keep-width": {"mode": "centerline"},
    "line-art clean-up": {"mode": "centerline"},
    "line-art refine": {"scale": 2},
    "line-art follow-scale": {"scale": 2},
    "low-poly follow-scale": {"wire-width": 1},
    "pen-shading follow-scale": {"pen-width": 3},
    "comic in-pixels": {"follow-scale": True, "line-source": "contours"},
    "toon pinned": {"colors": 6},
    "low-poly pinned": {"colors": 6},
    "toon faces": {"colors": 6},
    "color-distort faces": {"lift": 0.8},
    "sketch strands": {"faces": True},
    "comic strands": {"faces": True},
    "hull separate": {"source": "brightness", "group-distance": 2},
    "hull holes": {"source": "brightness", "concavity": 1},
    "outline depth-encoding": {"distance-fade": 1, "width": 3},
    "outline color-edges": {"crease-angle": 180, "depth-step": 30},
    "pen-shading color-lift": {"pens": 3},
    "pass-edges layout": {"pass": "packed"},
    "pass-edges normal-encoding": {"pass": "normal"},
    "pass-edges fillet-width": {"pass": "normal"},
}
# These need a procedure, an SVG file or its render passes, and have their tests in tests/gimp.
NOT_IN_PIXELS = {"hull grow-canvas", "hull artwork", "hull corner-marks", "comic fillet-width",
                 "trace stacked"}
# These need flat art, and have their tests there too.
NOT_IN_PIXELS |= {"toon flat-art", "comic flat-art", "pen-shading flat-art"}
# It only helps to tell whether the subject is sure.
NOT_IN_PIXELS |= {"hatch faces"}


def names():
    prefix = "inkfacet:"
    found = [name[len(prefix):] for name in Gegl.list_operations() if name.startswith(prefix)]
    assert found, "GEGL does not find the module"
    return sorted(found)


def properties(name):
    """But for the hidden ones that only old files have."""
    return {spec.name: spec for spec in Gegl.Operation.list_properties("inkfacet:" + name)
            if Gegl.param_spec_get_property_key(spec, "visible") != "0"}


def nicks(spec):
    values = spec.enum_class
    return [GObject.enum_get_value(values, n).value_nick for n in range(values.n_values)]


def variations(name):
    """The defaults, then each other choice and each switch flipped, one at a time; and what
    only a number or a text switches on. Each comes with what it needs to have an effect."""
    yield {}
    for key, spec in properties(name).items():
        if f"{name} {key}" in NOT_IN_PIXELS:
            continue
        if key == "follow-scale":
            values = [False, True]
        elif spec.value_type == GObject.TYPE_BOOLEAN:
            values = [not spec.default_value]
        elif spec.value_type.is_a(GObject.TYPE_ENUM):
            values = [nick for i, nick in enumerate(nicks(spec)) if i != int(spec.default_value)]
        else:
            values = {"palette": ["#000 #c63 #fed"], "colors": [6], "fillet-width": [0],
                      "bridge-width": [3], "max-lifts": [150],
                      "lift": [0], "strands": [0], "pinned": ["#c63=#36c"]}.get(key, [])
        yield from ({**NEEDS.get(f"{name} {key}", {}), key: value} for value in values)


def color(*rgba):
    return Gegl.Color.new("#" + "".join(f"{round(255 * value):02x}" for value in rgba))


def to_buffer(picture, stored=FLOAT, origin=(0, 0), given=FLOAT):
    buffer = Gegl.Buffer.new(stored, *origin, picture.shape[1], picture.shape[0])
    buffer.set(buffer.get_extent(), given, np.ascontiguousarray(picture, np.float32).tobytes())
    return buffer


def to_array(buffer, rect=None, encoding=FLOAT):
    rect = rect or buffer.get_extent()
    pixels = buffer.get(rect, 1, encoding, Gegl.AbyssPolicy.NONE)
    return np.frombuffer(pixels, np.float32).reshape(rect.height, rect.width, -1).copy()


class Graph:
    """One operation on a buffer. `name` is one of ours, or any with its prefix.

    With `passes`, the buffer also goes to each pad that the operation needs.
    """

    def __init__(self, name, buffer, passes=True, **settings):
        self.operation = name if ":" in name else "inkfacet:" + name
        assert Gegl.has_operation(self.operation)
        self.parent = Gegl.Node()
        self.node = self.parent.create_child(self.operation)
        self.source = self.connect("input", buffer)
        for pad in self.pads() if passes else []:
            self.source.connect_to("output", self.node, pad)
        self.set(**settings)

    def pads(self):
        return [pad for pad in ("aux", "aux2") if self.node.has_pad(pad)]

    def connect(self, pad, buffer):
        source = self.parent.create_child("gegl:buffer-source")
        source.set_property("buffer", buffer)
        source.connect_to("output", self.node, pad)
        return source

    def set(self, **settings):
        for key, value in settings.items():
            spec = Gegl.Operation.find_property(self.operation, key.replace("_", "-"))
            assert spec, f"{self.operation} has no {key}"
            if spec.value_type.is_a(GObject.TYPE_ENUM):
                value = nicks(spec).index(value)
            self.node.set_property(spec.name, GObject.Value(spec.value_type, value))

    def bounds(self):
        return self.node.get_bounding_box()

    def render(self, rect=None):
        rect = Gegl.Rectangle.new(*rect) if rect else self.bounds()
        out = Gegl.Buffer.new(FLOAT, rect.x, rect.y, rect.width, rect.height)
        self.node.blit_buffer(out, rect, 0, Gegl.AbyssPolicy.NONE)
        return to_array(out)


def apply(name, picture, stored=FLOAT, **settings):
    """The result over the picture's own rectangle."""
    rect = (0, 0, picture.shape[1], picture.shape[0])
    return Graph(name, to_buffer(picture, stored), **settings).render(rect)


def strength(name, picture, **settings):
    """An edge filter's white-on-black result, as one channel."""
    return apply(name, picture, **{"style": "white-on-black", **settings})[..., 0]


def lines(name, picture, **settings):
    """A thin filter's line pixels."""
    if "follow-scale" in properties(name):
        settings = {"follow_scale": False, **settings}
    values = strength(name, picture, **{**HARD_LINES, **settings})
    assert np.isin(values, (0, 1)).all()
    return values > 0
