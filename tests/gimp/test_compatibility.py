"""What scripts and XCF files rely on. What a release stored in frozen/ is never rewritten."""
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from gi.repository import Gimp, GObject
from host import (PREFIX, QUIET, Refused, assert_same_bytes, call, gfile, new_image, pixels,
                  reopened, visible)
from logos import FOUR_COLORS, document, rendered
from measures import assert_looks_the_same
from operations import apply, names, nicks, properties
from PIL import Image
from pictures import flat, read, portrait, rgba
from portraits import resized

FROZEN = Path(__file__).parent / "frozen"


def interface():
    for name in names():
        for key, spec in properties(name).items():
            default, kind = spec.get_default_value(), spec.value_type
            if kind.is_a(GObject.TYPE_ENUM):
                for number, nick in enumerate(nicks(spec)):
                    yield f"inkfacet:{name} {key} {number} {nick}"
                default = int(default)
            elif kind.name == "GeglColor":
                default = tuple(round(value, 3) for value in default.get_rgba())
            limits = f" {spec.minimum}..{spec.maximum}" if hasattr(spec, "maximum") else ""
            yield f"inkfacet:{name} {key} {kind.name} = {default}{limits}"
    for name in sorted(Gimp.get_pdb().query_procedures(PREFIX, *[".*"] * 7)):
        procedure = Gimp.get_pdb().lookup_procedure(name)
        roles = {"in": procedure.get_arguments(), "out": procedure.get_return_values()}
        for role, specs in roles.items():
            for place, spec in enumerate(specs):
                yield f"{name} {role} {place} {spec.name} {spec.value_type.name}"
                if name == PREFIX + "batch" and spec.value_type.name in ("gchararray", "gboolean"):
                    yield f"{name} {spec.name} = {spec.get_default_value()!r}"
        if result := procedure.find_argument("result"):
            for nick in Gimp.param_spec_choice_get_choice(result).list_nicks():
                yield f"{name} result {nick}" + " by default" * (nick == result.get_default_value())
    usage = subprocess.check_output(["inkfacet-batch", "--help"], text=True)
    for flag in re.findall(r"^  ((?:-\w, )?--\w+)", usage, re.M):
        yield "inkfacet-batch " + flag


def test_the_interface_is_as_recorded():
    """Before you change a line there, see docs/architecture.md."""
    assert sorted(interface()) == (FROZEN.parent / "interface.txt").read_text().splitlines()


def test_released_names_numbers_places_and_ranges_hold():
    def without_defaults(lines):
        return {re.sub(r" = .*?(?= \S+\.\.|$)", "", line) for line in lines}
    gone = (without_defaults((FROZEN / "interface.txt").read_text().splitlines())
            - without_defaults(interface()))
    assert all("all-follow-scale" in line for line in gone), gone


@pytest.mark.parametrize("name, filters", [("filters-0.1", 13), ("sketch-and-pens", 5)])
def test_a_stored_xcf_opens_whole(name, filters):
    image = Gimp.file_load(QUIET, gfile(FROZEN / f"{name}.xcf"))
    stored = [each.get_operation_name() for layer in image.get_layers()
              for each in layer.get_filters()]
    assert len(set(stored)) == filters
    assert_looks_the_same(visible(image), read(FROZEN / f"{name}.png"))


def stored(version):
    """One photo under many hidden filters. Beside it lies the picture of each, at half the size."""
    return Gimp.file_load(QUIET, gfile(FROZEN / f"version-{version}/filters.xcf.xz"))


def halved(picture):
    return resized(picture[:600, :900], 450, 300, Image.Resampling.BOX)


def shown_by(image, name):
    (layer,) = image.get_layers()
    for each in layer.get_filters():
        each.set_visible(each.get_name() == name)
    layer.update(0, 0, 900, 600)
    return halved(visible(image))


@pytest.mark.parametrize("version, count", [(1, 17), (2, 28)])
@pytest.mark.parametrize("is_saved_again", [False, True])
def test_stored_filters_look_as_they_did(version, count, is_saved_again, tmp_path):
    image = reopened(stored(version), tmp_path) if is_saved_again else stored(version)
    kept = [each.get_name() for each in image.get_layers()[0].get_filters()]
    assert len(kept) == count
    for name in kept:
        if not is_saved_again or name.startswith(("comic", "hatch", "line-art", "toon")):
            assert_looks_the_same(shown_by(image, name),
                                  read(FROZEN / f"version-{version}/{name}.jpg"), name)


@pytest.mark.parametrize("title, name", [("Toon Shading", "poster"), ("Comic", "watercolor"),
                                         ("Sketch", "sketch")])
def test_a_stored_portrait_looks_as_it_did(title, name):
    image = Gimp.file_load(QUIET, gfile(FROZEN / "version-2/portrait.xcf.xz"))
    assert_looks_the_same(shown_by(image, title), read(FROZEN / f"version-2/portrait-{name}.jpg"))


@pytest.mark.parametrize("name", ["line-art", "toon", "color-distort", "hatch", "comic"])
def test_a_new_call_has_the_new_defaults_and_the_eye_sees_it(name):
    image, layer = new_image(pixels(stored(1).get_layers()[0]))
    layer.append_filter(Gimp.DrawableFilter.new(layer, "inkfacet:" + name, ""))
    assert_same_bytes(visible(image), apply(name, pixels(layer), "R'G'B' u8"))
    with pytest.raises(AssertionError):
        assert_looks_the_same(halved(visible(image)), read(FROZEN / f"version-1/{name}.jpg"))


# What the dialogs showed when they stored their settings, where that is not today's default.
MEANT = {
    "hatch": dict(angle=20, lift=0, follow_scale=False, background="keep", faces=False),
    "line-art": dict(detail=0.6, width=1, follow_scale=False, refine=False,
                     background="keep", faces=False),
    "comic": dict(detail=0.6, smoothing=8, spacing=5, hatch_width=1, colors=0, lift=0,
                  line_source="contours", in_pixels="others", background="keep", strands=0,
                  faces=False),
}


@pytest.mark.parametrize("name", MEANT)
@pytest.mark.parametrize("version, folder", [
    (1, "plug-in-settings"), (2, "plug-in-settings"), (2, "inkfacet-presets")])
def test_saved_settings_and_own_presets_keep_their_meaning(version, folder, name):
    photo, own = pixels(stored(version).get_layers()[0]), Path(Gimp.directory(), folder)
    shutil.copytree(FROZEN / f"version-{version}" / folder, own, dirs_exist_ok=True)
    how = {"preset": "Mine"} if "presets" in folder else {"run_mode": Gimp.RunMode.WITH_LAST_VALS}
    try:
        for _ in range(2):
            assert_same_bytes(pixels(call(name, new_image(photo)[1], **how)),
                              apply(name, photo, "R'G'B' u8", **MEANT[name]))
    finally:
        shutil.rmtree(own)


@pytest.fixture
def own_presets():
    folder = Path(Gimp.directory(), "inkfacet-presets")
    folder.mkdir(exist_ok=True)
    yield folder / "mine.ini"
    shutil.rmtree(folder)


def test_a_script_hears_of_a_preset_file_that_cannot_be_read(own_presets):
    own_presets.write_text("[canny/mine]\ndetail=1\n", "utf-16")
    with pytest.raises(Refused, match="mine.ini” is no UTF-8"):
        call("canny", new_image(flat(0.5))[1], preset="mine")


def test_an_earlier_plot_with_three_pens_stays_lightened(own_presets):
    own_presets.write_text("[pen-shading/mine]\npens=3\n")
    dark = portrait(200, 200) * (0.45, 0.45, 0.45, 1)
    earlier = pixels(call("pen-shading", new_image(dark)[1], preset="mine"))[..., :3].mean()
    assert earlier > dark[..., :3].mean() + 0.2


def test_earlier_centre_lines_keep_their_ruling_and_ignore_their_scale(own_presets):
    own_presets.write_text("[line-art/mine]\nmode=centerline\nscale=5\n")
    page = flat(1, 400, 300)
    page[20::30, :, :3], page[100:104, 50:350, :3], page[40:260, 200:203, :3] = 0.5, 0, 0
    assert_same_bytes(pixels(call("line-art", new_image(page)[1], preset="mine")), apply(
        "line-art", page, "R'G'B' u8", mode="centerline", width=1, scale=1, overdraw=0,
        clean_up=False))


AS_PHOTO = {
    "toon": dict(flat_art=False, lift=0, follow_scale=False, background="keep", faces=False),
    "pen-shading": dict(flat_art=False, max_lifts=0, angle=46.98, background="keep", faces=False),
    "comic": dict(flat_art=False, smoothing=8, lift=0, background="keep", faces=False),
}


@pytest.mark.parametrize("name, settings", [
    ("toon", {"colors": 4}), ("pen-shading", {"pens": 2}),
    ("comic", {"colors": 4, "lines": False, "hatching": False})])
def test_an_earlier_preset_treats_a_logo_as_a_photo(name, settings, own_presets):
    own_presets.write_text(f"[{name}/mine]\n" + "".join(
        f"{key}={value}\n".lower() for key, value in settings.items()))
    logo = rgba(np.asarray(rendered(document(FOUR_COLORS["badge"]), 300).convert("RGB")) / 255)
    earlier = pixels(call(name, new_image(logo)[1], preset="mine"))
    assert_same_bytes(earlier, apply(name, logo, "R'G'B' u8", **settings, **AS_PHOTO[name]))
    today = apply(name, logo, "R'G'B' u8", **settings, **{**AS_PHOTO[name], "flat_art": True})
    assert abs(today - earlier).max() > 0.1
