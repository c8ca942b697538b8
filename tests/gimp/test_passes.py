"""Opening render passes, and outlining them."""
import itertools
import struct
import subprocess
from xml.etree import ElementTree

import exr
import numpy as np
import pytest
from gi.repository import Gimp
from host import (QUIET, Refused, add_layer, assert_same_bytes, call, gfile, new_image, pixels, run,
                  select)
from measures import f_measure
from operations import HARD_LINES, Graph, to_buffer
from pictures import disc, distance_from, flat, outside_data, read, rgba, sample
from renders import (DATA, boundaries, cryptomatte, load, marched, normalised, outline, reference,
                     rounded_box, traced, write_as_blender_does)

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


def test_nukes_channels_are_grouped(tmp_path):
    channels = {f"{layer}.{name}": X + i for layer in ("rgba", "normals")
                for i, name in enumerate(["red", "green", "blue"])}
    _, layers = open_passes(exr.write(tmp_path / "a.exr", channels))
    assert list(layers) == ["rgba", "normals"]
    np.testing.assert_array_equal(pixels(layers["normals"], DATA)[..., 2], X + 2)


def test_a_soft_edge_keeps_its_colour_and_data_its_numbers(tmp_path):
    half = np.full_like(X, 0.5)
    channels = {f"{layer}.{c}": half for layer in ("Combined", "Vector") for c in "RGBA"}
    _, layers = open_passes(exr.write(tmp_path / "a.exr", channels))
    assert tuple(pixels(layers["Combined"], DATA)[0, 0]) == (1, 1, 1, 0.5)
    assert tuple(pixels(layers["Vector"], DATA)[0, 0]) == (0.5,) * 4
    packed = dict(zip("RGBA", (half, half, 2 * half, half / 2)))
    _, layers = open_passes(exr.write(tmp_path / "b.exr", packed))
    assert tuple(pixels(layers["RGB"], DATA)[0, 0]) == (0.5, 0.5, 1, 0.25)


def test_chromaticities_become_the_profile_and_leave_the_passes_alone(tmp_path):
    """ITU-R BT.2087 gives Rec. 709's red in Rec. 2020."""
    rec_2020 = struct.pack("<8f", 0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329)
    channels = {c: np.full_like(X, value) for c, value in zip("RGB", (0.6274, 0.0691, 0.0164))}
    channels |= {"N.X": X, "N.Y": Y, "N.Z": X - Y}
    _, layers = open_passes(exr.write(tmp_path / "a.exr", channels, more=exr.attribute(
        "chromaticities", "chromaticities", rec_2020)))
    np.testing.assert_allclose(pixels(layers["RGB"], DATA)[0, 0], (1, 0, 0, 1), atol=0.003)
    stored = layers["N"].get_buffer()
    numbers = stored.get(stored.get_extent(), 1, None, 0)
    np.testing.assert_array_equal(np.frombuffer(numbers, np.float32)[::3], X.ravel())


def test_a_newer_compression_is_not_called_damage(tmp_path):
    path = exr.write(tmp_path / "a.exr", {"Z": X})
    plain, newer = (exr.attribute("compression", "compression", n) for n in (b"\0", b"\12"))
    path.write_bytes(path.read_bytes().replace(plain, newer))
    with pytest.raises(Refused, match="cannot decode its HTJ2K compression"):
        open_passes(path)


def write_frame(folder, number, depth, normal):
    """As Blender's File Output node does."""
    one = np.ones(depth.shape, np.float32)
    depth, normal = np.float32(depth), np.float32(normal)
    return [exr.write(folder / f"{name}{number:04}.exr", {**channels, "A": one})
            for name, channels in (("Depth", dict.fromkeys("RGB", depth)),
                                   ("Image", dict.fromkeys("RGB", one / 5)),
                                   ("Normal", dict(zip("XYZ", np.moveaxis(normal, 2, 0)))))]


def test_several_files_open_as_one_image(tmp_path):
    first, *more = write_frame(tmp_path, 1, DEPTH, NORMAL)
    (image,) = run("open-passes", file=gfile(first), more_files=list(map(str, more)))
    layers = {layer.get_name(): layer for layer in image.get_layers()}
    assert list(layers)[:3] == ["Image0001", "Depth0001", "Normal0001"]
    np.testing.assert_array_equal(pixels(layers["Normal0001"], DATA)[..., :3], np.float32(NORMAL))
    small = exr.write(tmp_path / "small.exr", {"Z": X})
    with pytest.raises(Refused, match="small.exr.*90 × 70"):
        run("open-passes", file=gfile(first), more_files=[str(small)])


def test_normals_that_gimp_opened_as_grey_are_refused(tmp_path):
    grey = Gimp.file_load(QUIET, gfile(write_frame(tmp_path, 1, DEPTH, NORMAL)[2]))
    with pytest.raises(Refused, match="normal pass is grey.*Open Render Passes"):
        call("outline", new_image(flat(0.5, 480, 300))[1], normal=grey.get_layers()[0])


def batch_lines(folder):
    subprocess.run(["inkfacet-batch", "outline", "-s", "style=white-on-black", "-s",
                    "antialias=false", "-q", "-o", folder / "out", folder], check=True)
    return {path.stem: read(path)[..., 0] > 0.5 for path in (folder / "out").iterdir()}


def test_the_batch_pairs_a_sequence(tmp_path):
    frames = {f"Image{number:04}": traced(number) for number in (1, 2)}
    for number, (depth, normal, _) in enumerate(frames.values(), 1):
        write_frame(tmp_path, number, depth, normal)
    found = batch_lines(tmp_path)
    assert sorted(found) == list(frames)
    for name, (depth, normal, _) in frames.items():
        assert f_measure(found[name], outline(depth=depth, normal=normal) > 0) > 0.999


def test_the_batch_guesses_the_real_passes(tmp_path):
    def ring(radius):
        return np.float32(np.where(disc(radius, 120) > 0.5, 5, 9))

    def ranks(name):
        return {f"{name}.{c}": plane.copy()
                for c, plane in zip("rgba", np.moveaxis(cryptomatte(disc(45, 120)), 2, 0))}
    colour = {f"View.Combined.{c}": ring(0) / 20 for c in "RGB"}
    right, wrong = ring(45), ring(20)
    for name, channels in {
            "twin": {"View.Denoising Depth.Z": wrong, "View.Depth.Z": right},
            "mist": {"View.A Mist.Z": wrong, "View.Depth.Z": right},
            "views": {"Other.Depth.Z": wrong, "Other.IndexOB.X": wrong, "View.Depth.Z": right},
            "vray": {"renderID": right},
            "matte": {**ranks("View.CryptoObject00"), "View.CryptoAsset00.r": wrong},
            "named": ranks("things00")}.items():
        listed = exr.attribute("cryptomatte/1234567/name", "string", b"things")
        exr.write(tmp_path / f"frame of {name}s.exr".replace("mists", "haze"), colour | channels,
                  more=listed)
    found = batch_lines(tmp_path)
    assert len(found) == 6
    for name, lines in found.items():
        assert f_measure(lines, boundaries(right)) == 1, name


def test_each_kind_of_line_has_its_layer_and_a_straight_edge_is_one_segment(tmp_path):
    depth, normal, project = marched(rounded_box(55, 0.01), 200, samples=5)
    painted = (depth < 1e9) * (1 + (distance_from(70, 110, 200, 200) < 12))
    call("outline", new_image(flat(0.5, 200))[1], depth=pass_layer(depth), id=pass_layer(painted),
         normal=pass_layer(normal), width=1.5, silhouette_weight=2, crease_weight=0.8,
         svg_file=gfile(tmp_path / "a.svg"))
    groups = {group.get("{http://www.inkscape.org/namespaces/inkscape}label"): group[-1]
              for group in ElementTree.parse(tmp_path / "a.svg").getroot()}
    assert {name: group.get("stroke-width") for name, group in groups.items()} == {
        "1 creases": "1.2", "2 materials": "3", "3 silhouettes": "3"}
    words = " ".join(path.get("d") for path in groups["3 silhouettes"]).split()
    assert sum(word[0] == "L" for word in words) == 6 and not any("C" in word for word in words)
    creases = " ".join(path.get("d") for path in groups["1 creases"])
    assert creases.count("L") == 3 and "C" not in creases
    anchors = [np.array(word[1:].split(","), float) for word in words if "," in word]
    corners = project(55 * np.array(list(itertools.product((-1, 1), repeat=3))))
    assert max(np.linalg.norm(corners - anchor, axis=1).min() for anchor in anchors) < 0.5


@pytest.mark.parametrize("flaw", [None, "clear", "tinted"])
@pytest.mark.parametrize("color_edges", [False, True])
def test_passes_that_are_copied_sparingly_give_the_operations_picture(flaw, color_edges):
    depth, normal = (rgba(np.concatenate([each[:, 100:300], each[::-1, 100:300]] * 2))
                     for each in (DEPTH, NORMAL))
    picture = np.tile(sample()[:, :200], (3, 1, 1))
    if flaw:
        depth[1100:1150, 80:150, 3 if flaw == "clear" else 1] = 0
    image, layer = new_image(picture, FLOAT)
    settings = {"style": "overlay", "color_edges": color_edges}
    graph = Graph("outline", layer.get_buffer().dup(), False, **settings)
    layers = {}
    for pad, name, values in ("aux", "depth", depth), ("aux2", "normal", normal):
        graph.connect(pad, to_buffer(values, DATA, given=DATA))
        layers[name] = add_layer(image, values, alpha=True, encoding=DATA)
    call("outline", layer, **layers, **settings)
    assert_same_bytes(pixels(layer), graph.render())
    assert np.abs(pixels(layer) - picture).max() > 0.5
