"""Every page of a source, and nothing else of it, reaches a result that is really its own."""
import os
import resource
import struct
import subprocess
import zlib

import numpy as np
import pytest
from batches import PICTURE, UNCHANGED, batch
from pictures import PROJECT, disc, read, rgba, write
from PIL import Image, PngImagePlugin, TiffImagePlugin

SUBFILE_TYPE, DESCRIPTION, GEO_TEXT, EXIF, USER_COMMENT = 254, 270, 34737, 34665, 37510


def write_tiff(path, pages):
    with open(path, "w+b") as file:
        writer = TiffImagePlugin.AppendingTiffWriter(file)
        for page, tags in pages:
            page.save(writer, "TIFF", tiffinfo=tags)
            writer.newFrame()
        writer.close()


def test_pages_of_mixed_modes_and_thumbnails(folder, tmp_path):
    pages = [PICTURE, PICTURE.convert("L"), PICTURE.convert("1"), PICTURE.rotate(180)]
    write_tiff(folder / "a.tif", [(page, {}) for page in pages])
    both = [(PICTURE, {}), (PICTURE.reduce(4), {SUBFILE_TYPE: 1})]
    write_tiff(folder / "after.tif", both)
    write_tiff(folder / "before.tif", both[::-1])
    (script := tmp_path / "make.py").write_text(
        "from host import *\nfrom batches import PHOTO\n"
        "export = Gimp.get_pdb().lookup_procedure('file-tiff-export')\n"
        "call = export.create_config()\n"
        f"call.set_properties(image=new_image(PHOTO)[0], file=gfile({str(folder / 'gimp.tif')!r}),"
        " include_thumbnail=True, run_mode=QUIET)\nexport.run(call)\n")
    subprocess.run([PROJECT / "tools/gimp-python", script], check=True,
                   env=dict(os.environ, PYTHONPATH=PROJECT / "tests/support"))
    done = batch(*UNCHANGED, "-o", tmp_path / "out", folder)
    assert done.returncode == 0, done.stderr
    expected = {f"a-{n + 1}.png": page for n, page in enumerate(pages)} | {
        f"{name}.png": PICTURE for name in ("after", "before", "gimp")}
    assert sorted(os.listdir(tmp_path / "out")) == sorted(expected)
    for name, page in expected.items():
        np.testing.assert_allclose(255 * read(tmp_path / "out" / name)[..., :3],
                                   np.asarray(page.convert("RGB")), atol=1.01, err_msg=name)


def test_a_stale_result_is_made_again_and_a_retouched_one_is_kept(folder, tmp_path):
    result, seen = tmp_path / "a.png", set()
    for picture, arguments in [(PICTURE, ["sobel"]), (PICTURE, ["sigmoid"]), (PICTURE, UNCHANGED),
                               (PICTURE, UNCHANGED[:1]), (PICTURE.rotate(180), UNCHANGED[:1])]:
        picture.save(folder / "a.png")
        assert batch(*arguments, "-o", tmp_path, folder).returncode == 0
        seen.add(read(result).tobytes())
    assert len(seen) == 5
    result.write_bytes(retouched := result.read_bytes() + b"\0")
    os.utime(result, (1e9, 1e9 + 0.123456))
    done = batch("sobel", "-o", tmp_path, folder)
    assert done.returncode == 1 and "in the way" in done.stderr
    assert result.read_bytes() == retouched


def test_namesakes_from_two_commands_both_stay(tmp_path):
    for name in "red", "blue":
        (tmp_path / name).mkdir()
        Image.new("RGB", (8, 8), name).save(tmp_path / name / "IMG_1.png")
    for arguments in ["red"], ["blue", "--overwrite"], ["blue"]:
        done = batch(*UNCHANGED, "-o", "out", *arguments, cwd=tmp_path)
        assert done.returncode == 0
    assert "skipped" in done.stdout
    assert sorted(tuple(read(path)[0, 0]) for path in tmp_path.glob("out/*")) == [
        (0, 0, 1, 1), (1, 0, 0, 1)]


def test_results_in_another_subfolder_are_no_inputs_unless_they_are_the_job(folder):
    PICTURE.save(folder / "a.png")
    for name in "toon", "hatch":
        assert batch(name, "-r", "-o", folder / name, folder).returncode == 0
    assert os.listdir(folder / "hatch") == ["a.png"]
    batch("sobel", "-o", folder / "both", folder / "toon")
    assert os.listdir(folder / "both") == ["a.png"]


def test_two_batches_share_a_folder(folder, tmp_path):
    for number in range(8):
        PICTURE.save(folder / f"{number}.png")
    both = [subprocess.Popen(["inkfacet-batch", "sobel", "-q", "-o", tmp_path / "out", folder])
            for _ in range(2)]
    assert [each.wait() for each in both] == [0, 0]
    assert sorted(os.listdir(tmp_path / "out")) == sorted(os.listdir(folder))


@pytest.mark.parametrize("preset", ["", "sticker", "cut-line", "print-and-cut", "glow"])
def test_a_trimmed_cut_out_gets_its_whole_hull(preset, folder, tmp_path):
    write(folder / "a.png", rgba(np.zeros((100, 100)), disc(50, 100)))
    assert batch("hull", "-p", preset, "-o", tmp_path, folder).returncode == 0
    alpha = read(tmp_path / "a.png")[..., 3]
    assert min(alpha.shape) >= 106
    assert all(side.mean() < 0.25 for side in (alpha[0], alpha[-1], alpha[:, 0], alpha[:, -1]))


def test_a_bmp_ends_with_its_pixels_and_is_still_known(folder, tmp_path):
    PICTURE.save(folder / "a.png")
    first, second = (batch(*UNCHANGED, "-f", "bmp", "-o", tmp_path, folder) for _ in range(2))
    data = (tmp_path / "a.bmp").read_bytes()
    size, start = struct.unpack_from("<I4xI", data, 2)
    assert size == len(data) == start + 3 * PICTURE.width * PICTURE.height
    assert "skipped" in second.stdout and "skipped" not in first.stdout
    np.testing.assert_array_equal(Image.open(tmp_path / "a.bmp"), PICTURE)


@pytest.mark.parametrize("extension", ["xcf", "same"])
def test_remarks_are_left_out(extension, folder, tmp_path):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[EXIF] = {USER_COMMENT: b"ASCII\0\0\0A secret"}
    text.add_text("Comment", "A secret")
    PICTURE.save(folder / "a.jpg", comment="A secret")
    PICTURE.save(folder / "b.jpg", exif=exif)
    PICTURE.save(folder / "c.png", pnginfo=text)
    PICTURE.save(folder / "d.tif", tiffinfo={DESCRIPTION: "A secret", GEO_TEXT: "A secret|"})
    assert batch(*UNCHANGED, "-f", extension, "-o", tmp_path / "out", folder).returncode == 0
    assert [b"secret" in path.read_bytes() for path in tmp_path.glob("out/*")] == [False] * 4


def test_large_artwork_opens_in_librsvg(folder, tmp_path):
    noise = np.random.default_rng(0).random((2400, 2400, 3))
    write(folder / "a.png", rgba(noise / 2, disc(1190, 2400)))
    batch("hull", "-p", "print-and-cut", "-f", "svg", "-o", tmp_path, folder)
    subprocess.run("rsvg-convert -w 777 -o seen.png a.svg".split(), cwd=tmp_path, check=True)
    assert (tmp_path / "a.svg").stat().st_size > 1e7
    rows = read(tmp_path / "seen.png")[200:570, 250:520, :3].mean((1, 2))
    assert abs(rows - 0.25).max() < 0.05


def test_too_large_a_picture_is_refused_from_its_header(folder, tmp_path):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(
            ">I", zlib.crc32(kind + data))
    rows = zlib.compress(bytes(33000 * (33000 // 8 + 1)), 1)
    (folder / "a.png").write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIB4x", 33000, 33000, 1))
        + chunk(b"IDAT", rows) + chunk(b"IEND", b""))
    done = batch("toon", "-p", "poster", "-o", tmp_path, folder,
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (3_072_000_000,) * 2))
    assert done.returncode == 1 and "at most 1000 megapixels" in done.stderr


def test_a_long_pdf_is_loaded_page_by_page(folder, tmp_path):
    """Each page is 16 MB in GIMP. It is the memory that shows whether all were loaded."""
    def peak(pages):
        sheets = [Image.new("L", (100, 100), 8 * n) for n in range(pages)]
        sheets[0].save(folder / "a.pdf", save_all=True, append_images=sheets[1:], resolution=15)
        command = ["inkfacet-batch", "sigmoid", "-f", "jpg", "-o", tmp_path / str(pages), folder]
        subprocess.run(command, check=True)
        (last := max(tmp_path.glob(f"{pages}/*"))).unlink()
        usage = os.wait4(subprocess.Popen(command).pid, 0)[2]
        assert last.exists() and len(os.listdir(last.parent)) == pages
        return usage.ru_maxrss
    assert peak(8) < peak(1) + 50_000
