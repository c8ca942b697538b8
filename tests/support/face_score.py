"""What a drawing keeps of a person: pupils, dark parts, a closed face, and the skin's colour."""
import numpy as np
from networks import CHEEKS, IRISES, LOWER_LIDS, UPPER_LIDS, faces
from operations import apply
from pictures import distance_from
from scipy import ndimage
from skimage.color import rgb2lab


def size_of(face):
    return np.ptp(face, axis=0).max()


def large_faces(photo):
    return [face for face in faces(photo) if size_of(face) > max(photo.shape) / 10]


def near(picture, point, radius):
    return distance_from(*point, picture.shape[1], picture.shape[0]) < radius


def solid_pupils(photo, drawing):
    """For each open eye, whether the middle of its iris is mostly ink."""
    for face in large_faces(photo):
        for iris, upper, lower in zip(IRISES, UPPER_LIDS, LOWER_LIDS):
            radius = np.hypot(*(face[iris + 1] - face[iris + 3])) / 2
            if np.hypot(*(face[upper] - face[lower])) > radius:
                yield drawing[near(drawing, face[iris], 0.6 * radius), 0].mean() < 0.4


def closed_faces(photo, drawing):
    """For each face, whether a bucket fill of its cheeks stays near the head."""
    areas = ndimage.label(drawing[..., 0] > 0.5)[0]
    for face in large_faces(photo):
        filled = set(areas[tuple(face[CHEEKS[:4], ::-1].astype(int).T)]) - {0}
        outside = ~near(drawing, face.mean(0), 1.1 * size_of(face))
        yield not np.isin(areas[outside], list(filled)).any()


def ink_behind_and_in_darks(photo, drawing):
    """The share of ink off the subject, and that of the subject's dark parts that is still dark."""
    subject = apply("subject", photo)[..., 3] > 0.5
    reach = max(photo.shape) / 100
    tone, ink = (ndimage.gaussian_filter(each[..., :3].mean(2), reach) for each in (photo, drawing))
    dark = (tone < 0.15) & (ndimage.distance_transform_edt(subject) > reach)
    behind = ndimage.distance_transform_edt(~subject) > reach
    return 1 - drawing[behind, 0].mean(), (ink[dark] < 0.5).sum(), dark.sum()


def skin_errors(photo, painting):
    """For each face, the distance in L*a*b* between the middle colours of cheeks and forehead."""
    for face in large_faces(photo):
        skin = np.any([near(photo, point, size_of(face) / 25) for point in face[CHEEKS]], 0)
        before, after = (np.median(rgb2lab(each[skin][None, :, :3])[0], 0)
                         for each in (photo, painting))
        yield np.linalg.norm(after - before)
