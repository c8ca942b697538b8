"""Line art against the boundaries that people drew, and the scorer against geometry."""
import numpy as np
import pytest
from boundary_score import WHOLE_PICTURE, Tally, drawings, score, sweep, tally
from pictures import outside_data
from PIL import Image


def rows(*numbers):
    """Lines 100 pixels long. The diagonal is 500, so partners may be 3.75 apart."""
    lines = np.zeros((300, 400), bool)
    lines[list(numbers), 100:200] = True
    return lines


@pytest.mark.parametrize("lines, people, expected", [
    (rows(53), [rows(50)], Tally(100, 100, 100, 100)),
    (rows(54), [rows(50)], Tally(100, 0, 100, 0)),
    (rows(), [rows(50)], Tally(0, 0, 100, 0)),
    (rows(49, 52), [rows(50)], Tally(200, 100, 100, 100)),
    (rows(50), [rows(49, 52)], Tally(100, 100, 200, 100)),
    (rows(50, 90), [rows(50), rows(51, 150)], Tally(200, 100, 300, 200)),
    (rows(50, 53), [rows(52, 56)], Tally(200, 200, 200, 200)),
], ids=["near", "far", "blank", "doubled", "merged", "two people", "the nearest is needed"])
def test_the_scorer_pairs_pixels_one_to_one(lines, people, expected):
    assert tally(lines, people) == expected


def test_the_score_pools_the_pixels_of_all_pictures():
    assert score([Tally(100, 100, 100, 50), Tally(300, 100, 300, 50)]) == pytest.approx(
        (1 / 3, 1 / 2, 1 / 4))
    assert score([Tally(0, 0, 100, 0)]) == (0, 0, 0)


def test_each_bit_is_a_person(tmp_path):
    Image.fromarray(np.uint16(rows(5) + 256 * rows(5, 9))).save(tmp_path / "truth.png")
    np.testing.assert_array_equal(drawings(tmp_path / "truth.png"), [rows(5), rows(5, 9)])


def test_line_art_draws_the_boundaries_that_people_do():
    """The floor is a guard, not a target: docs/quality.md has what faults score."""
    folder = outside_data("bsds500/val")
    photos = {photo: drawings(folder / "truth" / f"{photo.stem}.png")
              for photo in sorted((folder / "images").iterdir())[:6]}
    line_art, canny = (
        score([tally(*sweep(name, photo, [0.5], **settings), people)
               for photo, people in photos.items()])[0]
        for name, settings in (("line-art", WHOLE_PICTURE), ("canny", {})))
    assert line_art > 0.71
    assert line_art > canny + 0.05
