"""Timing a piece of work, and finding its peak memory."""
import ctypes
import gc
import re
import time
from pathlib import Path

from operations import Gegl, Graph

ENCODINGS = {1: "Y' u8", 3: "R'G'B' u8", 4: "R'G'B'A u8"}


def resident(field):
    return 1024 * int(re.search(field + r":\s*(\d+)", Path("/proc/self/status").read_text())[1])


def measure(work, budget=1.0):
    """The best time in seconds of up to five runs, and the first run's peak of extra memory."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before, times, peak = resident("VmRSS"), [], None
    while len(times) < 5 and sum(times) < budget:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
        peak = resident("VmHWM") - before if peak is None else peak
    return min(times), peak


def byte_buffer(pixels):
    height, width, channels = pixels.shape
    buffer = Gegl.Buffer.new(ENCODINGS[channels], 0, 0, width, height)
    buffer.set(buffer.get_extent(), ENCODINGS[channels], pixels.tobytes())
    return buffer


def pieces(rect, width=2048, height=512):
    """Pieces like those in which the procedures, and GIMP, ask for pixels."""
    for y in range(0, rect.height, height):
        for x in range(0, rect.width, width):
            yield Gegl.Rectangle.new(x, y, min(width, rect.width - x), min(height, rect.height - y))


def operation(name, source, target, pads=None, **settings):
    """Work that runs a new graph from one buffer to another."""
    def work():
        graph = Graph(name, source, False, **settings)
        for pad, buffer in (pads or {}).items():
            graph.connect(pad, buffer)
        for piece in pieces(target.get_extent()):
            graph.node.blit_buffer(target, piece, 0, Gegl.AbyssPolicy.NONE)
    return work
