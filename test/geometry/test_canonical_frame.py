import numpy as np
import torch
from hypothesis import example, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from omniegocap_ros.geometry.canonical_frame import compute_canonical_rotation

yaw_strategy = st.floats(-180, 180)
rotation_strategy = st.integers(0, 2**31).map(
    lambda seed: Rotation.from_quat(np.random.default_rng(seed).normal(size=4))
)


def compute_canonical_matrix(rotation):
    return compute_canonical_rotation(torch.tensor(rotation.as_matrix())).numpy()


@given(yaw_strategy, st.floats(-140, 200))
@example(40, 90)  # looking straight down
@example(40, 190)  # bent forward, beyond upside down
def test_pitch_does_not_change_the_heading(yaw, pitch):
    actual = compute_canonical_matrix(Rotation.from_euler("ZY", [yaw, pitch], degrees=True))
    assert_allclose(actual, Rotation.from_euler("z", yaw, degrees=True).as_matrix(), atol=1e-9)


@given(rotation_strategy, yaw_strategy)
def test_canonical_frame_is_equivariant_to_yaw(rotation, yaw):
    yaw_rotation = Rotation.from_euler("z", yaw, degrees=True)
    expected = yaw_rotation.as_matrix() @ compute_canonical_matrix(rotation)
    assert_allclose(compute_canonical_matrix(yaw_rotation * rotation), expected, atol=1e-9)


@given(rotation_strategy)
def test_canonical_frame_is_the_twist_of_the_pitched_head(rotation):
    _, _, qz, qw = (rotation * Rotation.from_euler("y", -30, degrees=True)).as_quat()
    assert_allclose(compute_canonical_matrix(rotation), Rotation.from_quat([0, 0, qz, qw]).as_matrix(), atol=1e-9)
