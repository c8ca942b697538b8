"""The batch on files as people have them."""
import io
import os
import subprocess

import numpy as np
import pytest
from batches import PHOTO, PICTURE, UNCHANGED, batch
from pictures import PROJECT, read, to_bytes
from PIL import Image, ImageCms
from profiles import ADOBE, PROPHOTO, from_srgb, icc

ARTIST, COPYRIGHT, EXIF, GPS, DATE = 315, 33432, 34665, 34853, 36867
PAGES = [Image.new("RGB", size, name)
         for size, name in (((40, 30), "red"), ((60, 20), "lime"), ((20, 50), "blue"))]


def as_shown(path):
    """Little CMS's reading, as bytes of sRGB."""
    picture = Image.open(path)
    profile, picture = picture.info.get("icc_profile"), picture.convert("RGB")
    if profile:
        picture = ImageCms.profileToProfile(picture, io.BytesIO(profile),
                                            ImageCms.createProfile("sRGB"))
    return np.asarray(picture, float)


@pytest.mark.parametrize("extension, error",
                         [("png", 1), ("tif", 1), ("bmp", 1), ("jpg", 2), ("webp", 1)])
def test_colours_keep_their_meaning(extension, error, folder, tmp_path):
    Image.fromarray(to_bytes(from_srgb(PHOTO[..., :3], ADOBE))).save(
        folder / "adobe.jpg", icc_profile=icc(ADOBE), quality=100, subsampling=0)
    (tmp_path / "wide.icc").write_bytes(icc(PROPHOTO))
    subprocess.run(["magick", "-size", "180x120", "-depth", "16", "-endian", "LSB", "rgb:-",
                    "-profile", tmp_path / "wide.icc", folder / "wide.tif"], check=True,
                   input=(from_srgb(PHOTO[..., :3], PROPHOTO) * 65535).astype("<u2").tobytes())
    done = batch(*UNCHANGED, "-f", extension, "--quality", "100", "-o", tmp_path, folder)
    assert done.returncode == 0, done.stderr
    for name in "adobe", "wide":
        assert abs(as_shown(tmp_path / f"{name}.{extension}") - PICTURE).mean() < error, name


def test_a_hidden_layer_is_not_published(tmp_path):
    script = tmp_path / "make.py"
    script.write_text(
        "from host import *\nfrom pictures import flat\n"
        "image = new_image(flat(0.25))[0]\nadd_layer(image, flat(1)).set_visible(False)\n"
        f"reopened(image, Path({str(tmp_path)!r}))\n")
    subprocess.run([PROJECT / "tools/gimp-python", script], check=True,
                   env=dict(os.environ, PYTHONPATH=PROJECT / "tests/support"))
    batch(*UNCHANGED, "-f", "tif", "-o", tmp_path, tmp_path / "saved.xcf")
    result = Image.open(tmp_path / "saved.tif")
    assert result.n_frames == 1 and abs(read(result.filename)[..., 0] - 0.25).max() < 0.01


def test_a_folder_of_odd_files_ends_right_or_named(folder, tmp_path):
    PAGES[0].save(folder / "scan.tif", save_all=True, append_images=PAGES[1:])
    PAGES[0].save(folder / "letter.pdf", save_all=True, append_images=PAGES[1:2], resolution=300)
    frames = [Image.new("RGB", (40, 30), "red") for _ in range(3)]
    for i, frame in enumerate(frames):
        frame.paste("blue", (10 * i, 5, 10 * i + 5, 10))
    for name in "film.gif", "clip.webp", "moving.png":
        frames[0].save(folder / name, save_all=True, append_images=frames[1:], lossless=True)
    PICTURE.save(folder / "film-2.jpg", progressive=True)
    (folder / "logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="70">'
        '<rect width="60" height="70" fill="red"/></svg>')
    (folder / "nothing.jpg").touch()
    kinds = "jpg", "png", "tif", "webp", "bmp", "gif"
    for kind in kinds:
        PICTURE.save(path := folder / f"cut-{kind}.{kind}")
        path.write_bytes(path.read_bytes()[:path.stat().st_size // 3])

    out = tmp_path / "out"
    done = batch(*UNCHANGED, "-q", "-j", "2", "-o", out, folder)
    causes = {"nothing.jpg": "is empty", "moving.png": "only the first frame",
              **{f"cut-{kind}.{kind}": "cut short" for kind in kinds}}
    failures = done.stderr.splitlines()
    assert done.returncode == 1 and len(failures) == len(causes)
    for name, cause in causes.items():
        assert any(name in line and cause in line for line in failures), name

    expected = {f"{stem}-{n + 1}.png": page for stem, pages in
                {"scan": PAGES, "letter": PAGES[:2], "film.gif": frames, "clip": frames}.items()
                for n, page in enumerate(pages)}
    assert sorted(os.listdir(out)) == sorted([*expected, "film-2.png", "logo.png"])
    for name, page in expected.items():
        result = Image.open(out / name).convert("RGB")
        assert np.allclose(result.size, page.size, atol=1 if "letter" in name else 0), name
        assert abs(np.asarray(result, int)[:19, :19] - np.asarray(page)[:19, :19]).max() < 4, name
    assert read(out / "logo.png")[30, [30, 90], 3].tolist() == [1, 0]
    assert "6 files were skipped" in batch(*UNCHANGED, "-q", "-o", out, folder).stderr


@pytest.mark.parametrize("extension", ["png", "jpg", "tif", "webp", "xcf"])
def test_credits_are_kept_and_the_place_is_not(extension, folder, tmp_path):
    exif = Image.Exif()
    exif[ARTIST], exif[COPYRIGHT] = "The artist", "Some rights"
    exif[EXIF], exif[GPS] = {DATE: "2020:01:02 03:04:05"}, {1: "N", 2: (12.0, 34.0, 56.0)}
    PICTURE.save(folder / "a.jpg", exif=exif)
    assert batch(*UNCHANGED, "-f", extension, "-o", tmp_path, folder).returncode == 0
    result = tmp_path / f"a.{extension}"
    if extension == "xcf":
        assert b"The artist" in result.read_bytes() and b"GPS" not in result.read_bytes()
        return
    with Image.open(result) as picture:
        kept = picture.getexif()
        assert (kept[ARTIST], kept[COPYRIGHT]) == ("The artist", "Some rights")
        assert kept.get_ifd(EXIF)[DATE] == "2020:01:02 03:04:05" and not kept.get_ifd(GPS)


def test_a_tree_keeps_its_shape_and_its_formats(folder):
    (folder / "b/c").mkdir(parents=True)
    (folder / "b/up").symlink_to(folder)
    for name in "a.JPG", "a.png", "b/a.webp", "b/c/d.gif":
        PICTURE.save(folder / name)
    for _ in range(2):
        done = batch("sobel", "--recursive", "--format", "same", "-o", folder / "out", folder)
        assert done.returncode == 0
    found = [str(path.relative_to(folder / "out")) for path in folder.glob("out/**/*.*")]
    assert sorted(found) == ["a.JPG", "a.png", "b/a.webp", "b/c/d.png"]
    assert Image.open(folder / "out/a.JPG").format == "JPEG"


@pytest.mark.parametrize("extension", ["jpg", "webp"])
def test_quality_trades_size(extension, folder, tmp_path):
    PICTURE.save(folder / "a.png")
    for quality in "30", "95":
        batch(*UNCHANGED, "-f", extension, "--quality", quality, "-o", tmp_path / quality, folder)
    low, high = ((tmp_path / each / f"a.{extension}").stat().st_size for each in ("30", "95"))
    assert low < 0.7 * high
