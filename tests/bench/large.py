"""Every operation on 10 and on 100 megapixels, with 8 bytes a pixel allowed beyond the buffers."""
import resource
import subprocess
import sys

from contests import Arena, pass_pads
from measure import in_turn, memory, print_head, print_row
from operations import Gegl, names, properties
from works import cut_out, operation, photo_for


def trial_on(name, megapixels):
    rgb = photo_for(name, megapixels)
    arena = Arena(cut_out(rgb) if name == "hull" else rgb)
    pads = pass_pads(rgb) if name in ("outline", "intersection") else None
    source = pass_pads(rgb)["aux"] if name == "pass-edges" else arena.source
    style = {"style": "white-on-black"} if "style" in properties(name) else {}
    return source, arena.target, operation(name, source, arena.target, pads, **style)


def mean_of_ten(trial):
    """Both sizes are timed for equally long: the best of short runs would be the luckier."""
    return lambda weigh: (sum(trial(False)[0] for _ in range(10)) / 10, 0)


def measure_one(name):
    Gegl.config().props.threads = 1
    (*_, small), (source, target, large) = trial_on(name, 10), trial_on(name, 100)
    resource.setrlimit(resource.RLIMIT_DATA, (memory("VmData") + 8 * 10**8,) * 2)
    results = in_turn({10: mean_of_ten(small), 100: large}, budget=5)
    # An operation that is short of memory passes its input through.
    band = Gegl.Rectangle.new(0, 4000, 12000, 200)
    before, after = (each.get(band, 1, "R'G'B'A u8", 0) for each in (source, target))
    print_row(name, f"{results[100][0]:.1f}", f"{results[100][0] / results[10][0]:.1f}",
              f"{results[100][1] / 1e8:.1f}", "no" if before == after else "yes")


if sys.argv[1:]:
    measure_one(sys.argv[1])
else:
    print_head("Operation", "Seconds", "Times those at 10 MP", "Bytes a pixel", "Drew")
    for each in names():
        subprocess.run([sys.executable, __file__, each], check=True)
