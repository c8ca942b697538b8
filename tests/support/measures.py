"""Ways to judge a map of line pixels."""
import numpy as np
from scipy import ndimage

EIGHT = np.ones((3, 3), int)


def neighbours(lines):
    """For each line pixel, how many of its eight neighbours are line pixels."""
    return (ndimage.convolve(lines.astype(int), EIGHT, mode="constant") - 1)[lines]


def is_one_thin_loop(lines):
    return (
        ndimage.label(lines, EIGHT)[1] == 1
        and ndimage.label(~lines)[1] == 2
        and (neighbours(lines) == 2).all()
    )


def f_measure(found, truth):
    """A pixel counts if the other map has one among its 3×3 neighbours."""
    precision = ndimage.binary_dilation(truth, EIGHT)[found].mean()
    recall = ndimage.binary_dilation(found, EIGHT)[truth].mean()
    return 2 * precision * recall / (precision + recall)


def psnr(a, b):
    return -10 * np.log10(((a[..., :3] - b[..., :3]) ** 2).mean())
