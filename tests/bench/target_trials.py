"""Run by targets.py: one piece of work and its peers, as JSON. "profile" repeats only ours."""
import hashlib
import json
import sys
import tempfile

import cv2
from contests import Arena, bilateral_contest, canny_contest, hull_contests, sobel_contest
from measure import here, in_turn
from operations import Gegl, Graph
from works import photo

THREADS = 2


def mesh(vertices):
    """One pixel has the mesh made; the picture then shows which mesh it is."""
    arena = Arena(photo(2.4))

    def graph():
        return Graph("low-poly", arena.source, vertices=vertices)
    return ({"ours": here(lambda: graph().render((0, 0, 1, 1)))},
            {"picture": hashlib.sha256(graph().render().tobytes()).hexdigest()})


def against(contest, *peers):
    return {"ours": contest.ours["operation"], **{peer: contest.peers[peer] for peer in peers}}, {}


def trials(work, size, folder):
    if work == "mesh":
        return mesh(int(size))
    rgb = photo(float(size))
    if work == "hull":
        return against([*hull_contests(rgb)][-1], "`gegl:distance-transform`")
    contest, peers = {"canny": (canny_contest, ["OpenCV"]), "sobel": (sobel_contest, ["libvips"]),
                      "bilateral": (bilateral_contest, ["OpenCV", "G'MIC"])}[work]
    return against(contest(Arena(rgb), folder, THREADS), *peers)


def main(work, size, mode=""):
    Gegl.config().props.threads = THREADS
    cv2.setNumThreads(THREADS)
    with tempfile.TemporaryDirectory() as folder:
        each, facts = trials(work, size, folder)
        spent = 0
        while mode == "profile" and spent < 5:
            spent += each["ours"](False)[0]
        if not mode:
            results = in_turn(each, budget=3, runs=25)
            print(json.dumps({**{label: best[0] for label, best in results.items()}, **facts}))


main(*sys.argv[1:])
