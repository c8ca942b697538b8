"""Sketch as vectors, and the detail mask of all the filters that have one."""
import numpy as np
import pytest
from gi.repository import Gimp
from host import Refused, add_layer, call, gfile, new_image, pixels, select
from pictures import rgba, sample
from vectors import along, render, strokes

CAT = sample("chelsea.png")
HEIGHT, WIDTH = CAT.shape[:2]
COFFEE = sample("coffee.png")[50:50 + HEIGHT, 70:70 + WIDTH]
LEFT = np.arange(WIDTH) < WIDTH // 2


@pytest.mark.parametrize("selected", [False, True])
def test_the_svg_matches_the_pixels(selected, tmp_path):
    image, layer = new_image(CAT)
    if selected:
        select(image, 100, 50, 200, 150)
    made = call("sketch", layer, result="new-layer", style="ink-on-clear",
                svg_file=gfile(tmp_path / "a.svg"))
    drawn, ink = render(tmp_path / "a.svg", WIDTH, HEIGHT)[..., 3], np.zeros((HEIGHT, WIDTH))
    _, x, y = made.get_offsets()
    ink[y:y + made.get_height(), x:x + made.get_width()] = pixels(made)[..., 3]
    assert ink.mean() > 0.02
    assert abs(drawn - ink).mean() < (0.08 if selected else 0.05) * ink.mean()
    assert (abs(drawn - ink) > 0.75).mean() < 1e-3
    assert drawn[:, :99].any() != selected


def test_its_path_is_closed_shapes():
    found = strokes(call("sketch", new_image(CAT)[1], result="paths"))
    assert len(found) > 20 and all(closed for _, closed in found)


def left_share(name, photo=CAT, **arguments):
    """How much of the drawing lies in the left half."""
    image, layer = new_image(photo)
    if arguments.get("mask_from_selection"):
        select(image, 0, 0, WIDTH // 2, HEIGHT)
    elif arguments:
        arguments["detail_mask"] = add_layer(image, rgba(np.tile(LEFT, (HEIGHT, 1))))
    found = strokes(call(name, layer, result="paths", background="keep", faces=False, **arguments))
    points = np.vstack([along(*stroke) for stroke in found])
    return (points[:, 0] < WIDTH // 2).mean()


@pytest.mark.parametrize("name", ["sketch", "line-art", "low-poly"])
def test_a_mask_gives_more_detail_or_less(name):
    less, same, some, more = (left_share(name, mask_strength=s) for s in (-1, 0, 0.4, 1))
    assert less < same - 0.1 and same + 0.03 < some < more - 0.03
    assert same == left_share(name)
    assert left_share(name, mask_from_selection=True, mask_strength=1) == more


def test_a_mask_gives_a_ruled_coloring_page_more_lines_or_fewer():
    less, more = (left_share("sketch", COFFEE, closed_only=True, mask_strength=s) for s in (-1, 1))
    assert less < more - 0.1


def test_a_selection_that_is_the_mask_does_not_limit_the_result():
    image, layer = new_image(CAT)
    select(image, 0, 0, 100, 100)
    with pytest.raises(Refused, match="reads the selection"):
        call("sketch", layer, mask_from_selection=True, result="filter")
    call("sketch", layer, mask_from_selection=True)
    assert np.ptp(pixels(layer)[..., :3], axis=2).max() == 0
    assert tuple(Gimp.Selection.bounds(image))[2:] == (0, 0, 100, 100)
