"""Every operation on the whole range of floats, and on one very long line."""
import numpy as np
import pytest
from operations import Gegl, Graph, apply, lines, names, to_array, to_buffer
from pictures import distance_from, outside_data, rgba

SIZE = 700


@pytest.mark.parametrize("file", ["BrightRingsNanInf", "WideFloatRange"])
@pytest.mark.parametrize("name", names())
def test_any_float_gives_finite_pixels(name, file):
    parent = Gegl.Node()
    loader = parent.create_child("gegl:exr-load")
    loader.set_property("path", str(outside_data(f"openexr/{file}.exr")))
    box = loader.get_bounding_box()
    buffer = Gegl.Buffer.new("RGBA float", box.x, box.y, box.width, box.height)
    loader.blit_buffer(buffer, box, 0, Gegl.AbyssPolicy.NONE)
    stored = to_array(buffer, encoding="RGBA float")
    assert not (abs(stored) < 1e30).all()
    result, given = Graph(name, buffer).render(), to_array(buffer)
    # A pass that is refused comes through as it is.
    assert np.isfinite(result).all() or (name in ("outline", "pass-edges")
                                         and np.array_equal(result, given, equal_nan=True))


def spiral():
    """Its turns are 12 pixels apart; and its contrast is high only in the middle."""
    rows, columns = np.mgrid[:SIZE, :SIZE] + 0.5 - SIZE / 2
    radius = distance_from(SIZE / 2, SIZE / 2, SIZE, SIZE)
    wave = np.clip(2 * np.sin(radius * np.pi / 6 + np.arctan2(rows, columns)), -1, 1)
    return rgba(0.5 + wave * (0.1 + 0.3 * np.exp(-(radius / 30) ** 2))), radius


def test_hysteresis_follows_a_spiral_to_its_end():
    picture, radius = spiral()
    found = lines("canny", picture, sigma=1, auto=False, low=0.05, high=0.35)
    rim = (radius > 300) & (radius < 348)
    assert found[rim].mean() == pytest.approx(2 / 12, rel=0.15)
    faint = rgba(picture[..., 0].clip(0.4, 0.6))
    assert not lines("canny", faint, sigma=1, auto=False, low=0.05, high=0.35).any()


@pytest.mark.parametrize("name", names())
def test_a_spiral_is_drawn_alike_in_pieces(name):
    picture = spiral()[0]
    picture[..., 3] = picture[..., 0] > 0.5
    part = Graph(name, to_buffer(picture)).render((301, 205, 150, 140))
    np.testing.assert_array_equal(part, apply(name, picture)[205:345, 301:451])


@pytest.mark.parametrize("name, settings", [
    ("line-art", dict(mode="centerline")), ("outline", {}), ("canny", {})])
def test_a_line_whose_length_squared_overflows_is_drawn_like_a_short_one(name, settings):
    rows, columns = np.mgrid[:24, :128] + 0.5
    wave = rgba(0.1 + 0.8 * np.clip(abs(rows - 12 - 3 * np.sin(columns * np.pi / 64)) - 1.5, 0, 1))
    short, long = (apply(name, np.tile(wave, (1, count, 1)), **settings)[:, 256:512, 0]
                   for count in (8, 400))
    assert np.ptp(short) > 0.5
    np.testing.assert_allclose(long, short, atol=0.02)
