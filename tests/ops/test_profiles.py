"""Faces in profile, in a photo of a couple who look at each other."""
import numpy as np
import pytest
from networks import faces
from pictures import outside_data, read
from scipy import ndimage
from sitter import ink_of

# The landmarks of the man's and the woman's far jaw, and of the ridge of a nose.
FAR_JAWS = [361, 288], [132, 58]
RIDGE = [197, 195, 5, 4]


@pytest.fixture
def couple():
    photo = read(outside_data("bsds500/val/images/157055.jpg"))[20:180, 90:450]
    return ndimage.zoom(photo, (3, 3, 1), order=1)


def ink_near(ink, points, reach):
    return ndimage.maximum_filter(ink, 2 * reach + 1)[tuple(np.int32(points).T[::-1])]


def test_the_far_jaw_does_not_show_through_the_cheek(couple):
    ink = ink_of(couple)
    for face, jaw in zip(sorted(faces(couple), key=lambda face: face[0, 0]), FAR_JAWS, strict=True):
        assert ink_near(ink, face[jaw], 3).max() < 0.1


def test_a_nose_has_a_line_before_a_neighbours_skin(couple):
    wall = (couple[..., 0] - couple[..., 2] < 0.1) & (couple[..., 0] > 0.4)
    wall[:, :560] = wall[:, 870:] = False
    couple[wall, :3] = couple[270, 900, :3] * 0.95
    couple[:, 480:560, 3] = 0
    woman = max(faces(couple), key=lambda face: face[0, 0])
    assert ink_near(ink_of(couple), woman[RIDGE], 8).min() > 0.5
