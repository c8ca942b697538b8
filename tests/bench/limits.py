"""Every number at each end of its range, on a megapixel, within a cap on memory and on time."""
import resource
import signal
import subprocess
import sys

import numpy as np
from contests import Arena, pass_pads
from measure import memory, print_head, print_row
from operations import Gegl, names, properties
from works import cut_out, photo

MOST_BYTES, MOST_SECONDS = 500 * 10**6, 60
# Settings that count only together with others.
COMPANY = {"line-art": [dict(mode="centerline")], "low-poly": [dict(placement="edges")],
           "hull": [dict(shading="contours", separate=True, holes=True)]}


def extremes(name):
    numbers = {key: spec for key, spec in properties(name).items() if hasattr(spec, "maximum")}
    for company in [{}, *COMPANY.get(name, [])]:
        for key, spec in numbers.items():
            for value in spec.minimum, spec.maximum:
                yield f"`{key}` {value:g}", {**company, key: value}
        yield "all at their most", {**company, **{key: s.maximum for key, s in numbers.items()}}


def try_one(name):
    Gegl.config().props.threads = 1
    rgb = photo(1)
    noise = np.random.default_rng(0).integers(0, 256, (*rgb.shape[:2], 4), np.uint8)
    arenas = {"photo": Arena(cut_out(rgb)), "noise": Arena(noise)}
    pads = pass_pads(rgb) if name in ("outline", "intersection") else None
    resource.setrlimit(resource.RLIMIT_DATA, (memory("VmData") + MOST_BYTES,) * 2)
    results = []
    for label, settings in extremes(name):
        for picture, arena in arenas.items():
            signal.alarm(MOST_SECONDS)
            results.append((*arena.run(name, pads=pads, **settings)(True), f"{label}, {picture}"))
    slowest, largest = max(results), max(results, key=lambda result: result[1])
    print_row(name, f"{slowest[0]:.1f} s: {slowest[2]}", f"{largest[1] / 1e6:.0f} MB: {largest[2]}")


if sys.argv[1:]:
    try_one(sys.argv[1])
else:
    print_head("Operation", "Slowest", "Largest")
    for each in names():
        if subprocess.run([sys.executable, __file__, each]).returncode:
            print_row(each, "stopped by a cap", "")
