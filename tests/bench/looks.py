"""Flat colour's figures on some photos, and a sheet of the colour looks beside their peers."""
import argparse
import subprocess
import tempfile

import numpy as np
import pictures
from flat_score import against_k_means
from measure import print_head, print_row
from operations import apply
from portraits import doubled, resized
from presets import FILE, preset


def gmic_cartoon(photo):
    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        pictures.write(file.name, photo[..., :3])
        subprocess.run(["gmic", "-v", "-", file.name, "cartoon", ",", "-o", file.name], check=True)
        return pictures.read(file.name)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sheet", help="the PNG file to write")
parser.add_argument("photos", nargs="+")
options = parser.parse_args()
rows, ratios = [], []
for path in options.photos:
    photo, large = pictures.read(path), doubled(path)
    flat = apply("toon", photo, colors=8, softness=0, lift=0, background="keep")
    ratios.append(against_k_means(photo, flat, 8))
    looks = [large, apply("gegl:cartoon", large), gmic_cartoon(large),
             *(apply(name.split("/")[0], large, **preset(name)) for name in FILE
               if name.startswith(("toon/", "comic/")))]
    rows.append(np.hstack([resized(each, 400, 400 * photo.shape[0] // photo.shape[1])
                           for each in looks]))
pictures.write(options.sheet, np.vstack(rows))
print_head("Against k-means, at 8 colours", "Error", "Pieces")
for label, figures in ("mean", np.mean(ratios, 0)), ("worst", np.max(ratios, 0)):
    print_row(label, *(f"{figure:.2f}×" for figure in figures))
