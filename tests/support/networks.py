"""The networks and the faces' landmarks, which no filter shows by themselves."""
import ctypes
import os

import numpy as np
from pictures import to_bytes

PROBE = ctypes.CDLL(os.environ["INKFACET_BUILD"] + "/tests/probe.so")
NETWORKS = "selfie_segmentation", "face_detection_full_range", "face_landmark_with_attention"
IRISES, UPPER_LIDS, LOWER_LIDS = [468, 473], [159, 386], [145, 374]
CHEEKS = [50, 280, 101, 330, 205, 425, 151, 9]


def run_network(name, pixels):
    pixels, out = np.ascontiguousarray(pixels, np.float32), np.zeros(70000, np.float32)
    return out[:PROBE.probe_network(NETWORKS.index(name), pixels.ctypes, out.ctypes)]


def faces(picture):
    """478 points (x, y) for each face."""
    rgb = np.ascontiguousarray(to_bytes(picture)[..., :3])
    points = np.zeros((64, 478, 2), np.float32)
    return points[:PROBE.probe_faces(rgb.ctypes, rgb.shape[1], rgb.shape[0], points.ctypes)]
