"""Run inside GIMP by the benchmarks: procedures, their operations and merged filters, in turn."""
import contextlib
import functools
import itertools
import json
import os
import sys
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))
import numpy as np  # noqa: E402
from gi.repository import Gimp  # noqa: E402
from host import add_layer, call, new_image  # noqa: E402
from measure import in_turn, memory, reset_peak, timed  # noqa: E402
from operations import Gegl  # noqa: E402
from pictures import flat  # noqa: E402
from works import cut_out, fill, operation, passes, photo_for  # noqa: E402

GIMP = os.getppid()
# Which layers of a render each takes: its own, and those of its arguments.
PASS_FILTERS = {"outline": (0, {"depth": 1, "normal": 2}), "pass-edges": (1, {}),
                "intersection": (0, {"surface-depth": 1, "scene-depth": 3})}


def watch_plug_in(done, peaks):
    while not done.is_set():
        for child in Path(f"/proc/{GIMP}/task/{GIMP}/children").read_text().split():
            with contextlib.suppress(OSError, TypeError):  # It has just ended.
                if Path(f"/proc/{child}/comm").read_text() == "inkfacet\n":
                    peaks.append(memory("VmHWM", child))
        time.sleep(0.01)


def on_a_copy(image, work):
    """The memory is what GIMP gains, undo included, and all of the plug-in's."""
    def trial(weigh):
        copy, done, peaks = image.duplicate(), threading.Event(), [0]
        layers, before = copy.get_layers(), reset_peak(GIMP)
        if weigh:
            threading.Thread(target=watch_plug_in, args=(done, peaks)).start()
        seconds = timed(lambda: work(layers))
        done.set()
        copy.delete()
        return seconds, (memory("VmHWM", GIMP) - before, max(peaks))
    return trial


def image_of(pictures, precision=Gimp.Precision.U8_NON_LINEAR, encoding=None):
    image, _ = new_image(flat(0), precision, alpha=pictures[0].shape[2] == 4)
    for _ in pictures[1:]:
        add_layer(image, flat(0))
    image.scale(*pictures[0].shape[1::-1])
    for layer, picture in zip(image.get_layers(), pictures):
        fill(layer.get_buffer(), picture, encoding).flush()
    return image


@functools.cache
def subject(kind, megapixels):
    rgb = photo_for(kind, megapixels)
    if kind != "render":
        return image_of([cut_out(rgb) if kind == "hull" else rgb])
    depth, normal = passes(megapixels)
    depth = np.dstack([depth] * 3)
    return image_of([rgb / np.float32(255), depth, normal, depth[::-1]],
                    Gimp.Precision.FLOAT_LINEAR, "RGB float")


def alone(name, image):
    """The operation in this process, from a copy of the layer to a buffer like it."""
    own, others = PASS_FILTERS.get(name, (0, {}))
    buffers = [image.get_layers()[index].get_buffer().dup() for index in (own, *others.values())]
    target = Gegl.Buffer.dup(buffers[0])
    return operation(name, buffers[0], target, dict(zip(("aux", "aux2"), buffers[1:])))


def transfer(layers):
    """What any plug-in must do: fetch its layers, and hand one back."""
    pixels = [layer.get_buffer().dup() for layer in layers][0]
    shadow, area = layers[0].get_shadow_buffer(), pixels.get_extent()
    pixels.copy(area, Gegl.AbyssPolicy.NONE, shadow, area)
    shadow.flush()
    layers[0].merge_shadow(True)


def trial_for(label, megapixels):
    """A label is "procedure NAME", "operation NAME", "start NAME", "transfer NAME" or
    "OPERATION NAME", which is merged into the layer that the filter NAME would get."""
    way, name = label.split()
    own, others = PASS_FILTERS.get(name, (0, {}))
    kind = "render" if name in PASS_FILTERS else name if name in ("hull", "subject") else "photo"
    image = subject(kind, 0.01 if way == "start" else megapixels)
    if way == "operation":
        return alone(name, image)
    if way == "transfer":
        read = own, *others.values()
        return on_a_copy(image, lambda layers: transfer([layers[index] for index in read]))
    if ":" in way:
        return on_a_copy(image, lambda layers: layers[own].merge_filter(
            Gimp.DrawableFilter.new(layers[own], way, "")))
    return on_a_copy(image, lambda layers: call(
        name, layers[own], **{key: layers[index] for key, index in others.items()}))


def main(megapixels, result_file, *labels):
    results = {}
    for _, group in itertools.groupby(labels, lambda label: label.split()[1]):
        trials = {label: trial_for(label, float(megapixels)) for label in group}
        results.update(in_turn(trials, budget=2.5))
    Path(result_file).write_text(json.dumps(results))


main(*sys.argv[1:])
