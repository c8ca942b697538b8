"""How well centre lines follow a scan's true ink."""
import numpy as np
from operations import HARD_LINES, lines
from pictures import read
from presets import preset
from scipy.spatial import KDTree
from skimage import filters, morphology


def sauvola_skeleton(grey):
    smooth = filters.gaussian(grey, 0.8)
    ink = smooth < filters.threshold_sauvola(smooth, 25, k=0.15, r=0.5)
    return morphology.skeletonize(morphology.remove_small_objects(ink, 12))


def share_near(pixels, others, reach):
    return (KDTree(np.argwhere(others)).query(np.argwhere(pixels))[0] <= reach).mean()


def score(found, ink):
    """Recall of the ink's skeleton within 2 px, the share of lines at the ink, and their F."""
    found = morphology.skeletonize(found)
    recall = share_near(morphology.skeletonize(ink), found, 2)
    precision = share_near(found, ink, 1.5)
    return recall, precision, 2 * recall * precision / (recall + precision)


def scores(folder):
    """For each scan, our three figures and then Sauvola's F."""
    table = {}
    for truth in sorted(folder.glob("*-truth.png")):
        name = truth.stem.removesuffix("-truth")
        scan, ink = read(folder / f"{name}.png"), read(truth)[..., 0] < 0.5
        ours = lines("line-art", scan, **{**preset("line-art/scanned-sketch"), **HARD_LINES})
        peer = sauvola_skeleton(scan[..., :3] @ (0.299, 0.587, 0.114))
        table[name] = *score(ours, ink), score(peer, ink)[2]
    return table
