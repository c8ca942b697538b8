"""Our forward pass against an independent one in numpy."""
import importlib.util

import numpy as np
import pytest
from networks import NETWORKS, run_network
from pictures import PROJECT, outside_data, sample
from portraits import resized

PHOTO = sample("astronaut.png")[..., :3]
INPUTS = resized(PHOTO, 256, 256), 2 * resized(PHOTO, 192, 192) - 1, PHOTO[25:217, 128:320]


@pytest.mark.parametrize("name, pixels", zip(NETWORKS, INPUTS), ids=NETWORKS)
@pytest.mark.score
def test_it_agrees_with_the_reference(name, pixels):
    spec = importlib.util.spec_from_file_location(
        "reference", outside_data("../tools/network_reference.py"))
    spec.loader.exec_module(reference := importlib.util.module_from_spec(spec))
    outputs = reference.Network(PROJECT / f"networks/{name}.tflite")(pixels)
    expected = np.concatenate([each.ravel() for each in outputs])
    np.testing.assert_allclose(run_network(name, pixels), expected, rtol=1e-4,
                               atol=1e-4 if "selfie" in name else 2e-3)
