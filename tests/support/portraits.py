"""The faces of BSDS500, and figures that tell whether a drawing has lost one."""
import numpy as np
from PIL import Image
from pictures import outside_data, rgba
from scipy import ndimage


def resized(picture, width, height, how=Image.Resampling.BICUBIC):
    planes = [np.asarray(Image.fromarray(np.float32(plane)).resize((width, height), how))
              for plane in np.moveaxis(np.atleast_3d(picture), 2, 0)]
    return np.dstack(planes).clip(0, 1).squeeze()


def doubled(path):
    photo = np.asarray(Image.open(path).convert("RGB")) / 255
    return rgba(resized(photo, 2 * photo.shape[1], 2 * photo.shape[0]))


def portraits():
    """Each photo at twice its size, and the top, left and side of its face there."""
    folder = outside_data("bsds500")
    for line in (folder / "faces.txt").read_text().splitlines()[1:]:
        name, *box = line.split()
        yield doubled(folder / name), [2 * int(number) for number in box]


def likeness(photo, drawing, box):
    """Their correlation in the face, at the scale of eyes and lips."""
    top, left, side = box
    inner = np.s_[top + side // 6:top + side - side // 12, left + side // 6:left + side - side // 6]

    def band(picture):
        fine, coarse = (ndimage.gaussian_filter(picture[..., :3].mean(2), side / n)
                        for n in (60, 15))
        return (fine - coarse)[inner].ravel()
    return np.corrcoef(band(photo), band(drawing))[0, 1]


def specks(drawing):
    marks = ndimage.label(drawing[..., 0] < 0.5, np.ones((3, 3)))[0]
    return (np.bincount(marks.ravel())[1:] < marks.size / 20000).sum()


def figures(photo, drawing, box):
    """Likeness, specks, and the shares of grey and of ink."""
    tone = drawing[..., 0]
    return likeness(photo, drawing, box), specks(drawing), (abs(tone - 0.5) < 0.3).mean(), \
        1 - tone.mean()
