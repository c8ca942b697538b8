"""Which of our filters meets which peers."""
from typing import NamedTuple

import cv2
import logos
import numpy as np
import pictures
from measure import here
from PIL import Image
from renders import pass_buffer
from scan_score import sauvola_skeleton
from works import (analyses, byte_buffer, command, cut_out, kernel, operation, passes, person,
                   tiled, vips_sobel)

PROGRAMS = {
    "G'MIC": "gmic in.ppm {} o out.raw,uint8",
    "libvips": "vips {}",
    "ImageMagick": "magick in.ppm {} out.ppm",
}
COMMANDS = {
    "sobel": {"G'MIC": "gradient xy,2 sqr add sqrt",
              "ImageMagick": "-define morphology:compose=Lighten -morphology Convolve Sobel:>"},
    "bilateral": {"G'MIC": "bilateral 10,25", "ImageMagick": "-bilateral-blur 15x15+25+10"},
    "canny": {"libvips": "canny in.ppm out.v --sigma 1.4",
              "ImageMagick": "-canny 0x1.4+10%+20%"},
}


class Contest(NamedTuple):
    label: str
    ours: dict
    peers: dict


class Arena:
    """One picture, as bytes and in buffers."""

    def __init__(self, pixels):
        self.pixels, self.source, self.target = pixels, byte_buffer(pixels), byte_buffer(pixels)

    def run(self, name, **settings):
        return operation(name, self.source, self.target, **settings)

    def contest(self, name, detail, peers, **settings):
        ours = {"kernel": kernel(name, self.pixels, self.source, **settings),
                "operation": self.run(name, **settings)}
        return Contest(f"{name}, {detail}" if detail else name, ours, peers)

    def peer(self, name, **settings):
        return {f"`{name}`": self.run(name, **settings)}


def programs(name, rgb, folder, threads):
    Image.fromarray(rgb).save(f"{folder}/in.ppm")

    def idle(program):
        return PROGRAMS[program].format("copy in.ppm out.v" if program == "libvips" else "")
    return {program: command(PROGRAMS[program].format(words), idle(program), folder, threads)
            for program, words in COMMANDS[name].items()}


def sobel_contest(arena, folder, threads):
    rgb = arena.pixels

    def opencv():
        return cv2.magnitude(*(cv2.Sobel(rgb, cv2.CV_32F, x, 1 - x) for x in (0, 1)))
    return arena.contest("sobel", "", {**arena.peer("gegl:edge-sobel"), "OpenCV": here(opencv),
                                       "libvips": vips_sobel(rgb, threads),
                                       **programs("sobel", rgb, folder, threads)})


def bilateral_contest(arena, folder, threads):
    floats = arena.pixels.astype(np.float32) / 255
    peers = {"OpenCV": here(lambda: cv2.bilateralFilter(floats, 15, 0.1, 10)),
             "OpenCV on bytes": here(lambda: cv2.bilateralFilter(arena.pixels, 15, 25.5, 10)),
             **arena.peer("gegl:bilateral-filter", blur_radius=7),
             **programs("bilateral", arena.pixels, folder, threads)}
    if floats.size > 1e7:  # These take minutes on a large photo.
        del peers["`gegl:bilateral-filter`"], peers["ImageMagick"]
    return arena.contest("bilateral", "", peers)


def canny_contest(arena, folder, threads):
    rgb = arena.pixels
    opencv = here(lambda: cv2.Canny(cv2.GaussianBlur(rgb, (0, 0), 1.4), 40, 80, None, 3, 1))
    return arena.contest("canny", "", {"OpenCV": opencv, **programs("canny", rgb, folder, threads)},
                         sigma=1.4)


def photo_contests(rgb, folder, threads):
    arena = Arena(rgb)
    sobel = arena.peer("gegl:edge-sobel")
    yield sobel_contest(arena, folder, threads)
    yield arena.contest("gradient", "", sobel)
    yield arena.contest("sigmoid", "", arena.peer("gegl:brightness-contrast", contrast=1.5))
    yield bilateral_contest(arena, folder, threads)
    yield arena.contest("bilateral", "fast, radius 64",
                        {"the same at radius 7": arena.run("bilateral", fast=True)},
                        fast=True, radius=64, sigma_space=64)
    yield canny_contest(arena, folder, threads)
    yield arena.contest("line-art", "", {"our canny": arena.run("canny")})
    yield arena.contest("sketch", "", arena.peer("gegl:photocopy"))
    mesh = {"low-poly, 20,000": arena.run("low-poly", vertices=20000)}
    diagonal = float(np.hypot(*rgb.shape[:2]))
    yield arena.contest("pen-shading", "hatch, 0.3 mm on A4", mesh, pen_width=diagonal / 1100)
    yield arena.contest("pen-shading", "stipples", mesh, method="stipple",
                        pen_width=diagonal / 470)
    yield arena.contest("toon", "", arena.peer("gegl:cartoon"))
    yield arena.contest("toon", "8 flat colours", {"our toon": arena.run("toon")}, colors=8)
    yield arena.contest("comic", "", arena.peer("gegl:cartoon"))
    yield arena.contest("color-distort", "", sobel)
    yield arena.contest("hatch", "", sobel)
    yield arena.contest("low-poly", "2,000", sobel, vertices=2000)
    yield arena.contest("low-poly", "20,000", sobel, vertices=20000)


def subject_contests(rgb):
    arena, canny = Arena(person(rgb.size / 3e6)), {"our canny": Arena(rgb).run("canny")}
    yield Contest("subject, found", {"operation": analyses("subject", arena.source)}, canny)
    yield Contest("subject, found with its faces", {"operation": analyses(
        "hatch", arena.source, background="keep", lift=0, follow_scale=False)}, canny)
    yield arena.contest("subject", "cut out", canny)


def noise_contests(rgb):
    arena = Arena(np.random.default_rng(0).integers(0, 256, rgb.shape, np.uint8))
    for mode in "contours", "centerline":
        yield arena.contest("line-art", f"{mode} of noise", {"our canny": arena.run("canny")},
                            mode=mode)


def scan_contests(rgb):
    page = tiled(pictures.to_bytes(pictures.sample("text.png")[..., :3]), rgb.size / 3e6)
    peer = here(lambda: sauvola_skeleton(page[..., 0] / np.float32(255)))
    yield Arena(page).contest("line-art", "centerline of a scan", {"Sauvola and a skeleton": peer},
                              mode="centerline")


def artwork_contests(rgb):
    svg = logos.document(next(iter(logos.FOUR_COLORS.values())))
    arena = Arena(np.array(logos.as_jpeg(logos.rendered(svg, *rgb.shape[1::-1]))))
    yield arena.contest("trace", "a logo", {"our canny": arena.run("canny")})


def pass_pads(rgb):
    return dict(zip(("aux", "aux2"), map(pass_buffer, passes(rgb.size / 3e6))))


def render_contests(rgb):
    arena, pads = Arena(rgb), pass_pads(rgb)
    sobel = {"`gegl:edge-sobel` on depth": operation("gegl:edge-sobel", pads["aux"], arena.target)}
    yield Contest("outline", {"operation": arena.run("outline", pads=pads)}, sobel)
    yield Contest("outline, with fillets",
                  {"operation": arena.run("outline", pads=pads, fillet_width=16)}, sobel)


def hull_contests(rgb):
    arena = Arena(cut_out(rgb))
    mask = byte_buffer(255 - arena.pixels[..., 3:])
    peer = {"`gegl:distance-transform`": operation("gegl:distance-transform", mask, arena.target)}
    yield arena.contest("hull", "a band", peer, offset=20)
    yield arena.contest("hull", "a fade over every pixel", peer, concavity=1, shading="gradient",
                        side="both", thickness=2000)


def contests(rgb, folder, threads):
    yield from photo_contests(rgb, folder, threads)
    for kind in (subject_contests, noise_contests, scan_contests, artwork_contests,
                 render_contests, hull_contests):
        yield from kind(rgb)
