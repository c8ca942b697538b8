"""Running the inkfacet-batch command, and a small photo to give it."""
import subprocess

from pictures import sample, to_bytes
from PIL import Image

PHOTO = sample()[60:180, 200:380]
PICTURE = Image.fromarray(to_bytes(PHOTO)[..., :3])
UNCHANGED = ["bilateral", "-s", "radius=0"]


def batch(*arguments, names=None, **options):
    return subprocess.run(["inkfacet-batch", *arguments], input=names or "", text=True,
                          capture_output=True, **options)
