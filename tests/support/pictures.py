"""Test pictures, as float RGBA arrays of perceptual values."""
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

PROJECT = Path(__file__).resolve().parents[2]


def rgba(values, alpha=None):
    values = np.asarray(values, np.float32)
    picture = np.ones(values.shape[:2] + (4,), np.float32)
    channels = values if values.ndim == 3 else values[..., None].repeat(3, 2)
    picture[..., : channels.shape[2]] = channels
    if alpha is not None:
        picture[..., 3] = alpha
    return picture


def read(path):
    return np.asarray(Image.open(path).convert("RGBA"), np.float32) / 255


def write(path, picture):
    Image.fromarray(to_bytes(picture)).save(path)


def to_bytes(picture):
    return (np.clip(picture, 0, 1) * 255).round().astype(np.uint8)


def linearised(values):
    return np.where(values > 0.04045, ((values + 0.055) / 1.055) ** 2.4, values / 12.92)


def sample(name="coffee.png"):
    return read(PROJECT / "data/samples" / name)


def portrait(width=256, height=256):
    """The astronaut, who has a subject and a face to find."""
    photo = Image.open(PROJECT / "data/samples/astronaut.png").crop((40, 0, 424, 384))
    return rgba(np.asarray(photo.convert("RGB").resize((width, height))) / 255)


def outside_data(name):
    """A test set that is not ours to ship, from $INKFACET_DATA or ../shared/data."""
    path = Path(os.environ.get("INKFACET_DATA", PROJECT.parent / "shared/data")) / name
    if not path.exists():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{path} is absent")
    return path


def flat(value, width=64, height=None):
    return rgba(np.full((height or width, width) + np.shape(value), value))


def step(left, right, size=64):
    picture = flat(left, size)
    picture[:, size // 2:] = flat(right, size)[:, size // 2:]
    return picture


def square_on_clear():
    """An opaque black square, at 10..21 in x and y."""
    picture = np.zeros((32, 32, 4), np.float32)
    picture[10:22, 10:22, 3] = 1
    return picture


def distance_from(x, y, width, height):
    """How far each pixel's centre is from a point."""
    rows, columns = np.mgrid[:height, :width] + 0.5
    return np.hypot(columns - x, rows - y)


def disc(radius, size):
    """Coverage of a disc in the middle of a square."""
    return np.clip(radius + 0.5 - distance_from(size / 2, size / 2, size, size), 0, 1)


def horse():
    """The horse as a one-colour cut-out."""
    return rgba(flat([0.2, 0.4, 0.8], 400, 328), 1 - sample("horse.png")[..., 0])
