"""Our filters and their peers, in turn: alone, as operations, inside GIMP and in the preview."""
import argparse
import itertools
import os
import tempfile

import cv2
from contests import Arena, contests
from gimp_runs import run_in_gimp
from measure import in_turn, print_head, print_row
from operations import Gegl
from works import floor, photo, preview_seconds

SLIDERS = {"sobel": ("gain", 2), "gradient": ("gain", 3), "bilateral": ("sigma-range", 0.1),
           "toon": ("softness", 0.06), "color-distort": ("stray-distance", 7),
           "hatch": ("spacing", 5), "canny": ("width", 1), "line-art": ("detail", 0.5),
           "sketch": ("blacks", 0.5), "low-poly": ("wire-width", 1)}


def cost(result, megapixels):
    seconds, peak = result
    return f"{1e3 * seconds / megapixels:.1f} ({peak / megapixels / 1e6:.1f})"


def compare_with_peers(rgb, megapixels, threads, wanted, folder):
    print_head("Ours", "Kernel", "Operation", "Peer", "Peer's", "Ours is faster by")
    arena = Arena(rgb)
    result = in_turn({0: floor(arena.source, arena.target)})[0]
    print_row("the floor: get and set", "", cost(result, megapixels), "", "", "")
    for label, ours, peers in contests(rgb, folder, threads):
        if label.startswith(wanted):
            results = in_turn({**ours, **peers})
            own = [label] + [cost(results[way], megapixels) if way in ours else ""
                             for way in ("kernel", "operation")]
            for peer in peers:
                ratio = results[peer][0] / results["operation"][0]
                print_row(*own, peer, *([cost(results[peer], megapixels), f"{ratio:.2f}×"]
                                        if ratio > 0 else ["lost in its start-up", ""]))
                own = [""] * 3


def compare_in_gimp(rgb, megapixels, threads, wanted, folder):
    names = [name for name in SLIDERS if name.startswith(wanted)]
    results = run_in_gimp(megapixels, threads, [f"procedure {name}" for name in names])
    print_head("Procedure", "Seconds", "Bytes a pixel", "Slider", "Preview, ms")
    for name, (seconds, peaks) in zip(names, results.values()):
        preview = preview_seconds(name, Arena(rgb).source, *SLIDERS[name])
        print_row(name, f"{seconds:.2f}", f"{sum(peaks) / megapixels / 1e6:.1f}",
                  f"`{SLIDERS[name][0]}`", f"{1e3 * preview:.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", help="only those whose name starts so")
    parser.add_argument("--megapixels", type=float, nargs="+", default=[2.4, 24])
    parser.add_argument("--threads", type=int, nargs="+", default=[os.cpu_count()])
    parser.add_argument("--only", choices=["peers", "gimp"])
    options = parser.parse_args()
    print("A cost is in ms/MP, with the peak of memory in bytes a pixel in brackets.")
    for megapixels, threads in itertools.product(options.megapixels, options.threads):
        Gegl.config().props.threads = threads
        cv2.setNumThreads(threads)
        print(f"\n### {megapixels:g} MP, {threads} thread{'s' * (threads > 1)}")
        for part, compare in ("peers", compare_with_peers), ("gimp", compare_in_gimp):
            if options.only in (None, part):
                with tempfile.TemporaryDirectory() as folder:
                    compare(photo(megapixels), megapixels, threads, tuple(options.filters or [""]),
                            folder)


if __name__ == "__main__":
    main()
