"""Trace Artwork beside potrace, on the logos of tests/support/logos.py."""
import argparse
import re
import subprocess
import tempfile
from pathlib import Path

import logos
import numpy as np
from measure import here, in_turn, print_head, print_row
from operations import Gegl, Graph
from PIL import Image

Image.MAX_IMAGE_PIXELS = None

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--sizes", type=int, nargs="+", default=[200, 400, 1000, 3000])
parser.add_argument("--keep", type=Path, help="a folder for the logos and their tracings")
options = parser.parse_args()
temporary = tempfile.TemporaryDirectory()
folder = options.keep or Path(temporary.name)
LOGOS = {name: logos.document(shapes)
         for name, shapes in (logos.ONE_COLOR | logos.FOUR_COLORS).items()}


def potrace(image, path):
    """Its SVG, and the segments in that."""
    image.convert("L").save(path)
    svg = subprocess.check_output(["potrace", "--svg", "-o", "-", path])
    data = " ".join(re.findall(r' d="([^"]*)"', svg.decode()))
    return svg, sum(len(numbers.split()) // {"c": 6, "l": 2}[letter]
                    for letter, numbers in re.findall(r"([cl])([-\d\s]+)", data))


def compare(kind, size):
    images = {name: logos.rendered(svg, size) for name, svg in LOGOS.items()}
    place = folder / f"{kind}-{size}"
    place.mkdir(parents=True, exist_ok=True)
    for name, image in images.items():
        images[name] = logos.as_jpeg(image) if kind == "JPEG" else image
        images[name].save(place / f"{name}.png", compress_level=1)
    subprocess.run(["inkfacet-batch", "trace", "-s", "omit-background=true", "--format", "svg",
                    "--overwrite", "-o", place, *(place / f"{name}.png" for name in LOGOS)],
                   check=True, stdout=subprocess.DEVNULL)

    def score(name, svg, count):
        return logos.wrong_area(LOGOS[name], svg, 4 * size), count
    ours = {name: (place / f"{name}.svg").read_bytes() for name in LOGOS}
    one, four = (np.mean([score(name, ours[name], logos.segments(ours[name])) for name in names], 0)
                 for names in (logos.ONE_COLOR, logos.FOUR_COLORS))
    peer = np.mean([score(name, *potrace(images[name], place / "grey.pgm"))
                    for name in logos.ONE_COLOR], 0)
    print_row(kind, size, f"{peer[0]:.2%}", f"{peer[1]:.0f}",
              *(f"{ratio:.2f}" for ratio in (*one / peer, four[0] / peer[0])))


def compare_times():
    image = logos.as_jpeg(logos.rendered(LOGOS["serif"], 3000, 2000))
    image.convert("L").save(folder / "large.pgm")
    source, target = (Gegl.Buffer.new("R'G'B' u8", 0, 0, 3000, 2000) for _ in range(2))
    source.set(source.get_extent(), "R'G'B' u8", image.tobytes())

    def trace():
        graph = Graph("trace", source)
        graph.node.blit_buffer(target, source.get_extent(), 0, Gegl.AbyssPolicy.NONE)
    times = in_turn({
        "Trace Artwork": here(trace),
        "potrace": here(lambda: subprocess.run(
            ["potrace", "--svg", "-o", folder / "large.svg", folder / "large.pgm"], check=True))})
    print_head("At 6 MP", "ms", "Against potrace")
    for name, (seconds, _) in times.items():
        print_row(name, f"{1000 * seconds:.0f}", f"{seconds / times['potrace'][0]:.2f}")


print_head("File", "Pixels", "potrace: wrong area", "potrace: segments", "Our wrong area, times",
           "Our segments, times", "Our wrong area on four colours, times")
for size in options.sizes:
    for kind in "JPEG", "PNG":
        compare(kind, size)
compare_times()
