"""Trace Artwork, on logos whose geometry is known."""
from itertools import combinations
from xml.etree import ElementTree

import logos
import numpy as np
import pytest
from flat_score import codes
from host import Refused, call, gfile, new_image, pixels, visible
from logos import NAVY, RED, YELLOW, as_jpeg, document, loops, rendered
from operations import apply
from pictures import portrait, rgba
from PIL import Image
from scipy import ndimage
from skimage.morphology import disk

LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"
ALL = logos.ONE_COLOR | logos.FOUR_COLORS
BADGE = document(ALL["badge"].rpartition("<circle")[0])


def picture_of(image):
    return np.asarray(image.convert("RGBA"), np.float32) / 255


@pytest.fixture
def traced(tmp_path):
    def trace(image, name="trace", **settings):
        layer = new_image(picture_of(image), alpha=image.mode == "RGBA")[1]
        call(name, layer, svg_file=gfile(tmp_path / "a.svg"), result="paths", **settings)
        return (tmp_path / "a.svg").read_bytes()
    return trace


def layers(svg):
    return {group.get(LABEL).split()[1]: loops(group) for group in ElementTree.fromstring(svg)}


def channels(color):
    return np.array(list(bytes.fromhex(color[1:])), int)


def like(found, color):
    [name] = [name for name in found if abs(channels(name) - channels(color)).max() <= 10]
    return found[name]


@pytest.mark.parametrize("name, settings", [("trace", {}), ("toon", {"preset": "poster"})])
def test_a_star_has_ten_straight_sides_and_a_circle_few_curves(name, settings, traced):
    found = layers(traced(as_jpeg(rendered(BADGE, 200)), name, **settings))
    assert len(found) == 3 and like(found, YELLOW) == ["L" * 10]
    circles = [loop for loop in like(found, NAVY) if loop != "L" * 10]
    assert len(circles) == 3 and all(set(loop) == {"C"} and len(loop) <= 8 for loop in circles)


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("size, quality", [(230, 80), (700, 0)])
def test_borders_lie_between_pixels(name, size, quality, traced):
    """A border on the pixels' grid is off by a quarter of one on average."""
    truth = document(ALL[name])
    image = rendered(truth, size)
    svg = traced(as_jpeg(image, quality) if quality else image, stacked=True)
    true, found = (logos.nearest_color(rendered(each, 4 * size), logos.colors_of(truth))
                   for each in (truth, svg))
    border = sum(np.count_nonzero(np.diff(true, axis=axis)) for axis in (0, 1)) / 4 * np.pi / 4
    assert len(layers(svg)) == len(logos.colors_of(truth))
    assert np.count_nonzero(true != found) / 16 / border < 0.16


def test_a_thin_line_is_one_shape(traced):
    line = f'<path d="M9 9L190 124" stroke="{RED}" stroke-width="{2 / 15}"/>'
    logo = document(f'<circle cx="150" cy="35" r="25" fill="{NAVY}"/>{line}', 400 / 3)
    found = layers(traced(rendered(logo, 3000, 2000), omit_background=True))
    assert len(found) == 2 and len(like(found, RED)) == 1


def test_a_line_of_one_pixel_keeps_its_width(traced):
    logo = document('<path d="M9 9L190 80M20 60L150 190" stroke="#000"/><circle cx="40" cy="160" '
                    'r="20"/>')
    svg = traced(rendered(logo, 200), omit_background=True)
    assert len(layers(svg)["#000000"]) == 3 and logos.wrong_area(logo, svg, 1600) < 0.05


def test_the_holes_of_small_letters_stay(traced):
    words = document(logos.text("a b d e g o p", 100, 16, logos.SANS))
    [shapes] = layers(traced(as_jpeg(rendered(words, 200)), preset="lettering")).values()
    assert len(shapes) == 2 * 7


@pytest.mark.parametrize("colors", [0, 12])
def test_no_two_colours_are_alike(colors, traced):
    inks = "#e6194b #3cb44b #ffe119 #4363d8 #f58231 #911eb4 #46f0f0 #f032e6 #808080 #000075".split()
    logo = document("".join(f'<circle cx="{100 + 60 * np.cos(i * np.pi / 5)}" r="28" fill="{ink}" '
                            f'cy="{100 + 60 * np.sin(i * np.pi / 5)}"/>'
                            for i, ink in enumerate(inks)))
    found = layers(traced(as_jpeg(rendered(logo, 300)), colors=colors))
    assert len(found) == 11 and all(len(like(found, ink)) == 1 for ink in inks)
    assert min(abs(channels(a) - channels(b)).max() for a, b in combinations(found, 2)) > 30


def test_a_clean_picture_keeps_its_very_colours_and_its_transparency(traced):
    clear = rendered(document(ALL["label"], ground="none"), 300, ground="none")
    assert set(layers(traced(clear))) == {RED, NAVY, logos.GREEN, "#ffffff"}
    assert abs(apply("trace", picture_of(clear)) - picture_of(clear))[..., 3].mean() < 0.002


def test_an_enlarged_logo_has_no_colours_of_its_blur(traced):
    blurred = as_jpeg(rendered(BADGE, 200).resize((900, 900), Image.BICUBIC))
    assert len(layers(traced(blurred))) == 3


def test_fewer_colours_and_a_palette(traced):
    image = rendered(BADGE, 200)
    assert set(layers(traced(image, colors=2))) == {"#ffffff", NAVY}
    assert set(layers(traced(image, palette="#000 #fff #fc0 #0f0"))) == {
        "#000000", "#ffffff", "#ffcc00"}
    with pytest.raises(Refused, match="The palette is not a list"):
        traced(image, palette="blue")


def test_tolerance_trades_nodes_for_faithfulness(traced):
    truth = document(ALL["serif"])
    fine, coarse = (traced(rendered(truth, 600), tolerance=each, omit_background=True)
                    for each in (0.1, 1.5))
    assert logos.segments(coarse) < 0.8 * logos.segments(fine)
    assert logos.wrong_area(truth, fine, 1200) < logos.wrong_area(truth, coarse, 1200) / 2


def test_stacked_colours_are_whole_from_the_outside_in(traced):
    found = layers(traced(rendered(document(ALL["hills"]), 300), preset="logo"))
    assert list(found)[0] == logos.BLUE and [len(each) for each in found.values()] == [1, 1, 1]
    apart = layers(traced(rendered(document(ALL["label"]), 300), preset="logo"))
    assert len(apart[logos.GREEN]) == 1 and len(apart[NAVY]) == 5 + 3


@pytest.mark.parametrize("stacked", [False, True])
def test_layers_make_the_picture(stacked):
    picture = picture_of(rendered(BADGE, 200))
    image, layer = new_image(picture)
    group = call("trace", layer, result="layers", stacked=stacked)
    layer.set_visible(False)
    assert len(group.get_children()) == 3 and abs(visible(image) - picture).mean() < 0.006
    assert (pixels(group.get_children()[-1])[..., 3].min() == 1) == stacked


def test_hard_pixels_have_only_the_colours():
    result = apply("trace", picture_of(as_jpeg(rendered(BADGE, 200))), antialias=False)
    assert len(np.unique(codes(result))) == 3


def test_a_photo_gets_a_few_colours():
    result = apply("trace", portrait(), antialias=False)
    assert len(np.unique(codes(result))) == 8 and abs(result - portrait()).mean() < 0.05


@pytest.mark.parametrize("name", ["trace", "toon"])
def test_fur_on_a_plain_ground_is_no_flat_art(name):
    fur = ndimage.gaussian_filter(np.random.default_rng(1).normal(size=(100, 140)), 1)
    photo = np.tile(np.float32((0.05, 0.05, 0.05, 1)), (320, 480, 1))
    photo[110:210, 170:310, :3] = (0.5 + 0.6 * fur[..., None]).clip(0, 1) * (1, 0.85, 0.65)
    hard = {"antialias": False} if name == "trace" else {"softness": 0}
    assert len(np.unique(codes(apply(name, photo, colors=8, **hard)))) >= 5


@pytest.mark.parametrize("name, picture, settings", [
    ("trace", picture_of(rendered(document(ALL["sans"]), 600)), {}),
    ("trace", picture_of(as_jpeg(rendered(BADGE, 600))), {"colors": 2}),
    ("sketch", portrait(600, 600), {"blacks": 0.75, "strands": 0})],
    ids=["letters", "badge", "face"])
def test_a_stencil_is_one_piece_that_is_nowhere_thin(name, picture, settings):
    loose, sheet = (apply(name, picture, bridge_width=width, **settings)[..., 0] > 0.5
                    for width in (0, 7))
    assert ndimage.label(loose)[1] > 2 and ndimage.label(sheet)[1] == 1
    assert ndimage.label(ndimage.binary_erosion(sheet, disk(2)), np.ones((3, 3)))[1] == 1
    assert (sheet & ~ndimage.binary_opening(sheet, disk(2))).mean() < 0.002
    assert (sheet != loose)[8:-8, 8:-8].mean() < 0.05


def test_bridges_take_millimetres():
    """The ring is 10 cm from side to side on A4, and gets two bridges of 2 mm."""
    ring = document('<circle cx="100" cy="100" r="45" fill="none" stroke="#000" stroke-width="9"/>')
    layer = new_image(picture_of(rendered(ring, 1050)))[1]
    call("trace", layer, preset="stencil")
    turn = np.linspace(0, 2 * np.pi, 5000)
    alpha = ndimage.map_coordinates(pixels(layer)[..., 3], 524.5 + 236.25 * np.array(
        [np.sin(turn), np.cos(turn)]), order=1)
    assert (1 - alpha.mean()) * 2 * np.pi * 236.25 / 5 == pytest.approx(2 * 2, rel=0.1)


def test_one_pixel_and_nothing_at_all():
    for picture in rgba(np.full((1, 1), 0.2)), np.zeros((9, 9, 4), np.float32):
        np.testing.assert_allclose(apply("trace", picture), picture, atol=1e-6)
