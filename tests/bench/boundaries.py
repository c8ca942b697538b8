"""Write a thin filter's lines for a folder of photos, one folder for each value of `detail`.

    boundaries.py FILTER PHOTOS OUTPUT DETAIL,DETAIL,... [name=value...]

A boundary scorer then sweeps the folders.
"""
import ast
import sys
from pathlib import Path

import pictures
from operations import HARD_LINES, Graph, to_buffer
from PIL import Image


def main(name, photos, output, details, *settings):
    values = {key: ast.literal_eval(value) for key, value in (s.split("=") for s in settings)}
    for photo in sorted(Path(photos).iterdir()):
        buffer = to_buffer(pictures.read(photo), "R'G'B' u8")
        graph = Graph(name, buffer, **HARD_LINES, **values)
        for detail in details.split(","):
            graph.set(detail=float(detail))
            folder = Path(output, detail)
            folder.mkdir(parents=True, exist_ok=True)
            Image.fromarray(graph.render()[..., 0] > 0.5).save(folder / f"{photo.stem}.png")


main(*sys.argv[1:])
