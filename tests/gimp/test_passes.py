"""Opening render passes, and outlining them."""
import subprocess

import exr
import numpy as np
import pytest
from gi.repository import Gimp
from host import QUIET, Refused, add_layer, call, gfile, new_image, pixels, run, select
from measures import f_measure
from operations import HARD_LINES
from pictures import flat, outside_data, rgba
from renders import DATA, load, normalised, outline, reference, traced, write_as_blender_does

DEPTH, NORMAL, FACE = traced(0)
Y, X = np.mgrid[:70, :90].astype(np.float32)
FLOAT = Gimp.Precision.FLOAT_LINEAR


def open_passes(path):
    (image,) = run("open-passes", file=gfile(path))
    return image, {layer.get_name(): layer for layer in image.get_layers()}


def assert_gives_its_lines(path, count, depth, normal, truth):
    image, layers = open_passes(path)
    assert image.get_precision() == FLOAT
    assert [name for name, layer in layers.items() if layer.get_visible()] == ["ViewLayer.Combined"]
    assert list(layers)[0] == "ViewLayer.Combined" and len(layers) == count
    np.testing.assert_array_equal(pixels(layers["ViewLayer.Depth"], DATA)[..., 0], depth)
    np.testing.assert_array_equal(pixels(layers["ViewLayer.Normal"], DATA)[..., :3], normal)
    call("outline", layers["ViewLayer.Combined"], depth=layers["ViewLayer.Depth"],
         normal=layers["ViewLayer.Normal"], **HARD_LINES)
    assert f_measure(pixels(layers["ViewLayer.Combined"])[..., 0] > 0.5, truth) >= 0.995


@pytest.mark.parametrize("scene", ["courtyard", "board"])
def test_from_blenders_file_to_lines(scene):
    assert_gives_its_lines(outside_data(f"renders/{scene}.exr"), 5, *reference(scene))


def test_from_a_file_with_blenders_names_to_lines(tmp_path):
    depth, normal, truth = reference("courtyard")
    path = write_as_blender_does(tmp_path / "courtyard.exr", depth, normal)
    assert_gives_its_lines(path, 3, depth, normal, truth)


def test_half_floats_from_another_exporter():
    _, layers = open_passes(outside_data("third-party-passes/minexr/cube0001.exr"))
    assert sorted(layers) == ["Color", "Depth", "Normal"]
    call("outline", layers["Color"], depth=layers["Depth"], normal=layers["Normal"], **HARD_LINES)
    assert 400 < pixels(layers["Color"])[..., 0].sum() < 900


def test_types_names_and_windows(tmp_path):
    channels = {"R": X.astype("float16"), "G": Y.astype("float16"), "B": -X, "Z": X * 1e8,
                "id": (X + Y).astype("uint32"), "N.X": X, "N.Y": Y, "N.Z": X - Y}
    image, layers = open_passes(exr.write(tmp_path / "a.exr", channels, (3, -4), (-2, -9, 99, 79)))
    assert (image.get_width(), image.get_height()) == (102, 89)
    expected = {"RGB": np.dstack([X, Y, -X]), "N": np.dstack([X, Y, X - Y]), "Z": X * 1e8,
                "id": X + Y}
    assert list(layers) == list(expected)
    for name, values in expected.items():
        assert layers[name].get_offsets()[1:] == (5, 5)
        np.testing.assert_array_equal(pixels(layers[name], DATA), rgba(values))


@pytest.mark.parametrize("compression",
                         ["none", "rle", "zip", "piz", "pxr24", "b44", "b44a", "dwaa", "dwab"])
@pytest.mark.parametrize("kind", ["float16", "float32"])
def test_tiles_in_every_compression(compression, kind, tmp_path):
    channels = {name: (np.sin(X / 9 + i) + Y / 70).astype(kind) for i, name in enumerate("RGB")}
    tiled = tmp_path / "tiled.exr"
    subprocess.run(["exrmaketiled", "-m", "-t", "32", "48", "-z", compression,
                    exr.write(tmp_path / "a.exr", channels), tiled], check=True)
    np.testing.assert_allclose(pixels(open_passes(tiled)[1]["RGB"], DATA), load(tiled), 0, 4e-3)


def test_several_parts(tmp_path):
    depth = exr.write(tmp_path / "d.exr", {"Z": X})
    colour = exr.write(tmp_path / "c.exr", {"R": X, "G": Y, "B": X})
    subprocess.run(["exrmultipart", "-combine", "-i", f"{depth}::depth", f"{colour}::beauty",
                    "-o", tmp_path / "parts.exr"], check=True, capture_output=True)
    _, layers = open_passes(tmp_path / "parts.exr")
    assert list(layers) == ["beauty", "depth"]
    np.testing.assert_array_equal(pixels(layers["depth"], DATA), rgba(X))


@pytest.mark.parametrize("spoil, cause", [
    (lambda whole: whole[:len(whole) // 2], "cut off"), (lambda whole: whole[:60], "cut off"),
    (lambda whole: b"text", "no OpenEXR"),
    (lambda whole: exr.header({"Z": X}, *[(0, 0, 99999, 9)] * 2) + bytes(999), "too large"),
])
def test_a_bad_file_is_explained(spoil, cause, tmp_path):
    path = exr.write(tmp_path / "bad.exr", {"Z": X})
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(Refused, match="bad.exr.*" + cause):
        open_passes(path)
    assert not Gimp.get_images()


def pass_layer(values, offset=(0, 0)):
    """A pass in an image of its own."""
    image, _ = new_image(flat(0, 8), FLOAT)
    return add_layer(image, rgba(values), offset=offset, encoding=DATA)


def test_passes_are_aligned_by_their_offsets_under_a_selection():
    image, _ = new_image(flat(0.5, 600, 400))
    layer = add_layer(image, flat(0.5, 480, 300), offset=(40, 30))
    select(image, 140, 130, 300, 150)
    call("outline", layer, depth=pass_layer(DEPTH, (50, 35)), normal=pass_layer(NORMAL, (50, 35)),
         **HARD_LINES)
    expected = outline(depth=DEPTH, normal=NORMAL)[95:245, 90:390] > 0
    assert f_measure(pixels(layer)[100:250, 100:400, 0] > 0.5, expected) > 0.999


def test_a_pass_is_read_as_it_is_stored():
    """A float TIFF opens as non-linear, which must not bend its numbers."""
    image, layer = new_image(flat(0.5, 480, 300), Gimp.Precision.FLOAT_NON_LINEAR)
    call("outline", layer, depth=add_layer(image, rgba(DEPTH)), **HARD_LINES)
    np.testing.assert_array_equal(pixels(layer)[..., 0], outline(depth=DEPTH))


@pytest.mark.parametrize("passes, cause", [
    ({}, "nothing to find lines in"),
    ({"depth": DEPTH[::2, ::2]}, "240 × 150.*480 × 300"),
    ({"depth": DEPTH * 0 + 1}, "depth pass is flat.*Export"),
    ({"depth": (DEPTH / np.quantile(DEPTH, 0.05)).clip(0, 1)}, "depth pass is clamped"),
    ({"normal": (NORMAL @ [[1, 0, 0], [0, 0.8, 0.6], [0, -0.6, 0.8]]).clip(0, 1)},
     "normal pass is clamped"),
    ({"id": FACE * 0}, "ID pass is flat"),
])
def test_a_wrong_pass_is_explained(passes, cause):
    image, layer = new_image(flat(0.5, 480, 300))
    with pytest.raises(Refused, match=cause):
        call("outline", layer, **{name: pass_layer(values) for name, values in passes.items()})
    assert not image.is_dirty()


def test_a_png_that_was_clipped_to_white_is_explained(tmp_path):
    """Blender clips distances over 1 when it saves them in 16-bit RGBA."""
    path = tmp_path / "depth.png"
    subprocess.run(["magick", "-size", "480x270", "xc:white", f"PNG64:{path}"], check=True)
    with pytest.raises(Refused, match="depth pass is flat.*Export"):
        call("pass-edges", Gimp.file_load(QUIET, gfile(path)).get_layers()[0])


def test_intersection():
    _, layer = new_image(flat(0, 480, 300))
    scene = normalised(DEPTH).astype(np.float32)
    call("intersection", layer, surface_depth=pass_layer(scene * 0 + 0.03125),
         scene_depth=pass_layer(scene))
    assert ((pixels(layer)[..., 0] > 0.5) == (abs(scene - 0.03125) <= 0.01)).all()
    with pytest.raises(Refused, match="Two depth passes"):
        call("intersection", layer, scene_depth=pass_layer(scene))


def test_comic_draws_its_lines_from_passes():
    _, layer = new_image(flat(0.5, 480, 300))
    call("comic", layer, depth=pass_layer(DEPTH), colored=False, hatching=False, width=1,
         antialias=False)
    np.testing.assert_array_equal(1 - pixels(layer)[..., 0], outline(depth=DEPTH))
    with pytest.raises(Refused, match="240 × 150"):
        call("comic", layer, depth=pass_layer(DEPTH[::2, ::2]))
