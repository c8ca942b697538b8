"""The procedures, in real GIMP."""
import numpy as np
import pytest
from gi.repository import Gimp
from host import (PREFIX, Refused, add_layer, amounts, assert_same_bytes, call, evaluate, gfile,
                  new_image, pixels, reopened, select, visible)
from operations import NEED_A_SUBJECT, apply, color, names, properties, strength
from pictures import portrait, sample
from presets import preset

PHOTO = sample()[80:240, 150:450]
BYTES = "R'G'B' u8"
NEED_PASSES = {"outline", "intersection"}
each_filter = pytest.mark.parametrize("name", sorted(set(names()) - NEED_PASSES))


def photo_for(name):
    return portrait() if name in NEED_A_SUBJECT else PHOTO


@pytest.mark.parametrize("name", names())
def test_arguments_follow_the_operation(name):
    arguments = [a.name for a in Gimp.get_pdb().lookup_procedure(PREFIX + name).get_arguments()]
    assert arguments[:5] == ["run-mode", "image", "drawables", "result", "svg-file"]
    assert [each for each in arguments if each in properties(name)] == list(properties(name))


@each_filter
def test_script_fu_python_and_the_operation_agree(name):
    photo = photo_for(name)
    _, by_python = new_image(photo)
    image, by_scheme = new_image(photo)
    call(name, by_python)
    evaluate("plug-in-script-fu-eval",
             f"({PREFIX}{name} #:run-mode RUN-NONINTERACTIVE #:image {image.get_id()}"
             f" #:drawables (vector {by_scheme.get_id()}))")
    np.testing.assert_array_equal(pixels(by_scheme), pixels(by_python))
    assert_same_bytes(visible(by_python.get_image()), apply(name, photo, BYTES))


@pytest.mark.parametrize("name, settings", [
    *((name, {}) for name in sorted(set(names()) - NEED_PASSES)),
    ("bilateral", {"radius": 64, "fast": True}), ("canny", {"view": "smoothed", "sigma": 20}),
    ("toon", {"colors": 4}), ("color-distort", {"stray_distance": 60}),
    ("sobel", {"denoise": True}), ("line-art", {"style": "overlay"})])
def test_a_layer_that_is_freed_while_it_is_drawn_has_no_seams(name, settings):
    tall = np.tile(sample()[:, 200:340], (3, 1, 1))[:1100]
    if name in NEED_A_SUBJECT:
        tall = portrait(700, 700)
    image, layer = new_image(tall, alpha=True)
    made = call(name, layer, result="new-layer", **settings)
    layer.set_visible(False)
    made.resize_to_image_size()
    assert_same_bytes(pixels(made), apply(name, tall, "R'G'B'A u8", **settings))


def test_script_fu_passes_every_kind_of_argument():
    image, layer = new_image(PHOTO)
    evaluate("plug-in-script-fu-eval",
             f"({PREFIX}canny #:run-mode RUN-NONINTERACTIVE #:image {image.get_id()}"
             f" #:drawables (vector {layer.get_id()}) #:sigma 1.5 #:antialias FALSE"
             ' #:style "overlay" #:ink \'(0 0 255))')
    expected = apply("canny", PHOTO, sigma=1.5, antialias=False, style="overlay",
                     ink=color(0, 0, 1))
    assert_same_bytes(pixels(layer), expected)


@each_filter
def test_an_editable_filter_survives_an_xcf(name, tmp_path):
    numbers = [(key, spec) for key, spec in properties(name).items() if hasattr(spec, "maximum")]
    settings = {key: type(s.default_value)(s.default_value * 0.7) for key, s in numbers[:1]}
    photo = photo_for(name)
    image, layer = new_image(photo)
    call(name, layer, result="filter", **settings)
    again = reopened(image, tmp_path)
    (kept,) = again.get_layers()[0].get_filters()
    assert kept.get_operation_name() == "inkfacet:" + name
    assert_same_bytes(pixels(again.get_layers()[0]), photo)
    assert_same_bytes(visible(again), apply(name, photo, BYTES, **settings))
    np.testing.assert_array_equal(visible(again), visible(image))


def test_an_editable_filter_follows_its_layer():
    image, layer = new_image(PHOTO)
    call("canny", layer, result="filter", style="ink-on-clear", ink=color(1, 0, 0))
    visible(image)
    buffer = layer.get_buffer()
    buffer.set(buffer.get_extent(), "R'G'B'A float", PHOTO[::-1].tobytes())
    buffer.flush()
    layer.update(0, 0, 300, 160)
    expected = apply("canny", PHOTO[::-1], style="ink-on-clear", ink=color(1, 0, 0))
    assert_same_bytes(visible(image), expected)


@pytest.mark.parametrize("precision", ["U8_LINEAR", "U16_NON_LINEAR", "U32_LINEAR", "HALF_LINEAR",
                                       "FLOAT_LINEAR", "FLOAT_PERCEPTUAL"])
@pytest.mark.parametrize("grey", [False, True])
@pytest.mark.parametrize("alpha", [False, True])
def test_every_kind_of_layer(precision, grey, alpha):
    image, layer = new_image(PHOTO, getattr(Gimp.Precision, precision), alpha)
    if grey:
        image.convert_grayscale()
    expected = strength("sobel", pixels(layer))
    call("sobel", layer, style="ink-on-clear")
    assert abs(pixels(layer)[..., 3] - expected).max() < 1.01 / 255


@pytest.mark.parametrize("name", sorted(set(names()) - NEED_PASSES - {"pass-edges"}))
def test_a_linear_profile_does_not_matter(name):
    image, layer = new_image(photo_for(name), Gimp.Precision.FLOAT_NON_LINEAR)
    image.convert_color_profile(Gimp.ColorProfile.new_rgb_srgb_linear(),
                                Gimp.ColorRenderingIntent.RELATIVE_COLORIMETRIC, False)
    expected = apply(name, pixels(layer))
    call(name, layer)
    assert abs(visible(image) - expected).mean() < 0.01


@pytest.mark.parametrize("style", ["white-on-black", "ink-on-clear"])
def test_an_indexed_layer_takes_its_nearest_colours(style):
    image, layer = new_image(PHOTO)
    image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.WEB, 0, 0, 0, "")
    expected = apply("canny", pixels(layer), antialias=False, style=style)
    call("canny", layer, antialias=False, style=style)
    assert_same_bytes(pixels(layer), expected)


def offset_scene():
    """The selection covers x 60..159 and y 20..69 of a layer that lies at (30, 40)."""
    image, _ = new_image(sample())
    layer = add_layer(image, PHOTO, "offset", (30, 40))
    select(image, 90, 60, 100, 50)
    inside = np.zeros(PHOTO.shape[:2], bool)
    inside[20:70, 60:160] = True
    return image, layer, inside


def test_replace_keeps_to_the_selection_but_looks_at_the_whole_layer():
    _, layer, inside = offset_scene()
    assert call("canny", layer) == layer
    assert_same_bytes(pixels(layer), np.where(inside[..., None], apply("canny", PHOTO), PHOTO))


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "U16_LINEAR", "FLOAT_LINEAR"])
@pytest.mark.parametrize("name, settings", [
    ("sobel", {}), ("gradient", dict(style="overlay", ink=color(1, 0, 0, 0.6))), ("sigmoid", {})])
@pytest.mark.parametrize("kind", ["opaque", "translucent", "alpha locked", "grey"])
def test_selecting_all_changes_nothing(name, settings, precision, kind):
    """Without a selection GIMP runs a quick filter itself; with one, the plug-in does."""
    results, picture = [], PHOTO.copy()
    picture[40:90, 30:200, 3] = np.linspace(0, 1, 170)
    for selects in False, True:
        image, _ = new_image(sample(), getattr(Gimp.Precision, precision))
        layer = add_layer(image, picture, offset=(31, 7), alpha=kind != "opaque")
        layer.set_lock_alpha(kind == "alpha locked")
        layer.set_opacity(50)
        if kind == "grey":
            image.convert_grayscale()
        if selects:
            Gimp.Selection.all(image)
        results.append(pixels(call(name, layer, **settings)))
    assert_same_bytes(*results)


def test_new_layer():
    image, layer, inside = offset_scene()
    made = call("canny", layer, result="new-layer")
    assert image.get_layers()[:2] == [made, layer]
    assert made.get_offsets()[1:] == (30, 40)
    assert_same_bytes(pixels(made), apply("canny", PHOTO) * inside[..., None])
    assert_same_bytes(pixels(layer), PHOTO)


def test_mask_holds_the_lines_in_any_style():
    _, layer, inside = offset_scene()
    made = call("sobel", layer, result="mask", style="ink-on-white")
    assert made == layer.get_mask()
    assert abs(amounts(made) - np.where(inside, strength("sobel", PHOTO), 1)).max() < 1 / 255
    assert_same_bytes(pixels(layer), PHOTO)


@pytest.mark.parametrize("selected", [False, True])
def test_selection(selected):
    image, layer, inside = offset_scene()
    if not selected:
        Gimp.Selection.none(image)
    call("sobel", layer, result="selection")
    expected = np.zeros((400, 600))
    expected[40:200, 30:330] = strength("sobel", PHOTO) * (inside if selected else 1)
    assert abs(amounts(image.get_selection()) - expected).max() < 1 / 255
    assert Gimp.Selection.bounds(image)[2:] == ((90, 60, 190, 110) if selected else
                                                (30, 40, 330, 200))


def test_several_layers_are_each_filtered():
    image, lower = new_image(PHOTO)
    upper = add_layer(image, PHOTO[::-1, :100])
    call("sobel", [upper, lower])
    assert_same_bytes(pixels(lower), apply("sobel", PHOTO))
    assert_same_bytes(pixels(upper), apply("sobel", PHOTO[::-1, :100]))


def test_a_mask_can_be_filtered():
    _, layer = new_image(PHOTO)
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.COPY))
    expected = apply("sobel", pixels(layer.get_mask()))
    call("sobel", layer.get_mask())
    assert abs(pixels(layer.get_mask(), "RGBA float") - linear(expected)).max() < 1 / 255


def linear(values):
    return np.where(values > 0.04045, ((values + 0.055) / 1.055) ** 2.4, values / 12.92)


def put_in_group(image, layer):
    group = Gimp.GroupLayer.new(image, "group")
    image.insert_layer(group, None, 0)
    image.reorder_item(layer, group, 0)
    return group


def add_mask(image, layer):
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.WHITE))


@pytest.mark.parametrize("name, prepare, arguments, cause", [
    ("canny", lambda image, layer: layer.set_lock_content(True), {}, "locked"),
    ("canny", lambda image, layer: put_in_group(image, layer).set_lock_content(True), {}, "locked"),
    ("canny", put_in_group, {}, "group"),
    ("canny", lambda image, layer: select(image, 200, 0, 9, 9), {}, "selection is empty"),
    ("canny", add_mask, {"result": "mask"}, "mask already"),
    ("canny", lambda image, layer: layer.set_lock_alpha(True), {"style": "ink-on-clear"}, "alpha"),
    ("bilateral", lambda image, layer: None, {"result": "mask"}, "cannot give.*mask"),
    ("sobel", lambda image, layer: None, {"result": "paths"}, "cannot give.*paths"),
    ("sobel", lambda image, layer: None, {"svg_file": gfile("unwritten.svg")}, "SVG"),
])
def test_a_refusal_names_its_cause_and_changes_nothing(name, prepare, arguments, cause):
    image, sound = new_image(PHOTO, alpha=True)
    layer = add_layer(image, PHOTO[:, :100], alpha=True)
    prepared = prepare(image, layer)
    image.clean_all()
    with pytest.raises(Refused, match=cause):
        call(name, [sound, prepared if isinstance(prepared, Gimp.Item) else layer], **arguments)
    assert not image.is_dirty()
    assert_same_bytes(pixels(sound), PHOTO)


def test_a_locked_layer_can_be_read():
    _, layer = new_image(PHOTO)
    layer.set_lock_content(True)
    assert_same_bytes(pixels(call("sobel", layer, result="new-layer")), apply("sobel", PHOTO))


def test_a_preset_lies_under_the_arguments_that_are_given():
    picture = sample()[100:180, 200:320]
    made = call("canny", new_image(picture)[1], preset="Fine detail", detail=0.3)
    assert_same_bytes(pixels(made), apply("canny", picture, sigma=1, detail=0.3,
                                          style="ink-on-white"))
    with pytest.raises(Refused, match="no preset “fien”.*fine"):
        call("canny", made, preset="fien")


def test_the_gallery_applies_a_look_by_its_name():
    photo = sample()[:120, :160]
    image, layer = new_image(photo)
    call("gallery", layer, look="sobel/neon")
    assert_same_bytes(visible(image), apply("sobel", photo, **preset("sobel/neon")))
    for look, cause in ("", "There is no look"), ("sobel/none", "has no preset"):
        with pytest.raises(Refused, match=cause):
            call("gallery", layer, look=look)


@pytest.mark.parametrize("word, name", [
    ("poster", "toon"), ("coloring", "sketch"), ("stencil", "trace"), ("sticker", "hull"),
    ("cartoon", "gallery")])
def test_gimps_search_finds_a_job_by_its_word(word, name):
    assert word in Gimp.get_pdb().lookup_procedure(PREFIX + name).get_blurb().lower()
