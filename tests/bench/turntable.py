"""Runs inside GIMP: how much of outline's ink flickers in the frames of turntable_scene.py."""
import sys
from pathlib import Path

import numpy as np
from scipy import ndimage

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from host import gfile, pixels, run  # noqa: E402
from renders import DATA, outline  # noqa: E402

EYE, TILT, FOCUS = np.array([0, -9.5, 5]), 1.16, 640 * 50 / 36
CAMERA = np.array([[1, 0, 0], [0, np.cos(TILT), -np.sin(TILT)], [0, np.sin(TILT), np.cos(TILT)]])


def passes(frame):
    (image,) = run("open-passes", file=gfile(f"{sys.argv[1]}/{frame}.exr"))
    layers = {layer.get_name(): pixels(layer, DATA) for layer in image.get_layers()}
    return dict(depth=layers["ViewLayer.Depth"][..., 0], normal=layers["ViewLayer.Normal"][..., :3])


def moved(depth, degrees):
    """Each pixel's row and column once the table has turned."""
    y, x = np.mgrid[:480, :640]
    nearest = ndimage.minimum_filter(depth, 7).clip(0, 1e3)[..., None]
    at = np.dstack([(x - 319.5) / FOCUS, (239.5 - y) / FOCUS, -np.ones_like(x)]) * nearest
    at = at @ CAMERA.T + EYE
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    is_on_table = (abs(at[..., :2]) < (3.9, 3)).all(2, keepdims=True)
    turned = at @ [[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]
    seen = (np.where(is_on_table, turned, at) - EYE) @ CAMERA
    return 239.5 + seen[..., 1] / seen[..., 2] * FOCUS, 319.5 - seen[..., 0] / seen[..., 2] * FOCUS


frames = [passes(frame) for frame in range(8)]
pairs = [(i, k) for i in range(8) for k in range(8) if abs(i - k) == 1]
for width in 0, 16:
    inks = [ndimage.gaussian_filter(outline(**each, antialias=True, width=1.2, silhouette_weight=2,
                                            fillet_width=width), 1) for each in frames]
    lost = [(inks[i] - 0.03 - ndimage.map_coordinates(
        ndimage.maximum_filter(inks[k], 3), moved(frames[i]["depth"], k - i), order=1,
        mode="nearest")).clip(0).sum() / inks[i].sum() for i, k in pairs]
    print(f"fillet-width {width}: {np.mean(lost):.2%} of the ink flickers")
