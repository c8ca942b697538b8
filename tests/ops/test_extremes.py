"""Every operation on the whole range of floats, and on one very long line."""
import numpy as np
import pytest
from operations import Graph, apply, lines, names, to_array, to_buffer
from pictures import distance_from, rgba

SIZE = 700


def bright_rings():
    """Rings a thousand times as bright as white, with NaN and infinities on and between them."""
    radius = distance_from(SIZE / 2, SIZE / 2, SIZE, SIZE)
    colours = np.array([[1, 1, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1]])[(radius // 20).astype(int) % 4]
    ring = np.clip(2 - abs(radius % 20 - 10), 0, 1)
    picture = rgba(np.where(radius[..., None] < 300, 1 + 1024 * ring[..., None] * colours, 0.5))
    for i, value in enumerate([np.nan, np.inf, -np.inf]):
        for k, channels in enumerate([0, 1, 2, slice(3)]):
            x = SIZE // 2 + 20 * (4 * i + k)
            picture[SIZE // 2, x, channels] = picture[SIZE // 2, x + 10, channels] = value
    return picture


def all_magnitudes():
    """From the lowest float, through the denormal ones, to the highest."""
    limits = np.finfo(np.float32)
    half = np.geomspace(float(limits.smallest_subnormal), float(limits.max), 500 * 250)
    return np.concatenate([-half[::-1], half]).reshape(500, 500)


FLOATS = {
    "rings": bright_rings,
    "green range": lambda: rgba(all_magnitudes()[..., None] * [0, 1, 0]),
    "grey range": lambda: rgba(all_magnitudes()),
}


@pytest.mark.parametrize("picture", FLOATS)
@pytest.mark.parametrize("name", names())
def test_any_float_gives_finite_pixels(name, picture):
    buffer = to_buffer(FLOATS[picture](), "RGBA float", given="RGBA float")
    stored = to_array(buffer, encoding="RGBA float")
    assert not (abs(stored) < 1e30).all()
    result, given = Graph(name, buffer).render(), to_array(buffer)
    # What is refused comes through as it is.
    assert np.isfinite(result).all() or (name in ("outline", "pass-edges", "subject")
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
