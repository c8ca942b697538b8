"""Flat colour against k-means on RGB: its error in L*a*b*, and its connected pieces."""
import numpy as np
from scipy.cluster.vq import kmeans, vq
from skimage.color import rgb2lab
from skimage.measure import label


def codes(picture):
    return (picture[..., :3] * 255).round().astype(int) @ [65536, 256, 1]


def error_and_pieces(photo, flat):
    error = np.linalg.norm(rgb2lab(photo[..., :3]) - rgb2lab(flat[..., :3]), axis=2).mean()
    return np.array([error, label(codes(flat), background=-1, connectivity=1).max()])


def against_k_means(photo, flat, count):
    pixels = photo[..., :3].reshape(-1, 3).astype(float)
    means = kmeans(pixels[::len(pixels) // 10000 + 1], count, iter=3, seed=0)[0]
    peer = means[vq(pixels, means)[0]].reshape(*photo.shape[:2], 3)
    return error_and_pieces(photo, flat) / error_and_pieces(photo, peer)
