"""The subject's mask against those of bsds500/subjects, and a sheet of the cut-outs."""
import argparse

import numpy as np
import pictures
from measure import print_head, print_row
from operations import apply
from portraits import resized
from subject_score import overlap_and_border, subjects

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sheet", help="the PNG file to write")
options = parser.parse_args()
scores, cut_outs = {"train": [], "val": []}, []
for path, truth in subjects():
    cut_out = apply("subject", pictures.read(path))
    scores[path.parents[1].name].append(overlap_and_border(cut_out[..., 3] > 0.5, truth))
    cut_outs.append(resized(cut_out, 240, 240))
pictures.write(options.sheet, np.vstack([np.hstack(cut_outs[i::5]) for i in range(5)]))
print_head("Photos", "Overlap", "Border")
for split, table in scores.items():
    print_row(split, *(f"{figure:.3f}" for figure in np.mean(table, 0)))
