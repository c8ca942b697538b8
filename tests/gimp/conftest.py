import pytest
from gi.repository import Gimp


@pytest.fixture(autouse=True)
def close_images():
    yield
    for image in Gimp.get_images():
        image.delete()
