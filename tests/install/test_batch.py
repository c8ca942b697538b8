"""The inkfacet-batch command."""
import base64
import io
import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from batches import PHOTO, PICTURE, UNCHANGED, batch
from measures import f_measure
from operations import apply
from pictures import linearised, outside_data, portrait, read, rgba, sample, to_bytes, write
from PIL import Image, ImageCms
from presets import preset
from renders import boundaries, traced, write_as_blender_does

HARD = ["--set", "antialias=false"]


def test_a_bad_file_is_named_and_the_rest_go_on(folder, tmp_path):
    odd = "it's a \"café\" $(x) \\ ;.PNG"
    PICTURE.save(folder / "rgb.png")
    PICTURE.save(folder / odd, "png")
    PICTURE.quantize().save(folder / "indexed.png")
    Image.fromarray((PHOTO[..., 1] * 65535).astype(np.uint16)).save(folder / "grey.png")
    (folder / "notes.png").write_text("no picture")
    done = batch("line-art", "--preset", "ink-drawing", "--set", "ink=red", "-o", tmp_path, folder)
    assert done.returncode == 1 and "[5/5]" in done.stdout
    assert done.stderr.count("inkfacet-batch:") == 1 and "notes.png" in done.stderr
    assert "cannot open" in done.stderr
    assert sorted(os.listdir(tmp_path)) == ["grey.png", "in", "indexed.png", odd[:-3] + "png",
                                            "rgb.png"]
    expected = apply("line-art", PHOTO, **preset("line-art/ink-drawing"))[..., 1]
    assert abs(read(tmp_path / "rgb.png")[..., 1] - expected).max() < 0.01
    assert read(tmp_path / "indexed.png")[..., 0].min() == 1


def test_files_as_cameras_and_printers_save_them(folder, tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    PICTURE.rotate(90, expand=True).save(folder / "turned.JPG", exif=exif, quality=100,
                                         subsampling=0)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    PICTURE.save(folder / "profiled.png", icc_profile=profile)
    subprocess.run(["magick", folder / "profiled.png", "-depth", "16", folder / "deep.tif"])
    assert batch("bilateral", "-o", tmp_path, folder).returncode == 0
    expected = apply("bilateral", PHOTO)
    for name, error in ("turned", 0.01), ("profiled", 0.003), ("deep", 0.003):
        assert abs(read(tmp_path / f"{name}.png") - expected).mean() < error, name


def assert_opens_as(path, colours):
    assert batch("bilateral", "-o", path.parent / "out", path).returncode == 0
    result = read(path.parent / "out" / f"{path.stem}.png")
    assert abs(result - apply("bilateral", rgba(colours))).mean() < 0.003


def test_cmyk_with_a_profile_has_the_colours_that_little_cms_gives(tmp_path):
    # Ghostscript's, which GIMP's package depends on.
    press = next(Path("/usr/share").glob("*/**/default_cmyk.icc"), None)
    if not press:
        pytest.skip("Ghostscript's default_cmyk.icc is absent")
    screen, path = ImageCms.createProfile("sRGB"), tmp_path / "cmyk.jpg"
    inks = ImageCms.profileToProfile(PICTURE, screen, str(press), outputMode="CMYK")
    inks.save(path, quality=98, icc_profile=press.read_bytes())
    shown = ImageCms.profileToProfile(Image.open(path), str(press), screen,
                                      ImageCms.Intent.RELATIVE_COLORIMETRIC, "RGB",
                                      flags=ImageCms.Flags.BLACKPOINTCOMPENSATION)
    assert_opens_as(path, np.asarray(shown) / 255)


def test_cmyk_without_a_profile_is_ink_that_takes_its_share_of_the_light(tmp_path):
    """That is GIMP's reading. Pillow takes the share of the sRGB value, which is darker."""
    light = linearised(PHOTO[..., :3])
    white = light.max(2, keepdims=True).clip(1e-6)
    inks = to_bytes(1 - np.dstack([light / white, white]))
    path = tmp_path / "cmyk.jpg"
    Image.frombytes("CMYK", PICTURE.size, inks.tobytes()).save(path, quality=100)
    assert_opens_as(path, PHOTO[..., :3])


def test_every_kind_of_png(tmp_path):
    suite = outside_data("pngsuite")
    assert batch("sobel", "-o", tmp_path, suite).returncode == 0
    for path in suite.glob("*.png"):
        assert Image.open(tmp_path / path.name).size == Image.open(path).size


def test_nothing_is_overwritten_unasked(folder, tmp_path):
    for name in "a.png", "b.png":
        PICTURE.save(folder / name)
    before = (folder / "a.png").read_bytes()
    (tmp_path / "link").symlink_to(folder)
    done = batch("sobel", "--overwrite", "-o", tmp_path / "link", folder)
    assert done.returncode == 1 and "overwrite an input" in done.stderr
    assert (folder / "a.png").read_bytes() == before

    (tmp_path / "a.png").write_text("earlier")
    done = batch("sobel", "-o", tmp_path, folder)
    assert done.returncode == 1 and "is in the way" in done.stderr and (tmp_path / "b.png").exists()
    assert (tmp_path / "a.png").read_text() == "earlier"
    batch("sobel", "--overwrite", "-o", tmp_path, folder)
    assert read(tmp_path / "a.png").shape == PHOTO.shape


def test_namesakes_do_not_share_an_output(folder, tmp_path):
    for name in "a.png", "a.jpg", "b.png":
        PICTURE.save(folder / name)
    shutil.copytree(folder, tmp_path / "other")
    names = [*folder.iterdir(), tmp_path / "other/b.png", folder / "b.png"]
    done = batch("sobel", "-o", tmp_path / "out", names="".join(f"{n}\r\n" for n in names))
    assert done.returncode == 0 and len(os.listdir(tmp_path / "out")) == 4


def test_gnu_parallel_shares_out_a_folder(folder, tmp_path):
    for name in "a.png", "a.jpg", "b\n.png", "c.png":
        PICTURE.save(folder / name)
    subprocess.run(["parallel", "--will-cite", "-j2", "--pipe", "--recend", r"\0", "-N2",
                    "inkfacet-batch", "canny", "-0", "-f", "svg", "-o", tmp_path / "out"],
                   input="".join(f"{path}\0" for path in sorted(folder.iterdir())), text=True,
                   check=True)
    assert sorted(os.listdir(tmp_path / "out")) == ["a.jpg.svg", "a.png.svg", "b\n.svg", "c.svg"]


def test_a_multi_layer_exr_brings_its_passes(tmp_path):
    depth, normal, face = traced(1)
    batch("outline", "--set", "style=white-on-black", *HARD, "-o", tmp_path,
          write_as_blender_does(tmp_path / "scene.exr", depth, normal))
    assert f_measure(read(tmp_path / "scene.png")[..., 0] > 0.5, boundaries(face)) > 0.99


def test_blenders_own_file_brings_its_passes(tmp_path):
    batch("outline", "--set", "style=white-on-black", *HARD, "-o", tmp_path,
          outside_data("renders/board.exr"))
    truth = read(outside_data("renders/board/truth.png"))[..., 0] > 0
    assert f_measure(read(tmp_path / "board.png")[..., 0] > 0.5, truth) > 0.99


@pytest.mark.parametrize("arguments, cause", [
    (["cany"], "no filter “cany”"), (["canny", "--set", "sigmaa=2"], "no setting “sigmaa”"),
    (["canny", "--set", "sigma=1,500"], "decimal point"), (["canny", "-s", "sigma=51"], "0 to 50"),
    (["canny", "--set", "style=ink"], "ink-on-white"), (["canny", "-s", "ink=blakc"], "CSS"),
    (["canny", "--preset", "x"], "no preset"), (["sobel", "--format", "svg"], "no paths"),
])
def test_a_mistake_stops_it_before_any_work(arguments, cause, folder, tmp_path):
    PICTURE.save(folder / "a.png")
    done = batch(*arguments, "-o", tmp_path / "out", folder)
    assert done.returncode == 2 and cause in done.stderr and not (tmp_path / "out").exists()


def test_help_and_list():
    assert "--output" in batch("--help").stdout
    listing = batch("--list").stdout
    assert "--set close-gaps=0" in listing and "coloring-page" in listing and "hull:" in listing


def test_cut_outs_and_a_file_without_a_subject(folder, tmp_path):
    write(folder / "person.png", portrait(384, 384))
    write(folder / "cup.png", sample())
    done = batch("subject", "-o", tmp_path, folder)
    assert done.returncode == 1 and "cup.png" in done.stderr and "No person" in done.stderr
    assert sorted(os.listdir(tmp_path)) == ["in", "person.png"]
    assert list(read(tmp_path / "person.png")[(120, 60), (185, 10), 3]) == [1, 0]


def test_a_photo_becomes_a_sticker_with_a_cut_line(folder, tmp_path):
    write(folder / "person.png", portrait(384, 384))
    assert batch("hull", "-p", "print-and-cut", "-f", "svg", "-o", tmp_path, folder).returncode == 0
    drawing = ElementTree.parse(tmp_path / "person.svg")
    (artwork,) = drawing.findall(".//{*}image")
    data = next(value for key, value in artwork.items() if key.endswith("href"))
    printed = read(io.BytesIO(base64.b64decode(data.split(",")[1])))
    flag, face, suit = printed[:150, :60], printed[70:120, 150:190], printed[300:, 60:200]
    assert not flag[..., 3].any() and face[..., 3].min() == suit[..., 3].min() == 1
    assert any(path.get("d").rstrip().endswith("Z") for path in drawing.findall(".//{*}path"))


def test_layers_go_into_an_xcf_and_nowhere_else(folder, tmp_path):
    PICTURE.save(folder / "cup.png")
    layered = ["comic", "-s", "result=layers", "-o", tmp_path / "out", folder]
    assert "xcf" in batch(*layered).stderr and not (tmp_path / "out").exists()
    assert batch(*layered, "-f", "xcf").returncode == 0
    stored = (tmp_path / "out/cup.xcf").read_bytes()
    assert all(name in stored for name in (b"Hatching\0", b"Blacks\0", b"Lines\0"))
    assert batch(*UNCHANGED, "-o", tmp_path / "flat", tmp_path / "out/cup.xcf").returncode == 0
    assert abs(read(tmp_path / "flat/cup.png") - apply("comic", PHOTO, "R'G'B' u8")).max() < 0.015
