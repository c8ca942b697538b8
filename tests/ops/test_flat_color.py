import numpy as np
import pytest
from flat_score import against_k_means, codes
from operations import Graph, apply, to_buffer
from pictures import disc, distance_from, horse, rgba, sample, step
from portraits import likeness, portraits
from presets import FILE, preset
from skimage.color import rgb2hsv

PHOTOS = ["coffee.png", "chelsea.png", "rocket.jpg"]
SMALL = sample()[::3, ::3]


def flat_colour(picture, **settings):
    return apply("toon", picture, **{"softness": 0, **settings})


def colours(picture):
    return {f"#{code:06x}" for code in np.unique(codes(picture)[picture[..., 3] > 0])}


@pytest.mark.parametrize("count", [1, 2, 8, 23, 48])
def test_exactly_that_many_colours(count):
    result = flat_colour(SMALL, colors=count)
    assert len(colours(result)) == len(np.unique(result.reshape(-1, 4), axis=0)) == count


def test_a_picture_of_fewer_colours_keeps_its_own():
    picture = step([1, 0.2, 0], [0, 0.4, 0.8])
    np.testing.assert_allclose(flat_colour(picture, colors=8), picture, atol=1e-6)


@pytest.mark.score
def test_close_to_k_means_in_a_tenth_of_its_pieces():
    error, pieces = np.mean([
        against_k_means(sample(name), flat_colour(sample(name), colors=8, lift=0), 8)
        for name in PHOTOS], 0)
    assert error < 1.1 and pieces < 0.1


@pytest.mark.parametrize("size", [200, 2000])
def test_a_disc_is_round_and_has_no_third_colour_at_its_edge(size):
    cover = disc(0.3 * size, size)
    result = apply("toon", rgba(0.2 + 0.6 * cover), colors=2)[..., 0]
    beyond = abs(distance_from(size / 2, size / 2, size, size) - 0.3 * size) > 1.6
    np.testing.assert_allclose(result[beyond], 0.2 + 0.6 * cover[beyond], atol=0.01)
    assert (result - 0.2).sum() / 0.6 == pytest.approx(cover.sum(), rel=0.005)
    assert (abs(result - 0.5) < 0.2).sum() > size / 2, "the edge is antialiased"


@pytest.mark.parametrize("text", [
    "#000000 #cc6633 #ffeedd", "#000,#C63,#fed", " 000000;\r\ncc6633\tFFEEDD, #000 "])
@pytest.mark.parametrize("name, settings", [
    ("toon", dict(softness=0)), ("comic", dict(softness=0, hatching=False, lines=False)),
    ("low-poly", dict(antialias=False, vertices=100))])
def test_given_colours_are_the_only_ones(name, settings, text):
    assert colours(apply(name, SMALL, palette=text, **settings)) == {
        "#000000", "#cc6633", "#ffeedd"}


def test_the_best_of_a_longer_palette_are_chosen():
    result = flat_colour(step([0.9, 0.1, 0.1], [0.1, 0.1, 0.8]), colors=2,
                         palette="#000 #fff #0f0 #00f #ff0 #f00")
    assert colours(result[:, :30]) == {"#ff0000"} and colours(result[:, 34:]) == {"#0000ff"}


@pytest.mark.parametrize("text", ["red?", "#12345", "255,128,100", "#ff0000ff",
                                  " ".join(f"#{n:06x}" for n in range(257))])
def test_an_unreadable_palette_leaves_the_picture(text):
    np.testing.assert_array_equal(flat_colour(SMALL, palette=text), SMALL)


def test_low_poly_takes_a_number_of_colours():
    assert len(colours(apply("low-poly", SMALL, colors=5, antialias=False, vertices=200))) == 5


def test_a_cut_out_keeps_its_alpha_and_its_one_colour():
    result = flat_colour(horse(), colors=4)
    np.testing.assert_array_equal(result[..., 3], horse()[..., 3])
    assert colours(result) == {"#3366cc"}


def test_softness_blends_in_pieces_as_in_the_whole():
    graph = Graph("toon", to_buffer(step(0.2, 0.8, 200)), colors=2, softness=1)
    part = graph.render((97, 50, 30, 20))
    np.testing.assert_array_equal(part, graph.render()[50:70, 97:127])
    assert (abs(part[0, :, 0] - 0.5) < 0.25).sum() >= 6


def test_shadows_keep_their_hue_when_a_dark_photo_is_lifted():
    dark = sample("chelsea.png") * [0.35, 0.35, 0.35, 1]
    result = apply("comic", dark, colors=12, lift=0.55, hatching=False, lines=False,
                   background="keep")
    before, after = rgb2hsv(dark[..., :3]), rgb2hsv(result[..., :3])
    shadows = before[..., 2] < np.quantile(before[..., 2], 0.25)
    assert np.median(after[..., 2]) > 2 * np.median(before[..., 2])
    assert np.median(360 * abs((after - before + 0.5)[shadows, 0] % 1 - 0.5)) < 5
    assert np.median(after[shadows, 1]) > 0.8 * np.median(before[shadows, 1])


def test_watercolour_has_paper_light_washes_and_dark_rims():
    picture = rgba(0.93 - disc(150, 600)[..., None] * [0.6, 0.45, 0.2])
    tone = apply("comic", picture, coloring="watercolor", hatching=False, lines=False)[..., 0]
    radius = distance_from(300, 300, 600, 600)
    assert tone[radius > 153].min() > 0.99
    assert tone[radius < 130].mean() > 0.33 + 0.1
    assert tone[abs(radius - 148.5) < 1].mean() < tone[radius < 130].mean() - 0.05


def test_comic_takes_its_ink_from_sketch():
    ink = apply("comic", SMALL, colored=False, hatching=False, line_source="sketch", pressure=1,
                close_gaps=12, blacks=0.5, texture=0.5)
    np.testing.assert_allclose(ink, apply("sketch", SMALL), atol=1e-5)


@pytest.mark.score
@pytest.mark.parametrize("name", [name for name in FILE if name.startswith(("toon/", "comic/"))])
def test_faces_stay(name):
    for photo, box in list(portraits())[1:10:4]:
        assert likeness(photo, apply(name.split("/")[0], photo, **preset(name)), box) > 0.7
