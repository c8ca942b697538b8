"""Runs inside GIMP: writes the manual's reference page from the operations' properties."""
import sys
from pathlib import Path

from gi.repository import Gegl, Gimp, GObject

PREFIX = "plug-in-inkfacet-"
HEAD = """# Reference

`tools/gallery` generates this page. Each filter is the GEGL operation `inkfacet:NAME` and the
procedure `plug-in-inkfacet-NAME`, whose arguments are `run-mode`, `image`, `drawables`, `result`,
`svg-file`, and then those below, in this order. Lengths are pixels unless they say otherwise.
"""


def describe(spec: GObject.ParamSpec) -> tuple[str, str]:
    """The default, and the values that are allowed."""
    default = spec.get_default_value()
    if spec.value_type.is_a(GObject.TYPE_ENUM):
        nicks = [GObject.enum_get_value(spec.enum_class, n).value_nick
                 for n in range(spec.enum_class.n_values)]
        return nicks[int(default)], ", ".join(nicks)
    if spec.name == "preset":
        return "none", "a name"
    if spec.name in ("palette", "pinned"):
        return "none", "colours such as `#000000 #d02020`"
    if spec.value_type == GObject.TYPE_STRING:
        return default, ", ".join(Gimp.param_spec_choice_get_choice(spec).list_nicks())
    if spec.value_type.is_a(Gegl.Color):
        rgba = default.get_rgba()
        return ("transparent" if not rgba[3] else "white" if rgba[0] else "black"), "a colour"
    if spec.value_type == GObject.TYPE_BOOLEAN:
        return str(default).lower(), "true, false"
    return f"{default:.10g}", f"{spec.minimum:.10g} to {spec.maximum:.10g}"


def section(operation: str) -> str:
    name = operation.removeprefix("inkfacet:")
    properties = {spec.name: spec for spec in Gegl.Operation.list_properties(operation)}
    procedure = Gimp.get_pdb().lookup_procedure(PREFIX + name)
    text = f"\n## {name}\n\n{procedure.get_blurb()}.\n\n"
    text += "| Argument | Default | Values | Meaning |\n|---|---|---|---|\n"
    for argument in procedure.get_arguments()[5:]:
        spec = properties.get(argument.name)
        is_item = argument.value_type.is_a(Gimp.Item)
        default, values = (("none", "an item of any open image") if is_item
                           else describe(spec or argument))
        text += f"| `{argument.name}` | {default} | {values} | {argument.get_blurb()} |\n"
    return text


Gegl.init(None)
operations = sorted(name for name in Gegl.list_operations() if name.startswith("inkfacet:"))
Path(sys.argv[1]).write_text(HEAD + "".join(map(section, operations)))
