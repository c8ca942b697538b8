"""Sketch's figures on the portraits, and a sheet of them and of any other photos to look at."""
import argparse

import numpy as np
import pictures
from measure import print_head, print_row
from operations import apply
from portraits import doubled, figures, portraits, resized
from presets import FILE, preset

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sheet", help="the PNG file to write")
parser.add_argument("photos", nargs="*")
options = parser.parse_args()
ways = {"`gegl:photocopy`": ("gegl:photocopy", {}), "Sketch": ("sketch", {}),
        **{FILE[name]["Label"]: ("sketch", preset(name)) for name in FILE
           if name.startswith("sketch/")}}
rows, scores = [], {way: [] for way in ways}
for photo, box in [*portraits(), *((doubled(path), None) for path in options.photos)]:
    drawings = {way: apply(name, photo, **settings) for way, (name, settings) in ways.items()}
    for way in ways if box else ():
        scores[way].append(figures(photo, drawings[way], box))
    rows.append(np.hstack([resized(each, 400, 400 * photo.shape[0] // photo.shape[1])
                           for each in (photo, *drawings.values())]))
pictures.write(options.sheet, np.vstack(rows))
print_head("Drawing", "Likeness", "Its least", "Specks", "Grey", "Ink")
for way, table in scores.items():
    like, specks, grey, ink = np.mean(table, 0)
    print_row(way, f"{like:.2f}", f"{np.min(table, 0)[0]:.2f}", f"{specks:.0f}", f"{grey:.0%}",
              f"{ink:.0%}")
