"""The targets for speed, each as a ratio within this run; and a profile of each miss."""
import argparse
import collections
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable, NamedTuple

from gimp_runs import run_in_gimp
from measure import print_head, print_row
from operations import names

PROFILED_PARTS = 7
FLAGS = Path("/proc/cpuinfo").read_text().split()
ISAS = ["AVX2"] * ("avx2" in FLAGS) + ["AVX-512"] * ("avx512bw" in FLAGS) or ["Ratio"]


def under(isa):
    """The start of a command in which we and the peers use no more than that instruction set."""
    limits = ["INKFACET_ISA=avx2", "OPENCV_CPU_DISABLE=AVX512-SKX"]
    return ["env", *(limits if isa == "AVX2" and "AVX-512" in ISAS else [])]


def alone(prefix, *arguments):
    script = Path(__file__).with_name("target_trials.py")
    printed = subprocess.run([*prefix, sys.executable, script, *arguments], check=True,
                             stdout=subprocess.PIPE).stdout
    return json.loads(printed or "{}")


class Row(NamedTuple):
    work: str
    # Given the start of a command: for each ratio its label, its two figures and its bound.
    measure: Callable
    explain: Callable


def by_function(*arguments):
    """Where the processors' time goes, but for Python's and the kernel's."""
    with tempfile.TemporaryDirectory() as folder:
        alone(["perf", "record", "--quiet", "--output", f"{folder}/perf", *under("AVX2")],
              *arguments, "profile")
        report = subprocess.run(["perf", "report", "-i", f"{folder}/perf", "--sort=dso,symbol"],
                                check=True, capture_output=True, text=True).stdout
    shares = collections.Counter()
    for share, library, function in re.findall(r"([\d.]+)% +(\S+) +\[\.] (\w+)", report):
        if library == "inkfacet-ops.so":
            shares[f"`{function}`"] += float(share)
        elif re.search(r"babl|gegl|sse|x86-64-v|libc\.so", library):
            shares["copying and converting in GEGL"] += float(share)
    return ", ".join(f"{name} {share / shares.total():.0%}"
                     for name, share in shares.most_common(PROFILED_PARTS))


def against_peers(work, size, bounds):
    def measure(prefix):
        seconds = alone(prefix, work, size)
        return [(f"times as fast as {peer}", seconds[peer], seconds["ours"], bound)
                for peer, bound in bounds.items()]
    return measure, lambda: by_function(work, size)


def by_process(name, megapixels):
    results = run_in_gimp(megapixels, 2, [f"{way} {name}" for way in
                                          ("procedure", "start", "operation", "transfer")],
                          under("AVX2"))
    whole, start, work, transfer = (1e3 * seconds for seconds, _ in results.values())
    return (f"of {whole:.0f} ms, the start takes {start:.0f} and the operation {work:.0f}; to "
            f"fetch the layers from GIMP and merge one back, with no filter, takes {transfer:.0f}")


def canny_procedure(prefix):
    ours, peer = run_in_gimp(12, 2, ["procedure canny", "gegl:edge-sobel canny"], prefix).values()
    return [("of the time of `gegl:edge-sobel`, merged", ours[0], peer[0], -0.5)]


def procedure(name):
    def measure(prefix):
        whole, work, merge = run_in_gimp(24, 2, [f"{way} {name}" for way in (
            "procedure", "operation", "gegl:threshold")], prefix).values()
        return [("of its operation plus a merged threshold", whole[0], work[0] + merge[0], -1.5)]
    return measure, lambda: by_process(name, 24)


def rows():
    """A bound above 0 is the least ratio; one below is, without its sign, the greatest."""
    yield Row("canny, 5 MP", *against_peers("canny", "5", {"OpenCV": 2}))
    yield Row("bilateral, 15×15, 2.4 MP",
              *against_peers("bilateral", "2.4", {"OpenCV": 4, "OpenCV on bytes": 1}))
    for size in "2.4", "24":
        yield Row(f"sobel, {size} MP", *against_peers("sobel", size, {"libvips": 1}))
    yield Row("hull, a fade over 24 MP",
              *against_peers("hull", "24", {"`gegl:distance-transform`": 4}))
    yield Row("procedure canny, 12 MP", canny_procedure, lambda: by_process("canny", 12))
    for name in names():
        yield Row(f"procedure {name}, 24 MP", *procedure(name))


def print_ratios(row):
    """Returns whether all its targets are met."""
    all_met = True
    for each in zip(*(row.measure(under(isa)) for isa in ISAS)):
        (label, one, other, bound), ratios = each[0], [a / b for _, a, b, _ in each]
        is_met = ratios[0] >= bound if bound > 0 else ratios[0] <= -bound
        ours = other if bound > 0 else one
        print_row(row.work, f"{1e3 * ours:.0f} ms",
                  *(f"{ratio:.2f}" for ratio in ratios), label,
                  f"{'≥' if bound > 0 else '≤'} {abs(bound)}", "met" if is_met else "**missed**")
        all_met &= is_met
    return all_met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the rows that have one of them")
    words = parser.parse_args().words or [""]
    print_head("Work, on two threads", "Ours", *ISAS, "", "Target", "")
    missed = [row for row in rows()
              if any(word in row.work for word in words) and not print_ratios(row)]
    if missed:
        print_head("Missed", "Its profile")
    for row in missed:
        print_row(row.work, row.explain())


main()
