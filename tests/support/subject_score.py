"""A subject's mask against those of bsds500/subjects."""
from pictures import outside_data, read
from scipy import ndimage

NEAR = 2


def subjects():
    """Each photo's file, and its true mask."""
    folder = outside_data("bsds500")
    for path in sorted((folder / "subjects").iterdir()):
        split, name = path.stem.split("-")
        yield folder / split / "images" / f"{name}.jpg", read(path)[..., 0] > 0.5


def border(mask):
    return mask & ~ndimage.binary_erosion(mask, border_value=1)


def overlap_and_border(found, truth):
    """Their intersection over their union; and F of their borders, which may be 2 pixels apart."""
    precision, recall = (
        (ndimage.distance_transform_edt(~border(other))[border(one)] <= NEAR).mean()
        for one, other in ((found, truth), (truth, found)))
    return (found & truth).sum() / (found | truth).sum(), \
        2 * precision * recall / (precision + recall + 1e-9)
