"""A portrait with hair and clothes that are painted at known places, and its drawings."""
import numpy as np
from networks import CHEEKS
from operations import apply
from pictures import portrait
from presets import preset
from scipy import ndimage
from skimage.draw import polygon2mask

PHOTO = portrait(768, 768)
Y, X = np.indices(PHOTO.shape[:2])
OVAL = [10, 297, 284, 389, 454, 361, 397, 379, 400, 152, 176, 150, 172, 132, 234, 162, 54, 67]
BEARD = [2, 98, 207, 132, 172, 150, 152, 379, 397, 361, 427, 327]
LIPS = [61, 39, 0, 269, 291, 405, 17, 181]
LOWER_LIP = [88, 87, 317, 318, 321, 314, 84, 91]
MOUTH = [78, 81, 13, 311, 308, 402, 14, 178]
EYES = [33, 160, 158, 133, 153, 144], [263, 387, 385, 362, 380, 373]
BEFORE_EARS = [234, 454]


def inside(face, points):
    return polygon2mask(X.shape, face[points][:, ::-1])


def ellipse(middle, wide, high):
    return np.hypot((X - middle[0]) / wide, (Y - middle[1]) / high) < 1


def grain(sigma):
    noise = ndimage.gaussian_filter(np.random.default_rng(3).normal(size=X.shape), sigma)
    return (noise / noise.std())[..., None]


def greyer(color, share):
    return color + share * (color.mean() - color)


def skin_of(face):
    return np.median(PHOTO[tuple(face[CHEEKS, ::-1].astype(int).T)][:, :3], 0)


def darken_skin(photo, face, factor, where):
    """Unlike a shadow, it leaves the eyes and the teeth as light as they were, and darkens the
    lower lip only half as much."""
    skin = where & ~np.any([inside(face, part) for part in (*EYES, MOUTH)], 0)
    photo[..., :3] *= factor ** (skin * np.where(inside(face, LOWER_LIP), 0.5, 1))[..., None]
    return photo


def with_hair(face, hair):
    """A cut-out of the face in a ball of hair, over a plain coat."""
    photo = PHOTO.copy()
    middle = face[168]
    ball = ellipse(middle, 170, 180)
    photo[..., :3] = np.where(ball[..., None], hair, (0.2, 0.4, 0.7))
    oval = inside(face, OVAL)
    photo[oval] = PHOTO[oval]
    photo[..., 3] = ball | ellipse(middle + (0, 480), 300, 330)
    return photo.clip(0, 1)


def page_of(photo):
    return apply("sketch", photo, **preset("sketch/coloring-page"))[..., 0]


def area_at(page, point):
    """The largest area that a bucket would fill from beside the point."""
    areas = ndimage.label(page > 0.5)[0]
    x, y = np.int32(point)
    return areas == 1 + np.bincount(areas[y - 4:y + 5, x - 4:x + 5].ravel())[1:].argmax()


def ink_of(photo):
    return 1 - apply("sketch", photo, **preset("sketch/portrait"))[..., 0]


def with_coat(face, coat):
    """And the part of the coat that is far from its edges."""
    photo = with_hair(face, (1 + 0.15 * grain((12, 1))) * (0.4, 0.28, 0.15))
    worn = (photo[..., 3] > 0) & ~ellipse(face[168], 170, 180)
    photo[worn, :3] = coat[worn].clip(0, 1)
    return photo, ndimage.binary_erosion(worn, iterations=30)
