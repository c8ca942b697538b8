"""The boundary score of BSDS500 (Arbeláez, Maire, Fowlkes and Malik, 2011).

Thinned lines are paired, pixel for pixel, with the boundaries that each person drew. Recall is
the share of everyone's pixels that have a partner; precision is the share of line pixels that
have one with anybody.
"""
from typing import NamedTuple

import numpy as np
from operations import HARD_LINES, Graph, to_buffer
from pictures import read
from PIL import Image
from scipy import sparse
from scipy.sparse.csgraph import min_weight_full_bipartite_matching
from scipy.spatial import KDTree
from skimage.morphology import thin

# How far apart partners may be, as a share of the picture's diagonal.
REACH = 0.0075
# People drew the background as fully as the subject.
WHOLE_PICTURE = dict(background="keep")


class Tally(NamedTuple):
    """Numbers of pixels."""
    drawn: int
    drawn_and_paired: int
    true: int
    true_and_paired: int


def drawings(path):
    """Each person's boundaries, which the file holds in one bit each."""
    packed = np.asarray(Image.open(path))
    planes = (packed & (1 << bit) != 0 for bit in range(8 * packed.itemsize))
    return [plane for plane in planes if plane.any()]


def paired(ours, theirs, reach):
    """Which points of the tree `ours` get a partner: as many as can, and then the nearest."""
    near = theirs.sparse_distance_matrix(ours, reach, output_type="ndarray")
    # Whole numbers above 0, which a sparse matrix would take for no link.
    costs = sparse.csr_array((1 + (100 * near["v"]).round(), (near["i"], near["j"])),
                             (theirs.n, ours.n))
    # Each of their points may stay alone, at a high price, so that a full matching exists.
    alone = sparse.identity(theirs.n) * round(100 * 100 * reach)
    _, chosen = min_weight_full_bipartite_matching(sparse.hstack([costs, alone], "csr"))
    return chosen[chosen < ours.n]


def tally(lines, people):
    ours, reach = KDTree(np.argwhere(thin(lines))), REACH * np.hypot(*lines.shape)
    partners = np.concatenate([paired(ours, KDTree(np.argwhere(drawing)), reach)
                               for drawing in people])
    return Tally(ours.n, len(np.unique(partners)), np.count_nonzero(people), len(partners))


def score(tallies):
    """F, precision and recall of some pictures together."""
    total = Tally(*np.sum(tallies, 0))
    if not total.drawn_and_paired:
        return 0, 0, 0
    precision, recall = total.drawn_and_paired / total.drawn, total.true_and_paired / total.true
    return 2 * precision * recall / (precision + recall), precision, recall


def sweep(name, photo, details, **settings):
    """A thin filter's lines for a photo's file, at each value of `detail`."""
    graph = Graph(name, to_buffer(read(photo), "R'G'B' u8"), **HARD_LINES, **settings)
    for detail in details:
        graph.set(detail=detail)
        yield graph.render()[..., 0] > 0.5
