"""Drawings as they come from real paper, with the preset "Scanned sketch" and nothing else."""
import io

import cv2
import numpy as np
import pytest
from host import call, new_image, pixels
from PIL import Image
from pictures import outside_data, read, rgba
from scipy import ndimage
from shapely import LineString, affinity, box, union_all
from tracing import assert_match, drawn, trace

TURN = np.linspace(0, 2 * np.pi, 400)


def scanned(ink, **more):
    return trace(ink, preset="scanned-sketch", **more)[0]


def wave(x, y, length, height):
    return LineString(np.c_[x + TURN / TURN[-1] * length, y + height * np.sin(1.5 * TURN)])


def circle(x, y, radius):
    return LineString(np.c_[x + radius * np.cos(TURN), y + radius * np.sin(TURN)])


def painted(lines, pen, width, height):
    """Quicker than `drawn`, and less exact."""
    ink = np.zeros((height, width), np.uint8)
    points = [np.int32((np.array(line.coords) - 0.5) * 16) for line in lines]
    return cv2.polylines(ink, points, False, 255, pen - 1, cv2.LINE_AA, 4) / 255


def grainy(ink, size, depth):
    height, width = ink.shape
    grains = np.random.default_rng(0).random((height // size + 1, width // size + 1))
    return 0.85 * ink * (1 - depth * grains.repeat(size, 0).repeat(size, 1)[:height, :width])


@pytest.mark.parametrize("pen, grain, depth, size", [
    (20, 3, 0.33, 3000), (40, 3, 0.33, 3000), (30, 5, 0.6, 1500), (9, 2, 0.5, 600)])
def test_grain_is_no_stroke(pen, grain, depth, size):
    lines = [circle(size / 4, size / 3, size / 6), wave(size / 2, size / 3, size * 0.4, size / 10)]
    found = scanned(grainy(painted(lines, pen, size, size * 2 // 3), grain, depth))
    assert_match(found, lines, pen / 2)
    assert sum(each.length for each in found) == pytest.approx(
        sum(each.length for each in lines), 0.05)


def test_fine_writing_stays_beside_a_broad_marker():
    marker, fine = wave(100, 250, 1000, 120), [circle(100 + 40 * k, 600, 12) for k in range(25)]
    found = scanned(grainy(painted([marker], 36, 1200, 800), 3, 0.33)
                    + 0.85 * painted(fine, 3, 1200, 800))
    assert len(found) == 26
    assert_match([each for each in found if each.length < 200], fine, 2)


@pytest.mark.parametrize("is_hard", [False, True])
def test_pinholes_are_filled(is_hard):
    line = wave(30, 100, 340, 50)
    ink = drawn([line], 9, 400, 200) * (np.random.default_rng(0).random((200, 400)) > 0.04)
    assert_match(scanned(ink.round() if is_hard else ink), [line], 3)


def test_a_jpegs_ringing_is_no_ink():
    frame, file = box(43, 51, 251, 190).exterior, io.BytesIO()
    picture = Image.fromarray(np.uint8(255 * (1 - drawn([frame], 3, 300, 240))))
    picture.save(file, "JPEG", quality=75)
    assert_match(scanned(1 - read(file)[..., 0]), [frame], 1.5)


@pytest.mark.parametrize("pen", [3, 8, 16])
def test_corners_stay_corners(pen):
    squares = [affinity.rotate(box(60 + 300 * k, 60, 240 + 300 * k, 240), angle).exterior
               for k, angle in enumerate((0, 7, 15, 22, 30, 39, 45))]
    found, curves = trace(drawn(squares, pen, 2100, 300), preset="scanned-sketch")
    assert_match(found, squares, 1.5)
    assert all(is_closed for _, is_closed in curves)


def passes(pen, seed):
    line, random = np.array(wave(50, 150, 700, 60).coords), np.random.default_rng(seed)
    strays = [np.sin(random.uniform(0.7, 1.5) * TURN + phase) for phase in random.uniform(0, 7, 3)]
    return [LineString(line + np.outer(stray, (0, 2 * pen))) for stray in strays]


@pytest.mark.parametrize("pen, seed", [(3, 0), (3, 1), (3, 2), (5, 3), (5, 4), (8, 5)])
def test_an_overdrawn_line_is_one_stroke(pen, seed):
    ink = drawn(passes(pen, seed), pen, 800, 300)
    assert_match(scanned(ink), [wave(50, 150, 700, 60)], 3 * pen)
    assert len(scanned(ink, overdraw=0)) > 1


@pytest.mark.parametrize("pen, spacing", [(3, 6), (3, 9), (6, 12)])
def test_parallel_lines_stay_apart(pen, spacing):
    lines = [wave(50, 150, 700, 40).offset_curve(spacing * k) for k in (-1, 0, 1)]
    assert_match(scanned(drawn(lines, pen, 800, 300)), lines, 2)


def test_hatching_in_an_outline_stays():
    frame = box(40, 40, 260, 200)
    hatching = [LineString([(x, 0), (x + 240, 240)]) & frame for x in range(-140, 190, 12)]
    found = scanned(drawn([frame.exterior, *hatching], 3, 300, 240))
    assert sum(each.length for each in found) == pytest.approx(
        frame.length + sum(each.length for each in hatching), 0.05)


@pytest.mark.parametrize("spacing", [2, 3])
@pytest.mark.parametrize("is_clear", [False, True])
def test_hairlines_stay_apart(spacing, is_clear):
    ink = np.zeros((80, 120))
    ink[30:30 + 5 * spacing:spacing, 20:100] = 1
    layer = new_image(rgba(0 * ink, ink) if is_clear else rgba(1 - ink), alpha=is_clear)[1]
    path = call("line-art", layer, result="paths", preset="scanned-sketch")
    assert len(path.get_strokes()) == 5


@pytest.mark.parametrize("gap, is_closed", [(8, True), (60, False)])
def test_a_small_gap_is_closed(gap, is_closed):
    ink = drawn([circle(150, 150, 100)], 4, 300, 300)
    ink[:150, 150 - gap // 2:150 + gap // 2] = 0
    assert [closed for _, closed in trace(ink, preset="scanned-sketch")[1]] == [is_closed]


@pytest.mark.parametrize("darkness, stay", [(0.25, False), (0.3, False), (0.7, True)])
def test_only_faint_rungs_between_two_lines_are_left_out(darkness, stay):
    rails = [LineString([(40, y), (760, y)]) for y in (100, 114)]
    rungs = [LineString([(x, 100), (x, 114)]) for x in range(202, 600, 28)]
    smudges = ndimage.gaussian_filter(darkness * drawn(rungs, 4, 800, 200), 1)
    paper = np.random.default_rng(0).normal(0.1, 0.03, smudges.shape)
    found = scanned(np.maximum(0.7 * drawn(rails, 4, 800, 200), smudges) + paper)
    assert_match(found, rails + rungs if stay else rails, 4)


def test_a_faint_loop_on_a_line_is_left_out():
    line = LineString([(40, 100), (760, 100)])
    loops = [box(x, 100, x + 24, 111.5).exterior for x in (200, 400, 600)]
    smudges = ndimage.gaussian_filter(0.3 * drawn(loops, 3, 800, 200), 0.7)
    paper = np.random.default_rng(0).normal(0.1, 0.03, smudges.shape)
    assert_match(scanned(np.maximum(0.7 * drawn([line], 6, 800, 200), smudges) + paper), [line], 2)


def test_a_shaded_sliver_is_one_stroke():
    line, lens = LineString([(40, 100), (760, 100)]), box(330, 95, 450, 105)
    ink = drawn([lens.exterior, *(line - lens).geoms], 4, 800, 200)
    ink[95:105, 330:450] = np.maximum(ink[95:105, 330:450], 0.55)
    assert_match(scanned(0.8 * ink), [line], 4)


def in_color(*layers):
    """Each is a coverage and a colour, laid on white paper."""
    paper = np.prod([1 - ink[..., None] * np.subtract(1, color) for ink, color in layers], 0)
    return scanned(1 - paper)


@pytest.mark.parametrize("color", [(0.85, 0.2, 0.15), (0.3, 0.5, 0.9)])
def test_what_was_colored_in_becomes_its_outline(color):
    head, spot = circle(300, 300, 250), circle(300, 200, 26)
    crayon = cv2.circle(np.zeros((600, 600)), (300, 200), 26, 1, -1)
    stroke = wave(150, 400, 300, 30)
    found = in_color((painted([head], 4, 600, 600), (0.1, 0.1, 0.1)),
                     (grainy(np.maximum(crayon, painted([stroke], 14, 600, 600)), 2, 0.3), color))
    assert_match(found, [head, spot, stroke], 7)


def test_lines_on_a_colored_patch_stay():
    head, mark = circle(300, 300, 250), LineString([(288, 300), (312, 300)])
    crayon = cv2.circle(np.zeros((600, 600)), (300, 300), 24, 1, -1)
    found = in_color((painted([head, mark], 4, 600, 600), (0.1, 0.1, 0.1)), (crayon, (1, 0.6, 0.3)))
    assert_match(found, [head, circle(300, 300, 24), mark], 5)


@pytest.mark.parametrize("desk, side", [(0.08, 700), (0.3, 700), (0.5, 700), (0.15, 500)])
def test_the_desk_is_not_drawn(desk, side):
    ring = circle(500, 400, 120)
    page = affinity.rotate(affinity.scale(box(499.5, 399.6, 500.5, 400.4), side, side), 6)
    is_page = cv2.fillPoly(np.zeros((800, 1000)), [np.int32(page.exterior.coords)], 1)
    wood = ndimage.gaussian_filter(np.random.default_rng(0).normal(0, 1.2, (800, 1000)), (1, 30))
    tone = np.where(is_page, 0.9 - 0.7 * painted([ring], 4, 1000, 800), desk * (1 + wood))
    assert_match(scanned(1 - ndimage.gaussian_filter(tone, 0.8)), [ring], 2)


@pytest.mark.parametrize("shade, blur, ink", [(0.6, 2, 0.7), (0.45, 8, 0.7), (0.55, 3, 0.2)])
def test_a_hard_shadow_is_no_desk(shade, blur, ink):
    ring, light = circle(400, 300, 220), np.ones((600, 800))
    light[:, 420:] = shade
    tone = 0.9 * (1 - ink * painted([ring], 4, 800, 600)) * ndimage.gaussian_filter(light, blur)
    found = union_all(scanned(1 - tone))
    assert (ring & found.buffer(2)).length > 0.9 * ring.length and found.length < 1.1 * ring.length


def test_ruling_is_left_out_unless_it_is_wanted():
    ring = circle(400, 300, 170)
    rules = [LineString([(0, y), (800, y + 14)]) for y in range(30, 580, 35)]
    ink = np.maximum(0.8 * painted([ring], 4, 800, 600), 0.3 * painted(rules, 2, 800, 600))
    assert_match(scanned(ink), [ring], 2.5)
    assert len(scanned(ink, clean_up=False)) > 10


def test_ruling_is_left_out_where_the_other_side_shows_through():
    ring = circle(400, 300, 170)
    front, back = ([LineString([(0, y), (800, y)]) for y in range(top, 580, 35)]
                   for top in (30, 42))
    ink = np.max([darkness * painted(lines, width, 800, 600) for lines, width, darkness in [
        ([ring], 4, 0.8), (front, 2, 0.4), (back, 2, 0.1)]], 0)
    assert_match(scanned(ink), [ring], 2.5)


@pytest.mark.parametrize("share", [0.33, 0.55])
def test_a_small_scan_loses_its_ruling_too(share):
    page = read(outside_data("drawings") / "scan-tree.jpg")[..., :3].mean(2)
    strokes = union_all(scanned(1 - cv2.resize(page, None, None, share, share, cv2.INTER_AREA)))
    # At full size, each of its 34 rules is 2,400 pixels long.
    assert 10000 < strokes.length / share < 34 * 2400 / 3


def test_a_table_in_the_drawings_own_ink_stays():
    rules = [LineString([(20, y), (780, y)]) for y in range(30, 580, 70)]
    assert_match(scanned(drawn(rules, 3, 800, 600)), rules, 2)


def test_a_real_ruled_page_keeps_only_its_drawing():
    layer = new_image(read(outside_data("drawings") / "scan-tree.jpg"))[1]
    ink = pixels(call("line-art", layer, preset="scanned-sketch"))[..., 0] < 0.5
    assert ink[400:700].sum() + ink[2100:2350].sum() < 200 and ink[750:2000].sum() > 20000


def test_a_photo_gives_the_same_strokes_at_any_size():
    photo = read(outside_data("drawings") / "phone-garlic.jpg")[..., :3].mean(2)
    large, small = (scanned(1 - each)
                    for each in (photo, cv2.resize(photo, None, None, 0.3, 0.3, cv2.INTER_AREA)))
    assert max(len(large), len(small)) < 150
    both = union_all(large), affinity.scale(union_all(small), 1 / 0.3, 1 / 0.3, origin=(0, 0))
    # The crayon is some 30 pixels wide.
    for one, other in both, both[::-1]:
        assert (one & other.buffer(15)).length > 0.9 * one.length
