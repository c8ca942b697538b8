"""The boundary score of a thin filter on a part of BSDS500, at several values of `detail`.

    boundaries.py FILTER FOLDER DETAIL,DETAIL,... [name=value...] [--maps OUTPUT]

FOLDER holds images/NAME.jpg, and truth/NAME.png with one person's boundaries in each bit.
ODS is the best F that one value gives over all the photos.
"""
import argparse
import ast
from pathlib import Path

from boundary_score import drawings, score, sweep, tally
from PIL import Image


def setting(text):
    name, value = text.split("=")
    return name, ast.literal_eval(value)


def numbers(text):
    return [float(number) for number in text.split(",")]


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("filter")
    parser.add_argument("folder", type=Path)
    parser.add_argument("details", type=numbers)
    parser.add_argument("settings", type=setting, nargs="*")
    parser.add_argument("--maps", type=Path, help="keep the lines here, a folder for each value")
    given = parser.parse_args()

    photos = sorted(given.folder.glob("images/*"))
    if not photos:
        parser.error(f"{given.folder / 'images'} holds no photos")
    tallies = {detail: [] for detail in given.details}
    for photo in photos:
        people = drawings(given.folder / "truth" / f"{photo.stem}.png")
        maps = sweep(given.filter, photo, tallies, **dict(given.settings))
        for detail, lines in zip(tallies, maps):
            tallies[detail].append(tally(lines, people))
            if given.maps:
                (given.maps / str(detail)).mkdir(parents=True, exist_ok=True)
                Image.fromarray(lines).save(given.maps / str(detail) / f"{photo.stem}.png")

    scores = {detail: score(counts) for detail, counts in tallies.items()}
    print("| `detail` | F | Precision | Recall |\n|---|---|---|---|")
    for detail, values in scores.items():
        print(f"| {detail} |", *(f"{value:.3f} |" for value in values))
    best = max(scores, key=scores.get)
    print(f"ODS {scores[best][0]:.3f} on {len(photos)} photos, at detail {best}")


main()
