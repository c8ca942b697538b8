"""A batch on a file system that is too small for its result."""
import subprocess

import numpy as np
import pytest
from PIL import Image

FORMATS = ["png", "jpg", "tif", "webp", "bmp", "exr", "xcf", "svg"]
SCRIPT = """
mount -t tmpfs -o size=$1k small out
echo earlier >out/a.$2
inkfacet-batch canny --quiet --overwrite --format $2 --output out a.png
echo $? $(ls -A out) $(head -c 7 out/a.$2)
"""


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("free_kilobytes, size", [(0, 20), (8, 600)])
def test_the_earlier_result_stays_whole(extension, free_kilobytes, size, tmp_path):
    if subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("a user cannot mount a file system here")
    blocks = np.random.default_rng(0).integers(0, 256, (size // 5, size // 5, 3), np.uint8)
    Image.fromarray(blocks.repeat(5, 0).repeat(5, 1)).save(tmp_path / "a.png")
    (tmp_path / "out").mkdir()
    done = subprocess.run(["unshare", "-rm", "sh", "-c", SCRIPT, "-", str(4 + free_kilobytes),
                           extension], cwd=tmp_path, capture_output=True, errors="replace")
    assert done.stdout == f"1 a.{extension} earlier\n"
    assert "a.png" in done.stderr and "No space left" in done.stderr
