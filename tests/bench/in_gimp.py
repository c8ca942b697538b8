"""Run inside GIMP by bench.py: procedures and merged operations on one large layer."""
import contextlib
import json
import os
import sys
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))
from gi.repository import Gimp  # noqa: E402
from host import call, new_image  # noqa: E402
from measure import in_turn, memory, reset_peak, timed  # noqa: E402
from pictures import flat  # noqa: E402
from works import fill, photo  # noqa: E402

GIMP = os.getppid()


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
        layer, before = copy.get_layers()[0], reset_peak(GIMP)
        if weigh:
            threading.Thread(target=watch_plug_in, args=(done, peaks)).start()
        seconds = timed(lambda: work(layer))
        done.set()
        copy.delete()
        return seconds, memory("VmHWM", GIMP) - before + max(peaks)
    return trial


def merged(operation):
    return lambda layer: layer.merge_filter(Gimp.DrawableFilter.new(layer, operation, ""))


def main(megapixels, result_file, *names):
    rgb = photo(float(megapixels))
    (image, layer), (tiny, _) = new_image(flat(0)), new_image(flat(0))
    image.scale(*rgb.shape[1::-1])
    fill(layer.get_buffer(), rgb).flush()
    trials = {f"`{name}`, merged": on_a_copy(image, merged(name))
              for name in ("gegl:threshold", "inkfacet:sobel", "inkfacet:canny")}
    trials["any procedure's start"] = on_a_copy(tiny, lambda layer: call("sobel", layer))
    for name in names:
        trials[name] = on_a_copy(image, lambda layer, name=name: call(name, layer))
    Path(result_file).write_text(json.dumps(in_turn(trials)))


main(*sys.argv[1:])
