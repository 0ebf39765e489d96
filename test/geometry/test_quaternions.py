import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from omniegocap_ros.geometry.quaternions import (
    to_quaternions_xyzw,
    to_rotation_matrices,
    to_rotation_vectors,
    to_scipy_rotation,
)


@given(st.integers(0, 2**31), st.sampled_from([np.float32, np.float64]))
def test_matrix_conversions_recover_the_rotation(seed, dtype):
    expected = Rotation.from_quat(np.random.default_rng(seed).normal(size=(12, 4)))
    matrices = expected.as_matrix().reshape(3, 4, 3, 3).astype(dtype)
    assert (to_scipy_rotation(matrices) * expected.inv()).magnitude().max() < 1e-6

    quaternions = to_quaternions_xyzw(matrices)
    assert quaternions.shape == (3, 4, 4)
    assert_allclose(np.abs((quaternions.reshape(12, 4) * expected.as_quat()).sum(1)), 1)


def test_half_turns_and_unnormalised_quaternions_match_scipy():
    quaternions = np.vstack([np.eye(4), np.random.default_rng(0).normal(size=(20, 4))])
    matrices = to_rotation_matrices(quaternions)
    assert_allclose(matrices, Rotation.from_quat(quaternions).as_matrix(), atol=1e-12)
    assert_allclose(to_quaternions_xyzw(matrices), Rotation.from_matrix(matrices).as_quat(), atol=1e-12)


def test_one_matrix_gives_one_quaternion_with_the_scalar_last():
    assert_allclose(to_quaternions_xyzw(np.eye(3)), [0, 0, 0, 1])


def test_rotation_vectors_are_recovered_near_the_identity_and_a_half_turn():
    special_vectors = [[0, 0, 0], [1e-9, 0, 0], [0, 3.1415, 0], [-3.1415, 0, 0]]
    vectors = np.r_[np.random.default_rng(0).uniform(-1.8, 1.8, (100, 3)), special_vectors]
    assert_allclose(to_rotation_vectors(Rotation.from_rotvec(vectors).as_matrix()), vectors, atol=1e-12)
