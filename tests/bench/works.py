"""The benchmark's pictures, and the ways to run a filter on them."""
import ctypes
import os
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pictures
from measure import here, timed
from operations import FLOAT, Gegl, Graph
from renders import traced

ENCODINGS = {1: "Y' u8", 3: "R'G'B' u8", 4: "R'G'B'A u8"}
INSIDE = ctypes.CDLL(str(Path(os.environ["INKFACET_BUILD"], "tests/inside.so")))
INSIDE.inside_time_preview.restype = ctypes.c_double
Gegl.config().props.tile_cache_size = 8 << 30  # As in GIMP, nothing goes to disk.


def tiled(picture, megapixels):
    """Mirrored copies at their own size, so that detail is as dense as in the original."""
    width = round((1.5e6 * megapixels) ** 0.5)
    height = round(width / 1.5)
    room = [(0, max(size - own, 0)) for size, own in zip((height, width), picture.shape)]
    return np.pad(picture, [*room, (0, 0)][: picture.ndim], "symmetric")[:height, :width].copy()


def photo(megapixels):
    samples = [pictures.sample(name) for name in ("coffee.png", "chelsea.png", "rocket.jpg")]
    return tiled(np.hstack([pictures.to_bytes(each[:300, :, :3]) for each in samples]), megapixels)


def person(megapixels):
    width = round((1.5e6 * megapixels) ** 0.5)
    return cv2.resize(pictures.to_bytes(pictures.sample("astronaut.png")[:341, :, :3]),
                      (width, round(width / 1.5)), interpolation=cv2.INTER_CUBIC)


def photo_for(name, megapixels):
    return (person if name == "subject" else photo)(megapixels)


def cut_out(rgb):
    alpha = pictures.to_bytes(pictures.horse()[..., 3])
    return np.dstack([rgb, cv2.resize(alpha, rgb.shape[1::-1])])


def passes(megapixels):
    """Depth and normals."""
    return [tiled(each.astype(np.float32), megapixels)
            for each in traced(0, width=1200, height=800)[:2]]


def pieces(rect, width=2048, height=512):
    """Pieces like those in which GIMP asks for pixels."""
    for y in range(0, rect.height, height):
        for x in range(0, rect.width, width):
            yield Gegl.Rectangle.new(x, y, min(width, rect.width - x), min(height, rect.height - y))


def fill(buffer, pixels, encoding=None):
    for at in pieces(buffer.get_extent()):
        part = pixels[at.y:at.y + at.height, at.x:at.x + at.width]
        buffer.set(at, encoding or ENCODINGS[pixels.shape[2]], part.tobytes())
    return buffer


def byte_buffer(pixels):
    height, width, channels = pixels.shape
    return fill(Gegl.Buffer.new(ENCODINGS[channels], 0, 0, width, height), pixels)


def address(gobject):
    return ctypes.c_void_p(hash(gobject))


def operation(name, source, target, pads=None, **settings):
    """A new graph, from one buffer to another."""
    def work():
        graph = Graph(name, source, False, **settings)
        for pad, buffer in (pads or {}).items():
            graph.connect(pad, buffer)
        for piece in pieces(target.get_extent()):
            graph.node.blit_buffer(target, piece, 0, Gegl.AbyssPolicy.NONE)
    return here(work)


def analyses(name, source, **settings):
    """One pixel, which takes all the analyses and no drawing to speak of."""
    return here(lambda: Graph(name, source, False, **settings).render((0, 0, 1, 1)))


def kernel(name, pixels, source, **settings):
    """The filter with no GEGL around it: from bytes in memory to tiles that are dropped."""
    graph, (height, width, channels) = Graph(name, source, False, **settings), pixels.shape

    def work():
        assert INSIDE.inside_run_filter(address(graph.node), pixels.ctypes, width, height, channels)
    return here(work)


def floor(source, target):
    """Getting and setting the pixels as floats, with nothing in between."""
    def work():
        for piece in pieces(source.get_extent()):
            between = Gegl.Buffer.new(FLOAT, piece.x, piece.y, piece.width, piece.height)
            source.copy(piece, Gegl.AbyssPolicy.NONE, between, piece)
            between.copy(piece, Gegl.AbyssPolicy.NONE, target, piece)
    return here(work)


def preview_seconds(name, source, slider, value):
    return INSIDE.inside_time_preview(name.encode(), address(source), slider.encode(),
                                      ctypes.c_double(value))


def command(line, idle_line, folder, threads):
    """Another program, less its time to start, read and write. Its memory is all that it holds."""
    limits = "OMP_NUM_THREADS", "VIPS_CONCURRENCY", "MAGICK_THREAD_LIMIT"
    environment = dict(os.environ, **dict.fromkeys(limits, str(threads)))

    def run(words):
        return timed(lambda: subprocess.run(["time", "-f%M", "-opeak", *words.split()], cwd=folder,
                                            env=environment, check=True, capture_output=True))

    idle = []

    def trial(weigh):
        # Idle runs stand on both sides: from a slower moment they would take off too much.
        idle.extend(run(idle_line) for _ in range(1 if idle else 4))
        seconds, peak = run(line), 1024 * int(Path(folder, "peak").read_text())
        idle.append(run(idle_line))
        return seconds - min(idle), peak
    return trial


def vips_sobel(rgb, threads):
    """Through libvips's library, from bytes in memory to bytes in memory."""
    vips, pointer = ctypes.CDLL("libvips.so.42"), ctypes.c_void_p
    vips.vips_init(b"bench")
    vips.vips_concurrency_set(threads)
    vips.vips_cache_set_max(0)
    if os.environ.get("INKFACET_ISA") == "avx2":  # Highway's better targets have lower bits.
        vips.vips_vector_disable_targets(ctypes.c_int64((1 << 9) - 1))
    vips.vips_image_new_from_memory.restype = pointer
    height, width, bands = rgb.shape
    result = np.ones_like(rgb)

    def image(pixels):
        return pointer(vips.vips_image_new_from_memory(pixels.ctypes, ctypes.c_size_t(pixels.size),
                                                       width, height, bands, 0))

    def work():
        source, edges, target = image(rgb), pointer(), image(result)
        assert vips.vips_sobel(source, ctypes.byref(edges), None) == 0
        assert vips.vips_image_write(edges, target) == 0
        for each in target, edges, source:
            vips.g_object_unref(each)
    work()
    assert result.std() > 5
    return here(work)
