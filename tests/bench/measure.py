"""Timing pieces of work in turn, and finding their peak memory."""
import ctypes
import gc
import re
import time
from pathlib import Path


def memory(field, process="self"):
    text = Path(f"/proc/{process}/status").read_text()
    return 1024 * int(re.search(field + r":\s*(\d+)", text)[1])


def reset_peak(process="self"):
    Path(f"/proc/{process}/clear_refs").write_text("5")
    return memory("VmRSS", process)


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def here(work):
    """A trial: a function that does some work, and gives its seconds and its peak of new bytes."""
    def trial(weigh):
        if not weigh:
            return timed(work), 0
        gc.collect()
        ctypes.CDLL(None).malloc_trim(0)
        before = reset_peak()
        return timed(work), memory("VmHWM") - before
    return trial


def in_turn(trials, budget=1.0, runs=7):
    """Each trial's best seconds and its first peak. They take turns, as a machine's speed drifts;
    one drops out after two once it has used its budget."""
    done = {label: [] for label in trials}
    for _ in range(runs):
        for label, trial in trials.items():
            spent = sum(seconds for seconds, _ in done[label])
            if spent < (budget if len(done[label]) > 1 else 4 * budget):
                done[label].append(trial(weigh=not done[label]))
    return {label: (min(each)[0], each[0][1]) for label, each in done.items()}


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_head(*cells):
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")
