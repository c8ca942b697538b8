import numpy as np
import pytest
from measures import EIGHT, f_measure, neighbours
from operations import HARD_LINES, lines, strength
from pictures import disc, flat, outside_data, rgba, sample, step
from presets import preset
from scan_score import scores
from scipy import ndimage

PHOTOS = ["coffee.png", "chelsea.png", "rocket.jpg"]


def loose_ends(found):
    inner = np.pad(np.ones(np.subtract(found.shape, 2), bool), 1)
    return ((neighbours(found) == 1) & inner[found]).sum()


def coloring_page(photo, **more):
    return lines("line-art", sample(photo),
                 **{**preset("line-art/coloring-page"), **HARD_LINES}, **more)


@pytest.mark.parametrize("photo", PHOTOS)
def test_only_closed_areas_leave_few_loose_ends(photo):
    closed = coloring_page(photo, closed_only=True)
    assert loose_ends(closed) < loose_ends(lines("canny", sample(photo))) / 10


def test_a_fill_stays_inside_the_cup():
    areas, _ = ndimage.label(~coloring_page("coffee.png"))
    y, x = np.nonzero(areas == areas[150, 290])
    assert len(x) > 1000 and x.min() > 165 and x.max() < 415 and y.min() > 12 and y.max() < 215


def test_texture_is_left_out():
    fur = ndimage.gaussian_filter(np.random.default_rng(0).normal(size=(200, 200)), 1.2)
    picture = rgba(np.where(disc(60, 200) > 0.5, 0.35 + 0.5 * fur, 0.8))
    inside = disc(50, 200) > 0.5
    assert lines("line-art", picture)[inside].sum() < lines("canny", picture)[inside].sum() / 3
    assert lines("line-art", picture)[~inside].sum() > 300


def test_a_large_photo_gives_the_drawing_of_its_thumbnail():
    large = ndimage.zoom(sample(), (4, 4, 1), order=1, grid_mode=True, mode="nearest")
    reduced = lines("line-art", large).reshape(400, 4, 600, 4).any((1, 3))
    assert f_measure(reduced, lines("line-art", sample())) > 0.85


def centre_lines(ink, **settings):
    return lines("line-art", rgba(1 - ink), mode="centerline", **settings)


RING = disc(43, 128) - disc(37, 128)


@pytest.mark.parametrize("picture", [
    rgba((1 - 0.7 * RING) * np.linspace(0.25, 1, 128)), rgba(0.1 + 0.8 * RING),
    rgba(flat(1, 128), RING)], ids=["uneven light", "chalk", "white on clear"])
def test_any_paper(picture):
    assert f_measure(lines("line-art", picture, mode="centerline"), centre_lines(RING)) > 0.99


@pytest.mark.parametrize("length, is_closed", [(0, False), (6, False), (20, True)])
def test_gaps_are_closed_up_to_their_length(length, is_closed):
    broken = RING.copy()
    broken[:64, 60:68] = 0
    assert (ndimage.label(~centre_lines(broken, close_gaps=length))[1] == 2) == is_closed


def test_a_gap_is_not_closed_sideways():
    ink = np.zeros((64, 64))
    ink[28:31, 20:44] = ink[35:38, 20:44] = 1
    assert ndimage.label(centre_lines(ink, close_gaps=12), EIGHT)[1] == 2


def test_short_lines_go():
    ink = np.zeros((64, 64))
    ink[10:13, 5:60] = ink[40:43, 20:32] = 1
    assert centre_lines(ink)[35:].any() and not centre_lines(ink, min_length=20)[35:].any()


def test_taper_and_weight():
    ink = np.zeros((64, 200))
    ink[14:19, 10:190], ink[44:49, 10:190] = 1, 0.4
    even, varied = (strength("line-art", rgba(1 - ink), mode="centerline", width=6, taper=amount,
                             pressure=amount) for amount in (0, 1))
    assert even[:32, [16, 100]].sum(0) == pytest.approx(6, abs=0.1)
    assert even[32:, 100].sum() == pytest.approx(6, abs=0.1)
    assert varied[:32, 100].sum() > 5.5 and varied[:32, 16].sum() < 3 < varied[32:, 100].sum() < 4


def test_a_flat_picture_and_a_ramp_have_no_contours():
    ramp = rgba(np.tile(np.arange(256) // 2 / 255, (64, 1)))
    assert not lines("line-art", ramp).any() and not lines("line-art", step(0.5, 0.5)).any()


def scanned(ink, blur):
    noise = np.random.default_rng(0).normal(0, 0.01, ink.shape)
    return rgba(0.9 * (1 - ndimage.gaussian_filter(ink, blur)) + noise)


@pytest.mark.parametrize("blur", [0, 0.8, 1.5])
@pytest.mark.parametrize("width", [2, 3, 7])
def test_pencil_stays_joined_to_ink(width, blur):
    ink = np.zeros((200, 200))
    ink[100:170, 100:100 + width] = 0.45 if width > 2 else 0.55
    ink[97:103, 30:170] = 1
    found = lines("line-art", scanned(ink, blur), mode="centerline")
    assert found[150].sum() == 1 and ndimage.label(found, EIGHT)[1] == 1


def test_more_detail_never_removes_a_stroke():
    page = sample("text.png")
    found = [lines("line-art", page, mode="centerline", detail=each) for each in (0.2, 0.5, 0.8, 1)]
    for less, more in zip(found, found[1:]):
        assert ndimage.binary_dilation(more, EIGHT, 2)[less].mean() > 0.99
        assert more.sum() > less.sum() > 300


def test_writing_from_the_other_side_is_left_out():
    ink, ghost = np.zeros((2, 200, 200))
    ink[20:180, 30:190:40] = ghost[40:190:40, 10:190] = 1
    ink, ghost = (ndimage.maximum_filter(each, 4) for each in (ink, ghost))
    page = scanned(np.maximum(ink, 0.3 * ndimage.gaussian_filter(ghost, 2.5)), 0.5)
    found = lines("line-art", page, mode="centerline")
    assert found.sum() > 600 and found[~ndimage.binary_dilation(ink, EIGHT, 2)].sum() < 20


@pytest.mark.score
def test_real_scans_beat_a_threshold_and_a_skeleton():
    _, _, ours, sauvola = np.transpose(list(scores(outside_data("scans")).values()))
    assert ours.mean() >= 0.94 and (ours > sauvola - 0.01).all()
