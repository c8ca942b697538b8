import pytest
from networks import faces
from sitter import PHOTO


@pytest.fixture(scope="session", name="face")
def sitters_face():
    return faces(PHOTO)[0]
