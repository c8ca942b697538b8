"""Writes the pictures for fingerprints.c into a folder, as bare pixels: 400×300, RGBA."""
import sys
from pathlib import Path

import numpy as np
from pictures import horse, rgba, sample, to_bytes
from renders import reference

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for name, picture in {"cat": sample("chelsea.png"), "rocket": sample("rocket.jpg")[100:, 120:],
                      "writing": np.tile(sample("text.png"), (2, 1, 1)), "horse": horse()}.items():
    to_bytes(picture[:300, :400]).tofile(folder / name)
for name, values in zip(("depth", "normal"), reference("courtyard")):
    rgba(values[200:500, 300:700]).tofile(folder / name)
