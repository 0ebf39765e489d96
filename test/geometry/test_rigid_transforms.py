"""Scalar pose arithmetic, compared with homogeneous matrices and the group axioms."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation, Slerp

from omniegocap_ros.geometry.rigid_transforms import (
    IDENTITY_POSE,
    compose_poses,
    interpolate_pose,
    invert_pose,
    rotate_vector,
)


def sample_pose(seed):
    rng = np.random.default_rng(seed)
    return [*rng.normal(0, 10, 3), *Rotation.from_quat(rng.normal(size=4)).as_quat()]


def to_matrix(pose):
    assert_allclose(np.linalg.norm(pose[3:]), 1)  # scipy would normalise it silently
    matrix = np.eye(4)
    matrix[:3, :3] = Rotation.from_quat(pose[3:]).as_matrix()
    matrix[:3, 3] = pose[:3]
    return matrix


pose_strategy = st.integers(0, 2**31).map(sample_pose)


@given(pose_strategy, st.tuples(*[st.floats(-10, 10)] * 3))
def test_rotate_vector_matches_scipy(pose, vector):
    assert_allclose(rotate_vector(pose, *vector), Rotation.from_quat(pose[3:]).apply(vector), atol=1e-12)


@given(pose_strategy, pose_strategy)
def test_composition_matches_the_matrix_product(T_a_b, T_b_c):
    assert_allclose(to_matrix(compose_poses(T_a_b, T_b_c)), to_matrix(T_a_b) @ to_matrix(T_b_c), atol=1e-12)


@given(pose_strategy)
def test_inversion_matches_the_matrix_inverse(pose):
    assert_allclose(to_matrix(invert_pose(pose)), np.linalg.inv(to_matrix(pose)), atol=1e-12)


@given(pose_strategy, pose_strategy, pose_strategy)
def test_poses_satisfy_the_group_axioms(a, b, c):
    assert_allclose(compose_poses(compose_poses(a, b), c), compose_poses(a, compose_poses(b, c)), atol=1e-12)
    assert_allclose(compose_poses(a, IDENTITY_POSE), a)
    assert_allclose(compose_poses(IDENTITY_POSE, a), a)
    assert_allclose(compose_poses(a, invert_pose(a)), IDENTITY_POSE, atol=1e-12)


@given(pose_strategy, pose_strategy)
def test_interpolation_matches_slerp_at_the_ends_and_midpoint(start, end):
    slerp = Slerp([0, 1], Rotation.from_quat([start[3:], end[3:]]))
    negated_end = [*end[:3], *np.negative(end[3:])]
    for fraction in (0, 0.5, 1):
        for equivalent_end in (end, negated_end):
            matrix = to_matrix(interpolate_pose(start, equivalent_end, fraction))
            assert_allclose(matrix[:3, :3], slerp(fraction).as_matrix(), atol=1e-9)


@given(pose_strategy, pose_strategy, st.floats(0, 1))
def test_interpolation_is_linear_in_position(start, end, fraction):
    expected = start[:3] + fraction * np.subtract(end[:3], start[:3])
    assert_allclose(interpolate_pose(start, end, fraction)[:3], expected, atol=1e-12)


def test_interpolation_preserves_a_zero_quaternion():
    assert interpolate_pose((0, 0, 0, 0, 0, 0, 0), (4, 8, 12, 0, 0, 0, 0), 0.25) == (1, 2, 3, 0, 0, 0, 0)
