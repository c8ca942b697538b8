"""Run by targets.py: one piece of work and its peers, as JSON. "profile" repeats only ours."""
import json
import sys
import tempfile

import cv2
from contests import Arena, bilateral_contest, canny_contest, hull_contests, sobel_contest
from measure import in_turn
from operations import Gegl
from works import photo

THREADS = 2


def against(contest, *peers):
    return {"ours": contest.ours["operation"], **{peer: contest.peers[peer] for peer in peers}}


def trials(work, size, folder):
    rgb = photo(float(size))
    if work == "hull":
        return against([*hull_contests(rgb)][-1], "`gegl:distance-transform`")
    contest, peers = {"canny": (canny_contest, ["OpenCV"]), "sobel": (sobel_contest, ["libvips"]),
                      "bilateral": (bilateral_contest, ["OpenCV", "OpenCV on bytes"])}[work]
    return against(contest(Arena(rgb), folder, THREADS), *peers)


def main(work, size, mode=""):
    Gegl.config().props.threads = THREADS
    cv2.setNumThreads(THREADS)
    with tempfile.TemporaryDirectory() as folder:
        each = trials(work, size, folder)
        spent = 0
        while mode == "profile" and spent < 5:
            spent += each["ours"](False)[0]
        if not mode:
            results = in_turn(each, budget=3, runs=25)
            print(json.dumps({label: best[0] for label, best in results.items()}))


main(*sys.argv[1:])
