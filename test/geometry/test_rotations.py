"""The torch rotation functions, compared with scipy."""

import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from omniegocap_ros.geometry import rotations

rng_strategy = st.integers(0, 2**31).map(np.random.default_rng)
ROTATION_COUNT = 12


def sample_rotations(rng):
    return Rotation.from_quat(rng.normal(size=(ROTATION_COUNT, 4)))


@given(rng_strategy, st.sampled_from([1e-3, 1, -1, 50]))
def test_from_quaternion_matches_scipy_at_any_scale(rng, scale):
    expected = sample_rotations(rng)
    actual = rotations.from_quaternion(torch.tensor(scale * expected.as_quat()))
    assert_allclose(actual, expected.as_matrix(), atol=1e-12)


@given(rng_strategy, st.sampled_from([0, 1e-8, 1, 5]))
def test_from_rotvec_matches_scipy_and_preserves_leading_dimensions(rng, scale):
    rotvecs = scale * rng.normal(size=(ROTATION_COUNT, 3))
    actual = rotations.from_rotvec(torch.tensor(rotvecs).view(3, 4, 3))
    assert_allclose(actual, Rotation.from_rotvec(rotvecs).as_matrix().reshape(3, 4, 3, 3), atol=1e-12)


@given(rng_strategy)
def test_from_axis_angle_matches_scipy(rng):
    axes = sample_rotations(rng).apply([1, 0, 0])
    angles = rng.uniform(-7, 7, (ROTATION_COUNT, 1))
    actual = rotations.from_axis_angle(torch.tensor(axes), torch.tensor(angles))
    assert_allclose(actual, Rotation.from_rotvec(axes * angles).as_matrix(), atol=1e-12)


@given(rng_strategy)
def test_rotate_vectors_matches_scipy(rng):
    rotation = sample_rotations(rng)
    vectors = rng.normal(size=(ROTATION_COUNT, 3))
    actual = rotations.rotate_vectors(torch.tensor(rotation.as_matrix()), torch.tensor(vectors))
    assert_allclose(actual, rotation.apply(vectors), atol=1e-12)


@given(rng_strategy)
def test_dot_keeps_the_last_dimension(rng):
    left, right = rng.normal(size=(2, ROTATION_COUNT, 3))
    assert_allclose(rotations.dot(torch.tensor(left), torch.tensor(right)), np.diag(left @ right.T)[:, None])


@given(rng_strategy)
def test_align_vectors_matches_scipys_smallest_rotation(rng):
    source, target = rng.normal(size=(2, 3))
    expected, _ = Rotation.align_vectors(target, source)
    assert_allclose(
        rotations.align_vectors(torch.tensor(source), torch.tensor(target)), expected.as_matrix(), atol=1e-9
    )


@given(rng_strategy)
def test_6d_representation_is_the_first_two_columns_and_round_trips(rng):
    rotation = sample_rotations(rng)
    columns = rotations.to_6d(torch.tensor(rotation.as_matrix()))
    assert_allclose(columns, np.c_[rotation.apply([1, 0, 0]), rotation.apply([0, 1, 0])], atol=1e-12)
    assert_allclose(rotations.from_6d(columns), rotation.as_matrix(), atol=1e-12)


@given(rng_strategy)
def test_from_6d_orthonormalizes_with_priority_on_the_first_column(rng):
    columns = rng.normal(size=(2, 3))
    expected, _ = Rotation.align_vectors(columns, np.eye(3)[:2], weights=[np.inf, 1])
    assert_allclose(rotations.from_6d(torch.tensor(columns.ravel())), expected.as_matrix(), atol=1e-9)
