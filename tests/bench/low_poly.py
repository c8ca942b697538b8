"""Mean PSNR of low-poly with 1,000 vertices, flat and not antialiased:   low_poly.py PHOTO..."""
import sys

import numpy as np
import pictures
from measures import psnr
from operations import apply

for placement in "optimized", "edges":
    scores = []
    for photo in map(pictures.read, sys.argv[1:]):
        result = apply("low-poly", photo, vertices=1000, placement=placement, antialias=False)
        scores.append(psnr(pictures.to_bytes(result) / 255, photo))
    print(f"{placement}: {np.mean(scores):.2f} dB")
