"""Our operations and their peers, in turn, from an 8-bit buffer to an 8-bit buffer."""
import argparse
import os
from itertools import chain
import cv2
import numpy as np
import pictures
from measure import byte_buffer, measure, operation
from operations import Gegl
from renders import pass_buffer, traced


def photo(megapixels):
    """The sample photos side by side at their own size, so that detail is as dense as in them."""
    samples = [pictures.sample(name) for name in ("coffee.png", "chelsea.png", "rocket.jpg")]
    strip = np.hstack([pictures.to_bytes(each[:300, :, :3]) for each in samples])
    width = round((1.5e6 * megapixels) ** 0.5)
    height = round(width / 1.5)
    return np.pad(strip, ((0, height), (0, width), (0, 0)), "symmetric")[:height, :width].copy()


def contests(rgb):
    """Our filter's label and work, and its peers' labels and work."""
    source, target = byte_buffer(rgb), byte_buffer(rgb)
    floats = rgb.astype(np.float32) / 255

    def run(name, **settings):
        return operation(name, source, target, **settings)

    sobel = {"gegl:edge-sobel": run("gegl:edge-sobel")}
    yield "sobel", run("sobel"), sobel
    yield "gradient", run("gradient"), sobel
    slow = {"gegl:bilateral-filter": run("gegl:bilateral-filter", blur_radius=7)}
    yield "bilateral", run("bilateral"), {
        "OpenCV": lambda: cv2.bilateralFilter(floats, 15, 0.1, 10),
        **(slow if rgb.size < 1e7 else {}),  # It takes over a minute on a large photo.
    }
    yield "bilateral, fast, radius 64", run("bilateral", fast=True, radius=64, sigma_space=64), {
        "the same at radius 7": run("bilateral", fast=True)}
    opencv = {"OpenCV": lambda: cv2.Canny(cv2.GaussianBlur(rgb, (0, 0), 1.4), 40, 80, None, 3, 1)}
    yield "canny", run("canny", sigma=1.4), opencv
    yield "canny, hard", run("canny", sigma=1.4, antialias=False), opencv
    yield "line-art", run("line-art"), {"our canny": run("canny")}
    noise = byte_buffer(np.random.default_rng(0).integers(0, 256, rgb.shape, np.uint8))
    for mode in "contours", "centerline":
        yield f"line-art {mode}, noise", operation("line-art", noise, target, mode=mode), {
            "our canny": operation("canny", noise, target)}
    yield "toon", run("toon"), {"gegl:cartoon": run("gegl:cartoon")}
    yield "color-distort", run("color-distort"), sobel
    yield "hatch", run("hatch"), sobel
    yield "low-poly, 2,000", run("low-poly", vertices=2000), sobel
    yield "low-poly, 20,000", run("low-poly", vertices=20000), sobel


def render_contests(rgb):
    height, width = rgb.shape[:2]
    passes = traced(0, width=1200, height=800)[:2]
    depth, normal = (
        pass_buffer(np.pad(p, ((0, height), (0, width), (0, 0))[: p.ndim], "symmetric")[
            :height, :width]) for p in (p.astype(np.float32) for p in passes))
    source, target = byte_buffer(rgb), byte_buffer(rgb)
    sobel = {"gegl:edge-sobel on depth": operation("gegl:edge-sobel", depth, target)}
    yield "outline", operation("outline", source, target, dict(aux=depth, aux2=normal)), sobel


def hull_contests(rgb):
    alpha = cv2.resize(pictures.horse()[..., 3], rgb.shape[1::-1])
    source, target = (byte_buffer(np.dstack([rgb, pictures.to_bytes(alpha)])) for _ in range(2))
    mask = byte_buffer(pictures.to_bytes(1 - alpha)[..., None])
    peer = {"gegl:distance-transform": operation("gegl:distance-transform", mask, target)}
    yield "hull, band", operation("hull", source, target, offset=20), peer
    yield "hull, wide gradient", operation(
        "hull", source, target, concavity=1, shading="gradient", side="both", thickness=2000), peer


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", help="only those whose label starts so")
    parser.add_argument("--megapixels", type=float, nargs="+", default=[2.4, 24])
    parser.add_argument("--threads", type=int, nargs="+", default=[1, os.cpu_count()])
    options = parser.parse_args()
    Gegl.config().props.tile_cache_size = 8 << 30  # As in GIMP, nothing goes to disk.
    print("| MP | Threads | Ours | ms/MP | Bytes/px | Peer | ms/MP | Ours is faster by |")
    print("|---|---|---|---|---|---|---|---|")
    for megapixels in options.megapixels:
        rgb = photo(megapixels)
        for threads in options.threads:
            Gegl.config().props.threads = threads
            cv2.setNumThreads(threads)
            kinds = contests(rgb), render_contests(rgb), hull_contests(rgb)
            for label, work, peers in chain(*kinds):
                if not label.startswith(tuple(options.filters or [""])):
                    continue
                ours, memory = measure(work)
                for peer, peer_work in peers.items():
                    theirs, _ = measure(peer_work)
                    print(f"| {megapixels:g} | {threads} | {label} | {1e3 * ours / megapixels:.1f}"
                          f" | {memory / megapixels / 1e6:.1f} | {peer}"
                          f" | {1e3 * theirs / megapixels:.1f} | {theirs / ours:.2f}× |",
                          flush=True)


if __name__ == "__main__":
    main()
