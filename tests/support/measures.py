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


def assert_looks_the_same(a, b, what=""):
    """To the eye: the same tones and colours in each place, and marks of the same strength and
    size. A stroke may have moved by a few pixels."""
    a, b = (x[..., :3] * x[..., 3:] + 1 - x[..., 3:] for x in (a, b))
    apart = abs(ndimage.gaussian_filter(a - b, (6, 6, 0))).max(2)
    assert apart.mean() < 0.025 and np.quantile(apart, 0.99) < 0.12, (what, apart.mean())
    for fine, coarse in (0.7, 1.5), (1.5, 4):
        one, other = ((ndimage.gaussian_filter(x.mean(2), fine)
                       - ndimage.gaussian_filter(x.mean(2), coarse)).std() for x in (a, b))
        assert abs(one - other) < 0.1 * other + 0.002, (what, one, other)
